"""One pass over a run's matches. It keeps sums, and under 100 bytes for each set."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import isfinite
from typing import Any

import numpy as np

from arena.king.records import ROTATIONS, RunFacts
from arena.model.standings import COLUMNS, Against, Ranking
from arena.model.summary import MatchSummary
from arena.ranking.against import Sheet, fit_against
from arena.ranking.selection import fit_stages
from arena.ranking.strengths import LeastSquares, Strengths, fit

_COUNTS = [(column.key, column.count) for column in COLUMNS if column.count]


class RankingFailed(Exception):
    """A ranking's own code went wrong. The cause is its exception."""


@dataclass(slots=True)
class Sums:
    number: int
    score: int = 0
    points: float = 0
    matches: int = 0
    counts: dict[str, Any] = field(default_factory=lambda: {key: 0 for key, _ in _COUNTS})
    calls: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0


def sets_of(summaries: Iterable[MatchSummary]) -> Iterator[list[MatchSummary]]:
    return (list(matches) for _, matches in groupby(summaries, lambda match: match.set_number))


class Tally:
    """`bots` has those named at the start, in that order, and then any others that played."""

    def __init__(self, bots: Sequence[str], ranking: Ranking, run: RunFacts) -> None:
        self.ranked, self.ranking, self._run = bots, ranking, run
        self.bots: dict[str, Sums] = defaultdict(lambda: Sums(len(self.bots)))
        self.bots.update({bot: Sums(number) for number, bot in enumerate(bots)})
        self.matches = 0
        self._tables, self._scores, self._points = array("i"), array("d"), array("d")
        self._stages = array("i")

    def add(self, summaries: Iterable[MatchSummary]) -> None:
        """Whole sets, in schedule order. Raises RankingFailed."""
        for matches in sets_of(summaries):
            self._add_set(matches)

    def strengths(self) -> tuple[Strengths, Strengths]:
        """In King score, and in the ranking's points."""
        by_score = self._fit(self._scores)
        return by_score, by_score if self._points == self._scores else self._fit(self._points)

    def against(self) -> dict[str, list[Against]]:
        """By baseline, the result of each ranked bot.

        It is measured from the table's mean, which house rules may have moved away from 0.
        """
        scores = np.reshape(self._scores, (-1, 4))
        sheets = self._sheets((scores - scores.mean(axis=1, keepdims=True)).ravel().tolist())
        return {name: sheet.results(ROTATIONS) for name, sheet in sheets.items()}

    def _fit(self, values: Sequence[float]) -> Strengths:
        tables = np.array(self._tables, dtype=np.intp).reshape(-1, 4)
        sheets = list(self._sheets(values).values())
        if sheets and sum(sheet.sets.sum() for sheet in sheets) == len(tables):
            return fit_against(sheets)
        points = np.reshape(values, (-1, 4))
        if not self._run.stages or not len(tables):
            return fit(tables, points, len(self.bots))
        fields = [self.ranked, *(stage.went_on for stage in self._run.stages)]
        went_on = [[self.bots[bot].number for bot in field] for field in fields]
        stages = np.array(self._stages, dtype=np.intp)
        return fit_stages(LeastSquares(tables, points, len(self.bots)), stages, went_on)

    def _sheets(self, values: Sequence[float]) -> dict[str, Sheet]:
        """Of the sets in which one ranked bot met three copies of a baseline."""
        tables, sheets = np.reshape(self._tables, (-1, 4)), {}
        for baseline, names in self._run.baselines.items():
            copies = [self.bots[name].number for name in names if name in self.bots]
            against = np.isin(tables, copies).sum(axis=1, keepdims=True) == 3
            means: list[list[float]] = [[] for _ in self.ranked]
            for seat in np.flatnonzero(against & (tables < len(self.ranked))).tolist():
                means[self._tables[seat]].append(values[seat])
            sheets[baseline] = Sheet(means)
        return sheets

    def _add_set(self, matches: list[MatchSummary]) -> None:
        before = [
            (bot, bot.score, bot.points) for bot in map(self.bots.__getitem__, matches[0].seats)
        ]
        for match in matches:
            self._add_match(match)
        self._stages.append(self._run.stage_of(matches[0].set_number))
        for bot, score, points in before:
            self._tables.append(bot.number)
            self._scores.append((bot.score - score) / len(matches))
            self._points.append((bot.points - points) / len(matches))

    def _add_match(self, match: MatchSummary) -> None:
        self.matches += 1
        points, timing = self._points_of(match.totals), match.timing
        for seat, name in enumerate(match.seats):
            bot, total = self.bots[name], match.totals[seat]
            bot.score += total
            bot.points += points[seat]
            bot.matches += 1
            for key, count in _COUNTS:
                bot.counts[key] = count(bot.counts[key], match, seat)
            bot.calls += timing.calls[seat]
            bot.total_ms += timing.total_ms[seat]
            bot.worst_ms = max(bot.worst_ms, timing.worst_ms[seat])

    def _points_of(self, totals: tuple[int, ...]) -> Sequence[float]:
        try:
            points = tuple(self.ranking.points(totals))
            if len(points) != 4 or not all(map(isfinite, points)):
                raise ValueError(f"it gave {points!r:.80}, and not four numbers")
        except Exception as error:
            raise RankingFailed from error
        return points
