"""Turns the names in a tournament into the things that they stand for."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from arena.bots.launcher import Launcher
from arena.config.sections import Settings, validate
from arena.errors import Failure, InputError
from arena.king import RulesError, Ruleset
from arena.messages import Message, joined, message_of
from arena.model.table import Table, places_after
from arena.model.tournament import Entrant, Stage, Tournament
from arena.plugins.catalog import Catalog
from arena.plugins.kinds import Scheduler
from arena.plugins.loading import PluginError, describe
from arena.tournament.baselines import named_among, seat_copies, with_copies
from arena.tournament.entrants import with_fillers

log = logging.getLogger(__name__)

MAX_SETS = 100_000
_USUAL_LAUNCHERS = ("bubblewrap", "process")


class ScheduleError(InputError):
    """A mistake in the schedule. `stage` is the number of the stage at fault, if there are any."""

    stage: int | None = None


def settle(tournament: Tournament, catalog: Catalog) -> Tournament:
    """The tournament with nothing left to defaults, and with every seat filled."""
    rules, parts = rules_of(tournament, catalog), list(_parts(tournament, catalog))
    baselines = {name for part in parts for name in part.baselines}
    entrants = with_copies(tournament.entrants, baselines)
    ranked = sum(entrant.ranked for entrant in entrants)
    fewest = min((min(ranked, p.field or ranked) for p in parts if not p.baselines), default=4)
    stages = [replace(part.stage, scheduler=part.scheduler.name) for part in parts]
    ranking = tournament.ranking or next(filter(None, (p.scheduler.ranking for p in parts)), None)
    settled = replace(
        tournament,
        entrants=with_fillers(entrants, 4 - fewest - len(_fillers(entrants))),
        ruleset=rules.name,
        rules=dict(rules.settings),
        scheduler=stages[0].scheduler,
        ranking=catalog.rankings.get(ranking).name,
    )
    if tournament.stages:
        return replace(settled, schedule={}, cycles=1, stages=tuple(stages))
    return settled


def rules_of(tournament: Tournament, catalog: Catalog) -> Ruleset:
    game = catalog.rulesets.get(tournament.ruleset)
    try:
        # A plugin may build on another ruleset, and is known by its own name all the same.
        return replace(game.build(tournament.rules), name=game.name)
    except RulesError as error:
        raise InputError(f"the rules of {game.name}: {error}") from error
    except Exception as error:
        owner = catalog.rulesets.owner(game.name)
        raise PluginError(f"failed to build {game.name}: {describe(error)}", owner) from None


def tables_of(tournament: Tournament, catalog: Catalog) -> list[Table]:
    """The whole schedule of a settled tournament. Raises ScheduleError."""
    return [table for tables in tables_by_stage(tournament, catalog) for table in tables]


def tables_by_stage(tournament: Tournament, catalog: Catalog) -> list[list[Table]]:
    """One list if there are no stages. After a cut, bots go by the names of `places_after`."""
    field = [entrant.name for entrant in tournament.entrants if entrant.ranked]
    fillers, copies, schedule = _fillers(tournament.entrants), tournament.baselines, []
    for part in _parts(tournament, catalog):
        others = part.baselines or fillers[: max(0, 4 - len(field)) if tournament.stages else None]
        with _blaming(part.number, part.stage, catalog):
            made = list(part.scheduler.tables([*field, *others], part.stage.cycles, part.settings))
            tables = (
                [_on_own_deals(seat_copies(t, copies), part) for t in made]
                if part.baselines
                else made
            )
            seats = {*field, *(copy for name in others for copy in copies.get(name, [name]))}
            malformed = next((t for t in tables if not _seats_four_of(seats, t)), None)
        owner = catalog.schedulers.owner(part.scheduler.name)
        if malformed or not tables:
            what = malformed or "no table"
            raise PluginError(f"made {what}; each table seats four different entrants.", owner)
        if not part.baselines and any(getattr(table, "deals", None) for table in tables):
            raise PluginError("made tables that share deals, but it has no baselines.", owner)
        schedule.append(tables if part.baselines else [Table(t.bots, t.cycle) for t in tables])
        if (sets := sum(map(len, schedule))) > MAX_SETS:
            raise ScheduleError(
                f"this schedule has {sets:,} tables, and a run has at most {MAX_SETS:,}. "
                "Choose fewer cycles or another scheduler."
            )
        field = places_after(part.stage.name, min(len(field), part.stage.advance or 0))
    return schedule


def launcher_of(tournament: Tournament, catalog: Catalog, warn: bool = False) -> Launcher:
    """The launcher that the tournament names, or else the first that suits its `sandbox`."""
    if tournament.in_process and tournament.sandbox == "required":
        raise InputError('bots played in process cannot be confined, and sandbox is "required".')
    candidates = list(catalog.launchers)
    if tournament.launcher:
        candidates = [catalog.launchers.get(tournament.launcher)]
    elif tournament.sandbox == "off" or tournament.in_process:
        candidates = [launcher for launcher in candidates if not launcher.confines]
    candidates.sort(key=lambda one: (not one.confines, one.name not in _USUAL_LAUNCHERS))
    obstacles = []
    for launcher in candidates:
        if obstacle := launcher.unavailable():
            obstacles.append(f"{launcher.name}: {obstacle}")
        elif not launcher.confines and tournament.sandbox == "required":
            break
        else:
            if obstacles and warn and not launcher.confines:
                log.warning(
                    "bots are NOT confined, and can do whatever you can on this machine. %s",
                    " ".join(obstacles),
                )
            return launcher
    wanted = (
        'sandbox is "required", but bots cannot be confined'
        if (tournament.sandbox == "required")
        else "bots cannot be launched"
    )
    raise Failure(f"{wanted} here. {' '.join(obstacles)}\n`arena doctor` tells more.")


def _seats_four_of(bots: set[str], table: Table) -> bool:
    return len(table.bots) == len(bots.intersection(table.bots)) == 4


class _Part(NamedTuple):
    """A stage with its names looked up, or the whole schedule of a tournament that has none."""

    number: int | None
    stage: Stage
    scheduler: Scheduler
    settings: Settings
    baselines: list[str]
    field: int | None
    """The most bots that the cut before it lets in."""


def _parts(tournament: Tournament, catalog: Catalog) -> Iterator[_Part]:
    field = None
    for place, stage in enumerate(tournament.parts):
        number = place if tournament.stages else None
        scheduler = catalog.schedulers.get(stage.scheduler)
        with _blaming(number, stage, catalog):
            settings = validate(scheduler.settings, stage.schedule)
            named = getattr(scheduler, "baselines", None)
            baselines = named_among(named(settings), tournament) if named else []
        yield _Part(number, stage, scheduler, settings, baselines, field)
        field = stage.advance


@contextmanager
def _blaming(number: int | None, stage: Stage, catalog: Catalog) -> Iterator[None]:
    name = catalog.schedulers.get(stage.scheduler).name
    try:
        yield
    except ValueError as error:
        place = Message("the %(scheduler)s schedule", scheduler=name)
        refusal = ScheduleError(joined([stage.name, place, message_of(error)], ": "))
        refusal.stage = number
        raise refusal from error
    except Exception as error:
        owner = catalog.schedulers.owner(name)
        raise PluginError(f"failed to make a schedule: {describe(error)}", owner) from None


def _fillers(entrants: Sequence[Entrant]) -> list[str]:
    return [entrant.name for entrant in entrants if not (entrant.ranked or entrant.baseline)]


def _on_own_deals(table: Table, part: _Part) -> Table:
    """No stage plays the deals of an earlier one."""
    if table.deals is None or not part.number:
        return table
    return replace(table, deals=f"stage {part.number}/{table.deals}")
