"""Tells plugins what happens in a run, without ever letting one hold it up."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from arena.plugins import guards
from arena.plugins.catalog import Catalog
from arena.plugins.loading import Plugin, describe

log = logging.getLogger(__name__)

EVENTS = ("arena_run_started", "arena_set_finished", "arena_run_finished")
PATIENCE = 10.0
"""Seconds that the end of a run waits for plugins to finish."""
IN_TURN = 1.0
"""Seconds after an event for which plugins wait for those that pluggy calls before them."""
_MOST_WAITING = 200


class Events:
    """One thread calls the hooks, and each plugin's code runs on a thread of the plugin's own."""

    def __init__(self, catalog: Catalog) -> None:
        self._manager = catalog.manager
        self._caller = _Thread("events")
        self._listeners = {
            name: _Thread(name)
            for name, plugin in catalog.plugins.items()
            if any(event in plugin.hooks for event in EVENTS)
        }

    def wanted(self, event: str) -> bool:
        return bool(getattr(self._manager.hook, event).get_hookimpls())

    def send(self, event: str, **arguments: Any) -> None:
        self._caller.put(event, partial(self._call, event, time.monotonic() + IN_TURN, arguments))

    def catch_up(self) -> None:
        """Waits for the plugins to take what was sent, but not again for one that let it wait."""
        self._caller.done.wait()
        for listener in self._listeners.values():
            if listener.waiting.empty():
                listener.done.wait(PATIENCE)

    def close(self, patience: float = PATIENCE) -> None:
        deadline = time.monotonic() + patience
        # No plugin's code runs on the caller's thread, so it ends within IN_TURN.
        self._caller.close(None)
        for listener in self._listeners.values():
            listener.close(max(0.1, deadline - time.monotonic()))

    def _call(self, event: str, deadline: float, arguments: dict[str, Any]) -> None:
        def hand_over(plugin: Plugin, stage: guards.Stage, step: Callable[[], Any]) -> None:
            listener = self._listeners[plugin.name]
            keeping_up = listener.done.is_set()
            listener.put(event, step)
            if keeping_up:
                listener.done.wait(deadline - time.monotonic())

        behind = []
        for name, listener in self._listeners.items():
            if event == "arena_set_finished" and listener.waiting.qsize() >= _MOST_WAITING:
                listener.complain(f"is {_MOST_WAITING} events behind, and misses sets.")
                behind.append(self._manager.get_plugin(name))
        guards.call(self._manager.subset_hook_caller(event, behind), hand_over, **arguments)


class _Thread:
    """Takes steps in order. It is a daemon, so that one that hangs lets the process end."""

    def __init__(self, name: str) -> None:
        self.waiting: queue.Queue[tuple[str, Callable[[], Any], threading.Event] | None]
        self.waiting, self.doing = queue.Queue(), ""
        self.done = threading.Event()
        """Set when the latest step is over."""
        self.done.set()
        self._complaints: set[str] = set()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def put(self, event: str, step: Callable[[], Any]) -> None:
        self.done = threading.Event()
        self.waiting.put((event, step, self.done))

    def close(self, patience: float | None) -> None:
        self.waiting.put(None)
        self._thread.join(patience)
        if self._thread.is_alive():
            self.complain(f"is still busy in {self.doing}, and is not waited for.")

    def complain(self, problem: str) -> None:
        if problem not in self._complaints:
            self._complaints.add(problem)
            log.warning('plugin "%s" %s', self._thread.name, problem)

    def _work(self) -> None:
        while waiting := self.waiting.get():
            self.doing, step, done = waiting
            try:
                step()
            except BaseException as error:
                self.complain(f"failed in {self.doing}: {describe(error)}")
            done.set()
