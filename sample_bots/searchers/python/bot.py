"""Tries each move on many guesses at the hidden cards, and takes the best on average."""

from arena.sdk import Bot, Card, Choice, View, serve

GUESSES = 30


class MyBot(Bot):
    def choose_contract(self, view: View[Choice]) -> Choice:
        def worth(choice: Choice) -> float:
            hands = [view.sample(choice, approximate=True) for _ in range(GUESSES)]
            total = view.rules.contract(choice.contract).total
            return sum(h.playout(view.rng)[view.seat] - total / 4 for h in hands if not h.void)

        return max(view.legal, key=worth)

    def play_card(self, view: View[Card]) -> Card:
        totals = dict.fromkeys(view.legal, 0)
        for _ in range(GUESSES):
            guess = view.sample(approximate=True)
            for card in view.legal:
                hand = guess.clone()
                hand.play(card)
                totals[card] += hand.playout(view.rng)[view.seat]
        return max(view.legal, key=totals.__getitem__)


if __name__ == "__main__":
    serve(MyBot())
