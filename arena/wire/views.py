"""A view as a request carries it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from arena.king import Card, Choice, ChoicesLeft, Clock, HandResult, Outline, View
from arena.king.cards import CARDS, cards_of, mask_of, trick_winner
from arena.king.view import Facts, Situation
from arena.wire import bot_pb2 as pb


def choice_to_wire(choice: Choice) -> pb.Choice:
    return pb.Choice(contract=choice.contract, trump=choice.trump or "")


def choice_from_wire(message: pb.Choice) -> Choice:
    return Choice(message.contract, message.trump or None)


class RequestWriter:
    """Encodes the views of a match, redoing only what has changed since the last one.

    Protobuf reads the encodings of two messages, joined, as one merged message. So each part of
    a view is encoded once, and a request is put together from the pieces.
    """

    def __init__(self) -> None:
        self._situation: Situation | None = None
        self._history = b""
        self._settled = b""
        self._choice: Choice | None = None
        self._cards: tuple[Card, ...] = ()
        self._leader = 0

    def encode(self, view: View[Any]) -> bytes:
        """A ChooseContractRequest or a PlayCardRequest, whichever the view calls for."""
        situation, seat, held, choice, leader, plays, hand_scores, clock = view.facts
        if (
            situation is not self._situation
            or choice != self._choice
            or plays[: len(self._cards)] != self._cards
        ):
            self._start_hand(situation, choice, leader)
        while len(plays) - len(self._cards) >= 4:
            self._add_trick(plays[len(self._cards) : len(self._cards) + 4])
        own = pb.View(seat=seat, hand=cards_of(held), hand_scores=hand_scores, seed=view.seed)
        pieces = [self._settled, own.SerializeToString(), _clock(clock)]
        for place, card in enumerate(plays[len(self._cards) :], self._leader):
            pieces.append(_open_play(place & 3, card))
        body = b"".join(pieces)
        legal = map(_legal_card if choice else _legal_choice, view.legal)
        return b"".join([b"\x0a", _varint(len(body)), body, *legal])

    def _start_hand(self, situation: Situation, choice: Choice | None, leader: int) -> None:
        if situation is not self._situation:
            self._history = _situation_to_wire(situation).SerializeToString()
        self._situation, self._choice, self._leader, self._cards = situation, choice, leader, ()
        chosen = pb.View(choice=choice_to_wire(choice) if choice else None)
        self._settled = self._history + chosen.SerializeToString()

    def _add_trick(self, cards: tuple[Card, ...]) -> None:
        assert self._choice
        plays = [_play(place & 3, card) for place, card in enumerate(cards, self._leader)]
        self._leader = (self._leader + trick_winner(cards, self._choice.trump)) & 3
        trick = pb.Trick(plays=plays, winner=self._leader)
        self._settled += pb.View(tricks=[trick]).SerializeToString()
        self._cards += cards


def card_view(
    request: pb.PlayCardRequest, rules: Outline, elapsed: Callable[[], float] | None = None
) -> View[Card]:
    legal = tuple([CARDS[card] for card in request.legal])
    return View(legal, request.view.seed, lambda: _facts(request.view, rules), elapsed)


def contract_view(
    request: pb.ChooseContractRequest, rules: Outline, elapsed: Callable[[], float] | None = None
) -> View[Choice]:
    legal = tuple(map(choice_from_wire, request.legal))
    return View(legal, request.view.seed, lambda: _facts(request.view, rules), elapsed)


def _situation_to_wire(situation: Situation) -> pb.View:
    return pb.View(
        hand_number=situation.hand_number,
        declarer=situation.declarer,
        scores=situation.scores,
        history=[
            pb.HandResult(
                declarer=hand.declarer,
                choice=choice_to_wire(hand.choice),
                scores=hand.scores,
                void_reason=hand.void or "",
            )
            for hand in situation.history
        ],
        choices_left=[
            pb.ChoicesLeft(kinds=left.kinds, contracts=left.contracts)
            for left in situation.choices_left
        ],
    )


def _facts(view: pb.View, rules: Outline) -> Facts:
    history = tuple(
        HandResult(h.declarer, choice_from_wire(h.choice), tuple(h.scores), h.void_reason or None)
        for h in view.history
    )
    left = tuple(ChoicesLeft(dict(c.kinds), tuple(c.contracts)) for c in view.choices_left)
    plays = [*(play for trick in view.tricks for play in trick.plays), *view.current_trick]
    clock = view.clock
    return Facts(
        Situation(rules, view.hand_number, view.declarer, tuple(view.scores), history, left),
        view.seat,
        mask_of(view.hand),
        choice_from_wire(view.choice) if view.HasField("choice") else None,
        plays[0].seat if plays else view.seat,
        tuple([CARDS[play.card] for play in plays]),
        tuple(view.hand_scores),
        Clock(
            clock.move_ms / 1000 if clock.HasField("move_ms") else None,
            clock.bank_ms / 1000,
            clock.budget_ms / 1000 if clock.HasField("budget_ms") else None,
        ),
    )


def _clock(clock: Clock) -> bytes:
    return _steady_clock(clock) if not clock.bank and clock.budget is None else _any_clock(clock)


def _any_clock(clock: Clock) -> bytes:
    move, bank, budget = (None if part is None else round(part * 1000) for part in clock)
    message = pb.Clock(move_ms=move, bank_ms=bank, budget_ms=budget)
    return pb.View(clock=message).SerializeToString()


_steady_clock = cache(_any_clock)


@cache
def _play(seat: int, card: Card) -> pb.Play:
    return pb.Play(seat=seat, card=card)


@cache
def _open_play(seat: int, card: Card) -> bytes:
    return pb.View(current_trick=[_play(seat, card)]).SerializeToString()


@cache
def _legal_card(card: Card) -> bytes:
    return pb.PlayCardRequest(legal=[card]).SerializeToString()


@cache
def _legal_choice(choice: Choice) -> bytes:
    return pb.ChooseContractRequest(legal=[choice_to_wire(choice)]).SerializeToString()


@cache
def _varint(number: int) -> bytes:
    low, high = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + _varint(high) if high else bytes([low])
