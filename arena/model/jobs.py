"""Work for a worker, on this machine or another: a value goes in and records come out."""

import json
import zlib
from dataclasses import dataclass, replace

from arena.king.records import ROTATIONS, MatchRecord, RunFacts
from arena.model.summary import MatchSummary, summarize
from arena.model.table import Table
from arena.model.tournament import Tournament


@dataclass(frozen=True)
class SetOrder:
    """One set to play. It carries the set's own key, and never the run's secret."""

    number: int
    table: Table
    key: str
    rotations: range = range(ROTATIONS)


@dataclass(frozen=True)
class Job:
    tournament: Tournament
    sets: tuple[SetOrder, ...]
    sitting: str
    """Names one stretch of play by one coordinator. Bots are kept warm only within it."""


@dataclass(frozen=True)
class PlayedMatch:
    """A record, packed by the worker so that the coordinator has only to write it."""

    summary: MatchSummary
    packed: bytes
    logs: tuple[str, ...]

    @classmethod
    def of(cls, record: MatchRecord, logs: tuple[str, ...] = ("",) * 4) -> "PlayedMatch":
        text = json.dumps(record.to_json(timing=True), separators=(",", ":"))
        return cls(summarize(record), zlib.compress(text.encode(), 1), logs)


@dataclass(frozen=True)
class PlayedSet:
    number: int
    matches: tuple[PlayedMatch, ...]
    seconds: float = 0.0


def unpack(packed: bytes, run: RunFacts) -> MatchRecord:
    data = json.loads(zlib.decompress(packed))
    return replace(MatchRecord.from_json({**data, "run": {}}), run=run)
