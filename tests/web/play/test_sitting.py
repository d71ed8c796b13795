"""One game of /play, and the allowance of the processes that play it."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import Refusal, TooOften
from arena.king import cards_of
from arena.store.games import Setup
from arena.web.play.back_room import Budget
from arena.web.play.limits import Allowance
from arena.web.play.sitting import GO_ON, Sitting, rules_of

GAMES = [
    Setup(ruleset, "{}", contract.id, "")
    for ruleset in ("dejenere", "classic", "russian")
    for contract in rules_of(Setup(ruleset, "{}", "", "")).contracts
]


def turns(setup, seed):
    """The game, whenever it waits for the person."""
    sitting, rng = Sitting(rules_of(setup), f"{seed:064x}"), Random(seed)
    while True:
        sitting.let_bots_play(lambda view: rng.choice(view.legal))
        yield sitting
        if sitting.match.over:
            return
        sitting.play(GO_ON if sitting.resting else str(rng.choice(sitting.match.legal())))


@settings(max_examples=30)
@given(st.sampled_from(GAMES), st.integers(0, 2**32))
def test_no_hidden_card_is_told_and_a_game_comes_back_from_its_moves(setup, seed):
    for sitting in turns(setup, seed):
        seen, match = sitting.seen("en"), sitting.match
        if sitting.resting:
            known = {*match.hands[-1].deal[0], *match.hands[-1].plays}
        else:
            known = {*cards_of(match.deal[0]), *(match.hand.plays if match.hand else ())}
        assert set(re.findall(r'"([2-9TJQKA][CDHS])"', json.dumps(seen))) == known
    assert Sitting(match.rules, f"{seed:064x}", sitting.moves).seen("en") == seen
    assert seen["phase"] == "over" and sum(seen["sheet"][-1]["scores"])


@pytest.mark.parametrize("ruleset", ["dejenere", "russian"])
def test_a_whole_match_rests_after_each_hand_and_refuses_by_the_rule(ruleset):
    rests = refused = 0
    for sitting in turns(Setup(ruleset, "{}", "", ""), 1):
        rests += sitting.resting
        for card, rule in list(sitting.seen("en")["refusals"].items())[:1]:
            with pytest.raises(Refusal, match=re.escape(rule)):
                sitting.play(card)
            refused += 1
    assert rests == len(sitting.match.hands) and refused > 20
    assert sum(sitting.match.totals) == 0


def test_a_room_gets_its_share_of_the_time_and_less_during_a_night():
    now = [0.0]
    budget = Budget(Allowance(0.5, 0.1, saved_seconds=3, line=1), lambda: now[0])
    for at_night, wait in ((False, 2), (True, 10)):
        now[0] += 1000
        budget.spend(4, at_night)
        with pytest.raises(TooOften) as refusal:
            budget.check()
        assert refusal.value.retry_after == wait
        now[0] += wait + 0.1
        budget.check()
