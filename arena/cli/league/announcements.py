"""What the organizers tell everyone on the site."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.league.shared import open_league, say
from arena.cli.options import DEFAULT_DB, Db
from arena.config.text import read_text
from arena.config.times import format_moment
from arena.errors import InputError
from arena.league import announcing
from arena.league.settings import league_settings
from arena.store.announcements import list_announcements

app = typer.Typer(no_args_is_help=True, help="Announcements on the site, which anyone can read.")

Number = Annotated[int, typer.Argument(metavar="NUMBER", help="As `list` shows it.")]
Text = Annotated[
    str | None,
    typer.Argument(metavar="[TEXT]", help=f"Plain text, up to {announcing.MAX_LENGTH} characters."),
]
File = Annotated[Path | None, typer.Option("--file", help="Take the text from this file.")]


@app.command()
def post(text: Text = None, file: File = None, db: Db = DEFAULT_DB) -> None:
    """Put an announcement on the front page and on every team's page."""
    with open_league(db) as store:
        posted = announcing.post(store, _given(text, file))
    say(f"Announcement {posted.id} is on the site.")


@app.command("list")
def list_all(db: Db = DEFAULT_DB) -> None:
    """Print the announcements, oldest first."""
    with open_league(db) as store:
        zone, every = league_settings(store).time_zone, list_announcements(store)
    for one in reversed(every):
        edited = f", edited {format_moment(one.edited, zone)}" if one.edited else ""
        say(f"Announcement {one.id}, {format_moment(one.posted, zone)}{edited}\n{one.text}\n")
    if not every:
        say("There is no announcement. `arena league announcement post TEXT` makes one.")


@app.command()
def edit(number: Number, text: Text = None, file: File = None, db: Db = DEFAULT_DB) -> None:
    """Replace an announcement's text. The site marks it as edited."""
    with open_league(db) as store:
        announcing.edit(store, number, _given(text, file))
    say(f"Announcement {number} has the new text.")


@app.command()
def remove(number: Number, db: Db = DEFAULT_DB) -> None:
    """Take an announcement off the site."""
    with open_league(db) as store:
        announcing.remove(store, number)
    say(f"Announcement {number} is off the site.")


def _given(text: str | None, file: Path | None) -> str:
    if (text is None) == (file is None):
        raise InputError("give the text, in quotes, or else a --file that holds it.")
    return read_text(file) if file else text or ""
