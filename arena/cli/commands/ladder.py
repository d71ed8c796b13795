import json
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.ladder_text import print_json, print_table, print_team
from arena.cli.options import TableOrJson
from arena.cli.own_link import LinkOption, choose_link, remember
from arena.config.text import printable
from arena.errors import InputError
from arena.student import league_client
from arena.student.league_client import Link


def command(
    table: Annotated[bool, typer.Option("--table", help="Show everyone's place.")] = False,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Ask for a set against this bot. Up to three times."),
    ] = None,
    fetch: Annotated[
        int | None,
        typer.Option(metavar="SET", min=0, help="Save one of your sets here, and show its logs."),
    ] = None,
    link: LinkOption = None,
    format_name: TableOrJson = "table",
) -> None:
    """Show how your team's bot does on your league's ladder."""
    if sum((table, bool(against), fetch is not None)) > 1:
        raise InputError("give only one of --table, --against and --fetch.")
    chosen, as_json = choose_link(link), format_name == "json"
    if table:
        (print_json if as_json else print_table)(league_client.ladder_table(chosen.site))
        return
    if fetch is not None:
        _fetch(chosen, fetch)
    else:
        own = (
            league_client.challenge(chosen, against)
            if against
            else league_client.team_ladder(chosen)
        )
        (print_json if as_json else print_team)(own)
        if against:
            console.note(f"Challenges left for today: {own.challenges_left}.")
    remember(chosen)


def _fetch(link: Link, number: int) -> None:
    report, file = league_client.ladder_set(link, number), Path(f"ladder-set-{number}.jsonl")
    file.write_text("".join(json.dumps(record) + "\n" for record in report.records), "utf-8")
    for record, log in zip(report.records, report.logs, strict=True):
        if log:
            print(printable(f"== match {record.get('index')} ==\n{log.rstrip()}"))
    console.note(f"Wrote {file}. Give it to `arena replay`, `ask` or `review` with --file.")
