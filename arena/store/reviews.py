"""The reviews that teams have asked for, and their results."""

import json
import time
import zlib
from typing import Any, Literal, NamedTuple

from arena.king import MatchRecord
from arena.model.jobs import unpack
from arena.store import runs
from arena.store.columns import update
from arena.store.database import Store

_SELECT = "SELECT id, team, run, number, seat, asked, state, loss, mistakes FROM reviews"
_LARGEST = 2**63


class Review(NamedTuple):
    id: int
    team: int
    run: int
    number: int
    seat: int
    asked: float
    state: Literal["waiting", "done", "failed"]
    loss: float | None
    mistakes: int | None


def add(store: Store, team_id: int, run_id: int, number: int, seat: int, counts: bool) -> None:
    sql = """INSERT INTO reviews (team, seat, asked, counts, run, number, packed)
             SELECT ?, ?, ?, ?, run, number, packed FROM records WHERE run = ? AND number = ?"""
    store.execute(sql, [team_id, seat, time.time(), counts, run_id, number])


def try_again(store: Store, review_id: int, counts: bool) -> None:
    update(
        store, "reviews", review_id, {"state": "waiting", "asked": time.time(), "counts": counts}
    )


def get(store: Store, review_id: int) -> Review | None:
    row = store.row(f"{_SELECT} WHERE id = ?", [review_id])
    return Review(*row) if row else None


def find(store: Store, team_id: int, run_id: int, number: int) -> Review | None:
    if max(abs(run_id), abs(number)) >= _LARGEST:
        return None
    sql = f"{_SELECT} WHERE team = ? AND run = ? AND number = ?"
    row = store.row(sql, [team_id, run_id, number])
    return Review(*row) if row else None


def of_team(store: Store, team_id: int) -> list[Review]:
    """Newest first."""
    sql = f"{_SELECT} WHERE team = ? ORDER BY id DESC"
    return [Review(*row) for row in store.rows(sql, [team_id])]


def counted_since(store: Store, team_id: int, moment: float) -> list[float]:
    """When the team asked, the latest first. A review that failed is given back."""
    sql = """SELECT asked FROM reviews WHERE team = ? AND asked > ? AND counts
             AND state != 'failed' ORDER BY asked DESC"""
    return [asked for (asked,) in store.rows(sql, [team_id, moment])]


def queue(store: Store) -> list[int]:
    """Teams take turns: one that has just asked for many comes after one that asks for a first."""
    sql = """SELECT id FROM reviews AS waiting WHERE state = 'waiting' ORDER BY (
               SELECT count(*) FROM reviews WHERE team = waiting.team AND id < waiting.id
               AND asked > waiting.asked - 3600), id"""
    return [review_id for (review_id,) in store.rows(sql)]


def record_of(store: Store, review: Review) -> MatchRecord:
    (packed,) = store.execute("SELECT packed FROM reviews WHERE id = ?", [review.id]).fetchone()
    return unpack(packed, runs.get_run(store, review.run).facts)


def verdicts_of(store: Store, review: Review) -> Any:
    (packed,) = store.execute("SELECT verdicts FROM reviews WHERE id = ?", [review.id]).fetchone()
    return json.loads(zlib.decompress(packed))


def finish(store: Store, review_id: int, verdicts: object, loss: float, mistakes: int) -> None:
    packed = zlib.compress(json.dumps(verdicts, separators=(",", ":")).encode())
    result = {"state": "done", "verdicts": packed, "loss": loss, "mistakes": mistakes}
    update(store, "reviews", review_id, result)


def fail(store: Store, review_id: int) -> None:
    sql = "UPDATE reviews SET state = 'failed' WHERE id = ? AND state = 'waiting'"
    store.execute(sql, [review_id])


def keep_newest(store: Store, team_id: int, count: int) -> None:
    sql = """DELETE FROM reviews WHERE id IN (
               SELECT id FROM reviews WHERE team = ? ORDER BY id DESC LIMIT -1 OFFSET ?)"""
    store.execute(sql, [team_id, count])
