"""Settings under which a tournament fits a given time."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from arena.config.play import MAX_CYCLES
from arena.config.sections import SettingsError, validate
from arena.errors import InputError
from arena.king.records import ROTATIONS
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.plugins.kinds import Scheduler
from arena.tournament.planning.plan import REFEREE_SECONDS, Pace, Plan
from arena.tournament.setup import MAX_SETS, tables_of

SHARE_TO_FILL = 0.85
"""An estimate is only that, so some of the time is kept in hand."""
_ROUNDS = "rounds"
# So many rounds fill whole tables in any field.
_WHOLE_ROUNDS = 12


@dataclass(frozen=True)
class Proposal:
    scheduler: str
    cycles: int
    schedule: dict[str, Any]
    tables: int
    seconds: float
    time_budget: float | None
    """For each bot and match: what makes even the worst case fit, where that needs one."""


def propose(plan: Plan, catalog: Catalog, budget: float, pace: Pace | None) -> Proposal | None:
    """The most play that fits: at `pace`, or with none in the worst case. None if nothing does."""
    most, own = most_tables(plan, budget, pace), plan.tournament
    if own.stages:
        own = replace(own, stages=(), schedule=own.stages[0].schedule)
    for tournament, tables in _candidates(own, catalog, most):
        return Proposal(
            tournament.scheduler or "",
            tournament.cycles,
            tournament.schedule,
            tables,
            plan.seconds(pace, tables),
            _time_budget(plan, tables, budget, pace),
        )
    return None


def most_tables(plan: Plan, budget: float, pace: Pace | None) -> int:
    if pace is None and plan.worst_seconds() is None:
        raise InputError("moves have no time limit here, so a budget needs a trial. Add --trial.")
    aim = budget * SHARE_TO_FILL if pace else budget
    return bisect_right(range(1, MAX_SETS + 1), aim, key=lambda sets: plan.seconds(pace, sets))


def _candidates(own: Tournament, catalog: Catalog, most: int) -> Iterator[tuple[Tournament, int]]:
    """Schedules of at most so many tables, the nearest to the organizer's own choice first."""

    def size(tournament: Tournament) -> int:
        return len(tables_of(replace(tournament, cycles=1), catalog))

    chosen = catalog.schedulers.get(own.scheduler)
    # A scheduler with baselines, or a ranking of its own, plays another kind of event.
    alike = [s for s in catalog.schedulers if _event(s) == _event(chosen) and s is not chosen]
    in_rounds = [s for s in alike if _ROUNDS in s.settings.model_fields]
    for scheduler in [chosen, catalog.schedulers.get(), *in_rounds]:
        if scheduler is not chosen and scheduler not in alike:
            continue
        tournament = (
            own if scheduler is chosen else replace(own, scheduler=scheduler.name, schedule={})
        )
        try:
            tournament, tables = _fitted(tournament, scheduler, most, size)
        except InputError:
            continue
        if 0 < tables <= most:
            cycles = min(most // tables, MAX_CYCLES)
            yield replace(tournament, cycles=cycles), tables * cycles


def _event(scheduler: Scheduler) -> tuple[str | None, bool]:
    return scheduler.ranking, bool(getattr(scheduler, "baselines", None))


def _fitted(
    tournament: Tournament, scheduler: Scheduler, most: int, size: Callable[[Tournament], int]
) -> tuple[Tournament, int]:
    """With as many rounds as fit, if the scheduler has rounds; and the tables in one cycle."""
    if _ROUNDS not in scheduler.settings.model_fields:
        return tournament, size(tournament)
    others = {key: value for key, value in tournament.schedule.items() if key.lower() != _ROUNDS}

    def with_rounds(rounds: int) -> Tournament:
        return replace(tournament, schedule={**others, _ROUNDS: rounds})

    tables_a_round = Fraction(size(with_rounds(_WHOLE_ROUNDS)), _WHOLE_ROUNDS)
    step = tables_a_round.denominator
    rounds = most // tables_a_round.numerator * step
    while rounds:
        try:
            validate(scheduler.settings, with_rounds(rounds).schedule)
            break
        except SettingsError:
            # More than the scheduler takes: cycles make up for it.
            rounds = rounds // step // 2 * step
    return with_rounds(rounds), int(rounds * tables_a_round)


def _time_budget(plan: Plan, tables: int, budget: float, pace: Pace | None) -> float | None:
    worst = plan.worst_seconds(tables, pace)
    if worst is not None and worst <= budget:
        return None
    for_moves = budget - (plan.starting_seconds(pace, tables) if pace else 0)
    seconds = (for_moves / plan.waves(tables) / ROTATIONS - REFEREE_SECONDS) / 4
    return seconds if seconds >= 0.001 else None
