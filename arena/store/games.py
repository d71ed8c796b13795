"""The games that people play on the site.

They have a file of their own. In the store, each card would wait for a night's writes, and would
tell every page that it may be out of date.
"""

import json
import sqlite3
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from arena.errors import ArenaError, InputError
from arena.store.database import Store

Stage = Literal["new", "begun", "over"]
_SCHEMA = Path(__file__).with_name("schema") / "games.sql"


class Setup(NamedTuple):
    ruleset: str
    rules: str
    """The house rules, as JSON."""
    contract: str
    """Empty for a whole match."""
    opponent: str


@dataclass(frozen=True)
class SavedGame:
    id: str
    key: str
    setup: Setup
    moves: list[str]
    stage: Stage
    hands: int
    total: int
    advice: dict[str, Any] | None


class GameFile(Store):
    def __init__(self, db: Path) -> None:
        super().__init__(games_path(db), create=True)

    def _prepare(self, upgrade: bool) -> None:
        self.execute("PRAGMA journal_mode = WAL")
        # Only a power cut can then take back the last few cards, and no card waits for the disk.
        self.execute("PRAGMA synchronous = NORMAL")
        self._run_script(_SCHEMA)

    def _explain(self, error: sqlite3.DatabaseError) -> ArenaError | None:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            return super()._explain(error)
        cure = "It holds only the games of /play: stop the server, and delete it."
        return InputError.at(self.path, None, f"this file is damaged ({error}). {cure}")


def games_path(db: Path) -> Path:
    return db.with_name(f"{db.name}-play")


def add_game(file: GameFile, game_id: str, player: str, key: str, setup: Setup) -> None:
    file.execute(
        "INSERT INTO games (id, player, key, ruleset, rules, contract, opponent, used)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (game_id, player, key, *setup, time.time()),
    )


def find_game(file: GameFile, game_id: str) -> SavedGame | None:
    row = file.row("SELECT * FROM games WHERE id = ?", (game_id,))
    return _game(row) if row else None


def unfinished_games(file: GameFile, player: str, most: int) -> list[SavedGame]:
    """The latest first."""
    sql = "SELECT * FROM games WHERE player = ? AND stage != 'over' ORDER BY used DESC LIMIT ?"
    return [_game(row) for row in file.rows(sql, (player, most))]


def save_moves(
    file: GameFile, game_id: str, moves: list[str], stage: Stage, hands: int, total: int
) -> None:
    file.execute(
        "UPDATE games SET moves = ?, stage = ?, hands = ?, total = ?, used = ? WHERE id = ?",
        (json.dumps(moves, separators=(",", ":")), stage, hands, total, time.time(), game_id),
    )


def save_advice(file: GameFile, game_id: str, advice: dict[str, Any]) -> None:
    file.execute("UPDATE games SET advice = ? WHERE id = ?", (json.dumps(advice), game_id))


def count_games(file: GameFile) -> int:
    return int(file.execute("SELECT count(*) FROM games").fetchone()[0])


def count_in_play(file: GameFile, since: float) -> int:
    sql = "SELECT count(*) FROM games WHERE used >= ? AND stage = 'begun'"
    return int(file.execute(sql, (since,)).fetchone()[0])


def drop_unused(file: GameFile, before: float) -> None:
    file.execute("DELETE FROM games WHERE used < ?", (before,))


def drop_least_missed(file: GameFile, before: float) -> bool:
    """Says whether there was one. A game that is over or was never begun goes first."""
    oldest = "SELECT id FROM games WHERE used < ? ORDER BY stage = 'begun', used LIMIT 1"
    return bool(file.execute(f"DELETE FROM games WHERE id = ({oldest})", (before,)).rowcount)


def _game(row: sqlite3.Row) -> SavedGame:
    setup = Setup(*(row[name] for name in Setup._fields))
    moves, advice = json.loads(row["moves"]), json.loads(row["advice"])
    progress = row["stage"], row["hands"], row["total"]
    return SavedGame(row["id"], row["key"], setup, moves, *progress, advice)
