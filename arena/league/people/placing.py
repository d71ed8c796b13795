"""Which team each student of a class list, or of a single move, is to be in. It changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from arena.config.text import fold
from arena.league.people.names import free_name
from arena.league.people.plans import Plan, Step, headcount
from arena.messages import Message
from arena.store.baselines import name_taken
from arena.store.journal import Renaming
from arena.store.rolls import Place, Roll, Student

Listed = tuple[Step, str]
"""A student who is yet to be placed, and the team's name that the list gives, if any."""


def place_listed(roll: Roll, listed: Sequence[Listed], leaving: Sequence[Step] = ()) -> list[Step]:
    """One step for each of `listed`. No team is renamed, and all named teams are settled first."""
    meant = _teams_meant(roll, listed)
    steps = [_as_listed(roll, step, label, meant) for step, label in listed]
    sizes = headcount(roll, [*steps, *leaving])
    staying = Counter(step.target for step in steps)
    broken_up = {step.source for step in (*steps, *leaving) if step.source != step.target}
    taken = {fold(place.name) for place in (*roll.teams.values(), *meant.values())}
    taken |= roll.reserved
    for index, (step, (_, label)) in enumerate(zip(steps, listed, strict=True)):
        here, own = step.target, _free_own_team(roll, step.before, sizes)
        if label or (here and not own):
            continue
        if here is None or (here in broken_up and staying[here] == 1 and not here.has_bot):
            target = own or Place(None, free_name(step.name, lambda name: fold(name) in taken))
            taken.add(fold(target.name))
            sizes[target] += 1
            steps[index] = replace(step, target=target, alone=True)
        elif own and own.has_bot and not here.has_bot:
            note = Message('Their own bot waits in "%(team)s".', team=own.name)
            steps[index] = step.noting(note)
    return steps


def plan_move(roll: Roll, student: Student, team_name: str) -> Plan:
    """To the team that has this name now; with no name, to their own team."""
    sizes, source = headcount(roll), roll.place(student.team)
    named = {fold(place.name): place for place in roll.teams.values()}
    alone = source if source and sizes[source] == 1 else None
    if not team_name:
        target = _free_own_team(roll, student, sizes) or alone
        taken = named.keys() | roll.reserved
        target = target or Place(None, free_name(student.name, lambda name: fold(name) in taken))
        return Plan.of(roll, [replace(Step.of(roll, student, target), alone=True)])
    if fold(team_name) in roll.reserved:
        raise name_taken(team_name)
    if alone and fold(team_name) not in named:
        said = Message(
            '%(name)s is alone in "%(old)s", so that team is renamed "%(new)s" and keeps its bot.',
            name=student.name,
            old=alone.name,
            new=team_name,
        )
        return Plan((), (said,), Renaming(alone.id or 0, alone.name, team_name))
    target = named.get(fold(team_name), Place(None, team_name))
    return Plan.of(roll, [Step.of(roll, student, target)])


def _teams_meant(roll: Roll, listed: Sequence[Listed]) -> dict[str, Place]:
    """A list may be older than a renaming, so a name can mean a team that once had it."""
    named = {fold(place.name): place for place in roll.teams.values()}
    spelled: dict[str, str] = {}
    come_from: dict[str, Counter[Place | None]] = defaultdict(Counter)
    for step, label in listed:
        if label:
            spelled.setdefault(fold(label), label)
            come_from[fold(label)][_last_team(roll, step)] += 1
    meant = {}
    for key, label in spelled.items():
        once = (roll.teams[team] for team in roll.former_names.get(key, ()))
        # If the list also has the team under today's name, strangers only reuse the old one.
        candidates = [named[key]] if key in named else []
        candidates += [old for old in once if come_from[key][old] or fold(old.name) not in spelled]
        meant[key] = max(candidates, key=come_from[key].__getitem__, default=Place(None, label))
    return meant


def _as_listed(roll: Roll, step: Step, label: str, meant: Mapping[str, Place]) -> Step:
    if not label:
        return replace(step, target=_last_team(roll, step))
    step = replace(step, target=(target := meant[fold(label)]))
    if fold(target.name) == fold(label):
        return step
    return step.noting(Message('"%(name)s" is a former name of this team.', name=label))


def _last_team(roll: Roll, step: Step) -> Place | None:
    return step.source or roll.place(step.before.left_team if step.before else None)


def _free_own_team(
    roll: Roll, student: Student | None, sizes: Counter[Place | None]
) -> Place | None:
    own = roll.place(student.own_team if student else None)
    return own if own and not sizes[own] else None
