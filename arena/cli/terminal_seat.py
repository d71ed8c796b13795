"""A seat at the table for whoever is at the keyboard. It works line by line, so in any terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text

from arena.cli import console
from arena.cli.card_text import holding_text, plays_text, points_text
from arena.config.text import printable
from arena.king import Card, Choice, Fault, Hand, Match, Ruleset
from arena.king.describe import contract_name, describe
from arena.king.facts import split_tricks, trick_points
from arena.king.russian import nobody_declares
from arena.messages import Message
from arena.student.play import choice_named
from arena.translation import say

_HOW_TO = Message(
    "Type a card as rank and suit, like qs or 10h: c is ♣, d is ♦, h is ♥, s is ♠.\n"
    "Cards in [brackets] are legal. ? shows the rules, and quit leaves."
)
_STARTING = Message("Starting the bots. A first build can take a few minutes.")
_LEAVING = ("quit", "exit", "çık", "cik")
_HELP = ("?", "help")


class LeftTheTable(Exception):
    pass


class TerminalSeat:
    def __init__(self, language: str) -> None:
        self._language = language
        self._say = partial(say, language=language)
        self.name = self._say(Message("You"))
        self.waiting = console.err.status(self._say(_STARTING))

    def sit_down(self, seat: int, names: Sequence[str], rules: Ruleset) -> None:
        self.waiting.stop()
        self._names, self._rules = names, rules
        self._sections = {section.id: section for section in describe(rules, self._language)}
        order = ", ".join([*names[seat:], *names[:seat]])
        _print(self._say(Message("Order of play: %(names)s.", names=order)))
        _print(self._say(_HOW_TO), "dim")

    def get_up(self, seed: str) -> None:
        console.note(self._say(Message("The same cards again: --seed %(seed)s", seed=seed)))

    def choose(self, match: Match) -> Choice:
        legal: tuple[Choice, ...] = match.legal()
        _print("\n" + self._say(Message("You declare.")), "bold")
        self._row(Message("You hold"), holding_text(match.view().hand))
        scoring = {choice.contract: self._rules_of(choice)[0] for choice in legal}
        width = max(len(self._title(choice)) for choice in legal)
        for number, choice in enumerate(legal, 1):
            title = printable(f"  {number:>2}  {self._title(choice):<{width}}  ")
            _print(Text.assemble(title, (printable(scoring.pop(choice.contract, "")), "dim")))
        numbered = {str(number): choice for number, choice in enumerate(legal, 1)}
        topics = [f"contract-{choice.contract}" for choice in legal]
        while True:
            typed = self._read(
                self._say(Message("Your contract")), ["match", *dict.fromkeys(topics)]
            )
            chosen = numbered.get(typed) or choice_named(typed, self._rules.contracts)
            if chosen and chosen in legal:
                return chosen
            if chosen and all(chosen.contract != choice.contract for choice in legal):
                _print(f"  {self._say(self._rules.declaring.words)}", "yellow")
            cure = Message("Type a number from 1 to %(last)s.", last=len(legal))
            _print(f"  {self._say(cure)}", "yellow")

    def play(self, match: Match, hand: Hand) -> Card:
        view, legal = match.view(), hand.legal()
        heading = self._say(Message("Trick %(number)s", number=len(view.tricks) + 1)).ljust(10)
        line = Text.assemble("\n", (f"  {heading}", "bold"), printable(self._title(hand.choice)))
        if points := view.hand_scores[view.seat]:
            so_far = self._say(Message("your points so far"))
            line = Text.assemble(line, (f"   {so_far}: ", "dim"), points_text(points))
        _print(line)
        nothing = Text(self._say(Message("nothing: you lead")))
        self._row(Message("On table"), plays_text(view.trick, self._names) or nothing)
        self._row(Message("You hold"), holding_text(view.hand, legal))
        only = f" (Enter: {legal[0].pretty})" if len(legal) == 1 else ""
        prompt = self._say(Message("Your card")) + only
        while True:
            typed = self._read(prompt, ["tricks", f"contract-{hand.contract.id}"])
            card = legal[0] if only and not typed else _card_named(typed, legal)
            if card and card in legal:
                return card
            example = legal[0].lower().replace("t", "10")
            how = Message("Type the rank and then the suit, like %(example)s.", example=example)
            _print(f"  {self._say(hand.refusal(card) if card else how)}", "yellow")

    def see_contract(self, number: int, declarer: int, choice: Choice) -> None:
        values = {"number": number, "contract": self._title(choice), "name": self._names[declarer]}
        if nobody_declares(self._rules.contracts):
            heading = Message("Hand %(number)s: %(contract)s (first to lead: %(name)s)", **values)
        else:
            heading = Message("Hand %(number)s: %(contract)s (declarer: %(name)s)", **values)
        _print(f"\n{self._say(heading)}", "bold")
        for line in self._rules_of(choice):
            _print(f"  {line}", "dim")

    def see_trick(self, hand: Hand) -> None:
        tricks, _ = split_tricks(tuple(hand.plays), hand.leaders[0], hand.choice.trump)
        last = tricks[-1]
        points = trick_points(hand.contract, len(tricks) - 1, last)
        self._row(Message("Played"), plays_text(last.plays, self._names))
        taker = Text(printable(self._names[last.winner]))
        taken = Text.assemble(taker, ": ", points_text(points)) if points else taker
        self._row(Message("Taken by"), taken)

    def see_result(self, match: Match) -> None:
        _print("")
        if match.hands[-1].void:
            _print("  " + self._say(Message("The hand is void, and is dealt anew.")), "yellow")
            return
        self._row(Message("Points"), Text("   ").join(self._by_name(match.hands[-1].scores)))
        if self._rules.hands > 1:
            self._row(Message("Totals"), Text("   ").join(self._by_name(match.totals)))

    def see_fault(self, fault: Fault) -> None:
        warning = Message(
            "%(name)s made a fault (%(detail)s), so the referee moved for it.",
            name=self._names[fault.seat],
            detail=fault.detail,
        )
        console.warn(self._say(warning))

    def _read(self, prompt: str, topics: Sequence[str]) -> str:
        while True:
            try:
                typed = input(f"  {prompt}: ").strip()
            except EOFError:
                raise LeftTheTable from None
            if typed.lower() in _LEAVING:
                raise LeftTheTable
            if typed.lower() not in _HELP:
                return typed
            for _, title, lines in (self._sections[t] for t in topics if t in self._sections):
                _print(f"  {title}", "bold")
                for line in lines:
                    _print(f"    {line}")
            _print(self._say(_HOW_TO), "dim")

    def _rules_of(self, choice: Choice) -> Sequence[str]:
        """The first line says what scores."""
        return self._sections[f"contract-{choice.contract}"].lines

    def _title(self, choice: Choice) -> str:
        return contract_name(choice, self._rules, self._language)

    def _by_name(self, scores: Sequence[int]) -> Iterator[Text]:
        for name, points in zip(self._names, scores, strict=True):
            yield Text.assemble(printable(f"{name}: "), points_text(points))

    def _row(self, label: Message, value: Text) -> None:
        _print(Text.assemble((f"  {self._say(label):<10}", "dim"), value))


def _card_named(typed: str, legal: Sequence[Card]) -> Card | None:
    """Rank and suit in either order, or a rank that only one legal card has."""
    text = "".join(typed.upper().split()).replace("10", "T")
    ranked = [card for card in legal if card[0] == text]
    for spelling in (text, text[::-1], *(ranked if len(ranked) == 1 else ())):
        try:
            return Card(spelling)
        except ValueError:
            continue
    return None


def _print(text: Text | str, style: str = "") -> None:
    """A long line is wrapped under its own indent."""
    if isinstance(text, Text):
        console.out.print(text, soft_wrap=True)
        return
    for line in printable(text).split("\n"):
        indent = " " * (len(line) - len(line.lstrip()))
        wrapped = textwrap.fill(line, console.out.width - 1, subsequent_indent=indent)
        console.out.print(wrapped, style=style, soft_wrap=True)
