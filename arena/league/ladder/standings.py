"""The ladder's table, as its pages, the API and the command line give it."""

from collections.abc import Sequence

from arena.king.records import ROTATIONS
from arena.league.ladder import state
from arena.league.settings import LeagueSettings
from arena.model.ladder import LadderTable, Level, Place, Unplaced
from arena.store import ladder_ratings
from arena.store.database import Store
from arena.store.ladder_ratings import Named


def standings_of(store: Store, settings: LeagueSettings) -> LadderTable:
    """Empty while the ladder is off. Whether it is private is for the caller to heed."""
    if not settings.ladder:
        return LadderTable()
    listed = ladder_ratings.named(store, state.run_of(store, settings) or 0)
    unplaced = [
        Unplaced(one.name, _number(one), one.rating.sets * ROTATIONS)
        for one in listed
        if one.rating.margin is None
    ]
    return LadderTable(places(listed), tuple(unplaced), settings.ladder_frozen)


def places(listed: Sequence[Named]) -> tuple[Place, ...]:
    """Of those with an interval, best first."""
    placed = [(level_of(one), one.rating) for one in listed if one.rating.margin is not None]
    placed.sort(key=lambda pair: (-pair[0].mean, pair[0].bot))
    means, found = [level.mean for level, _ in placed], []
    for level, rating in placed:
        rank = means.index(level.mean) + 1
        best, worst = rating.best or rank, min(rating.worst or rank, len(placed))
        found.append(
            Place(**vars(level), rank=rank, rank_range=(min(rank, best), max(rank, worst)))
        )
    return tuple(found)


def level_of(one: Named, mean: float | None = None) -> Level:
    mean, margin = (one.rating.mean or 0) if mean is None else mean, one.rating.margin or 0
    interval = _tidy(mean - margin), _tidy(mean + margin)
    return Level(one.name, _number(one), _tidy(mean), interval, one.rating.sets * ROTATIONS)


def _number(one: Named) -> int | None:
    return None if one.baseline else one.number


def _tidy(value: float) -> float:
    """Adding 0.0 turns -0.0 into 0.0."""
    return round(value, 1) + 0.0
