"""What a run relies on in a schedule."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from arena.config.sections import validate
from arena.model.table import Table
from arena.plugins.kinds import Scheduler


class _Case(NamedTuple):
    bots: tuple[str, ...]
    cycles: int
    settings: Any

    def __str__(self) -> str:
        return f"with {len(self.bots)} bots in {self.cycles} cycles"


class SchedulerConformance:
    """Set `scheduler`, and list in `settings` each [schedule] section to try.

    The bots are named "bot 1", "bot 2" and so on.
    """

    scheduler: Scheduler
    settings: Sequence[Mapping[str, Any]] = ({},)
    fields: Sequence[int] = (4, 5, 6, 7, 8, 11, 16)
    equal_matches = True
    """Turn it off if some bots are meant to play more than others."""

    def test_tables_seat_four_different_entrants(self) -> None:
        for case, tables in self._schedules():
            for table in tables:
                assert isinstance(table, Table), f"{case}, {table!r} is not a Table"
                copies = self._baselines(case)
                seated = [bot for bot in table.bots if bot in copies]
                seated += set(table.bots) & set(case.bots) - copies
                assert len(table.bots) == len(seated) == 4, f"{case}, a table seats {table.bots}"

    def test_cycles_are_all_there_in_order(self) -> None:
        for case, tables in self._schedules():
            cycles = [table.cycle for table in tables]
            assert set(cycles) == set(range(case.cycles)), f"{case}, cycles are {set(cycles)}"
            assert cycles == sorted(cycles), f"{case}, the cycles are not in order"

    def test_everyone_plays(self) -> None:
        for case, tables in self._schedules():
            sets = Counter(bot for table in tables for bot in table.bots)
            assert sets.keys() >= set(case.bots), f"{case}, only {sorted(sets)} play"
            equal = len({sets[bot] for bot in sets.keys() - self._baselines(case)}) == 1
            assert equal or not self.equal_matches, f"{case}, sets played are unequal: {sets}"

    def test_the_same_field_gets_the_same_schedule(self) -> None:
        for case, tables in self._schedules():
            assert list(self.scheduler.tables(*case)) == tables, f"{case}, a second call differs"

    def _baselines(self, case: _Case) -> set[str]:
        """These may take several seats at a table, and play more than the others."""
        named = getattr(self.scheduler, "baselines", None)
        return set(named(case.settings)) if named else set()

    def _schedules(self) -> Iterator[tuple[_Case, list[Table]]]:
        served = False
        for size, cycles, section in product(self.fields, (1, 3), self.settings):
            bots = tuple(f"bot {number}" for number in range(1, size + 1))
            case = _Case(bots, cycles, validate(self.scheduler.settings, section))
            try:
                tables = list(self.scheduler.tables(*case))
            except ValueError as refusal:
                assert str(refusal), f"{case}, it refuses without saying why"
                continue
            served = True
            yield case, tables
        assert served, f"it refuses every field of {self.fields}; set `fields`"
