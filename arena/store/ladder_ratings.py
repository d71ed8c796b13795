"""The ladder's ratings, as they were last worked out."""

from collections.abc import Iterable
from typing import NamedTuple

from arena.store.database import Store
from arena.store.ladder_bots import TAKES_PART


class Rating(NamedTuple):
    """Of one version, in points a match. Its figures are None until it has an interval."""

    version: int
    listed: bool = False
    """Whether it was an active one."""
    sets: int = 0
    fitted: int = 0
    """Those of its sets that the figures rest on."""
    strength: float | None = None
    """On one scale for the whole term, of which only differences mean anything."""
    mean: float | None = None
    """Against the listed bots, had it met them equally often."""
    margin: float | None = None
    """Half the width of the 95% interval."""
    best: int | None = None
    worst: int | None = None
    """The places that the data allow."""
    earlier: int | None = None
    """The team's rated version before it."""
    verdict: int | None = None
    """1 if it is better than that, -1 if it is worse, and 0 if neither is shown."""


class Named(NamedTuple):
    team: int
    name: str
    baseline: bool
    number: int
    rating: Rating


def by_version(store: Store, run_id: int, listed_only: bool = False) -> dict[int, Rating]:
    sql = f"SELECT {', '.join(Rating._fields)} FROM ladder_ratings WHERE run = ? AND listed >= ?"
    return {row[0]: Rating(*row) for row in store.rows(sql, [run_id, listed_only])}


def named(store: Store, run_id: int, all_of_team: int | None = None) -> list[Named]:
    """The listed ones that still take part, and every one of a team. Oldest first."""
    sql = f"""SELECT teams.id, name, baseline IS NOT NULL, number,
                     {", ".join(Rating._fields)}
              FROM ladder_ratings JOIN versions ON versions.id = version
              JOIN teams ON teams.id = versions.team
              WHERE run = ? AND (teams.id = ? OR listed AND {TAKES_PART}) ORDER BY version"""
    rows = store.rows(sql, [run_id, all_of_team])
    return [Named._make((*row[:4], Rating(*row[4:]))) for row in rows]


def progress(store: Store) -> int:
    """A number that changes with the table."""
    sql = "SELECT total(version + sets) FROM ladder_ratings WHERE listed"
    return int(store.execute(sql).fetchone()[0])


def teams_by_version(store: Store) -> dict[int, int]:
    return {row[0]: row[1] for row in store.rows("SELECT id, team FROM versions")}


def save(store: Store, run_id: int, ratings: Iterable[Rating]) -> None:
    sql = f"INSERT OR REPLACE INTO ladder_ratings VALUES (?{', ?' * len(Rating._fields)})"
    with store.transaction():
        for rating in ratings:
            store.execute(sql, [run_id, *rating])
