"""A student's personal link, for the commands that talk to a league."""

import sys
from typing import Annotated

import typer

from arena.cli import console
from arena.errors import InputError
from arena.student import league_client
from arena.student.league_client import Link

LinkOption = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Your personal link.", show_default="the last one used"),
]


def choose_link(typed: str | None) -> Link:
    return Link.parse(typed) if typed else Link.remembered() or _ask_for_link()


def _ask_for_link() -> Link:
    if not sys.stdin.isatty():
        raise InputError("give your personal link from the organizer, this once: --link URL")
    return Link.parse(typer.prompt("Paste your personal link", err=True))


def remember(link: Link) -> None:
    try:
        if link.remember():
            console.note(
                f"Your link is kept in {league_client.link_file()}, so next time it needs no flag."
            )
    except OSError as error:
        console.warn(f"your link cannot be kept for next time: {error}")
