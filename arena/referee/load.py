"""Tells a slow bot from a slow machine.

A thread wakes at a steady beat. A missed beat means that the referee itself was stalled. When a
move runs long, the thread also notes the bot's counters, to see later whether it was kept
waiting for a core. A quick move costs nothing here.
"""

import threading
import time
from collections import deque
from functools import cache
from typing import NamedTuple, Protocol

import psutil

_BEAT = 0.025
# As parts of the time limit: when a move is long, and how much lost time is worth an excuse.
_LONG = 0.1
_WORTH_MENTION = 0.2
_SATURATED = 0.95


class Measured(Protocol):
    def cpu_seconds(self) -> float: ...

    def waiting_seconds(self) -> float | None: ...


class Sample(NamedTuple):
    time: float
    cpu: float
    waiting: float | None
    machine_idle: float


class Move:
    """One call to a bot."""

    __slots__ = ("began", "bot", "limit", "sample")

    def __init__(self, bot: Measured | None, limit: float) -> None:
        self.bot, self.limit = bot, limit
        self.began = time.perf_counter()
        self.sample: Sample | None = None


class LoadMonitor:
    def __init__(self) -> None:
        self.current: Move | None = None
        self._last_beat = time.perf_counter()
        self._stalls: deque[tuple[float, float]] = deque(maxlen=256)
        threading.Thread(target=self._beat, name="arena-heartbeat", daemon=True).start()

    def excuse(self, move: Move, seconds: float) -> str | None:
        """Why a late move is not the bot's fault, if it would else have been in time."""
        needed = max(seconds - move.limit, move.limit * _WORTH_MENTION)
        used, kept_waiting = self._usage(move)
        if used > move.limit:
            return None
        now = time.perf_counter()
        stalls = {self._last_beat + _BEAT: now, **dict(self._stalls.copy())}
        stalled = sum(max(0.0, end - max(start, move.began)) for start, end in stalls.items())
        # A stall may begin just after a beat.
        if stalled >= move.limit * _WORTH_MENTION and stalled + _BEAT >= needed:
            return "the referee was stalled"
        return "the machine was overloaded" if kept_waiting + stalled >= needed else None

    def _usage(self, move: Move) -> tuple[float, float]:
        """Seconds that the bot computed, and that others kept it from computing."""
        if not (move.bot and (before := move.sample)):
            return 0.0, 0.0
        after = _sample(move.bot)
        span, used = max(after.time - before.time, 1e-6), after.cpu - before.cpu
        if after.waiting is not None and before.waiting is not None:
            waited = after.waiting - before.waiting
        else:
            idle = (after.machine_idle - before.machine_idle) / (psutil.cpu_count() or 1)
            waited = span if idle < span * (1 - _SATURATED) else 0.0
        # Time that its own threads took from each other is not others' doing.
        waited = max(0.0, min(waited, span - used))
        return used, waited * (after.time - move.began) / span

    def _beat(self) -> None:
        while True:
            time.sleep(_BEAT)
            now, due = time.perf_counter(), self._last_beat + _BEAT
            if now - due > _BEAT / 2:
                self._stalls.append((due, now))
            self._last_beat = now
            move = self.current
            if move and move.bot and not move.sample and now - move.began > move.limit * _LONG:
                move.sample = _sample(move.bot)


def _sample(bot: Measured) -> Sample:
    idle = psutil.cpu_times().idle
    return Sample(time.perf_counter(), bot.cpu_seconds(), bot.waiting_seconds(), idle)


@cache
def load_monitor() -> LoadMonitor:
    return LoadMonitor()
