"""Who plays the ladder's next set.

Each set is played for one team or a few, and is charged to them. A team's share is one set in so
many as there are bots. It may run ahead of that only so far, however often it uploads.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from math import inf
from random import Random
from statistics import median
from typing import NamedTuple

from arena.ranking.strengths import FEWEST_SETS
from arena.store.ladder_challenges import Challenge
from arena.store.ladder_ratings import Rating

# How many sets ahead of its share a team may be, to narrow its interval, and for a new version or
# a challenge.
AHEAD, AHEAD_WHEN_NEW = 16, 24
NEIGHBOURS = 8
# A few sets can agree by luck. If that were trusted, the bot would get no more of them, and keep an
# interval that is too narrow. So its own noise counts as much as the usual only after so many.
_SETS_TO_TRUST = 50


@dataclass(frozen=True)
class Contender:
    team: int
    baseline: bool
    rating: Rating
    since: int = 0
    """Its sets that the rating does not know of yet, whether they are over or not."""
    guess: float | None = None
    """Where to look for its neighbours while it has no rating."""

    @property
    def sets(self) -> int:
        return self.rating.fitted + self.since

    @property
    def is_rated(self) -> bool:
        return self.rating.margin is not None

    @property
    def is_new(self) -> bool:
        """Whether it needs another set before it can have an interval."""
        return not self.is_rated and (self.sets < FEWEST_SETS or not self.since)

    @property
    def noise(self) -> float:
        """The square of the margin that one set would give."""
        return (self.rating.margin or 0) ** 2 * self.rating.fitted

    def doubt(self, usual_noise: float) -> float:
        """The square of the margin that it is expected to have once its sets are counted."""
        if not self.is_rated:
            return -inf
        own = self.rating.fitted / (self.rating.fitted + _SETS_TO_TRUST)
        return (own * self.noise + (1 - own) * usual_noise) / self.sets


class Choice(NamedTuple):
    table: list[Contender]
    """One may sit more than once, in a challenge or on a ladder of under four."""
    turns: dict[int, int]
    """The new turns of the teams that it is charged to."""
    challenge: Challenge | None = None


@dataclass(frozen=True)
class Chooser:
    field: Sequence[Contender]
    """At least two."""
    turns: dict[int, int]
    """By team, the number of the set by which it will have had no more than its share."""
    number: int
    """Of the set to choose."""
    random: Random

    def choose(self, enough: int, challenges: Sequence[Challenge] = ()) -> Choice | None:
        """None when every bot has `enough` sets, and no challenge can be played."""
        wanting = [one for one in self.field if one.sets < enough]
        # A version's first sets come together, and the latest upload is the most keenly awaited.
        new = sorted(
            (one for one in wanting if one.is_new and self._ahead(one.team) < AHEAD_WHEN_NEW),
            key=lambda one: (
                self._ahead(one.team) // FEWEST_SETS,
                not one.baseline,
                -one.rating.version,
            ),
        )
        if new:
            return Choice(self._table(new[:3]), self._charged(*(one.team for one in new[:3])))
        by_team = {one.team: one for one in self.field}
        playable = [one for one in challenges if {one.team, *one.opponents} <= by_team.keys()]
        asked = min(playable, key=lambda one: self._ahead(one.team), default=None)
        if asked and self._ahead(asked.team) < AHEAD_WHEN_NEW:
            return Choice(_challenge_table(asked, by_team), self._charged(asked.team), asked)
        if due := [one for one in wanting if self._ahead(one.team) < AHEAD]:
            usual = median([one.noise for one in self.field if one.is_rated] or [0])
            least_certain = max(due, key=lambda one: one.doubt(usual))
            return Choice(self._table([least_certain]), self._charged(least_certain.team))
        # Nobody within their share wants the cores, so they are free.
        if asked:
            return Choice(_challenge_table(asked, by_team), {}, asked)
        if wanting:
            return Choice(self._table([min(wanting, key=lambda one: one.sets)]), {})
        return None

    def _ahead(self, team: int) -> float:
        return max(0, self.turns.get(team, 0) - self.number) / len(self.field)

    def _charged(self, *teams: int) -> dict[int, int]:
        return {team: max(self.turns.get(team, 0), self.number) + len(self.field) for team in teams}

    def _table(self, leaders: Sequence[Contender]) -> list[Contender]:
        """One seat is a baseline's, or else anyone's, which ties the ladder's ends together."""
        others = [one for one in self.field if all(one is not leader for leader in leaders)]
        self.random.shuffle(others)
        # A result against bots that are not known themselves tells little.
        others.sort(key=lambda one: (not one.is_rated, 0 if one.is_rated else -one.sets))
        table, known = list(leaders), [one for one in others if one.is_rated]
        if known:
            table.append(next((one for one in known if one.baseline), known[0]))
            near = _neighbours(leaders[0], [one for one in known if one is not table[-1]])
            table += self.random.sample(near, min(len(near), 4 - len(table)))
        table += [one for one in others if not one.is_rated][: 4 - len(table)]
        table += islice(cycle(table[::-1]), 4 - len(table))
        self.random.shuffle(table)
        return table


def _neighbours(leader: Contender, rated: list[Contender]) -> list[Contender]:
    """The nearest few, and all that may well be as near.

    Where luck decides the order, the nearest alone share the leader's luck, and would confirm it.
    """
    level = leader.rating.strength if leader.is_rated else leader.guess
    if level is None:
        return rated

    def gap(one: Contender) -> float:
        return abs((one.rating.strength or 0) - level)

    def overlaps(one: Contender) -> bool:
        return gap(one) < (one.rating.margin or 0) + (leader.rating.margin or 0)

    ordered = sorted(rated, key=gap)
    return ordered[:NEIGHBOURS] + [one for one in ordered[NEIGHBOURS:] if overlaps(one)]


def _challenge_table(challenge: Challenge, by_team: dict[int, Contender]) -> list[Contender]:
    return [by_team[team] for team in (challenge.team, *islice(cycle(challenge.opponents), 3))]
