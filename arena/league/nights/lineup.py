"""Who plays a night, with which version, and who is left out and why."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from arena.league.nights import house
from arena.messages import N_, Message
from arena.store import corrections, people, versions
from arena.store.database import Store
from arena.store.entries import Choice, Entry, Member, choices_by_team, of_night, of_team
from arena.store.nights import Night, list_nights
from arena.store.people import Team
from arena.store.runs import get_run
from arena.store.versions import Version


def deadline_for(store: Store, night: Night, team_id: int) -> float | None:
    """A team's own deadline, or else the night's. With none, the deadline is the start."""
    return own_deadlines(store, night).get(team_id, night.deadline)


def own_deadlines(store: Store, night: Night) -> dict[int, float]:
    """By team, those that are later than the night's. Starting the night closes them all."""
    closed = night.closed_for_all or float("inf")
    return {
        team: min(own, closed)
        for team, own in corrections.extensions(store, night.id).items()
        if night.deadline and min(own, closed) > night.deadline
    }


def entries(store: Store, night: Night) -> list[Entry]:
    """As recorded at the start; until then, as it would be now."""
    if night.started is not None:
        return of_night(store, night.id)
    members = defaultdict(list)
    for person in sorted(people.list_students(store), key=lambda person: person.id):
        members[person.team].append(Member(person.number, person.name))
    choices, deadline = choices_by_team(store), _deadlines(store, night)
    return [
        _entry_now(team, members[team.id], choices[team.id], deadline(team.id))
        for team in people.list_teams(store)
    ]


def nights_of_team(store: Store, team_id: int) -> list[tuple[Night, Entry]]:
    """Those that have begun, oldest first."""
    recorded = of_team(store, team_id)
    return [(night, recorded[night.id]) for night in list_nights(store) if night.id in recorded]


def failure_of(store: Store, night: Night, entry: Entry) -> str | None:
    """Why its bot did not start that night, with its log: for the organizer and the team alone."""
    broken = get_run(store, night.run).tournament.left_out if night.run else ()
    return next((bot.reason for bot in broken if bot.name == entry.name), None)


def checks_awaited(store: Store, night: Night) -> list[Version]:
    """The unchecked uploads that would play if they passed, at most one a team or baseline."""
    waiting = {version.team for version in versions.unchecked(store)}
    awaited, deadline = [], _deadlines(store, night)
    for team in people.list_teams(store) if night.run is None and waiting else ():
        if team.id in waiting and not team.disqualified:
            chosen = versions.chosen_versions(store, team.id, deadline(team.id))
            latest = next((version for version in chosen if version.state != "failed"), None)
            if latest and latest.state != "passed":
                awaited.append(latest)
    for one in house.baselines_named(store, night) if night.run is None and waiting else ():
        if one.latest.state in ("waiting", "checking"):
            awaited.append(one.latest)
    return awaited


def _deadlines(store: Store, night: Night) -> Callable[[int], float | None]:
    own = own_deadlines(store, night)
    return lambda team_id: own.get(team_id, night.deadline)


def _entry_now(
    team: Team, members: Sequence[Member], choices: Sequence[Choice], deadline: float | None
) -> Entry:
    in_time = [choice for choice in choices if deadline is None or choice.at <= deadline]
    active = next((choice.version for choice in in_time if choice.state == "passed"), None)
    left_out = None
    if team.disqualified:
        left_out = Message("Disqualified: %(reason)s", reason=team.disqualified)
    elif active is None:
        left_out = Message(_why_no_version(choices, in_time))
    return Entry(team.id, team.name, active, tuple(members), left_out)


def _why_no_version(choices: Sequence[Choice], in_time: Sequence[Choice]) -> str:
    if any(choice.state != "failed" for choice in in_time):
        return N_("Its upload has not been checked yet.")
    if in_time:
        return N_("No upload made by the deadline passed its check.")
    if choices:
        return N_("Its first upload came after the deadline.")
    return N_("Nothing was uploaded.")
