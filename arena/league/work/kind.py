"""What the supervisor needs to know of a kind of background work."""

import math

from arena.store.database import Store


class Work:
    """A piece of work is a number, such as a row's id, and all else about it is in the store.

    `do` runs in a process of its own. The rest runs in the server, several times a second.
    """

    name: str
    parting_seconds = 13.0
    """How long its process has to end by itself, once it is stopped."""

    def wanted(self, store: Store) -> list[int]:
        """What may be worked on now, the most urgent first. What leaves the list is stopped."""
        raise NotImplementedError

    def do(self, store: Store, number: int) -> None:
        """Import here what only the work itself needs."""
        raise NotImplementedError

    def crashed(self, store: Store, number: int, status: int) -> None:
        """Its process died or raised. Unless this takes it off the list, it starts again."""
        raise NotImplementedError

    def recover(self, store: Store) -> None:
        """At the server's start and after trouble, when none of its work is running."""

    def keep_up(self, store: Store) -> None:
        """Before each choice of work, whichever kind is running."""

    def begin(self, store: Store, number: int) -> None:
        """Just before its process starts."""

    def stopped(self, store: Store, number: int) -> None:
        """Its process is gone, for whatever reason."""

    def is_finishing(self, store: Store, number: int) -> bool:
        """Whether it is left to end by itself, though it is no longer wanted."""
        return False

    def seconds_allowed(self, store: Store) -> float:
        return math.inf

    def overran(self, store: Store, number: int, seconds: float) -> None:
        """It was stopped for taking over `seconds_allowed`."""

    def cannot_confine(self, store: Store, problem: str) -> None:
        """Nothing starts until that is mended."""
