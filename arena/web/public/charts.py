"""Where the marks of a chart go. Positions are percentages, so a chart fits any width."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from arena.model.summary import MatchSummary
from arena.ranking.tally import sets_of
from arena.web.short_names import short_names

NAMED_LINES = 8
MOST_LINES = 64
_MOST_STEPS = 60
_LABEL_GAP = 6.5
_LABEL_LETTERS = 16


@dataclass(frozen=True)
class Scale:
    """A range that holds 0 and all of some values."""

    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> "Scale":
        held = [0, *values]
        margin = (max(held) - min(held)) * 0.04 or 1
        return cls(min(held) - margin, max(held) + margin)

    def across(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 1)

    def down(self, value: float) -> float:
        return round(100 - self.across(value), 1)

    @property
    def ticks(self) -> list[int]:
        """A few round numbers."""
        rough = max(1.0, (self.high - self.low) / 7)
        unit: int = 10 ** floor(log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        return [n * step for n in range(ceil(self.low / step), floor(self.high / step) + 1)]


@dataclass(frozen=True)
class RaceLine:
    bot: str
    short_name: str
    points: str
    end: float
    label: float | None
    """Only the leaders are named."""


@dataclass(frozen=True)
class Race:
    scale: Scale
    lines: list[RaceLine]
    matches: int


def race(summaries: Sequence[MatchSummary], bots: Sequence[str]) -> Race:
    """Each bot's cumulative score, after whole sets. `bots` are best first."""
    sets = list(sets_of(summaries))
    stride = ceil(len(sets) / _MOST_STEPS)
    scores = dict.fromkeys(bots[:MOST_LINES], 0)
    steps = [(0.0, dict(scores))]
    for number, matches in enumerate(sets, 1):
        for match in matches:
            for bot, total in zip(match.seats, match.totals, strict=True):
                if bot in scores:
                    scores[bot] += total
        if number % stride == 0 or number == len(sets):
            steps.append((round(100 * number / len(sets), 1), dict(scores)))
    scale = Scale.around(score for _, step in steps for score in step.values())
    ends = {bot: scale.down(score) for bot, score in scores.items()}
    labels = spread({bot: ends[bot] for bot in bots[:NAMED_LINES]})
    short = short_names(bots, _LABEL_LETTERS)
    lines = [
        RaceLine(
            bot,
            short[bot],
            " ".join(f"{x},{scale.down(step[bot])}" for x, step in steps),
            ends[bot],
            labels.get(bot),
        )
        for bot in scores
    ]
    return Race(scale, lines, len(summaries))


def spread(wanted: dict[str, float]) -> dict[str, float]:
    """Moves labels apart, in their order, and keeps them inside the chart."""
    placed, above = {}, -_LABEL_GAP
    for number, bot in enumerate(sorted(wanted, key=wanted.__getitem__), 1):
        lowest = 100 - (len(wanted) - number) * _LABEL_GAP
        placed[bot] = above = round(min(max(wanted[bot], above + _LABEL_GAP), lowest), 1)
    return placed
