"""Finishes a hand quickly and tolerably well, with every seat following simple habits.

Sets of cards are masks here. Within a suit a higher card is a higher bit, so `mask & -mask` is
the lowest card, `mask.bit_length() - 1` the highest, and `mask & -top` those that beat `top`.
"""

from operator import attrgetter

from arena.sdk import DECK, SUIT_MASKS, Hand, cards_of

_RANK = attrgetter("rank")
_SUITS = tuple(SUIT_MASKS.values())


def play_to_lose(hand: Hand) -> None:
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


def play_to_win(hand: Hand) -> None:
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


def _master(allowed: int, unseen: int) -> int:
    """A card that no unseen one of its suit beats, from the suit least likely to be ruffed."""
    best, most = 0, -1
    for suit in _SUITS:
        own, rivals = allowed & suit, unseen & suit
        if own > rivals and rivals.bit_count() > most:
            best, most = 1 << own.bit_length() - 1, rivals.bit_count()
    return best
