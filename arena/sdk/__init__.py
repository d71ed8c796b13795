"""All that a Python bot needs: to play, to search, to be tested and to be trained."""

from os import PathLike
from typing import Any

from arena.king import (
    DECK,
    SUIT_MASKS,
    Card,
    Choice,
    Contract,
    Hand,
    IllegalMove,
    Match,
    View,
    cards_of,
    king_rules,
    mask_of,
)
from arena.king.rollouts import distinct_cards, rollout
from arena.king.view import actions
from arena.sdk.bot import Bot
from arena.sdk.selfplay import house_bot, self_play
from arena.sdk.serving import serve
from arena.sdk.training import decisions, read_matches, view_of

__all__ = [
    "DECK",
    "SUIT_MASKS",
    "Bot",
    "Card",
    "Choice",
    "Contract",
    "Hand",
    "IllegalMove",
    "Match",
    "View",
    "actions",
    "cards_of",
    "decisions",
    "distinct_cards",
    "house_bot",
    "king_rules",
    "load_view",
    "mask_of",
    "read_matches",
    "rollout",
    "self_play",
    "serve",
    "view_of",
]


def load_view(file: str | PathLike[str]) -> View[Any]:
    """The position that `arena ask --save FILE` wrote."""
    # Only now, so that importing the SDK leaves a bot free to bring a protobuf of its own.
    from arena.sdk.positions import read_position

    return read_position(file)
