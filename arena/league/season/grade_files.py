"""The grades as a spreadsheet, with a row for each student."""

import io
from collections.abc import Iterator, Sequence

from arena.config.text import printable
from arena.league.season.grading import Graded, GradedNight, Part, Season, grades_of
from arena.league.season.table import NIGHT_FIGURES, night_figures, plain
from arena.league.sheets import csv_bytes
from arena.ranking.sheets import csv_lines
from arena.store.database import Store
from arena.translation import say

_STUDENT_COLUMNS = ("number", "name", "email", "team", "active version", "disqualified")
_NIGHT_COLUMNS = ("team", "version", "rank", "score", "matches", "faults", "note")
# Scripts may read those by position, so these come after every night's.
_LATER_COLUMNS = ("disqualified", "value", *NIGHT_FIGURES)
_BASELINE_COLUMNS = ("mean", "low", "high", "verdict")
_DIGITS = 2


def grades_csv(store: Store, separator: str = ",", language: str = "en") -> bytes:
    def figure(value: object) -> object:
        # Where columns are split at semicolons, 0.5 would be read as a date or as text.
        return _Decimal(value) if separator == ";" and isinstance(value, float) else value

    nights, students = grades_of(store)
    seasons = dict.fromkeys(one.season for one in students)
    cells = (list(map(figure, _results(nights, season, language))) for season in seasons)
    written = dict(zip(seasons, csv_lines(cells, separator), strict=True))
    lines = (
        start.removesuffix("\r\n") + separator + written[one.season]
        for start, one in zip(csv_lines(map(_about, students), separator), students, strict=True)
    )
    return csv_bytes(_header(nights), (), separator) + "".join(lines).encode()


def grades_xlsx(store: Store, language: str = "en") -> bytes:
    """Unlike a CSV in Excel, it keeps the zeros that a student number begins with."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: object) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        text = WriteOnlyCell(sheet, printable(value))
        # Or a name that begins with = would be a formula.
        text.data_type = "s"
        return text

    nights, students = grades_of(store)
    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("grades")
    sheet.freeze_panes = "C2"
    sheet.append(list(map(cell, _header(nights))))
    for one in students:
        sheet.append(list(map(cell, [*_about(one), *_results(nights, one.season, language)])))
    book.save(saved)
    return saved.getvalue()


def _header(nights: Sequence[GradedNight]) -> list[str]:
    return [
        *_STUDENT_COLUMNS,
        *(f"{one.night.name} {column}" for one in nights for column in _NIGHT_COLUMNS),
        "season score",
        "season rank",
        *(f"{one.night.name} {column}" for one in nights for column in _LATER_COLUMNS),
        *(f"{one.night.name} {column}" for one in nights for column in _own_columns(one)),
    ]


def _about(one: Graded) -> list[object]:
    student, team = one.student, one.team
    about = (student.number, student.name, student.email, team.name, one.active_version)
    return [*about, team.disqualified]


def _results(nights: Sequence[GradedNight], season: Season, language: str) -> Iterator[object]:
    for entry, row, note, _ in season.parts:
        yield from (entry.name, entry.version) if entry else (None,) * 2
        yield from (row.rank, row.score, row.matches, row.faults) if row else (None,) * 4
        yield note and say(note, language)
    yield from (None if season.total is None else plain(season.total), season.rank)
    for one, part, cell in zip(nights, season.parts, season.cells, strict=True):
        yield from (part.disqualified, plain(cell.value), *night_figures(one.night.weight, cell))
    for one, part in zip(nights, season.parts, strict=True):
        yield from _own_cells(one, part)


def _own_columns(night: GradedNight) -> Iterator[str]:
    """Those that only a night with stages or with baselines has."""
    if night.is_staged:
        yield "stage"
    yield from (f"{name} {column}" for name in night.baselines for column in _BASELINE_COLUMNS)


def _own_cells(night: GradedNight, part: Part) -> Iterator[object]:
    row = part.played
    if night.is_staged:
        yield row and row.stage
    for name in night.baselines:
        if not (row and (against := row.baselines.get(name))):
            yield from (None,) * len(_BASELINE_COLUMNS)
            continue
        for figure in (against.mean, *(against.interval or (None, None))):
            yield None if figure is None else plain(figure, _DIGITS)
        # Like its rank, or a formula on this column would reward a struck team.
        yield None if row.struck else against.verdict


class _Decimal:
    """A number with a decimal comma. As text, its minus would be taken for a formula's."""

    def __init__(self, value: object) -> None:
        self._text = str(value).replace(".", ",")

    def __str__(self) -> str:
        return self._text
