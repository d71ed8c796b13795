"""Everything random in a run, derived one-way from its secret seed with SHA-256.

Stored runs are verified against this, so it never changes.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256

from arena.king.cards import Card
from arena.king.rules import Deal


def commitment(seed: str) -> str:
    """The hash that a run publishes before its first card."""
    return sha256(seed.encode()).hexdigest()


def set_key(seed: str, set_number: int) -> str:
    """All that is needed to play one set. It tells nothing about any other."""
    return sha256(f"set:{set_number}:{seed}".encode()).hexdigest()


def shared_key(seed: str, deals: str) -> str:
    """In place of `set_key`, for all the sets that play the deals of this name."""
    return sha256(f"deals:{deals}:{seed}".encode()).hexdigest()


def key_of(seed: str, set_number: int, deals: str | None) -> str:
    return set_key(seed, set_number) if deals is None else shared_key(seed, deals)


def deal(key: str, hand_number: int, attempt: int, deck: Sequence[Card]) -> Deal:
    """Sorts the deck by each card's hash; the first quarter goes to seat 0, and so on."""
    return _deal(f"deal:{key}:{hand_number}:{attempt}:", tuple(deck))


# A set's four matches have the same deals.
@lru_cache(maxsize=1024)
def _deal(prefix: str, deck: tuple[Card, ...]) -> Deal:
    order = sorted(deck, key=lambda card: sha256((prefix + card).encode()).digest())
    bits, size = [card.bit for card in order], len(order) // 4
    return tuple(sum(bits[start : start + size]) for start in range(0, len(bits), size))


def draw(purpose: str, key: str, hand_number: int, attempt: int, turn: int, seat: int) -> int:
    """32 bits for one decision. `turn` is 0 for the contract, and from 1 for the cards."""
    text = f"{purpose}:{key}:{hand_number}:{attempt}:{turn}:{seat}"
    return int.from_bytes(sha256(text.encode()).digest()[:4])
