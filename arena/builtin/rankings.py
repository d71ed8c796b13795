"""Ways to order the table."""

from arena.plugins import Ranking, hookimpl


@hookimpl
def arena_rankings() -> list[Ranking]:
    return [Ranking("score", "cumulative King score", lambda totals: totals)]
