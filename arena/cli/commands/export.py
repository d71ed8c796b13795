from typing import Annotated

import typer

from arena.cli import console
from arena.cli.options import DEFAULT_DB, Db, Panel, PluginFiles, RunArgument
from arena.plugins import Results
from arena.store import matches
from arena.store.database import Store
from arena.store.runs import find_run
from arena.tournament.results import standings_of, trusted_catalog

PANEL = Panel.RESULTS


def command(
    run: RunArgument = None,
    db: Db = DEFAULT_DB,
    format_name: Annotated[
        str | None,
        typer.Option("--format", help="`arena plugins` lists them.", show_default="jsonl"),
    ] = None,
    plugin: PluginFiles = None,
) -> None:
    """Print a run's match records."""
    with Store(db) as store:
        found = find_run(store, run)
        catalog = trusted_catalog(plugin or [], found.tournament)
        export = catalog.exports.get(format_name)
        results = Results(
            standings_of(store, found, catalog), lambda: matches.records(store, found)
        )
        export.write(results, console.data_stream())
