"""Results against baselines. Each bot's come from its own sets alone.

All bots play a baseline's deals in the same order, so a column of a sheet is one set of deals.
"""

from collections.abc import Sequence
from math import isnan

import numpy as np

from arena.model.standings import Against, Verdict
from arena.ranking.strengths import FEWEST_SETS, Floats, Strengths, t_quantile, tidy


class Sheet:
    """Against one baseline: each bot's mean a match, set by set. Arrays are by bot."""

    def __init__(self, means: Sequence[Sequence[float]]) -> None:
        self.sets = np.array([len(own) for own in means], dtype=np.intp)
        self.means = np.array([sum(own) / max(1, len(own)) for own in means])
        self.errors: Floats = np.zeros((len(means), self.sets.max(initial=0)))
        """[bot, set]: scaled so that the product of two rows is the covariance of their means."""
        for bot, own in enumerate(means):
            if (sets := len(own)) > 1:
                self.errors[bot, :sets] = (own - self.means[bot]) / np.sqrt(sets * (sets - 1))
        self.variances = (self.errors**2).sum(axis=1)
        self.degrees = np.where(self.sets > 1, self.sets - 1, np.nan)

    def results(self, matches_a_set: int) -> list[Against]:
        margins = t_quantile(self.degrees) * np.sqrt(self.variances)
        return [
            _against(mean, margin, sets * matches_a_set)
            for mean, margin, sets in zip(
                self.means.tolist(), margins.tolist(), self.sets.tolist(), strict=True
            )
        ]


def fit_against(sheets: Sequence[Sheet]) -> Strengths:
    """Each bot's mean over all baselines. Bots are compared deal by deal."""
    sets = np.sum([sheet.sets for sheet in sheets], axis=0)
    shares = [sheet.sets / np.maximum(sets, 1) for sheet in sheets]
    weighted = list(zip(sheets, shares, strict=True))
    errors = np.hstack([sheet.errors * share[:, None] for sheet, share in weighted])
    # Satterthwaite's degrees. The small term gives a bot with no noise at all a number of them.
    parts = np.array([(sheet.variances + 1e-9) * share**2 for sheet, share in weighted])
    spread = np.where(parts > 0, parts**2 / [sheet.degrees for sheet in sheets], 0).sum(axis=0)
    degrees = parts.sum(axis=0) ** 2 / np.where(sets >= FEWEST_SETS, spread, np.nan)
    means = np.sum([sheet.means * share for sheet, share in weighted], axis=0)
    return Strengths(np.where(sets > 0, means, np.nan), errors @ errors.T, degrees, balanced=True)


def _against(mean: float, margin: float, matches: int) -> Against:
    if isnan(margin):
        return Against(tidy(mean) if matches else None, matches=matches)
    low, high = tidy(mean - margin), tidy(mean + margin)
    verdict: Verdict = "better" if low > 0 else "worse" if high < 0 else "not shown"
    return Against(tidy(mean), (low, high), verdict, matches)
