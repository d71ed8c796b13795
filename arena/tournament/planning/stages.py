"""Stages under which a tournament fits a given time."""

from dataclasses import dataclass
from math import gcd

from arena.config.play import MAX_CYCLES
from arena.model.tournament import Stage
from arena.plugins.catalog import Catalog
from arena.tournament.planning.budget import most_tables
from arena.tournament.planning.plan import Pace, Plan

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

    None if the field is under FEWEST_BOTS, or nothing fits. `names` are those of a qualifier, a
    semifinal and a final. Raises InputError if there is neither a pace nor a time limit.
    """
    bots = sum(entrant.ranked for entrant in plan.tournament.entrants)
    most = most_tables(plan, budget, pace)
    if not (fitted := stages_for(bots, most, names)):
        return None
    stages, tables = fitted
    return StagedProposal(stages, tables, plan.seconds(pace, tables))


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
        rounds = min(_MOST_ROUNDS, max(step, int(most * share * 4 / field) // step * step))
        stages.append(Stage(name, "rounds", {"rounds": rounds}, advance=advance))
        tables += field * rounds // 4
    if (left := min(most - tables, MAX_CYCLES)) < 1:
        return None
    return (*stages, Stage(names[-1], cycles=left)), tables + left
