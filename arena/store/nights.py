"""League nights."""

import json
import sqlite3
import time
from dataclasses import dataclass
from typing import Literal

from arena.errors import NotFound
from arena.messages import N_, Message
from arena.store import columns, entries, runs
from arena.store.columns import row_id
from arena.store.database import Store

State = Literal["planned", "waiting", "playing", "paused", "failed", "finished", "cancelled"]
STATE_NAMES: dict[State, str] = {
    "planned": Message("planned"),
    "waiting": Message("waiting to start"),
    "playing": Message("playing"),
    "paused": Message("paused"),
    "failed": Message("stopped by a problem"),
    "finished": Message("finished"),
    "cancelled": Message("cancelled"),
}
_RUNS = "FROM runs WHERE source = 'night:' || nights.id AND retired IS NULL"
_SELECT = f"""
    SELECT *, (SELECT min(id) {_RUNS}) AS run,
           (SELECT nullif(max(id), min(id)) {_RUNS} AND rejudging) AS new_run,
           (SELECT max(own.deadline) FROM extensions_in_force AS own
            WHERE night = nights.id AND nights.deadline IS NOT NULL) AS extended_to
    FROM nights"""


@dataclass(frozen=True)
class Night:
    id: int
    name: str
    state: State
    typed: dict[str, str]
    """Its other settings. What is not here is the league's."""
    deadline: float | None
    """With none, the deadline is the start."""
    start_at: float | None
    """When it starts by itself: at `planned_start`, or later if a team's own deadline is."""
    end_at: float | None
    length: float | None
    weight: float
    hidden: bool
    started: float | None
    end_asked: bool
    run: int | None
    """Its own. During a rejudge that is still the old one."""
    problem: str | None
    """For the organizer alone: it may quote a bot's log."""
    planned_deadline: float | None = None
    planned_start: float | None = None
    closed_for_all: float | None = None
    """When it was started, which closed the teams' own deadlines too."""
    rejudging: bool = False
    """It has a result and is being played again. Its `state` is then that of the rejudge."""
    rejudge_started: float | None = None
    new_run: int | None = None
    """The rejudge's, once that has one."""
    series: int | None = None
    """The same for nights that repeat weekly."""
    week: int = 0
    """How many weeks it is after the first of its series."""

    @property
    def source(self) -> str:
        return f"night:{self.id}"

    @property
    def has_result(self) -> bool:
        return self.state == "finished" or self.rejudging

    @property
    def run_in_play(self) -> int | None:
        """The one that `state` and `actions` are about."""
        return self.new_run if self.rejudging else self.run

    @property
    def is_open(self) -> bool:
        """Whether its bots, its deadlines and its other terms can still change."""
        return self.run is None and self.state in ("planned", "paused", "failed")

    @property
    def ends(self) -> float | None:
        """A rejudge has as long as the night had."""
        begins = self.started or self.start_at
        ends = begins + self.length if begins and self.length else self.end_at
        if self.rejudging and ends and begins:
            return self.rejudge_started and self.rejudge_started + ends - begins
        return ends

    @property
    def actions(self) -> tuple[str, ...]:
        if self.state in ("finished", "cancelled"):
            return ()
        if self.state in ("waiting", "playing"):
            first = "pause"
        else:
            first = "continue" if self.run or self.state == "paused" else "start"
        return (first, "end", "cancel") if self.run_in_play else (first, "cancel")


UNSAVED = Night(
    id=0,
    name="",
    state="planned",
    typed={},
    deadline=None,
    start_at=None,
    end_at=None,
    length=None,
    weight=1,
    hidden=False,
    started=None,
    end_asked=False,
    run=None,
    problem=None,
)
"""A new night, before anything is typed."""


def list_nights(store: Store) -> list[Night]:
    """Oldest first."""
    order = "coalesce(started, start_at, deadline, 1e18), id"
    return [_night(row) for row in store.rows(f"{_SELECT} ORDER BY {order}")]


def get_night(store: Store, night_id: int) -> Night:
    if row := store.row(f"{_SELECT} WHERE id = ?", [row_id(night_id)]):
        return _night(row)
    raise NotFound(N_("There is no such night."))


def note_finished(store: Store) -> None:
    """Brings nights into line with their runs, which `arena end` can finish too."""
    if _over(store):
        with store.transaction():
            for night in _over(store):
                if night.new_run:
                    _take_rejudge(store, night, runs.get_run(store, night.new_run))
                else:
                    update(store, night, state="finished", problem=None)


def drop_rejudge(store: Store, night: Night, problem: str | None = None) -> None:
    """The night's own run stands. Whoever plays another is asked to stop."""
    store.execute(
        """UPDATE runs SET retired = 'dropped', end_asked = 1
           WHERE source = ? AND id > ? AND retired IS NULL""",
        [night.source, night.run],
    )
    _close_rejudge(store, night, problem)


def rename(store: Store, night: Night, name: str) -> None:
    """Its runs are found by the new name. Their records keep the one that they were played as."""
    update(store, night, name=name)
    store.execute("UPDATE runs SET name = ? WHERE source = ?", [name, night.source])


def update(store: Store, night: Night, **values: object) -> None:
    columns.update(store, "nights", night.id, values)


def insert_night(store: Store) -> int:
    sql = "INSERT INTO nights (name, typed, weight, hidden) VALUES ('', '{}', 1, 0)"
    return store.execute(sql).lastrowid or 0


def due(store: Store) -> list[Night]:
    """The planned nights whose start has come."""
    now = time.time()
    rows = store.rows(f"{_SELECT} WHERE state = 'planned' AND start_at <= ?", [now])
    return [night for night in map(_night, rows) if (night.start_at or 0) <= now]


def under_way(store: Store) -> list[Night]:
    """The one that is playing, and then those that wait their turn."""
    sql = f"{_SELECT} WHERE state IN ('waiting', 'playing') ORDER BY state = 'waiting', closed, id"
    return [_night(row) for row in store.rows(sql)]


def start_playing(store: Store, night: Night) -> None:
    sql = "UPDATE nights SET state = 'playing' WHERE id = ? AND state = 'waiting'"
    store.execute(sql, [night.id])


def count_crash(store: Store, night: Night) -> int:
    return columns.count_crash(store, "nights", night.id)


def _over(store: Store) -> list[Night]:
    sql = f"""SELECT night.* FROM ({_SELECT} WHERE state NOT IN ('finished', 'cancelled')) AS night
              JOIN runs ON runs.id = CASE WHEN rejudging THEN new_run ELSE run END
              WHERE finished IS NOT NULL"""
    return [_night(row) for row in store.rows(sql)]


def _take_rejudge(store: Store, night: Night, new: runs.Run) -> None:
    if not new.counted_sets:
        why = Message("The rejudge ended before any match counted, so the earlier result stands.")
        drop_rejudge(store, night, why)
        return
    store.execute("UPDATE runs SET retired = 'superseded' WHERE id = ?", [night.run])
    entries.note_who_played(store, night.id, new)
    _close_rejudge(store, night, None)


def _close_rejudge(store: Store, night: Night, problem: str | None) -> None:
    why = columns.dump_message(problem)
    update(store, night, state="finished", rejudging=False, rejudge_started=None, problem=why)


def _night(row: sqlite3.Row) -> Night:
    stored = dict(row) | {"planned_deadline": row["deadline"], "planned_start": row["start_at"]}
    values = {key: stored[key] for key in Night.__dataclass_fields__}
    if row["start_at"] and row["extended_to"]:
        values["start_at"] = max(row["start_at"], row["extended_to"])
    values["deadline"] = row["closed"] or row["deadline"]
    values["typed"] = json.loads(row["typed"])
    values |= {key: bool(row[key]) for key in ("hidden", "end_asked", "rejudging")}
    values["problem"] = columns.load_message(row["problem"])
    return Night(**values)
