"""CSV for the organizer's spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from arena.files.text import spreadsheet_text


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
