"""Recorded matches, from a store or an exported file, to be read or asked again."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError
from arena.king import Fault, HandRecord, MatchRecord, Outline
from arena.king.cards import SEATS
from arena.king.facts import Trick, split_tricks
from arena.king.replay import ReplayError, replay
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.sdk.training import read_matches
from arena.store import matches
from arena.store.database import Store
from arena.store.runs import Run, find_run
from arena.tournament.results import trusted_catalog
from arena.tournament.setup import rules_of


@dataclass(frozen=True)
class Recording:
    """`source` names the run or the file. `plugins` are the files that the user trusts."""

    source: str
    record: MatchRecord
    outline: Outline
    tournament: Tournament
    plugins: Sequence[Path]

    def catalog(self) -> Catalog:
        """One that has the code of this match's rules, which a stored match is shown without."""
        return _catalog(self.tournament, self.plugins)

    def hand(self, number: int) -> HandRecord:
        hands = self.record.hands
        if not 0 <= number < len(hands):
            raise InputError(
                f"match {self.record.index} has no hand {number}. Its hands are 0 to "
                f"{len(hands) - 1}, as on its score sheet, void ones included."
            )
        return hands[number]

    def tricks(self, hand_number: int) -> tuple[Trick, ...]:
        hand = self.hand(hand_number)
        return split_tricks(hand.plays, hand.leader, hand.choice.trump)[0]

    def trick(self, hand_number: int, number: int) -> Trick:
        """Tricks count from 1, as at the table."""
        tricks = self.tricks(hand_number)
        if not 1 <= number <= len(tricks):
            has = f"Its tricks are 1 to {len(tricks)}." if tricks else "It was dealt anew."
            raise InputError(f"hand {hand_number} has no trick {number}. {has}")
        return tricks[number - 1]


class Seating(NamedTuple):
    """Who played a match. The record that `read` gives has not been checked."""

    number: int
    seats: Sequence[str]
    read: Callable[[], MatchRecord]


@dataclass(frozen=True)
class Recordings:
    """`get` takes a match's number, or None for the first. `faulty` are those with a fault."""

    get: Callable[[int | None], Recording]
    faulty: Callable[[], Iterator[Recording]]
    seatings: Callable[[], Iterator[Seating]]
    run: Run | None = None


@contextmanager
def open_recordings(
    db: Path, run_name: str | None, file: Path | None, plugins: Sequence[Path] = ()
) -> Iterator[Recordings]:
    if file:
        if run_name:
            raise InputError(f'give either a run ("{run_name}") or --file, and not both.')
        yield _exported(file, plugins)
    else:
        with Store(db) as store:
            yield _stored(store, run_name, plugins)


def _catalog(tournament: Tournament, plugins: Sequence[Path]) -> Catalog:
    catalog = trusted_catalog(plugins, tournament)
    if tournament.ruleset and tournament.ruleset not in catalog.rulesets:
        raise InputError(
            f'this match needs the ruleset "{tournament.ruleset}". Install the plugin that has '
            "it, or add --plugin FILE if you trust that file."
        )
    return catalog


def _stored(store: Store, run_name: str | None, plugins: Sequence[Path]) -> Recordings:
    run = find_run(store, run_name)

    def get(number: int | None) -> Recording:
        record = matches.record(store, run, number or 0)
        return Recording(f"Run {run.id}", record, run.outline, run.tournament, plugins)

    def faulty() -> Iterator[Recording]:
        return map(get, [one.number for one in matches.summaries(store, run) if any(one.faults)])

    def seatings() -> Iterator[Seating]:
        for one in matches.summaries(store, run):
            yield Seating(one.number, one.seats, partial(matches.record, store, run, one.number))

    return Recordings(get, faulty, seatings, run)


def _exported(file: Path, plugins: Sequence[Path]) -> Recordings:
    def records() -> Iterator[MatchRecord]:
        try:
            yield from read_matches(file)
        except OSError as error:
            raise InputError.at(file, None, f"{error.strerror}. Check the path.") from None
        except ValueError as error:
            raise InputError(str(error)) from None

    def checked(record: MatchRecord) -> Recording:
        """A file may have been edited, and what is shown should at least be a game."""
        try:
            tournament = Tournament("", (), record.ruleset, dict(record.run.rules))
            rules = rules_of(tournament, _catalog(tournament, plugins))
            replay(record, rules)
            if not all(_is_placed(fault, record) for fault in record.faults):
                raise ValueError("a fault is at no move of the match")
        except (ValueError, TypeError) as error:
            hand = error.hand if isinstance(error, ReplayError) else None
            place = f"match {record.index}" + ("" if hand is None else f", hand {hand}")
            raise InputError.at(file, None, f"{place}: {error}. Export it again.") from None
        return Recording(file.name, record, rules, tournament, plugins)

    def get(number: int | None) -> Recording:
        found = []
        for record in records():
            if number in (None, record.index):
                return checked(record)
            found.append(record.index)
        has = f"Its matches are {min(found)} to {max(found)}." if found else "It is empty."
        wanted = "" if number is None else f" {number}"
        raise InputError.at(file, None, f"there is no match{wanted} in it. {has}")

    def seating(record: MatchRecord) -> Seating:
        return Seating(record.index, record.seats, lambda: record)

    return Recordings(
        get,
        lambda: (checked(record) for record in records() if record.faults),
        lambda: map(seating, records()),
    )


def _is_placed(fault: Fault, record: MatchRecord) -> bool:
    if fault.seat not in SEATS or fault.hand not in range(len(record.hands)):
        return False
    return fault.play is None or fault.play in range(len(record.hands[fault.hand].plays))
