"""Who is on the ladder, whose turn it is, and what keeps a bot or the whole ladder from play."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from arena.store.columns import dump_message, load_message
from arena.store.database import Store

# A team that is disqualified or that all have left is not on it, nor is a removed baseline.
TAKES_PART = """(baseline = 'kept' OR baseline IS NULL AND disqualified IS NULL
                 AND EXISTS (SELECT 1 FROM people WHERE people.team = teams.id))"""
_FIELD = f"""
    SELECT teams.id, name, baseline IS NOT NULL, versions.id, number, coalesce(snapshot, ''),
           coalesce(script, ''), coalesce(failures, 0), own.problem, own.retry_at
    FROM teams JOIN versions ON versions.id = (
      SELECT version FROM choices JOIN versions AS chosen ON chosen.id = version
      WHERE choices.team = teams.id AND chosen.state = 'passed'
      ORDER BY at DESC, choices.id DESC LIMIT 1
    ) LEFT JOIN ladder_bots AS own ON own.version = versions.id
    WHERE {TAKES_PART} ORDER BY name_key"""


@dataclass(frozen=True)
class Bot:
    """The active version of a team or of a baseline."""

    team: int
    name: str
    baseline: bool
    version: int
    """Its id, as everywhere on the ladder."""
    number: int
    snapshot: str
    script: str
    failures: int
    problem: str | None
    """For its team and the staff alone: it may quote a log."""
    retry_at: float | None

    @property
    def benched(self) -> bool:
        return self.retry_at is not None and self.retry_at > time.time()


class Trouble(NamedTuple):
    problem: str
    """For staff alone: it may name the server's files."""
    retry_at: float


def field(store: Store) -> list[Bot]:
    """By name."""
    return [
        Bot(team, name, bool(baseline), version, number, snapshot, script, n, load_message(why), at)
        for team, name, baseline, version, number, snapshot, script, n, why, at in store.rows(
            _FIELD
        )
    ]


def note_snapshot(store: Store, bot: Bot, snapshot: str, script: str) -> None:
    sql = """INSERT INTO ladder_bots (version, snapshot, script) VALUES (?, ?, ?)
             ON CONFLICT (version) DO UPDATE SET snapshot = excluded.snapshot,
                                                 script = excluded.script"""
    store.execute(sql, [bot.version, snapshot, script])


def bench(store: Store, bot: Bot, problem: str, retry_at: float) -> None:
    sql = """INSERT INTO ladder_bots (version, failures, problem, retry_at) VALUES (?, ?, ?, ?)
             ON CONFLICT (version) DO UPDATE SET failures = excluded.failures,
               problem = excluded.problem, retry_at = excluded.retry_at"""
    store.execute(sql, [bot.version, bot.failures + 1, dump_message(problem), retry_at])


def note_sound(store: Store, bot: Bot) -> None:
    sql = "UPDATE ladder_bots SET failures = 0, problem = NULL, retry_at = NULL WHERE version = ?"
    store.execute(sql, [bot.version])


def turns(store: Store) -> dict[int, int]:
    return {row[0]: row[1] for row in store.rows("SELECT * FROM ladder_turns")}


def set_turn(store: Store, team_id: int, even_at: int) -> None:
    store.execute("INSERT OR REPLACE INTO ladder_turns VALUES (?, ?)", [team_id, even_at])


def trouble(store: Store) -> Trouble | None:
    row = store.row("SELECT problem, retry_at FROM ladder_trouble")
    return Trouble(load_message(row[0]) or "", row[1]) if row else None


def note_trouble(store: Store, problem: str, retry_at: float) -> None:
    sql = "INSERT OR REPLACE INTO ladder_trouble VALUES (1, ?, ?)"
    store.execute(sql, [dump_message(problem), retry_at])


def clear_trouble(store: Store) -> None:
    store.execute("DELETE FROM ladder_trouble")


def retry_now(store: Store) -> None:
    with store.transaction():
        clear_trouble(store)
        store.execute("UPDATE ladder_bots SET retry_at = NULL WHERE retry_at IS NOT NULL")
