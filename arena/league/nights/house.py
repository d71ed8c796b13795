"""The bots of a night that are no team's: house bots, and the staff's baselines."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from arena.config import values
from arena.config.setting import blamed_on
from arena.config.text import fold
from arena.errors import Refusal
from arena.league.nights import stages
from arena.league.nights.bot_lists import is_grading, listed
from arena.league.uploads.unpacking import entrant_of
from arena.messages import N_
from arena.model.tournament import Entrant
from arena.resources import house_bot_names
from arena.store import baselines
from arena.store.baselines import Baseline
from arena.store.database import Store
from arena.store.nights import Night
from arena.store.versions import Version
from arena.tournament.entrants import house_bot


def choices(store: Store) -> list[str]:
    own = baselines.names(store)
    return own + [name for name in house_bot_names() if name not in map(fold, own)]


def measured_against(typed: Mapping[str, str]) -> tuple[str, ...]:
    """Empty for a night that is not graded. If its schedule names none, its house bots serve."""
    if not is_grading(typed.get("scheduler")):
        return ()
    with blamed_on("schedule"):
        named = values.pairs(typed.get("schedule", "")).get("bots", "")
    return listed(named) or listed(typed.get("house_bots", ""))


def named(typed: Mapping[str, str]) -> list[str]:
    """Each once, folded."""
    return list(dict.fromkeys(fold(name) for names in _by_field(typed).values() for name in names))


def _by_field(typed: Mapping[str, str]) -> dict[str, Sequence[str]]:
    graded = (stage for stage in stages.of_night(typed) if is_grading(stage.scheduler))
    return {
        "house_bots": listed(typed.get("house_bots", "")),
        "schedule": measured_against(typed),
        "stages": [name for stage in graded for name in stage.schedule["bots"]],
    }


def check(store: Store, typed: Mapping[str, str]) -> None:
    known = choices(store)
    for field, names in _by_field(typed).items():
        with blamed_on(field):
            for name in names:
                values.one_of(name, known)
    if is_grading(typed.get("scheduler")) and not measured_against(typed):
        problem = N_("Choose the bots that the teams are measured against, from: %(choices)s.")
        raise Refusal(problem, "schedule", choices=", ".join(known))


def baselines_named(store: Store, night: Night) -> list[Baseline]:
    return [one for name in named(night.typed) if (one := baselines.find_baseline(store, name))]


def versions_playing(store: Store, night: Night) -> dict[str, Version]:
    """By name, the baselines' versions that the night would begin with now."""
    check(store, night.typed)
    playing = {}
    for one in baselines_named(store, night):
        if one.version is None:
            problem = N_('The baseline "%(name)s" has not passed its check, so it cannot play.')
            raise Refusal(problem, "house_bots", name=one.name)
        playing[one.name] = one.version
    return playing


def entrants(store: Store, night: Night, playing: Mapping[str, Version]) -> list[Entrant]:
    """With their files in the cache."""
    staff = {
        fold(name): replace(entrant_of(store, version, name), omitted={})
        for name, version in playing.items()
    }
    return [staff.get(name) or house_bot(name) for name in named(night.typed)]


def stand_ins(store: Store, night: Night) -> list[Entrant]:
    """For a plan, which unpacks no bot."""
    check(store, night.typed)
    spelled = {fold(name): name for name in choices(store)}
    return [Entrant(spelled[name]) for name in named(night.typed)]
