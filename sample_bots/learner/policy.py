"""A small network that gives each legal move a score. Every move goes through the same weights,
so what it learns about one card holds for the others."""

import numpy as np

PLANES, HIDDEN = 13, 64


def features(observations):
    """One row for each legal move of each observation; and which observation and move that is."""
    numbers = np.stack([seen["observation"] for seen in observations])
    masks = np.stack([seen["action_mask"] for seen in observations])
    which, moves = masks.nonzero()
    planes = numbers[:, : PLANES * 52].reshape(-1, PLANES, 4, 13)
    card = np.minimum(moves, 51)
    suit, rank = planes[which, :, card // 13], (card % 13)[:, None, None]
    # For each plane: this card, and how many of its suit are above it and below it.
    sides = [np.arange(13) == rank, np.arange(13) > rank, np.arange(13) < rank]
    about_card = [np.sqrt((suit * side).sum(axis=2)) * (moves < 52)[:, None] for side in sides]
    contract = moves[:, None] == np.arange(52, masks.shape[1])
    rest = [numbers[which, :52] * (moves >= 52)[:, None], numbers[which, PLANES * 52 :]]
    return np.hstack([*about_card, contract, *rest], dtype=np.float32), which, moves


def new_weights(inputs, rng):
    return {
        "first": rng.normal(0, inputs**-0.5, (inputs, HIDDEN)).astype(np.float32),
        "second": rng.normal(0, 0.01, HIDDEN).astype(np.float32),
    }


def scores(weights, rows):
    return np.maximum(rows @ weights["first"], 0) @ weights["second"]


def gradient(weights, rows, pull):
    """How to change the weights so that each row's score rises in proportion to its `pull`."""
    hidden = np.maximum(rows @ weights["first"], 0)
    back = np.outer(pull, weights["second"]) * (hidden > 0)
    return {"first": rows.T @ back, "second": pull @ hidden}
