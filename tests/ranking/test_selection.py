"""Intervals after a cut. `benchmarks.stages` measures them with real play."""

import numpy as np
import pytest

from benchmarks.stages import SCHEDULES, STAGED, Evening


@pytest.mark.slow
def test_equal_bots_that_reach_the_final_are_not_rated_for_their_luck():
    evening, random = Evening(SCHEDULES[STAGED]), np.random.default_rng(0)

    def luck_alone(bots):
        totals = random.normal(0, 450, (4, 4))
        return np.rint(totals - totals.mean(axis=1, keepdims=True)).astype(int)

    finalists = [row for _ in range(30) for row in evening.rows(luck_alone)[:4]]
    # Uncorrected, their rating is about 170.
    assert abs(np.mean([row.adjusted_mean for row in finalists])) < 35
    assert np.mean([row.interval[0] <= 0 <= row.interval[1] for row in finalists]) > 0.85
