"""The table of a run, as plain values. Every worker imports this, so it loads nothing heavy.

A new column is a field of `Standing` and an entry of `COLUMNS`, which every format follows.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from arena.messages import Message
from arena.model.summary import MatchSummary


@dataclass(frozen=True)
class Ranking:
    """A way to order bots. `points` turns a match's totals into ranking points, both by seat.

    Bots are ordered by the sum of their points or, with `average`, by their mean points a match,
    corrected for the opponents that each met.
    """

    name: str
    summary: str
    points: Callable[[Sequence[int]], Sequence[float]]
    average: bool = False


Verdict = Literal["better", "worse", "not shown"]
VERDICTS: dict[Verdict, Message] = {
    "better": Message("better"),
    "worse": Message("worse"),
    "not shown": Message("not shown"),
}


@dataclass(frozen=True)
class Against:
    """A bot's result against three copies of one baseline. Another copy would have 0."""

    mean: float | None = None
    """A match. None before its first set."""
    interval: tuple[float, float] | None = None
    """95%. None before its second set."""
    verdict: Verdict = "not shown"
    """Whether all of the interval is above 0, or below. VERDICTS has it as a message."""
    matches: int = 0


@dataclass(frozen=True)
class Standing:
    """One bot's row. A figure is None where there is too little data for it."""

    rank: int | None
    """None for a bot that is struck, and for all in a run that ended with no match."""
    bot: str
    score: int
    """The cumulative King score."""
    matches: int
    ups: int
    """Matches ended above 0: çıkar."""
    downs: int
    """Matches ended below 0: batar."""
    faults: int
    points: float
    """What the ranking orders by."""
    mean: float | None = None
    adjusted_mean: float | None = None
    """The mean a match had it met all others equally often. It is `mean` if it did."""
    interval: tuple[float, float] | None = None
    """95%, around `adjusted_mean`."""
    rank_range: tuple[int, int] | None = None
    """The best and the worst rank that the data allow."""
    close_to_next: bool = False
    """The data cannot tell this bot from the one in the next row."""
    mean_ms: float | None = None
    worst_ms: float | None = None
    struck: str | None = None
    """Why the organizer took it out of the ranking. Its figures stay as it played them."""
    stage: str | None = None
    """The name of the furthest stage that it reached, in a run with stages."""
    near_cut: bool = False
    """It went out at a cut, and the data could not tell it from the last bot that went on."""
    baselines: Mapping[str, Against] = field(default_factory=dict, hash=False)
    """By each name in `Standings.baselines`."""


@dataclass(frozen=True)
class StageProgress:
    name: str
    bots: int
    """How many ranked bots play it, or will."""
    matches: int
    """Of those `planned`."""
    planned: int


TieBreak = Literal["score", "stage", "lot"]


@dataclass(frozen=True)
class Cut:
    """The end of a stage, judged on the matches up to there. Bots are listed best first."""

    stage: str
    next_stage: str
    made: bool
    """False while its stage is being played: this is then the cut if it were made now."""
    went_on: tuple[str, ...]
    """The line is under the last of these. A strike does not change them."""
    went_out: tuple[str, ...]
    line: float
    """The points of the last that went on: its score, under the usual ranking."""
    margin: float
    """Its lead in points over the first that went out."""
    near: tuple[str, ...] = ()
    """Those, on either side, that the data cannot tell from the nearest bot across the line."""
    luck: bool = False
    """Whether anyone is `near`, so that other deals might well have cut otherwise."""
    tied: tuple[str, ...] = ()
    """Those with the points of the line, if they lie on both sides of it."""
    settled_by: TieBreak | None = None
    """What parted them: the cumulative score, the score in this stage alone, or the lot."""


@dataclass(frozen=True)
class Marks:
    """What a league says of a night's run, beside its matches. Any other run has none."""

    name: str = ""
    """The night's, as it is now."""
    practice: bool = False
    hidden: bool = False
    superseded: bool = False
    cancelled: bool = False
    being_rejudged: bool = False
    struck: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The reason, by bot."""
    disqualified: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Note:
    """A sentence about a table. `code` and `params` say the same to a program."""

    code: str
    text: str
    params: Mapping[str, int | str] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Standings:
    """`rows` are best first. `notes` must be shown wherever the table is."""

    name: str
    finished: bool
    rows: tuple[Standing, ...]
    notes: tuple[Note, ...] = ()
    ranking: str = ""
    matches: int = 0
    """How many matches the table rests on, of those `planned`."""
    planned: int = 0
    practice: bool = False
    commitment: str = ""
    seed: str | None = None
    """None until the run has finished."""
    stages: tuple[StageProgress, ...] = ()
    """All that were planned, in a run with stages."""
    stage: str | None = None
    """The name of the one being played, or in which the run ended."""
    cuts: tuple[Cut, ...] = ()
    """Those that were made, in order; then, while the run plays, the next as it stands."""
    baselines: tuple[str, ...] = ()
    """The names of those that the bots were measured against. They have no rows."""

    @property
    def shows_points(self) -> bool:
        """Whether the order comes from something other than the score."""
        return any(row.points != row.score for row in self.rows)

    @property
    def columns(self) -> list["Column"]:
        """Those that people are shown, from left to right."""
        return [column for column in COLUMNS if column.heading and column.shown(self)]


Style = Literal[
    "plain", "rank", "name", "points", "score", "signed", "interval", "range", "faults", "ms"
]
"""How a cell is written, by ranking/formats.py and by the site's ranking_table.html."""


@dataclass(frozen=True)
class Column:
    key: str
    """The field of Standing, and its name in JSON and CSV."""
    heading: str = ""
    """Without one, it is only in JSON and CSV."""
    style: Style = "plain"
    terminal_heading: str = ""
    csv: tuple[str, ...] = ()
    """For a pair, the names of its two cells."""
    count: Callable[[Any, MatchSummary, int], Any] | None = None
    """For a figure counted from 0: from its value so far, a match and the bot's seat, the next."""
    shown: Callable[[Standings], bool] = lambda table: True
    on_phone: Callable[[Standings], bool] = lambda table: False
    timing: bool = False
    """It differs between runs of one seed, so it is given only when asked for."""
    applies: Callable[[Standings], bool] = lambda table: True
    """Whether JSON and CSV have it, for a column that only some kinds of run have."""


def _always(table: Standings) -> bool:
    return True


def _intervals(table: Standings) -> bool:
    return any(row.interval for row in table.rows)


def _staged(table: Standings) -> bool:
    return bool(table.stages)


COLUMNS = (
    Column("rank", Message("Rank"), "rank", on_phone=_always),
    Column("bot", Message("Bot"), "name", on_phone=_always),
    Column("stage", Message("Stage"), "name", shown=_staged, applies=_staged),
    Column("points", Message("Points"), "points", shown=lambda t: t.shows_points, on_phone=_always),
    Column("score", Message("Score"), "score", on_phone=_always),
    Column("matches", Message("Matches"), on_phone=lambda table: not _intervals(table)),
    Column("mean", Message("Mean"), "signed", shown=lambda table: not _staged(table)),
    # Later stages have stronger opponents, so a finalist's plain mean lies far under its interval.
    Column("adjusted_mean", Message("Corrected mean"), "signed", "Corrected", shown=_staged),
    Column(
        "interval",
        Message("95%% interval"),
        "interval",
        csv=("interval_low", "interval_high"),
        shown=_intervals,
        on_phone=_always,
    ),
    Column(
        "rank_range",
        Message("Likely ranks"),
        "range",
        terminal_heading="Ranks",
        csv=("best_rank", "worst_rank"),
        shown=_intervals,
    ),
    Column("close_to_next"),
    Column(
        "ups",
        Message("Ended up"),
        terminal_heading="Çıkar",
        count=lambda n, match, seat: n + (match.totals[seat] > 0),
    ),
    Column(
        "downs",
        Message("Ended down"),
        terminal_heading="Batar",
        count=lambda n, match, seat: n + (match.totals[seat] < 0),
    ),
    Column(
        "faults", Message("Faults"), "faults", count=lambda n, match, seat: n + match.faults[seat]
    ),
    Column("mean_ms", "Mean ms", "ms", timing=True),
    Column("worst_ms", "Worst ms", "ms", timing=True),
    Column("struck"),
    Column("near_cut", applies=_staged),
    Column("baselines", applies=lambda table: bool(table.baselines)),
)
