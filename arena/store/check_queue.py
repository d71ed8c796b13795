"""The uploads that wait for their check, and the server's faults that hold some of them."""

import time
from dataclasses import dataclass

from arena.store import columns, versions
from arena.store.database import Store
from arena.store.versions import Version


@dataclass(frozen=True)
class Queued:
    version: Version
    team_name: str
    began: float | None
    """Set while it is being checked."""
    fault: str | None
    """Why the server could not check it. For staff alone: it may name the server's files."""
    tries: int
    retry_at: float | None
    is_baseline: bool

    @property
    def is_due(self) -> bool:
        return self.retry_at is None or self.retry_at <= time.time()


def queue(store: Store) -> list[Queued]:
    """In the order in which they will be checked."""
    sql = """SELECT versions.id, name, check_began, fault, crashes, retry_at, baseline
             FROM versions JOIN teams ON teams.id = team WHERE state IN ('waiting', 'checking')"""
    rows = {row["id"]: row for row in store.rows(sql)}
    return [
        Queued(
            version,
            row["name"],
            row["check_began"] if version.state == "checking" else None,
            columns.load_message(row["fault"]),
            row["crashes"],
            row["retry_at"],
            row["baseline"] is not None,
        )
        for version in versions.unchecked(store)
        if (row := rows.get(version.id))
    ]


def find(store: Store, version_id: int) -> Queued | None:
    return next((one for one in queue(store) if one.version.id == version_id), None)


def start(store: Store, version_id: int) -> None:
    sql = """UPDATE versions SET state = 'checking', check_began = ?
             WHERE id = ? AND state = 'waiting'"""
    store.execute(sql, [time.time(), version_id])


def requeue(store: Store) -> None:
    store.execute("UPDATE versions SET state = 'waiting' WHERE state = 'checking'")


def hold(store: Store, version_id: int, fault: str, retry_at: float) -> None:
    store.execute(
        """UPDATE versions SET state = 'waiting', fault = ?, retry_at = ?, crashes = crashes + 1
           WHERE id = ? AND state IN ('waiting', 'checking')""",
        [columns.dump_message(fault), retry_at, version_id],
    )


def retry_now(store: Store) -> None:
    store.execute("UPDATE versions SET retry_at = NULL WHERE state = 'waiting' AND retry_at")


def skip(store: Store, night_id: int, version_id: int) -> None:
    store.execute("INSERT OR IGNORE INTO skipped_checks VALUES (?, ?)", [night_id, version_id])


def skipped(store: Store) -> set[tuple[int, int]]:
    """The ids of a night, and of a version that it does not wait for."""
    sql = "SELECT night, version FROM skipped_checks"
    return {(night, version) for night, version in store.rows(sql)}
