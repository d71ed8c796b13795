"""The staff's own bots."""

import time
from typing import Annotated

import typer

from arena.bots.source.omissions import Omitted, describe
from arena.bots.source.snapshots import pack_snapshot, take_snapshot
from arena.cli import console
from arena.cli.checklist import print_report
from arena.cli.league.shared import open_league, open_or_start, say, table
from arena.cli.options import DEFAULT_DB, Db
from arena.config.text import fold
from arena.config.times import format_moment
from arena.config.values import typed_path
from arena.errors import InputError
from arena.league import baselines
from arena.league.settings import league_settings
from arena.league.supervisor import is_supervised
from arena.league.uploads.checking import check_version
from arena.league.uploads.submissions import is_held_up
from arena.resources import house_bot_names
from arena.store import check_queue, nights, versions
from arena.store.baselines import Baseline, list_baselines
from arena.store.database import Store
from arena.student.check.report import CheckReport

app = typer.Typer(no_args_is_help=True, help="The staff's bots, to measure the teams against.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="One word. Everyone can see it.")]
_POLL_SECONDS = 0.2


@app.command()
def add(
    name: Name,
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A folder, an archive, a .py file or a house bot.")
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="In place of the baseline of this name.")
    ] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Add a baseline, and check it like an upload. No student can get its source."""
    filename, data = _packed(bot)
    with open_or_start(db) as store:
        _wait_for_check(store, baselines.add(store, name, filename, data, replace))
        _report(store, baselines.get(store, name))


@app.command("list")
def list_all(db: Db = DEFAULT_DB) -> None:
    """List the baselines."""
    with open_league(db) as store:
        zone = league_settings(store).time_zone
        rows = [
            (
                one.name,
                one.version.number if one.version else "none",
                one.latest.filename,
                format_moment(one.latest.uploaded, zone),
                one.latest.state,
            )
            for one in list_baselines(store)
        ]
    if rows:
        table("Baselines", ("Name", "Version", "Last file", f"Added ({zone.key})", "Check"), rows)
    else:
        console.note("There is no baseline yet. Add one with `arena league baseline add NAME BOT`.")


@app.command()
def show(name: Name, db: Db = DEFAULT_DB) -> None:
    """Show the report of a baseline's check."""
    with open_league(db) as store:
        _report(store, baselines.get(store, name))


@app.command()
def remove(name: Name, db: Db = DEFAULT_DB) -> None:
    """Remove a baseline. The nights that it played keep it, and can be rejudged."""
    with open_league(db) as store:
        say(baselines.remove(store, name))


def _packed(bot: str) -> tuple[str, bytes]:
    path = typed_path(bot)
    if not path.exists() and fold(bot) in house_bot_names():
        return baselines.packed_house_bot(bot)
    if not path.exists():
        raise InputError(
            f'"{bot}" is not a bot. Give the path of a folder, an archive or a .py file, or a '
            f"house bot: {', '.join(house_bot_names())}."
        )
    omitted: Omitted = {}
    snapshot = take_snapshot(path, omitted=omitted)
    for sentence in describe(omitted):
        console.note(sentence)
    if path.is_file() and path.suffix.lower() == ".py":
        return path.name, path.read_bytes()
    return f"{path.resolve().name.partition('.')[0]}.zip", pack_snapshot(snapshot)


def _wait_for_check(store: Store, baseline: Baseline) -> None:
    """The server checks it in its turn. With no server, it is checked here."""
    if check_queue.find(store, baseline.latest.id):
        console.note(f'Checking "{baseline.name}".')
    while queued := check_queue.find(store, baseline.latest.id):
        if not is_supervised(store.path):
            check_version(store, queued.version)
            return
        if is_held_up(store, queued.version) or nights.under_way(store):
            return
        time.sleep(_POLL_SECONDS)


def _report(store: Store, baseline: Baseline) -> None:
    latest, name = baseline.latest, baseline.name
    if stored := versions.report_of(store, latest):
        print_report(CheckReport.from_json(stored))
    elif latest.problem:
        say(latest.problem)
    if queued := check_queue.find(store, latest.id):
        if queued.fault:
            console.warn(f"it could not be checked yet: {queued.fault}")
        say(f'"{name}" waits for its check. `arena league baseline show {name}` gives the report.')
    if baseline.version:
        say(f'Version {baseline.version.number} of the baseline "{name}" plays.')
    elif not queued:
        say(f'The baseline "{name}" cannot play. Mend it, and add it again.')
    if latest.state == "failed":
        raise typer.Exit(1)
