"""Tries each move on many guesses at the hidden cards, and takes the best on average."""

from collections.abc import Callable, Sequence
from math import ceil, log2
from typing import TypeVar

from arena.sdk import Bot, Card, Choice, Hand, View, distinct_cards, rollout, serve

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
                results.append(rollout(hand)[view.seat])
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
    decisions_left = len(view.rules.deck) // 4 * (view.rules.hands - view.hand_number + 1)
    return move - (1 - MARGIN) * (move if budget is None else min(move, budget / decisions_left))


def advantage(hand: Hand, seat: int) -> float:
    """Points above an equal share, since a penalty that is passed over is played later anyway."""
    total = hand.contract.total
    gain = 0.0 if hand.void else rollout(hand)[seat] - total / 4
    return gain - PATIENCE * max(total, 0)


if __name__ == "__main__":
    serve(MonteCarlo())
