"""Arguments that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from arena.bots.sandbox.private import keep_from_bots
from arena.errors import InputError

T = TypeVar("T")


DEFAULT_DB = Path("arena.db")

Db = Annotated[
    Path,
    typer.Option(
        "--db",
        envvar="ARENA_DB",
        metavar="PATH",
        callback=keep_from_bots,
        help="The store of results.",
    ),
]
RunArgument = Annotated[
    str | None,
    typer.Argument(metavar="[RUN]", help="A run's number or name.", show_default="the latest"),
]
Workers = Annotated[
    int | None,
    typer.Option(
        min=1, max=256, metavar="N", help="Matches played at once.", show_default="one a core"
    ),
]


def parsed(flag: str, text: str, parse: Callable[[str], T]) -> T:
    try:
        return parse(text)
    except ValueError as error:
        raise InputError(f"{flag}: {error}") from None


InProcess = Annotated[
    bool,
    typer.Option(
        "--in-process", help="Play Python bots without gRPC or confinement: your own only."
    ),
]
PluginFiles = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE", help="Load a plugin file that the run was made with."),
]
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
TableOrJson = Annotated[Literal["table", "json"], typer.Option("--format", case_sensitive=False)]
