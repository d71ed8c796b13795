"""A fixed number of rounds, in each of which every bot plays once, with pairs as even as found."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from math import comb
from random import Random

import numpy as np

from arena.scheduling.designs import SIZES, balanced_groups
from arena.scheduling.ordering import Group
from arena.scheduling.seating import seat_evenly

_MOST_SWAPS = 5000
_PATIENCE = 10
_FORBIDDEN = 10**9


@lru_cache(maxsize=4)
def round_groups(size: int, rounds: int) -> tuple[Group, ...]:
    """Seated, and in playing order. `size * rounds` is a multiple of 4."""
    tables = size * rounds // 4
    design = balanced_groups(size) if size in SIZES else []
    # No search does better than whole balanced designs, so they go first.
    whole = design * (tables // len(design)) if design else []
    rests = [mixed_groups(size, (tables - len(whole)) * 4 // size, seats=4)]
    start = design[: tables - len(whole)]
    if start and len(set(np.bincount(np.ravel(start), minlength=size))) == 1:
        rests.append(start)
    return tuple(seat_evenly(whole + min(rests, key=_unevenness), size, tries=5000))


def mixed_groups(size: int, rounds: int, seats: int) -> list[Group]:
    """Lines the bots up anew for each round, and cuts the whole line into groups of `seats`."""
    line = _Line(size, rounds, seats)
    line.improve()
    return [tuple(group) for group in line.groups.tolist()]


def _unevenness(groups: list[Group]) -> int:
    meetings = Counter(pair for group in groups for pair in combinations(sorted(group), 2))
    return sum(times**2 for times in meetings.values())


class _Line:
    def __init__(self, size: int, rounds: int, seats: int) -> None:
        self._size, self._seats, self._random = size, seats, Random(size)
        self._bots = np.zeros(size * rounds, np.intp)
        self.groups = self._bots.reshape(-1, seats)
        # A group may span two rounds, and must not get the same bot from both.
        self._met = np.eye(size, dtype=np.int64) * _FORBIDDEN
        for start in range(0, size * rounds, size):
            self._fill_round(start)

    def improve(self) -> None:
        """Swaps bots within a round, lowering the sum of the squares of all pairs' meetings."""
        level, over = divmod(len(self.groups) * comb(self._seats, 2), comb(self._size, 2))
        least = level**2 * comb(self._size, 2) + (2 * level + 1) * over
        cost = lowest = int((np.triu(self._met, 1) ** 2).sum())
        best = self._bots.copy()
        for _ in range(_MOST_SWAPS):
            if lowest == least:
                break
            cost += self._swap(self._crowded_place(level + (over > 0)))
            if cost < lowest:
                lowest, best = cost, self._bots.copy()
        self._bots[:] = best

    def _fill_round(self, start: int) -> None:
        waiting = np.array(self._random.sample(range(self._size), self._size))
        for place in range(start, start + self._size):
            mates = self._bots[place - place % self._seats : place]
            bot = waiting[self._met[mates][:, waiting].sum(axis=0).argmin()]
            waiting = waiting[waiting != bot]
            self._bots[place] = bot
            self._count(bot, mates.tolist(), 1)

    def _crowded_place(self, fair: int) -> int:
        """A place whose bot meets one of its group too often, if a few tries find one."""
        for _ in range(_PATIENCE):
            place = self._random.randrange(len(self._bots))
            if any(self._met[self._bots[place], mate] > fair for mate in self._mates(place)):
                break
        return place

    def _swap(self, place: int) -> int:
        """Makes the best swap for this place, unless that does harm. Returns the rise in cost."""
        bot, mates = self._bots[place], self._mates(place)
        places = np.arange(self._size) + place - place % self._size
        others, groups = self._bots[places], self.groups[places // self._seats]
        met = self._met
        here = met[mates][:, others].sum(axis=0) - met[bot, mates].sum()
        stay = groups != others[:, None]
        there = ((met[bot, groups] - met[others[:, None], groups]) * stay).sum(axis=1)
        # A bot that is in both groups meets the same two after the swap as before it.
        both = (groups[:, :, None] == mates).sum(axis=(1, 2))
        rises = 2 * (here + there) + 4 * (self._seats - 1 - both)
        rises[places // self._seats == place // self._seats] = _FORBIDDEN
        choice = self._random.choice(np.flatnonzero(rises == rises.min()).tolist())
        # Now and then a small rise is taken, to get out of a dead end.
        if rises[choice] > (2 if self._random.random() < 0.02 else 0):
            return 0
        for spot, newcomer in ((place, others[choice]), (int(places[choice]), bot)):
            self._count(self._bots[spot], self._mates(spot), -1)
            self._count(newcomer, self._mates(spot), 1)
            self._bots[spot] = newcomer
        return int(rises[choice])

    def _mates(self, place: int) -> list[int]:
        group: list[int] = self.groups[place // self._seats].tolist()
        del group[place % self._seats]
        return group

    def _count(self, bot: int, mates: list[int], step: int) -> None:
        for mate in mates:
            self._met[bot, mate] += step
            self._met[mate, bot] += step
