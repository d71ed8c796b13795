"""Your bot is these two methods. Each must return one entry of `view.legal`.

`view` is all that your seat knows. A card has a `rank` (2 to 14) and a `suit`, and equals its two
letters: "QS" is the queen of spades. Take all your randomness from `view.rng`, and games repeat
exactly. Whatever you print goes to your log.
"""

from arena.sdk import Bot, Card, Choice, View, serve


class MyBot(Bot):
    def choose_contract(self, view: View[Choice]) -> Choice:
        """Called when you are the declarer."""
        suits = [card.suit for card in view.hand]
        for choice in view.legal:
            if suits.count(choice.trump) >= 5:
                return choice
        return view.rng.choice(view.legal)

    def play_card(self, view: View[Card]) -> Card:
        """Called on your turn. This one plays high when the contract pays, and else low."""
        return max(view.legal) if view.contract.total > 0 else min(view.legal)


if __name__ == "__main__":
    serve(MyBot())
