"""The order in which tables play. Here a bot is a number, from 0."""

from collections.abc import Iterable, Iterator
from random import Random

Group = tuple[int, ...]

_GOOD_LEAD = 2


def spread_out(groups: Iterable[Group], size: int, tries: int = 1) -> list[Group]:
    """Keeps every even point, and between two of them lets those who have played least go first."""
    ordered, random = [], Random(0)
    for batch in _even_batches(groups, size):
        attempts = [_least_played_first(batch, size)]
        while len(attempts) < tries and attempts[-1][0] > _GOOD_LEAD:
            attempts.append(_least_played_first(random.sample(batch, len(batch)), size))
        ordered += min(attempts)[1]
    return ordered


def _least_played_first(batch: list[Group], size: int) -> tuple[int, list[Group]]:
    """Also the most sets by which any bot is ever ahead of another."""
    ordered: list[Group] = []
    waiting, played, lead = list(batch), [0] * size, 0
    while waiting:
        # Cubes make one bot that is far ahead, or far behind, outweigh several that are a little.
        mean = len(ordered) * 4 / size
        load = [(sets + 0.5 - mean) ** 3 for sets in played]
        loads = [load[a] + load[b] + load[c] + load[d] for a, b, c, d in waiting]
        ordered.append(waiting.pop(loads.index(min(loads))))
        for bot in ordered[-1]:
            played[bot] += 1
        lead = max(lead, max(played) - min(played))
    return lead, ordered


def _even_batches(groups: Iterable[Group], size: int) -> Iterator[list[Group]]:
    played = [0] * size
    batch = []
    for group in groups:
        batch.append(group)
        for bot in group:
            played[bot] += 1
        if len(batch) * 4 % size == 0 and min(played) == max(played):
            yield batch
            batch = []
    yield batch
