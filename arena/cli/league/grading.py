"""The files to grade from."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.league.shared import (
    OutputArgument,
    SemicolonsOption,
    night_by,
    open_league,
    private_output,
)
from arena.cli.options import DEFAULT_DB, Db
from arena.league.season.grade_files import grades_csv, grades_xlsx
from arena.league.season.sources import write_sources


def grades(
    file: OutputArgument = None, semicolons: SemicolonsOption = False, db: Db = DEFAULT_DB
) -> None:
    """Write a private CSV, or a FILE.xlsx, with each student's result by night and in all."""
    with open_league(db) as store, private_output(file) as stream:
        if file and file.suffix.lower() == ".xlsx":
            stream.write(grades_xlsx(store))
        else:
            stream.write(grades_csv(store, ";" if semicolons else ","))


def sources(
    file: Annotated[Path, typer.Argument(help="A new zip file.")],
    night: Annotated[
        str | None, typer.Option("--night", metavar="NIGHT", help="The versions that played it.")
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Write every team's final source code to one zip."""
    with open_league(db) as store, private_output(file) as stream:
        write_sources(store, stream, night_by(store, night) if night else None)
