"""Personal links, sessions and join codes."""

import re
import secrets
from collections.abc import Iterable

from arena.config.text import fold
from arena.errors import Refusal
from arena.league.people import membership
from arena.league.sheets import csv_bytes
from arena.messages import N_, Message
from arena.store import credentials, history, people, staff
from arena.store.credentials import JoinCode
from arena.store.database import Store
from arena.store.people import Person

SESSION_SECONDS = 30 * 24 * 3600
MAX_SESSIONS = 20
INVITE_DAYS = 7
# The one whom `arena serve` and `arena league organizer-link` make, and who has no other name.
FIRST_ORGANIZER = Message("Organizer")

_MOST_NAMED = 5

# Read from a projector, so with no 0 or O, and no 1, I or L.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def link_url(base: str, token: str) -> str:
    return f"{base.rstrip('/')}/signin/{token}"


def name_of(person: Person) -> str:
    return FIRST_ORGANIZER if _is_first_organizer(person) else person.name


def issue_link(store: Store, person_id: int) -> str:
    """Replaces the person's link. The sessions and invites made with the old one end."""
    with store.transaction():
        person = people.get_person(store, person_id)
        what = (
            N_("Replaced the link of %(person)s.")
            if person.has_link
            else N_("Made a link for %(person)s.")
        )
        history.record(store, Message(what, person=_described(person)))
        return new_token(store, person)


def new_token(store: Store, person: Person) -> str:
    """For a caller that writes the history itself."""
    token = secrets.token_hex(20)
    credentials.set_link(store, person.id, token)
    return token


def issue_missing_links(store: Store) -> list[tuple[Person, str]]:
    """For the students who never had one: a revoked link stays revoked."""
    with store.transaction():
        new = credentials.never_had_a_link(store)
        students = [one for one in people.list_students(store) if one.id in new]
        return _issue_links(store, students, N_("Made links for %(count)s students."))


def replace_students_links(store: Store) -> list[tuple[Person, str]]:
    with store.transaction():
        students = [one for one in people.list_students(store) if one.has_link]
        return _issue_links(store, students, N_("Replaced the links of %(count)s students."))


def owners(store: Store, tokens: Iterable[str]) -> list[tuple[Person, str]]:
    """Leaves out the tokens that no longer work."""
    everyone = {one.id: one for one in (*people.list_students(store), *staff.list_staff(store))}
    held = credentials.holders(store, tokens).items()
    return [(everyone[person], token) for token, person in held if person in everyone]


def links_csv(
    store: Store, links: Iterable[tuple[Person, str]], base: str, separator: str = ","
) -> bytes:
    """For a mail merge."""
    teams = {team.id: team.name for team in people.list_teams(store)}
    rows = (
        (p.number, p.name, teams.get(p.team or 0, ""), p.email, link_url(base, token))
        for p, token in links
    )
    return csv_bytes(("number", "name", "team", "email", "link"), rows, separator)


def revoke_link(store: Store, person_id: int) -> None:
    with store.transaction():
        person = people.get_person(store, person_id)
        credentials.set_link(store, person.id, None)
        if person.has_link:
            what = Message("Revoked the link of %(person)s.", person=_described(person))
            history.record(store, what)


def first_organizer_link(store: Store) -> str | None:
    """A token while the league has no organizer who was given a link, and None ever after."""
    with store.transaction():
        new = credentials.never_had_a_link(store)
        if any(one.is_organizer and one.id not in new for one in staff.list_staff(store)):
            return None
        return replace_organizer_link(store)


def replace_organizer_link(store: Store) -> str:
    """Never a named organizer's: if the first one was removed, they come back."""
    with store.transaction():
        first = next(filter(_is_first_organizer, staff.list_staff(store)), None)
        first = first or staff.insert_member(store, FIRST_ORGANIZER, "organizer")
        return issue_link(store, first.id)


def open_session(store: Store, person_id: int, lasting: bool = False) -> str:
    session = secrets.token_urlsafe(32)
    credentials.insert_session(store, person_id, session, SESSION_SECONDS, MAX_SESSIONS, lasting)
    return session


def new_join_code(store: Store, team_id: int | None = None, maker: Person | None = None) -> str:
    """The league's code, or an invite into a team. With no maker, it is the command line's.

    A student's invite replaces their own last one. The staff's replaces all of the team's.
    """
    code = "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(3))
    with store.transaction():
        if team_id is None:
            credentials.set_league_code(store, _plain(code))
            history.record(store, Message("Made a new join code for the league."))
            return code
        team = people.get_team(store, team_id)
        if maker is None or maker.is_staff:
            for invite in credentials.invites(store, team.id):
                credentials.delete_code(store, invite)
        person, name = (maker.id, name_of(maker)) if maker else (None, FIRST_ORGANIZER)
        credentials.insert_invite(store, _plain(code), team.id, person, name, INVITE_DAYS * 86400)
        history.record(store, Message('Made an invite to the team "%(team)s".', team=team.name))
    return code


def find_code(store: Store, code: str) -> JoinCode | None:
    return credentials.find_join_code(store, _plain(code))


def maker_of(invite: JoinCode) -> str:
    return invite.made_by or Message("Not recorded")


def cancel_invites(store: Store, team_id: int, only: str | None = None) -> int:
    """All of the team's, or the one with the id `only`. Tells how many there were."""
    with store.transaction():
        team = people.get_team(store, team_id)
        chosen = [one for one in credentials.invites(store, team.id) if only in (None, str(one.id))]
        for invite in chosen:
            credentials.delete_code(store, invite)
            what = N_('Cancelled an invite to the team "%(team)s" (its maker: %(maker)s).')
            history.record(store, Message(what, team=team.name, maker=maker_of(invite)))
    return len(chosen)


def close_joining(store: Store) -> None:
    with store.transaction():
        if credentials.joining_open(store):
            history.record(store, Message("Closed joining, which ended every code and invite."))
        credentials.close_joining(store)


def join(store: Store, code: str, number: str, name: str, team: str = "") -> tuple[Person, str]:
    """The league's code never leads to a student or a team that exists: it is no secret."""
    with store.transaction():
        found = find_code(store, code)
        if found is None:
            raise Refusal(
                N_(
                    "This code is not valid: it is mistyped, or has expired or been cancelled. "
                    "Ask whoever gave it to you for a new one."
                ),
                "code",
            )
        if people.find_student(store, number):
            raise Refusal(
                N_(
                    "This student number is already in the league. Ask the organizer for your link."
                ),
                "number",
            )
        if found.team is not None:
            team = people.get_team(store, found.team).name
        elif taken := people.find_team(store, team):
            raise membership.team_taken(taken.name)
        person = membership.add_student(store, number, name, team)
        token = issue_link(store, person.id)
    return people.get_person(store, person.id), token


def _issue_links(store: Store, students: list[Person], summary: str) -> list[tuple[Person, str]]:
    """The history names a few students, and counts a class."""
    if len(students) <= _MOST_NAMED:
        return [(student, issue_link(store, student.id)) for student in students]
    history.record(store, Message(summary, count=len(students)))
    return [(student, new_token(store, student)) for student in students]


def _is_first_organizer(person: Person) -> bool:
    return person.is_organizer and person.name == FIRST_ORGANIZER


def _described(person: Person) -> str:
    return name_of(person) if person.is_staff else f"{person.name} ({person.number})"


def _plain(code: str) -> str:
    return re.sub(r"\W", "", fold(code))
