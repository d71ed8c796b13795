"""Each switch by example, and the reading of switches."""

import pytest

from arena.king import Match, RulesError, king_rules
from tests.king.tables import cards, legal, position, whole_deal

ON_LEAD = "4H KH AS | 2D 3D 2H | 4D 5D 6D | 7D 8D 9D"
NO_CLUB = "9C 2D 3D | KH 4H AS | 5H 6H 2S | 7D 8D 9D"
UNBROKEN = "AS KS QS 2S 4D | 3S 4S 5S 5D 2C | 6S 7S 6D 7D 3C | 8S 8D 9D TD 4C"
ONLY_TRUMPS = "2S 3S 4S | 5S 6S 4D | 4C 5C 6C | 7C 8C TC"
COLLECTED = "AS 3S 6S 8S KS 4S 7S 8D QS 5S 6D 9D"

BREAK_HEARTS = {"hearts_must_be_broken": True}
DROP = {"forced_drop": True}
ANY_TRUMP = {"trumps_must_be_broken": "by_any_trump"}
OVERTRUMP = {"must_overtrump": True}


@pytest.mark.parametrize(
    ("changes", "contract", "holds", "plays", "expected"),
    [
        (BREAK_HEARTS, "no_hearts", ON_LEAD, "", "AS"),
        (BREAK_HEARTS, "rifki", ON_LEAD, "", "AS"),
        (DROP, "no_queens", "KC 2D | 3C QC | 4D 5D | 7D 8D", "KC", "QC"),
        (DROP, "no_men", "QC 2D 3D | 3C JC KC | 4D 5D 6D | 7D 8D 9D", "QC", "JC"),
        (DROP, "rifki", "2H 2D | AH 3D | KH 4H | 7D 8D", "2H AH", "KH"),
        ({"rifki_discard": "king"}, "rifki", NO_CLUB, "9C", "KH"),
        ({"rifki_discard": "king_else_heart"}, "rifki", NO_CLUB, "9C", "KH"),
        ({"rifki_discard": "king_else_heart"}, "rifki", NO_CLUB, "9C KH", "5H 6H"),
        (ANY_TRUMP, "trump S", ONLY_TRUMPS, "2S 5S 4C 7C", "6S 4D"),
        (ANY_TRUMP, "trump S", UNBROKEN, COLLECTED, "2S 4D"),
        ({"koz_toplama": False}, "trump S", UNBROKEN, "", "4D"),
        (
            {"trumps_must_be_broken": "no", "koz_toplama": False},
            *("trump S", UNBROKEN, "", "AS KS QS 2S 4D"),
        ),
        (OVERTRUMP, "trump S", "9C 2D 3D | 5S 4D 5D | 2S KS AD | 7D 8D 9D", "9C 5S", "KS"),
        (OVERTRUMP, "trump S", "5S 6S | 2S KS | 4D 5D | 7D 8D", "5S", "KS"),
    ],
)
def test_a_switch_changes_the_legal_cards(changes, contract, holds, plays, expected):
    assert legal(contract, holds, plays, **changes) == cards(expected)
    assert legal(contract, holds, plays) != cards(expected)


@pytest.mark.parametrize(
    ("changes", "contract", "holds", "plays", "expected"),
    [
        (BREAK_HEARTS, "no_hearts", ON_LEAD.replace("AS", "AH"), "", "4H KH AH"),
        (
            BREAK_HEARTS,
            "no_hearts",
            "4H 2S AS | 2D 3D 2H | 4D 5D 6D | 7D 8D 9D",
            "AS 2H 4D 7D",
            "4H 2S",
        ),
        (BREAK_HEARTS, "no_queens", ON_LEAD, "", "4H KH AS"),
        (DROP, "no_queens", "JC 2D | 3C QC | 4D 5D | 7D 8D", "JC", "3C QC"),
        (DROP, "no_queens", "2C 2D | AS KS | 3C QC | 7D 8D", "2C AS", "3C QC"),
        (DROP, "no_hearts", "9H 2D | 3H AH | 4D 5D | 7D 8D", "9H", "3H AH"),
        ({"rifki_discard": "king"}, "rifki", NO_CLUB, "9C KH", "5H 6H 2S"),
        (ANY_TRUMP, "trump S", UNBROKEN, "AS 3S 6S 8S", "KS QS"),
        (OVERTRUMP, "trump S", "9C 2D | AS 4D | 2S KS | 7D 8D", "9C AS", "2S KS"),
        (OVERTRUMP, "trump S", "9C 2D | 2C AC | 2S KS | 7D 8D", "9C", "2C AC"),
    ],
)
def test_a_switch_goes_no_further(changes, contract, holds, plays, expected):
    assert legal(contract, holds, plays, **changes) == cards(expected)


@pytest.mark.parametrize(("voids", "scores"), [(["no_queens"], 0), (["no_men"], -100), ([], -100)])
def test_even_split_voids(voids, scores):
    holds = "QC 2D 2H 2S | 2C QD 3H 3S | 3C 3D QH 4S | 4C 4D 4H QS"
    plays = "QC 2C 3C 4C 2D QD 3D 4D 3H QH 4H 2H 4S QS 2S 3S"
    hand = position("no_queens", holds, plays, even_split_voids=voids)
    assert (hand.void, hand.scores) == (None if scores else "even_split", (scores,) * 4)


def test_no_honour_misdeal():
    nothing = whole_deal("2C 3C 4C 2D 3D 4D 2H 3H 4H 2S 3S 4S TS", "", "", "")
    a_jack = whole_deal("2C 3C 4C 2D 3D 4D 2H 3H 4H 2S 3S 4S JS", "", "", "")
    assert position("trump S", nothing, no_honour_misdeal=True).void == "misdeal"
    assert position("trump S", a_jack, no_honour_misdeal=True).void is None
    assert position("no_tricks", nothing, no_honour_misdeal=True).void is None
    assert position("trump S", nothing).void is None


@pytest.mark.parametrize(("opening", "first_trump_hand"), [(False, 0), (True, 4)])
def test_opening_penalties(opening, first_trump_hand):
    match = Match(king_rules(changes={"opening_penalties": opening}), "key")
    while match.hand or not any(choice.trump for choice in match.legal()):
        match.play(match.legal()[0])
    assert match.hand_number == first_trump_hand


def test_the_two_of_diamonds_leads_every_hand_with_any_card():
    match = Match(king_rules(changes={"first_lead": "two_of_diamonds"}), "key")
    while not match.over:
        match.play(match.legal()[0])
    assert all("2D" in hand.deal[hand.leader] for hand in match.hands)
    assert any(hand.leader != hand.declarer for hand in match.hands)
    assert any(hand.plays[0] != "2D" for hand in match.hands if hand.plays)


def test_how_classic_differs():
    dejenere, classic = king_rules("dejenere").settings, king_rules("classic").settings
    assert {key: (dejenere[key], classic[key]) for key in classic if key != "points"} == {
        "hearts_must_be_broken": (False, True),
        "forced_drop": (False, True),
        "rifki_discard": ("free", "king_else_heart"),
        "trumps_must_be_broken": ("by_ruff", "no"),
        "koz_toplama": (True, False),
        "must_overtrump": (False, False),
        "even_split_voids": (["no_queens", "no_men"], ["no_queens"]),
        "no_honour_misdeal": (False, True),
        "opening_penalties": (False, False),
        "first_lead": ("declarer", "declarer"),
    }
    assert classic["points"] == dejenere["points"]


def test_points_that_do_not_add_up_bring_a_warning():
    assert king_rules().warnings == ()
    assert king_rules(changes={"points": {"rifki": -400, "no_queens": -80}}).warnings == ()
    (warning,) = king_rules(changes={"points": {"rifki": -400}}).warnings
    assert "adds up to -160, not 0" in warning


def test_letter_case_is_not_minded():
    typed = {"RIFKI_DİSCARD": "King", "Points": {"Rıfkı": -400}}
    clean = {"rifki_discard": "king", "points": {"rifki": -400}}
    assert king_rules(changes=typed) == king_rules(changes=clean)


@pytest.mark.parametrize(
    ("name", "changes", "place", "cure"),
    [
        ("classic", {"koz_toplama": True}, "koz_toplama", "by_ruff"),
        ("classic", {"KOZ_TOPLAMA": True}, "koz_toplama", "by_ruff"),
        ("dejenere", {"trumps_must_be_broken": False}, "trumps_must_be_broken", "koz_toplama = f"),
        ("dejenere", {"trumps_must_be_broken": True}, "trumps_must_be_broken", "by_any_trump"),
        ("dejenere", {"forced_drops": True}, "forced_drops", 'mean "forced_drop"'),
        ("dejenere", {"forced_drop": "yes"}, "forced_drop", "true or false"),
        ("dejenere", {"forced_drop": True, "Forced_Drop": False}, "Forced_Drop", "twice"),
        ("dejenere", {"even_split_voids": "no_men"}, "even_split_voids", "a list"),
        ("dejenere", {"even_split_voids": ["rifki"]}, "even_split_voids", "no_queens, no_men"),
        ("dejenere", {"rifki": -400}, "rifki", r"\[rules.points\]"),
        ("dejenere", {"points": 5}, "points", "a section"),
        ("dejenere", {"points": {"rifki": "-400"}}, "points.rifki", "whole number"),
        ("dejenere", {"points": {"rifki": 10**9}}, "points.rifki", "between"),
        ("dejenere", {"points": {"queens": -9}}, "points.queens", 'mean "no_queens"'),
        ("dejenere", {"points": {"rifki": -1, "Rıfkı": -2}}, "points.Rıfkı", "twice"),
        ("dejenere", {"points": {"forced_drop": True}}, "points.forced_drop", "above"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_place_and_cure(name, changes, place, cure):
    with pytest.raises(RulesError, match=cure) as refusal:
        king_rules(name, changes)
    assert ".".join(refusal.value.place) == place


def test_a_penalty_that_pays_brings_a_warning():
    warnings = king_rules(changes={"points": {"rifki": 320}}).warnings
    assert any("rifki = -320" in warning for warning in warnings)
