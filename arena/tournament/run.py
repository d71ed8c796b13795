"""Plays a tournament into a store, from wherever it had come to."""

import logging
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from arena.bots.source.omissions import OUTSIDE, SECRETS, describe
from arena.errors import Failure, InputError
from arena.king import shuffle
from arena.king.records import ROTATIONS
from arena.model.jobs import PlayedSet, SetOrder, unpack
from arena.model.standings import Cut
from arena.model.table import Table
from arena.model.tournament import LeftOut, Tournament
from arena.plugins.catalog import Catalog
from arena.plugins.events import Events
from arena.plugins.kinds import ExecutorOptions, RunInfo, Workers
from arena.store import matches, runs
from arena.store.database import Store
from arena.store.runs import Kind, Run
from arena.tournament.cuts import counted_sets, due_cut
from arena.tournament.entrants import restore_house_bots
from arena.tournament.players import Players
from arena.tournament.preflight import find_broken
from arena.tournament.results import standings_of, trusted_catalog
from arena.tournament.resume import RunBusy, differences, sole_coordinator
from arena.tournament.setup import launcher_of, settle, tables_by_stage
from arena.tournament.workers.dispatch import play_sets

log = logging.getLogger(__name__)


class Progress:
    """Told how a run goes. This one does nothing with it."""

    def trying_bots(self, done: int, total: int) -> None:
        pass

    def started(self, run: Run) -> None:
        """The run is in the store, and no card of this sitting has been played."""

    def played(self, sets: int) -> None:
        """This many more sets are stored."""

    def cut(self, cut: Cut) -> None:
        """A stage is over, and the next begins."""


@dataclass(frozen=True)
class RunOptions:
    """How a run is played, as against what: these may change between a stop and a restart."""

    fresh: bool = False
    skip_broken: bool = False
    end_at: float | None = None
    """Seconds since the epoch."""
    executor: str | None = None
    where: ExecutorOptions = field(default_factory=ExecutorOptions)
    progress: Progress = field(default_factory=Progress)


class BrokenBots(Failure):
    def __init__(self, broken: Sequence[LeftOut], ending: str) -> None:
        reports = [f'"{bot.name}" cannot play. {bot.reason}' for bot in broken]
        super().__init__("\n\n".join([*reports, ending]))
        self.broken = tuple(broken)


def run_tournament(
    store: Store,
    tournament: Tournament,
    source: str,
    options: RunOptions,
    kind: Kind = "tournament",
) -> Run:
    """Continues the unfinished run of `source`, or else starts one, and returns it finished."""
    catalog = Catalog.of(tournament)
    executor = catalog.executors.get(options.executor)
    with sole_coordinator(store, source):
        run = None if options.fresh else runs.unfinished_run(store, source)
        if run:
            _prepare_to_continue(store, run, settle(tournament, catalog), catalog, options)
        else:
            run = _begin(store, tournament, source, kind, catalog, options)
        options.progress.started(run)
        with closing(Events(catalog)) as events:
            events.send("arena_run_started", run=_info(run))
            if run.stored_sets < run.sets and not _is_over(store, run, options):
                with executor.start(run.tournament, options.where) as workers:
                    jobs = _play_stages(store, run, workers, catalog, options)
                    _store_as_played(store, run, jobs, events, options.progress)
            return _finish(store, run, catalog, events)


def end_run(store: Store, run: Run, catalog: Catalog | None = None, patience: float = 60.0) -> Run:
    """Ends a run now, whether or not it is being played, and returns it finished."""
    catalog = catalog or trusted_catalog([], run.tournament)
    runs.ask_to_end(store, run)
    deadline = time.monotonic() + patience
    while not (run := runs.get_run(store, run.id)).finished:
        try:
            with sole_coordinator(store, run.source), closing(Events(catalog)) as events:
                return _finish(store, run, catalog, events)
        except RunBusy:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
    return run


def _begin(
    store: Store,
    entered: Tournament,
    source: str,
    kind: Kind,
    catalog: Catalog,
    options: RunOptions,
) -> Run:
    launcher_of(entered, catalog, warn=True)
    players = Players(entered, catalog)
    for warning in players.rules.warnings:
        log.warning(warning)
    for entrant in entered.entrants:
        for sentence in describe(entrant.omitted, [SECRETS, OUTSIDE]):
            log.warning('"%s": %s', entrant.name, sentence)
    broken = [*entered.left_out, *find_broken(players, catalog, options.progress.trying_bots)]
    _refuse_or_report(broken, options, kind, "is left out")
    out = {bot.name for bot in broken}
    sound = tuple(entrant for entrant in entered.entrants if entrant.name not in out)
    if len(sound) < 2:
        raise BrokenBots(broken, "A run needs at least two bots that start.")
    tournament = settle(replace(entered, entrants=sound, left_out=tuple(broken)), catalog)
    a, b, c, d = (entrant.name for entrant in tournament.entrants[:4])
    practice = {
        "typed_seed": tournament.seed is not None,
        "address": any(entrant.address for entrant in sound),
        "in_process": tournament.in_process,
    }
    reasons = [reason for reason, holds in practice.items() if holds]
    if reasons and kind == "night":
        raise InputError("a league night takes no typed seed, address or in-process bot.")
    schedule = [[Table((a, b, c, d))]] if kind == "match" else tables_by_stage(tournament, catalog)
    return runs.create_run(
        store,
        kind=kind,
        source=source,
        tournament=tournament,
        outline=players.rules,
        tables=[table for tables in schedule for table in tables],
        rotations=1 if kind == "match" else ROTATIONS,
        practice=reasons,
        secret=secrets.token_hex(32) if tournament.seed is None else tournament.seed,
        confined=players.launcher.confines,
        stage_sets=[len(tables) for tables in schedule if tournament.stages],
    )


def _prepare_to_continue(
    store: Store, run: Run, now: Tournament, catalog: Catalog, options: RunOptions
) -> None:
    if changes := differences(run, now, restore_house_bots()):
        listed = "".join(f"  - {change}\n" for change in changes)
        raise InputError(
            f"{run.source}: run {run.id} is unfinished, and since it began\n{listed}"
            "Undo that to continue it, or add --fresh to start a new run. The old one is kept."
        )
    if _is_over(store, run, options):
        return
    if not launcher_of(now, catalog, warn=True).confines:
        runs.mark_unconfined(store, run)
    broken = find_broken(Players(run.tournament, catalog), catalog, options.progress.trying_bots)
    _refuse_or_report(broken, options, run.kind, "is in the schedule, so the referee moves for it")


def _refuse_or_report(broken: list[LeftOut], options: RunOptions, kind: Kind, fate: str) -> None:
    if broken and not options.skip_broken:
        way_round = "" if kind == "match" else " To go on regardless, add --skip-broken."
        raise BrokenBots(broken, f"Nothing was played.{way_round}")
    for bot in broken:
        log.warning('"%s" %s. %s', bot.name, fate, bot.reason)


def _play_stages(
    store: Store, run: Run, workers: Workers, catalog: Catalog, options: RunOptions
) -> Iterator[list[PlayedSet]]:
    """Plays up to each cut, and makes it from what the caller has stored by then."""
    while True:
        orders, is_over = list(_orders(store, run)), partial(_is_over, store, run, options)
        playing = _still_in(run.tournament, orders) if run.stages else run.tournament
        yield from play_sets(workers, playing, orders, len(orders), is_over)
        run = runs.get_run(store, run.id)
        if run.stored_sets < run.seated_sets or run.seated_sets == run.sets:
            return
        stage = run.facts.stage_of(run.seated_sets - 1)
        cut = due_cut(matches.summaries(store, run), run.ranked_bots, run.facts, stage, catalog)
        run = runs.make_cut(store, run, stage, cut.went_on)
        options.progress.cut(cut)


def _still_in(tournament: Tournament, orders: Sequence[SetOrder]) -> Tournament:
    """A smaller field stays warm, and so gets short jobs: a final is seen set by set."""
    seated = {bot for order in orders for bot in order.table.bots}
    return replace(tournament, entrants=tuple(e for e in tournament.entrants if e.name in seated))


def _orders(store: Store, run: Run) -> Iterator[SetOrder]:
    secret, stored = runs.secret(store, run), matches.stored_sets(store, run)
    for number, table in enumerate(runs.schedule(store, run)):
        if number not in stored:
            key = shuffle.key_of(secret, number, table.deals)
            yield SetOrder(number, table, key, range(run.rotations))


def _store_as_played(
    store: Store, run: Run, jobs: Iterator[list[PlayedSet]], events: Events, progress: Progress
) -> None:
    warned = False
    for played in jobs:
        new = matches.add_sets(store, run, played)
        progress.played(len(new))
        for one in new:
            if events.wanted("arena_set_finished") and not run.sealed:
                facts = runs.get_run(store, run.id).facts if run.stages else run.facts
                records = [unpack(match.packed, facts) for match in one.matches]
                events.send("arena_set_finished", run=_info(run), records=records)
            retries = [retry for match in one.matches for retry in match.summary.timing.retries]
            if retries and not warned:
                warned = True
                log.warning(
                    "%s, so a bot was asked again at no cost to it. Close other programs or use "
                    "fewer workers. `arena logs` lists every such move.",
                    retries[0].reason,
                )


def _is_over(store: Store, run: Run, options: RunOptions) -> bool:
    out_of_time = options.end_at is not None and time.time() >= options.end_at
    return out_of_time or runs.end_asked(store, run)


def _finish(store: Store, run: Run, catalog: Catalog, events: Events) -> Run:
    run = runs.get_run(store, run.id)
    tables, stored = runs.schedule(store, run), matches.stored_sets(store, run)
    held_back = run.sealed
    run = runs.finish_run(store, run, counted_sets(run.facts, tables, stored, run.ranked_bots))
    if held_back and events.wanted("arena_set_finished"):
        _send_held_sets(store, run, events)
    if events.wanted("arena_run_finished") and not runs.is_retired(store, run):
        standings = standings_of(store, run, catalog)
        events.send("arena_run_finished", run=_info(run), standings=standings)
    return run


def _send_held_sets(store: Store, run: Run, events: Events) -> None:
    """Each waits for the one before, or a plugin would fall behind at once and miss most."""
    for _, records in groupby(matches.records(store, run), lambda record: record.set_number):
        events.send("arena_set_finished", run=_info(run), records=list(records))
        events.catch_up()


def _info(run: Run) -> RunInfo:
    bots = tuple(run.ranked_bots)
    return RunInfo(run.id, run.name, run.outline.name, bots, run.sets, run.commitment)
