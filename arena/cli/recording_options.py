"""How `arena replay` and `arena ask` are told a place in a recorded match."""

from pathlib import Path
from typing import Annotated

import typer

MatchNumber = Annotated[
    int | None, typer.Option("--match", metavar="N", help="The match, counted from 0.")
]
HandNumber = Annotated[
    int | None,
    typer.Option("--hand", metavar="N", help="The hand, counted from 0 as on the score sheet."),
]
TrickNumber = Annotated[
    int | None, typer.Option("--trick", metavar="N", help="The trick, counted from 1.")
]
ExportFile = Annotated[
    Path | None,
    typer.Option("--file", metavar="EXPORT", help="Read exported matches instead of the store."),
]
