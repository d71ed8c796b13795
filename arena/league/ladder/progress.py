"""Where one team stands on the ladder, and how it has come there."""

from collections.abc import Sequence

from arena.config.text import alphabetical
from arena.config.times import format_moment
from arena.league.ladder import challenges, own_sets, state
from arena.league.ladder.standings import level_of, places
from arena.league.settings import LeagueSettings, league_settings
from arena.messages import N_, Message, joined
from arena.model.ladder import Level, TeamLadder
from arena.model.standings import Verdict
from arena.ranking.strengths import FEWEST_SETS
from arena.store import ladder_bots, ladder_ratings
from arena.store.database import Store
from arena.store.ladder_bots import Bot
from arena.store.ladder_ratings import Named
from arena.store.people import Team

RECENT_SETS = 10

_VERDICTS: dict[int | None, tuple[Verdict, str]] = {
    1: ("better", N_("Version %(number)s is better than version %(earlier)s.")),
    -1: ("worse", N_("Version %(number)s is worse than version %(earlier)s.")),
    0: (
        "not shown",
        N_("The sets so far cannot tell version %(number)s from version %(earlier)s."),
    ),
}


def progress_of(
    store: Store, team: Team, for_staff: bool, sets: int = RECENT_SETS, before: int | None = None
) -> TeamLadder:
    """`team` may be a baseline's. Its `sets` latest sets are listed, of those `before` a number."""
    settings, field = league_settings(store), ladder_bots.field(store)
    bot = next((one for one in field if one.team == team.id), None)
    named = ladder_ratings.named(store, state.run_of(store, settings) or 0, team.id)
    own = [one for one in named if one.team == team.id]
    listed = [one for one in named if one.rating.listed and (bot or one.team != team.id)]
    rated = [one for one in listed if one.rating.margin is not None]
    level = next((level_of(one) for one in rated if one.team == team.id), None)
    table = places(listed) if for_staff or not settings.ladder_private else None
    verdict, summary = _verdict(settings, bot, own)
    asked, names = challenges.of_today(store, team.id), {one.team: one.name for one in field}
    able = bot and not bot.benched and state.is_open(settings) and settings.ladder_challenges
    rivals = sorted(field, key=lambda one: (not one.baseline, alphabetical(one.name)))
    return TeamLadder(
        team=team.name,
        status=state.status(store, settings),
        place=next((place for place in table or () if place.bot == team.name), None),
        placed=None if table is None else len(table),
        level=level,
        verdict=verdict,
        summary=summary,
        benched=why_benched(settings, bot) if bot and bot.benched else None,
        versions=_on_todays_scale(own, rated),
        baselines=tuple(level_of(one) for one in rated if one.baseline and one.team != team.id),
        sets=tuple(own_sets.recent(store, team.id, sets, before)),
        opponents=tuple(one.name for one in rivals if able and one is not bot and not one.benched),
        challenges_left=challenges.left(settings, asked),
        challenges_waiting=tuple(
            tuple(names.get(opponent, "?") for opponent in one.opponents)
            for one in asked
            if one.state == "waiting"
        ),
    )


def why_benched(settings: LeagueSettings, bot: Bot) -> str:
    code = N_("Version %(number)s did not build or start, and is left out until %(time)s.")
    until = format_moment(bot.retry_at, settings.time_zone)
    return joined([Message(code, number=bot.number, time=until), bot.problem or ""], "\n")


def _verdict(
    settings: LeagueSettings, bot: Bot | None, own: Sequence[Named]
) -> tuple[Verdict | None, str]:
    if bot is None:
        return None, Message("This team has no bot that can play on the ladder.")
    rating = next((one.rating for one in own if one.rating.version == bot.version), None)
    if rating is None or rating.margin is None or not rating.listed:
        if not state.is_open(settings):
            return None, Message(
                "Version %(number)s has no place on the ladder.", number=bot.number
            )
        code = N_("Version %(number)s needs about %(needed)s sets for a place. Played: %(sets)s.")
        sets = rating.sets if rating else 0
        return None, Message(code, number=bot.number, needed=FEWEST_SETS, sets=sets)
    earlier = next((one.number for one in own if one.rating.version == rating.earlier), None)
    if earlier is None:
        code = N_("Version %(number)s has no earlier version on the ladder to be compared with.")
        return None, Message(code, number=bot.number)
    verdict, code = _VERDICTS[rating.verdict]
    return verdict, Message(code, number=bot.number, earlier=earlier)


def _on_todays_scale(own: Sequence[Named], rated: Sequence[Named]) -> tuple[Level, ...]:
    """An old version's own mean may be against a field that has since grown stronger."""
    known = [one for one in own if one.rating.strength is not None]
    if len(rated) < 2:
        return tuple(map(level_of, known))
    # The team's own version, if it is there, so that its figure is exactly the table's.
    anchor = next((one for one in rated if one in own), rated[0]).rating
    stretch = len(rated) / (len(rated) - 1)
    ahead = ((one.rating.strength or 0) - (anchor.strength or 0) for one in known)
    return tuple(
        level_of(one, (anchor.mean or 0) + stretch * lead)
        for one, lead in zip(known, ahead, strict=True)
    )
