"""Sets that a team asks for. They are never rated, so choosing opponents gains it nothing."""

import math
import time
from collections.abc import Sequence

from arena.config.text import fold
from arena.errors import Refusal, TooOften
from arena.league.ladder import state
from arena.league.settings import LeagueSettings, league_settings
from arena.messages import N_, Message
from arena.store import history, ladder_bots, ladder_challenges
from arena.store.database import Store
from arena.store.ladder_bots import Bot
from arena.store.ladder_challenges import Challenge

_DAY = 24 * 3600
FIELD = "opponent1"


def of_today(store: Store, team_id: int) -> list[Challenge]:
    """Those of the last 24 hours, and any that still wait. Oldest first."""
    return ladder_challenges.of_team(store, team_id, time.time() - _DAY)


def left(settings: LeagueSettings, asked: Sequence[Challenge]) -> int:
    return max(0, settings.ladder_challenges - len(_counted(asked)))


def ask(store: Store, team_id: int, names: Sequence[str]) -> None:
    """With fewer than three opponents, copies of them take the other seats."""
    with store.transaction():
        settings, field = league_settings(store), ladder_bots.field(store)
        if not state.is_open(settings):
            raise Refusal(N_("The ladder is off or frozen, so it plays no challenge."))
        own = next((bot for bot in field if bot.team == team_id), None)
        if own is None or own.benched:
            raise Refusal(N_("This team has no bot that can play on the ladder."))
        if not 1 <= len(names) <= 3:
            raise Refusal(N_("Choose one, two or three opponents."), FIELD)
        opponents = [_opponent(field, own, name) for name in names]
        asked, teams = of_today(store, team_id), tuple(bot.team for bot in opponents)
        if any(one.state == "waiting" and one.opponents == teams for one in asked):
            raise Refusal(N_("This challenge is already waiting for its turn."))
        _check_quota(settings, asked)
        ladder_challenges.add(store, team_id, teams)
        code = N_('Asked for a ladder set of "%(team)s" against %(opponents)s.')
        against = ", ".join(bot.name for bot in opponents)
        history.record(store, Message(code, team=own.name, opponents=against))


def drop_unplayable(store: Store) -> None:
    """Those with a bot that has since left the ladder or been benched. They cost no quota."""
    if waiting := ladder_challenges.waiting(store):
        able = {bot.team for bot in ladder_bots.field(store) if not bot.benched}
        for one in waiting:
            if not {one.team, *one.opponents} <= able:
                ladder_challenges.close(store, one.id, "dropped")


def _counted(asked: Sequence[Challenge]) -> list[Challenge]:
    return [one for one in asked if one.state != "dropped"]


def _opponent(field: Sequence[Bot], own: Bot, name: str) -> Bot:
    found = next((bot for bot in field if fold(bot.name) == fold(" ".join(name.split()))), None)
    if found is None or found.benched:
        problem = N_('"%(name)s" has no bot that can play on the ladder. Choose another opponent.')
        raise Refusal(problem, FIELD, name=name[:60])
    if found == own:
        raise Refusal(N_("A team cannot challenge itself."), FIELD)
    return found


def _check_quota(settings: LeagueSettings, asked: Sequence[Challenge]) -> None:
    limit = settings.ladder_challenges
    if not limit:
        raise Refusal(N_("This league has no challenges."))
    if not left(settings, asked):
        wait = max(60, math.ceil(_counted(asked)[-limit].asked + _DAY - time.time()))
        refusal = TooOften(
            N_("A team's challenges are limited to %(limit)s a day. Try again in %(hours)s h."),
            limit=limit,
            hours=math.ceil(wait / 3600),
        )
        refusal.retry_after = wait
        raise refusal
