"""Plays a tournament file, with its progress and its ranking on the terminal."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from arena.cli import console
from arena.cli.progress import ProgressBar
from arena.cli.standings_table import print_standings
from arena.plugins.catalog import Catalog
from arena.store.database import Store
from arena.tournament.file import load_tournament
from arena.tournament.results import standings_of
from arena.tournament.run import RunOptions, run_tournament


def run_file(
    file: Path, db: Path, in_process: bool, end: datetime | None, options: RunOptions
) -> None:
    loaded = load_tournament(file, options.skip_broken)
    tournament = replace(loaded.tournament, in_process=in_process)
    if end := end or loaded.end_time:
        console.note(f"It ends by {end:%Y-%m-%d %H:%M} at the latest.")
    bar = ProgressBar()
    options = replace(options, end_at=end.timestamp() if end else None, progress=bar)
    with Store(db, create=True) as store:
        try:
            with bar:
                run = run_tournament(store, tournament, str(file.resolve()), options)
        except KeyboardInterrupt:
            if bar.run:
                console.note(
                    "Stopped; every finished set is stored. The same command continues the run, "
                    f"and `arena end {bar.run.id}` ranks it as it stands."
                )
            raise
        print_standings(standings_of(store, run, Catalog.of(tournament)))
