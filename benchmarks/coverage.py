"""How often the table's 95% intervals hold the truth, in simulated runs with known strengths.

Run it as `python -m benchmarks.coverage`. The seed is fixed, so the figures repeat exactly.
"""

import argparse
from typing import NamedTuple

import numpy as np

from arena.king.records import RunFacts
from arena.model.summary import MatchSummary
from arena.model.tournament import Entrant, Tournament
from arena.plugins.catalog import Catalog
from arena.ranking.table import build_standings
from arena.tournament.setup import settle, tables_of

# With these, one match's total has the standard deviation of real play: about 450 points.
CARDS, PLAY = 450, 260


class Field(NamedTuple):
    size: int
    scheduler: str = "round_robin"
    spread: float = 60
    """The standard deviation of the bots' strengths."""
    erratic: bool = False
    """Some bots are up to three times as noisy as others, and the noise has heavy tails."""
    share: float = 1
    """How much of the schedule has been played."""


class Coverage(NamedTuple):
    intervals: float
    rank_ranges: float
    margin: float
    """The mean half-width of an interval."""


FIELDS = {
    "8 bots": Field(8),
    "13 bots, 4 sets each": Field(13),
    "16 bots": Field(16),
    "32 bots": Field(32),
    "12 bots, some erratic": Field(12, erratic=True),
    "20 bots far apart, stopped at 40%": Field(20, spread=400, share=0.4),
    "40 bots far apart, 8 rounds": Field(40, "rounds", spread=400),
    "a gauntlet of 10 far apart": Field(10, "gauntlet", spread=400),
}


def simulated_matches(tables, strengths, random, erratic=None):
    """The cards' luck stays with the seats for a set. Every match adds up to about 0.

    `erratic` gives each bot's noise, which then has heavy tails too.
    """
    noisiness = erratic or dict.fromkeys(strengths, 1)
    for number, table in enumerate(tables):
        cards = random.normal(0, CARDS, 4)
        play = random.standard_t(4, (4, 4)) / 2**0.5 if erratic else random.normal(size=(4, 4))
        for rotation in range(4):
            seats = table.seats(rotation)
            totals = cards + PLAY * play[rotation] * [noisiness[bot] for bot in seats]
            totals += [strengths[bot] for bot in seats]
            rounded = np.rint(totals - totals.mean()).astype(int)
            yield MatchSummary(4 * number + rotation, seats, tuple(rounded.tolist()))


def coverage(field, runs):
    random, catalog = np.random.default_rng(field.size), Catalog()
    bots = [f"bot {number}" for number in range(field.size)]
    entered = Tournament("", tuple(map(Entrant, bots)), scheduler=field.scheduler)
    tournament = settle(entered, catalog)
    tables, ranking = tables_of(tournament, catalog), catalog.rankings.get(tournament.ranking)
    tables = tables[: round(len(tables) * field.share)]
    found = []
    for _ in range(runs):
        strengths = dict(zip(bots, random.normal(0, field.spread, field.size), strict=True))
        erratic = {bot: random.uniform(0.5, 1.5) for bot in bots if field.erratic}
        matches = simulated_matches(tables, strengths, random, erratic)
        order, total = sorted(bots, key=strengths.get, reverse=True), sum(strengths.values())
        for row in build_standings(matches, bots, ranking, RunFacts()).rows:
            # What it would average over every table of three others.
            own = strengths[row.bot]
            truth = 3 / 4 * (own - (total - own) / (field.size - 1))
            (low, high), (best, worst) = row.interval, row.rank_range
            ranked = best <= order.index(row.bot) + 1 <= worst
            found.append((low <= truth <= high, ranked, (high - low) / 2))
    return Coverage(*np.mean(found, axis=0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--intervals", type=int, default=4000, help="for each field")
    wanted = parser.parse_args().intervals
    print("| Field | Intervals that hold the truth | Rank ranges that do | Usual interval |")
    print("|---|--:|--:|--:|")
    for name, field in FIELDS.items():
        intervals, ranks, margin = coverage(field, max(1, wanted // field.size))
        print(f"| {name} | {intervals:.1%} | {ranks:.1%} | ±{margin:.0f} |", flush=True)


if __name__ == "__main__":
    main()
