"""The house bots play legally under any rules, and each beats the one before."""

import ast
from random import Random

import pytest
from hypothesis import example, given, settings

from arena import sdk
from arena.king import Clock, Match
from arena.king.house_rules import DEJENERE
from arena.resources import HOUSE_BOTS
from arena.sdk import Choice, Hand, house_bot, king_rules, self_play, view_of
from benchmarks.house_bots import gain
from tests.king.tables import any_rules, position, seeds, whole_deal
from tests.sdk.games import kingen
from tests.student import odd_game


def montecarlo(cards_per_decision):
    bot = house_bot("montecarlo")
    bot.cards_per_decision = cards_per_decision
    return bot


@pytest.mark.slow
@given(any_rules, seeds)
@example(king_rules(changes={"points": dict.fromkeys(DEJENERE["points"], 0)}), 0)
@example(king_rules("classic", {"points": {c: -p for c, p in DEJENERE["points"].items()}}), 0)
@settings(max_examples=12)
def test_they_play_legally_under_any_house_rules(rules, seed):
    (record,) = self_play(["random", "greedy", "heuristic", montecarlo(1)], [seed], rules)
    assert sum(not hand.void for hand in record.hands) == 20


def test_they_play_legally_with_a_short_deck_and_contracts_they_never_met():
    bots = ["random", "greedy", "heuristic", montecarlo(100)]
    assert [len(r.hands) for r in self_play(bots, [0], odd_game.build({}), sets=True)] == [4] * 4


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [king_rules(), king_rules("classic"), kingen()], ids=lambda rules: rules.name
)
@pytest.mark.parametrize(("bot", "opponent"), [("greedy", "random"), ("heuristic", "greedy")])
def test_each_clearly_beats_the_one_before(bot, opponent, rules):
    mean, margin = gain(bot, opponent, 6, rules)
    assert mean - margin > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "opponent"),
    [("greedy", "random"), ("heuristic", "greedy"), (montecarlo(500), "greedy")],
)
def test_each_gains_in_both_halves_of_russian_king(bot, opponent):
    records = list(self_play([bot, *[opponent] * 3], range(3), king_rules("russian"), sets=True))
    for half in (slice(6), slice(6, 12)):
        own = [(r.seats.index(records[0].seats[0]), h) for r in records for h in r.hands[half]]
        assert sum(hand.scores[seat] - sum(hand.scores) / 4 for seat, hand in own) > 0


@pytest.mark.slow
def test_montecarlo_beats_heuristic_with_a_tenth_of_its_playouts():
    assert gain(montecarlo(3000), "heuristic", 2).mean > 150


@pytest.mark.slow
def test_montecarlo_plays_well_with_only_the_outline_of_a_ruleset():
    mean, margin = gain(montecarlo(500), "greedy", 4, kingen())
    assert mean - margin > 0


@pytest.mark.parametrize("name", ["heuristic", "montecarlo"])
def test_they_know_what_a_contract_asks(name):
    bot = house_bot(name)

    def plays(contract, deal, so_far):
        return bot.play_card(view_of(position(contract, deal, so_far)))

    assert plays("no_queens", "AS 2C | QS 3S | 4S 3C | 5S 4C", "AS") == "QS"
    assert plays("rifki", "AS 2C 2H | KH 3H AC | 4S 3C 4H | 5S 4C 5H", "AS") == "KH"
    assert plays("trump H", "5S 2C | 6S 3C | 7S 4C | 8S AS", "5S 6S 7S") in ("8S", "AS")
    deal = whole_deal("2D AS KS QS JS TS 9S 8S AH KH AC KC AD", "", "", "")
    deal = Hand(king_rules(), Choice("no_tricks"), deal.split("|")).deal
    assert bot.choose_contract(Match(king_rules(), "", lambda *_: deal).view()) == ("trump", "S")


def guesses_made(clock):
    """On a clock that moves on by a millisecond whenever it is read, which is once a guess."""
    match, readings = Match(king_rules(), "key"), []
    match.play(Choice("no_tricks"))
    view = match.view(clock)
    view.elapsed = lambda: readings.append(1) or len(readings) / 1000
    assert house_bot("montecarlo").play_card(view) in view.legal
    return len(readings)


def test_montecarlo_stops_sooner_only_if_the_clock_demands():
    assert guesses_made(Clock(move=5)) == guesses_made(Clock(move=0.5)) > 50
    assert 5 < guesses_made(Clock(move=0.02)) < 15
    assert 5 < guesses_made(Clock(move=0.5, budget=5)) < 15


def test_montecarlo_repeats_exactly():
    match, rng = Match(king_rules(), "key"), Random(0)
    first, second = montecarlo(300), montecarlo(300)
    match.play(Choice("no_men"))
    while match.hand:
        assert first.play_card(match.view()) == second.play_card(match.view())
        match.play(rng.choice(match.legal()))


def test_they_use_only_the_public_sdk():
    imports = [
        node
        for file in HOUSE_BOTS.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom) and "arena" in ast.unparse(node)
    ]
    assert {node.module for node in imports} == {"arena.sdk"}
    assert {name.name for node in imports for name in node.names} <= set(sdk.__all__)
