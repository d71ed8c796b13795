"""Makes the processes follow the store: one piece of background work at a time.

All that it knows is in the store, so a server that starts after a crash simply carries on.
"""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import Timeout

from arena.bots.process.windows import OWN_GROUP
from arena.errors import ArenaError, InputError
from arena.league.settings import catalog, league_settings
from arena.league.task import INTERRUPTED
from arena.league.work import KINDS, Work
from arena.messages import N_, Message
from arena.store.database import Store
from arena.store.locks import is_held, server_lock, work_lock
from arena.tournament.setup import launcher_of

log = logging.getLogger(__name__)

_TICK = 0.25
_AFTER_TROUBLE = 5.0


@contextmanager
def supervise(db: Path) -> Iterator[None]:
    """Leaving it stops the work. A night that was playing goes on at the next start."""
    with Store(db, create=True) as store:
        try:
            held = server_lock(db).acquire(timeout=2)
        except Timeout:
            problem = (
                "another `arena serve` is using this store. Stop it, or name another with --db."
            )
            raise InputError.at(db, None, problem) from None
        with held:
            supervisor, leaving = _Supervisor(store), threading.Event()
            thread = threading.Thread(target=supervisor.run, args=(leaving,), daemon=True)
            thread.start()
            try:
                yield
            finally:
                leaving.set()
                thread.join()


def is_supervised(db: Path) -> bool:
    return is_held(server_lock(db))


def confinement_problem(store: Store) -> Message | None:
    """While there is one, no upload is checked and no night is played."""
    try:
        launcher_of(league_settings(store).tournament("check"), catalog())
    except ArenaError as error:
        text = N_("Uploads cannot be confined on this server, so none is run. %(detail)s")
        return Message(text, detail=error.message)
    return None


@dataclass(frozen=True)
class _Task:
    work: Work
    number: int
    process: "subprocess.Popen[bytes]"
    began: float
    allowed: float


class _Supervisor:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._task: _Task | None = None
        self._recovered = False
        self._last_warning = ""

    def run(self, leaving: threading.Event) -> None:
        pause = 0.0
        while not leaving.wait(pause):
            try:
                pause = self._step()
            except Exception as error:
                # A full disk, say. Nothing is lost by trying again.
                self._warn(f"the league's background work is held up: {error}")
                self._recovered = self._task is not None
                pause = _AFTER_TROUBLE
        with suppress(ArenaError):
            self._stop()

    def _step(self) -> float:
        """Returns how long to wait before the next."""
        self._reap()
        for kind in KINDS:
            if not self._recovered:
                kind.recover(self._store)
            kind.keep_up(self._store)
        self._recovered = True
        work, numbers = self._most_urgent()
        if task := self._task:
            wanted = task.work is work and task.number in numbers
            if not wanted and not task.work.is_finishing(self._store, task.number):
                self._stop()
                return 0.0
        # The lock may still be held for a moment by the task of a server that was killed.
        elif work and not is_held(work_lock(self._store.path)):
            if problem := confinement_problem(self._store):
                self._warn(str(problem))
                for kind in KINDS:
                    kind.cannot_confine(self._store, problem)
                return _AFTER_TROUBLE
            self._start(work, numbers[0])
        return _TICK

    def _most_urgent(self) -> tuple[Work | None, list[int]]:
        for work in KINDS:
            if numbers := work.wanted(self._store):
                return work, numbers
        return None, []

    def _start(self, work: Work, number: int) -> None:
        allowed = work.seconds_allowed(self._store)
        work.begin(self._store, number)
        arguments = [work.name, str(self._store.path.resolve()), str(number)]
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "arena.league.task", *arguments],
            stdin=subprocess.PIPE,
            env={"GRPC_VERBOSITY": "NONE", **os.environ},
            start_new_session=True,
            creationflags=OWN_GROUP,
        )
        self._task = _Task(work, number, process, time.monotonic(), allowed)
        self._last_warning = ""

    def _reap(self) -> None:
        if (task := self._task) is None:
            return
        if (status := task.process.poll()) is not None:
            self._stop()
            if status not in (0, INTERRUPTED):
                task.work.crashed(self._store, task.number, status)
        elif time.monotonic() - task.began > task.allowed:
            self._stop()
            task.work.overran(self._store, task.number, task.allowed)

    def _stop(self) -> None:
        if (task := self._task) is None:
            return
        assert task.process.stdin
        task.process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            task.process.wait(task.work.parting_seconds)
        task.process.kill()
        task.process.wait()
        self._task = None
        task.work.stopped(self._store, task.number)

    def _warn(self, message: str) -> None:
        if message != self._last_warning:
            log.warning("%s", message)
        self._last_warning = message
