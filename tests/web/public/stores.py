"""Stores for the site to show. The engine plays their matches, with arbitrary legal moves."""

import hashlib
import time
from dataclasses import replace

from arena.king import Match, MatchRecord, shuffle
from arena.king.records import ROTATIONS, Timing
from arena.league.nights import night_form
from arena.league.people import membership
from arena.league.settings import catalog
from arena.model.jobs import PlayedMatch, PlayedSet
from arena.model.table import Table
from arena.model.tournament import Entrant, Tournament
from arena.store import entries, matches, nights, people, runs
from arena.tournament.cuts import due_cut
from arena.tournament.setup import rules_of, settle, tables_by_stage

BOTS = ("Çılgın Şövalye", "İkiz ışık", "<b>bold</b> & co", "=1+1", "a/b?c#d", "plain", "PLAIN.")
LONG_NAMES = (
    *(f"Bilgisayar Mühendisliği {letter} Takımı" for letter in "AB"),
    "Elektrik-Elektronik Mühendisliği İkinci Öğretim Yıldızları 1",
    "W" * 59 + "1",
)
TIMING = Timing((100,) * 4, (150.0,) * 4, (12.5,) * 4)


def begin(store, name="Week 1", bots=BOTS, kind="tournament", source="file", plugins=None, **terms):
    """A run with no match yet. With a typed `seed` it is for practice."""
    plugins = plugins or catalog()
    tournament = settle(Tournament(name, tuple(map(Entrant, bots)), **terms), plugins)
    schedule = [[Table(tuple(bots))]] if kind == "match" else tables_by_stage(tournament, plugins)
    return runs.create_run(
        store,
        kind=kind,
        source=source,
        tournament=tournament,
        outline=rules_of(tournament, plugins),
        tables=[table for tables in schedule for table in tables],
        rotations=1 if kind == "match" else ROTATIONS,
        practice=["typed_seed"] if tournament.seed else [],
        secret=tournament.seed or hashlib.sha256(f"{name} {source}".encode()).hexdigest(),
        confined=True,
        stage_sets=[len(tables) for tables in schedule if tournament.stages],
    )


def play(store, run, sets=None, faults=(), plugins=None):
    """Stores the given sets, or all, and makes any cut that is due. Each match has the faults."""
    rules = rules_of(run.tournament, plugins or catalog())
    tables, secret = runs.schedule(store, run), runs.secret(store, run)
    for number in range(run.sets) if sets is None else sets:
        table = tables[number]
        key = shuffle.key_of(secret, number, table.deals)
        records = [_match(rules, key, table, number, turn) for turn in range(run.rotations)]
        played = [PlayedMatch.of(replace(record, faults=faults)) for record in records]
        matches.add_sets(store, run, [PlayedSet(number, tuple(played), 30.0)])
        if number + 1 == len(tables) < run.sets:
            run = _cut(store, runs.get_run(store, run.id), plugins or catalog())
            tables = runs.schedule(store, run)
    return runs.get_run(store, run.id)


def finish(store, run, counted=None):
    run = runs.finish_run(store, run, run.sets if counted is None else counted)
    nights.note_finished(store)
    return run


def begin_night(store, name, bots=BOTS, terms=None, **typed):
    """A night that is being played, by teams of these names. `terms` are its run's."""
    night = night_form.create_night(store, {"name": name, **typed})
    for bot in bots:
        if not people.find_team(store, bot):
            membership.add_student(
                store, str(1001 + len(people.list_students(store))), "Student", bot
            )
    teams = [entries.Entry(people.find_team(store, bot).id, bot, 1, (), None) for bot in bots]
    entries.record(store, night.id, teams)
    nights.update(store, night, state="playing", started=time.time())
    return begin(store, name, bots, "night", night.source, **(terms or {}))


def whole_night(store, name, bots=BOTS, **typed):
    return finish(store, play(store, begin_night(store, name, bots, **typed)))


def rejudge(store, night_id):
    """The night's new run, with no match yet."""
    night = nights.get_night(store, night_id)
    nights.update(store, night, state="playing", rejudging=True, rejudge_started=time.time())
    return begin(
        store, night.name, runs.get_run(store, night.run).ranked_bots, "night", night.source
    )


def _cut(store, run, plugins):
    stage = run.facts.stage_of(run.seated_sets - 1)
    cut = due_cut(matches.summaries(store, run), run.ranked_bots, run.facts, stage, plugins)
    return runs.make_cut(store, run, stage, cut.went_on)


def _match(rules, key, table, number, rotation):
    match, seats = Match(rules, key), table.seats(rotation)
    # Each bot has a habit of its own, or the four would tie over the set.
    habits = [sum(bot.encode()) + 7 * len(bot) for bot in seats]
    while not match.over:
        legal = match.legal()
        turn = len(match.hand.plays) if match.hand else len(match.hands)
        match.play(legal[habits[match.to_play] * (turn + 1) // 5 % len(legal)])
    index, hands = number * ROTATIONS + rotation, tuple(match.hands)
    record = MatchRecord(index, table.cycle, rules.name, seats, hands, match.totals, timing=TIMING)
    return replace(record, deals=table.deals)
