"""How even a schedule is."""

from collections import Counter
from collections.abc import Collection, Sequence

from arena.definition import Table


def sets_to_count(tables: Sequence[Table], played: Collection[int], bots: Sequence[str]) -> int:
    """Where a run that ends now is cut: the last point at which `bots` had played equally often.

    If there has been no such point, all the sets up to the first unplayed one count.
    """
    counts: Counter[str] = Counter()
    even = done = 0
    while done < len(tables) and done in played:
        counts.update(tables[done].bots)
        done += 1
        if len({counts[bot] for bot in bots}) == 1:
            even = done
    return done if done == len(tables) else even or done
