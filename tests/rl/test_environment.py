"""The training environment, and the encoder that a trained bot shares with it."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from pettingzoo.test import api_test, seed_test

from arena import rl
from arena.king import DECK, IllegalMove, Match, king_rules, shuffle
from arena.sdk import Bot, actions, self_play, view_of
from arena.wire.positions import view_as_json, view_from_json
from tests.king.tables import any_rules, position, seeds
from tests.sdk.games import kingen

PLANES = (
    *("hand", "unseen", "next", "across", "before", "mine", "theirs_1", "theirs_2", "theirs_3"),
    *("led", "winners", "trumps", "scoring"),
)


def turns(env, seed):
    """Plays a match at random, and stops before each decision."""
    rng = Random(seed)
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen, reward, over, *_ = env.last()
        yield agent, seen, reward, over
        env.step(None if over else rng.choice(seen["action_mask"].nonzero()[0].tolist()))


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("ruleset", ["dejenere", "classic", "russian"])
def test_pettingzoo_accepts_it(ruleset):
    api_test(rl.env(ruleset), num_cycles=250)
    seed_test(lambda: rl.env(ruleset))


@pytest.mark.slow
@settings(max_examples=6)
@given(any_rules, seeds)
def test_rewards_add_up_to_the_score_and_observations_keep_their_bounds(rules, seed):
    env = rl.env(rules)
    earned = dict.fromkeys(env.possible_agents, 0)
    for agent, seen, reward, over in turns(env, seed):
        earned[agent] += reward
        assert env.observation_space(agent).contains(seen)
        assert over or seen["action_mask"].sum() > 1
    assert tuple(earned.values()) == env.match.totals


@pytest.mark.parametrize("rules", [king_rules(), king_rules("russian"), kingen()])
def test_a_live_bot_sees_what_the_agent_saw(rules):
    env = rl.env(rules)
    for number, (_, seen, _, over) in enumerate(turns(env, 3)):
        if not over and (number % 29 == 0 or not env.match.hand):
            view = view_from_json(view_as_json(env.match.view()))
            assert same(rl.encode(view), seen)
            assert {actions(rules)[n] for n in seen["action_mask"].nonzero()[0]} == set(view.legal)


def test_no_agent_sees_the_cards_of_another():
    rules, env = king_rules(), rl.env()
    dealt = shuffle.deal("key", 0, 0, rules.deck)
    first = rules.declaring.first_declarer(dealt)
    one, other = (seat for seat in range(4) if seat not in (first, (first + 2) % 4))
    swapped = list(dealt)
    swapped[one], swapped[other] = dealt[other], dealt[one]

    def observed(deal):
        env._match = Match(rules, "key", lambda *_: tuple(deal))
        return [env.observe(agent) for agent in env.possible_agents]

    alike = list(map(same, observed(dealt), observed(swapped)))
    assert alike == [seat not in (one, other) for seat in range(4)]


def test_the_layout_is_the_one_in_the_manual():
    deal = "9C 2D 3D | 2S 4D 5D | KC 3C 6D | 4C AS 7H"
    numbers = rl.encode(view_of(position("trump S", deal, "9C 2S 3C 4C 4D 6D")))["observation"]
    planes = numbers[:676].reshape(13, 52)
    assert {
        name: " ".join(DECK[card] for card in plane.nonzero()[0])
        for name, plane in zip(PLANES, planes, strict=True)
    } == {
        "hand": "7H AS",
        "unseen": "KC 2D 3D 5D",
        "next": "",
        "across": "4D",
        "before": "6D",
        "mine": "4C",
        "theirs_1": "9C",
        "theirs_2": "2S",
        "theirs_3": "3C",
        "led": "2D 3D 4D 5D 6D",
        "winners": "2S AS",
        "trumps": "2S AS",
        "scoring": "",
    }
    out_of_clubs_across, declared_by_next, spades = 676 + 8, 692 + 1, 696 + 9
    assert list(numbers[676:741].nonzero()[0] + 676) == [
        out_of_clubs_across,
        declared_by_next,
        spades,
    ]
    assert len(numbers) == 751
    assert list(np.sign(numbers[746:750])) == [0, 0, 1, 0]
    assert numbers[750] == 0.5


def test_a_seed_deals_as_in_self_play():
    class First(Bot):
        def play_card(self, view):
            return view.legal[0]

        choose_contract = play_card

    env = rl.env("russian")
    env.reset(seed=5)
    while not env.match.over:
        env.step(actions(env.rules).index(env.match.legal()[0]))
    (record,) = self_play([First()] * 4, [5], env.rules)
    assert tuple(env.match.hands) == record.hands


@pytest.mark.parametrize("action", [None, -1, 62, 0])
def test_a_wrong_action_is_refused_and_changes_nothing(action):
    env = rl.env()
    env.reset(seed=1)
    before = env.last()[0]
    with pytest.raises(IllegalMove):
        env.step(action)
    assert same(env.last()[0], before)


def test_house_rules_are_given_as_in_a_tournament_file():
    assert rl.env("classic", {"points": {"rifki": -400}}).rules.settings["points"]["rifki"] == -400


@pytest.mark.slow
def test_a_bot_can_encode_without_pettingzoo_and_training_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; from arena.rl import encode, env; env()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "Training needs PettingZoo" in done.stderr
