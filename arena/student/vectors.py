"""Hands with the engine's answers, for testing another engine. docs/vectors.md has the format."""

from collections.abc import Callable, Iterator
from random import Random

from arena.king import Card, Clock, Contract, Hand, Ruleset, View, king_rules
from arena.king.cards import SEATS, cards_of, rank_mask
from arena.king.facts import Facts, Situation
from arena.king.rules import ChoicesLeft, HandResult
from arena.king.sampling import Sampler
from arena.wire.lines.rules import rules_to_lines
from arena.wire.lines.words import NOTHING, choice_to_word, line, to_word

# Between them and the presets, every house rule has each of its values.
_HOUSE_RULES = {
    "forced_drop": True,
    "rifki_discard": "king",
    "trumps_must_be_broken": "by_any_trump",
    "must_overtrump": True,
    "first_lead": "two_of_diamonds",
    "even_split_voids": ["no_men"],
    "points": {"rifki": -400, "no_last_two": -140},
}
_SHARE_OF_VIEWS = 0.15
_MOST_TRIES = 1000
_TOP_THREE = rank_mask("QKA")


def standard_rulesets() -> list[tuple[Ruleset, bool]]:
    """Each with whether an engine can know its duties."""
    known = [*map(king_rules, ("dejenere", "classic", "russian"))]
    known.append(king_rules("dejenere", _HOUSE_RULES))
    return [*((rules, True) for rules in known), (_unknown(known[0]), False)]


def vectors(rules: Ruleset, exact: bool, seed: str, hands: int) -> Iterator[str]:
    """The rules, `hands` random hands of each contract, and one of each rare kind."""
    yield rules_to_lines(rules)
    yield line("exact", int(exact))
    rng = Random(f"{seed}:{rules.name}")
    for contract in rules.contracts:
        chosen = [_random_hand(rules, contract, rng) for _ in range(hands)]
        for wanted in _rare_kinds(contract):
            tries = (_random_hand(rules, contract, rng) for _ in range(_MOST_TRIES))
            if found := next(filter(wanted, tries), None):
                chosen.append(found)
        for hand in chosen:
            yield from _hand_lines(hand, exact, rng)


def view_of(hand: Hand, first_of_match: bool, choosing: bool = False) -> View[Card]:
    """What the seat to play knows, or the declarer before the choice."""
    seat = hand.declarer if choosing else hand.to_play
    zeros = (0, 0, 0, 0)
    history = () if first_of_match else (HandResult(hand.declarer, hand.choice, zeros, "misdeal"),)
    left = (ChoicesLeft({hand.contract.kind: 1}, (hand.contract.id,)),) * 4
    situation = Situation(hand.rules, 0, hand.declarer, zeros, history, left)
    choice, leader = (None, seat) if choosing else (hand.choice, hand.leaders[0])
    plays, points = tuple(hand.plays), tuple(hand.points)
    facts = Facts(situation, seat, hand.held[seat], choice, leader, plays, points, Clock())
    return View(hand.legal(), len(plays), facts)


def _unknown(like: Ruleset) -> Ruleset:
    """As a plugin's game looks to a bot: points alone, here under names that it has met."""
    contracts = tuple(
        Contract(c.id, c.name, c.kind, c.has_trump, c.card_points, c.trick_points)
        for c in like.contracts
    )
    return Ruleset("homemade", contracts, declaring=like.declaring, first_lead=like.first_lead)


def _rare_kinds(contract: Contract) -> Iterator[Callable[[Hand], bool]]:
    if contract.misdeals or contract.annulments:
        yield lambda hand: hand.void is not None
    if contract.has_trump and contract.on_lead:
        yield lambda hand: _leads_trumps_unbroken(hand, _TOP_THREE)
        yield lambda hand: _leads_trumps_unbroken(hand, ~_TOP_THREE)


def _leads_trumps_unbroken(hand: Hand, ranks: int) -> bool:
    return any(card.bit & hand.trumps & ranks for card in hand.plays[: hand.first_ruff : 4])


def _random_hand(rules: Ruleset, contract: Contract, rng: Random) -> Hand:
    # Sorted by `random`, which unlike `shuffle` is the same in every version of Python.
    deck = sorted(rules.deck, key=lambda _: rng.random())
    choice = min(contract.choices, key=lambda _: rng.random())
    hand = Hand(rules, choice, [deck[seat::4] for seat in SEATS], int(rng.random() * 4))
    hand.playout(rng)
    return hand


def _hand_lines(played: Hand, exact: bool, rng: Random) -> Iterator[str]:
    hand = Hand(played.rules, played.choice, played.deal, played.declarer)
    first_of_match = exact and hand.rules.declaring.first_declarer(hand.deal) == hand.declarer
    for seat in SEATS:
        yield line("deal", seat, *hand.cards(seat))
    yield line("first_of_match", int(first_of_match))
    yield line("hand", choice_to_word(hand.choice), hand.declarer, hand.to_play)
    for position, card in enumerate(played.plays):
        yield line("legal", hand.to_play, *hand.legal())
        # What a lead of trumps gives away is the hardest part of sampling.
        after_trump_lead = position % 4 == 1 and hand.led == hand.trumps
        if rng.random() < _SHARE_OF_VIEWS or after_trump_lead:
            yield from _view_lines(hand, first_of_match)
        yield line("play", card)
        hand.play(card)
    yield line("end", to_word(hand.void), *hand.scores)


def _view_lines(hand: Hand, first_of_match: bool) -> Iterator[str]:
    view = view_of(hand, first_of_match)
    yield line("unseen", *view.unseen)
    yield line("out_of", *("".join(sorted(suits)) or NOTHING for suits in view.out_of))
    yield line("winning", *(view.winning or ()))
    yield line("would_win", *filter(view.would_win, view.hand))
    for seat, cards in enumerate(Sampler(view.facts).may_hold()):
        yield line("may_hold", seat, *cards_of(cards & ~hand.played))
