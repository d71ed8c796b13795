"""Stages that fit a night's evening."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from arena.config.units import format_duration
from arena.errors import Refusal
from arena.league.nights import lineup
from arena.league.nights.estimate import plan_and_pace
from arena.league.nights.night_form import as_it_would_be
from arena.league.settings import catalog
from arena.messages import N_, Message
from arena.model.tournament import Stage
from arena.store import people
from arena.store.database import Store
from arena.store.nights import Night
from arena.tournament.planning.stages import FEWEST_BOTS, propose_stages
from arena.translation import say

_NAMES = (Message("Qualifier"), Message("Semifinal"), Message("Final"))
# A small schedule that any field can play. Only its bots and its clocks matter.
_STAND_IN = {"stages": "", "scheduler": "rounds", "schedule": "rounds = 4", "cycles": "1"}


class Proposal(NamedTuple):
    stages: tuple[Stage, ...]
    bots: int
    tables: int
    seconds: float
    room: float
    is_timed: bool
    """If no bot has been timed, `seconds` is the worst case."""


def room_of(night: Night) -> float | None:
    """The seconds that it has for play, if it has an end."""
    begins = max(night.start_at or night.deadline or 0, time.time())
    return night.length or (night.end_at and night.end_at - begins)


def propose(
    store: Store,
    night: Night | None,
    changes: Mapping[str, str],
    budget: float | None = None,
    language: str = "en",
) -> Proposal:
    """For a night, or a new one, as it would be with these changes. Nothing is saved."""
    night = as_it_would_be(store, night, {**changes, **_STAND_IN})
    if not (room := budget or room_of(night)):
        raise Refusal(N_("Give the night an end, such as 2h, for the stages to fit in."), "end")
    # So that they still fit if every team that may yet upload does.
    may_upload = (night.deadline or night.start_at or float("inf")) > time.time()
    allowed = {team.id for team in people.list_teams(store) if not team.disqualified}
    entries = [
        entry
        for entry in lineup.entries(store, night)
        if not entry.left_out or (may_upload and entry.team in allowed)
    ]
    plan, pace = plan_and_pace(store, night, entries)
    bots = sum(entrant.ranked for entrant in plan.tournament.entrants)
    if bots < FEWEST_BOTS:
        problem = N_("Stages are proposed for %(fewest)s bots or more. This night has %(bots)s.")
        raise Refusal(problem, fewest=FEWEST_BOTS, bots=bots)
    first, second, last = (say(name, language) for name in _NAMES)
    if not (found := propose_stages(plan, catalog(), room, pace, (first, second, last))):
        problem = N_("No stages for %(bots)s bots fit in %(time)s. Give the night more time.")
        raise Refusal(problem, "end", bots=bots, time=format_duration(max(0, room)))
    return Proposal(found.stages, bots, found.tables, found.seconds, room, pace is not None)
