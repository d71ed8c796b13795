"""Starting next term from this league."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.league.shared import open_league, say
from arena.cli.options import DEFAULT_DB, Db
from arena.league import next_term


def start_next_term(
    file: Annotated[Path, typer.Argument(help="The new store.")],
    name: Annotated[
        str | None, typer.Option(help="The new league's name.", show_default="this one's")
    ] = None,
    with_private: Annotated[
        bool,
        typer.Option(
            "--with-private-settings",
            help="Also take plugin_settings and executor_settings, which may hold passwords.",
        ),
    ] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Make a new store with this league's settings, staff and baselines, and no students."""
    with open_league(db) as store:
        taken = next_term.start(store, file, name, with_private)
    say(f"Next term's league is in {file}, with this one's settings.")
    say(f"Staff: {', '.join(member.name for member in taken.staff) or 'none'}.")
    say(f"Baselines: {', '.join(taken.baselines) or 'none'}.")
    say("No student, team, night, result, announcement or sign-in link has carried over.")
    if taken.private_settings and not with_private:
        console.warn(
            f"left behind, since they may hold passwords: {', '.join(taken.private_settings)}. "
            "Set them again, or use --with-private-settings."
        )
    for baseline in taken.unchecked_baselines:
        console.warn(f'the baseline "{baseline}" has not passed its check, and was left behind.')
    console.note(
        f"`arena serve --db {file}` prints the organizer's new link. The Staff page or "
        "`arena league staff link NAME` then makes the others'."
    )
