"""Adding, moving and removing students one at a time, and naming their teams."""

from dataclasses import replace
from functools import partial

from arena.config.text import printable
from arena.errors import NotFound, Refusal
from arena.league.people import placing, plans
from arena.league.people.names import (
    MAX_STUDENTS,
    clean_student,
    clean_team_name,
    free_name,
    holder_of,
    may_be_two_people,
    too_many_students,
)
from arena.league.people.plans import Plan, Step
from arena.messages import N_, Message
from arena.store import baselines, history, people, rolls
from arena.store.database import Store
from arena.store.people import Person, Team
from arena.store.rolls import Roll, Student

MAX_REASON_LENGTH = 300


def add_student(
    store: Store, number: str, name: str, team: str = "", email: str = "", readmit: bool = False
) -> Person:
    """With no team, the student gets one of their own, under their name.

    A removed student gets their team and its bot back, so only staff may `readmit` one.
    """
    number, name, email = clean_student(number, name, email)
    team = team.strip() and clean_team_name(team)
    with store.transaction():
        known = holder_of(number, name, rolls.numbered_like(store, number))
        if known and known.team:
            raise _number_taken(known.number)
        if people.count_students(store) >= MAX_STUDENTS:
            raise too_many_students()
        if known and not readmit:
            raise Refusal(
                N_("This student was removed from the league. Ask the organizer to add them."),
                "number",
            )
        if known:
            return _readmit(store, known, name, team, email)
        team_name = team or free_name(name, partial(_is_taken, store))
        found = people.find_team(store, team_name)
        team_id = found.id if found else rolls.insert_team(store, team_name)
        person_id = rolls.insert_student(store, number, name, email)
        rolls.set_team(store, person_id, team_id)
        people.update_person(store, person_id, own_team=None if team else team_id)
        history.record(store, _added(name, number, found.name if found else team_name))
    return people.get_person(store, person_id)


def change_student(store: Store, person_id: int, name: str, email: str) -> None:
    with store.transaction():
        was = get_student(store, person_id)
        _, name, email = clean_student(was.number, name, email)
        people.update_person(store, person_id, name=name, email=email)
        if name != was.name:
            what = Message("Renamed the student %(old)s to %(new)s.", old=was.name, new=name)
            history.record(store, what)
        if email != was.email:
            history.record(store, Message("Changed the email of %(name)s.", name=name))


def correct_number(store: Store, person_id: int, number: str) -> None:
    """Their team, link and grades stay theirs."""
    with store.transaction():
        student = _on_roll(rolls.read_roll(store), person_id)
        number, _, _ = clean_student(number, student.name, "")
        if number == student.number:
            return
        others = [one for one in rolls.numbered_like(store, number) if one.id != student.id]
        holder = holder_of(number, student.name, others)
        if holder and holder.team:
            raise _number_taken(holder.number)
        # A removed double, which an import made under the right number, takes the wrong one.
        rolls.set_numbers(store, {student: number} | ({holder: student.number} if holder else {}))
        what = Message(
            "Corrected the number of %(name)s from %(old)s to %(new)s.",
            name=student.name,
            old=student.number,
            new=number,
        )
        history.record(store, what)


def plan_move(store: Store, person_id: int, team_name: str) -> Plan:
    """To that team, which is made if it is new; with no name, to their own team.

    Versions stay with the team that uploaded them. Someone who is alone and moves to a new name
    only renames their team, and so loses nothing.
    """
    roll, name = rolls.read_roll(store), team_name.strip() and clean_team_name(team_name)
    return placing.plan_move(roll, _on_roll(roll, person_id), name)


def move_student(store: Store, person_id: int, team_name: str, shown: str | None = None) -> Person:
    with store.transaction():
        student, plan = get_student(store, person_id), plan_move(store, person_id, team_name)
        plan.check(shown)
        target = plan.renaming.new if plan.renaming else plan.steps[0].target_name
        what = Message(
            'Moved %(name)s (%(number)s) from "%(old)s" to "%(new)s".',
            name=student.name,
            number=student.number,
            old=people.get_team(store, student.team or 0).name,
            new=target,
        )
        plans.apply(store, plan, what)
    return people.get_person(store, person_id)


def plan_removal(store: Store, person_id: int) -> Plan:
    roll = rolls.read_roll(store)
    return Plan.of(roll, [Step.of(roll, _on_roll(roll, person_id), None)])


def remove_student(store: Store, person_id: int, shown: str | None = None) -> None:
    """They can no longer sign in. Their team, its versions and their nights wait for them."""
    with store.transaction():
        plan = plan_removal(store, person_id)
        plan.check(shown)
        (step,) = plan.steps
        what = Message(
            'Removed %(name)s (%(number)s), who was in "%(team)s".',
            name=step.name,
            number=step.number,
            team=step.source_name,
        )
        plans.apply(store, plan, what)


def rename_team(store: Store, team_id: int, name: str) -> Team:
    name = clean_team_name(name)
    with store.transaction():
        team, holder = people.get_team(store, team_id), people.find_team(store, name)
        if holder and holder != team:
            if not rolls.is_idle(store, holder.id):
                raise team_taken(name)
            # Nobody sees it, so it must not stand in the way; but an undo may yet need it.
            aside = free_name(holder.name, partial(_is_taken, store))
            rolls.set_team_name(store, holder.id, aside, remember=False)
        if name != team.name:
            rolls.set_team_name(store, team.id, name)
            what = Message('Renamed the team "%(old)s" to "%(new)s".', old=team.name, new=name)
            history.record(store, what)
    return people.get_team(store, team_id)


def disqualify(store: Store, team_id: int, reason: str) -> None:
    """From every night that has not begun. The reason is shown to everyone."""
    reason = printable(" ".join(reason.split()))
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        raise Refusal(
            N_("Give a reason, in at most %(limit)s characters."), "reason", limit=MAX_REASON_LENGTH
        )
    with store.transaction():
        people.set_disqualified(store, team_id, reason)
        name = people.get_team(store, team_id).name
        what = Message('Disqualified "%(team)s": %(reason)s', team=name, reason=reason)
        history.record(store, what)


def reinstate(store: Store, team_id: int) -> None:
    with store.transaction():
        team = people.get_team(store, team_id)
        if team.disqualified:
            people.set_disqualified(store, team.id, None)
            history.record(store, Message('Let "%(team)s" play again.', team=team.name))


def get_student(store: Store, person_id: int) -> Person:
    person = people.get_person(store, person_id)
    if person.is_staff:
        raise NotFound(N_("There is no such student."))
    return person


def team_taken(name: str) -> Refusal:
    return Refusal(
        N_('There is already a team "%(name)s". Choose another name.'), "team", name=name
    )


def _readmit(store: Store, student: Student, name: str, team: str, email: str) -> Person:
    roll = rolls.read_roll(store)
    waiting = filter(None, map(roll.place, (student.left_team, student.own_team)))
    if any(place.has_bot for place in waiting) and may_be_two_people(student.name, name):
        raise Refusal(
            N_(
                "%(number)s is the number of %(name)s, who was removed and whose bot waits for "
                "them. Check the number. If it is the same student, add them under that name, "
                "and then correct it."
            ),
            "number",
            number=student.number,
            name=student.name,
        )
    back = replace(Step.of(roll, student, None), name=name, email=email or student.email)
    (step,) = placing.place_listed(roll, [(back, team)])
    plans.apply(store, Plan.of(roll, [step]), _added(name, step.number, step.target_name))
    return people.get_person(store, student.id)


def _is_taken(store: Store, name: str) -> bool:
    return bool(people.find_team(store, name) or baselines.find_baseline(store, name))


def _added(name: str, number: str, team: str) -> Message:
    return Message(
        'Added %(name)s (%(number)s) to "%(team)s".', name=name, number=number, team=team
    )


def _number_taken(number: str) -> Refusal:
    return Refusal(
        N_("Student number %(number)s is already in the league."), "number", number=number
    )


def _on_roll(roll: Roll, person_id: int) -> Student:
    student = roll.students.get(person_id)
    if student is None or student.team is None:
        raise NotFound(N_("There is no such student."))
    return student
