"""Revealing a hidden night place by place, from the bottom. The first place ends its hiding."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from arena.errors import Refusal
from arena.league.nights import steering
from arena.league.settings import catalog
from arena.messages import N_, Message
from arena.model.standings import Standing
from arena.ranking.corrections import without_struck
from arena.store import history, nights, reveals, runs
from arena.store.corrections import marks_of
from arena.store.database import Store
from arena.store.nights import Night
from arena.tournament.results import final_rows

Step = Literal["next", "back"] | int
"""A number is the best place to be shown."""


@dataclass(frozen=True)
class Place:
    """All that is told of a bot during a reveal. The rest of its row speaks of those above it."""

    rank: int | None
    bot: str
    points: float
    score: int
    stage: str | None
    struck: str | None


@dataclass(frozen=True)
class Reveal:
    """It holds nothing of a place that is still face down."""

    places: tuple[Place | None, ...]
    """Best first."""

    @classmethod
    def of(cls, rows: Sequence[Standing], revealed: Collection[str]) -> "Reveal":
        def told(row: Standing) -> Place:
            return Place(row.rank, row.bot, row.points, row.score, row.stage, row.struck)

        return cls(tuple(told(row) if row.bot in revealed else None for row in rows))

    @property
    def shown(self) -> list[Place]:
        return list(filter(None, self.places))

    @property
    def face_down(self) -> int:
        return self.places.count(None)

    @property
    def latest(self) -> list[Place]:
        """The best that are shown: more than one if they tie."""
        ranked = [place for place in self.shown if place.rank]
        return [place for place in ranked if place.rank == ranked[0].rank]


def reveal_of(store: Store, night: Night) -> Reveal:
    return Reveal.of(*_state(store, night))


def step(store: Store, night_id: int, where: Step, seen: int | None = None) -> Reveal:
    """`seen` is how many bots the asker saw revealed. If that has changed, nothing is done."""
    with store.transaction():
        night = nights.get_night(store, night_id)
        rows, before = _state(store, night)
        if seen not in (None, len(before)):
            return Reveal.of(rows, before)
        if not night.hidden and not (before and where == "back"):
            raise Refusal(N_('Everyone can already see "%(night)s".'), night=night.name)
        after = _stepped(rows, before, where)
        reveal = Reveal.of(rows, after)
        if after != before:
            history.record(store, _described(night, reveal))
            steering.set_hidden(store, night.id, reveal.face_down > 0)
            reveals.set_revealed(store, night.run or 0, after)
        return reveal


def _state(store: Store, night: Night) -> tuple[Sequence[Standing], frozenset[str]]:
    if night.state != "finished" or night.run is None:
        raise steering.not_now(night)
    rows = final_rows(store, runs.get_run(store, night.run), catalog())
    revealed = reveals.revealed_by_run(store).get(night.run, frozenset())
    return without_struck(rows, marks_of(store, night.run).struck), revealed


def _stepped(rows: Sequence[Standing], before: frozenset[str], where: Step) -> frozenset[str]:
    """Bots that tie go together, and the struck go with the last place."""
    ranks = {row.bot: row.rank for row in rows if row.rank}
    unranked = frozenset(row.bot for row in rows if not row.rank)
    if where == "back":
        best = min((ranks[bot] for bot in before - unranked), default=0)
        left = frozenset(bot for bot in before - unranked if ranks[bot] > best)
        return left and left | unranked
    if where == "next":
        worst = max((rank for bot, rank in ranks.items() if bot not in before), default=0)
        return before.union(unranked, (bot for bot in ranks if ranks[bot] == worst))
    if not 1 <= where <= len(ranks):
        raise Refusal(N_("Give a place from 1 to %(last)s."), "place", last=len(ranks))
    least = min(where, max(ranks.values()))
    return unranked.union(bot for bot in ranks if ranks[bot] >= least)


def _described(night: Night, reveal: Reveal) -> str:
    if not reveal.latest:
        return Message('Turned every place of "%(night)s" face down again.', night=night.name)
    code = N_('Moved the reveal of "%(night)s" to place %(place)s.')
    return Message(code, night=night.name, place=reveal.latest[0].rank)
