"""One person's game: what has been played, and the part of it that they may see."""

import json
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from arena.errors import ArenaError, Refusal
from arena.king import Card, Choice, Match, RulesError, Ruleset, View, Words, cards_of
from arena.king.facts import split_tricks, trick_points
from arena.messages import N_, Message, joined
from arena.plugins.catalog import Catalog
from arena.store.games import Setup, Stage
from arena.student.one_hand import one_hand

OWN_SEAT = 0
GO_ON = "next"
"""The move with which the person leaves a finished hand."""

_catalog = cache(Catalog)


@lru_cache(maxsize=64)
def rules_of(setup: Setup) -> Ruleset:
    try:
        rules = _catalog().rulesets.get(setup.ruleset).build(json.loads(setup.rules))
    except (ArenaError, RulesError):
        problem = N_('The rules "%(name)s" cannot be played on this server. Tell the organizer.')
        raise Refusal(problem, name=setup.ruleset) from None
    if not setup.contract:
        return rules
    if all(contract.id != setup.contract for contract in rules.contracts):
        raise Refusal(N_("The league's rules have no such contract. Choose again."))
    return one_hand(rules, setup.contract, OWN_SEAT)


class Sitting:
    """`moves` are everyone's, so a game comes back the same whatever the bots would do now."""

    def __init__(self, rules: Ruleset, key: str, moves: Iterable[str] = ()) -> None:
        self.match = Match(rules, key)
        self.moves: list[str] = []
        # Between two hands nothing is played, and the person reads their review.
        self.resting = False
        self._begun = False
        for move in moves:
            self.play(move)

    @property
    def turn(self) -> int:
        """A move names it, so one that is sent twice, or from an old tab, is not played."""
        return len(self.moves)

    @property
    def stage(self) -> Stage:
        return "over" if self.match.over else "begun" if self._begun else "new"

    @property
    def waits(self) -> bool:
        """Whether the next step is the person's."""
        match = self.match
        return self.resting or (match.to_play == OWN_SEAT and not self._no_choice)

    @property
    def _no_choice(self) -> bool:
        return not self.match.hand and len(self.match.legal()) == 1

    def play(self, word: str) -> None:
        """Raises Refusal, with the rule, for a move that is not legal."""
        match, finished = self.match, len(self.match.hands)
        if self.resting:
            if word != GO_ON or match.over:
                raise Refusal(N_("This hand is over."))
        else:
            move = next((move for move in match.legal() if str(move) == word), None)
            if move is None:
                raise Refusal(joined([self._rule_against(word)]))
            self._begun = self._begun or self.waits
            match.play(move)
        self.resting = len(match.hands) > finished
        self.moves.append(word)

    def let_bots_play(self, decide: Callable[[View[Any]], object]) -> None:
        while not self.waits:
            legal = self.match.legal()
            self.play(str(legal[0] if len(legal) == 1 else decide(self.match.view())))

    def seen(self, language: str) -> dict[str, Any]:
        """All that play.js is told. Of the other seats' cards it has only those played."""
        match = self.match
        assert self.waits
        legal, hand = () if self.resting else match.legal(), match.hand
        refused = [card for card in hand.cards(OWN_SEAT) if card not in legal] if hand else []
        return {
            "turn": self.turn,
            "phase": self._phase(),
            "sheet": [
                {
                    "choice": str(h.choice),
                    "declarer": h.declarer,
                    "scores": h.scores,
                    "void": h.void,
                }
                for h in match.hands
            ],
            "hand": self._seen_hand(),
            "legal": list(map(str, legal)),
            "refusals": {card: hand.refusal(card).say(language) for card in refused if hand},
        }

    def _phase(self) -> str:
        if self.resting:
            return "over" if self.match.over else "resting"
        return "playing" if self.match.hand else "choosing"

    def _seen_hand(self) -> dict[str, Any]:
        match = self.match
        if self.resting:
            declarer, leader, choice, deal, plays, *_ = match.hands[-1]
            return self._hand(choice, declarer, leader, deal[OWN_SEAT], plays)
        dealt = cards_of(match.deal[OWN_SEAT])
        if hand := match.hand:
            return self._hand(hand.choice, hand.declarer, hand.leaders[0], dealt, (*hand.plays,))
        return self._hand(None, OWN_SEAT, OWN_SEAT, dealt, ())

    def _hand(
        self,
        choice: Choice | None,
        declarer: int,
        leader: int,
        dealt: tuple[Card, ...],
        plays: tuple[Card, ...],
    ) -> dict[str, Any]:
        leaders, points = [leader], []
        if choice:
            contract = self.match.rules.contract(choice.contract)
            for place, trick in enumerate(split_tricks(plays, leader, choice.trump)[0]):
                leaders.append(trick.winner)
                points.append(trick_points(contract, place, trick))
        return {
            "index": len(self.match.hands) - self.resting,
            "choice": choice and str(choice),
            "declarer": declarer,
            "dealt": dealt,
            "plays": plays,
            "leaders": leaders,
            "points": points,
        }

    def _rule_against(self, word: str) -> str | Words:
        if not (hand := self.match.hand):
            return self.match.rules.declaring.words
        if word not in self.match.rules.deck:
            return Message("There is no such card.")
        return hand.refusal(word)
