"""Plays the move that the trained network likes best. It needs numpy alone."""

from pathlib import Path

import numpy as np
from policy import features, scores

from arena.rl import encode
from arena.sdk import Bot, actions, serve

WEIGHTS = Path(__file__).with_name("weights.npz")


class Learner(Bot):
    def __init__(self):
        if not WEIGHTS.exists():
            raise FileNotFoundError("there is no weights.npz yet. Run first: python train.py")
        self.weights = dict(np.load(WEIGHTS))

    def play_card(self, view):
        rows, _, moves = features([encode(view)])
        if rows.shape[1] != len(self.weights["first"]):
            name = view.rules.name
            raise ValueError(f"it learned another game. Run: python train.py --ruleset {name}")
        return actions(view.rules)[moves[scores(self.weights, rows).argmax()]]

    choose_contract = play_card


if __name__ == "__main__":
    serve(Learner())
