"""How often stages and flat schedules crown the best of 32 bots, and whether intervals still hold.

Run it as `python -m benchmarks.stages`. The schedules, the cuts and the tables are the arena's own,
and the sets come from real_sets.py. The seeds are fixed, so the figures repeat exactly.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from arena.king.records import ROTATIONS, RunFacts, StageFacts
from arena.model.summary import MatchSummary
from arena.model.table import places_after
from arena.model.tournament import Entrant, Stage, Tournament
from arena.plugins.catalog import Catalog
from arena.ranking.table import build_standings
from arena.tournament.cuts import due_cut
from arena.tournament.setup import settle, tables_by_stage
from benchmarks.real_sets import play_set, pool_of

BOTS = [f"bot {number}" for number in range(32)]
STAGED = "64 in three stages"
SCHEDULES = {
    STAGED: {
        "stages": (
            Stage("Qualifier", "rounds", {"rounds": 3}, advance=12),
            Stage("Semifinal", "rounds", {"rounds": 5}, advance=4),
            Stage("Final", cycles=25),
        )
    },
    "64 flat": {"scheduler": "rounds", "schedule": {"rounds": 8}},
    "248 flat": {"scheduler": "round_robin"},
}
GROUPS = {
    "all bots": lambda row: True,
    "out at the first cut": lambda row: row.stage == "Qualifier",
    "out at the second": lambda row: row.stage == "Semifinal",
    "finalists": lambda row: row.stage == "Final",
    "the winner": lambda row: row.rank == 1,
}


class Evening:
    """One schedule, to be played by many fields."""

    def __init__(self, terms):
        self._catalog = Catalog()
        entered = Tournament("", tuple(map(Entrant, BOTS)), **terms)
        self._tournament = settle(entered, self._catalog)
        self._schedule = tables_by_stage(self._tournament, self._catalog)

    def rows(self, play):
        """`play(bots)` gives a set's totals, by rotation and bot."""
        sized = zip(self._tournament.stages, self._schedule, strict=False)
        stages = [StageFacts(stage.name, len(tables), stage.advance) for stage, tables in sized]
        played, names = [], dict(zip(BOTS, BOTS, strict=True))
        for number, tables in enumerate(self._schedule):
            for table in tables:
                seated = replace(table, bots=tuple(map(names.get, table.bots)))
                for rotation, totals in enumerate(play(seated.bots).tolist()):
                    by_seat = tuple(totals[(seat - rotation) % ROTATIONS] for seat in range(4))
                    played.append(MatchSummary(len(played), seated.seats(rotation), by_seat))
            if number < len(stages) - 1:
                run = RunFacts(stages=tuple(stages))
                went_on = due_cut(played, BOTS, run, number, self._catalog).went_on
                stages[number] = replace(stages[number], went_on=went_on)
                places = places_after(stages[number].name, len(went_on))
                names = dict(zip(places, went_on, strict=True))
        run = RunFacts(seed="", stages=tuple(stages))
        return build_standings(played, BOTS, self._catalog.rankings.get(), run).rows


def measure(pool, spread, fields, schedules, plays):
    """By schedule, whether each field's best bot won; by group, whether each interval held."""
    evenings = {name: Evening(terms) for name, terms in schedules.items()}
    crowned, held = defaultdict(list), defaultdict(list)
    for number in range(fields):
        random = np.random.default_rng([spread, number])
        drawn = random.normal(0, spread, len(BOTS))
        shares = dict(zip(BOTS, pool.shares_for(drawn - drawn.max()), strict=True))
        strengths = {bot: pool.strength(share) for bot, share in shares.items()}

        def play(bots, shares=shares, random=random):
            own = np.array([shares[bot] for bot in bots])
            return play_set(own, str(random.random())) if plays else pool.draw(own, random)

        for name, evening in evenings.items():
            rows = evening.rows(play)
            crowned[name].append(rows[0].bot == max(BOTS, key=strengths.get))
            for row in rows if name == STAGED else ():
                for group, has in GROUPS.items():
                    if row.interval and has(row):
                        low, high = row.interval
                        held[group].append(low <= _true_mean(row.bot, strengths) <= high)
    return crowned, held


def _true_mean(bot, strengths):
    """What it would average over every table of three others."""
    own = strengths[bot]
    return 3 / 4 * (own - (sum(strengths.values()) - own) / (len(strengths) - 1))


def _share(outcomes):
    if not outcomes:
        return "no interval"
    share = np.mean(outcomes)
    return f"{share:.1%} ±{196 * (share * (1 - share) / len(outcomes)) ** 0.5:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spreads", type=int, nargs="+", default=[300, 100], help="of strengths")
    parser.add_argument("--fields", type=int, default=1000, help="for each spread")
    parser.add_argument("--sets", type=int, default=1200, help="in the pool")
    parser.add_argument("--pool", type=Path, help="a file that keeps the pool for the next time")
    parser.add_argument("--play", action="store_true", help="only the stages, playing every set")
    options = parser.parse_args()
    pool = pool_of(options.sets, options.pool)
    schedules = {STAGED: SCHEDULES[STAGED]} if options.play else SCHEDULES
    for spread in options.spreads:
        crowned, held = measure(pool, spread, options.fields, schedules, options.play)
        print(f"Strengths spread by {spread} points a match")
        for name, outcomes in crowned.items():
            print(f"  {name}: the best bot wins {_share(outcomes)}")
        for group in GROUPS:
            print(f"  intervals that hold, {group}: {_share(held[group])}", flush=True)


if __name__ == "__main__":
    main()
