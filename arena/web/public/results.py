"""The one way from a public page to a result, and so the one place that keeps a night hidden."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from starlette.exceptions import HTTPException

from arena.league.nights.revealing import Reveal
from arena.league.season.nights import disqualifications, season_nights
from arena.messages import Message
from arena.plugins.catalog import Catalog
from arena.store.database import Store
from arena.store.runs import Run
from arena.tournament.results import trusted_catalog
from arena.web.public.memo import Memo
from arena.web.public.overview import Listing, Overview, read_overview
from arena.web.public.run_results import RunResults
from arena.web.public.season import Season

# How many whole lists of a run's matches are kept in memory.
_BULKY = 16


class PublicResults:
    """`plugin_files` are those that the user named. `narrow` leaves runs out, for an export."""

    def __init__(
        self,
        db: Path,
        plugin_files: Sequence[Path] = (),
        narrow: Callable[[Overview], Overview] = lambda overview: overview,
    ) -> None:
        self.db, self.plugin_files = db, plugin_files
        # A file that does not load is reported now, and not by the first page to need it.
        trusted_catalog(plugin_files)
        self.memo = Memo(2000)
        self._bulky = Memo(_BULKY)
        self._narrow = narrow
        self._lock = threading.Lock()
        self._store: Store | None = None
        self._overview: Overview | None = None
        self._version = 0

    def close(self) -> None:
        with self._lock:
            if self._store:
                self._store.close()
            self._store = self._overview = None

    def overview(self) -> Overview:
        """Never out of date: SQLite tells a connection when any other has written."""
        with self._lock:
            self._store = self._store or Store(self.db)
            version = self._store.data_version()
            if self._overview is None or version != self._version:
                self._overview = self._narrow(read_overview(self._store, self._overview))
                self._version = version
            return self._overview

    def listing(self, run_id: int) -> Listing:
        if listing := self.overview().listings.get(run_id):
            return listing
        raise HTTPException(404, Message("There is no such run."))

    def results_of(self, listing: Listing) -> RunResults:
        if listing.hidden:
            raise HTTPException(
                403, Message("This night is hidden until the organizer reveals it.")
            )
        return self._results(listing)

    def reveal_of(self, listing: Listing) -> Reveal:
        """The places that have been shown one by one, which is all that a hidden night tells."""
        if not listing.revealed:
            return Reveal((None,) * len(listing.run.ranked_bots))
        return Reveal.of(self._results(listing).final_rows(), listing.revealed)

    def _results(self, listing: Listing) -> RunResults:
        run = listing.run
        return RunResults(self.db, run, self.catalog(run), self.memo, self._bulky, listing.marks)

    def catalog(self, run: Run) -> Catalog:
        """Never with the plugin code that the run itself holds: a store may come from anyone."""
        return self.memo.get(
            ("catalog", run.id), None, lambda: trusted_catalog(self.plugin_files, run.tournament)
        )

    def season(self) -> Season:
        overview = self.overview()
        return self.memo.get("season of the overview", overview, lambda: self._season(overview))

    def warm_up(self) -> None:
        """Works out the finished nights now, so that no visitor waits for a whole season."""
        season = self.season()
        _ = season.meetings, season.contracts
        for age, night in enumerate(reversed(season.nights)):
            results = self.results_of(self.listing(night.run.id))
            results.race()
            if age < _BULKY:
                results.summaries()

    def _season(self, overview: Overview) -> Season:
        runs = {run_id: listing.run for run_id, listing in overview.listings.items()}
        with Store(self.db) as store:
            nights, banned = season_nights(store, overview.nights, runs), disqualifications(store)
        results = [self.results_of(overview.listings[night.run.id]) for night in nights]
        options = overview.settings.season_score, overview.settings.best_nights, banned
        struck = [one.marks.struck for one in results]
        # Most writes to the store, such as an upload, leave the season as it was.
        return self.memo.get(
            "season", (nights, options, struck), lambda: Season(nights, results, *options)
        )
