"""Finds base tables whose shifts make every pair meet, and follow, equally often.

Pairs that a shift takes into one another form a class, so it is enough to count classes.
"""

from collections.abc import Iterator
from itertools import combinations, islice, permutations
from math import prod
from random import Random

import numpy as np

from arena.scheduling.designs import Design, develop, fewest_meetings, shift_table
from arena.scheduling.ordering import Group
from arena.scheduling.search.cover import Cover, Numbers
from arena.scheduling.seating import follows, seat_evenly

# No design with plain addition exists for these fields.
_CIRCLES = {9: [3, 3], 25: [5, 5], 28: [3, 3, 3]}
# No base tables seat these evenly, so all their tables are seated one by one, and stored.
_SEATED_APART = (6, 7, 8, 12)
_RIVALS = 12


def find_design(size: int) -> Design:
    designs = _Search(size).designs()
    if size not in _SEATED_APART:
        return next(designs)
    seated = (seat_evenly(develop(d, size), size, tries=100_000) for d in islice(designs, _RIVALS))
    return Design([1], min(seated, key=lambda tables: sum(n * n for n in follows(tables).values())))


class _Search:
    def __init__(self, size: int) -> None:
        self.size, self.meetings, self.random = size, fewest_meetings(size), Random(size)
        length = size if size % 2 else size // 2 if self.meetings == 2 else size - 1
        self.circle = _CIRCLES.get(size, [length])
        self.shifts = np.array(shift_table(self.circle, size))
        self.length, self.leftover = length, size % length == 1
        ordered = (self.shifts[:, :, None] * size + self.shifts[:, None, :]).min(axis=0)
        self.pairs, self.follows = _classes(np.minimum(ordered, ordered.T)), _classes(ordered)
        self.follows += self.pairs.max() + 1

    def designs(self) -> Iterator[Design]:
        starts = range(0, self.size - self.leftover, self.length)
        others = [(s, *rest) for s in starts for rest in permutations(range(s + 1, self.size), 3)]
        tables = np.array(
            [t for t in others if not (self.leftover and self.size - 1 in t)], np.intp
        )
        tables = tables.reshape(-1, 4)
        options, firsts = np.unique(np.sort(self._items(tables)), axis=0, return_index=True)
        exact = self.follows if self._seats_exactly else self.pairs
        cover = Cover(options, required=exact.max() + 1)
        while True:
            fixed, room = self._start()
            if room.min() < 0 or (rows := cover.attempt(room, self.random)) is None:
                continue
            found = [tuple(table) for table in tables[firsts[rows]].tolist()]
            base = self._one_round(fixed, found) if self.leftover else self._by_circle(found)
            if base:
                yield Design(self.circle, base)

    @property
    def _seats_exactly(self) -> bool:
        """Each pair then sits opposite in a third of its meetings, and each way round in one."""
        return self.meetings % 3 == 0 and self.size not in _SEATED_APART

    def _items(self, tables: Numbers) -> Numbers:
        ring = [self.follows[tables[:, n], tables[:, (n + 1) % 4]] for n in range(4)]
        seats = [(0, 2), (1, 3)] if self._seats_exactly else list(combinations(range(4), 2))
        pairs = [self.pairs[tables[:, a], tables[:, b]] for a, b in seats]
        return np.column_stack(pairs if self.size in _SEATED_APART else pairs + ring)

    def _start(self) -> tuple[list[Group], Numbers]:
        """The tables of the bot that is left over, and the room that they leave in each class."""
        room = np.full(self.follows.max() + 1, -(-self.meetings // 3))
        if not self._seats_exactly:
            room[: self.pairs.max() + 1] = self.meetings
        last, length = self.size - 1, self.length
        fixed: list[Group] = []
        if self.leftover and self.meetings == 1:
            # Three shifts give this same table, so it uses each of its classes only once.
            fixed = [(last, 0, length // 3, 2 * length // 3)]
            room[self._items(np.array(fixed))] = 0
            return fixed, room
        if self.leftover and not self._seats_exactly:
            fixed = [
                (last, *self.random.sample(range(length), 3)) for _ in range(self.meetings // 3)
            ]
        elif self.leftover and self.meetings == 3:
            fixed = [(last, 0, 1, 2)]
        elif self.leftover:
            a, b = self.random.sample(range(1, length), 2)
            fixed = [(last, 0, a, b), (last, 0, length - a, length - b)]
        np.subtract.at(room, self._items(np.array(fixed, np.intp).reshape(-1, 4)), 1)
        if self.leftover and self.meetings == 3 and self._seats_exactly:
            # `develop` turns every second one of these tables round.
            room[[self.follows[0, 1], self.follows[1, 0]]] = 0
        return fixed, room

    def _one_round(self, fixed: list[Group], found: list[Group]) -> list[Group] | None:
        """Shifts and mirrors each table, which keeps its classes, until all play equally often."""
        copies = 3 if self.meetings == 1 else 1
        step = self.length // copies
        room = np.array([2 if self.meetings == 6 else 1] * step + [1] * len(found))
        for table in fixed:
            room[[bot % step for bot in table[1:]]] -= 1
        negative = self.shifts.argmin(axis=0)
        moved = [
            (number, tuple(shift[list(table)].tolist()))
            for number, original in enumerate(found)
            for table in (original, negative[list(original[::-1])])
            for shift in self.shifts[:step]
        ]
        options = [[step + number, *(bot % step for bot in table)] for number, table in moved]
        cover = Cover(np.array(options, np.intp).reshape(-1, 5), required=len(room))
        if (rows := cover.attempt(room, self.random)) is None:
            return None
        return fixed + [
            tuple(shift[list(moved[row][1])].tolist())
            for row in rows
            for shift in self.shifts[::step]
        ]

    def _by_circle(self, found: list[Group]) -> list[Group] | None:
        """With two circles, puts each table that favours one beside one that makes up for it."""

        def lean(table: Group) -> int:
            return sum(bot < self.length for bot in table) - 2

        if prod(self.circle) == self.size:
            return found
        ordered: list[Group] = []
        while found:
            first = found.pop(0)
            partners = [table for table in found if lean(table) == -lean(first) != 0][:1]
            if lean(first) and not partners:
                return None
            ordered += [first, *partners]
            found = [table for table in found if table not in partners]
        return ordered


def _classes(labels: Numbers) -> Numbers:
    """Numbers the labels from 0. A bot is no pair with itself, so the diagonal gets no class."""
    np.fill_diagonal(labels, labels[0, 1])
    return np.unique(labels, return_inverse=True)[1].reshape(labels.shape)
