"""Plays by rules of thumb. It knows a contract by its points, so it suits any ruleset."""

from arena.sdk import Bot, Card, Choice, Contract, View, serve

JACK = 11


class Heuristic(Bot):
    def choose_contract(self, view: View[Choice]) -> Choice:
        return max(view.legal, key=lambda choice: promise(view, choice))

    def play_card(self, view: View[Card]) -> Card:
        contract = view.contract
        if contract.total > 0 and contract.card_points:
            return play_to_gather(view)
        if contract.total > 0 and not contract.trick_points[len(view.tricks)]:
            # This trick is worth nothing: high cards are kept for those that pay.
            return min(view.legal, key=lambda card: (height(view, card), card))
        if contract.total > 0:
            return follow_to_win(view) if view.trick else lead_to_win(view)
        if not contract.card_points and not any(contract.trick_points[len(view.tricks) :][:2]):
            # This trick and the next are free: time to be rid of high cards.
            return max(view.legal, key=lambda card: height(view, card))
        return follow_to_lose(view) if view.trick else lead_to_lose(view)


def promise(view: View[Choice], choice: Choice) -> float:
    """Roughly how much better than an equal share these cards do in a contract."""
    contract = view.rules.contract(choice.contract)
    suits = {suit: [card for card in view.hand if card.suit == suit] for suit in "CDHS"}
    if contract.total > 0:
        honours = sum(max(0, card.rank - JACK) for card in view.hand) / 3.5
        tricks = honours + 0.9 * len(suits.get(choice.trump, ())) - 1.2
        # A seat has few hands that pay, so it waits for cards that take five tricks.
        return contract.total * (tricks - 4.2) / 13
    dangers = [danger(contract, suit, cards) for suit, cards in suits.items()]
    return contract.total * (sum(dangers) + 0.1 * len(suits.get(choice.trump, ())) - 0.3) * 0.6


def danger(contract: Contract, suit: str, cards: list[Card]) -> float:
    """The share of a penalty that these cards of one suit, from low to high, may bring."""
    points = [p for card, p in contract.card_points.items() if Card(card).suit == suit]
    in_all = sum(contract.card_points.values())
    stake = 0.1 + 0.6 * sum(points) / in_all if in_all else 0.25
    # Each low card guards the ones above it for a round.
    exposed = [max(0, card.rank - 4 - 2.5 * guards) / 7 for guards, card in enumerate(cards)]
    return stake * sum(exposed)


def height(view: View[Card], card: Card) -> float:
    """The share of its suit's unseen cards that a card beats; 1 if there are none."""
    rivals = [other for other in view.unseen if other.suit == card.suit]
    return sum(other < card for other in rivals) / len(rivals) if rivals else 1


def cost(view: View[Card], card: Card) -> int:
    return -view.contract.card_points.get(card, 0)


def length(view: View[Card], card: Card) -> int:
    return sum(other.suit == card.suit for other in view.hand)


def lead_to_lose(view: View[Card]) -> Card:
    return min(view.legal, key=lambda card: (height(view, card), length(view, card), card))


def follow_to_lose(view: View[Card]) -> Card:
    if losers := [card for card in view.legal if not view.would_win(card)]:
        return max(losers, key=lambda card: (cost(view, card), height(view, card), card))
    cheapest = min(cost(view, card) for card in view.legal)
    winners = [card for card in view.legal if cost(view, card) == cheapest]
    beyond_help = len(view.trick) == 3 or height(view, min(winners)) == 1
    return max(winners) if beyond_help else min(winners)


def lead_to_win(view: View[Card]) -> Card:
    ruffers = [out for s, out in enumerate(view.out_of) if s != view.seat and view.trump not in out]
    masters = [card for card in view.legal if height(view, card) == 1]
    if safe := [card for card in masters if not any(card.suit in out for out in ruffers)]:
        return max(safe, key=lambda card: (card.suit == view.trump, card))
    return least_useful(view, view.legal)


def follow_to_win(view: View[Card]) -> Card:
    winners = [card for card in view.legal if view.would_win(card)]
    if winners and (len(view.trick) == 3 or winners[0].suit != view.trick[0].card.suit):
        return min(winners)
    masters = [card for card in winners if height(view, card) == 1]
    return min(masters) if masters else least_useful(view, view.legal)


def play_to_gather(view: View[Card]) -> Card:
    """Some cards pay: bring your own home, catch the others', and give none away."""
    winners = [card for card in view.legal if view.would_win(card)]
    last = len(view.trick) == 3
    sure = [card for card in winners if last or height(view, card) == 1]
    on_table = any(cost(view, card) for _, card in view.trick)
    if sure and (on_table or not last or any(cost(view, card) for card in sure)):
        return min(sure, key=lambda card: (cost(view, card), card))
    if winners and on_table:
        return max(winners)
    return min(view.legal, key=lambda card: (-cost(view, card), card))


def least_useful(view: View[Card], cards: tuple[Card, ...]) -> Card:
    """A low card of a short suit: an empty suit lets trumps in."""
    return min(cards, key=lambda card: (card.suit == view.trump, card.rank + length(view, card)))


if __name__ == "__main__":
    serve(Heuristic())
