"""How often the ladder's intervals hold the truth, with its own choice of tables and its own fit.

Run it as `python -m benchmarks.ladder.coverage`. The seed is fixed, so the figures repeat exactly.
"""

import argparse
from collections import Counter, defaultdict
from random import Random

import numpy as np

from arena.league.ladder.choosing import Chooser, Contender
from arena.league.ladder.rating import rate
from arena.model.table import Table
from arena.store.ladder_ratings import Rating
from benchmarks.coverage import simulated_matches

BASELINES = 2
SETS_BETWEEN_FITS = 3
LADDERS = {
    "40 teams far apart": {"teams": 40, "spread": 400},
    "40 teams close together, some erratic": {"teams": 40, "spread": 60, "erratic": True},
    "8 teams": {"teams": 8, "spread": 200},
}


class Simulation:
    """A ladder among versions of known strength."""

    def __init__(self, teams, spread, seed, erratic=False):
        self.random, self._tables = np.random.default_rng(seed), Random(seed)
        self._spread, self._erratic = spread, erratic
        self.strengths, self.teams, self.active, self._noise = {}, {}, {}, {}
        self.ratings, self.results, self._turns, self._since = {}, [], {}, Counter()
        for team in range(teams + BASELINES):
            self.upload(team, self.random.normal(0, spread))

    def upload(self, team, strength=None):
        if strength is None:
            strength = self.strengths[self.active[team]] + self.random.normal(0, self._spread / 2)
        version = self.active[team] = len(self.teams) + 1
        self.strengths[version], self.teams[version] = strength, team
        self._noise[version] = self.random.uniform(0.5, 1.5)
        return version

    def play_set(self):
        chooser = Chooser(self._field(), self._turns, len(self.results), self._tables)
        choice = chooser.choose(enough=10**6)
        self._turns |= choice.turns
        versions = [one.rating.version for one in choice.table]
        strengths = {place: self.strengths[version] for place, version in enumerate(versions)}
        noise = [self._noise[version] for version in versions] if self._erratic else None
        played = list(simulated_matches([Table(tuple(strengths))], strengths, self.random, noise))
        means = [np.mean([m.totals[m.seats.index(place)] for m in played]) for place in strengths]
        self.results.append([*versions, *means])
        self._since.update(set(versions))
        if len(self.results) % SETS_BETWEEN_FITS == 0:
            self.rate()
        return versions

    def rate(self):
        results = np.array(self.results)
        self.ratings = rate(results, set(self.active.values()), self.teams, self.ratings)
        self._since.clear()

    def held(self):
        """Each rating with an interval, and whether that holds the truth."""
        rated = [one for one in self.ratings.values() if one.listed and one.margin is not None]
        total = sum(self.strengths[one.version] for one in rated)
        for one in rated:
            own = self.strengths[one.version]
            truth = 3 / 4 * (own - (total - own) / (len(rated) - 1))
            yield one, abs(one.mean - truth) <= one.margin

    def _field(self):
        known = sorted(one for one in self.ratings.values() if one.strength is not None)
        guesses = {self.teams[one.version]: one.strength for one in known}
        return [
            Contender(
                team,
                team < BASELINES,
                self.ratings.get(version) or Rating(version),
                self._since[version],
                guesses.get(team),
            )
            for team, version in self.active.items()
        ]


def coverage(teams, spread, ladders, erratic=False):
    """Over 15 sets a team, with four uploads a team, looking at the table after every 12 sets."""
    found = defaultdict(list)
    for seed in range(ladders):
        ladder = Simulation(teams, spread, seed, erratic)
        for number in range(1, 15 * teams + 1):
            if number > 2 * teams and ladder.random.random() < 3 / 13:
                ladder.upload(int(ladder.random.integers(BASELINES, BASELINES + teams)))
            ladder.play_set()
            for rating, held in ladder.held() if number % 12 == 0 else ():
                found["all"].append(held)
                found["new" if rating.fitted < 8 else "settled"].append(held)
                if rating.verdict is not None:
                    lead = ladder.strengths[rating.version] - ladder.strengths[rating.earlier]
                    found["verdicts"].append(lead * rating.verdict < 0)
    return {key: np.mean(values) for key, values in found.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=800, help="over all ladders of a kind")
    wanted = parser.parse_args().teams
    print("| Ladder | Intervals that hold the truth | Under 8 sets | 8 or more | Wrong verdicts |")
    print("|---|--:|--:|--:|--:|")
    for name, shape in LADDERS.items():
        found = coverage(ladders=max(1, wanted // shape["teams"]), **shape)
        figures = " | ".join(f"{found[key]:.1%}" for key in ("all", "new", "settled", "verdicts"))
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
