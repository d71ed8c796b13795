"""From the ladder's results to its ratings, by the ranking's own model.

Every version is a bot of its own in one fit, so old and new ones are on the same scale.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from arena.ranking.strengths import FEWEST_SETS, Floats, Indices, Strengths, fit
from arena.store.ladder_ratings import Rating

# The fit's time grows with the cube of its versions. Those that stopped playing longest ago are
# left out of it, and keep their ratings.
MOST_RETIRED = 400


def rate(
    results: Floats, active: Collection[int], teams: Mapping[int, int], old: Mapping[int, Rating]
) -> dict[int, Rating]:
    """`results` has a row for each set, oldest first: four versions, and their four means.

    `teams` is by version. Returns what `old` becomes.
    """
    tables, points = results[:, :4].astype(np.intp), results[:, 4:]
    ratings = {version: one._replace(listed=False) for version, one in old.items()}
    played = _sets_by_version(tables)
    for version in {*active, *played}:
        kept = Rating(version, True) if version in active else ratings.get(version, Rating(version))
        ratings[version] = kept._replace(sets=played.get(version, 0))
    before = _predecessors(played, active, teams)
    kept_in = np.isin(tables, [*active, *before.values(), *_latest(tables, active)])
    used = np.flatnonzero(kept_in.all(axis=1))
    used = used[_linked(tables[used], active)]
    fitted = _sets_by_version(tables[used])
    for version in active:
        ratings[version] = ratings[version]._replace(fitted=fitted.get(version, 0))
    field = [version for version in active if fitted.get(version, 0) >= FEWEST_SETS]
    if len(field) < 2:
        field = [version for version in active if version in fitted]
    if len(field) < 2:
        return ratings
    found, strengths = _fit(tables[used], points[used], fitted, field, old)
    for version, new in found.items():
        # A retired version whose opponents have left the fit would lose what was known of it.
        if version in active or new.fitted == played[version]:
            ratings[version] = new._replace(listed=version in active, sets=played[version])
    place = {version: number for number, version in enumerate(fitted)}
    listed, beats = [version for version in active if version in found], strengths.beats()
    others = [place[version] for version in listed]
    for version in listed:
        own, earlier = place[version], before.get(version, 0)
        ratings[version] = ratings[version]._replace(
            best=1 + int(beats[others, own].sum()),
            worst=len(listed) - int(beats[own, others].sum()),
        )
        if earlier in found:
            verdict = int(beats[own, place[earlier]]) - int(beats[place[earlier], own])
            ratings[version] = ratings[version]._replace(earlier=earlier, verdict=verdict)
    return ratings


def _fit(
    tables: Indices,
    points: Floats,
    sets: Mapping[int, int],
    field: Collection[int],
    old: Mapping[int, Rating],
) -> tuple[dict[int, Rating], Strengths]:
    """The versions that have an interval. The arrays are in the order of `sets`."""
    versions, counts = np.array(list(sets)), np.array(list(sets.values()))
    members = np.searchsorted(versions, list(field))
    strengths = fit(np.searchsorted(versions, tables), points, len(versions), members)
    # A bot that fills several seats of a small ladder has still played only one set.
    most_degrees = np.where(counts >= FEWEST_SETS, counts - 1, np.nan)
    strengths = replace(strengths, degrees=np.minimum(strengths.degrees, most_degrees))
    margins = strengths.margins()
    # Unlike the means, the differences of these do not depend on the size of the field.
    levels = strengths.means * (len(field) - 1) / len(field)
    known = {int(versions[n]): n for n in np.flatnonzero(~np.isnan(margins))}
    # A fit gives only differences. It is moved onto the scale of the ratings that are kept.
    moves = [
        (earlier.strength - levels[n], earlier.fitted)
        for version, n in known.items()
        if (earlier := old.get(version)) and earlier.strength is not None
    ]
    shift = sum(move * weight for move, weight in moves) / (sum(w for _, w in moves) or 1)
    found = {
        version: Rating(
            version,
            fitted=sets[version],
            strength=float(levels[n] + shift),
            mean=float(strengths.means[n]),
            margin=float(margins[n]),
        )
        for version, n in known.items()
    }
    return found, strengths


def _sets_by_version(tables: Indices) -> dict[int, int]:
    """In the order of the versions."""
    ordered = np.sort(tables, axis=1)
    once_a_set = ordered[np.diff(ordered, axis=1, prepend=-1) > 0]
    versions, counts = np.unique(once_a_set, return_counts=True)
    return dict(zip(versions.tolist(), counts.tolist(), strict=True))


def _predecessors(
    played: Mapping[int, int], active: Collection[int], teams: Mapping[int, int]
) -> dict[int, int]:
    """For an active version, its team's latest one before it with enough sets for a rating."""
    by_team = {teams[version]: version for version in active}
    return {
        later: version
        for version, sets in played.items()
        if sets >= FEWEST_SETS and version < (later := by_team.get(teams[version], 0))
    }


def _latest(tables: Indices, active: Collection[int]) -> list[int]:
    versions, age = np.unique(tables[::-1], return_index=True)
    retired = [version for version in versions[np.argsort(age)].tolist() if version not in active]
    return retired[:MOST_RETIRED]


def _linked(tables: Indices, active: Collection[int]) -> np.typing.NDArray[np.bool_]:
    """The sets of the group with the most active bots. No table joins it to the others."""
    if not tables.size:
        return np.zeros(0, dtype=np.bool_)
    versions = np.unique(tables)
    seats, group = np.searchsorted(versions, tables), np.arange(len(versions))
    while ((at_tables := group[seats]) != at_tables[:, :1]).any():
        np.minimum.at(group, seats.ravel(), at_tables.min(axis=1).repeat(4))
    largest = np.bincount(group, np.isin(versions, list(active))).argmax()
    return np.equal(at_tables[:, 0], largest)
