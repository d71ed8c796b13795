"""Plays by rules of thumb."""

from arena.sdk import Bot, Card, Choice, View, serve


class Heuristic(Bot):
    def choose_contract(self, view: View[Choice]) -> Choice:
        suits = [card.suit for card in view.hand]
        strong = sum(card.rank for card in view.hand) > 8 * len(view.hand)
        return max(view.legal, key=lambda c: suits.count(c.trump) if c.trump else 6 - 2 * strong)

    def play_card(self, view: View[Card]) -> Card:
        points, best = view.contract.card_points, view.winning
        if not best:
            return max(view.legal) if view.contract.total > 0 else min(view.legal)
        top = best.card
        wins = [c for c in view.legal if (c > top if c.suit == top.suit else c.suit == view.trump)]
        if view.contract.total > 0:
            return min(wins or view.legal)
        if ducks := [card for card in view.legal if card not in wins]:
            return max(ducks, key=lambda card: (-points.get(card, 0), card))
        return max(wins) if len(view.trick) == 3 else min(wins)


if __name__ == "__main__":
    serve(Heuristic())
