"""Finishes a hand quickly and tolerably well, with every seat following simple habits.

Sets of cards are masks here. Within a suit a higher card is a higher bit, so `mask & -mask` is
the lowest card, `mask.bit_length() - 1` the highest, and `mask & -top` those that beat `top`.
"""

from operator import attrgetter

from arena.king.cards import DECK, SUIT_MASKS, Card, cards_of
from arena.king.hand import Hand
from arena.king.view import View

_RANK = attrgetter("rank")
_SUITS = tuple(SUIT_MASKS.values())


def rollout(hand: Hand) -> tuple[int, ...]:
    """Plays the hand to its end, and returns the points taken, by seat.

    Each seat looks only at its own cards and at those played, and knows a contract by its points.
    An even split keeps its equal shares, since the hand that replaces it is worth about that.
    """
    contract = hand.contract
    if contract.total <= 0:
        _play_to_lose(hand)
    elif hand.trumps or (contract.trick_points and all(contract.trick_points)):
        _play_to_win(hand)
    else:
        _play_to_gather(hand)
    return tuple(hand.points)


def distinct_cards(view: View[Card]) -> list[Card]:
    """One of each run of legal cards that score alike and have no live card between them."""
    points = view.contract.card_points if view.contract else {}
    live = sorted([*view.unseen, *view.hand, *(card for _, card in view.trick)], key=lambda c: c.id)
    return [
        card
        for below, card in zip([None, *live], live, strict=False)
        if card in view.legal
        and not (
            below
            and below in view.legal
            and below.suit == card.suit
            and points.get(below) == points.get(card)
        )
    ]


def _play_to_lose(hand: Hand) -> None:
    penalties, trick_points = hand.contract.scoring_cards, hand.contract.trick_points
    play = hand.play
    while allowed := hand.allowed:
        led = hand.led
        if not allowed & (allowed - 1):
            play(DECK[allowed.bit_length() - 1])
        elif not penalties and not any(trick_points[len(hand.plays) // 4 :][:2]):
            play(max(cards_of(allowed), key=_RANK))
        elif allowed & led:
            if under := allowed & (hand.top - 1):
                play(DECK[(under & penalties or under).bit_length() - 1])
            else:
                cheap = allowed & ~penalties or allowed
                last = len(hand.plays) & 3 == 3
                play(DECK[(cheap if last else cheap & -cheap).bit_length() - 1])
        elif led:
            play(max(cards_of(allowed & penalties or allowed), key=_RANK))
        else:
            play(DECK[_safest_lead(allowed, ~(hand.played | hand.held[hand.to_play]))])


def _safest_lead(allowed: int, unseen: int) -> int:
    best, least = 0, 2.0
    for suit in _SUITS:
        if own := allowed & suit:
            low, rivals = own & -own, unseen & suit
            beaten = ((rivals & (low - 1)).bit_count() + 0.1) / (rivals.bit_count() + 0.1)
            if beaten < least:
                best, least = low, beaten
    return best.bit_length() - 1


def _play_to_win(hand: Hand) -> None:
    trumps, play = hand.trumps, hand.play
    while allowed := hand.allowed:
        led, top = hand.led, hand.top
        if not allowed & (allowed - 1):
            cards = allowed
        elif allowed & led:
            winners = allowed & -top if top & led else 0
            if len(hand.plays) & 3 != 3:
                rivals = led & ~(hand.played | allowed)
                winners &= -(1 << rivals.bit_length())
            cards = winners or allowed
        elif led and allowed & trumps:
            cards = allowed & trumps
            cards = (cards & -top if top & trumps else 0) or cards
        else:
            cards = 0 if led else _master(allowed, ~(hand.played | hand.held[hand.to_play]))
            cards = cards or min(cards_of(allowed & ~trumps or allowed), key=_RANK).bit
        play(DECK[(cards & -cards).bit_length() - 1])


def _play_to_gather(hand: Hand) -> None:
    """Only some cards or some tricks pay, so high cards are kept for those."""
    prizes, trick_points, play = hand.contract.scoring_cards, hand.contract.trick_points, hand.play
    while allowed := hand.allowed:
        led, held = hand.led, hand.held[hand.to_play]
        unseen = ~(hand.played | held)
        pays = hand.trick & prizes or (trick_points[-held.bit_count()] if trick_points else 0)
        cards = 0
        if allowed & led:
            winners = allowed & -hand.top
            last = len(hand.plays) & 3 == 3
            sure = winners if last else winners & -(1 << (led & unseen).bit_length())
            cards = sure & prizes
            if not cards and (pays or (not last and prizes & unseen)):
                cards = sure or (pays and winners and 1 << winners.bit_length() - 1)
        elif not led and (pays or prizes):
            cards = _master(allowed & prizes, unseen) or _master(allowed, unseen)
        cards = cards or min(cards_of(allowed & ~prizes or allowed), key=_RANK).bit
        play(DECK[(cards & -cards).bit_length() - 1])


def _master(allowed: int, unseen: int) -> int:
    """A card that no unseen one of its suit beats, from the suit least likely to be ruffed."""
    best, most = 0, -1
    for suit in _SUITS:
        own, rivals = allowed & suit, unseen & suit
        if own > rivals and rivals.bit_count() > most:
            best, most = 1 << own.bit_length() - 1, rivals.bit_count()
    return best
