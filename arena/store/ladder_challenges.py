"""The sets that teams have asked for."""

import json
import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

from arena.store.database import Store

State = Literal["waiting", "played", "dropped"]


class Challenge(NamedTuple):
    id: int
    team: int
    opponents: tuple[int, ...]
    """Teams or baselines. Each plays with the version that is active when its turn comes."""
    asked: float
    state: State


def add(store: Store, team_id: int, opponents: Sequence[int]) -> None:
    sql = "INSERT INTO ladder_challenges (team, opponents, asked) VALUES (?, ?, ?)"
    store.execute(sql, [team_id, json.dumps(list(opponents)), time.time()])


def waiting(store: Store) -> list[Challenge]:
    """Oldest first."""
    return _read(store, "state = 'waiting'", [])


def of_team(store: Store, team_id: int, since: float) -> list[Challenge]:
    """Those asked since then, and any that still wait. Oldest first."""
    return _read(store, "team = ? AND (asked > ? OR state = 'waiting')", [team_id, since])


def close(store: Store, challenge_id: int, state: State) -> None:
    store.execute("UPDATE ladder_challenges SET state = ? WHERE id = ?", [state, challenge_id])


def _read(store: Store, condition: str, values: Sequence[object]) -> list[Challenge]:
    rows = store.rows(f"SELECT * FROM ladder_challenges WHERE {condition} ORDER BY id", values)
    return [
        Challenge(number, team, tuple(json.loads(opponents)), asked, state)
        for number, team, opponents, asked, state in rows
    ]
