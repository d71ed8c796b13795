"""How a projector lays out a ranking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from arena.league.nights.revealing import Place, Reveal
from arena.model.standings import Cut, Standing, Standings

PROJECTED_BOTS = 64
# The most lines that one, two and three columns hold; any more take four.
_COLUMN_LIMITS = (10, 24, 42)
_UNDER_A_PODIUM = (4, 12, 24)
_BESIDE_A_TABLE = (17, 24, 42)
_MEDALS = 3
# With a larger tie than this, there is no podium.
_MOST_ON_A_PODIUM = 5

Row = Standing | Place


@dataclass(frozen=True)
class Slot:
    """A line of the wall: a bot, a cut, or with neither a place that is face down."""

    number: int = 0
    row: Row | None = None
    cut: Cut | None = None


@dataclass(frozen=True)
class Wall:
    columns: list[list[Slot]]
    left_off: bool
    """Whether the field is too large for it."""
    podium: Sequence[Slot] = ()
    spotlight: Sequence[Place] = ()

    @property
    def rows(self) -> list[Row]:
        slots = [*self.podium, *(slot for column in self.columns for slot in column)]
        return [slot.row for slot in slots if slot.row]


def cut_lines(standings: Standings) -> dict[str, Cut]:
    """Each cut, by the bot that it is drawn under."""
    lines = {}
    for cut in standings.cuts if standings.matches else ():
        above = [row.bot for row in standings.rows if row.bot in cut.went_on and not row.struck]
        if above and cut.went_out:
            lines[above[-1]] = cut
    return lines


def wall_of(standings: Standings, with_podium: bool) -> Wall:
    """While a later stage is played, it has only the bots that are still in."""
    rows, lines, limits = standings.rows, cut_lines(standings), _COLUMN_LIMITS
    if standings.stages and not standings.finished:
        rows = tuple(row for row in rows if row.stage == standings.stage)
        lines = {bot: cut for bot, cut in lines.items() if not cut.made}
        limits = _BESIDE_A_TABLE
    slots = _numbered(rows[:PROJECTED_BOTS])
    podium = _podium(slots) if with_podium and standings.matches else []
    columns = _columns(slots[len(podium) :], lines, _UNDER_A_PODIUM if podium else limits)
    return Wall(columns, len(rows) > PROJECTED_BOTS, podium)


def wall_during(reveal: Reveal) -> Wall:
    """The latest place is in the spotlight, until the podium takes over."""
    slots, latest = _numbered(reveal.places), reveal.latest
    podium = _podium(slots) if latest and (latest[0].rank or 0) <= _MEDALS else []
    if podium:
        rest = slots[len(podium) : PROJECTED_BOTS]
        return Wall(_columns(rest, {}, _UNDER_A_PODIUM), len(slots) > PROJECTED_BOTS, podium)
    # A larger field moves through the wall a screenful at a time.
    first = reveal.face_down // PROJECTED_BOTS * PROJECTED_BOTS
    columns = _columns(slots[first : first + PROJECTED_BOTS], {}, _UNDER_A_PODIUM)
    return Wall(columns, False, spotlight=latest)


def _numbered(rows: Sequence[Row | None]) -> list[Slot]:
    return [Slot(number, row) for number, row in enumerate(rows, 1)]


def _podium(slots: list[Slot]) -> list[Slot]:
    medals = [s for s in slots if 0 < ((s.row.rank or 0) if s.row else s.number) <= _MEDALS]
    return medals if len(medals) <= _MOST_ON_A_PODIUM else []


def _columns(
    slots: list[Slot], lines: Mapping[str, Cut], limits: Sequence[int]
) -> list[list[Slot]]:
    lined = []
    for slot in slots:
        lined.append(slot)
        if slot.row and slot.row.bot in lines:
            lined.append(Slot(cut=lines[slot.row.bot]))
    height = ceil(len(lined) / (1 + sum(len(lined) > limit for limit in limits)))
    return [lined[first : first + height] for first in range(0, len(lined), height or 1)]
