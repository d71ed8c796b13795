from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.options import DEFAULT_DB, Db, PluginFiles, RunArgument
from arena.config.text import fold
from arena.errors import InputError
from arena.plugins import Results
from arena.store import matches
from arena.store.corrections import marks_of
from arena.store.database import Store
from arena.store.runs import find_run
from arena.tournament.results import standings_of, trusted_catalog

_SITE = "With --format site"


class Language(StrEnum):
    ENGLISH = "en"
    TURKISH = "tr"


def command(
    run: RunArgument = None,
    db: Db = DEFAULT_DB,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format", help="site, or one that `arena plugins` lists.", show_default="jsonl"
        ),
    ] = None,
    plugin: PluginFiles = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new or empty folder.", rich_help_panel=_SITE),
    ] = None,
    season: Annotated[
        bool, typer.Option("--season", help="The season, not one run.", rich_help_panel=_SITE)
    ] = False,
    language: Annotated[
        Language | None,
        typer.Option("--lang", case_sensitive=False, show_default="en", rich_help_panel=_SITE),
    ] = None,
) -> None:
    """Print a run's match records, or write its pages as a site that opens from a folder."""
    if fold(format_name or "") == "site":
        _write_site(run, db, plugin or [], out, season, language or Language.ENGLISH)
        return
    if out or season or language:
        raise InputError(
            "--out, --season and --lang go with --format site. Any other format is printed: "
            "send it to a file with > FILE."
        )
    with Store(db) as store:
        found = find_run(store, run)
        matches.refuse_if_sealed(found)
        catalog = trusted_catalog(plugin or [], found.tournament)
        export = catalog.exports.get(format_name)
        if (marks := marks_of(store, found.id)).hidden:
            console.warn(f'"{marks.name}" is hidden until the reveal. Keep this export private.')
        results = Results(
            standings_of(store, found, catalog), lambda: matches.records(store, found)
        )
        with catalog.exports.blaming(export):
            export.write(results, console.data_stream())


def _write_site(
    run: str | None, db: Path, plugins: list[Path], out: Path | None, season: bool, language: str
) -> None:
    from arena.web.public.results import PublicResults
    from arena.web.static_site import export_run, export_season

    if out is None:
        raise InputError("a site is a folder of files. Name a new one with --out DIR.")
    if season and run:
        raise InputError("--season takes every night. Leave out either it or the run.")
    with Store(db) as store, closing(PublicResults(db, plugins)) as public:
        with console.err.status("Writing the pages"):
            if season:
                files = export_season(public, out, language)
            else:
                files = export_run(public, find_run(store, run).id, out, language)
        console.note(f"Wrote {files:,} files. Open {out / 'index.html'} in a browser.")
