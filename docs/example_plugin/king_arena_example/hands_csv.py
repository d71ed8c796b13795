"""An export for spreadsheets, with a row for each bot in each hand."""

import csv
from typing import TextIO

from arena.plugins import ExportFormat, Results, hookimpl, spreadsheet_text


def write(results: Results, file: TextIO) -> None:
    rows = csv.writer(file)
    rows.writerow(["match", "hand", "contract", "trump", "seat", "bot", "declared", "score"])
    for record in results.records():
        counted = (hand for hand in record.hands if not hand.void)
        for number, hand in enumerate(counted, 1):
            for seat, bot in enumerate(record.seats):
                who = [seat, spreadsheet_text(bot), int(seat == hand.declarer)]
                rows.writerow([record.index, number, *hand.choice, *who, hand.scores[seat]])


@hookimpl
def arena_export_formats() -> list[ExportFormat]:
    return [ExportFormat("hands-csv", "a row for each bot in each hand", write)]
