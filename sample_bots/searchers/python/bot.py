"""A bot that searches: it tries each move on many guesses at the hidden cards.

`view.sample()` deals the unseen cards so that they agree with all that was played, and `rollout`
finishes that hand with every seat following simple habits. The guesses come from `view.rng`, and
their number is fixed, so games repeat exactly. More guesses play better and take longer.
"""

from arena.sdk import Bot, Card, Choice, Hand, View, distinct_cards, rollout, serve

GUESSES = 30


class MyBot(Bot):
    def choose_contract(self, view: View[Choice]) -> Choice:
        """Called when you are the declarer."""
        gains = dict.fromkeys(view.legal, 0.0)
        for _ in range(GUESSES):
            guess = view.sample(view.legal[0], approximate=True)
            for choice in gains:
                hand = Hand(guess.rules, choice, guess.deal, view.seat)
                # A penalty that you pass over is played later, so compare with an equal share.
                # Hands that pay are few: keep them for cards that take well over a quarter.
                total = hand.contract.total
                fair = total * (0.33 if total > 0 else 0.25)
                gains[choice] += 0 if hand.void else rollout(hand)[view.seat] - fair
        return max(gains, key=gains.get)

    def play_card(self, view: View[Card]) -> Card:
        """Called on your turn. Every card meets the same guesses, so luck cancels out."""
        points = dict.fromkeys(distinct_cards(view), 0)
        for _ in range(GUESSES if len(points) > 1 else 0):
            guess = view.sample(approximate=True)
            for card in points:
                hand = guess.clone()
                hand.play(card)
                points[card] += rollout(hand)[view.seat]
        return max(points, key=points.get)


if __name__ == "__main__":
    serve(MyBot())
