"""The adviser's opinion of each real decision that one seat made in a hand or a match."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from arena.king import Choice, Hand, HandRecord, MatchRecord, Ruleset, View, king_rules
from arena.king.house_rules import PRESETS
from arena.king.match import Move
from arena.king.replay import Decision, decisions
from arena.sdk.training import view_of
from arena.student.review.adviser import FULL, Effort, Opinion, cannot_simulate, judge

SITUATIONS = ("choosing", "leading", "following", "discarding")


class Verdict(NamedTuple):
    """`hand` and `play` index the record, as in a fault. `choice` is the hand's contract."""

    hand: int
    play: int | None
    choice: Choice
    situation: str
    opinion: Opinion

    @property
    def trick(self) -> int | None:
        """From 1; None for the choice of contract."""
        return None if self.play is None else self.play // 4 + 1


class Case(NamedTuple):
    """A decision with nothing of the hidden cards, not even the hand's result."""

    hand: int
    view: View[Any]
    move: Move


def review_match(record: MatchRecord, seat: int, effort: Effort = FULL) -> list[Verdict]:
    """In the order of play. Raises InputError under a plugin's rules, and ReplayError."""
    return [verdict_on(case, effort) for case in cases_of(moves_of(record, seat))]


def review_hand(
    rules: Ruleset, record: HandRecord, seat: int, effort: Effort = FULL, number: int = 0
) -> list[Verdict]:
    """The seat's cards in a hand by itself. For its contract, `judge` the view that chose it."""
    hand = Hand(rules, record.choice, record.deal, record.declarer, record.leader)
    verdicts = []
    for card in record.plays:
        if hand.to_play == seat and len(hand.legal()) > 1:
            verdicts.append(verdict_on(Case(number, view_of(hand), card), effort))
        hand.play(card)
    return verdicts


def mistakes(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The costliest first."""
    return sorted((one for one in verdicts if one.opinion.loss), key=lambda one: -one.opinion.loss)


def rules_of(record: MatchRecord) -> Ruleset:
    if record.ruleset not in PRESETS:
        raise cannot_simulate(record.ruleset)
    return king_rules(record.ruleset, record.run.rules)


def moves_of(record: MatchRecord, seat: int) -> list[Decision]:
    """Those that were not forced."""
    moves = decisions(record, rules_of(record))
    return [one for one in moves if one.view.seat == seat and not one.forced]


def cases_of(moves: Iterable[Decision]) -> list[Case]:
    """What the referee played after a fault says nothing of the bot's judgement."""
    return [Case(one.hand, one.view, one.move) for one in moves if not one.substituted]


def verdict_on(case: Case, effort: Effort = FULL) -> Verdict:
    hand, view, move = case
    opinion = judge(view, move, effort)
    if isinstance(move, Choice):
        return Verdict(hand, None, move, "choosing", opinion)
    assert view.choice
    if not view.trick:
        situation = "leading"
    else:
        situation = "following" if move.suit == view.trick[0].card.suit else "discarding"
    return Verdict(hand, len(view.facts.plays), view.choice, situation, opinion)
