"""Tells plugins what happens in a run, without ever letting one hold it up."""

import logging
import queue
import threading
import time
from typing import Any

from arena.plugins.catalog import Catalog, Plugin, describe

log = logging.getLogger(__name__)

EVENTS = ("arena_run_started", "arena_set_finished", "arena_run_finished")
PATIENCE = 10.0
"""Seconds that the end of a run waits for plugins to finish."""
_MOST_WAITING = 200


class Events:
    """Each listening plugin hears of events in order, on a thread of its own."""

    def __init__(self, catalog: Catalog) -> None:
        self._listeners = [
            _Listener(plugin)
            for plugin in catalog.plugins.values()
            if any(event in plugin.hooks for event in EVENTS)
        ]

    def wanted(self, event: str) -> bool:
        return any(event in listener.plugin.hooks for listener in self._listeners)

    def send(self, event: str, **arguments: Any) -> None:
        for listener in self._listeners:
            listener.send(event, arguments)

    def close(self, patience: float = PATIENCE) -> None:
        deadline = time.monotonic() + patience
        for listener in self._listeners:
            listener.close(deadline)


class _Listener:
    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin
        self._waiting: queue.Queue[tuple[str, dict[str, Any]] | None] = queue.Queue()
        self._doing = ""
        self._complaints: set[str] = set()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def send(self, event: str, arguments: dict[str, Any]) -> None:
        if event == "arena_set_finished" and self._waiting.qsize() >= _MOST_WAITING:
            self._complain(f"is {_MOST_WAITING} events behind in {self._doing}, and misses sets.")
        elif event in self.plugin.hooks:
            self._waiting.put((event, arguments))

    def close(self, deadline: float) -> None:
        self._waiting.put(None)
        self._thread.join(max(0.1, deadline - time.monotonic()))
        if self._thread.is_alive():
            self._complain(f"is still busy in {self._doing}, and is not waited for.")

    def _listen(self) -> None:
        while waiting := self._waiting.get():
            self._doing, arguments = waiting
            try:
                self.plugin.hooks[self._doing](**arguments)
            except (Exception, SystemExit) as error:
                self._complain(f"failed in {self._doing}: {describe(error)}")

    def _complain(self, problem: str) -> None:
        if problem not in self._complaints:
            self._complaints.add(problem)
            log.warning('plugin "%s" %s', self.plugin.name, problem)
