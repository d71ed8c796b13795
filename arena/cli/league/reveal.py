"""Revealing a hidden night, at once or place by place."""

from typing import Annotated

import typer

from arena.cli.league.shared import NightArgument, night_by, open_league, say
from arena.cli.options import DEFAULT_DB, Db
from arena.errors import InputError
from arena.league.nights import revealing, steering


def reveal(
    night: NightArgument,
    onward: Annotated[
        bool, typer.Option("--next", help="Only one more place, from the bottom.")
    ] = False,
    back: Annotated[bool, typer.Option("--back", help="Take the last place shown back.")] = False,
    to: Annotated[
        int | None, typer.Option(metavar="PLACE", help="Only this place and those below it.")
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Show a hidden night's results to everyone: all at once, or place by place."""
    if onward + back + (to is not None) > 1:
        raise InputError("give only one of --next, --back and --to.")
    where: revealing.Step | None = "next" if onward else "back" if back else to
    with open_league(db) as store:
        found = night_by(store, night)
        if where is None:
            steering.set_hidden(store, found.id, False)
        else:
            now = revealing.step(store, found.id, where)
            for place in now.latest:
                say(f"Place {place.rank}: {place.bot}")
            if now.face_down:
                say(f"Places still face down: {now.face_down}.")
                return
    say(f'Everyone can see "{found.name}".')
