"""Walks through a recorded match on the real engine."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from arena.king import shuffle
from arena.king.cards import mask_of
from arena.king.hand import Ruleset
from arena.king.match import Match, Move
from arena.king.records import HandRecord, MatchRecord
from arena.king.rules import Deal, IllegalMove
from arena.king.view import View


class ReplayError(ValueError):
    """The record does not follow from its deals under the rules. `hand` indexes its hands."""

    def __init__(self, hand: int | None, problem: str) -> None:
        super().__init__(problem)
        self.hand = hand


class Decision(NamedTuple):
    """One move of a recorded match. `hand` and `play` index the record, as in a fault."""

    view: View[Any]
    move: Move
    outcome: int
    """The points that the seat ended this hand with."""
    forced: bool
    substituted: bool
    hand: int
    play: int | None


def decisions(record: MatchRecord, rules: Ruleset) -> Iterator[Decision]:
    """Every move, with the view that it was made from. Raises ReplayError.

    Views have no clock, and have their true seeds only once the run's seed is public.
    """
    faults = {(fault.hand, fault.play) for fault in record.faults}
    sat_out: set[int] = set()
    for match, number, play, move in _steps(record, rules):
        view = match.view()
        substituted = (number, play) in faults or view.seat in sat_out
        sat_out.update(
            f.seat for f in record.faults if f.sat_out and (f.hand, f.play) == (number, play)
        )
        outcome, forced = record.hands[number].scores[view.seat], len(view.legal) == 1
        yield Decision(view, move, outcome, forced, substituted and not forced, number, play)


def replay(record: MatchRecord, rules: Ruleset) -> None:
    """Checks every card and score, and each deal if the seed is known. Raises ReplayError."""
    for _ in _steps(record, rules):
        pass


def _steps(record: MatchRecord, rules: Ruleset) -> Iterator[tuple[Match, int, int | None, Move]]:
    seed = record.run.seed
    key = "" if seed is None else shuffle.key_of(seed, record.set_number, record.deals)
    recorded = iter(enumerate(record.hands))

    def next_deal(hand_number: int, attempt: int) -> Deal:
        number, hand = next(recorded, (len(record.hands), None))
        if hand is None:
            raise ReplayError(number, "the hand is missing")
        deal = tuple(map(mask_of, hand.deal))
        sizes = [len(cards) for cards in hand.deal]
        dealt = sorted(card.id for cards in hand.deal for card in cards)
        if sizes != [len(rules.deck) // 4] * 4 or dealt != sorted(c.id for c in rules.deck):
            raise ReplayError(number, "the deal is not the deck, shared out equally")
        if seed is not None and deal != shuffle.deal(key, hand_number, attempt, rules.deck):
            raise ReplayError(number, "the deal is not the one that the seed gives")
        return deal

    match = Match(rules, key, next_deal)
    for number, hand in enumerate(record.hands):
        moves: list[tuple[int | None, Move]] = [(None, hand.choice), *enumerate(hand.plays)]
        for play, move in moves:
            if match.over or len(match.hands) > number:
                raise ReplayError(number, f"{move} comes after the end")
            yield match, number, play, move
            try:
                match.play(move)
            except IllegalMove as error:
                place = "" if play is None else f"trick {play // 4 + 1}, seat {match.to_play}: "
                raise ReplayError(number, f"{place}{error}") from None
        if len(match.hands) == number:
            raise ReplayError(number, "the cards stop before the hand is over")
        _compare(number, hand, match.hands[number])
    if match.totals != record.totals:
        raise ReplayError(
            None, f"totals are {list(record.totals)}, but the hands add up to {list(match.totals)}"
        )


def _compare(number: int, recorded: HandRecord, replayed: HandRecord) -> None:
    for name in ("declarer", "leader", "void", "scores"):
        said, found = getattr(recorded, name), getattr(replayed, name)
        if said != found:
            raise ReplayError(number, f"{name} recorded as {said}, but the rules give {found}")
