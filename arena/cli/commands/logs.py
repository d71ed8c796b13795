from collections import defaultdict
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.options import DEFAULT_DB, Db, RunArgument
from arena.cli.score_sheet import describe_fault
from arena.config.text import fold, printable, suggest
from arena.errors import InputError
from arena.king import MatchRecord
from arena.store import matches
from arena.store.database import Store
from arena.store.runs import Run, find_run


def command(
    run: RunArgument = None,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="Only this bot.")] = None,
    match: Annotated[int | None, typer.Option(metavar="N", help="Only this match.")] = None,
    faults: Annotated[bool, typer.Option("--faults", help="Leave out what bots printed.")] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Show bots' faults and what they printed, match by match."""
    with Store(db) as store:
        found = find_run(store, run)
        matches.refuse_if_sealed(found)
        names = _names(found, bot)
        if match is not None:
            matches.record(store, found, match)
        shown = 0
        for left_out in found.tournament.left_out:
            if left_out.name in names and match is None:
                shown += _show(f"{left_out.name} was left out", [left_out.reason])
        for summary in matches.summaries(store, found):
            if match not in (None, summary.number):
                continue
            troubled = any(summary.faults) or summary.timing.retries
            notes = _notes(matches.record(store, found, summary.number)) if troubled else {}
            for name in filter(names.__contains__, summary.seats):
                logs = [] if faults else matches.logs(store, found, name, summary.number)
                parts = [*notes.get(name, []), *(log for _, log in logs)]
                shown += _show(f"{name}, match {summary.number}", parts)
    if not shown:
        console.note("No faults." if faults else "No faults, and nothing was printed.")


def _names(run: Run, wanted: str | None) -> list[str]:
    names = [bot.name for bot in run.tournament.entrants]
    names += [bot.name for bot in run.tournament.left_out]
    chosen = [name for name in names if wanted is None or fold(name) == fold(wanted)]
    if not chosen:
        raise InputError(f'run {run.id} has no bot "{wanted}". {suggest(wanted or "", names)}')
    return chosen


def _notes(record: MatchRecord) -> dict[str, list[str]]:
    notes = defaultdict(list)
    for fault in record.faults:
        notes[record.seats[fault.seat]].append(describe_fault(fault, record))
    for retry in record.timing.retries:
        notes[record.seats[retry.seat]].append(
            f"match {record.index}, hand {retry.hand}: asked again after {retry.ms:.0f} ms, "
            f"since {retry.reason}. This is no fault."
        )
    return notes


def _show(heading: str, parts: list[str]) -> bool:
    if parts:
        console.out.print(printable(f"== {heading} =="), style="bold")
        for part in parts:
            print(printable(part.replace("\r\n", "\n").rstrip("\n")))
    return bool(parts)
