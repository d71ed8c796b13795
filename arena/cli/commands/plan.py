import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from arena.cli import console
from arena.cli.options import TableOrJson, parsed
from arena.cli.plan_text import print_plan, print_proposal, print_staged_proposal
from arena.config.text import printable
from arena.config.units import parse_duration
from arena.plugins.catalog import Catalog
from arena.tournament.file import load_tournament
from arena.tournament.planning.budget import propose
from arena.tournament.planning.plan import Pace, Plan, plan_of
from arena.tournament.planning.stages import propose_stages
from arena.tournament.planning.trial import try_bots


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A tournament file.")],
    format_name: TableOrJson = "table",
    budget: Annotated[
        str | None, typer.Option(metavar="TIME", help="Propose settings that fit this, like 2h.")
    ] = None,
    trial: Annotated[
        bool | None,
        typer.Option(help="Time the real bots briefly.", show_default="yes, but not for json"),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, help="Matches played at once.", show_default="one for each core here"),
    ] = None,
) -> None:
    """Show a tournament's schedule and its cost, without playing it."""
    seconds = None if budget is None else parsed("--budget", budget, parse_duration)
    tournament = load_tournament(file).tournament
    catalog = Catalog.of(tournament)
    plan = plan_of(tournament, catalog, workers)
    wants_trial = format_name == "table" if trial is None else trial
    pace = _trial(plan, catalog) if wants_trial else None
    proposal = None if seconds is None else propose(plan, catalog, seconds, pace)
    staged = None if seconds is None else propose_stages(plan, catalog, seconds, pace)
    if format_name == "table":
        print_plan(plan, pace)
        if seconds is not None:
            print_proposal(plan, pace, seconds, proposal)
            print_staged_proposal(plan, pace, seconds, staged)
        return
    data = {
        "name": tournament.name,
        "scheduler": plan.tournament.scheduler,
        "matches": plan.matches,
        "balance": asdict(plan.balance),
        "workers": plan.workers,
        "worst_seconds": plan.worst_seconds(pace=pace),
        "likely_seconds": pace and plan.likely_seconds(pace),
        "proposal": proposal and asdict(proposal),
        "staged_proposal": staged and asdict(staged),
        "stages": [
            {**asdict(stage), "tables": size}
            for stage, size in zip(plan.tournament.stages, plan.stage_sizes, strict=True)
        ],
        "tables": [table.bots for table in plan.tables],
    }
    print(json.dumps(data), file=console.data_stream())


def _trial(plan: Plan, catalog: Catalog) -> Pace | None:
    with console.err.status("") as status:

        def trying(name: str) -> None:
            status.update(Text(printable(f"Trying {name}. --no-trial skips this.")))

        return try_bots(plan.tournament, catalog, trying)
