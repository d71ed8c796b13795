"""An interval for a mean that may be looked at after every sample: a confidence sequence.

An ordinary interval that is checked again and again will sooner or later miss. This one is a
mixture of t-tests: for normal samples, the chance that it ever misses, however long one looks, is
at most `risk`. It needs no guess at their spread.
"""

from dataclasses import dataclass
from math import sqrt

FEWEST_SAMPLES = 10
# The mixture's width. A small one settles a large difference early, at little cost later.
_PRIOR_SAMPLES = 2
# A bot that often gains a little and seldom loses a lot looks steady until its first blunder. So
# the spread allows for one sample not yet seen, this many times the largest so far.
_UNSEEN = 2


@dataclass(slots=True)
class RunningMean:
    count: int = 0
    mean: float = 0.0
    _squares: float = 0.0
    _largest: float = 0.0

    def add(self, sample: float) -> None:
        self.count += 1
        step = sample - self.mean
        self.mean += step / self.count
        self._squares += step * (sample - self.mean)
        self._largest = max(self._largest, abs(sample))

    def interval(self, risk: float = 0.05) -> tuple[float, float] | None:
        """None while there are too few samples to bound it."""
        if self.count < FEWEST_SAMPLES:
            return None
        weight = self.count + _PRIOR_SAMPLES
        level = (risk**2 * _PRIOR_SAMPLES / weight) ** (1 / self.count)
        room = weight * level - _PRIOR_SAMPLES
        if room <= 0:
            return None
        variance = (self._squares + (_UNSEEN * self._largest) ** 2) / self.count
        margin = sqrt(variance * weight * (1 - level) / room)
        return self.mean - margin, self.mean + margin

    def sign(self, risk: float = 0.05) -> int:
        """1 or -1 once the mean is clearly above or below 0, and until then 0."""
        low, high = self.interval(risk) or (0, 0)
        return (low > 0) - (high < 0)
