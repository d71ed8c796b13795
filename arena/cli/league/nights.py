"""League nights."""

import time
from collections.abc import Callable
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.league import corrections
from arena.cli.league.reveal import reveal
from arena.cli.league.shared import (
    Assignments,
    NightArgument,
    assigned,
    night_by,
    open_league,
    open_or_start,
    say,
    show_fields,
    table,
    warn_if_no_server,
)
from arena.cli.league.stages import propose
from arena.cli.league.weekly import COMMANDS as WEEKLY_COMMANDS
from arena.cli.league.weekly import list_weeks, names
from arena.cli.options import DEFAULT_DB, Db
from arena.config.times import format_moment
from arena.config.units import format_duration
from arena.errors import InputError
from arena.league.nights import house, lineup, night_form, stages, steering, weekly
from arena.league.nights.estimate import estimate_night
from arena.league.settings import league_settings
from arena.store import matches, nights
from arena.store.database import Store
from arena.store.nights import Night
from arena.store.runs import get_run

app = typer.Typer(no_args_is_help=True, help="Create, start and steer league nights.")

_KEYS = f"Keys: {', '.join(night_form.NIGHT_KEYS)}."
_ACTIONS = {
    "start": ("Start a night now. Its deadline closes, if it has not.", "is starting"),
    "pause": ("Pause a night. The sets in play are played again later.", "is paused"),
    "continue": ("Continue a night that was paused, or stopped by a problem.", "is continuing"),
    "end": ("End a night, ranked where all had last played equally often.", "is ending"),
    "cancel": (
        "Stop a night or its rejudge. `restore` takes back a night's cancel.",
        "is cancelled",
    ),
}


@app.command(epilog=_KEYS)
def create(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    assignments: Assignments = None,
    weeks: Annotated[
        str, typer.Option(metavar="N", help="Repeat it weekly, for so many nights in all.")
    ] = "1",
    db: Db = DEFAULT_DB,
) -> None:
    """Create a night. What it does not set, it takes from the league's settings."""
    with open_or_start(db) as store:
        with assigned(assignments) as typed:
            planned = weekly.create_series(store, {**typed, "name": name}, weeks)
        _show(store, planned[0])
        if planned[1:]:
            say("")
            list_weeks(store, planned)


@app.command(epilog=_KEYS)
def change(
    night: NightArgument,
    assignments: Assignments = None,
    and_later: Annotated[
        bool, typer.Option("--and-later", help="In the later weeks of its series too.")
    ] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Change a night's settings, or with no KEY=VALUE list them."""
    with open_league(db) as store:
        found = night_by(store, night)
        with assigned(assignments) as typed:
            if typed and and_later:
                later = weekly.change_from(store, found.id, typed)
                _show(store, nights.get_night(store, found.id))
                say(f"\nChanged too: {names(later)}." if later else "\nNo later week changed.")
            elif typed:
                _show(store, night_form.change_night(store, found.id, typed))
            else:
                show_fields(found.name, night_form.NIGHT_KEYS, night_form.typed_night(store, found))


@app.command("list")
def list_nights(db: Db = DEFAULT_DB) -> None:
    """List the nights."""
    with open_league(db) as store:
        zone = league_settings(store).time_zone
        rows = [
            (
                night.id,
                night.name,
                _state(night),
                format_moment(night.deadline, zone),
                format_moment(night.started or night.start_at, zone),
                f"{night.weight:g}",
                night.run,
            )
            for night in nights.list_nights(store)
        ]
    if rows:
        header = ("Night", "Name", "State", "Deadline", "Start", "Weight", "Run")
        table(f"Nights ({zone.key})", header, rows)
    else:
        console.note("There is no night yet. Make one with `arena league night create NAME`.")


@app.command()
def show(night: NightArgument, db: Db = DEFAULT_DB) -> None:
    """Show a night: its times, its estimate or progress, who plays and who is left out."""
    with open_league(db) as store:
        _show(store, night_by(store, night))


def _action(action: str) -> Callable[..., None]:
    def command(night: NightArgument, db: Db = DEFAULT_DB) -> None:
        with open_league(db) as store:
            before = night_by(store, night)
            own = lineup.own_deadlines(store, before).values()
            still_open = sum(deadline > time.time() for deadline in own)
            found = steering.act(store, before.id, action)
            what = "The rejudge of " if before.rejudging else ""
            say(f'{what}"{found.name}" {_ACTIONS[action][1]}.')
            if still_open and found.state == "waiting":
                console.warn(f"that closed the teams' own deadlines that were open: {still_open}.")
            if found.state in ("waiting", "playing"):
                warn_if_no_server(store)

    return command


for _name, (_help, _) in _ACTIONS.items():
    app.command(_name, help=_help)(_action(_name))
for _command in (propose, *corrections.COMMANDS, *WEEKLY_COMMANDS):
    app.command()(_command)
app.command()(reveal)


def _show(store: Store, night: Night) -> None:
    settings = night_form.night_settings(store, night.typed)
    zone, length = settings.time_zone, night.length and f"after {format_duration(night.length)}"
    facts = {
        "State": _state(night),
        "Deadline": format_moment(night.deadline, zone) or "at the start",
        "Start": format_moment(night.started or night.start_at, zone) or "when you start it",
        "End": format_moment(night.ends, zone) or length or "when all is played",
        "Time zone": f"{zone.key}, where it is now {format_moment(time.time(), zone)}",
        "Weight": f"{night.weight:g}",
        "House bots": night.typed.get("house_bots", "none"),
        **(_progress(store, night.run) if night.run else _plan(store, night)),
    }
    if night.state == "waiting" and (awaited := lineup.checks_awaited(store, night)):
        facts["Waits for"] = f"the checks of uploads made by the deadline: {len(awaited)}"
    if night.state == "planned" and night.start_at != night.planned_start:
        planned = format_moment(night.planned_start, zone)
        facts["Start"] += f", not {planned}: it waits for a team's own deadline"
    if against := house.measured_against(night.typed):
        facts["Against"] = ", ".join(against)
    for number, stage in enumerate(stages.of_night(night.typed), 1):
        facts[f"Stage {number}"] = stages.line_of(stage)
    if later := weekly.still_to_come(store, night):
        facts["Weekly"] = f'{len(later)} more, until "{later[-1].name}"'
    if night.rejudging:
        facts["Rejudge"] = _progress(store, night.new_run)["Played"] if night.new_run else "to come"
    if night.problem:
        facts["Problem"] = str(night.problem)
    say(f"Night {night.id}: {night.name}")
    for label, fact in facts.items():
        say(f"  {label + ':':<12}{fact}")
    if entries := lineup.entries(store, night):
        say("")
        title = "Entrants" if night.started else "Entrants, as things stand"
        notes = corrections.notes_on_teams(store, night)
        header = ("Team", "Version", "Left out", "Note")
        rows = [(e.name, e.version, e.left_out, notes.get(e.team)) for e in entries]
        shown = len(header) - (not notes)
        table(title, header[:shown], [row[:shown] for row in rows])


def _state(night: Night) -> str:
    again = "rejudge " if night.rejudging else ""
    return again + nights.STATE_NAMES[night.state] + (", hidden" if night.hidden else "")


def _progress(store: Store, run_id: int) -> dict[str, str]:
    run = get_run(store, run_id)
    left = matches.seconds_left(store, run)
    played = f"{min(run.stored_sets, run.set_limit):,} of {run.sets:,} sets"
    return {
        "Played": played + (f", about {format_duration(left)} of play left" if left else ""),
        "Ranking": f"arena standings {run.id}",
    }


def _plan(store: Store, night: Night) -> dict[str, str]:
    try:
        estimate = estimate_night(store, night)
    except InputError as error:
        return {"Plan": str(error)}
    times = {"about": estimate.likely_seconds, "at most": estimate.worst_seconds}
    sets = f"{estimate.tables:,} set{'s' * (estimate.tables != 1)}"
    facts = {
        "Plan": f"{estimate.bots} bots, {sets}, {estimate.matches:,} matches",
        "Takes": ", ".join(f"{word} {format_duration(s)}" for word, s in times.items() if s),
    }
    if estimate.likely_seconds and estimate.untimed:
        facts["Not timed"] = f"{', '.join(estimate.untimed)}: counted as average"
    return facts
