"""How strong each bot is, and how sure that is.

The model: a bot's mean in a set is its strength, less the mean strength of its table, plus noise.
The set is the unit, since its matches share their deals. Strengths are fitted by least squares.
Each bot's noise is measured from its own residuals, so an erratic bot gets a wide interval.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

FEWEST_SETS = 4
_FEWEST_DEGREES = 2
_ROUNDING = 1e-7
CENTRING = np.eye(4) - 1 / 4
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Strengths:
    """Arrays are by bot. NaN stands for too little data."""

    means: Floats
    """Points a match, had the bot met all others equally often."""
    covariance: Floats
    degrees: Floats
    balanced: bool
    """Whether every pair met equally often."""

    def margins(self) -> Floats:
        """Half the width of each mean's 95% interval."""
        return t_quantile(self.degrees) * np.sqrt(np.diag(self.covariance))

    def beats(self) -> NDArray[np.bool_]:
        """[a, b]: whether a is better than b, by Welch's test at 95%."""
        own = np.diag(self.covariance)
        variance = np.maximum(np.add.outer(own, own) - 2 * self.covariance, 0)
        # The small term gives two bots with no noise at all a number of degrees, and not 0/0.
        weight = own + _ROUNDING
        share = weight**2 / self.degrees
        degrees = np.add.outer(weight, weight) ** 2 / np.add.outer(share, share)
        margin = t_quantile(degrees) * np.sqrt(variance)
        return np.greater(np.subtract.outer(self.means, self.means), margin + _ROUNDING)


class LeastSquares:
    """Both arrays have a row for each set: its bots, from 0 to `size` - 1, and their means."""

    def __init__(self, tables: Indices, points: Floats, size: int) -> None:
        self.tables, self.points, self.size = tables, points, size
        self.sets = np.bincount(tables.ravel(), minlength=size)
        pairs = (tables[:, :, None], tables[:, None, :])
        information = np.diag(self.sets) - self.by_pair(np.ones((len(tables), 4, 4))) / 4
        self.inverse, groups = _pseudo_inverse(information)
        centred = points @ CENTRING
        self.strength = self.inverse @ self.by_bot(centred)
        self.residuals = centred - self.strength[tables] @ CENTRING
        absorbed = np.einsum("ia,sab,ib->si", CENTRING, self.inverse[pairs], CENTRING) / (3 / 4)
        self.left = 1 - absorbed
        """[set, seat]: fitting absorbs some of the noise, and this share of it still shows."""
        self.linked = groups == 1 + np.count_nonzero(self.sets == 0)
        self.balanced = len(set(information[np.triu_indices(size, 1)].tolist())) <= 1

    def by_bot(self, values: Floats) -> Floats:
        """The sums of values that are given by set and seat."""
        return np.bincount(self.tables.ravel(), values.ravel(), self.size).astype(np.float64)

    def by_pair(self, values: Floats) -> Floats:
        """The sums of values that are given by set and two seats."""
        pairs = self.tables[:, :, None] * self.size + self.tables[:, None, :]
        sums = np.bincount(pairs.ravel(), values.ravel(), self.size**2)
        return sums.astype(np.float64).reshape(self.size, self.size)

    def in_points(
        self, strength: Floats, covariance: Floats, degrees: Floats, members: int
    ) -> Strengths:
        """A bot is a quarter of its own table, and its opponents are the field without it."""
        scale = 3 / 4 * members / max(members - 1, 1)
        levels = self.by_bot(self.points - self.points @ CENTRING)
        table_level = levels / np.where(self.sets > 0, self.sets, np.nan)
        means = table_level + scale * strength
        return Strengths(means, scale**2 * covariance, degrees, self.balanced)


def fit(tables: Indices, points: Floats, size: int, field: Indices | None = None) -> Strengths:
    """With a `field`, every bot is measured against those bots, and not against all."""
    fitted = LeastSquares(tables, points, size)
    strength, inverse, left = fitted.strength, fitted.inverse, fitted.by_bot(fitted.left)
    enough = fitted.linked & (fitted.sets >= FEWEST_SETS) & (left >= _FEWEST_DEGREES)
    noise = np.sqrt(fitted.by_bot(fitted.residuals**2) / np.where(enough, left, np.nan) / (3 / 4))
    if field is not None:
        strength = strength - strength[field].mean()
        inverse = inverse - inverse[field].mean(axis=0)
        inverse = inverse - inverse[:, field].mean(axis=1, keepdims=True)
    degrees = np.where(enough, fitted.sets - 1, np.nan)
    members = size if field is None else len(field)
    return fitted.in_points(strength, inverse * np.outer(noise, noise), degrees, members)


def t_quantile(degrees: Floats) -> Floats:
    """Student's t at 97.5%, by the Cornish-Fisher series: within 0.2% from 3 degrees on.

    Below that it is the exact value for the whole number of degrees underneath.
    """
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    series = np.polyval(terms[::-1], 1 / degrees)
    return np.select([degrees < 1.999, degrees < 2.999], [12.706, 4.303], series)


def tidy(value: float) -> float:
    """Adding 0.0 turns -0.0 into 0.0."""
    return round(value, 2) + 0.0


def _pseudo_inverse(information: Floats) -> tuple[Floats, int]:
    """Also the number of groups of bots that no table links to one another."""
    values, vectors = np.linalg.eigh(information)
    kept = values > _ROUNDING
    inverse = (vectors[:, kept] / values[kept]) @ vectors[:, kept].T
    return inverse, int(np.count_nonzero(~kept))
