"""Balanced designs: every pair of bots shares a table equally often, in the fewest tables.

A design is stored as a few base tables. The others come from shifting them: the bots stand in
one or more circles, and each shift moves every bot along its own circle. A bot that is left over
stays where it is. `python -m arena.scheduling.search` finds the base tables.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib import resources
from math import prod
from typing import Any, NamedTuple

from arena.scheduling.ordering import Group, spread_out

SIZES = range(4, 65)
FILE_NAME = "designs.json"


class Design(NamedTuple):
    circle: Sequence[int]
    """[n] is addition modulo n, and [5, 5] is addition of pairs modulo 5."""
    base: Sequence[Sequence[int]]


def fewest_meetings(size: int) -> int:
    """How often each pair must meet, for sets and tables to come out in whole numbers."""
    return next(n for n in (1, 2, 3, 6) if n * (size - 1) % 3 == n * size * (size - 1) % 12 == 0)


def table_count(size: int) -> int:
    return fewest_meetings(size) * size * (size - 1) // 12


def balanced_groups(size: int) -> list[Group]:
    """Seated, and in playing order."""
    return spread_out(develop(Design(**_stored()[str(size)]), size), size, tries=8)


def develop(design: Design, size: int) -> list[Group]:
    shifts = shift_table(design.circle, size)[: table_count(size) // len(design.base)]
    if size % prod(design.circle) == 0:
        return [tuple(shift[bot] for bot in table) for table in design.base for shift in shifts]
    # With a bot left over, the base tables make up one even round, and so does each shift of it.
    rounds = [[tuple(shift[bot] for bot in table) for table in design.base] for shift in shifts]
    if fewest_meetings(size) == 3:
        # At the first table that bot sits with three in a row, who would always follow one another
        # the same way round.
        for tables in rounds[1::2]:
            tables[0] = tables[0][::-1]
    return [table for tables in rounds for table in tables]


def shift_table(circle: Sequence[int], size: int) -> list[list[int]]:
    """[shift][bot]: where each shift takes each bot."""
    length = prod(circle)

    def moved(bot: int, shift: int) -> int:
        if bot >= size - size % length:
            return bot
        place, unit = bot - bot % length, 1
        for modulus in reversed(circle):
            place += (bot // unit + shift // unit) % modulus * unit
            unit *= modulus
        return place

    return [[moved(bot, shift) for bot in range(size)] for shift in range(length)]


@cache
def _stored() -> dict[str, Any]:
    return dict(json.loads(resources.files(__package__).joinpath(FILE_NAME).read_text("utf-8")))
