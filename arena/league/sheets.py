"""CSV for the organizer's spreadsheet."""

from collections.abc import Iterable, Sequence

from arena.ranking.sheets import csv_text


def csv_bytes(
    header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ","
) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8. A Turkish Excel expects semicolons."""
    return csv_text(header, rows, separator).encode("utf-8-sig")
