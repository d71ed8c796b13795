"""Where the marks go in the chart of a team's versions against the baselines."""

from dataclasses import dataclass
from math import ceil

from arena.model.ladder import Level, TeamLadder
from arena.web.public.charts import NAMED_LINES, Scale, spread
from arena.web.short_names import short_names

_MOST_LABELS = 8
_LABEL_LETTERS = 12


@dataclass(frozen=True)
class VersionChart:
    scale: Scale
    points: list[tuple[Level, float, bool]]
    """Each version, how far across it stands, and whether there is room for its number."""
    lines: list[tuple[Level, str, float]]
    """Each baseline, its short name, and how far down that stands."""


def version_chart(ladder: TeamLadder) -> VersionChart | None:
    if not (versions := ladder.versions):
        return None
    nearest = sorted(ladder.baselines, key=lambda one: abs(one.mean - versions[-1].mean))
    baselines = sorted(nearest[:NAMED_LINES], key=lambda one: -one.mean)
    ends = [end for one in (*versions, *baselines) for end in one.interval]
    scale, count = Scale.around(ends), len(versions)
    labels = spread({one.bot: scale.down(one.mean) for one in baselines})
    short, stride = short_names(list(labels), _LABEL_LETTERS), ceil(count / _MOST_LABELS)
    return VersionChart(
        scale,
        [
            (one, round(100 * (n + 0.5) / count, 2), (count - 1 - n) % stride == 0)
            for n, one in enumerate(versions)
        ],
        [(one, short[one.bot], labels[one.bot]) for one in baselines],
    )
