"""The plain values that a view is made of, and from which hidden cards are guessed."""

from typing import NamedTuple

from arena.king.cards import Card, trick_winner
from arena.king.hand import Contract, Outline
from arena.king.rules import Choice, ChoicesLeft, HandResult


class Clock(NamedTuple):
    """In seconds. `move` and `budget` are None when there is no such limit."""

    move: float | None = None
    bank: float = 0.0
    budget: float | None = None


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    winner: int


class Situation(NamedTuple):
    """The match so far, as all four know it when a hand is dealt."""

    rules: Outline
    hand_number: int
    declarer: int
    scores: tuple[int, ...]
    history: tuple[HandResult, ...]
    choices_left: tuple[ChoicesLeft, ...]


class Facts(NamedTuple):
    """All of a view but its legal moves and its seed. `held` is a mask."""

    situation: Situation
    seat: int
    held: int
    choice: Choice | None
    leader: int
    plays: tuple[Card, ...]
    hand_scores: tuple[int, ...]
    clock: Clock


def split_tricks(
    cards: tuple[Card, ...], leader: int, trump: str | None
) -> tuple[tuple[Trick, ...], tuple[Play, ...]]:
    """A hand's cards, in the order played, as its finished tricks and the open one."""
    tricks: list[Trick] = []
    while True:
        trick = cards[4 * len(tricks) : 4 * len(tricks) + 4]
        plays = tuple([Play((leader + place) & 3, card) for place, card in enumerate(trick)])
        if len(plays) < 4:
            return tuple(tricks), plays
        leader = plays[trick_winner(trick, trump)].seat
        tricks.append(Trick(plays, leader))


def trick_points(contract: Contract, place: int, trick: Trick) -> int:
    cards = sum(contract.card_points.get(card, 0) for _, card in trick.plays)
    return cards + sum(contract.trick_points[place : place + 1])
