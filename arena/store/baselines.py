"""The staff's own bots. Each is a team without members, which `people` never returns."""

from collections.abc import Iterable
from dataclasses import dataclass

from arena.config.text import fold
from arena.errors import Refusal
from arena.messages import N_
from arena.store import versions
from arena.store.database import Store
from arena.store.versions import Version


@dataclass(frozen=True)
class Baseline:
    id: int
    """The `team` of its versions. No team of students has it."""
    name: str
    version: Version | None
    """The one that plays: the latest that has passed its check."""
    latest: Version


def list_baselines(store: Store) -> list[Baseline]:
    """By name, without those that were removed."""
    sql = "SELECT id, name FROM teams WHERE baseline = 'kept' ORDER BY name_key"
    return [_baseline(store, *row) for row in list(store.rows(sql))]


def find_baseline(store: Store, name: str) -> Baseline | None:
    sql = "SELECT id, name FROM teams WHERE baseline = 'kept' AND name_key = ?"
    row = store.row(sql, [fold(name.strip())])
    return _baseline(store, *row) if row else None


def names(store: Store) -> list[str]:
    sql = "SELECT name FROM teams WHERE baseline = 'kept' ORDER BY name_key"
    return [name for (name,) in store.rows(sql)]


def keep_name_apart(store: Store, team_name: str) -> None:
    if find_baseline(store, team_name):
        raise name_taken(team_name)


def name_taken(team_name: str) -> Refusal:
    problem = N_('"%(name)s" is a bot of the staff. Choose another name.')
    return Refusal(problem, "team", name=team_name)


def insert_baseline(store: Store, name: str) -> int:
    """Give it a version in the same transaction."""
    sql = "INSERT INTO teams (name, name_key, baseline) VALUES (?, ?, 'kept')"
    return store.execute(sql, [name, fold(name)]).lastrowid or 0


def set_removed(store: Store, baseline: Baseline) -> None:
    """Its versions stay, for the nights that played them. No name can fold to its new key."""
    sql = "UPDATE teams SET baseline = 'removed', name_key = char(10) || id WHERE id = ?"
    store.execute(sql, [baseline.id])


def record_for_night(store: Store, night_id: int, playing: Iterable[Version]) -> None:
    with store.transaction():
        store.execute("DELETE FROM night_baselines WHERE night = ?", [night_id])
        for version in playing:
            sql = "INSERT INTO night_baselines VALUES (?, ?, ?)"
            store.execute(sql, [night_id, version.team, version.number])


def of_night(store: Store, night_id: int) -> dict[str, Version]:
    """By name, those that it began with."""
    sql = """SELECT name, id, version FROM night_baselines
             JOIN teams ON id = night_baselines.baseline WHERE night = ?"""
    rows = list(store.rows(sql, [night_id]))
    return {name: versions.get_version(store, team, number) for name, team, number in rows}


def _baseline(store: Store, baseline_id: int, name: str) -> Baseline:
    every = versions.list_versions(store, baseline_id)
    return Baseline(baseline_id, name, versions.active_version(store, baseline_id), every[0])
