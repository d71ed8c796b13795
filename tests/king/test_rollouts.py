"""Rollouts finish any hand, and play for what its points ask."""

import pytest
from hypothesis import example, given, settings

from arena.sdk import Choice, Hand, Match, distinct_cards, king_rules, rollout, view_of
from tests.king.tables import any_rules, position, seeds

RUSSIAN = king_rules("russian")


@given(any_rules, seeds)
@example(RUSSIAN, 0)
@settings(max_examples=10)
def test_a_rollout_gives_out_every_point_of_any_contract(rules, seed):
    deal = Match(rules, str(seed)).deal
    for contract in rules.contracts:
        hand = Hand(rules, contract.choices[0], deal)
        points = rollout(hand)
        assert hand.over
        assert sum(points) == (contract.total if hand.plays else 0)


@pytest.mark.parametrize(
    ("contract", "deal", "points"),
    [
        # The queen is kept from the ace's trick, and then takes her own.
        ("take_queens", ["AS 7S", "QS 8S", "9S 7C", "TS 8C"], (0, 4, 0, 0)),
        ("no_queens", ["AS KS", "QS 8S", "9S 7C", "TS 8C"], (-4, 0, 0, 0)),
        # The ace is kept for a trick that pays.
        ("take_last_two", ["AS KS 7S", "QS 8S 9S", "7C 8C 9C", "7D 8D 9D"], (16, 0, 0, 0)),
    ],
)
def test_a_rollout_knows_what_pays(contract, deal, points):
    assert rollout(Hand(RUSSIAN, Choice(contract), deal)) == points


def test_cards_in_a_run_are_one_unless_they_score_apart():
    hand = position("no_queens", "TS JS QS 2S | 3S 2C 3C 4C | 5C 6C 7C 8C | 2D 3D 4D 5D", "")
    assert distinct_cards(view_of(hand)) == ["2S", "TS", "QS"]
