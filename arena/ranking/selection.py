"""Strengths in a run with stages, where the plain fit is both too sure and too kind.

Those who went on are tied to the rest only by the sets before the cut, and were chosen partly for
their luck in those very sets. No later play dilutes that luck, so it is estimated and taken off.
"""

from collections.abc import Sequence

import numpy as np

from arena.ranking.strengths import CENTRING, Floats, Indices, LeastSquares, Strengths

# A qualifier has few sets for each bot, so a bot's noise borrows this many from its stage's.
_BORROWED_SETS = 6
_FEWEST_DEGREES = 8
# Of the kernel that counts the bots near a line, in standard errors of a bot's mean.
_BANDWIDTH = 0.5


def fit_stages(
    fitted: LeastSquares, stages: Indices, went_on: Sequence[Sequence[int]]
) -> Strengths:
    """`stages` has each set's. `went_on` has the bots of each stage, and first all ranked ones."""
    noise = _noise(fitted, stages)
    spread = fitted.by_pair(np.einsum("ia,sa,aj->sij", CENTRING, noise, CENTRING))
    strength, covariance = fitted.strength, fitted.inverse @ spread @ fitted.inverse
    reached = np.bincount([bot for field in went_on for bot in field], minlength=fitted.size)
    for stage in range(stages.max(initial=0)):
        field, through = np.array(went_on[stage]), np.array(went_on[stage + 1])
        if len(through) == len(field):
            continue
        before = stages <= stage
        lucks = _lucks(fitted, noise, before, field, len(through)) / (3 / 4)
        # The good luck is with those just above the line, and as much bad luck with those below.
        sides = np.zeros(fitted.size)
        for sign, side in ((1, np.isin(field, through)), (-1, ~np.isin(field, through))):
            sides[field[side]] = sign * lucks[side] / max(lucks[side].sum(), 1e-9)
        shares = fitted.inverse @ fitted.by_pair(before[:, None, None] * CENTRING) @ sides
        # Which of them had it is a poor guess, so all who went equally far share it.
        shares = (np.bincount(reached, shares) / np.maximum(np.bincount(reached), 1))[reached]
        strength = strength - lucks.sum() * shares
        covariance = covariance + (lucks**2).sum() * np.outer(shares, shares)
    in_all = fitted.left.sum() * 3 / 4
    enough = fitted.linked & (fitted.sets > 0) & (in_all >= _FEWEST_DEGREES)
    degrees = np.minimum(fitted.by_bot(fitted.left) + _BORROWED_SETS, in_all)
    return fitted.in_points(strength, covariance, np.where(enough, degrees, np.nan), fitted.size)


def _noise(fitted: LeastSquares, stages: Indices) -> Floats:
    """[set, seat]: a variance for each bot and stage, since closer bots play steadier sets."""
    squares = fitted.residuals**2 / (3 / 4)
    noise = np.full(squares.shape, squares.sum() / max(fitted.left.sum(), 1))
    by_stage = np.repeat(stages[:, None], 4, axis=1)
    for groups in (by_stage, by_stage * fitted.size + fitted.tables):
        own, left = (np.bincount(groups.ravel(), v.ravel())[groups] for v in (squares, fitted.left))
        noise = (own + _BORROWED_SETS * noise) / (left + _BORROWED_SETS)
    return noise


def _lucks(
    fitted: LeastSquares, noise: Floats, before: np.ndarray, field: Indices, places: int
) -> Floats:
    """These add up to the luck that a cut lets through, in points a match.

    By Stein's identity that is a mean's variance times the density of the means at the line. So it
    is nothing at a clear gap, and most in a crowd, however the strengths are spread.
    """
    counted = np.repeat(before[:, None], 4, axis=1).astype(np.float64)
    sets = np.maximum(fitted.by_bot(counted)[field], 1)
    means = fitted.by_bot(counted * fitted.points)[field] / sets
    errors = np.sqrt(fitted.by_bot(counted * noise * 3 / 4)[field]) / sets
    last_in, first_out = np.sort(means)[::-1][places - 1 : places + 1]
    # A bot changes sides when it passes the nearest one across the line.
    lines = np.where(means >= last_in, first_out, last_in)
    distances = (means - lines) / np.maximum(_BANDWIDTH * errors, 1e-9)
    lucks: Floats = errors * np.exp(-(distances**2) / 2) / (_BANDWIDTH * np.sqrt(2 * np.pi))
    return lucks
