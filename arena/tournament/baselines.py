"""Baselines in a tournament: which entrants they are, and the copies that fill their seats."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from arena.config.text import fold, suggest
from arena.messages import N_, Message, joined
from arena.model.table import Table
from arena.model.tournament import Entrant, Tournament
from arena.tournament.entrants import named_apart

COPIES = 3


def named_among(typed: Sequence[str], tournament: Tournament) -> list[str]:
    """The entrants' own names for those that a schedule gives. Raises ValueError."""
    names = {fold(entrant.name): entrant.name for entrant in _originals(tournament.entrants)}
    for name in typed:
        if fold(name) in names:
            continue
        if broken := next((b for b in tournament.left_out if fold(b.name) == fold(name)), None):
            problem = N_('the baseline "%(name)s" cannot play. Mend it, or take it out of bots.')
            raise ValueError(joined([Message(problem, name=broken.name), broken.reason], "\n"))
        unknown = Message('the baseline "%(name)s" is not in this tournament.', name=name[:60])
        raise ValueError(joined([unknown, suggest(name, names.values())]))
    return list(dict.fromkeys(names[fold(name)] for name in typed))


def with_copies(entrants: Sequence[Entrant], baselines: Collection[str]) -> tuple[Entrant, ...]:
    """The baselines lose their rank, and get their copies, unless they have them already."""
    marked = [
        replace(entrant, ranked=False, baseline=entrant.name)
        if entrant.name in baselines
        else entrant
        for entrant in _originals(entrants)
    ]
    copies = [replace(one, omitted={}) for one in marked if one.baseline for _ in range(1, COPIES)]
    return named_apart([*marked, *copies])


def seat_copies(table: Table, baselines: Mapping[str, Sequence[str]]) -> Table:
    """A scheduler names a baseline for each of its seats. Each is a process of its own."""
    seated: Counter[str] = Counter()

    def copy(bot: str) -> str:
        seated[bot] += 1
        names = baselines.get(bot, [bot])
        return names[(seated[bot] - 1) % len(names)]

    a, b, c, d = map(copy, table.bots)
    return replace(table, bots=(a, b, c, d))


def _originals(entrants: Sequence[Entrant]) -> list[Entrant]:
    return [entrant for entrant in entrants if entrant.baseline in ("", entrant.name)]
