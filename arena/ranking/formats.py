"""Standings as JSON, as CSV and as a sheet: the same for the command line and the site."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from arena.model.standings import COLUMNS, Column, Standing, Standings, Style
from arena.ranking.sheets import Sheet, csv_text, signed

CLOSE = "≈"
NEAR_CUT = "?"
# Scripts may read these by position, so any other column comes after them.
_CSV_ORDER = (
    *("rank", "bot", "score", "matches", "faults", "ups", "downs", "points", "mean"),
    *("adjusted_mean", "interval_low", "interval_high", "best_rank", "worst_rank"),
    *("close_to_next", "notes", "mean_ms", "worst_ms", "struck"),
)
_CSV_AGAINST = ("mean", "interval_low", "interval_high", "verdict")
_OF_SOME_RUNS = ("stages", "stage", "cuts", "baselines")
_CELLS: dict[Style, Callable[[Any], str]] = {
    "score": signed,
    "signed": signed,
    "interval": lambda ends: " to ".join(map(signed, ends)),
    "range": lambda ends: "-".join(map(str, dict.fromkeys(ends))),
    "ms": "{:.1f}".format,
}


def to_json(standings: Standings, times: bool = False) -> dict[str, Any]:
    """A value for `json.dumps`. Without `times`, equal seeds give equal values."""
    data = {k: v for k, v in asdict(standings).items() if v or k not in _OF_SOME_RUNS}
    keys = {column.key for column in _asked(standings, COLUMNS, times)}
    rows = [{k: v for k, v in row.items() if k in keys} for row in data.pop("rows")]
    return {**data, "notes": list(data["notes"]), "standings": rows}


def to_csv(standings: Standings, times: bool = False) -> str:
    """Every row carries the notes' codes, so that a practice table never passes for a real one."""
    columns = [c for c in _asked(standings, COLUMNS, times) if c.key != "baselines"]
    names = ["notes", *(name for column in columns for name in column.csv or [column.key])]
    header = [name for name in dict.fromkeys([*_CSV_ORDER, *names]) if name in names]
    against = [f"vs {name} {part}" for name in standings.baselines for part in _CSV_AGAINST]

    def cells(row: Standing) -> list[object]:
        values: dict[str, object] = {"notes": " ".join(note.code for note in standings.notes)}
        for column in columns:
            value = getattr(row, column.key)
            values[column.key] = int(value) if isinstance(value, bool) else value
            if column.csv and value:
                values.update(zip(column.csv, value, strict=True))
        results = [row.baselines[name] for name in standings.baselines]
        return [
            *(values.get(name) for name in header),
            *(v for r in results for v in (r.mean, *(r.interval or (None, None)), r.verdict)),
        ]

    return csv_text([*header, *against], map(cells, standings.rows))


def to_sheet(standings: Standings, times: bool = False) -> Sheet:
    """For the terminal and for Markdown."""
    rows, columns = standings.rows, _asked(standings, standings.columns, times)
    digits = 1 if any(row.points % 1 for row in rows) else 0
    written = _CELLS | {"points": lambda points: f"{points:.{digits}f}"}

    def cell(row: Standing, column: Column) -> str:
        value = getattr(row, column.key)
        text = "-" if value is None else written.get(column.style, str)(value)
        if column.key == "stage" and row.near_cut:
            return f"{text} {NEAR_CUT}"
        return f"{text} {CLOSE}" if column.style == "rank" and row.close_to_next else text

    notes = [note.text for note in standings.notes]
    if any(row.near_cut for row in rows):
        notes.insert(0, f"{NEAR_CUT} It went out at a cut, and that may have been bad luck.")
    if any(row.close_to_next for row in rows):
        notes.insert(0, f"{CLOSE} The data cannot tell this bot from the next.")
    if standings.commitment:
        notes.append(f"Seed hash: {standings.commitment}")
    if standings.seed is not None:
        notes.append(f"Seed: {standings.seed}")
    header = [column.terminal_heading or column.heading for column in columns]
    words = [name for name, c in zip(header, columns, strict=True) if c.style in ("rank", "name")]
    cells = [[cell(row, column) for column in columns] for row in rows]
    return Sheet(standings.name, header, cells, notes, words)


def to_sheets(standings: Standings, times: bool = False) -> list[Sheet]:
    """The ranking, and then a sheet for each baseline. The notes come after them all."""
    ranking = to_sheet(standings, times)
    sheets = [ranking._replace(notes=()), *(_against(standings, b) for b in standings.baselines)]
    return [*sheets[:-1], sheets[-1]._replace(notes=ranking.notes)]


def _against(standings: Standings, baseline: str) -> Sheet:
    def cells(row: Standing) -> list[str]:
        result = row.baselines[baseline]
        interval = _CELLS["interval"](result.interval) if result.interval else "-"
        return [row.bot, str(result.matches), signed(result.mean), interval, result.verdict]

    header = ["Bot", "Matches", "Mean", "95% interval", "Verdict"]
    rows = list(map(cells, standings.rows))
    return Sheet(f"Against {baseline}", header, rows, words=["Bot", "Verdict"])


def _asked(standings: Standings, columns: Iterable[Column], times: bool) -> list[Column]:
    return [c for c in columns if c.applies(standings) and (times or not c.timing)]
