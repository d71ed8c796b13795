"""What the staff should know of the ladder, besides its table."""

from dataclasses import dataclass

from arena.league.ladder import state
from arena.league.ladder.progress import why_benched
from arena.league.settings import LeagueSettings
from arena.league.supervisor import confinement_problem
from arena.messages import N_, Message
from arena.store import ladder_bots, ladder_sets, nights
from arena.store.database import Store
from arena.tournament.workers.start import usable_cores

_FORETELLS = N_(
    '"%(night)s" is hidden. The ladder uses none of its matches, but it ranks the same teams in '
    "public. To keep the suspense, freeze the ladder or make it private."
)
_NO_BASELINE = Message(
    "The ladder has no baseline, so the teams have nothing fixed to measure themselves against."
)


@dataclass(frozen=True)
class Oversight:
    status: str
    cores: tuple[int, int]
    """Those that it takes, and the server's."""
    sets: int
    kept_bytes: int
    teams: dict[str, int]
    """The id of each bot's team or baseline, by name."""
    benched: dict[str, str]
    """Why, by name. It may quote a log."""
    trouble: str | None
    advice: tuple[str, ...]


def oversee(store: Store, settings: LeagueSettings) -> Oversight:
    field, is_open, advice = ladder_bots.field(store), state.is_open(settings), list[str]()
    if is_open and not settings.ladder_private:
        every = nights.list_nights(store)
        hidden = (night for night in every if night.hidden and night.state != "cancelled")
        if night := next(hidden, None):
            advice.append(Message(_FORETELLS, night=night.name))
    if is_open and not any(bot.baseline for bot in field):
        advice.append(_NO_BASELINE)
    trouble = ladder_bots.trouble(store)
    problem = confinement_problem(store) or (trouble and trouble.problem) if is_open else None
    return Oversight(
        status=state.status(store, settings),
        cores=(state.cores_for(settings), len(usable_cores())),
        sets=ladder_sets.count_sets(store, state.run_of(store, settings) or 0),
        kept_bytes=ladder_sets.kept_bytes(store),
        teams={bot.name: bot.team for bot in field},
        benched={bot.name: why_benched(settings, bot) for bot in field if bot.benched},
        trouble=problem,
        advice=tuple(advice),
    )
