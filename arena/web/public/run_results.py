"""The results of one run, each worked out when it is first asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from starlette.exceptions import HTTPException

from arena.king.records import ROTATIONS, MatchRecord
from arena.messages import Message
from arena.model.privacy import public_record
from arena.model.standings import Marks, Standing, Standings
from arena.model.summary import MatchSummary
from arena.plugins.catalog import Catalog
from arena.ranking import breakdowns
from arena.ranking.breakdowns import ContractScores, Meeting
from arena.ranking.corrections import corrected, without_struck
from arena.store import matches
from arena.store.database import Store
from arena.store.runs import Run
from arena.tournament.results import as_played, final_rows
from arena.web.public import charts
from arena.web.public.memo import Memo

T = TypeVar("T")
Meetings = dict[str, dict[str, Meeting]]
Contracts = dict[str, dict[str, ContractScores]]


@dataclass(frozen=True)
class RunResults:
    """Only `PublicResults` makes one, and it gives out none of a hidden night."""

    db: Path
    run: Run
    catalog: Catalog
    small: Memo
    bulky: Memo
    marks: Marks

    def standings(self) -> Standings:
        played = self.remember("as played", lambda s: as_played(s, self.run, self.catalog))
        stamp = (played, self.marks)
        return self.small.get(("standings", self.run.id), stamp, lambda: corrected(*stamp))

    def final_rows(self) -> tuple[Standing, ...]:
        """Those of `standings`, for a run that has finished, without reading its matches."""
        rows = self.remember("final rows", lambda s: final_rows(s, self.run, self.catalog))
        return without_struck(rows, self.marks.struck)

    def race(self) -> charts.Race:
        def compute(store: Store) -> charts.Race:
            played = list(matches.summaries(store, self.run))
            return charts.race(played, [row.bot for row in standings.rows])

        standings = self.standings()
        return self.small.get(("race", self.run.id), standings, lambda: self._with_store(compute))

    def meetings(self) -> Meetings:
        return self.remember(
            "meetings", lambda store: breakdowns.head_to_head(matches.summaries(store, self.run))
        )

    def contracts(self) -> Contracts:
        return self.remember(
            "contracts", lambda s: breakdowns.by_contract(matches.summaries(s, self.run, True))
        )

    def summaries(self) -> list[MatchSummary]:
        self._refuse_if_sealed()
        return self.remember("summaries", lambda s: list(matches.summaries(s, self.run)), True)

    def record(self, number: int) -> MatchRecord:
        """A set is stored whole, so no cards show while a match on them is still played."""
        self._refuse_if_sealed()
        with Store(self.db) as store:
            stored = number // ROTATIONS in matches.stored_sets(store, self.run)
            counts = number // ROTATIONS < self.run.set_limit
            if not (stored and counts and number % ROTATIONS < self.run.rotations):
                raise HTTPException(
                    404, Message("There is no such match, or its set is not over yet.")
                )
            return public_record(matches.record(store, self.run, number))

    def remember(self, name: str, compute: Callable[[Store], T], bulky: bool = False) -> T:
        run, memo = self.run, self.bulky if bulky else self.small
        stamp = (run.finished, run.confined)
        return memo.get((name, run.id), stamp, lambda: self._with_store(compute), run.stored_sets)

    def _refuse_if_sealed(self) -> None:
        try:
            matches.refuse_if_sealed(self.run)
        except matches.Sealed as sealed:
            raise HTTPException(403, sealed.message) from None

    def _with_store(self, compute: Callable[[Store], T]) -> T:
        with Store(self.db) as store:
            return compute(store)
