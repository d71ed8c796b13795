"""Exact cover by random choices, until few enough options are left to try them all."""

from random import Random

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.intp]

_FEW_OPTIONS = (500, 1000, 2000)
_MOST_STEPS = 30_000
_SAMPLE = 60


class Cover:
    """Each row of `options` lists the items that it uses, perhaps one several times.

    Items below `required` must be used exactly `room[item]` times, and the others at most.
    """

    def __init__(self, options: Numbers, required: int) -> None:
        self._options, self._required = options, required
        self._times = (options[:, :, None] == options[:, None, :]).sum(axis=2)

    def attempt(self, room: Numbers, random: Random) -> list[int] | None:
        """The rows chosen, or None if this attempt found no cover."""
        room, chosen, few = room.copy(), [], random.choice(_FEW_OPTIONS)
        live = np.arange(len(self._options))
        while True:
            live = live[(room[self._options[live]] >= self._times[live]).all(axis=1)]
            if len(live) <= few:
                break
            # Using the roomiest items first leaves the most options open at the end.
            sample = live[random.sample(range(len(live)), _SAMPLE)]
            row = sample[(room[self._options[sample]] - self._times[sample]).sum(axis=1).argmax()]
            np.subtract.at(room, self._options[row], 1)
            chosen.append(int(row))
            live = live[live != row]
        rows = random.sample(live.tolist(), len(live))
        rest = _backtrack(self._options[rows].tolist(), room.tolist(), self._required)
        return None if rest is None else chosen + [rows[n] for n in rest]


def _backtrack(options: list[list[int]], room: list[int], required: int) -> list[int] | None:
    # beyond[item][n]: as bits, the options that use the item more than n times.
    beyond = [[0] * (most + 1) for most in room]
    for number, items in enumerate(options):
        for item in items:
            for times in range(items.count(item)):
                beyond[item][times] |= 1 << number
    steps = 0

    def search(live: int, wanted: list[int]) -> list[int] | None:
        nonlocal steps
        steps += 1
        if not wanted:
            return []
        choices = min([live & beyond[item][0] for item in wanted], key=int.bit_count)
        while choices and steps < _MOST_STEPS:
            number = choices.bit_length() - 1
            choices ^= 1 << number
            left = live = live ^ 1 << number
            for item in options[number]:
                room[item] -= 1
                left &= ~beyond[item][room[item]]
            if (rest := search(left, [item for item in wanted if room[item]])) is not None:
                return [number, *rest]
            for item in options[number]:
                room[item] += 1
        return None

    return search((1 << len(options)) - 1, [item for item in range(required) if room[item]])
