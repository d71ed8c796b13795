"""Looks no further than the next card: high when tricks pay, low when they cost."""

from arena.sdk import Bot, Card, Choice, View, serve


class Greedy(Bot):
    def choose_contract(self, view: View[Choice]) -> Choice:
        """Trumps in its longest suit while it may, and then whatever is left."""
        suits = [card.suit for card in view.hand]
        return max(view.legal, key=lambda choice: suits.count(choice.trump))

    def play_card(self, view: View[Card]) -> Card:
        discarding = bool(view.trick) and view.legal[0].suit != view.trick[0].card.suit
        tricks_pay = view.contract.total > 0
        if tricks_pay and 0 in view.contract.trick_points[len(view.tricks) :]:
            return min(view.legal)  # Only later tricks pay.
        return max(view.legal) if tricks_pay != discarding else min(view.legal)


if __name__ == "__main__":
    serve(Greedy())
