"""A view as numbers. Trained weights depend on this layout, so it never changes."""

from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from arena.king import DECK, SUIT_MASKS, Card, Contract, Outline, View, mask_of
from arena.king.facts import Facts, Situation
from arena.king.view import actions

_CARDS = len(DECK)
_PLANES = 13
_ALL = (1 << _CARDS) - 1
_SUIT_FLAGS = {suit: 1 << place for place, suit in enumerate(SUIT_MASKS)}


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


def encode(view: View[Any]) -> Observation:
    """What the environment would show an agent in this position."""
    return Encoder(view.rules).encode(view)


class Encoder:
    """Seats are counted from the observer, so that one policy suits all four."""

    def __init__(self, rules: Outline) -> None:
        self.actions = actions(rules)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._deck = mask_of(rules.deck)
        self._rules = rules
        self._choices = len(self.actions) - _CARDS
        self._flags = _PLANES * _CARDS + 16 + 4 + self._choices + 4 * len(rules.contracts)
        self.size = self._flags + len(rules.contracts) + 10
        self._largest_hand = max(map(_stake, rules.contracts)) or 1
        self._scoring = {contract.id: contract.scoring_cards for contract in rules.contracts}
        self._known: list[tuple[Situation | None, int, list[float]]] = [(None, 0, [])] * 4

    def encode(self, view: View[Any]) -> Observation:
        facts = view.facts
        seat, situation = facts.seat, facts.situation
        if self._known[seat][0] is not situation:
            self._known[seat] = (situation, *self._match_so_far(situation, seat))
        _, open_to, counts = self._known[seat]
        planes, out_of = self._planes(facts)
        flags = open_to << self._choices
        if facts.choice:
            flags |= 1 << self._numbers[facts.choice] - _CARDS
        flags = (flags << 4 | 1 << (situation.declarer - seat & 3)) << 16 | out_of
        for plane in reversed(planes):
            flags = flags << _CARDS | plane
        packed = np.frombuffer(flags.to_bytes(self.size // 8 + 1, "little"), np.uint8)
        numbers = np.unpackbits(packed, count=self.size, bitorder="little").astype(np.float32)
        points = facts.hand_scores[seat:] + facts.hand_scores[:seat]
        numbers[self._flags :] = (
            *counts,
            *[each / self._largest_hand for each in points],
            len(facts.plays) / len(self._rules.deck),
        )
        mask = np.zeros(len(self.actions), np.int8)
        for move in view.legal:
            mask[self._numbers[move]] = 1
        return {"observation": numbers, "action_mask": mask}

    def _planes(self, facts: Facts) -> tuple[list[int], int]:
        """The planes as masks, and the suits that each seat is out of, four bits a seat."""
        choice, plays = facts.choice, facts.plays
        trumps = SUIT_MASKS[choice.trump] if choice and choice.trump else 0
        earlier, trick = [0, 0, 0, 0], [0, 0, 0, 0]
        out_of, leader, winners, led = 0, facts.leader - facts.seat & 3, _ALL, 0
        for start in range(0, len(plays), 4):
            cards: tuple[Card, ...] = plays[start : start + 4]
            into = earlier if len(cards) == 4 else trick
            led, winners, seat = SUIT_MASKS[cards[0].suit], _ALL, leader
            for card in cards:
                bit = card.bit
                into[seat] |= bit
                if not bit & led:
                    out_of |= _SUIT_FLAGS[cards[0].suit] << 4 * seat
                if bit & winners:
                    leader, above = seat, -2 * bit
                    winners = trumps & above if bit & trumps else led & above | trumps
                seat = seat + 1 & 3
        if not len(plays) & 3:
            led, winners = 0, _ALL
        unseen = self._deck & ~(facts.held + sum(earlier) + sum(trick))
        scoring = self._scoring[choice.contract] if choice else 0
        of_the_deck = [mask & self._deck for mask in (led, winners, trumps, scoring)]
        return [facts.held, unseen, *trick[1:], *earlier, *of_the_deck], out_of

    def _match_so_far(self, situation: Situation, seat: int) -> tuple[int, list[float]]:
        """What stays the same through a hand: the contracts open to each seat, and the counts."""
        contracts, hands = [c.id for c in self._rules.contracts], self._rules.hands
        left = situation.choices_left[seat:] + situation.choices_left[:seat]
        open_to = 0
        for place, choices in enumerate(left):
            for contract in choices.contracts:
                open_to |= 1 << place * len(contracts) + contracts.index(contract)
        played = [hand.choice.contract for hand in situation.history if not hand.void]
        scores = situation.scores[seat:] + situation.scores[:seat]
        return open_to, [
            *[played.count(contract) / hands for contract in contracts],
            situation.hand_number / hands,
            *[score / (hands * self._largest_hand) for score in scores],
        ]


def _stake(contract: Contract) -> int:
    return sum(map(abs, (*contract.card_points.values(), *contract.trick_points)))
