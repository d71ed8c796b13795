"""Ways to order the table."""

from collections.abc import Sequence

from arena.plugins import Ranking, hookimpl


@hookimpl
def arena_rankings() -> list[Ranking]:
    return [
        Ranking("score", "cumulative King score", tuple),
        Ranking("cikar", "matches ended up (çıkar)", _ups),
        Ranking("mean", "mean score a match, corrected for opponents", tuple, average=True),
    ]


def _ups(totals: Sequence[int]) -> list[int]:
    return [int(total > 0) for total in totals]
