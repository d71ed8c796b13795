"""Learns King by playing itself, with a policy gradient (REINFORCE), and writes weights.npz.

python train.py [--rounds 200] [--ruleset dejenere]
"""

import argparse
from pathlib import Path

import numpy as np
from policy import features, gradient, new_weights, scores

from arena import rl

TABLES = 32
STEPS_A_ROUND = 200
RATE = 0.01
# A move gets less of the credit for points that come many moves later.
DISCOUNT = 0.95


def play_round(envs, weights, rng):
    """Every table makes some moves. Returns what each lesson needs, one row for a legal move."""
    steps = []
    for _ in range(STEPS_A_ROUND):
        rows, table, moves = features([env.observe(env.agent_selection) for env in envs])
        liking = np.exp(scores(weights, rows).clip(-30, 30))
        chance = liking / np.bincount(table, liking)[table]
        # Of each table's rows, the first to finish a race of random waits is picked by its chance.
        order = np.lexsort((rng.exponential(1 / chance), table))
        picked = order[np.searchsorted(table, np.arange(len(envs)))]
        outcomes = [step(env, move) for env, move in zip(envs, moves[picked], strict=True)]
        surprise = np.isin(np.arange(len(rows)), picked) - chance
        steps.append((rows, table, surprise, *map(np.array, zip(*outcomes, strict=True))))

    lessons, whole_hand, to_come = [], 0, 0
    for rows, table, surprise, seat, rewards, hand_over, choosing in reversed(steps):
        whole_hand = rewards + ~hand_over[:, None] * whole_hand
        to_come = rewards + ~hand_over[:, None] * DISCOUNT * to_come
        points = np.where(choosing[:, None], whole_hand, to_come)
        above_others = points[np.arange(len(envs)), seat] - points.mean(axis=1)
        lessons.append((rows, surprise * above_others[table]))
    return map(np.concatenate, zip(*lessons, strict=True))


def step(env, move):
    seat, hands = env.match.to_play, len(env.match.hands)
    env.step(move)
    outcome = seat, list(env.rewards.values()), len(env.match.hands) > hands, move >= 52
    if env.match.over:
        env.reset()
    return outcome


def train(rounds, ruleset="dejenere", seed=0):
    rng, envs = np.random.default_rng(seed), [rl.env(ruleset) for _ in range(TABLES)]
    for env in envs:
        env.reset(seed=int(rng.integers(2**32)))
    weights = new_weights(features([envs[0].last()[0]])[0].shape[1], rng)
    sizes = dict.fromkeys(weights, 0.0)
    for done in range(1, rounds + 1):
        rows, pull = play_round(envs, weights, rng)
        # RMSProp: each weight moves by its gradient over that gradient's usual size.
        for name, change in gradient(weights, rows, pull.astype(np.float32)).items():
            sizes[name] += (change**2 - sizes[name]) * max(0.05, 1 / done)
            weights[name] += RATE * change / (np.sqrt(sizes[name]) + 1e-6)
        print(f"\rRound {done} of {rounds}", end="", flush=True)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--ruleset", default="dejenere", choices=["dejenere", "classic", "russian"])
    options = parser.parse_args()
    file = Path(__file__).with_name("weights.npz")
    np.savez(file, **train(options.rounds, options.ruleset))
    print(f"\nWrote {file}. Try it: arena compare {file.parent} greedy")
