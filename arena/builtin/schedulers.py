"""Ways to decide who meets whom.

Every worker loads this plugin and none makes a schedule, so numpy is imported only when needed.
"""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import comb, gcd
from typing import Annotated

from pydantic import BeforeValidator, Field, StrictInt

from arena.config.text import fold, suggest
from arena.messages import Message, Words, joined
from arena.plugins import Scheduler, Settings, Table, hookimpl
from arena.scheduling import designs
from arena.scheduling.all_groups import all_groups
from arena.scheduling.ordering import Group
from arena.scheduling.seating import reseated, seat_evenly
from arena.tournament.setup import MAX_SETS

log = logging.getLogger(__name__)

MOST_FOR_ALL_GROUPS = 32
MOST_FOR_ROUNDS = 500
MOST_ROUNDS = 200
MOST_BASELINES = 20
_ROUNDS_A_BLOCK = 4


def _listed(value: object) -> object:
    """One name needs no brackets."""
    if value in ([], ""):
        raise ValueError(Message('name at least one baseline, like bots = ["heuristic"].'))
    return [value] if isinstance(value, str) else value


class RoundsSettings(Settings):
    rounds: StrictInt = Field(8, ge=1, le=MOST_ROUNDS)


class GauntletSettings(Settings):
    bot: str | None = None
    rounds: StrictInt = Field(6, ge=1, le=MOST_ROUNDS)


class BaselinesSettings(Settings):
    bots: Annotated[list[str], BeforeValidator(_listed)] = Field(max_length=MOST_BASELINES)
    rounds: StrictInt = Field(8, ge=1, le=MOST_ROUNDS)


@hookimpl
def arena_schedulers() -> list[Scheduler]:
    return [
        Scheduler(
            "round_robin", Message("every pair meets equally often, in few tables"), _round_robin
        ),
        Scheduler("all_groups", Message("every group of four"), _all_groups),
        Scheduler(
            "rounds", Message("a fixed number of sets for each bot"), _rounds, RoundsSettings
        ),
        Scheduler(
            "gauntlet", Message("one bot against a field"), _gauntlet, GauntletSettings, "mean"
        ),
        Scheduler(
            "baselines",
            Message("each bot against the baselines, on the same deals"),
            _baselines,
            BaselinesSettings,
            baselines=lambda settings: settings.bots,
        ),
    ]


def _round_robin(bots: Sequence[str], cycles: int, settings: Settings) -> list[Table]:
    cure = Message('Write scheduler = "rounds", for up to %(most)s.', most=MOST_FOR_ROUNDS)
    _refuse_over(designs.SIZES[-1], bots, cure)
    _refuse_too_long(designs.table_count(len(bots)), cycles)
    return _tables(bots, designs.balanced_groups(len(bots)), cycles)


def _all_groups(bots: Sequence[str], cycles: int, settings: Settings) -> list[Table]:
    cure = Message(
        'Every group would be %(tables)s tables; use "round_robin" or "rounds".',
        tables=_grouped(comb(len(bots), 4)),
    )
    _refuse_over(MOST_FOR_ALL_GROUPS, bots, cure)
    _refuse_too_long(comb(len(bots), 4), cycles)
    return _tables(bots, all_groups(len(bots)), cycles)


def _rounds(bots: Sequence[str], cycles: int, settings: RoundsSettings) -> list[Table]:
    _refuse_over(MOST_FOR_ROUNDS, bots, Message("Split the field."))
    rounds = _whole_rounds(settings.rounds, len(bots), seats=4)
    _refuse_too_long(len(bots) * rounds // 4, cycles)
    from arena.scheduling.rounds import round_groups

    return _tables(bots, round_groups(len(bots), rounds), cycles)


def _gauntlet(bots: Sequence[str], cycles: int, settings: GauntletSettings) -> list[Table]:
    _refuse_over(MOST_FOR_ROUNDS, bots, Message("Split the field."))
    wanted = settings.bot or bots[0]
    field = [bot for bot in bots if fold(bot) != fold(wanted)]
    if len(field) == len(bots):
        problem = Message('bot = "%(bot)s" is not in this tournament.', bot=wanted)
        raise ValueError(joined([problem, suggest(wanted, bots)]))
    rounds = _whole_rounds(settings.rounds, len(field), seats=3)
    _refuse_too_long(len(field) * rounds // 3, cycles)
    from arena.scheduling.rounds import mixed_groups

    groups = [(len(field), *trio) for trio in mixed_groups(len(field), rounds, seats=3)]
    challenger = set(bots).difference(field)
    return _tables([*field, *challenger], seat_evenly(groups, len(bots), tries=5000), cycles)


def _baselines(bots: Sequence[str], cycles: int, settings: BaselinesSettings) -> list[Table]:
    """A bot plays a block of rounds at a stretch, so that one start of each process serves it all.

    The first round is a block of its own, for an early even point.
    """
    named = set(map(fold, settings.bots))
    baselines = [bot for bot in bots if fold(bot) in named]
    field = [bot for bot in bots if fold(bot) not in named]
    if not field:
        raise ValueError(Message("every bot is a baseline, so nobody is left to rank. Add a bot."))
    rounds = settings.rounds
    _refuse_too_long(len(field) * len(baselines) * rounds, cycles)
    edges = sorted({1, rounds, *range(0, rounds, _ROUNDS_A_BLOCK)})
    # Deals are named after the baseline and the round, so nothing else in the run changes them.
    return [
        Table((bot, baseline, baseline, baseline), cycle, f"{baseline}/{cycle * rounds + turn}")
        for cycle in range(cycles)
        for start, end in pairwise(edges)
        for bot in field
        for baseline in baselines
        for turn in range(start, end)
    ]


def _tables(bots: Sequence[str], groups: Sequence[Group], cycles: int) -> list[Table]:
    return [
        Table((bots[a], bots[b], bots[c], bots[d]), cycle)
        for cycle, seated in enumerate(_reseated(tuple(groups), len(bots), cycles))
        for a, b, c, d in seated
    ]


@lru_cache(maxsize=1)
def _reseated(groups: tuple[Group, ...], size: int, cycles: int) -> list[Sequence[Group]]:
    """Cached, since a run's schedule is made once to check its file and once to play it."""
    return list(reseated(groups, size, cycles))


@cache
def _whole_rounds(asked: int, size: int, seats: int) -> int:
    """Cached, so that it warns once."""
    rounds = asked + -asked % (seats // gcd(size, seats))
    if rounds != asked:
        log.warning(
            "rounds = %d is raised to %d, so that %d bots can all play equally often.",
            *(asked, rounds, size),
        )
    return rounds


def _refuse_over(most: int, bots: Sequence[str], cure: str) -> None:
    if len(bots) > most:
        problem = Message(
            "it takes at most %(most)s bots, and there are %(bots)s.", most=most, bots=len(bots)
        )
        raise ValueError(joined([problem, cure]))


def _refuse_too_long(tables: int, cycles: int) -> None:
    """Called with the size of a cycle before any table is made, since making them takes long."""
    if tables * cycles > MAX_SETS:
        raise ValueError(
            Message(
                "%(cycles)s cycles are %(tables)s tables, and a run has at most %(most)s. "
                "Write cycles = %(fewer)s or fewer.",
                cycles=_grouped(cycles),
                tables=_grouped(tables * cycles),
                most=_grouped(MAX_SETS),
                fewer=MAX_SETS // tables,
            )
        )


def _grouped(number: int) -> Words:
    return Words(f"{number:,}", f"{number:,}".replace(",", "."))
