"""The ladder as a league tells of it. The fields are those of the JSON API."""

from dataclasses import dataclass
from typing import Any, Literal

from arena.model.standings import Verdict

SetKind = Literal["rated", "challenge", "void"]
"""A set is void if one of its bots did not start."""


@dataclass(frozen=True)
class Level:
    """How good one version is: its points a match against the ladder's bots of today."""

    bot: str
    version: int | None
    """Its number. A baseline has none."""
    mean: float
    interval: tuple[float, float]
    matches: int


@dataclass(frozen=True)
class Place(Level):
    rank: int
    rank_range: tuple[int, int]


@dataclass(frozen=True)
class Unplaced:
    """A version with too few sets for an interval."""

    bot: str
    version: int | None
    matches: int


@dataclass(frozen=True)
class LadderTable:
    standings: tuple[Place, ...] = ()
    """Best first."""
    unplaced: tuple[Unplaced, ...] = ()
    frozen: bool = False


@dataclass(frozen=True)
class OwnMatch:
    number: int
    score: int
    faults: int


@dataclass(frozen=True)
class OwnSet:
    number: int
    played: str
    """In the league's time zone."""
    kind: SetKind
    version: int
    opponents: tuple[str, ...]
    matches: tuple[OwnMatch, ...]

    @property
    def mean(self) -> float:
        return sum(match.score for match in self.matches) / len(self.matches)


@dataclass(frozen=True)
class TeamLadder:
    """All that one team may know."""

    team: str
    status: str
    """What the ladder is doing."""
    place: Place | None
    """None on a private ladder too."""
    placed: int | None
    """How many bots have a place."""
    level: Level | None
    """Of its version on the ladder."""
    verdict: Verdict | None
    summary: str
    """Where its active version stands, or why it has no verdict."""
    benched: str | None
    """Why its bot is left out just now."""
    versions: tuple[Level, ...]
    baselines: tuple[Level, ...]
    sets: tuple[OwnSet, ...]
    """Newest first."""
    opponents: tuple[str, ...]
    """Those that it can challenge."""
    challenges_left: int
    challenges_waiting: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class SetReport:
    """One set as a team may see it: the logs, and the words of the faults, are only its own."""

    own: tuple[str, ...]
    """The names under which it sat."""
    records: tuple[dict[str, Any], ...]
    logs: tuple[str, ...]
    """By match."""
