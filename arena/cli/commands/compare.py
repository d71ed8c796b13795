import json
from dataclasses import replace
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.conditions import (
    Confinement,
    LeagueUrl,
    MoveTimeout,
    RulesetName,
    SettingsFile,
    conditions_for,
)
from arena.cli.options import InProcess, TableOrJson, Workers, parsed
from arena.cli.standings_table import print_sheet
from arena.config.units import format_duration, parse_duration
from arena.errors import InputError
from arena.plugins.catalog import Catalog
from arena.student import compare_report
from arena.student.compare import Comparison, Effort, play, prepare
from arena.tournament.entrants import FILLER, entrant_from
from arena.tournament.setup import MAX_SETS


def command(
    new: Annotated[
        str, typer.Argument(metavar="NEW", help="A path, a house bot or an address: the change.")
    ],
    old: Annotated[str, typer.Argument(metavar="OLD", help="Likewise: what it should beat.")],
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="BOT", help="An opponent; up to three times.", show_default=FILLER),
    ] = None,
    time: Annotated[str, typer.Option("--time", metavar="TIME", help="Stop after this.")] = "5m",
    sets: Annotated[
        int, typer.Option(min=1, max=MAX_SETS, help="Stop after so many sets of four matches each.")
    ] = 1000,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same deals.")] = None,
    in_process: InProcess = False,
    workers: Workers = None,
    league: LeagueUrl = None,
    settings: SettingsFile = None,
    ruleset: RulesetName = None,
    move_timeout: MoveTimeout = None,
    sandbox: Confinement = None,
    format_name: TableOrJson = "table",
) -> None:
    """Did my change help? Play two bots on the same deals until the answer is clear."""
    effort = Effort(sets, parsed("--time", time, parse_duration), workers)
    if against and len(against) > 3:
        raise InputError(f"--against: a table has three opponents, not {len(against)}.")
    bots = [entrant_from(bot) for bot in (new, old, *(against or [FILLER]))]
    conditions = conditions_for(bots, league, settings, ruleset, move_timeout, sandbox)
    base = replace(conditions.tournament, seed=seed or None, in_process=in_process)
    if in_process and not sandbox:
        # A league night's file requires the sandbox, and asking for this waives it.
        base = replace(base, sandbox="off")
    catalog = Catalog.of(base)
    with console.err.status("Building. The first time, this can take a few minutes."):
        comparison = prepare(replace(base, entrants=tuple(bots)), catalog, conditions.packages)
    try:
        console.note(
            f"Playing until the answer is clear, for at most {format_duration(effort.seconds)} or "
            f"{sets:,} sets. Ctrl-C shows the answer so far."
        )
        with console.err.status("Playing the first sets") as status:
            play(
                comparison,
                catalog,
                effort,
                lambda: status.update(compare_report.so_far(comparison)),
            )
    except KeyboardInterrupt:
        _print(comparison, format_name)
        raise
    _print(comparison, format_name)


def _print(comparison: Comparison, format_name: str) -> None:
    if format_name == "json":
        print(json.dumps(compare_report.to_json(comparison), indent=2), file=console.data_stream())
    elif comparison.sets:
        print_sheet(compare_report.to_sheet(comparison))
    else:
        console.out.print("No answer: not one set was finished. Allow more --time.")
    for warning in compare_report.warnings(comparison):
        console.warn(warning)
