"""Tries each move on many guesses at the hidden cards, and takes the best on average."""

from collections.abc import Callable, Sequence
from math import ceil, log2
from typing import TypeVar

from playouts import play_to_lose, play_to_win

from arena.sdk import Bot, Card, Choice, Hand, View, serve

Move = TypeVar("Move")

# The work of one decision, counted in cards played and not in time, so that games repeat exactly.
CARDS_PER_DECISION = 30_000
# A guess at the hidden cards costs about as much as playing this many.
CARDS_PER_GUESS = 45
# The part of a move's time that is left for the answer to travel.
MARGIN = 0.4
# A hand that pays is worth keeping for cards that beat an equal share by this part of its points.
PATIENCE = 0.06


class MonteCarlo(Bot):
    def __init__(self, cards_per_decision: int = CARDS_PER_DECISION) -> None:
        self.cards_per_decision = cards_per_decision

    def choose_contract(self, view: View[Choice]) -> Choice:
        def try_choices(choices: Sequence[Choice]) -> list[float]:
            guess = view.sample(choices[0], approximate=True)
            hands = [Hand(guess.rules, choice, guess.deal, view.seat) for choice in choices]
            return [advantage(hand, view.seat) for hand in hands]

        return self.race(view, view.legal, try_choices)

    def play_card(self, view: View[Card]) -> Card:
        def try_cards(cards: Sequence[Card]) -> list[float]:
            guess, results = view.sample(approximate=True), []
            for card in cards:
                hand = guess.clone()
                hand.play(card)
                results.append(finish(hand)[view.seat])
            return results

        return self.race(view, distinct_cards(view), try_cards)

    def race(
        self, view: View, moves: Sequence[Move], trial: Callable[[Sequence[Move]], list[float]]
    ) -> Move:
        """All moves meet the same guesses, and each round drops the worse half of them."""
        totals = dict.fromkeys(moves, 0.0)
        rounds = ceil(log2(len(moves)))
        reserve = time_to_leave(view)
        for _ in range(rounds):
            trial_cost = CARDS_PER_GUESS + len(moves) * 4 * len(view.hand)
            for _ in range(ceil(self.cards_per_decision / rounds / trial_cost)):
                if view.time_left < reserve:
                    return max(moves, key=totals.get)
                for move, result in zip(moves, trial(moves), strict=True):
                    totals[move] += result
            moves = sorted(moves, key=totals.get, reverse=True)[: ceil(len(moves) / 2)]
        return moves[0]


def time_to_leave(view: View) -> float:
    """Seconds of this move that are not for thinking. A budget is spread over the hands left."""
    move, _, budget = view.clock
    if move is None:
        return 0
    decisions_left = 13 * (view.rules.hands - view.hand_number + 1)
    return move - (1 - MARGIN) * (move if budget is None else min(move, budget / decisions_left))


def finish(hand: Hand) -> list[int]:
    """The points taken. An even split keeps its equal shares: a new deal is worth about that."""
    (play_to_win if hand.contract.total > 0 else play_to_lose)(hand)
    return hand.points


def advantage(hand: Hand, seat: int) -> float:
    """Points above an equal share, since a penalty that is passed over is played later anyway."""
    total = hand.contract.total
    gain = 0.0 if hand.void else finish(hand)[seat] - total / 4
    return gain - PATIENCE * max(total, 0)


def distinct_cards(view: View[Card]) -> list[Card]:
    """One of each run of legal cards that score alike and have no live card between them."""
    points = view.contract.card_points
    live = sorted([*view.unseen, *view.hand, *(card for _, card in view.trick)], key=lambda c: c.id)
    return [
        card
        for below, card in zip([None, *live], live, strict=False)
        if card in view.legal
        and not (
            below in view.legal
            and below.suit == card.suit
            and points.get(below) == points.get(card)
        )
    ]


if __name__ == "__main__":
    serve(MonteCarlo())
