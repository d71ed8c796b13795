"""Importing a roster: a plan for the whole list, which renames no team."""

from collections import defaultdict
from dataclasses import dataclass, replace

from arena.config.text import fold
from arena.errors import Refusal
from arena.league.people import names, placing, plans
from arena.league.people.placing import Listed
from arena.league.people.plans import Plan, Step
from arena.league.people.roster_file import Line, Roster
from arena.messages import N_, Message
from arena.store import rolls
from arena.store.baselines import name_taken
from arena.store.database import Store
from arena.store.rolls import Roll, Student, bare_number


@dataclass(frozen=True)
class Preview:
    plan: Plan
    errors: list[Line]
    missing: int
    """How many of the league's students the list lacks."""


def preview_roster(store: Store, roster: Roster, remove_missing: bool = False) -> Preview:
    roll = rolls.read_roll(store)
    matcher = _Matcher(roll, roster.numbers_from_emails)
    errors = [wrong for line in roster.lines if (wrong := matcher.take(line))]
    missing = [one for one in roll.students.values() if one.team and one.id not in matcher.seen]
    leaving = [Step.of(roll, student, None) for student in missing] if remove_missing else []
    steps = placing.place_listed(roll, matcher.listed, leaving)
    if len(steps) + len(missing) - len(leaving) > names.MAX_STUDENTS:
        raise names.too_many_students()
    return Preview(Plan.of(roll, [*steps, *leaving]), errors, len(missing))


def import_roster(
    store: Store,
    roster: Roster,
    skip_errors: bool = False,
    remove_missing: bool = False,
    shown: str | None = None,
) -> Preview:
    """`shown` is the seal of the preview's plan."""
    with store.transaction():
        preview = preview_roster(store, roster, remove_missing)
        plan = preview.plan
        plan.check(shown)
        if preview.errors and not skip_errors:
            raise Refusal(
                N_("Nothing was imported. Mend or skip the rows with errors: %(count)s."),
                count=len(preview.errors),
            )
        what = Message(
            "Imported a roster: %(added)s added, %(moved)s moved, %(changed)s changed, "
            "%(removed)s removed.",
            added=plan.count("add", "return"),
            moved=plan.count("move"),
            changed=plan.count("change"),
            removed=plan.count("remove"),
        )
        plans.apply(store, plan, what)
    return preview


class _Matcher:
    """Finds which student each line is about."""

    def __init__(self, roll: Roll, by_email: bool) -> None:
        self.listed: list[Listed] = []
        self.seen: set[int] = set()
        """Also those whose line has an error: they are not missing from the list."""
        self._roll = roll
        self._first: dict[int, Line] = {}
        self._alike: dict[str, list[Student]] = defaultdict(list)
        self._emails: dict[str, list[Student]] = defaultdict(list)
        self._namesakes = {fold(one.name): one for one in roll.students.values() if one.team}
        for student in roll.students.values():
            self._alike[bare_number(student.number)].append(student)
            if by_email and student.email:
                self._emails[fold(student.email)].append(student)

    def take(self, line: Line) -> Line | None:
        """Returns the line, with its error, if it cannot be imported."""
        alike, owners = self._alike[bare_number(line.number)], self._emails[fold(line.email)]
        try:
            if line.error:
                raise Refusal(line.error)
            self._list(line, alike, owners[0] if len(owners) == 1 else None)
        except Refusal as refusal:
            self.seen.update(student.id for student in (*alike, *owners))
            return replace(line, error=refusal.message)
        return None

    def _list(self, line: Line, alike: list[Student], owner: Student | None) -> None:
        number, name, email = names.clean_student(line.number, line.name, line.email)
        team = line.team and names.clean_team_name(line.team)
        if fold(team) in self._roll.reserved:
            raise name_taken(team)
        student = owner or names.holder_of(number, name, alike)
        if student is None:
            # A stand-in, so that a later line with this number is known for a repeat.
            student = Student(-line.line, number, name, email, None, None, None)
            alike.append(student)
        first = self._first.setdefault(student.id, line)
        if (line.name, line.team, line.email) != (first.name, first.team, first.email):
            raise Refusal(N_("Line %(line)s has the same student number."), line=first.line)
        if first is line:
            self.seen.add(student.id)
            self.listed.append((self._step(student, number, name, email), team))

    def _step(self, student: Student, number: str, name: str, email: str) -> Step:
        if student.id not in self._roll.students:
            step = Step(None, number, name, email, None, None)
            if namesake := self._namesakes.get(fold(name)):
                code = N_("A student of this name is already in the league, as %(number)s.")
                return step.noting(Message(code, number=namesake.number))
            return step
        step = replace(Step.of(self._roll, student, None), name=name, email=email or student.email)
        if number.lstrip("0") != student.number.lstrip("0"):
            return step.noting(Message("The list has them as %(number)s.", number=number))
        return step
