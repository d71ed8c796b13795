"""How far each night's reveal has come."""

from collections import defaultdict
from collections.abc import Iterable

from arena.store.database import Store


def revealed_by_run(store: Store) -> dict[int, frozenset[str]]:
    found = defaultdict(list)
    for run, bot in store.rows("SELECT run, bot FROM revealed"):
        found[run].append(bot)
    return {run: frozenset(bots) for run, bots in found.items()}


def set_revealed(store: Store, run_id: int, bots: Iterable[str]) -> None:
    with store.transaction():
        store.execute("DELETE FROM revealed WHERE run = ?", [run_id])
        for bot in bots:
            store.execute("INSERT INTO revealed VALUES (?, ?)", [run_id, bot])
