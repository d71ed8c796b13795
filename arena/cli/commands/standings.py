import json
from typing import Annotated, Literal

import typer

from arena.cli import console
from arena.cli.options import DEFAULT_DB, Db, PluginFiles, RunArgument
from arena.cli.standings_table import print_sheets
from arena.config.text import fold, suggest
from arena.errors import InputError
from arena.ranking import formats
from arena.ranking.reports import Report, contract_report, head_to_head_report
from arena.store import matches
from arena.store.database import Store
from arena.store.runs import Run, find_run
from arena.tournament.results import standings_of, trusted_catalog


def command(
    run: RunArgument = None,
    db: Db = DEFAULT_DB,
    format_name: Annotated[
        Literal["table", "json", "csv", "markdown"], typer.Option("--format", case_sensitive=False)
    ] = "table",
    times: Annotated[
        bool, typer.Option("--times", help="Add each bot's mean and worst move time.")
    ] = False,
    by_contract: Annotated[
        bool, typer.Option("--by-contract", help="Show where the points go instead.")
    ] = False,
    head_to_head: Annotated[
        bool, typer.Option("--head-to-head", help="Show each bot against each other instead.")
    ] = False,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="Either of those, in full, for one bot.")
    ] = None,
    plugin: PluginFiles = None,
) -> None:
    """Print a ranking."""
    if by_contract and head_to_head:
        raise InputError("--by-contract and --head-to-head are two tables. Ask for one at a time.")
    with Store(db) as store:
        found = find_run(store, run)
        standings = standings_of(store, found, trusted_catalog(plugin or [], found.tournament))
        chosen = None if bot is None else _bot_named(bot, found)
        if head_to_head:
            report = head_to_head_report(standings, matches.summaries(store, found), chosen)
        elif by_contract or chosen:
            summaries = matches.summaries(store, found, hands=True)
            report = contract_report(standings, summaries, found.outline.contracts, chosen)
        else:
            data, text = formats.to_json(standings, times), formats.to_csv(standings, times)
            report = Report(formats.to_sheets(standings, times), data, text)
    _print(report, format_name)
    if any(note.code == "ranking_missing" for note in standings.notes):
        console.note("For the run's own order, install its plugin or name it with --plugin FILE.")


def _bot_named(typed: str, run: Run) -> str:
    for name in run.ranked_bots:
        if fold(name) == fold(typed):
            return name
    raise InputError(f'run {run.id} ranks no bot "{typed}". {suggest(typed, run.ranked_bots)}')


def _print(report: Report, format_name: str) -> None:
    if format_name == "json":
        print(json.dumps(report.data, indent=2), file=console.data_stream())
    elif format_name == "csv":
        console.data_stream().write(report.csv)
    elif format_name == "markdown":
        console.data_stream().write("\n".join(sheet.markdown() for sheet in report.sheets))
    else:
        print_sheets(report.sheets)
