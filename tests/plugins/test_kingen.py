"""The example's rules."""

import pytest
from hypothesis import given, settings

from arena.king import Choice, Hand, RulesError
from tests.king.tables import cards, played_match, seeds
from tests.plugins.example import KINGEN, MODULES, private_imports

RULES = KINGEN.build({})


@given(seeds)
@settings(max_examples=15)
def test_ten_hands_in_a_fixed_order_give_52_each_way(seed):
    hands = played_match(RULES, seed).hands
    assert [(hand.choice.contract, sum(hand.scores)) for hand in hands] == [
        ("tricks", -13),
        ("hearts", -13),
        ("men", -8),
        ("queens", -8),
        ("king", -5),
        ("seventh_and_last", -5),
        *[("trump", 13)] * 4,
    ]
    assert [(h.declarer, h.leader) for h in hands] == [(n % 4, (n + 1) % 4) for n in range(10)]
    assert RULES.contract("seventh_and_last").trick_points[6::6] == (-2, -3)


@pytest.mark.parametrize(
    ("contract", "holds", "plays", "expected"),
    [
        ("men", "9C 2D 3D | JH KS QD | 4D 5D 6D | 7D 8D 9D", "9C", "JH KS"),
        ("king", "9C 2D 3D | KH 4H AS | 4D 5D 6D | 7D 8D 9D", "9C", "KH"),
        ("hearts", "AC 2H 3D | 3H 4H AS | 4D 5D 6D | 7D 8D 9D", "AC 3H 4D 7D", "3D"),
        ("king", "2H 3H | 4H AS | 4D 5D | 7D 8D", "", "2H 3H"),
        ("trump S", "9C 2D 3D | 5S 4D 5D | 2S KS AD | 7D 8D 9D", "9C", "5S"),
        ("trump S", "9C 2D 3D | 5S 4D 5D | 2S KS AD | 7D 8D 9D", "9C 5S", "KS"),
        ("trump S", "9S 2D | 2S KS | 4D 5D | 7D 8D", "9S", "2S KS"),
    ],
)
def test_duties(contract, holds, plays, expected):
    hand = Hand(RULES, Choice(*contract.split()), holds.split("|"), declarer=3)
    for card in plays.split():
        hand.play(card)
    assert set(hand.legal()) == cards(expected)


def test_the_split_can_be_changed():
    assert KINGEN.build({"seventh_trick": -3, "last_trick": -2}).warnings == ()
    assert "-1, not 0" in KINGEN.build({"seventh_trick": -3}).warnings[0]
    with pytest.raises(RulesError, match="whole number"):
        KINGEN.build({"last_trick": "3"})


def test_the_example_imports_only_the_public_api():
    assert private_imports(path.read_text("utf-8") for path in MODULES.glob("*.py")) == []
    assert private_imports(["from arena.plugins import loading"]) == ["arena.plugins.loading"]
