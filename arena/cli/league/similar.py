"""Finding bots that play alike."""

import json
import time
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.league.shared import open_league, say, table
from arena.cli.options import DEFAULT_DB, Db, TableOrJson
from arena.config.text import printable
from arena.errors import Failure
from arena.league.similar.survey import survey_of
from arena.league.supervisor import confinement_problem, is_supervised
from arena.store import nights, similar, versions
from arena.store.database import Store
from arena.store.locks import queue_lock, work_lock


def find_similar(
    format_name: TableOrJson = "table",
    retry: Annotated[
        bool, typer.Option("--retry", help="Ask again the bots that hung or would not start.")
    ] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """List the bots that play alike, as leads to possible copies."""
    # Only now, so that the other commands do not wait for numpy to load.
    from arena.league.similar.report import report_of

    with open_league(db) as store:
        if retry:
            similar.forget_problems(store)
        _ask_the_rest(store)
        report = report_of(survey_of(store))
    if format_name == "json":
        print(json.dumps(report.to_json(), indent=2, ensure_ascii=False))
        return
    rows = [
        (
            p.a.name,
            p.b.name,
            f"{p.agreement:.0%}",
            f"{p.usual:.0%}",
            p.positions,
            "yes" * p.same_code,
        )
        for p in report.pairs
    ]
    if rows:
        header = ("Team", "Plays like", "Agreement", "Usual", "Positions", "Same code")
        table("Pairs that play alike", header, rows)
        say("A pair is a lead, not a verdict: simple bots can agree by chance. Read their code.")
    else:
        say(f"No pair stands out. Teams compared: {report.compared}.")
    for group in report.identical:
        uploads = ", ".join(f"{one.name} (version {one.version})" for one in group)
        say(f"The same upload, byte for byte: {uploads}.")
    if report.starters:
        table(
            "Unchanged starter kits",
            ("Team", "Kit"),
            [(t.name, k.name) for t, k in report.starters],
        )
    if report.not_compared:
        table("Not compared", ("Bot", "Why"), [(one.name, why) for one, why in report.not_compared])


def _ask_the_rest(store: Store) -> None:
    """The lock is held for one bot at a time, so that uploads and nights come first."""
    from arena.league.similar.asking import ask_next

    while unasked := survey_of(store).unasked:
        if problem := confinement_problem(store):
            raise Failure(problem)
        if is_supervised(store.path) and nights.under_way(store):
            raise Failure(
                "a night is under way, and needs the machine. "
                "The answers so far are kept: run this again after it."
            )
        console.note(f"Asking {printable(unasked[0].name)}; {len(unasked)} to go.")
        while _checks_come_first(store):
            time.sleep(1)
        with queue_lock(store.path), work_lock(store.path):
            if not (is_supervised(store.path) and nights.under_way(store)):
                ask_next(store)


def _checks_come_first(store: Store) -> bool:
    busy = versions.unchecked(store) and not nights.under_way(store)
    return bool(busy) and is_supervised(store.path)
