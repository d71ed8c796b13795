"""Stages under which a tournament fits a given time."""

from dataclasses import dataclass, replace
from math import ceil, gcd

from arena.config.play import MAX_CYCLES
from arena.model.tournament import Stage
from arena.plugins.catalog import Catalog
from arena.tournament.planning.budget import most_tables
from arena.tournament.planning.plan import Pace, Plan, plan_of

FEWEST_BOTS = 6
_FINALISTS = 4
_FEWEST_FOR_THREE_STAGES = 20
# Shares of the tables before the final. 64 tables give 32 bots 3 sets, 12 bots 5 and 4 bots 25.
_SHARES = {2: (0.6,), 3: (0.375, 0.24)}
_MOST_ROUNDS = 200
_NAMES = ("Qualifier", "Semifinal", "Final")


@dataclass(frozen=True)
class StagedProposal:
    stages: tuple[Stage, ...]
    tables: int
    seconds: float
    """At the pace that was given, or with none in the worst case."""


def propose_stages(
    plan: Plan,
    catalog: Catalog,
    budget: float,
    pace: Pace | None,
    names: tuple[str, str, str] = _NAMES,
) -> StagedProposal | None:
    """Stages that fit `budget` seconds, whatever schedule `plan` has now.

    None if the field is under FEWEST_BOTS or has baselines, or nothing fits. `names` are those of
    a qualifier, a semifinal and a final. Raises InputError with neither a pace nor a time limit.
    """
    if plan.tournament.baselines:
        return None
    bots = sum(entrant.ranked for entrant in plan.tournament.entrants)
    most = most_tables(plan, budget, pace)
    while fitted := stages_for(bots, most, names):
        stages, tables = fitted
        # Later stages seat slower bots than the whole field does, so these are timed themselves.
        staged = plan_of(replace(plan.tournament, stages=stages), catalog, plan.workers)
        if tables <= (fitting := most_tables(staged, budget, pace)):
            return StagedProposal(stages, tables, staged.seconds(pace))
        most = fitting
    return None


def stages_for(
    bots: int, most: int, names: tuple[str, str, str] = _NAMES
) -> tuple[tuple[Stage, ...], int] | None:
    """Stages of at most so many tables, and how many they have."""
    if bots < FEWEST_BOTS:
        return None
    semifinalists = [max(8, round(bots * 3 / 32) * 4)] * (bots >= _FEWEST_FOR_THREE_STAGES)
    fields = [bots, *semifinalists, _FINALISTS]
    stages, tables = [], 0
    for name, field, advance, share in zip(
        names, fields, fields[1:], _SHARES[len(fields)], strict=False
    ):
        # Only a multiple of this many rounds fills whole tables.
        step = 4 // gcd(field, 4)
        wanted = max(step, int(most * share * 4 / field))
        cycles = ceil(wanted / _MOST_ROUNDS)
        rounds = wanted // cycles // step * step
        stages.append(Stage(name, "rounds", {"rounds": rounds}, cycles, advance))
        tables += field * rounds // 4 * cycles
    if (left := min(most - tables, MAX_CYCLES)) < 1:
        return None
    return (*stages, Stage(names[-1], cycles=left)), tables + left
