"""Remembers what was worked out, so that a roomful of viewers share one computation."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

T = TypeVar("T")

# While a run is played, a figure rests this many times as long as it took to work out. That
# bounds the share of a core that viewers can take from the bots, however fast sets arrive.
_REST = 20


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    stamp: object = field(default_factory=object)
    progress: int = 0
    rests_until: float = 0.0
    value: Any = None


class Memo:
    """Keeps the `size` most recently used values."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, stamp: object, compute: Callable[[], T], progress: int = 0) -> T:
        """A new `stamp` has the value worked out at once, and new `progress` after its rest."""
        with self._lock:
            entry = self._entries.setdefault(key, _Entry())
            self._entries.move_to_end(key)
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        with entry.lock:
            behind = entry.progress < progress and time.monotonic() >= entry.rests_until
            if behind or entry.stamp != stamp:
                began = time.thread_time()
                entry.value, entry.stamp, entry.progress = compute(), stamp, progress
                entry.rests_until = time.monotonic() + _REST * (time.thread_time() - began)
            return cast(T, entry.value)
