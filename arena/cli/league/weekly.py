"""Nights that repeat weekly."""

from collections.abc import Sequence
from typing import Annotated

import typer

from arena.cli.league.shared import NightArgument, night_by, open_league, say, table
from arena.cli.options import DEFAULT_DB, Db
from arena.config.times import format_moment
from arena.league.nights import weekly
from arena.league.settings import league_settings
from arena.store.database import Store
from arena.store.nights import Night


def repeat(
    night: NightArgument,
    weeks: Annotated[str, typer.Argument(metavar="WEEKS", help="How many more nights.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Plan a night again for each of the coming weeks, at the same local times."""
    with open_league(db) as store:
        list_weeks(store, weekly.repeat(store, night_by(store, night).id, weeks))


def end_series(night: NightArgument, db: Db = DEFAULT_DB) -> None:
    """Make a weekly night the last: cancel the weeks after it. `restore` brings one back."""
    with open_league(db) as store:
        say(f"Cancelled: {names(weekly.end_series(store, night_by(store, night).id))}.")


COMMANDS = (repeat, end_series)


def list_weeks(store: Store, planned: Sequence[Night]) -> None:
    zone = league_settings(store).time_zone
    rows = [
        (one.id, one.name, format_moment(one.deadline, zone), format_moment(one.start_at, zone))
        for one in planned
    ]
    table(f"Weekly nights ({zone.key})", ("Night", "Name", "Deadline", "Start"), rows)


def names(nights: Sequence[Night]) -> str:
    return ", ".join(f'"{night.name}"' for night in nights)
