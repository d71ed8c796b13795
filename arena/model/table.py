"""A table of a schedule. Bots import this, so it loads nothing else."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    """Four bots in a seating order. Its place in the schedule is the number of its set."""

    bots: tuple[str, str, str, str]
    cycle: int = 0
    deals: str | None = None
    """Against baselines, tables with the same name here play the same deals."""

    def seats(self, rotation: int) -> tuple[str, ...]:
        """Who sits where in one match of the set: bots move one seat on between matches."""
        return tuple(self.bots[(seat - rotation) % 4] for seat in range(4))


def places_after(stage: str, count: int) -> list[str]:
    """What a schedule calls the bots that come through a cut, until it has been made."""
    return [f"{stage} #{place}" for place in range(1, count + 1)]
