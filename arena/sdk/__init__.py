"""All that a Python bot needs."""

from arena.king import Card, Choice, View
from arena.sdk.bot import Bot
from arena.sdk.serving import serve

__all__ = ["Bot", "Card", "Choice", "View", "serve"]
