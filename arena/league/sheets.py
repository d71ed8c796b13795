"""CSV for the organizer's spreadsheet."""

from collections.abc import Iterable, Sequence

from arena.files.text import spreadsheet_text
from arena.ranking.sheets import csv_text


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    return csv_text([spreadsheet_text(name) for name in header], rows).encode("utf-8-sig")
