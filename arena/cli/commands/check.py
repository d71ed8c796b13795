from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from arena.bots.snapshots import pack_snapshot
from arena.cli import checklist, console
from arena.cli.options import Panel, parsed
from arena.coach.check import check_bot
from arena.coach.check_report import Step
from arena.coach.prepare import prepare_for
from arena.definition import MEGABYTE, Entrant, Sandbox, Tournament
from arena.errors import InputError
from arena.files.text import fold, printable
from arena.league.client import published_settings
from arena.plugins.catalog import Catalog
from arena.tournament.entrants import entrant_from
from arena.tournament.file import load_settings
from arena.tournament.file_format import parse_time_limit
from arena.tournament.setup import launcher_of, rules_of

PANEL = Panel.BOTS


def command(
    bot: Annotated[
        str,
        typer.Argument(
            metavar="BOT", help="A folder, a zip or tar.gz, a .py file, or a running bot's address."
        ),
    ],
    league: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Take a league's rules, clocks, limits and packages."),
    ] = None,
    settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take those of a tournament file.")
    ] = None,
    ruleset: Annotated[str | None, typer.Option(metavar="NAME", help="The game.")] = None,
    move_timeout: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Or none.", show_default="500ms; none with an address"),
    ] = None,
    sandbox: Annotated[Sandbox | None, typer.Option(help="Whether it is confined.")] = None,
) -> None:
    """Build, start and examine a bot."""
    if league and settings:
        raise InputError("--league and --settings both give the rules. Use one of them.")
    entrant = entrant_from(bot)
    tournament, packages = Tournament("", ()), tuple[str, ...]()
    if league:
        tournament, packages = _from_league(league, entrant)
    elif settings:
        tournament = load_settings(settings)
    if ruleset and fold(ruleset) != tournament.ruleset:
        tournament = replace(tournament, ruleset=ruleset, rules={})
    move = None if entrant.address else tournament.clocks.move
    if move_timeout:
        move = parsed("--move-timeout", move_timeout, parse_time_limit)
    clocks = replace(tournament.clocks, move=move)
    _check(
        entrant, replace(tournament, clocks=clocks, sandbox=sandbox or tournament.sandbox), packages
    )


def _from_league(url: str, entrant: Entrant) -> tuple[Tournament, tuple[str, ...]]:
    league = published_settings(url)
    if entrant.snapshot and (size := len(pack_snapshot(entrant.snapshot))) > league.max_upload:
        console.warn(
            f"packed, this bot is {size / MEGABYTE:.1f} MB, and {league.name} takes uploads of "
            f"up to {league.max_upload / MEGABYTE:.1f} MB."
        )
    if not league.build.network:
        offered = ", ".join(league.packages) or "none"
        console.note(
            f"{league.name} builds with no network. It has the starter kits' libraries, and "
            f"these Python packages: {offered}."
        )
    return replace(league.tournament(), build=league.build), league.packages


def _check(entrant: Entrant, tournament: Tournament, packages: tuple[str, ...]) -> None:
    catalog = Catalog.of(tournament)
    rules, launcher = rules_of(tournament, catalog), launcher_of(tournament, catalog)
    confined = "confined" if launcher.confines and entrant.snapshot else "not confined"
    console.out.print(printable(f"Checking {entrant.name}: {rules.name} rules, {confined}\n"))
    with console.err.status("Building. The first time, this can take a few minutes.") as status:
        if entrant.snapshot:
            prepare_for(entrant.snapshot, launcher, tournament.build.network, packages)

        def show_step(step: Step) -> None:
            status.stop()
            checklist.print_step(step)
            if step.id == "files":
                status.start()

        report = check_bot(entrant, tournament, show_step)
    checklist.print_findings(report)
    if not report.passed:
        raise typer.Exit(1)
