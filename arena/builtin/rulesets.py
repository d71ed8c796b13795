"""King in its two usual forms, and Russian King."""

from functools import partial

from arena.king import king_rules
from arena.plugins import Game, hookimpl

_SUMMARIES = {
    "dejenere": "King with koz toplama and few duties in penalty hands",
    "classic": "King as most published Turkish rules give it",
    "russian": "Russian King: 32 cards, and twelve hands in a fixed order",
}


@hookimpl
def arena_rulesets() -> list[Game]:
    return [Game(name, summary, partial(king_rules, name)) for name, summary in _SUMMARIES.items()]
