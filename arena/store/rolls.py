"""Every student and team that a league has had, and all changes to who is in which."""

import json
import sqlite3
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from arena.config.text import fold
from arena.store import baselines
from arena.store.columns import update
from arena.store.database import Store
from arena.store.people import number_key

_STUDENTS = """SELECT id, number, name, email, team, own_team, left_team FROM people
               WHERE role = 'student'"""
_BARE_NUMBER = "ltrim(replace(replace(replace(number_key, '.', ''), '-', ''), '_', ''), '0')"


class Student(NamedTuple):
    id: int
    number: str
    name: str
    email: str
    team: int | None
    """None once they are removed."""
    own_team: int | None
    """Where they play when alone."""
    left_team: int | None
    """Where they were when they were removed."""


class Place(NamedTuple):
    """A team, as a plan needs to know it."""

    id: int | None
    """None for one that is yet to be made."""
    name: str
    has_bot: bool = False
    """It has an upload, which its members can download."""


@dataclass(frozen=True)
class Roll:
    students: dict[int, Student]
    teams: dict[int, Place]
    former_names: dict[str, list[int]]
    """The teams that have had each folded name, the latest first."""
    reserved: frozenset[str] = frozenset()
    """The folded names of the staff's baselines."""

    def place(self, team_id: int | None) -> Place | None:
        return self.teams.get(team_id or 0)


class Stay(NamedTuple):
    person: int
    number: str
    name: str
    removed: bool
    joined: float | None
    ended: float | None
    present: bool


def read_roll(store: Store) -> Roll:
    students = {row["id"]: Student(*row) for row in store.rows(f"{_STUDENTS} ORDER BY id")}
    sql = "SELECT id, name, id IN (SELECT team FROM versions) FROM teams WHERE baseline IS NULL"
    teams = {team: Place(team, name, bool(bot)) for team, name, bot in store.rows(sql)}
    former = defaultdict(list)
    for team, name in store.rows("SELECT team, name FROM former_names ORDER BY id DESC"):
        former[fold(name)].append(team)
    return Roll(students, teams, dict(former), frozenset(map(fold, baselines.names(store))))


def bare_number(number: str) -> str:
    """The same for numbers that differ only in their dots and dashes."""
    return number_key(number).replace(".", "").replace("-", "").replace("_", "").lstrip("0")


def numbered_like(store: Store, number: str) -> list[Student]:
    sql = f"{_STUDENTS} AND {_BARE_NUMBER} = ?"
    return [Student(*row) for row in store.rows(sql, [bare_number(number)])]


def stays_in(store: Store, team_id: int) -> list[Stay]:
    """Oldest first."""
    sql = """SELECT person, number, name, people.team IS NULL, joined, ended, present
             FROM memberships JOIN people ON people.id = person
             WHERE memberships.team = ? ORDER BY memberships.id"""
    return [Stay(*row) for row in store.rows(sql, [team_id])]


def former_names(store: Store, team_id: int) -> list[str]:
    sql = "SELECT name FROM former_names WHERE team = ? ORDER BY id"
    return [name for (name,) in store.rows(sql, [team_id])]


def insert_student(store: Store, number: str, name: str, email: str) -> int:
    """They are in the league once `set_team` has placed them."""
    sql = """INSERT INTO people (role, name, number, number_key, email)
             VALUES ('student', ?, ?, ?, ?)"""
    return store.execute(sql, [name, number, number_key(number), email]).lastrowid or 0


def set_team(store: Store, person_id: int, team_id: int | None) -> None:
    now = time.time()
    update(store, "people", person_id, {"team": team_id})
    sql = "UPDATE memberships SET present = 0, ended = ? WHERE person = ? AND present"
    store.execute(sql, [now, person_id])
    if team_id is not None:
        sql = "INSERT INTO memberships (person, team, joined) VALUES (?, ?, ?)"
        store.execute(sql, [person_id, team_id, now])


def set_numbers(store: Store, changes: dict[Student, str]) -> None:
    """The nights know their players by number, so they are corrected too."""
    for student in changes:
        update(store, "people", student.id, {"number_key": None})
    for student, number in changes.items():
        update(store, "people", student.id, {"number": number, "number_key": number_key(number)})
    new = {number_key(student.number): number for student, number in changes.items()}
    for night, team, stored in list(store.rows("SELECT night, team, members FROM entries")):
        members = json.loads(stored)
        mended = [[new.get(number_key(number), number), *rest] for number, *rest in members]
        if mended != members:
            sql = "UPDATE entries SET members = ? WHERE night = ? AND team = ?"
            store.execute(sql, [json.dumps(mended), night, team])


def insert_team(store: Store, name: str) -> int:
    baselines.keep_name_apart(store, name)
    sql = "INSERT INTO teams (name, name_key) VALUES (?, ?)"
    return store.execute(sql, [name, fold(name)]).lastrowid or 0


def set_team_name(store: Store, team_id: int, name: str, remember: bool = True) -> None:
    baselines.keep_name_apart(store, name)
    if remember:
        sql = "REPLACE INTO former_names (team, name) SELECT id, name FROM teams WHERE id = ?"
        store.execute(sql, [team_id])
    store.execute("DELETE FROM former_names WHERE team = ? AND name = ?", [team_id, name])
    update(store, "teams", team_id, {"name": name, "name_key": fold(name)})


def is_idle(store: Store, team_id: int) -> bool:
    """It has no member, no upload and no night."""
    uses = (f"SELECT 1 FROM {table} WHERE team = ?" for table in ("people", "versions", "entries"))
    return store.row(" UNION ALL ".join(uses), [team_id] * 3) is None


def forget_team(store: Store, team_id: int) -> None:
    """Unless something still refers to it, such as a member, an upload or a night."""
    with suppress(sqlite3.IntegrityError):
        store.execute("DELETE FROM teams WHERE id = ?", [team_id])


def forget_student(store: Store, person_id: int) -> None:
    """Unless they have been in a team that is still there, whose past they are part of."""
    sql = """DELETE FROM people WHERE id = ?
             AND NOT EXISTS (SELECT 1 FROM memberships WHERE person = people.id)"""
    with suppress(sqlite3.IntegrityError):
        store.execute(sql, [person_id])
