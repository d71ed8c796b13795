"""A view as a request carries it."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from arena.king import Card, Choice, ChoicesLeft, Clock, HandResult, Outline, View
from arena.king.cards import CARDS, cards_of, mask_of, trick_winner
from arena.king.view import Facts, Situation
from arena.wire import bot_pb2 as pb

# The tags of the three fields that are written by hand: a number, and whether a length follows.
_VIEW = bytes([pb.PlayCardRequest.VIEW_FIELD_NUMBER << 3 | 2])
_TRICK = bytes([pb.View.TRICKS_FIELD_NUMBER << 3 | 2])
_SEED = bytes([pb.View.SEED_FIELD_NUMBER << 3])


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
        pieces = [self._settled, _seat(seat, hand_scores), _clock(clock), _seed(view.seed)]
        pieces += map(_held_card, cards_of(held))
        for place, card in enumerate(plays[len(self._cards) :], self._leader):
            pieces.append(_open_play(place & 3, card))
        body = b"".join(pieces)
        legal = map(_legal_card if choice else _legal_choice, view.legal)
        return b"".join([_VIEW, _length(len(body)), body, *legal])

    def _start_hand(self, situation: Situation, choice: Choice | None, leader: int) -> None:
        if situation is not self._situation:
            self._history = _situation_to_wire(situation).SerializeToString()
        self._situation, self._choice, self._leader, self._cards = situation, choice, leader, ()
        chosen = pb.View(choice=choice_to_wire(choice) if choice else None)
        self._settled = self._history + chosen.SerializeToString()

    def _add_trick(self, cards: tuple[Card, ...]) -> None:
        assert self._choice
        plays = [_trick_play(place & 3, card) for place, card in enumerate(cards, self._leader)]
        self._leader = (self._leader + trick_winner(cards, self._choice.trump)) & 3
        trick = b"".join([*plays, _winner(self._leader)])
        self._settled += _TRICK + _length(len(trick)) + trick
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


@lru_cache(maxsize=4096)
def _seat(seat: int, hand_scores: tuple[int, ...]) -> bytes:
    return pb.View(seat=seat, hand_scores=hand_scores).SerializeToString()


def _seed(seed: int) -> bytes:
    return _SEED + _varint(seed)


@cache
def _held_card(card: Card) -> bytes:
    return pb.View(hand=[card]).SerializeToString()


@cache
def _trick_play(seat: int, card: Card) -> bytes:
    return pb.Trick(plays=[pb.Play(seat=seat, card=card)]).SerializeToString()


@cache
def _winner(seat: int) -> bytes:
    return pb.Trick(winner=seat).SerializeToString()


@cache
def _open_play(seat: int, card: Card) -> bytes:
    return pb.View(current_trick=[pb.Play(seat=seat, card=card)]).SerializeToString()


@cache
def _legal_card(card: Card) -> bytes:
    return pb.PlayCardRequest(legal=[card]).SerializeToString()


@cache
def _legal_choice(choice: Choice) -> bytes:
    return pb.ChooseContractRequest(legal=[choice_to_wire(choice)]).SerializeToString()


def _varint(number: int) -> bytes:
    encoded = bytearray()
    while number > 0x7F:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    encoded.append(number)
    return bytes(encoded)


_length = cache(_varint)
