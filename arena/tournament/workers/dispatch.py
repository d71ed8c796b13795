"""Keeps an executor's workers fed with sets, in schedule order."""

import logging
import secrets
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from itertools import islice

from arena.errors import Failure
from arena.king.records import ROTATIONS
from arena.model.jobs import Job, PlayedSet, SetOrder
from arena.model.tournament import Tournament
from arena.plugins.kinds import WorkerLost, Workers
from arena.tournament.workers.pool import warm_capacity

log = logging.getLogger(__name__)

_POLL = 0.25
_MOST_LOSSES = 5
_MOST_SETS_A_JOB = 32
# Seconds of work in a job. A field too big to keep warm is restarted in each, so gets longer ones.
_SHORT_JOB, _LONG_JOB = 0.25, 15.0


def play_sets(
    workers: Workers,
    tournament: Tournament,
    orders: Iterable[SetOrder],
    count: int,
    should_stop: Callable[[], bool] = lambda: False,
) -> Iterator[list[PlayedSet]]:
    """Yields each job's sets as it finishes. `count` is how many orders there are, at most."""
    feeder = _Feeder(workers, tournament, iter(orders), count)
    while not should_stop() and feeder.top_up():
        done, _ = wait(feeder.running, _POLL, FIRST_COMPLETED)
        finished = [played for future in done if (played := feeder.collect(future))]
        # Workers get their next jobs before the caller spends time on these.
        feeder.top_up()
        yield from finished


def sets_between_restarts(tournament: Tournament, seconds_a_set: float) -> int | None:
    """How many sets a worker plays in before it starts its bots anew. None if they stay warm."""
    return None if _stays_warm(tournament) else _job_size(_LONG_JOB, seconds_a_set)


def has_one_table(tournament: Tournament) -> bool:
    """A bot reached by address is one process, which can sit at only one table at a time."""
    return any(entrant.address for entrant in tournament.entrants)


def _stays_warm(tournament: Tournament) -> bool:
    """A baseline cannot: it meets the same deals with every bot, so needs new processes."""
    return not tournament.baselines and len(tournament.entrants) * ROTATIONS <= warm_capacity()


def _job_size(seconds: float, seconds_a_set: float) -> int:
    return max(1, min(int(seconds / max(seconds_a_set, 1e-6)), _MOST_SETS_A_JOB))


class _Feeder:
    def __init__(
        self, workers: Workers, tournament: Tournament, orders: Iterator[SetOrder], count: int
    ) -> None:
        self.running: dict[Future[list[PlayedSet]], Job] = {}
        self._workers, self._orders, self._left = workers, orders, count
        self._blank = Job(replace(tournament, seed=None, left_out=()), (), secrets.token_hex(8))
        self._again: deque[Job] = deque()
        self._losses: Counter[int] = Counter()
        self._seconds_a_set: float | None = None
        self._job_seconds = _SHORT_JOB if _stays_warm(tournament) else _LONG_JOB
        self._one_table = has_one_table(tournament)

    def top_up(self) -> bool:
        """False when all is played."""
        slots = 1 if self._one_table else max(1, self._workers.slots())
        while len(self.running) < slots:
            job = self._again.popleft() if self._again else self._next_job(slots)
            if not job.sets:
                break
            self.running[self._workers.submit(job)] = job
        return bool(self.running)

    def collect(self, future: Future[list[PlayedSet]]) -> list[PlayedSet]:
        job = self.running.pop(future)
        try:
            played = future.result()
        except WorkerLost as loss:
            first = job.sets[0].number
            self._losses[first] += 1
            if self._losses[first] >= _MOST_LOSSES:
                raise Failure(
                    f"set {first} has lost {_MOST_LOSSES} workers; last, {loss}. Is the machine "
                    "short of memory? The same command continues the run."
                ) from None
            log.warning("%s. Its sets are played again.", loss)
            self._again.append(job)
            return []
        self._seconds_a_set = played[0].seconds / len(played)
        return played

    def _next_job(self, slots: int) -> Job:
        size = 1
        if self._seconds_a_set:
            # Jobs shrink toward the end, so that the workers finish together.
            fitting = _job_size(self._job_seconds, self._seconds_a_set)
            size = max(1, min(fitting, self._left // (2 * slots)))
        sets = tuple(islice(self._orders, size))
        self._left -= len(sets)
        return replace(self._blank, sets=sets)
