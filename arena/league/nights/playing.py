"""Plays one night, from its start or from wherever it had come to."""

import time
from dataclasses import replace

from arena.bots.source.snapshots import has_snapshot
from arena.errors import ArenaError, Refusal
from arena.league.nights import correcting, house, lineup, steering
from arena.league.nights.night_form import night_settings, night_tournament
from arena.league.settings import catalog, league_settings
from arena.league.uploads.unpacking import entrant_of
from arena.messages import N_, Message, message_of
from arena.model.tournament import Entrant, Tournament
from arena.plugins.kinds import ExecutorOptions
from arena.store import baselines, nights, runs, versions
from arena.store.database import Store
from arena.store.entries import Entry, note_who_played, record
from arena.store.nights import Night
from arena.store.runs import Run
from arena.tournament.results import final_rows
from arena.tournament.run import BrokenBots, Progress, RunOptions, end_run, run_tournament


def play_night(store: Store, night: Night) -> None:
    """Leaves the night finished, or failed with the reason."""
    try:
        _play(store, night)
    except Refusal as refusal:
        steering.fail(store, night.id, refusal.message)
    except BrokenBots as error:
        text = N_("Too few bots started.\n%(detail)s")
        steering.fail(store, night.id, Message(text, detail=message_of(error)))
    except (ArenaError, OSError) as error:
        text = N_("The night could not go on: %(detail)s")
        steering.fail(store, night.id, Message(text, detail=message_of(error)))
    nights.note_finished(store)
    if (night := nights.get_night(store, night.id)).state == "finished" and night.run:
        # Now, so that the season's first visitor does not wait for it.
        final_rows(store, runs.get_run(store, night.run), catalog())


def _play(store: Store, night: Night) -> None:
    run = runs.get_run(store, night.run_in_play) if night.run_in_play else None
    if run and (run.finished or night.end_asked):
        end_run(store, run)
        return
    begin = _begin_again if night.rejudging else _begin
    tournament = _restored(store, night, run) if run else begin(store, night)
    night, settings = nights.get_night(store, night.id), night_settings(store, night.typed)
    options = RunOptions(
        skip_broken=True,
        end_at=night.ends,
        executor=settings.executor,
        where=ExecutorOptions(
            settings.workers, settings.executor_address, settings.executor_settings
        ),
        progress=_NotesTheStart(store, night),
    )
    run_tournament(store, tournament, night.source, options, kind="night")


def _begin(store: Store, night: Night) -> Tournament:
    steering.refuse_if_over(night)
    with store.transaction():
        entries = lineup.entries(store, replace(night, started=None))
        record(store, night.id, entries)
        staff = house.versions_playing(store, night)
        baselines.record_for_night(store, night.id, staff.values())
        nights.update(store, night, started=time.time())
    entrants = [_entrant(store, entry) for entry in entries if not entry.left_out]
    return night_tournament(store, night, entrants + house.entrants(store, night, staff))


def _begin_again(store: Store, night: Night) -> Tournament:
    """On the terms that the night had, whatever the league's are now, but for confinement."""
    teams = [_entrant(store, entry) for entry in correcting.rejudged_entries(store, night)]
    others = house.entrants(store, night, baselines.of_night(store, night.id))
    nights.update(store, night, rejudge_started=time.time())
    return replace(
        runs.get_run(store, night.run or 0).tournament,
        name=night.name,
        entrants=(*teams, *others),
        left_out=(),
        sandbox=league_settings(store).sandbox,
    )


def _restored(store: Store, night: Night, run: Run) -> Tournament:
    """The run's own tournament, with its bots back in the cache, as after a restore."""
    if run.tournament.sandbox == "off" and league_settings(store).sandbox != "off":
        raise Refusal(N_("This night began with confinement off. Turn it off again, or end it."))
    missing = {e.name for e in run.tournament.entrants if not has_snapshot(e.snapshot or "")}
    for entry in lineup.entries(store, night):
        if entry.name in missing and entry.entered:
            _entrant(store, entry)
    for name, version in baselines.of_night(store, night.id).items():
        if name in missing:
            entrant_of(store, version)
    return run.tournament


def _entrant(store: Store, entry: Entry) -> Entrant:
    version = versions.get_version(store, entry.team, entry.version or 0)
    return replace(entrant_of(store, version, entry.name), omitted={})


class _NotesTheStart(Progress):
    def __init__(self, store: Store, night: Night) -> None:
        self._store, self._night = store, night

    def started(self, run: Run) -> None:
        with self._store.transaction():
            night = nights.get_night(self._store, self._night.id)
            if run.id == night.run:
                note_who_played(self._store, night.id, run)
            elif not night.rejudging:
                # It was cancelled while its bots were being tried.
                nights.drop_rejudge(self._store, night)
