"""What a tournament will take: its schedule, and its time at worst and at a known pace."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import ceil
from statistics import fmean

from arena.config.play import Clocks
from arena.king import Outline
from arena.king.records import ROTATIONS
from arena.model.summary import MatchSummary
from arena.model.table import Table, places_after
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.scheduling.balance import Balance, balance_of
from arena.tournament.setup import rules_of, settle, tables_by_stage
from arena.tournament.workers.dispatch import has_one_table, sets_between_restarts
from arena.tournament.workers.start import usable_cores

REFEREE_SECONDS = 1.0
"""An ample allowance for the referee's own work on a match."""
_USUAL_START = 0.2


@dataclass(frozen=True)
class Pace:
    """Seconds by bot: for its part of one match, and to start. Others are taken to be average."""

    match: Mapping[str, float]
    start: Mapping[str, float]

    @classmethod
    def of_matches(cls, summaries: Iterable[MatchSummary]) -> "Pace | None":
        """From matches already played, such as the last night's."""
        seconds: dict[str, float] = {}
        played: Counter[str] = Counter()
        for summary in summaries:
            played.update(summary.seats)
            for bot, ms in zip(summary.seats, summary.timing.total_ms, strict=True):
                seconds[bot] = seconds.get(bot, 0) + ms / 1000
        match = {bot: seconds[bot] / played[bot] for bot in played}
        return cls(match, dict.fromkeys(match, _USUAL_START)) if match else None


@dataclass(frozen=True)
class Plan:
    tournament: Tournament
    """Settled."""
    rules: Outline
    tables: Sequence[Table]
    balance: Balance
    """Of the first stage, if there are stages."""
    workers: int
    stage_sizes: tuple[int, ...] = ()
    """The tables of each stage."""

    @property
    def matches(self) -> int:
        return len(self.tables) * ROTATIONS

    def waves(self, sets: int | None = None) -> int:
        """How many sets the busiest worker plays, of so many or of the whole schedule."""
        return ceil((sets or len(self.tables)) / self.workers)

    def seconds(self, pace: Pace | None, sets: int | None = None) -> float:
        """At `pace`, or with none in the worst case."""
        return self.likely_seconds(pace, sets) if pace else self.worst_seconds(sets) or 0

    def worst_seconds(self, sets: int | None = None, pace: Pace | None = None) -> float | None:
        """If every bot uses all of its time for every move. None if it has no limit.

        With a `pace` it counts the starts too, and is never less than the estimate at that pace.
        """
        thinking = _longest_thinking(self.rules, self.tournament.clocks)
        if thinking is None:
            return None
        moves = self.waves(sets) * ROTATIONS * (thinking + REFEREE_SECONDS)
        if pace is None:
            return moves
        return max(moves + self.starting_seconds(pace, sets), self.likely_seconds(pace, sets))

    def starting_seconds(self, pace: Pace, sets: int | None = None) -> float:
        return self.likely_seconds(Pace(dict.fromkeys(pace.match, 0), pace.start), sets)

    def likely_seconds(self, pace: Pace, sets: int | None = None) -> float:
        sets, bots = sets or len(self.tables), len(self.tournament.entrants)
        one_set, start = ROTATIONS * 4 * self._mean(pace.match), self._mean(pace.start)
        waves = self.waves(sets)
        stretch = min(waves, sets_between_restarts(self.tournament, one_set) or waves)
        # No process meets a deal twice, so each bot needs a process for each rotation.
        starts = ROTATIONS * min(bots, 4 * stretch) * waves / stretch
        # A baseline meets the same deals with every bot, so its copies start anew for each.
        starts += 3 * ROTATIONS * waves * self._stretches_against_baselines / len(self.tables)
        # Before play, every bot is started once.
        return waves * one_set + (starts + bots / self.workers) * start

    def _mean(self, seconds: Mapping[str, float]) -> float:
        """Over all the seats of the schedule. Bots that think longest tend to go furthest."""
        usual, entrants = fmean(seconds.values()), self.tournament.entrants
        known = {e.name: seconds.get(e.name, seconds.get(e.baseline, usual)) for e in entrants}
        slowest = sorted((known[e.name] for e in entrants if e.ranked), reverse=True)
        for stage in self.tournament.stages:
            known.update(zip(places_after(stage.name, stage.advance or 0), slowest, strict=False))
        return fmean(known.get(bot, usual) for table in self.tables for bot in table.bots)

    @cached_property
    def _stretches_against_baselines(self) -> int:
        return sum(1 for _ in groupby(table.bots for table in self.tables if table.deals))


def plan_of(tournament: Tournament, catalog: Catalog, workers: int | None = None) -> Plan:
    """Builds and starts no bot."""
    settled = settle(tournament, catalog)
    schedule = tables_by_stage(settled, catalog)
    tables = [table for stage in schedule for table in stage]
    ranked = [entrant.name for entrant in settled.entrants if entrant.ranked]
    workers = 1 if has_one_table(settled) else workers or len(usable_cores())
    balance, sizes = balance_of(schedule[0], ranked), map(len, schedule if settled.stages else ())
    return Plan(settled, rules_of(settled, catalog), tables, balance, workers, tuple(sizes))


def _longest_thinking(rules: Outline, clocks: Clocks) -> float | None:
    """In one match. A hand has its contract, and every card but those of its last trick."""
    moves = rules.hands * (1 + len(rules.deck) - 4)
    bounds = [] if clocks.move is None else [moves * clocks.move + 4 * clocks.bank]
    return min(bounds + ([] if clocks.budget is None else [4 * clocks.budget]), default=None)
