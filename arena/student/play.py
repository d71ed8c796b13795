"""A person at the table, against three bots."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any, Protocol

from arena.bots.failures import BotFailure
from arena.config.play import Clocks
from arena.config.text import fold, suggest
from arena.errors import Failure, InputError
from arena.king import (
    Card,
    Choice,
    Contract,
    Fault,
    Hand,
    Match,
    MatchRecord,
    Ruleset,
    shuffle,
)
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.referee.seat import Seat
from arena.sdk.answers import read_choice
from arena.student.one_hand import one_hand
from arena.tournament.players import Players


class Person(Protocol):
    """Whoever plays the one seat that no bot has, and is shown the game."""

    name: str

    def sit_down(self, seat: int, names: Sequence[str], rules: Ruleset) -> None: ...

    def choose(self, match: Match) -> Choice: ...

    def play(self, match: Match, hand: Hand) -> Card: ...

    def see_contract(self, number: int, declarer: int, choice: Choice) -> None: ...

    def see_trick(self, hand: Hand) -> None: ...

    def see_result(self, match: Match) -> None: ...

    def see_fault(self, fault: Fault) -> None: ...


def play(
    tournament: Tournament, seed: str, contract: str | None, person: Person
) -> tuple[MatchRecord, Ruleset]:
    """A whole match from seat 0, or one hand of `contract` as its declarer."""
    players = Players(tournament, Catalog.of(tournament))
    rules = players.rules
    wanted = _wanted(contract, rules) if contract is not None else None
    if wanted:
        rules = one_hand(rules, wanted.contract)
    match = Match(rules, shuffle.set_key(seed, 0))
    own_seat = match.to_play if wanted else 0
    names = [person.name] * 4
    faults: list[Fault] = []
    with ExitStack() as started:
        bots: dict[int, Seat] = {}
        for place, entrant in enumerate(tournament.entrants, own_seat + 1):
            try:
                player = started.enter_context(closing(players.new(entrant)))
                player.ready()
            except BotFailure as failure:
                raise Failure(f"{entrant.name} cannot play. {failure}") from None
            bots[place % 4] = Seat(player, Clocks(move=None), faults)
            names[place % 4] = entrant.name
        person.sit_down(own_seat, names, rules)
        while not match.over:
            hand, number, seat, known = match.hand, len(match.hands), match.to_play, len(faults)
            move = _next_move(match, bots.get(seat), person, wanted)
            match.play(move)
            if len(faults) > known:
                person.see_fault(faults[-1])
            if not hand:
                person.see_contract(number, seat, move)
            elif not hand.trick:
                person.see_trick(hand)
            if len(match.hands) > number:
                person.see_result(match)
    hands = tuple(match.hands)
    return MatchRecord(0, 0, rules.name, tuple(names), hands, match.totals, tuple(faults)), rules


def choice_named(text: str, contracts: Sequence[Contract]) -> Choice | None:
    """Reads a contract's id or name, in either language, with or without a trump suit after it."""
    typed = " ".join(fold(text).replace("_", " ").replace("-", " ").split())
    for contract in contracts:
        for name in filter(None, (contract.id, *contract.name)):
            known = fold(name).replace("_", " ").replace("-", " ")
            if typed == known or typed.startswith(f"{known} "):
                choice = read_choice((contract.id, typed[len(known) :].strip()), contract.choices)
                if choice and (not choice.trump or choice in contract.choices):
                    return choice
    return None


def _wanted(text: str, rules: Ruleset) -> Choice:
    if choice := choice_named(text, rules.contracts):
        return choice
    known = [str(choice) for contract in rules.contracts for choice in contract.choices]
    raise InputError(f'--contract: {rules.name} has no "{text}". {suggest(text, known)}')


def _next_move(match: Match, bot: Seat | None, person: Person, wanted: Choice | None) -> Any:
    legal = match.legal()
    if match.hand and not bot:
        return person.play(match, match.hand)
    if len(legal) == 1:
        return legal[0]
    if bot:
        return bot.decide(match)
    return wanted if wanted in legal else person.choose(match)
