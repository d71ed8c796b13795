"""A team's uploads: numbered, kept for ever, and one of them active."""

import hashlib
import json
import re
import sqlite3
import time
from dataclasses import dataclass
from typing import Any, Literal

from arena.config.text import printable
from arena.errors import NotFound, Refusal
from arena.messages import N_, Message
from arena.store import columns, history
from arena.store.columns import row_id
from arena.store.database import Store

_LONGEST_PROBLEM = 2000
_SELECT = """SELECT versions.id, versions.team, number, filename, size, uploaded, uploader, state,
                    checked, problem FROM versions"""
# Teams take turns, so that one that uploads ten times makes nobody wait for all ten.
# What the server failed to check goes last.
_QUEUE = f"""{_SELECT} WHERE state IN ('waiting', 'checking')
             ORDER BY state = 'waiting', fault IS NOT NULL, retry_at, (
               SELECT max(checked) FROM versions AS earlier
               WHERE earlier.team = versions.team AND earlier.checked > versions.uploaded
             ), id"""


@dataclass(frozen=True)
class Version:
    id: int
    team: int
    number: int
    filename: str
    size: int
    uploaded: float
    uploader: str
    state: Literal["waiting", "checking", "passed", "failed"]
    checked: float | None
    problem: str
    """Why it failed, in short. An upload that is not a bot has this and no report."""


def add_version(
    store: Store,
    team_id: int,
    uploader: str,
    filename: str,
    data: bytes,
    counts_at: float | None = None,
) -> Version:
    if not data:
        raise Refusal(N_("The file is empty. Choose your bot's zip, tar.gz or .py file."), "file")
    digest, now = hashlib.sha256(data).hexdigest(), time.time()
    with store.transaction():
        store.execute("INSERT OR IGNORE INTO archives VALUES (?, ?)", [digest, data])
        sql = "SELECT count(*) + 1 FROM versions WHERE team = ?"
        (number,) = store.execute(sql, [team_id]).fetchone()
        store.execute(
            """INSERT INTO versions (team, number, filename, size, archive, uploaded, uploader)
               VALUES (?, ?, ?, ?, ?, ?, ?)""",
            [team_id, number, _plain_filename(filename), len(data), digest, now, uploader],
        )
        version = get_version(store, team_id, number)
        choose(store, version, now if counts_at is None else counts_at)
    return version


def list_versions(store: Store, team_id: int) -> list[Version]:
    """Newest first."""
    sql = f"{_SELECT} WHERE team = ? ORDER BY number DESC"
    return [_version(row) for row in store.rows(sql, [team_id])]


def get_version(store: Store, team_id: int, number: int) -> Version:
    sql = f"{_SELECT} WHERE team = ? AND number = ?"
    if row := store.row(sql, [row_id(team_id), row_id(number)]):
        return _version(row)
    raise NotFound(N_("There is no version %(number)s."), number=number)


def find_same(store: Store, team_id: int, data: bytes) -> Version | None:
    sql = f"{_SELECT} WHERE team = ? AND archive = ? ORDER BY number DESC"
    row = store.row(sql, [team_id, hashlib.sha256(data).hexdigest()])
    return _version(row) if row else None


def chosen_versions(store: Store, team_id: int, at: float | None = None) -> list[Version]:
    """What the team had uploaded or made active until then, the latest choice first."""
    sql = f"""{_SELECT} JOIN choices ON choices.version = versions.id
              WHERE choices.team = ? AND at <= coalesce(?, at) ORDER BY at DESC, choices.id DESC"""
    return [_version(row) for row in store.rows(sql, [team_id, at])]


def timed_choices(store: Store, team_id: int) -> list[tuple[float, Version]]:
    """The same, with the moment of each."""
    by_id = {version.id: version for version in list_versions(store, team_id)}
    sql = "SELECT at, version FROM choices WHERE team = ? ORDER BY at DESC, id DESC"
    return [(at, by_id[chosen]) for at, chosen in store.rows(sql, [team_id]) if chosen in by_id]


def active_version(store: Store, team_id: int, at: float | None = None) -> Version | None:
    return next((v for v in chosen_versions(store, team_id, at) if v.state == "passed"), None)


def count_teams_with_a_bot(store: Store) -> int:
    sql = """SELECT count(DISTINCT team) FROM versions JOIN teams ON teams.id = team
             WHERE state = 'passed' AND baseline IS NULL"""
    return int(store.execute(sql).fetchone()[0])


def choose(store: Store, version: Version, at: float) -> None:
    sql = "INSERT INTO choices (team, version, at) VALUES (?, ?, ?)"
    store.execute(sql, [version.team, version.id, at])


def record_check(
    store: Store, version: Version, problem: str | None, report: dict[str, Any] | None = None
) -> None:
    state = "passed" if problem is None else "failed"
    plain = printable(problem or "")[:_LONGEST_PROBLEM]
    cause = columns.dump_message(problem if problem == plain else plain) or ""
    store.execute(
        """UPDATE versions SET state = ?, checked = ?, problem = ?, report = ?,
           fault = NULL, retry_at = NULL WHERE id = ?""",
        [state, time.time(), cause, report and json.dumps(report), version.id],
    )


def check_again(store: Store, version: Version) -> None:
    """A failed one goes back in line, and keeps the time of its upload."""
    with store.transaction():
        if store.execute(
            """UPDATE versions SET state = 'waiting', crashes = 0, checked = NULL, problem = '',
               report = NULL WHERE id = ? AND state = 'failed'""",
            [version.id],
        ).rowcount:
            note_act(store, N_('Had version %(number)s of "%(team)s" checked again.'), version)


def note_act(store: Store, code: str, version: Version, **more: object) -> None:
    """For the history. `code` has the holes `number` and `team`."""
    (team,) = store.execute("SELECT name FROM teams WHERE id = ?", [version.team]).fetchone()
    history.record(store, Message(code, number=version.number, team=team, **more))


def archive(store: Store, version: Version) -> bytes:
    sql = "SELECT data FROM archives JOIN versions ON archive = sha256 WHERE id = ?"
    return bytes(store.execute(sql, [version.id]).fetchone()[0])


def report_of(store: Store, version: Version) -> dict[str, Any] | None:
    (text,) = store.execute("SELECT report FROM versions WHERE id = ?", [version.id]).fetchone()
    return json.loads(text) if text else None


def unchecked(store: Store) -> list[Version]:
    """In the order in which they will be checked."""
    return [_version(row) for row in store.rows(_QUEUE)]


def upload_times(store: Store, team_id: int, since: float) -> list[float]:
    """Newest first."""
    sql = "SELECT uploaded FROM versions WHERE team = ? AND uploaded > ? ORDER BY uploaded DESC"
    return [uploaded for (uploaded,) in store.rows(sql, [team_id, since])]


def stored_bytes(store: Store, team_id: int) -> int:
    sql = "SELECT total(size) FROM (SELECT DISTINCT archive, size FROM versions WHERE team = ?)"
    return int(store.execute(sql, [team_id]).fetchone()[0])


def _version(row: sqlite3.Row) -> Version:
    return Version(**{**dict(row), "problem": columns.load_message(row["problem"]) or ""})


def _plain_filename(filename: str) -> str:
    return printable(" ".join(re.split(r"[/\\]", filename)[-1].split()))[-100:] or "bot.zip"
