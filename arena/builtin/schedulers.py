"""Ways to decide who meets whom."""

from collections.abc import Sequence
from itertools import combinations

from arena.plugins import Scheduler, Settings, Table, hookimpl


@hookimpl
def arena_schedulers() -> list[Scheduler]:
    return [Scheduler("all_groups", "every group of four", _all_groups)]


def _all_groups(bots: Sequence[str], cycles: int, settings: Settings) -> list[Table]:
    return [Table(group, cycle) for cycle in range(cycles) for group in combinations(bots, 4)]
