"""The table of a run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from arena.referee.summary import MatchSummary


@dataclass(frozen=True)
class Ranking:
    """A way to order bots. `points` turns a match's totals into ranking points, both by seat."""

    name: str
    summary: str
    points: Callable[[Sequence[int]], Sequence[float]]


@dataclass(frozen=True)
class Standing:
    rank: int
    bot: str
    score: int
    matches: int
    ups: int
    downs: int
    faults: int
    points: float


@dataclass(frozen=True)
class Standings:
    """`notes` are sentences that must be shown wherever the table is."""

    name: str
    finished: bool
    rows: tuple[Standing, ...]
    notes: tuple[str, ...] = ()


def rank(
    summaries: Iterable[MatchSummary], bots: Sequence[str], ranking: Ranking
) -> tuple[Standing, ...]:
    """`bots` are those to rank, best first in the result. Ties share a rank."""
    tallies = {bot: [0, 0, 0, 0, 0] for bot in bots}
    points = dict.fromkeys(bots, 0.0)
    for match in summaries:
        earned = ranking.points(match.totals)
        for seat, bot in enumerate(match.seats):
            if bot in tallies:
                total = match.totals[seat]
                counts = (total, 1, total > 0, total < 0, match.faults[seat])
                tallies[bot] = [a + b for a, b in zip(tallies[bot], counts, strict=True)]
                points[bot] += earned[seat]
    rows = []
    for bot in sorted(bots, key=lambda bot: -points[bot]):
        place = 1 + sum(other > points[bot] for other in points.values())
        score, matches, ups, downs, faults = tallies[bot]
        rows.append(Standing(place, bot, score, matches, ups, downs, faults, points[bot]))
    return tuple(rows)
