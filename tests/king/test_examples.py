"""The default rules, by example."""

import pytest

from arena.king import Card, Choice, Hand, IllegalMove, Match, king_rules, mask_of
from tests.king.tables import cards, legal, position, whole_deal

TOPLAMA = "AS KS QS 2S 4D | 3S 4S 5S 5D 2C | 6S 7S 6D 7D 3C | 8S 8D 9D TD 4C"
BY_SUITS = whole_deal("", "", "", "")


@pytest.mark.parametrize(
    ("contract", "holds", "plays", "expected"),
    [
        ("no_tricks", "9C 2D 3D | 3C KC 4H | 4D 5D 6D | 7D 8D 9D", "9C", "3C KC"),
        ("no_hearts", "9C 2D 3D | 4H KH AS | 4D 5D 6D | 7D 8D 9D", "9C", "4H KH"),
        ("no_hearts", "4H AS | 2D 3D | 4D 5D | 7D 8D", "", "4H AS"),
        ("no_queens", "9C 2D 3D | QH QS AD | 4D 5D 6D | 7D 8D 9D", "9C", "QH QS"),
        ("no_queens", "AC 2D | 3C QC | 4D 5D | 7D 8D", "AC", "3C QC"),
        ("no_men", "9C 2D 3D | JH KS QD | 4D 5D 6D | 7D 8D 9D", "9C", "JH KS"),
        ("rifki", "9C 2D 3D | KH 4H AS | 4D 5D 6D | 7D 8D 9D", "9C", "KH 4H AS"),
        ("no_last_two", "9C 2D 3D | KH QS AS | 4D 5D 6D | 7D 8D 9D", "9C", "KH QS AS"),
        ("trump S", "9C 2D 3D | 5S 4D 5D | 2S KS AD | 7D 8D 9D", "9C 5S", "2S KS"),
        ("trump S", "AS KS JS 4D | 2C 3C 4C 5C | 6C 7C 8C 9C | 2H 3H 4H 5H", "", "4D"),
        ("trump S", TOPLAMA, "", "AS KS QS 4D"),
        ("trump S", TOPLAMA, "AS 3S 6S 8S", "KS QS"),
        ("trump S", TOPLAMA, "QS 3S 6S 8S AS 4S 7S 8D", "KS"),
        ("trump S", TOPLAMA, "AS 3S 6S 8S KS 4S 7S 8D QS 5S 6D 9D", "4D"),
        ("trump S", "9S 2S | 2C 3C | 6C 7C | 2H 3H", "", "9S 2S"),
    ],
)
def test_legal_cards(contract, holds, plays, expected):
    assert legal(contract, holds, plays) == cards(expected)


def test_a_ruff_breaks_trumps_and_a_permitted_lead_does_not():
    assert legal("trump S", "9C 2C 3C | 5S 6S 4D | 4C 5C 6C | 7C 8C TC", "9C 5S 4C 7C") == {
        "6S",
        "4D",
    }
    assert legal("trump S", "2S 3S 4S | 5S 6S 4D | 4C 5C 6C | 7C 8C TC", "2S 5S 4C 7C") == {"4D"}


def test_anyone_may_start_koz_toplama_at_any_lead():
    holds = "2D 2C 3C 4C 5C | AD AS KS QS 3D | 4D 2H 3H 4H 5H | 5D 6H 7H 8H 9H"
    assert legal("trump S", holds, "2D AD 4D 5D") == cards("AS KS QS 3D")
    assert legal("trump S", holds, "2D AD 4D 5D KS 2H 6H 2C") == cards("AS QS")


def test_leading_an_honour_of_broken_trumps_brings_no_duty():
    holds = "2D 2C 3C 4C 5C | 2S AS KS QS 6C | 4D 2H 3H 4H 5H | 5D 6H 7H 8H 9H"
    assert legal("trump S", holds, "2D 2S 4D 5D AS 2H 6H 2C") == cards("KS QS 6C")


def test_a_leader_with_only_trumps_takes_on_no_duty():
    holds = "AS KS QS 2S | 2C 3C 4C 5C | 6C 7C 8C 9C | 2H 3H 4H 5H"
    assert legal("trump S", holds, "AS 2C 6C 2H") == cards("KS QS 2S")


@pytest.mark.parametrize(
    ("contract", "trick", "winner"),
    [
        ("no_tricks", "9C AS TC 2C", 2),
        ("no_tricks", "2C AS AH AD", 0),
        ("trump S", "AC 2S KC QC", 1),
        ("trump S", "AC 2S AH 3S", 3),
        ("trump S", "2C 3S AC 2S", 1),
    ],
)
def test_who_takes_a_trick(contract, trick, winner):
    assert position(contract, trick.replace(" ", "|"), trick).to_play == winner


@pytest.mark.parametrize(
    ("contract", "tricks", "score"),
    [
        ("no_tricks", 13, -650),
        ("no_hearts", 13, -390),
        ("no_queens", 1, -400),
        ("no_men", 2, -480),
        ("rifki", 1, -320),
        ("no_last_two", 13, -360),
        ("trump C", 13, 650),
    ],
)
def test_one_seat_takes_everything_and_the_hand_ends_with_its_last_penalty(contract, tricks, score):
    hand = position(contract, BY_SUITS)
    while not hand.over:
        hand.play(max(hand.legal(), key=lambda card: (card in hand.contract.card_points, card)))
    assert (len(hand.plays), hand.scores) == (4 * tricks, (score, 0, 0, 0))


@pytest.mark.parametrize(
    ("hearts", "void"),
    [("KH", "misdeal"), ("AH KH", "misdeal"), ("KH 2H", None), ("AH KH QH", None)],
)
def test_the_rifki_objection(hearts, void):
    holds = whole_deal(hearts, "", "", "")
    assert position("rifki", holds).void == void
    assert position("no_hearts", holds).void is None


def test_a_void_hand_is_dealt_anew_to_the_same_declarer_and_uses_no_choice():
    bare_king = tuple(map(mask_of, whole_deal("2D KH", "", "", "").split("|")))
    asked = []
    match = Match(king_rules(), "key", lambda *which: asked.append(which) or bare_king)
    offered = match.legal()
    for _ in range(4):
        match.play(Choice("rifki"))
    assert asked == [(0, attempt) for attempt in range(5)]
    assert (match.to_play, match.legal(), match.totals) == (0, offered, (0, 0, 0, 0))
    assert {(hand.void, hand.plays) for hand in match.hands} == {("misdeal", ())}


@pytest.mark.parametrize(
    ("contract", "holds", "plays", "card", "reason"),
    [
        ("no_tricks", "9C 2D | 3C 4H | 4D 5D | 7D 8D", "9C", "4H", "follow suit"),
        ("no_tricks", "9C 2D | 3C 4H | 4D 5D | 7D 8D", "9C", "AS", "do not hold"),
        ("no_queens", "9C 2D | QH 4H | 4D 5D | 7D 8D", "9C", "4H", "must play a queen"),
        ("trump S", TOPLAMA, "", "2S", "until someone has ruffed"),
        ("trump S", TOPLAMA, "AS 3S 6S 8S", "4D", "Koz toplama"),
        ("no_tricks", "2C | 3C | 4C | 5C", "2C 3C 4C 5C", "6C", "is over"),
    ],
)
def test_an_illegal_card_is_refused_with_its_rule(contract, holds, plays, card, reason):
    hand = position(contract, holds, plays)
    with pytest.raises(IllegalMove, match=reason):
        hand.play(card)
    assert hand.plays == plays.split()


@pytest.mark.parametrize("choice", [("trump", None), ("trump", "X"), ("rifki", "H"), ("whist",)])
def test_a_malformed_choice_is_refused(choice):
    with pytest.raises(IllegalMove):
        Hand(king_rules(), Choice(*choice), BY_SUITS.split("|"))
    with pytest.raises(IllegalMove, match="may not be declared"):
        Match(king_rules(), "key").play(Choice(*choice))


@pytest.mark.parametrize("holds", ["2C | 3C | 4C", "2C | 2C | 4C | 5C", "2C 6C | 3C | 4C | 5C"])
def test_a_malformed_deal_is_refused(holds):
    with pytest.raises(ValueError, match="a deal gives"):
        position("no_tricks", holds)


def test_cards_read_as_people_write_them_and_compare_by_rank():
    assert [Card("qs"), Card("10♦"), Card(" AH ")] == ["QS", "TD", "AH"]
    assert Card("TD").pretty == "10♦"
    assert sorted(map(Card, ["AC", "TS", "KD", "9H"])) == ["9H", "TS", "KD", "AC"]
    with pytest.raises(ValueError, match="not a card"):
        Card("1S")
