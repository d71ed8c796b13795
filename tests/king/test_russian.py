from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from arena.king import Choice, Hand, Match, RulesError, Ruleset, king_rules
from arena.king.describe import describe
from arena.wire.rules import rules_from_wire, rules_to_wire
from tests.king.tables import cards, played_match, seeds
from tests.king.test_rules_pages import rows

RUSSIAN = king_rules("russian")
SIX = ["tricks", "hearts", "boys", "queens", "last_two", "king"]


def worth(kind, number, trick):
    return {
        "tricks": 2,
        "hearts": 2 * sum(card.suit == "H" for card in trick),
        "boys": 4 * sum(card[0] == "J" for card in trick),
        "queens": 4 * sum(card[0] == "Q" for card in trick),
        "last_two": 8 * (number >= 7),
        "king": 16 * ("KH" in trick),
    }[kind]


@settings(max_examples=15)
@given(seeds)
def test_a_match_is_twelve_hands_in_order_scored_by_the_table(seed):
    match = played_match(RUSSIAN, seed)
    assert [hand.choice for hand in match.hands] == [
        Choice(f"{half}_{kind}") for half in ("no", "take") for kind in SIX
    ]
    assert sum(match.totals) == 0
    for number, hand in enumerate(match.hands):
        assert (hand.leader, hand.void, len(set(hand.plays))) == (number % 4, None, 32)
        assert min(card.rank for card in hand.plays) == 7
        scores, leader = [0] * 4, hand.leader
        for done in range(8):
            trick = hand.plays[4 * done : 4 * done + 4]
            leader = (leader + trick.index(max(c for c in trick if c.suit == trick[0].suit))) % 4
            scores[leader] += worth(SIX[number % 6], done + 1, trick) * (1 if number > 5 else -1)
        assert hand.scores == tuple(scores)


@pytest.mark.parametrize("half", ["no", "take"])
@pytest.mark.parametrize(
    ("kind", "holds", "plays", "expected"),
    [
        ("hearts", "7H 7C|8H 8C|9H 9C|TH TC", "", "7C"),
        ("hearts", "7H JH|8H 8C|9H 9C|TH TC", "", "7H JH"),
        ("hearts", "AC 7H 7S|8H 8S 8D|9H 9S 9D|TH TS TD", "AC 8H 9H TH", "7S"),
        ("hearts", "7H 7C|8H 8D|9H 9C|TH TC", "7C", "8H 8D"),
        ("king", "7H 7C|KH 8D|9H 9C|TH TC", "", "7C"),
        ("king", "7H 7C|KH 8D|9H 9C|TH TC", "7C", "KH"),
        ("king", "7H 7C|8H 8D|KH 9C|TH TC", "7C", "8H 8D"),
        ("king", "AH JH|KH 8H|9H 9C|TH TC", "AH", "KH 8H"),
        ("queens", "7H 7C|QH 8D|9H 9C|TH TC", "7C", "QH 8D"),
        ("boys", "7H 7C|JH 8D|9H 9C|TH TC", "", "7H 7C"),
    ],
)
def test_duties_hold_in_both_halves(half, kind, holds, plays, expected):
    hand = Hand(RUSSIAN, Choice(f"{half}_{kind}"), holds.split("|"))
    for card in plays.split():
        hand.play(card)
    assert set(hand.legal()) == cards(expected)


def test_nobody_is_asked_for_a_contract_and_every_view_can_be_sampled():
    match, rng = Match(RUSSIAN, "key"), Random(1)
    while not match.over:
        if not match.hand:
            assert len(match.legal()) == 1
        elif rng.random() < 0.2:
            assert match.view().sample().legal() == match.legal()
        match.play(rng.choice(match.legal()))


def test_a_house_rule_is_refused_at_its_place():
    with pytest.raises(RulesError, match="Remove forced_drop") as refusal:
        king_rules("russian", {"forced_drop": True})
    assert refusal.value.place == ("forced_drop",)


def test_a_bot_gets_its_code_but_not_in_place_of_a_plugin_of_that_name():
    assert rules_from_wire(rules_to_wire(RUSSIAN)) == RUSSIAN
    namesake = replace(RUSSIAN, contracts=RUSSIAN.contracts[:6])
    assert not isinstance(rules_from_wire(rules_to_wire(namesake)), Ruleset)


@pytest.mark.parametrize(("page", "language"), [("rules.md", "en"), ("rules.tr.md", "tr")])
def test_the_manual_has_its_points(page, language):
    scoring = {section.id: section.lines[0] for section in describe(RUSSIAN, language)}
    listed = [row for row in rows(page, 4) if row[1].startswith("take_")]
    assert [row[half] for half in (0, 1) for row in listed] == [c.id for c in RUSSIAN.contracts]
    for penalty, positive, points, _ in listed:
        each = points.split()[0 if language == "en" else -1]
        assert f"−{each} " in scoring[f"contract-{penalty}"]
        assert f"+{each} " in scoring[f"contract-{positive}"]
