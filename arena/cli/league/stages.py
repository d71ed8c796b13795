"""Stages that fit a night."""

from typing import Annotated

import typer

from arena.cli import console
from arena.cli.league.shared import NightArgument, night_by, open_league, say
from arena.cli.options import DEFAULT_DB, Db
from arena.config import values
from arena.config.units import format_duration
from arena.errors import InputError
from arena.league.nights import night_form, proposal, stages, steering


def propose(
    night: NightArgument,
    budget: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Such as 2h.", show_default="from its start to its end"),
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Give the night these stages.")] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Propose stages that fit the evening: a qualifier, and then the best against each other."""
    try:
        seconds = values.duration(1)(budget) if budget else None
    except ValueError as error:
        raise InputError(f"--budget: {error}") from None
    with open_league(db) as store:
        if not (found := night_by(store, night)).is_open:
            raise steering.not_now(found)
        fit = proposal.propose(store, found, {}, seconds)
        text = stages.text_of(fit.stages)
        if apply:
            night_form.change_night(store, found.id, {"stages": text})
    say(text)
    takes = f"{'about' if fit.is_timed else 'at most'} {format_duration(fit.seconds)}"
    console.note(
        f"For {fit.bots} bots: {fit.tables:,} sets, in {takes} of {format_duration(fit.room)}. "
        + (f'"{found.name}" has these stages now.' if apply else "Add --apply to take them.")
    )
