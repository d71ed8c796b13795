"""What a night will take, if it is played by the bots that are active now."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from arena.league.nights import house, lineup
from arena.league.nights.night_form import night_settings, night_tournament
from arena.league.settings import catalog
from arena.model.tournament import Entrant
from arena.store import matches, nights, runs, versions
from arena.store.database import Store
from arena.store.entries import Entry
from arena.store.nights import Night
from arena.store.versions import Version
from arena.student.check.report import CheckReport
from arena.tournament.planning.plan import Pace, Plan, plan_of

_MATCHES_SAMPLED = 1000


@dataclass(frozen=True)
class Estimate:
    bots: int
    tables: int
    matches: int
    worst_seconds: float | None
    likely_seconds: float | None
    """None while no bot has been timed."""
    untimed: tuple[str, ...]
    """These are taken to be average."""


def estimate_night(store: Store, night: Night) -> Estimate:
    entries = [entry for entry in lineup.entries(store, night) if not entry.left_out]
    plan, pace = plan_and_pace(store, night, entries)
    names = [entry.name for entry in entries] + [one.name for one in house.stand_ins(store, night)]
    return Estimate(
        sum(entrant.baseline in ("", entrant.name) for entrant in plan.tournament.entrants),
        len(plan.tables),
        plan.matches,
        plan.worst_seconds(pace=pace),
        plan.likely_seconds(pace) if pace else None,
        tuple(name for name in names if not (pace and name in pace.match)),
    )


def plan_and_pace(store: Store, night: Night, entries: Sequence[Entry]) -> tuple[Plan, Pace | None]:
    """Starts no bot: the pace is that of an upload's check, or of a house bot's last night."""
    entrants = [Entrant(entry.name) for entry in entries] + house.stand_ins(store, night)
    tournament = night_tournament(store, night, entrants)
    plan = plan_of(tournament, catalog(), night_settings(store, night.typed).workers)
    names = [entrant.name for entrant in entrants]
    checked = {e.name: versions.get_version(store, e.team, e.version) for e in entries if e.version}
    checked |= {one.name: one.version or one.latest for one in house.baselines_named(store, night)}
    timed = {bot: times for bot in checked if (times := _in_its_check(store, checked[bot]))}
    if timed.keys() != set(names):
        timed = _on_the_last_night(store, names) | timed
    for name, copies in plan.tournament.baselines.items():
        timed |= dict.fromkeys(copies, timed[name]) if name in timed else {}
    pace = Pace({bot: timed[bot][0] for bot in timed}, {bot: timed[bot][1] for bot in timed})
    return plan, pace if timed else None


def _in_its_check(store: Store, version: Version) -> tuple[float, float] | None:
    """Seconds for a match, and to start."""
    report = versions.report_of(store, version)
    steps = {step.id: step for step in CheckReport.from_json(report).steps} if report else {}
    if "match" not in steps or steps["match"].thinking is None:
        return None
    return steps["match"].thinking, steps["start"].seconds or 0


def _on_the_last_night(store: Store, names: list[str]) -> dict[str, tuple[float, float]]:
    played = [night.run for night in nights.list_nights(store) if night.run]
    summaries = matches.summaries(store, runs.get_run(store, played[-1])) if played else ()
    pace = Pace.of_matches(islice(summaries, _MATCHES_SAMPLED))
    return {bot: (pace.match[bot], pace.start[bot]) for bot in names if pace and bot in pace.match}
