"""Cards. Outside the engine they are readable objects; inside, sets of them are bitmasks."""

from collections.abc import Iterable
from typing import Final

SEATS: Final = range(4)
SUITS: Final = ("C", "D", "H", "S")
RANKS: Final = "23456789TJQKA"
SUIT_SIGNS: Final = dict(zip(SUITS, "♣♦♥♠", strict=True))

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_ONE_SUIT = (1 << 13) - 1
SUIT_MASKS: Final = {suit: _ONE_SUIT << 13 * place for place, suit in enumerate(SUITS)}


class Card(str):
    """A card, equal to its two letters: `Card("QS") == "QS"`.

    Cards compare by rank and then by suit, so `max(cards)` is the highest.
    """

    __slots__ = ("bit", "id", "rank", "suit")

    id: int
    """0 to 51: clubs, diamonds, hearts, spades, each from the two up."""
    bit: int
    rank: int
    """2 to 14: the jack is 11 and the ace 14."""
    suit: str

    def __new__(cls, text: str) -> "Card":
        name = str(text).strip().upper().replace("10", "T").translate(_SUIT_LETTERS)
        if name not in CARDS:
            raise ValueError(f"{text!r} is not a card; write its rank and suit, like 'QS' or 'TD'")
        return CARDS[name]

    @property
    def pretty(self) -> str:
        """As printed on the card: "Q♠", "10♦"."""
        return self[0].replace("T", "10") + SUIT_SIGNS[self.suit]

    def __repr__(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __lt__(self, other: str) -> bool:
        return _STRENGTH[self] < _STRENGTH[other]

    def __le__(self, other: str) -> bool:
        return _STRENGTH[self] <= _STRENGTH[other]

    def __gt__(self, other: str) -> bool:
        return _STRENGTH[self] > _STRENGTH[other]

    def __ge__(self, other: str) -> bool:
        return _STRENGTH[self] >= _STRENGTH[other]


def _make_card(number: int) -> Card:
    suit, rank = divmod(number, 13)
    card = str.__new__(Card, RANKS[rank] + SUITS[suit])
    card.id, card.bit, card.rank, card.suit = number, 1 << number, rank + 2, SUITS[suit]
    return card


DECK: Final = tuple(map(_make_card, range(52)))
CARDS: Final[dict[str, Card]] = {str(card): card for card in DECK}
_STRENGTH = {str(card): card.rank * 4 + card.id // 13 for card in DECK}


class _SuitHoldings(dict[int, tuple[Card, ...]]):
    """The cards of each one-suit mask, worked out on first use to keep the import fast."""

    def __missing__(self, mask: int) -> tuple[Card, ...]:
        highest = DECK[mask.bit_length() - 1]
        self[mask] = cards = (*self[mask ^ highest.bit], highest)
        return cards


HOLDINGS: Final = _SuitHoldings({0: ()})
CLUBS, DIAMONDS, HEARTS, SPADES = SUIT_MASKS.values()


def cards_of(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, in deck order."""
    return (
        HOLDINGS[mask & CLUBS]
        + HOLDINGS[mask & DIAMONDS]
        + HOLDINGS[mask & HEARTS]
        + HOLDINGS[mask & SPADES]
    )


def mask_of(cards: str | Iterable[str]) -> int:
    """The mask of some cards, or of text such as "QS 4H"."""
    mask = 0
    for card in cards.split() if isinstance(cards, str) else cards:
        mask |= (CARDS.get(card) or Card(card)).bit
    return mask


def rank_mask(ranks: str) -> int:
    """Every card of these ranks: `rank_mask("JK")`."""
    return mask_of(rank + suit for rank in ranks for suit in SUITS)


def trick_winner(cards: Iterable[Card], trump: str | None) -> int:
    """Which of a trick's cards, counted from the lead, wins it so far."""
    best, *others = cards
    winner = 0
    for place, card in enumerate(others, 1):
        if card.rank > best.rank if card.suit == best.suit else card.suit == trump:
            best, winner = card, place
    return winner
