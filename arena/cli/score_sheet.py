"""The classic King score sheet of one match, and its faults."""

from collections.abc import Sequence
from functools import partial

from rich import box
from rich.table import Table
from rich.text import Text

from arena.config.text import printable
from arena.king import Choice, Fault, MatchRecord, Outline
from arena.king.describe import contract_name
from arena.king.russian import nobody_declares
from arena.messages import Message
from arena.translation import say

# A plugin's kinds and reasons are not here, and show as it spells them.
_KINDS = {
    "penalty": Message("Penalty hands"),
    "trump": Message("Trump hands"),
    "positive": Message("Positive hands"),
}
_VOIDS = {"misdeal": Message("misdeal"), "even_split": Message("even split")}


def contract_by(choice: Choice, rules: Outline, declarer: str) -> str:
    role = "led" if nobody_declares(rules.contracts) else "declared"
    return f"{contract_name(choice, rules)}, {role} by {declarer}"


def score_sheet(record: MatchRecord, rules: Outline, language: str = "en") -> Table:
    said = partial(say, language=language)
    # One message, since each of these two words alone is "Oyun" in Turkish.
    numbers, contracts = said(Message("Hand | Contract")).split(" | ")
    sheet = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    sheet.add_column(numbers, justify="right")
    sheet.add_column(contracts)
    for name in record.seats:
        sheet.add_column(printable(name), justify="right", overflow="fold")
    subtotals: dict[str, list[int]] = {}
    for number, hand in enumerate(record.hands):
        name = contract_name(hand.choice, rules, language)
        cells = [_points(p, "* " * (seat == hand.declarer)) for seat, p in enumerate(hand.scores)]
        if hand.void:
            why = _VOIDS.get(hand.void, hand.void.replace("_", " "))
            name += said(Message(" (void: %(why)s)", why=why))
        sheet.add_row(str(number), name, *cells, style="dim" if hand.void else None)
        subtotal = subtotals.setdefault(rules.contract(hand.choice.contract).kind, [0] * 4)
        subtotal[:] = map(sum, zip(subtotal, hand.scores, strict=True))
    sheet.add_row()
    for kind, subtotal in sorted(subtotals.items()):
        title = _KINDS.get(kind, f"{kind.capitalize()} hands")
        sheet.add_row("", said(title), *map(_points, subtotal))
    totals = (_points(total, zero="0") for total in record.totals)
    sheet.add_row("", said(Message("Total")), *totals, style="bold")
    sheet.add_row("", "", *map(_outcome, record.totals))
    star = Message("* led first") if nobody_declares(rules.contracts) else Message("* declared")
    sheet.caption, sheet.caption_justify = said(star), "left"
    return sheet


def describe_fault(fault: Fault, record: MatchRecord) -> str:
    moment = "the contract" if fault.play is None else f"trick {fault.play // 4 + 1}"
    answer = "" if fault.answer is None else f"answered {fault.answer or 'nothing'}; "
    taken = f" after {fault.ms:.0f} ms" if fault.ms else ""
    lines = [
        f"match {record.index}, hand {fault.hand}, {moment}: {record.seats[fault.seat]}, "
        f"{fault.kind}{taken}: {fault.detail}",
        f"  legal: {_listed(fault.legal)}; {answer}the referee played {fault.played}",
    ]
    if fault.sat_out:
        lines.append("  The referee moved for it for the rest of this match.")
    return printable("\n".join(lines))


def _listed(moves: Sequence[str]) -> str:
    return (" " if all(len(move) == 2 for move in moves) else ", ").join(moves)


def _points(points: int, mark: str = "", zero: str = "·") -> Text:
    colour = "green" if points > 0 else "red" if points < 0 else "dim"
    return Text.assemble(mark, (f"{points:+}" if points else zero, colour))


def _outcome(total: int) -> str:
    return "çıkar" if total > 0 else "batar" if total < 0 else ""
