"""Real sets between bots of graded strength, and a pool of them from which any table can be drawn.

A bot is `heuristic` with a share of its cards played at random, from none to all. Its strength is
fitted to that share. A drawn set is a real one between four bots of much the same shares as those
at the table, moved by the difference in their strengths, so its luck is that of real play.
"""

from pathlib import Path

import numpy as np

from arena.sdk import self_play
from benchmarks.sets import Slipping

NEIGHBOURS = 60
# Later stages are among the stronger bots, so the pool has more of their sets.
HIGHEST_SHARES = (1, 0.5, 0.25)


def play_set(shares, seed):
    """[rotation][bot]"""
    bots = [Slipping(share, twin) for twin, share in enumerate(shares)]
    return np.array([np.roll(m.totals, -m.rotation) for m in self_play(bots, [seed], sets=True)])


def pool_set(number):
    """A row of four rising shares, and then one of their totals for each rotation."""
    highest = HIGHEST_SHARES[number % len(HIGHEST_SHARES)]
    shares = np.random.default_rng(number).uniform(0, highest, 4)
    return np.vstack([shares, play_set(shares, f"pool {number}")])[:, shares.argsort()]


def pool_of(sets, file: Path | None = None):
    """With a file, only the sets that it lacks are played."""
    played = list(np.load(file)) if file and file.exists() else []
    for number in range(len(played), sets):
        played.append(pool_set(number))
        if file:
            with file.open("wb") as kept:
                np.save(kept, played)
    rows = np.array(played[:sets])
    return Pool(rows[:, 0], rows[:, 1:])


class Pool:
    def __init__(self, shares, totals):
        """`shares` is [set][bot], rising in each set, and `totals` is [set][rotation][bot]."""
        powers = shares[..., None] ** [3, 2, 1]
        leads = (powers - powers.mean(axis=1, keepdims=True)).reshape(-1, 3)
        self._curve = [*np.linalg.lstsq(leads, totals.mean(axis=1).ravel(), rcond=None)[0], 0]
        self._shares = shares
        self.luck = totals - self._due(shares)[:, None]

    def strength(self, shares):
        """In points a match, against 0 for `heuristic`."""
        return np.polyval(self._curve, shares)

    def shares_for(self, strengths):
        grid = np.linspace(1, 0, 1001)
        return np.interp(strengths, self.strength(grid), grid)

    def draw(self, shares, random):
        """[rotation][bot], for four bots in any order."""
        order = np.argsort(shares)
        distances = np.abs(self._shares - shares[order]).sum(axis=1)
        count = min(NEIGHBOURS, len(distances))
        near = self.luck[np.argpartition(distances, count - 1)[:count]]
        luck = near[random.integers(count)] - near.mean(axis=(0, 1))
        return np.rint(self._due(shares) + luck[:, order.argsort()]).astype(int)

    def _due(self, shares):
        strengths = self.strength(shares)
        return strengths - strengths.mean(axis=-1, keepdims=True)
