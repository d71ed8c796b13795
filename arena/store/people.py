"""Students and teams. Every student is in one team, alone or not.

A removed student is kept with no team, and nothing here returns one: `rolls` does.
"""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from arena.config.text import alphabetical, fold
from arena.errors import NotFound
from arena.messages import N_
from arena.store.columns import row_id, update
from arena.store.database import Store

_PRESENT = "SELECT * FROM people WHERE (team IS NOT NULL OR role != 'student')"
_TEAMS = "SELECT id, name, disqualified FROM teams WHERE baseline IS NULL"


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    number: str
    email: str
    team: int | None
    role: Literal["student", "assistant", "organizer"]
    has_link: bool

    @property
    def is_staff(self) -> bool:
        return self.role != "student"

    @property
    def is_organizer(self) -> bool:
        return self.role == "organizer"


@dataclass(frozen=True)
class Team:
    id: int
    name: str
    disqualified: str | None
    """The reason."""


def get_person(store: Store, person_id: int) -> Person:
    if row := store.row(f"{_PRESENT} AND id = ?", [row_id(person_id)]):
        return _person(row)
    raise NotFound(N_("There is no such student."))


def find_student(store: Store, number: str) -> Person | None:
    row = store.row(f"{_PRESENT} AND number_key = ?", [number_key(number)])
    return _person(row) if row else None


def list_students(store: Store) -> list[Person]:
    sql = f"{_PRESENT} AND role = 'student' ORDER BY length(number_key), number_key"
    return [_person(row) for row in store.rows(sql)]


def members(store: Store, team_id: int) -> list[Person]:
    sql = "SELECT * FROM people WHERE team = ? ORDER BY id"
    return [_person(row) for row in store.rows(sql, [team_id])]


def members_by_team(store: Store) -> defaultdict[int | None, list[Person]]:
    found = defaultdict(list)
    for row in store.rows("SELECT * FROM people WHERE team IS NOT NULL ORDER BY id"):
        found[row["team"]].append(_person(row))
    return found


def get_team(store: Store, team_id: int) -> Team:
    if row := store.row(f"{_TEAMS} AND id = ?", [row_id(team_id)]):
        return Team(*row)
    raise NotFound(N_("There is no such team."))


def find_team(store: Store, name: str) -> Team | None:
    key = fold(" ".join(name.split()))
    row = store.row(f"{_TEAMS} AND name_key = ?", [key])
    return Team(*row) if row else None


def list_teams(store: Store, empty_too: bool = False) -> list[Team]:
    """A team that all have left is kept, with its bot, for whoever returns."""
    sql = f"{_TEAMS} AND (? OR id IN (SELECT team FROM people)) ORDER BY name_key"
    teams = (Team(*row) for row in store.rows(sql, [empty_too]))
    return sorted(teams, key=lambda team: alphabetical(team.name))


def number_key(number: str) -> str:
    """A spreadsheet drops the leading zeros of a number, so they tell nobody apart."""
    return fold(number).lstrip("0") or "0"


def set_disqualified(store: Store, team_id: int, reason: str | None) -> None:
    team = get_team(store, team_id)
    store.execute("UPDATE teams SET disqualified = ? WHERE id = ?", [reason, team.id])


def count_students(store: Store) -> int:
    return int(store.execute("SELECT count(team) FROM people").fetchone()[0])


def update_person(store: Store, person_id: int, **columns: object) -> None:
    update(store, "people", person_id, columns)


def _person(row: sqlite3.Row) -> Person:
    known = {key: row[key] for key in ("id", "name", "number", "email", "team", "role")}
    return Person(**known, has_link=row["link_hash"] is not None)
