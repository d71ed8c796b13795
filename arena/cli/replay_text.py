"""A recorded hand or trick, for a terminal. Only a ruleset's outline is needed."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from arena.cli.card_text import card_text, holding_text, points_text
from arena.cli.score_sheet import contract_by, describe_fault
from arena.config.text import printable
from arena.king import Trick
from arena.king.facts import trick_points
from arena.student.recordings import Recording

LEGEND = "> led   ! played by the referee after a fault"


def hand_text(recording: Recording, number: int) -> Iterator[RenderableType]:
    hand, names = recording.hand(number), _names(recording)
    yield _heading(recording, number)
    deal = _table("Seat", "Bot", "Dealt", "Points")
    for seat, name in enumerate(names):
        deal.add_row(str(seat), name, holding_text(hand.deal[seat]), points_text(hand.scores[seat]))
    yield deal
    contract = recording.outline.contract(hand.choice.contract)
    tricks = _table("Trick", *names, "Taken by", "Points")
    for place, trick in enumerate(recording.tricks(number)):
        cells = _cards(recording, number, place, trick)
        points = trick_points(contract, place, trick)
        tricks.add_row(
            str(place + 1),
            *(cells[seat] for seat in sorted(cells)),
            names[trick.winner],
            points_text(points) if points else "",
        )
    if hand.plays:
        yield ""
        yield tricks
    yield from _faults(recording, number, None)


def trick_text(recording: Recording, hand_number: int, number: int) -> Iterator[RenderableType]:
    hand, trick = recording.hand(hand_number), recording.trick(hand_number, number)
    names, gone = _names(recording), hand.plays[: 4 * (number - 1)]
    yield _heading(recording, hand_number)
    table = _table("Seat", "Bot", f"Held at trick {number}", "Played")
    for seat, played in _cards(recording, hand_number, number - 1, trick).items():
        held = [card for card in hand.deal[seat] if card not in gone]
        table.add_row(str(seat), names[seat], holding_text(held), played)
    yield table
    points = trick_points(recording.outline.contract(hand.choice.contract), number - 1, trick)
    yield Text.assemble(f"Taken by {names[trick.winner]}, for ", points_text(points), " points.")
    yield from _faults(recording, hand_number, number)


def _names(recording: Recording) -> list[str]:
    return [printable(name) for name in recording.record.seats]


def _heading(recording: Recording, number: int) -> Text:
    hand = recording.hand(number)
    void = f" (void: {hand.void.replace('_', ' ')})" if hand.void else ""
    contract = contract_by(hand.choice, recording.outline, _names(recording)[hand.declarer])
    line = f"\nHand {number}: {contract}{void}"
    return Text(printable(line), "bold")


def _table(*columns: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for place, name in enumerate(columns):
        is_number = not place or (name == "Points" and place == len(columns) - 1)
        table.add_column(name, justify="right" if is_number else "left", overflow="fold")
    return table


def _cards(recording: Recording, hand: int, place: int, trick: Trick) -> dict[int, Text]:
    """By seat, in the order played."""
    cells = {}
    for play, (seat, card) in enumerate(trick.plays, 4 * place):
        replaced = any(
            (fault.hand, fault.play) == (hand, play)
            or (fault.sat_out and (fault.hand, fault.play or 0) <= (hand, play))
            for fault in recording.record.faults
            if fault.seat == seat
        )
        mark = ("!" * replaced, "bold yellow")
        cells[seat] = Text.assemble("  " if play % 4 else "> ", card_text(card), mark)
    return cells


def _faults(recording: Recording, hand: int, trick: int | None) -> Iterator[Text]:
    for fault in recording.record.faults:
        at_trick = 0 if fault.play is None else fault.play // 4 + 1
        if fault.hand == hand and trick in (None, at_trick):
            yield Text(f"! {describe_fault(fault, recording.record)}", "yellow")
