"""The ladder for the staff. Its switches are among the league's settings."""

from typing import Annotated

import typer

from arena.cli import console
from arena.cli.ladder_text import print_json, print_table, print_team
from arena.cli.league.shared import TeamArgument, open_league, say, team_by, warn_if_no_server
from arena.cli.options import DEFAULT_DB, Db, TableOrJson
from arena.config.text import fold
from arena.config.units import MEGABYTE
from arena.league.ladder import challenges, state
from arena.league.ladder.oversight import oversee
from arena.league.ladder.progress import progress_of
from arena.league.ladder.standings import standings_of
from arena.league.settings import league_settings
from arena.store.baselines import list_baselines
from arena.store.database import Store
from arena.store.people import Team

app = typer.Typer(no_args_is_help=True, help="The sets that the server plays between nights.")


@app.command()
def show(format_name: TableOrJson = "table", db: Db = DEFAULT_DB) -> None:
    """Show the ladder's table, even if it is private, and what holds it up."""
    with open_league(db) as store:
        settings = league_settings(store)
        table, seen = standings_of(store, settings), oversee(store, settings)
        if state.is_open(settings):
            warn_if_no_server(store)
    if format_name == "json":
        print_json(table)
        return
    if not settings.ladder:
        say("The ladder is off. Turn it on with `arena league settings ladder=yes`.")
        return
    print_table(table)
    say(seen.status)
    say(
        f"Sets played: {seen.sets}. Cores: {seen.cores[0]} of {seen.cores[1]}. Matches and logs: "
        f"{seen.kept_bytes / MEGABYTE:.1f} of {settings.ladder_storage / MEGABYTE:g} MB."
    )
    for name, why in seen.benched.items():
        say(f"{name}: {why.splitlines()[0]}")
    for problem in filter(None, (seen.trouble, *seen.advice)):
        console.warn(problem)


@app.command()
def team(team: TeamArgument, format_name: TableOrJson = "table", db: Db = DEFAULT_DB) -> None:
    """Show the versions and the recent sets of a team or a baseline."""
    with open_league(db) as store:
        ladder = progress_of(store, _team_or_baseline(store, team), for_staff=True)
    (print_json if format_name == "json" else print_team)(ladder)


@app.command()
def challenge(
    team: TeamArgument,
    opponents: Annotated[list[str], typer.Argument(help="One to three teams or baselines.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Ask for a set in a team's name, out of its quota. It changes no rating."""
    with open_league(db) as store:
        challenges.ask(store, _team_or_baseline(store, team).id, opponents)
        say("The challenge waits for its turn.")
        warn_if_no_server(store)


@app.command()
def retry(db: Db = DEFAULT_DB) -> None:
    """Try again now the bots that did not build or start, as after mending the server."""
    with open_league(db) as store:
        state.retry(store)
        say("They will be tried again now.")
        warn_if_no_server(store)


def _team_or_baseline(store: Store, name: str) -> Team:
    named = (one for one in list_baselines(store) if fold(one.name) == fold(name))
    return Team(one.id, one.name, None) if (one := next(named, None)) else team_by(store, name)
