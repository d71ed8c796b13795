"""Every group of four."""

from functools import lru_cache
from itertools import combinations
from random import Random

from arena.scheduling.ordering import Group, spread_out
from arena.scheduling.seating import seat_evenly


@lru_cache(maxsize=1)
def all_groups(size: int) -> tuple[Group, ...]:
    """Seated, and in playing order.

    Each group comes with all its shifts round the field, in which everyone plays equally often.
    """
    # One group of each shape: the gaps between its bots, read round from any of them.
    shapes: dict[Group, Group] = {}
    for a, b, c in combinations(range(1, size), 3):
        gaps = (a, b - a, c - b, size - c)
        shapes.setdefault(min(gaps[n:] + gaps[:n] for n in range(4)), (0, a, b, c))
    # Shuffled, or in a run that ends early bots would have met only their neighbours in the file.
    groups = dict.fromkeys(
        tuple(sorted((bot + shift) % size for bot in group))
        for group in Random(size).sample(list(shapes.values()), len(shapes))
        for shift in range(size)
    )
    return tuple(seat_evenly(spread_out(groups, size), size))
