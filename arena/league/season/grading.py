"""The grades. They are private, and count hidden nights too."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from arena.league.nights import lineup
from arena.league.season.nights import season_names
from arena.league.season.table import Cell, NightResult, Scoring
from arena.league.settings import catalog, league_settings
from arena.messages import Message
from arena.model.standings import Standing
from arena.ranking.corrections import without_struck
from arena.store import corrections, entries, kept_rankings, people
from arena.store.database import Store
from arena.store.entries import Entry
from arena.store.nights import Night, list_nights
from arena.store.people import Person, Team
from arena.store.runs import get_run
from arena.tournament.results import final_rows

# Each student's is needed for every night.
_key = lru_cache(4096)(people.number_key)


class GradedNight(NamedTuple):
    night: Night
    baselines: tuple[str, ...]
    is_staged: bool


class Part(NamedTuple):
    """What the members of one team share on one night."""

    entry: Entry | None
    row: Standing | None
    note: str
    disqualified: str | None = None

    @property
    def played(self) -> Standing | None:
        return self.row if self.row and self.row.matches else None


_ABSENT = Part(None, None, Message("Not in the league then."))


@dataclass(frozen=True, eq=False)
class Season:
    """One object for all who were in the same teams throughout. It has a part for each night."""

    parts: Sequence[Part]
    cells: Sequence[Cell]
    total: float | None
    rank: int | None


class Graded(NamedTuple):
    student: Person
    team: Team
    active_version: int | None
    season: Season


class Grades(NamedTuple):
    nights: Sequence[GradedNight]
    students: Sequence[Graded]


def grades_of(store: Store) -> Grades:
    """A night's result is that of the team that the student was in then."""
    finished = [night for night in list_nights(store) if night.has_result]
    teams = {team.id: team for team in people.list_teams(store, empty_too=True)}
    read = [_read(store, night, teams) for night in finished]
    settings, results = league_settings(store), [result for result, _ in read]
    scoring = Scoring(results, settings.season_score, settings.best_nights)
    out = {team.name for team in teams.values() if team.disqualified}
    ranked = sorted(total for bot, total in scoring.totals().items() if bot not in out)
    choices = entries.choices_by_team(store)

    def season_of(parts: Sequence[Part], team: Team) -> Season:
        total, cells = scoring.add_up([part.played for part in parts])
        banned = team.disqualified or any(part.disqualified and part.played for part in parts)
        placed = not banned and any(part.played for part in parts)
        rank = 1 + len(ranked) - bisect_right(ranked, total) if placed else None
        return Season(parts, cells, total if parts else None, rank)

    students, shared = [], {}
    for student in people.list_students(store):
        team, key = teams[student.team or 0], people.number_key(student.number)
        active = next((one.version for one in choices[team.id] if one.state == "passed"), None)
        parts = [by_member.get(key, _ABSENT) for _, by_member in read]
        # Most students spent the whole season with their teammates.
        if (path := (team.id, *map(id, parts))) not in shared:
            shared[path] = season_of(parts, team)
        students.append(Graded(student, team, active, shared[path]))
    return Grades(list(map(_graded, finished, results)), students)


def _graded(night: Night, result: NightResult) -> GradedNight:
    rows = result.rows.values()
    baselines = dict.fromkeys(name for row in rows for name in row.baselines)
    return GradedNight(night, tuple(baselines), any(row.stage for row in rows))


def _read(
    store: Store, night: Night, teams: Mapping[int, Team]
) -> tuple[NightResult, dict[str, Part]]:
    """Also each student's part in it, by the key of their number."""
    run, entered = night.run or 0, lineup.entries(store, night)
    strikes = corrections.strikes(store, night.id)
    struck = {entry.name: strikes[entry.team].reason for entry in entered if entry.team in strikes}
    # A large run is slow to read, and is needed only if its ranking was not kept.
    final = kept_rankings.kept(store, run) or final_rows(store, get_run(store, run), catalog())
    rows = {row.bot: row for row in without_struck(final, struck)}
    parts = {}
    for entry in entered:
        row, note = None if entry.left_out else rows.get(entry.name), entry.left_out or ""
        if entry.name in struck:
            note = Message("Struck: %(reason)s", reason=struck[entry.name])
        part = Part(entry, row, note, teams[entry.team].disqualified)
        for member in entry.members:
            parts[_key(member.number)] = part
    played = {entry.name: entry.team for entry in entered if not entry.left_out}
    names = season_names(rows, played, {team.id: team.name for team in teams.values()})
    return NightResult.of(night.weight, rows.values(), names), parts
