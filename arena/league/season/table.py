"""The season's table: nights added up, by the organizer's options."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal, NamedTuple

from arena.model.standings import Standing

# Entrants that tie must not be parted by the last digits of a sum.
_DIGITS = 6
NIGHT_FIGURES = ("weight", "status", "counts", "adds")
_Floors = Mapping[str | None, float]
"""By stage, the best value among those who went out before it. Empty for a night without stages."""


@dataclass(frozen=True)
class NightResult:
    """`rows` has those who played, under the names that they have in the season."""

    weight: float
    rows: Mapping[str, Standing]

    @property
    def ranked(self) -> int:
        return sum(row.rank is not None for row in self.rows.values())

    @classmethod
    def of(cls, weight: float, rows: Iterable[Standing], names: Mapping[str, str]) -> "NightResult":
        return cls(weight, {names[row.bot]: row for row in rows if row.matches})


class Cell(NamedTuple):
    """One entrant on one night."""

    value: float
    """The score or the mean, before weighting, and never under that of one who went less far."""
    rank: int | None
    """None if it missed the night or was struck from it."""
    counts: bool
    status: Literal["played", "missed", "struck"]


@dataclass(frozen=True)
class SeasonRow:
    rank: int | None
    """None for one who is disqualified."""
    bot: str
    total: float
    nights: tuple[Cell, ...]


class Scoring:
    """How results on these nights add up, for a team or for a student who changed teams."""

    def __init__(
        self, nights: Sequence[NightResult], score: Literal["total", "mean"], best: int | None
    ) -> None:
        self._nights, self._mean, self._best = nights, score == "mean", best
        self._floors = [self._floors_of(night) for night in nights]
        # Scores add up to 0, so a 0 for staying away would beat half of those who came.
        self._last_places = [
            min((self._earned(r, floors) for r in night.rows.values() if not r.struck), default=0)
            for night, floors in zip(nights, self._floors, strict=True)
        ]
        self._weighted = [n for n, night in enumerate(nights) if night.weight and night.rows]

    def add_up(self, rows: Sequence[Standing | None]) -> tuple[float, tuple[Cell, ...]]:
        """From a row for each night, or None for one that was missed."""
        total, own, counts = self._weighed(rows)
        cells = tuple(
            Cell(own[n], row.rank, n in counts, "struck" if row.struck else "played")
            if row
            else Cell(own[n], None, n in counts, "missed")
            for n, row in enumerate(rows)
        )
        return total, cells

    def totals(self) -> dict[str, float]:
        return {bot: self._weighed(rows)[0] for bot, rows in self._entrants()}

    def table(self, disqualified: Collection[str] = ()) -> tuple[SeasonRow, ...]:
        """Best first. Ties share a rank."""
        totals, cells = {}, {}
        for bot, rows in self._entrants():
            totals[bot], cells[bot] = self.add_up(rows)
        order = sorted(totals, key=lambda bot: (bot in disqualified, -totals[bot]))
        descending = [totals[bot] for bot in order]
        return tuple(
            SeasonRow(
                None if bot in disqualified else descending.index(totals[bot]) + 1,
                bot,
                totals[bot],
                cells[bot],
            )
            for bot in order
        )

    def _entrants(self) -> Iterator[tuple[str, list[Standing | None]]]:
        for bot in sorted({bot for night in self._nights for bot in night.rows}):
            yield bot, [night.rows.get(bot) for night in self._nights]

    def _weighed(self, rows: Sequence[Standing | None]) -> tuple[float, list[float], set[int]]:
        """The total, what each night is counted as, and which nights count."""
        own = list(map(self._counted_as, rows, self._last_places, self._floors))
        worth = [value * night.weight for value, night in zip(own, self._nights, strict=True)]
        counted = sorted(self._weighted, key=worth.__getitem__, reverse=True)[: self._best]
        return round(sum(worth[number] for number in counted), _DIGITS) + 0.0, own, set(counted)

    def _counted_as(self, row: Standing | None, last: float, floors: _Floors) -> float:
        if row is None:
            return last
        # Being struck never lifts a score.
        return min(last, self._value(row)) if row.struck else self._earned(row, floors)

    def _earned(self, row: Standing, floors: _Floors) -> float:
        return max(self._value(row), floors[row.stage]) if floors else self._value(row)

    def _floors_of(self, night: NightResult) -> _Floors:
        """Later stages have stronger opponents, so going on could otherwise cost a team."""
        staged = [row for row in night.rows.values() if row.stage and not row.struck]
        floors: dict[str | None, float] = {}
        best = -inf
        for row in sorted(staged, key=lambda row: row.rank or 0, reverse=True):
            floors.setdefault(row.stage, best)
            best = max(best, self._value(row))
        return floors

    def _value(self, row: Standing) -> float:
        return row.score / (row.matches if self._mean else 1)


def season_table(
    nights: Sequence[NightResult],
    score: Literal["total", "mean"] = "total",
    best: int | None = None,
    disqualified: Collection[str] = (),
) -> tuple[SeasonRow, ...]:
    return Scoring(nights, score, best).table(disqualified)


def night_figures(weight: float, cell: Cell) -> tuple[object, ...]:
    """For the columns NIGHT_FIGURES, from which a spreadsheet can rebuild a total."""
    adds = cell.value * weight if cell.counts else 0
    return plain(weight), cell.status, int(cell.counts), plain(adds)


def plain(value: float, digits: int = _DIGITS) -> float:
    return round(value, digits) if value % 1 else int(value)
