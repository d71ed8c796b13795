"""Guesses at the hidden cards that agree with all that one seat has seen.

The rules themselves are asked what each card played gave away: a seat cannot hold a card that
would have made one of its plays illegal. Among the deals that remain, all are equally likely.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product
from math import comb, prod
from random import Random
from typing import NamedTuple

from arena.king.cards import SEATS, Card, cards_of, mask_of, rank_mask
from arena.king.declaring import DeclarerLeads, Quotas
from arena.king.facts import Facts, split_tricks
from arena.king.hand import Hand, Outline, Ruleset
from arena.king.rules import Choice, Deal, IllegalMove

_TWO_OF_DIAMONDS = mask_of("2D")
_TOP_THREE = rank_mask("QKA")
_MOST_TRIES = 10_000
_ANY_CARD = -1


class _Moment(NamedTuple):
    """Just before a seat played `card`, holding `later`: that card and its later ones."""

    hand: Hand
    card: Card
    later: int


class _Layout(NamedTuple):
    """Each seat has its `sure` cards, and each pile is shared out in the given numbers."""

    sure: Deal
    piles: tuple[tuple[list[int], tuple[tuple[int, int], ...]], ...]

    def deal(self, rng: Random) -> Deal:
        deal = list(self.sure)
        for bits, shares in self.piles:
            rest = sorted(bits, key=lambda _: rng.random())
            for seat, count in shares:
                deal[seat] += sum(rest[:count])
                del rest[:count]
        return tuple(deal)


class Sampler:
    """Works out the possible deals of one view. Raises ValueError if there is none."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        rules = facts.situation.rules
        self._exact = isinstance(rules, Ruleset)
        self._rules = rules if isinstance(rules, Ruleset) else _approximate(rules)
        self._others = [seat for seat in SEATS if seat != facts.seat]
        self._size = len(rules.deck) // 4
        tricks, open_trick = split_tricks(
            facts.plays, facts.leader, facts.choice.trump if facts.choice else None
        )
        self._known = [facts.held if seat == facts.seat else 0 for seat in SEATS]
        for plays in (*(trick.plays for trick in tricks), open_trick):
            for seat, card in plays:
                self._known[seat] |= card.bit
        self._unseen = mask_of(rules.deck) & ~sum(self._known)
        own = self._known[facts.seat].bit_count()
        if own != self._size or self._unseen.bit_count() != sum(self._room(self._known)):
            raise ValueError(
                "the view's cards do not add up to a quarter of the deck for each seat"
            )
        self._moments = self._find_moments()
        found = list(self._find_layouts())
        # A position that was set up by hand may have any leader and any declarer.
        found = [one for one in found if self._seating_fits(one[1].sure)] or found
        if not found:
            raise ValueError("no deal agrees with the cards that were played")
        self._layouts = [layout for _, layout in found]
        self._weights = list(accumulate(float(ways) for ways, _ in found))

    def hand(self, choice: Choice, rng: Random) -> Hand:
        """The hand at the view's position, or at its start if the contract is still open."""
        facts = self._facts
        for _ in range(_MOST_TRIES):
            deal = rng.choices(self._layouts, cum_weights=self._weights)[0].deal(rng)
            leader = facts.leader if facts.choice else None
            hand = Hand(self._rules, choice, deal, facts.situation.declarer, leader)
            if facts.choice and hand.over:
                continue  # A misdeal, and there was none.
            try:
                for card in facts.plays:
                    hand.play(card)
            except IllegalMove:
                continue  # Only a plugin's rule can need several hidden cards at once.
            return hand
        raise ValueError("no deal agrees with the cards that were played")

    def may_hold(self) -> Deal:
        """By seat, the cards that it can have been dealt. A rule of misdeals may narrow them."""
        cards = [0, 0, 0, 0]
        for sure, piles in self._layouts:
            cards = [so_far | own for so_far, own in zip(cards, sure, strict=True)]
            for bits, shares in piles:
                for seat, count in shares:
                    cards[seat] |= sum(bits) if count else 0
        return tuple(cards)

    def _room(self, sure: list[int]) -> list[int]:
        return [self._size - sure[seat].bit_count() for seat in self._others]

    def _find_moments(self) -> list[list[_Moment]]:
        facts = self._facts
        moments: list[list[_Moment]] = [[] for _ in SEATS]
        if facts.choice and facts.plays:
            shares = tuple(zip(self._others, self._room(self._known), strict=True))
            any_deal = _Layout(tuple(self._known), ((_bits(self._unseen), shares),)).deal(Random(0))
            hand = Hand(self._rules, facts.choice, any_deal, facts.situation.declarer, facts.leader)
            hand.over = False
            for card in facts.plays:
                seat = hand.to_play
                if seat != facts.seat:
                    moments[seat].append(
                        _Moment(hand.clone(), card, self._known[seat] & ~hand.played)
                    )
                hand.allowed = _ANY_CARD
                hand.play(card)
        return moments

    def _pivots(self) -> list[int]:
        """Cards whose place must be fixed first, because holding them can also be required.

        The 2♦ may have decided who declares or leads, and a lead of one of the top three trumps
        may have been koz toplama. With these placed, more cards only ever forbid more.
        """
        pivots = _TWO_OF_DIAMONDS
        for moments in self._moments:
            for hand, card, _ in moments:
                if not hand.led and card.bit & hand.trumps & _TOP_THREE:
                    pivots |= hand.trumps & _TOP_THREE
        return _bits(pivots & self._unseen)

    def _find_layouts(self) -> Iterator[tuple[int, _Layout]]:
        pivots = self._pivots()
        free = self._unseen - sum(pivots)

        @cache
        def may_hold(seat: int, sure: int) -> int | None:
            return _may_hold(self._moments[seat], sure & self._unseen, free)

        for holders in product(self._others, repeat=len(pivots)):
            sure = self._known[:]
            for seat, bit in zip(holders, pivots, strict=True):
                sure[seat] |= bit
            a, b, c = (may_hold(seat, sure[seat]) for seat in self._others)
            if a is not None and b is not None and c is not None and a | b | c == free:
                yield from self._share_out(sure, a, b, c)

    def _share_out(self, sure: list[int], a: int, b: int, c: int) -> Iterator[tuple[int, _Layout]]:
        """Each way to size the shares of the cards that two seats could hold, and its deals."""
        seat_a, seat_b, seat_c = self._others
        sure[seat_a] |= a & ~(b | c)
        sure[seat_b] |= b & ~(a | c)
        sure[seat_c] |= c & ~(a | b)
        room_a, room_b, room_c = self._room(sure)
        piles = [_bits(mask) for mask in (a & b & ~c, b & c & ~a, c & a & ~b, a & b & c)]
        ab, bc, ca, abc = map(len, piles)
        for i, j, k in product(range(ab + 1), range(bc + 1), range(ca + 1)):
            rest = (room_a - i - (ca - k), room_b - j - (ab - i), room_c - k - (bc - j))
            if min(rest) < 0:
                continue
            shares = (
                ((seat_a, i), (seat_b, ab - i)),
                ((seat_b, j), (seat_c, bc - j)),
                ((seat_c, k), (seat_a, ca - k)),
                tuple(zip(self._others, rest, strict=True)),
            )
            ways = prod(map(comb, (ab, bc, ca, abc, abc - rest[0]), (i, j, k, rest[0], rest[1])))
            shared = tuple(pile for pile in zip(piles, shares, strict=True) if pile[0])
            yield ways, _Layout(tuple(sure), shared)

    def _seating_fits(self, sure: Deal) -> bool:
        """Whether the 2♦ is where the first declarer and the first leader show it to be."""
        facts, rules = self._facts, self._rules
        situation = facts.situation
        if not self._exact or not sum(sure) & _TWO_OF_DIAMONDS:
            return True
        opens_a_match = situation.choices_left and not situation.history
        if opens_a_match and rules.declaring.first_declarer(sure) != situation.declarer:
            return False
        return not facts.choice or rules.first_lead.leader(sure, situation.declarer) == facts.leader


def _may_hold(moments: list[_Moment], sure: int, candidates: int) -> int | None:
    """The candidates that a seat can hold beside `sure`; None if it cannot hold `sure` itself."""
    for hand, card, later in moments:
        held = later | sure
        if not _is_legal(hand, card, held | candidates):
            if not _is_legal(hand, card, held):
                return None
            candidates = sum(bit for bit in _bits(candidates) if _is_legal(hand, card, held | bit))
    return candidates


def _is_legal(hand: Hand, card: Card, held: int) -> bool:
    contract, following = hand.contract, held & hand.led
    hand.held[hand.to_play] = held
    duties = contract.on_follow if following else contract.on_discard
    allowed = hand._narrow(following or held, duties if hand.led else contract.on_lead)
    return bool(allowed & card.bit)


def _bits(mask: int) -> list[int]:
    return [card.bit for card in cards_of(mask)]


def _approximate(outline: Outline) -> Ruleset:
    """The outline's points, with no duty but to follow suit, and played to the last card."""
    return Ruleset(
        name=outline.name,
        contracts=outline.contracts,
        deck=outline.deck,
        declaring=Quotas(),
        first_lead=DeclarerLeads(),
    )
