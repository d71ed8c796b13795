"""The kinds of thing that a plugin can offer, and what event hooks are told."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol, TextIO

from arena.config.sections import Settings
from arena.king import MatchRecord, Ruleset
from arena.model.jobs import Job, PlayedSet
from arena.model.standings import Standings
from arena.model.table import Table
from arena.model.tournament import Tournament


@dataclass(frozen=True)
class Game:
    """A named ruleset. `build` takes the file's [rules] section, and raises RulesError."""

    name: str
    summary: str
    build: Callable[[Mapping[str, Any]], Ruleset]


@dataclass(frozen=True)
class Scheduler:
    """`tables(bots, cycles, settings)` gives every table of a run, in playing order.

    There are at least four bots, and `settings` is the file's [schedule] section, validated by
    the `settings` class. The same arguments must give the same tables. It raises ValueError,
    with the cure, for a field that it cannot serve.
    """

    name: str
    summary: str
    tables: Callable[[Sequence[str], int, Any], Sequence[Table]]
    settings: type[Settings] = Settings
    ranking: str | None = None
    """The ranking for a tournament that names none."""
    baselines: Callable[[Any], Sequence[str]] | None = None
    """From the settings, the names of the bots that the others are measured against.

    These are not ranked, and a table may name one for three seats. `bots` then has them too, and
    may be as few as two. Every other bot must play the same `Table.deals`, in the same order.
    """


@dataclass(frozen=True)
class Results:
    """A run, for an export format. `records()` may be called more than once."""

    standings: Standings
    records: Callable[[], Iterator[MatchRecord]]


@dataclass(frozen=True)
class ExportFormat:
    name: str
    summary: str
    write: Callable[[Results, TextIO], None]


@dataclass(frozen=True)
class ExecutorOptions:
    """Where a run is played. None of it changes the records."""

    workers: int | None = None
    address: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)


class Workers(Protocol):
    """An executor at work on one run."""

    def slots(self) -> int:
        """How many jobs can be played at once just now."""

    def submit(self, job: Job) -> Future[list[PlayedSet]]:
        """Has `play_job(job)` called in a process that plays one job at a time.

        The future raises WorkerLost if the job should be submitted again.
        """


class WorkerLost(Exception):
    """A worker died, through no fault of the job's bots."""


@dataclass(frozen=True)
class Executor:
    """Leaving the context that `start` returns drops unfinished jobs and ends all bots."""

    name: str
    summary: str
    start: Callable[[Tournament, ExecutorOptions], AbstractContextManager[Workers]]


@dataclass(frozen=True)
class RunInfo:
    id: int
    name: str
    ruleset: str
    bots: tuple[str, ...]
    sets: int
    commitment: str
