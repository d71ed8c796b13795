"""What the referee, the bots and `arena verify` rely on in a ruleset."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from random import Random
from typing import Any

from arena.king import (
    Hand,
    Match,
    MatchRecord,
    Outline,
    RulesError,
    Ruleset,
    cards_of,
    mask_of,
    shuffle,
)
from arena.king.cards import SEATS
from arena.king.describe import LANGUAGES, describe
from arena.king.records import RunFacts
from arena.king.replay import ReplayError, replay
from arena.plugins.kinds import Game
from arena.wire.rules import rules_from_wire, rules_to_wire

_MOST_MOVES = 20_000


class RulesetConformance:
    """Set `game`, and list in `settings` each [rules] section to try."""

    game: Game
    settings: Sequence[Mapping[str, Any]] = ({},)
    matches = 8
    """How many matches each check plays for each of the settings."""

    def test_it_is_well_formed(self) -> None:
        for rules in self._rulesets():
            deck, ids = rules.deck, [contract.id for contract in rules.contracts]
            assert rules.name == self.game.name, f'the game builds rules named "{rules.name}"'
            assert rules.hands > 0, "a match has no hands"
            assert len(set(ids)) == len(ids), f"two contracts share an id: {ids}"
            assert len(set(deck)) == len(deck) > 0, "the deck is empty or has a card twice"
            assert len(deck) % 4 == 0, f"{len(deck)} cards cannot be shared among four"
            for contract in rules.contracts:
                tricks = len(contract.trick_points)
                assert tricks in (0, len(deck) // 4), f"{contract.id} scores {tricks} tricks"
                missing = set(contract.card_points) - set(deck)
                assert not missing, f"{contract.id} scores {missing}, which the deck lacks"
                points = [*contract.card_points.values(), *contract.trick_points]
                assert all(type(p) is int for p in points), f"{contract.id} has fractional points"

    def test_it_states_itself(self) -> None:
        for rules in self._rulesets():
            for language in LANGUAGES:
                for section in describe(rules, language):
                    assert all((section.title, *section.lines)), f"{section.id} has empty words"

    def test_an_unknown_setting_is_refused(self) -> None:
        try:
            self.game.build({"no_such_rule": True})
        except RulesError:
            return
        raise AssertionError("build() accepts an unknown key, so a misspelt one would go unseen")

    def test_bots_are_told_the_same_game(self) -> None:
        for rules in self._rulesets():
            told = rules_from_wire(rules_to_wire(rules))
            assert _scoring(told) == _scoring(rules), "the handshake gives bots other contracts"

    def test_there_is_always_a_legal_move(self) -> None:
        for match, pick in self._matches():
            for move in _moves(match, pick):
                assert move in match.legal(), f"{move} is not legal when asked again"

    def test_every_match_ends(self) -> None:
        for match, pick in self._matches():
            moves = sum(1 for _ in _moves(match, pick))
            assert match.over, f"hand {match.hand_number + 1} goes on after {moves} moves"

    def test_views_leak_nothing(self) -> None:
        rng = Random(0)
        for match, pick in self._matches():
            # These rules have seen no deal, so they cannot have remembered one.
            unused = self._rebuilt(match.rules)
            for move in _moves(match, pick):
                if match.hand:
                    _check_next_player(match.hand, move, rng)
                    continue
                view = match.view()
                counted = [hand for hand in view.history if not hand.void]
                left = [unused.declaring.choices_left(unused.contracts, counted, s) for s in SEATS]
                assert list(view.choices_left) == left, "the choices left depend on hidden cards"
                _check_leader(Hand(match.rules, move, match.deal, view.declarer), rng)

    def test_records_replay(self) -> None:
        for number, (match, pick) in enumerate(self._matches()):
            for _ in _moves(match, pick):
                pass
            played = (tuple("abcd"), tuple(match.hands), match.totals)
            run = RunFacts(seed=str(number % self.matches))
            record = MatchRecord(0, 0, match.rules.name, *played, run=run)
            stored = MatchRecord.from_json(json.loads(json.dumps(record.to_json())))
            try:
                replay(stored, self._rebuilt(match.rules))
            except ReplayError as error:
                raise AssertionError(
                    f"rules rebuilt from their `settings` disagree in hand {error.hand}: {error}"
                ) from None
            except ValueError as error:
                raise AssertionError("the rules disagree with themselves on a card") from error

    def _rulesets(self) -> list[Ruleset]:
        assert self.settings and self.matches, "there is nothing to check"
        return [self.game.build(settings) for settings in self.settings]

    def _rebuilt(self, rules: Ruleset) -> Ruleset:
        return self.game.build(json.loads(json.dumps(rules.settings)))

    def _matches(self) -> Iterator[tuple[Match, Callable[[Sequence[Any]], Any]]]:
        """Players are random, but for two stubborn tables, which find what chance does not."""
        for rules in self._rulesets():
            picks: list[Callable[[Sequence[Any]], Any]] = [itemgetter(0), itemgetter(-1)]
            for seed in range(self.matches):
                match = Match(rules, shuffle.set_key(str(seed), 0))
                yield match, picks.pop() if picks else Random(seed).choice


def _moves(match: Match, pick: Callable[[Sequence[Any]], Any]) -> Iterator[Any]:
    """Yields each move just before it is played."""
    for _ in range(_MOST_MOVES):
        if match.over:
            return
        move = pick(match.legal())
        yield move
        try:
            match.play(move)
        except RuntimeError as error:
            raise AssertionError(str(error)) from error


def _scoring(rules: Outline) -> list[object]:
    return [(c.id, dict(c.card_points), tuple(c.trick_points)) for c in rules.contracts]


def _check_leader(hand: Hand, rng: Random) -> None:
    deal = _moved(hand.held, hand.to_play, 0, rng)
    twin = Hand(hand.rules, hand.choice, deal, hand.declarer, hand.to_play)
    if not hand.over and not twin.over:
        _compare(hand, twin)


def _check_next_player(before: Hand, card: Any, rng: Random) -> None:
    hand, twin = before.clone(), before.clone()
    hand.play(card)
    twin.held = _moved(before.held, hand.to_play, card.bit, rng)
    twin.deal = tuple(before.deal[s] & before.played | twin.held[s] for s in SEATS)
    twin.play(card)
    _compare(hand, twin)


def _moved(held: Sequence[int], seat: int, fixed: int, rng: Random) -> list[int]:
    """The cards that `seat` cannot see, but for those `fixed`, dealt anew."""
    loose = [0 if other == seat else held[other] & ~fixed for other in SEATS]
    unseen = cards_of(sum(loose))
    pile = iter(rng.sample(unseen, len(unseen)))
    return [held[s] ^ loose[s] | mask_of(islice(pile, loose[s].bit_count())) for s in SEATS]


def _compare(hand: Hand, twin: Hand) -> None:
    assert hand.legal() == twin.legal(), (
        f"in {hand.choice}, after {hand.plays}, seat {hand.to_play} may play {hand.legal()} or "
        f"{twin.legal()}, depending on cards that it cannot see"
    )
