"""What each legal move is worth, estimated from one view and from nothing else.

Every move is tried on the same guesses at the hidden cards, and the hand is played out by simple
habits. The guesses follow from the position alone, so an opinion repeats exactly.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from arena.errors import InputError
from arena.king import Card, Choice, Hand, View
from arena.king.declaring import PENALTY, TRUMP
from arena.king.match import Move
from arena.king.rollouts import distinct_cards, rollout
from arena.messages import N_, Message


class Effort(NamedTuple):
    """How many guesses are spent on finding a better move, and how many on confirming it."""

    finding: int
    confirming: int


FULL = Effort(40, 160)
QUICK = Effort(16, 64)

# A loss counts if it is over so many standard errors, which luck gives about once in 150 tries.
STANDARD_ERRORS = 2.5
# After each quarter of its guesses, a candidate under so many standard errors is given up.
_PROMISING = (0.3, 1.0, 1.7, STANDARD_ERRORS)
# Contracts differ more from guess to guess than cards do, and there are few to choose.
_MORE_FOR_CONTRACTS = 2
# A trump hand that is not declared now can be declared on better cards. That is worth this part of
# its points, and up to `_SCARCITY` more or less as the seat has more or fewer penalties to declare.
_PATIENCE, _SCARCITY = 0.03, 0.14
# What a declarer gains on an average deal, as a part of an average contract's points.
_FREE_CHOICE = 0.15


class Opinion(NamedTuple):
    """Of the move played. Unless it is a mistake, `loss` is 0 and `best` is that move."""

    played: Move
    best: Move
    loss: float
    error: float
    """The standard error of `loss`."""
    values: dict[Move, float]


def cannot_simulate(ruleset: str) -> InputError:
    text = N_(
        'The rules "%(name)s" come from a plugin and cannot be simulated, so there is no review. '
        "The built-in rulesets can be, with any house rules."
    )
    return InputError(Message(text, name=ruleset))


def values(view: View[Any], effort: Effort = FULL) -> dict[Move, float]:
    """By legal move. Raises InputError unless `view.can_simulate`.

    A card's value is the points that the seat can expect to end the hand with. A contract's is
    the points above an equal share, since a penalty that is passed over is played later anyway.
    """
    return _Trials(view).means(effort.finding + effort.confirming)


def best_move(view: View[Any], effort: Effort = FULL) -> Move:
    return _best(values(view, effort)) if len(view.legal) > 1 else view.legal[0]


def judge(view: View[Any], played: Move, effort: Effort = FULL) -> Opinion:
    """The best of noisy estimates looks better than it is, so a loss is measured afresh."""
    trials = _Trials(view)
    means = trials.means(effort.finding)
    best, own = _best(means), means[played]
    if means[best] == own:
        return Opinion(played, played, 0.0, 0.0, means)
    gain, error = _confirm(trials, best, played, effort)
    # The moves that looked better keep as much of their lead as the best one did.
    kept = max(gain, 0) / (means[best] - own)
    means = {move: own + (v - own) * kept if v > own else v for move, v in means.items()}
    if gain > STANDARD_ERRORS * error:
        return Opinion(played, best, gain, error, means)
    return Opinion(played, played, 0.0, 0.0, means)


def _confirm(trials: "_Trials", best: Move, played: Move, effort: Effort) -> tuple[float, float]:
    """What `best` gains on new guesses, and the standard error of that."""
    gains: list[float] = []
    for promising in _PROMISING:
        results = trials.run([best, played], effort.confirming // len(_PROMISING))
        gains += [better - worse for better, worse in results]
        gain = fsum(gains) / len(gains)
        error = sqrt(fsum((one - gain) ** 2 for one in gains) / (len(gains) - 1) / len(gains))
        if gain < promising * error:
            break
    return gain, error


class _Trials:
    def __init__(self, view: View[Any]) -> None:
        if not view.can_simulate:
            raise cannot_simulate(view.rules.name)
        facts = view.facts
        self._view = view
        # Not the view's own seed, which differs between a match and its record.
        self._rng = Random(f"{facts.seat} {facts.held} {facts.choice} {facts.plays}")
        self._stand_ins = _stand_ins(view)

    def run(self, moves: Sequence[Move], guesses: int) -> list[list[float]]:
        """For each of so many new guesses, the result of each move."""
        tried = [self._stand_ins[move] for move in moves]
        if self._view.choice:
            return [self._try_cards(tried) for _ in range(guesses)]
        return [self._try_choices(tried) for _ in range(guesses * _MORE_FOR_CONTRACTS)]

    def means(self, guesses: int) -> dict[Move, float]:
        """Of every legal move."""
        moves = list(dict.fromkeys(self._stand_ins.values()))
        columns = dict(zip(moves, zip(*self.run(moves, guesses), strict=True), strict=True))
        return {move: fmean(columns[stand_in]) for move, stand_in in self._stand_ins.items()}

    def _try_cards(self, cards: Sequence[Card]) -> list[float]:
        guess, seat = self._view.sample(rng=self._rng), self._view.seat
        results: list[float] = []
        for card in cards:
            hand = guess.clone()
            hand.play(card)
            results.append(rollout(hand)[seat])
        return results

    def _try_choices(self, choices: Sequence[Choice]) -> list[float]:
        view = self._view
        guess, results = view.sample(choices[0], rng=self._rng), []
        for choice in choices:
            hand = Hand(guess.rules, choice, guess.deal, view.seat)
            if hand.void:
                # A misdeal uses nothing up, and the seat chooses again.
                results.append(_FREE_CHOICE * fmean(abs(c.total) for c in view.rules.contracts))
            else:
                share = 1 / 4 + (_patience(view) if choice.trump else 0)
                results.append(rollout(hand)[view.seat] - share * hand.contract.total)
        return results


def _patience(view: View[Any]) -> float:
    if all(choice.trump for choice in view.legal) or not view.choices_left:
        return 0.0
    left = view.choices_left[view.seat].kinds
    return _PATIENCE + _SCARCITY * (left[PENALTY] - left[TRUMP]) / (left[PENALTY] + left[TRUMP])


def _stand_ins(view: View[Any]) -> dict[Any, Any]:
    """For each legal move the one that is tried: the lowest of a run of equal cards."""
    if not view.choice:
        return {choice: choice for choice in view.legal}
    distinct = distinct_cards(view)
    return {card: [low for low in distinct if low.id <= card.id][-1] for card in view.legal}


def _best(means: dict[Move, float]) -> Move:
    return max(means, key=means.__getitem__)
