"""The runs and nights of a store at one moment, with no results."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from arena.league.settings import LeagueSettings, league_settings
from arena.model.standings import Marks
from arena.store import ladder_ratings, matches
from arena.store.announcements import Announcement, list_announcements
from arena.store.corrections import marks_by_run
from arena.store.database import Store
from arena.store.nights import Night, list_nights
from arena.store.reveals import revealed_by_run
from arena.store.runs import Run, get_run, list_run_ids

# A run from the command line that has stored nothing for this long was probably interrupted.
_QUIET_SECONDS = 120
# A download of records is held in memory.
_MOST_RECORDS = 20_000


@dataclass(frozen=True)
class Listing:
    run: Run
    night: Night | None
    pace_left: float | None = None
    quiet_from: float = 0.0
    marks: Marks = field(default_factory=Marks)
    revealed: frozenset[str] = frozenset()
    """The bots whose places the organizer has shown one by one."""

    @property
    def name(self) -> str:
        return self.night.name if self.night else self.run.name

    @property
    def path(self) -> str:
        return f"/runs/{self.run.id}"

    @property
    def hidden(self) -> bool:
        return self.night is not None and self.night.hidden

    @property
    def being_revealed(self) -> bool:
        """Whether the organizer can show its next place, or take the last one back."""
        over = self.night and self.night.state == "finished" and self.night.run == self.run.id
        return bool(over and (self.hidden or self.revealed))

    @property
    def practice(self) -> bool:
        return bool(self.run.practice) or (self.night is not None and self.night.weight == 0)

    @property
    def superseded(self) -> bool:
        """Its night was played again, and `night.run` is the run that counts."""
        return self.marks.superseded

    @property
    def state(self) -> str:
        """One of "playing", "paused", "finished" and "cancelled"."""
        if self.marks.cancelled:
            return "cancelled"
        if self.run.finished:
            return "finished"
        playing = self.night.state == "playing" if self.night else time.time() < self.quiet_from
        return "playing" if playing else "paused"

    @property
    def played(self) -> int:
        return min(self.run.stored_sets, self.run.set_limit) * self.run.rotations

    @property
    def planned(self) -> int:
        return self.run.sets * self.run.rotations

    @property
    def offers_records(self) -> bool:
        return self.run.finished is not None and self.played <= _MOST_RECORDS

    @property
    def seconds_left(self) -> int | None:
        if self.state != "playing" or self.pace_left is None:
            return None
        ends = self.night.ends if self.night else None
        return max(1, round(min(self.pace_left, ends - time.time() if ends else self.pace_left)))


@dataclass(frozen=True, eq=False)
class Overview:
    settings: LeagueSettings
    nights: list[Night]
    listings: Mapping[int, Listing]
    """By run, newest first."""
    announcements: list[Announcement]
    ladder_progress: int

    @property
    def coming(self) -> list[Night]:
        return [night for night in self.nights if not night.run and night.state != "cancelled"]

    @property
    def latest(self) -> Listing | None:
        """A run that does not count, or a single match, is it only if there is nothing else."""
        return min(
            self.listings.values(),
            key=lambda listing: (
                listing.state == "cancelled" or listing.superseded or listing.run.kind == "match"
            ),
            default=None,
        )


def read_overview(store: Store, earlier: Overview | None = None) -> Overview:
    """A finished run never changes, so it is taken from the `earlier` overview."""
    # Runs before nights: a run that starts in between must not be seen without its night, which
    # may be hidden.
    run_ids = list_run_ids(store)
    nights = list_nights(store)
    by_source = {night.source: night for night in nights}
    listings, marks, revealed = {}, marks_by_run(store), revealed_by_run(store)
    for run_id in run_ids:
        known = earlier.listings.get(run_id) if earlier else None
        run = known.run if known and known.run.finished else get_run(store, run_id)
        listing = _listing(store, run, by_source.get(run.source))
        listings[run_id] = replace(
            listing,
            marks=marks.get(run_id, listing.marks),
            revealed=revealed.get(run_id, frozenset()),
        )
    ladder = ladder_ratings.progress(store)
    return Overview(league_settings(store), nights, listings, list_announcements(store), ladder)


def _listing(store: Store, run: Run, night: Night | None) -> Listing:
    if run.finished:
        return Listing(run, night)
    expected = matches.next_set_due(store, run)
    return Listing(run, night, matches.seconds_left(store, run), expected + _QUIET_SECONDS)
