"""A match as a score sheet and as a replay, from its record and its run's outline alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from arena.king import Fault, HandRecord, MatchRecord, Outline
from arena.king.cards import SEATS, SUIT_SIGNS, trick_winner
from arena.king.russian import nobody_declares
from arena.messages import N_
from arena.translation import translations

_KINDS = {"penalty": N_("Penalties"), "trump": N_("Trump hands"), "positive": N_("Positive hands")}
_VOIDS = {
    "misdeal": N_("Misdeal: the cards are dealt anew."),
    "even_split": N_("An even split: the hand is void."),
}
_OTHER_VOID = N_("The hand is void (%(reason)s).")
_FAULTS = {
    "timeout": N_("%(bot)s ran out of time."),
    "illegal": N_("%(bot)s chose a move that is not legal."),
    "error": N_("%(bot)s answered with an error."),
    "crash": N_("%(bot)s crashed."),
}
_OTHER_FAULT = N_("%(bot)s made a fault (%(kind)s).")
_REFEREE_MOVED = N_("The referee made this move for it.")
_REFEREE_TOOK_OVER = N_("The referee made its moves for the rest of the match.")


@dataclass(frozen=True)
class Line:
    """A hand. `number` counts every deal from 1, void ones too."""

    number: int
    title: str
    hand: HandRecord
    void: str
    faults: list[Fault]


@dataclass(frozen=True)
class Block:
    """The hands of one kind, as a score pad groups them."""

    title: str
    lines: list[Line]
    totals: list[int]


class MatchView:
    def __init__(self, record: MatchRecord, outline: Outline, language: str) -> None:
        self.record, self._outline, self._language = record, outline, language
        self._gettext = translations(language).gettext
        self.nobody_declares = nobody_declares(outline.contracts)
        self.lines = [self._line(index, hand) for index, hand in enumerate(record.hands)]

    def sheet(self) -> list[Block]:
        kinds: dict[str, list[Line]] = {}
        counted = [line for line in self.lines if not line.void]
        for contract in self._outline.contracts:
            own = (line for line in counted if line.hand.choice.contract == contract.id)
            kinds.setdefault(contract.kind, []).extend(own)
        return [
            Block(self._gettext(_KINDS[kind]) if kind in _KINDS else kind, lines, _totals(lines))
            for kind, lines in kinds.items()
            if lines
        ]

    def replay(self) -> dict[str, Any]:
        """What replay.js reads."""
        return {"seats": self.record.seats, "hands": list(map(self._replayed, self.lines))}

    def fault_text(self, fault: Fault) -> str:
        values = {"bot": self.record.seats[fault.seat], "kind": fault.kind}
        cause = self._gettext(_FAULTS.get(fault.kind, _OTHER_FAULT)) % values
        return f"{cause} {self._gettext(_REFEREE_TOOK_OVER if fault.sat_out else _REFEREE_MOVED)}"

    def _line(self, index: int, hand: HandRecord) -> Line:
        name = self._outline.contract(hand.choice.contract).name.say(self._language)
        title = f"{name} {SUIT_SIGNS[hand.choice.trump]}" if hand.choice.trump else name
        void = self._gettext(_VOIDS.get(hand.void, _OTHER_VOID)) if hand.void else ""
        faults = [fault for fault in self.record.faults if fault.hand == index]
        return Line(index + 1, title, hand, void % {"reason": hand.void}, faults)

    def _replayed(self, line: Line) -> dict[str, Any]:
        hand = line.hand
        contract = self._outline.contract(hand.choice.contract)
        leaders, points = [hand.leader], []
        for number in range(len(hand.plays) // 4):
            trick = hand.plays[4 * number : 4 * number + 4]
            leaders.append((leaders[-1] + trick_winner(trick, hand.choice.trump)) % 4)
            for_cards = sum(contract.card_points.get(card, 0) for card in trick)
            points.append(for_cards + sum(contract.trick_points[number : number + 1]))
        return {
            "title": line.title,
            "declarer": hand.declarer,
            "deal": [" ".join(cards) for cards in hand.deal],
            "plays": " ".join(hand.plays),
            "leaders": leaders,
            "points": points,
            "scores": hand.scores,
            "void": line.void,
            "faults": [{"play": f.play, "text": self.fault_text(f)} for f in line.faults],
        }


def _totals(lines: Iterable[Line]) -> list[int]:
    scores = [line.hand.scores for line in lines]
    return [sum(hand[seat] for hand in scores) for seat in SEATS]
