"""CSV for the organizer's spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from arena.files.text import spreadsheet_text


def csv_bytes(
    header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ","
) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8. A Turkish Excel expects semicolons."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row]
        for row in (header, *rows)
    )
    return text.getvalue().encode("utf-8-sig")
