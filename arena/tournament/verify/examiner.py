"""Checks a run from its records alone: the seed, every deal, every card, and who sat where."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise

from arena.errors import InputError
from arena.king import MatchRecord, shuffle
from arena.king.records import ROTATIONS, RunFacts
from arena.king.replay import ReplayError, replay
from arena.model.standings import Standings
from arena.model.summary import MatchSummary, summarize
from arena.model.table import Table
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.tournament.results import standings_from
from arena.tournament.setup import rules_of
from arena.tournament.verify.stages import cut_problems, deal_problems


@dataclass(frozen=True)
class Verdict:
    problems: Sequence[str]
    run: RunFacts
    matches: int = 0
    deals: int = 0
    cards: int = 0
    standings: Standings | None = None
    """Recomputed from the records, if nothing is wrong with them."""


class Examiner:
    """Takes a run's records one at a time, in any order. The first says which run it is."""

    def __init__(self, run: RunFacts, ruleset: str, catalog: Catalog) -> None:
        if ruleset not in catalog.rulesets:
            raise InputError(
                f'this run was played under the ruleset "{ruleset}", which is not loaded. Install '
                "its plugin, or name a plugin file that you trust with --plugin FILE."
            )
        self.problems: list[str] = []
        self._run, self._ruleset, self._catalog = run, ruleset, catalog
        try:
            self._rules = rules_of(Tournament(run.name, (), ruleset, dict(run.rules)), catalog)
        except InputError as error:
            # A plugin may have had a built-in ruleset's name first.
            cure = "If a plugin gave this run its rules, install it, or name it with --plugin FILE."
            raise InputError(f"{error} {cure}") from error
        self._summaries: dict[int, MatchSummary] = {}
        self._cycles: dict[int, int] = {}
        self._deal_names: dict[int, str | None] = {}
        self._unreadable: set[int] = set()
        self._deals = self._cards = 0
        self._seed = run.seed
        if run.seed is not None and shuffle.commitment(run.seed) != run.commitment:
            self.problems.append("The seed is not the one whose hash the run published.")
            # Every deal would be wrong too, and would hide whatever else is.
            self._seed = None

    def report(self, match: int, hand: int | None, problem: str) -> None:
        place = f"match {match}" if hand is None else f"match {match}, hand {hand}"
        self.problems.append(f"{place}: {problem.rstrip('.')}.")

    def unreadable(self, match: int, problem: str) -> None:
        self._unreadable.add(match)
        self.report(match, None, problem)

    def examine(self, record: MatchRecord) -> None:
        number = record.index
        if record.run.commitment != self._run.commitment:
            return self.report(number, None, "it has another seed hash, so is from another run")
        if number in self._summaries:
            return self.report(number, None, "it is there more than once")
        if not 0 <= number < self._run.matches:
            return self.report(number, None, f"the run has matches 0 to {self._run.matches - 1}")
        self._summaries[number] = summarize(record)._replace(hands=())
        self._cycles[number] = record.cycle
        self._deal_names[number] = record.deals
        self._deals += len(record.hands)
        self._cards += sum(len(hand.plays) for hand in record.hands)
        for name in self._differences(record):
            self.report(number, None, f"its {name} is not that of the run's first record")
        try:
            replay(replace(record, run=RunFacts(seed=self._seed)), self._rules)
            _check_faults(record)
        except ReplayError as error:
            self.report(number, error.hand, str(error))
        return None

    def verdict(self, tables: Sequence[Table] = (), bots: Sequence[str] = ()) -> Verdict:
        """A store knows the schedule and the ranked bots. An export has only its seats."""
        self._check_seats(tables)
        if self._run.seed is not None:
            self.problems += _missing(self._summaries.keys() | self._unreadable, self._run.matches)
        verdict = Verdict(self.problems, self._run, len(self._summaries), self._deals, self._cards)
        if self.problems:
            return verdict
        summaries = sorted(self._summaries.values(), key=lambda summary: summary.number)
        seated = dict.fromkeys(bot for summary in summaries for bot in summary.seats)
        bots = bots or [bot for bot in seated if bot not in self._run.unranked]
        self.problems += deal_problems(summaries, self._deal_names, self._run)
        if self._run.stages:
            self.problems += cut_problems(summaries, bots, self._run, self._catalog)
        if self.problems:
            return verdict
        standings = standings_from(lambda: summaries, bots, self._run, self._catalog)
        return replace(verdict, standings=standings)

    def _differences(self, record: MatchRecord) -> Iterator[str]:
        if record.ruleset != self._ruleset:
            yield "ruleset"
        for field in fields(RunFacts):
            if getattr(record.run, field.name) != getattr(self._run, field.name):
                yield f"run.{field.name}"

    def _check_seats(self, schedule: Sequence[Table]) -> None:
        """The matches of a set are one table, moved on a seat each time."""
        sets: dict[int, dict[int, Table]] = defaultdict(dict)
        for number, summary in sorted(self._summaries.items()):
            a, b, c, d = (summary.seats[(seat + number) % ROTATIONS] for seat in range(4))
            table = Table((a, b, c, d), self._cycles[number], self._deal_names[number])
            sets[summary.set_number][number] = table
        for set_number, tables in sets.items():
            usual = Counter(tables.values()).most_common(1)[0][0]
            due, source = (schedule[set_number], "the schedule") if schedule else (usual, "its set")
            for number, table in tables.items():
                seats, due_seats = (", ".join(t.seats(number % ROTATIONS)) for t in (table, due))
                if table.bots != due.bots:
                    self.report(
                        number, None, f"its seats are {seats}, but {source} gives {due_seats}"
                    )
                elif len(set(table.bots)) != 4:
                    self.report(number, None, f"its seats are {seats}, with one bot in two of them")
                elif table.cycle != due.cycle:
                    self.report(number, None, f"its cycle is {table.cycle}, and not {due.cycle}")
                elif table.deals != due.deals:
                    self.report(number, None, f"its deals are not those that {source} gives")


def _check_faults(record: MatchRecord) -> None:
    for fault in record.faults:
        if fault.seat not in range(4) or fault.hand not in range(len(record.hands)):
            raise ReplayError(None, "it has a fault at a seat or in a hand that it does not have")


def _missing(present: set[int], matches: int) -> Iterator[str]:
    """By gaps, since a damaged file may claim any number of matches."""
    edges = [-1, *sorted(number for number in present if 0 <= number < matches), matches]
    for before, after in pairwise(edges):
        if after - before == 2:
            yield f"match {before + 1}: it is missing."
        elif after - before > 2:
            yield f"match {before + 1} to match {after - 1}: they are missing."
