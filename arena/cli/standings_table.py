"""A ranking in the terminal."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.table import Table

from arena.cli import console
from arena.config.text import printable
from arena.model.standings import Standings
from arena.ranking.formats import to_sheets
from arena.ranking.sheets import Sheet

_NARROWEST_WORDS = 10


def print_standings(standings: Standings, times: bool = False) -> None:
    print_sheets(to_sheets(standings, times))


def print_sheets(sheets: Sequence[Sheet]) -> None:
    for place, sheet in enumerate(sheets):
        if place:
            console.out.print()
        print_sheet(sheet)


def print_sheet(sheet: Sheet) -> None:
    """In a narrow terminal names wrap, then the table goes on below. No figure is ever cut."""
    console.out.print(printable(sheet.title), style="bold", soft_wrap=True)
    rows = [[printable(cell) for cell in row] for row in (sheet.header, *sheet.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for place, columns in enumerate(_pages(sheet, widths)):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0, header_style="bold")
        for n in columns:
            words = sheet.header[n] in sheet.words
            table.add_column(
                rows[0][n],
                justify="left" if words else "right",
                no_wrap=not words or widths[n] <= _NARROWEST_WORDS,
                overflow="fold",
            )
        if not console.out.is_terminal or _width(widths, columns, gap=2) <= console.out.width:
            table.padding, table.pad_edge = (0, 1, 0, 0), False
        for row in rows[1:]:
            table.add_row(*(row[n] for n in columns))
        if place:
            console.out.print()
        console.show_table(table)
    if sheet.notes:
        console.out.print()
    for note in sheet.notes:
        print_prose(note)


def print_prose(text: str) -> None:
    """Wrapped between words in a terminal, and left whole for a file or a pipe."""
    console.out.print(printable(text), soft_wrap=not console.out.is_terminal)


def _pages(sheet: Sheet, widths: list[int]) -> list[list[int]]:
    """Groups of columns that fit the terminal. Each repeats the columns of words."""
    words = [n for n, name in enumerate(sheet.header) if name in sheet.words]
    least = [min(w, _NARROWEST_WORDS) if n in words else w for n, w in enumerate(widths)]
    pages = [list(words)]
    for n in range(len(widths)):
        if n in words:
            continue
        if console.out.is_terminal and _width(least, [*pages[-1], n], gap=1) > console.out.width:
            pages.append(list(words))
        pages[-1].append(n)
    return [sorted(page) for page in pages]


def _width(widths: list[int], columns: list[int], gap: int) -> int:
    return sum(widths[n] + gap for n in columns) - gap
