"""Who plays after whom. Moving round the table keeps that, so it is settled by the schedule.

Evenness is measured by the sum of the squares of how often each bot follows each other.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import exp
from operator import itemgetter
from random import Random

from arena.scheduling.ordering import Group

# The six ways to seat four bots in a ring, each beside its mirror image.
_RINGS = ((0, 1, 2, 3), (0, 3, 2, 1), (0, 2, 1, 3), (0, 3, 1, 2), (0, 1, 3, 2), (0, 2, 3, 1))
_RESEAT = [itemgetter(*ring) for ring in _RINGS]
_HEAT = 0.4
_TRIES = 20_000


def seat_evenly(groups: Sequence[Group], size: int, tries: int = _TRIES) -> list[Group]:
    """Seats each group so that every bot follows every other about equally often."""
    seating = _Seating(size)
    for group in groups:
        seating.add(min((reseat(group) for reseat in _RESEAT), key=seating.cost))
    return seating.annealed(tries, period=len(groups))


def reseated(groups: Sequence[Group], size: int, cycles: int) -> Iterator[Sequence[Group]]:
    """The same groups for each cycle, each in another ring than in the cycle before."""
    # Six cycles in all six rings are exactly even, so only those left over need a search.
    searched = cycles % len(_RINGS)
    if searched == 1:
        yield groups
    elif searched:
        seating = _Seating(size)
        for group in _whole_cycles(groups, searched):
            seating.add(group)
        seated = seating.annealed(_TRIES, period=len(groups))
        for start in range(0, len(seated), len(groups)):
            yield seated[start : start + len(groups)]
        groups = seated[-len(groups) :]
    first = 1 if searched else 0
    for reseat in islice(cycle(_RESEAT), first, first + cycles - searched):
        yield list(map(reseat, groups))


def follows(groups: Sequence[Group]) -> Counter[tuple[int, int]]:
    """For each two bots, at how many tables the second plays right after the first."""
    return Counter(pair for group in groups for pair in _neighbours(group))


def _whole_cycles(groups: Sequence[Group], cycles: int) -> list[Group]:
    """Reseats all of a cycle's tables alike, which keeps a design that is exactly even so."""
    options = [list(map(reseat, groups)) for reseat in _RESEAT]
    counts = list(map(follows, options))
    chosen, total = [0], counts[0]
    for _ in range(1, cycles):
        totals = {n: total + count for n, count in enumerate(counts) if n != chosen[-1]}
        chosen.append(min(totals, key=lambda n: sum(times**2 for times in totals[n].values())))
        total = totals[chosen[-1]]
    return [group for n in chosen for group in options[n]]


class _Seating:
    def __init__(self, size: int) -> None:
        self._after = [[0] * size for _ in range(size)]
        self._seated: list[Group] = []

    def cost(self, group: Group) -> int:
        after, (a, b, c, d) = self._after, group
        return after[a][b] + after[b][c] + after[c][d] + after[d][a]

    def add(self, group: Group) -> None:
        self._seated.append(group)
        self._count(group, 1)

    def annealed(self, tries: int, period: int) -> list[Group]:
        """The best seating met. Tables `period` apart are one group, and keep different rings."""
        seated, random = self._seated, Random(0)
        best, excess = list(seated), 0
        tries = 0 if self._is_even() else min(tries, tries * len(seated) // 20)
        for step in range(tries):
            place = random.randrange(len(seated))
            # Reseating keeps the first bot in its place, so equal rings are equal tuples.
            old, new = seated[place], random.choice(_RESEAT[1:])(seated[place])
            if any(
                seated[n] == new for n in (place - period, place + period) if 0 <= n < len(seated)
            ):
                continue
            self._count(old, -1)
            rise = self.cost(new) - self.cost(old)
            if rise <= 0 or random.random() < exp(-rise / (_HEAT * (1 - step / tries))):
                seated[place], excess = new, excess + rise
            self._count(seated[place], 1)
            if excess < 0:
                best, excess = list(seated), 0
        return best

    def _is_even(self) -> bool:
        counts = [n for a, row in enumerate(self._after) for b, n in enumerate(row) if a != b]
        return max(counts) - min(counts) <= 1

    def _count(self, group: Group, step: int) -> None:
        for first, second in _neighbours(group):
            self._after[first][second] += step


def _neighbours(group: Group) -> tuple[tuple[int, int], ...]:
    a, b, c, d = group
    return (a, b), (b, c), (c, d), (d, a)
