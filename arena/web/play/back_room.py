"""A process that does one kind of /play's work, within a share of a core.

In the site's own process that work would hold up every page. It ends when its standard input
closes, and so with the server, however that ends.
"""

import asyncio
import math
import os
import pickle
import pkgutil
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from arena.bots.process.windows import OWN_GROUP
from arena.errors import ArenaError, TooOften
from arena.messages import N_
from arena.store.games import GameFile
from arena.web.play.limits import Allowance

# Well below a night's bots, but not so low that a busy core leaves it nothing.
_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
_SHORT_LINE = 2


def busy(seconds: float) -> TooOften:
    refusal = TooOften(N_("The server is busy. Try again in a moment."))
    refusal.retry_after = max(1, math.ceil(seconds))
    return refusal


class Budget:
    """Processor seconds, which come in at a share of the time that passes."""

    def __init__(self, allowance: Allowance, clock: Callable[[], float] = time.monotonic) -> None:
        self._allowance, self._clock = allowance, clock
        self._share = allowance.share
        self._balance = allowance.saved_seconds, clock()

    @property
    def seconds(self) -> float:
        seconds, counted = self._balance
        return min(self._allowance.saved_seconds, seconds + self._share * (self._clock() - counted))

    @property
    def is_low(self) -> bool:
        return self.seconds < self._allowance.saved_seconds / 2

    def check(self) -> None:
        if (seconds := self.seconds) <= 0:
            raise busy(-seconds / self._share)

    def spend(self, seconds: float, at_night: bool) -> None:
        self._balance = self.seconds - seconds, self._clock()
        self._share = self._allowance.share_at_night if at_night else self._allowance.share


class BackRoom:
    """`work` is "module:function", which gets the games' file, whether to hurry, and the rest."""

    def __init__(
        self, work: str, db: Path, allowance: Allowance, at_night: Callable[[], bool]
    ) -> None:
        self._command = [sys.executable, "-P", "-m", __name__, work, str(db.resolve())]
        self._longest_line, self._at_night = allowance.line, at_night
        self.budget = Budget(allowance)
        self._line = 0
        # Its own thread, so that those who wait take none of the threads that draw pages.
        self._thread = ThreadPoolExecutor(1, "arena-play")
        self._process: subprocess.Popen[bytes] | None = None

    async def call(self, *arguments: object) -> Any:
        """Raises TooOften at once if the line is full or the share is spent."""
        self.budget.check()
        if self._line >= self._longest_line:
            raise busy(1)
        self._line += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(self._call, arguments))
        finally:
            self._line -= 1

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._end()

    def _call(self, arguments: tuple[object, ...]) -> Any:
        self.budget.check()
        at_night = self._at_night()
        hurried = at_night or self.budget.is_low or self._line > _SHORT_LINE
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((hurried, *arguments), process.stdin)
            process.stdin.flush()
            answer, seconds = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            # It was killed. The page asks again, and that starts another.
            self._end()
            raise busy(1) from None
        self.budget.spend(seconds, at_night)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the server alone.
            start_new_session=True,
            creationflags=OWN_GROUP,
        )

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def main() -> None:
    # What a plugin prints must not get among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    work = pkgutil.resolve_name(sys.argv[1])
    # A server that already runs lower than this may not rise to it.
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(_PRIORITY)
    with GameFile(Path(sys.argv[2])) as file, suppress(EOFError, BrokenPipeError):
        while True:
            arguments, began = pickle.load(sys.stdin.buffer), time.process_time()
            try:
                answer = work(file, *arguments)
            except ArenaError as error:
                answer = error
            except Exception:
                answer = RuntimeError(traceback.format_exc())
            pickle.dump((answer, time.process_time() - began), answers)
            answers.flush()


if __name__ == "__main__":
    main()
