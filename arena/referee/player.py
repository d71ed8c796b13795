"""What the referee needs of whoever sits in a seat."""

from dataclasses import dataclass
from typing import Any, Protocol

from arena.king import View


# Not a named tuple, which is slower to make and to read: every move has one.
@dataclass(slots=True)
class Reply:
    """What came of asking for a move. The referee judges whether it was legal and in time."""

    answer: Any
    """A card or a choice; text that is neither; or None."""
    seconds: float
    trouble: str | None = None
    """Why there is no answer: "timeout", "error" or "crash"."""
    detail: str = ""
    excuse: str | None = None
    """Set when it was the machine that made the reply late."""


class Player(Protocol):
    def ready(self) -> None:
        """Waits until it can be asked, restarting it if it crashed or hung. Raises BotFailure."""

    def ask(self, view: View[Any], limit: float | None) -> Reply:
        """When this returns, the bot has stopped thinking."""

    def take_log(self) -> str:
        """What it has printed since the last call."""

    def memory_bytes(self) -> int: ...

    def close(self) -> None: ...
