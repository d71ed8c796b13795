"""The sets of the ladder. Their matches and logs are stored as any run's, and are pruned."""

import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from arena.king import Outline
from arena.king.records import ROTATIONS
from arena.model.jobs import PlayedSet
from arena.model.ladder import SetKind
from arena.model.tournament import Tournament
from arena.store import matches, runs
from arena.store.columns import row_id
from arena.store.database import Store
from arena.store.runs import Run

_ENDLESS = 2**40
_WITHIN = "run = ? AND number >= ? AND number < ?"
_VERSIONS = "version_0, version_1, version_2, version_3"
_SELECT = f"SELECT id, run, played, kind, {_VERSIONS} FROM ladder_sets"


class LadderSet(NamedTuple):
    number: int
    run: int
    played: float
    kind: SetKind
    versions: tuple[int, ...]
    """In the order of its table."""

    @property
    def match_numbers(self) -> range:
        return range(self.number * ROTATIONS, (self.number + 1) * ROTATIONS)


def find_run(store: Store, source: str) -> int | None:
    row = store.row("SELECT id FROM runs WHERE source = ? AND id < 0", [source])
    return row[0] if row else None


def open_run(
    store: Store, source: str, tournament: Tournament, outline: Outline, confined: bool
) -> Run:
    """The run of that source, which is begun if there is none."""
    with store.transaction():
        if (run_id := find_run(store, source)) is None:
            (run_id,) = store.execute(
                "SELECT min(0, coalesce(min(id), 0)) - 1 FROM runs"
            ).fetchone()
            runs.create_run(
                store,
                kind="ladder",
                source=source,
                tournament=tournament,
                outline=outline,
                tables=(),
                rotations=ROTATIONS,
                practice=(),
                secret=secrets.token_hex(32),
                confined=confined,
                run_id=run_id,
            )
            store.execute("UPDATE runs SET sets = ? WHERE id = ?", [_ENDLESS, run_id])
        return runs.get_run(store, run_id)


def next_number(store: Store) -> int:
    return int(store.execute("SELECT coalesce(max(id), 0) + 1 FROM ladder_sets").fetchone()[0])


def add_set(
    store: Store, run: Run, played: PlayedSet, kind: SetKind, versions: Sequence[int]
) -> None:
    summaries = [match.summary for match in played.matches]
    means = [
        sum(one.totals[one.seats.index(bot)] for one in summaries) / len(summaries)
        for bot in summaries[0].seats
    ]
    with store.transaction():
        matches.add_sets(store, run, [played])
        size = _size(store, run, played)
        values = [played.number, run.id, time.time(), kind, size, *versions, *means]
        store.execute(f"INSERT INTO ladder_sets VALUES ({', '.join('?' * len(values))})", values)


def results(store: Store, run_id: int) -> Iterator[float]:
    """For each rated set, oldest first: its four versions, and then their four means."""
    sql = f"""SELECT {_VERSIONS}, mean_0, mean_1, mean_2, mean_3 FROM ladder_sets
              WHERE run = ? AND kind = 'rated' ORDER BY id"""
    return chain.from_iterable(store.rows(sql, [run_id]))


def kept_set(store: Store, number: int) -> LadderSet | None:
    row = store.row(f"{_SELECT} WHERE id = ? AND bytes > 0", [row_id(number)])
    return _set(row) if row else None


def kept_of_team(store: Store, team_id: int, most: int, before: int | None) -> list[LadderSet]:
    """Newest first."""
    own = " OR ".join(f"{column} IN own" for column in _VERSIONS.split(", "))
    sql = f"""WITH own AS MATERIALIZED (SELECT id FROM versions WHERE team = ?)
              {_SELECT} WHERE bytes > 0 AND id < ? AND ({own}) ORDER BY id DESC LIMIT ?"""
    return list(map(_set, store.rows(sql, [team_id, row_id(before or _ENDLESS), most])))


def count_sets(store: Store, run_id: int) -> int:
    sql = "SELECT count(*) FROM ladder_sets WHERE run = ?"
    return int(store.execute(sql, [run_id]).fetchone()[0])


def kept_bytes(store: Store) -> int:
    return int(store.execute("SELECT total(bytes) FROM ladder_sets WHERE bytes > 0").fetchone()[0])


def prune(store: Store, most_bytes: int, most_sets: int) -> None:
    """Deletes the matches and logs of the oldest sets. `most_sets` keeps the transaction short."""
    over = kept_bytes(store) - most_bytes
    sql = "SELECT id, run, bytes FROM ladder_sets WHERE bytes > 0 ORDER BY id LIMIT ?"
    with store.transaction():
        for number, run_id, size in list(store.rows(sql, [most_sets if over > 0 else 0])):
            _delete_matches(store, run_id, number)
            store.execute("UPDATE ladder_sets SET bytes = 0 WHERE id = ?", [number])
            if (over := over - size) <= 0:
                break


def _delete_matches(store: Store, run_id: int, number: int) -> None:
    span = [run_id, number * ROTATIONS, (number + 1) * ROTATIONS]
    # By bot, since that is how the logs are indexed.
    seats = f"SELECT value FROM summaries, json_each(summary, '$[0]') WHERE {_WITHIN}"
    store.execute(f"DELETE FROM logs WHERE {_WITHIN} AND bot IN ({seats})", span * 2)
    for table in ("summaries", "records"):
        store.execute(f"DELETE FROM {table} WHERE {_WITHIN}", span)
    store.execute("DELETE FROM sets WHERE run = ? AND number = ?", [run_id, number])


def _size(store: Store, run: Run, played: PlayedSet) -> int:
    span = [run.id, played.number * ROTATIONS, (played.number + 1) * ROTATIONS]
    sql = f"""SELECT (SELECT total(length(packed)) FROM records WHERE {_WITHIN})
              + (SELECT total(length(summary) + length(hands)) FROM summaries WHERE {_WITHIN})
              + (SELECT total(length(packed)) FROM logs WHERE {_WITHIN} AND bot IN (?, ?, ?, ?))"""
    return int(store.execute(sql, [*span * 3, *played.matches[0].summary.seats]).fetchone()[0])


def _set(row: sqlite3.Row) -> LadderSet:
    return LadderSet._make((*row[:4], tuple(row[4:])))
