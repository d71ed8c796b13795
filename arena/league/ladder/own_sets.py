"""A team's own sets. Every way to a ladder match leads through here, and past no other's words."""

from dataclasses import dataclass, replace

from arena.config.times import format_moment
from arena.errors import NotFound
from arena.king import MatchRecord
from arena.king.records import RunFacts
from arena.league.settings import league_settings
from arena.messages import N_
from arena.model.ladder import OwnMatch, OwnSet, SetReport
from arena.model.privacy import public_record
from arena.model.summary import MatchSummary
from arena.store import ladder_sets, matches, runs, versions
from arena.store.database import Store
from arena.store.runs import Run

_NO_SUCH_SET = N_(
    "This team has no part in ladder set %(number)s, or that set is too old and has been deleted."
)


@dataclass(frozen=True)
class Sitting:
    """A team in one set."""

    run: Run
    own: tuple[str, ...]
    """The names under which it sat: several on a ladder of under four, or when challenged."""
    records: tuple[MatchRecord, ...]
    logs: tuple[str, ...]

    def report(self) -> SetReport:
        records = tuple(record.to_json(timing=True) for record in self.records)
        return SetReport(self.own, records, self.logs)


def recent(store: Store, team_id: int, most: int, before: int | None = None) -> list[OwnSet]:
    """Newest first."""
    numbers, zone = _numbers(store, team_id), league_settings(store).time_zone
    kept = ladder_sets.kept_of_team(store, team_id, most, before)
    by_id = {run_id: runs.get_run(store, run_id) for run_id in {one.run for one in kept}}
    found = []
    for one in kept:
        # It may have been pruned since it was listed.
        if played := list(matches.summaries(store, by_id[one.run], of_set=one.number)):
            table = played[0].seats
            place = next(n for n, version in enumerate(one.versions) if version in numbers)
            own = OwnSet(
                number=one.number,
                played=format_moment(one.played, zone),
                kind=one.kind,
                version=numbers[one.versions[place]],
                opponents=table[:place] + table[place + 1 :],
                matches=tuple(_own_match(match, table[place]) for match in played),
            )
            found.append(own)
    return found


def sitting(store: Store, team_id: int, number: int) -> Sitting:
    kept, numbers = ladder_sets.kept_set(store, number), _numbers(store, team_id)
    if kept is None or numbers.keys().isdisjoint(kept.versions):
        raise NotFound(_NO_SUCH_SET, number=number)
    run = runs.get_run(store, kept.run)
    records = [matches.record(store, run, match) for match in kept.match_numbers]
    seated = zip(records[0].seats, kept.versions, strict=True)
    own = tuple(name for name, version in seated if version in numbers)
    logs = tuple(
        "".join(text for name in own for _, text in matches.logs(store, run, name, match))
        for match in kept.match_numbers
    )
    return Sitting(run, own, tuple(as_seen_by(own, record) for record in records), logs)


def _numbers(store: Store, team_id: int) -> dict[int, int]:
    """Of its versions, by id."""
    return {version.id: version.number for version in versions.list_versions(store, team_id)}


def _own_match(match: MatchSummary, name: str) -> OwnMatch:
    seat = match.seats.index(name)
    return OwnMatch(match.number, match.totals[seat], match.faults[seat])


def as_seen_by(own: tuple[str, ...], record: MatchRecord) -> MatchRecord:
    # Its deals follow from no seed that will ever be published.
    run = RunFacts(record.run.commitment, rules=record.run.rules, name=record.run.name)
    return replace(public_record(record, own), run=run)
