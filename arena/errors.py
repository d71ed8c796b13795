"""The two ways in which a command can go wrong without it being a bug."""

from os import PathLike


class ArenaError(Exception):
    """Something to tell the user, in full sentences and with no traceback."""

    exit_status = 1


class Failure(ArenaError):
    """The thing examined failed: a check, a verification, a bot that will not start."""


class InputError(ArenaError):
    """Bad usage or a bad file."""

    exit_status = 2

    @classmethod
    def at(cls, file: str | PathLike[str], line: int | None, problem: str) -> "InputError":
        """`problem` gives the cause and then the cure."""
        return cls(f"{file}, line {line}: {problem}" if line else f"{file}: {problem}")
