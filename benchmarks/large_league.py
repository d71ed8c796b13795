"""A large league's store, made in seconds: a few sets are played, and the rest repeat them.

The first night is whole. The later ones have their own tables and summaries but no cards, which
only a match's page and the download of records read.
"""

import json
import random
import time
from dataclasses import replace
from itertools import islice

import numpy as np

from arena.king.records import ROTATIONS
from arena.league.ladder.rating import rate
from arena.league.ladder.state import source_of
from arena.league.nights import night_form
from arena.league.people import membership
from arena.league.settings import catalog, change_settings
from arena.model.jobs import PlayedMatch, PlayedSet
from arena.model.table import Table
from arena.store import entries, ladder_bots, ladder_ratings, ladder_sets, matches, nights, runs
from arena.store.database import Store
from arena.tournament.results import final_rows
from tests.league.helpers import upload
from tests.web.public.stores import begin, finish, play

PLAYED_SETS = 20
UPLOADS_A_TEAM = 5
LADDER_SETS_A_TEAM = 200


def team_name(number):
    return f"Bilgisayar Mühendisliği {number + 1}. Takım"


def store_league(db, students, teams, night_count):
    with Store(db, create=True) as store, store.transaction():
        lineup = _enrol(store, students, teams)
        first = _begin_night(store, 1, lineup)
        _repeat_sets(store, play(store, first, range(PLAYED_SETS)))
        _finish(store, first)
        for week in range(2, night_count + 1):
            run = _begin_night(store, week, lineup)
            _repeat_night(store, first, run)
            _finish(store, run)
        night_form.create_night(store, {"name": "Final", "scheduler": "rounds"})
        _store_ladder(store, first)


def _store_ladder(store, model):
    """Frozen, so that the server plays nothing. Its first sets have their matches."""
    settings, draw = (
        change_settings(store, {"ladder": "yes", "ladder_frozen": "yes"}),
        random.Random(0),
    )
    run = ladder_sets.open_run(store, source_of(settings), model.tournament, model.outline, True)
    played, field = list(islice(matches.records(store, model), ROTATIONS)), ladder_bots.field(store)
    own = next(bot for bot in field if bot.name == team_name(0))
    others = [bot for bot in field if bot is not own]
    for number in range(1, PLAYED_SETS + 1):
        bots = [own, *draw.sample(others, 3)]
        copies = _copies(played, number, Table(tuple(bot.name for bot in bots)))
        ladder_sets.add_set(store, run, copies, "rated", [bot.version for bot in bots])
    for _ in range(LADDER_SETS_A_TEAM * len(field)):
        seated = [bot.version - draw.randrange(UPLOADS_A_TEAM) for bot in draw.sample(field, 4)]
        means = [draw.gauss(0, 200) for _ in seated]
        sql = "INSERT INTO ladder_sets VALUES (NULL, ?, 0, 'rated', 0, ?, ?, ?, ?, ?, ?, ?, ?)"
        store.execute(sql, [run.id, *seated, *means])
    results = np.fromiter(ladder_sets.results(store, run.id), float).reshape(-1, 8)
    active, teams = {bot.version for bot in field}, ladder_ratings.teams_by_version(store)
    ladder_ratings.save(store, run.id, rate(results, active, teams, {}).values())


def _enrol(store, students, teams):
    enrolled = [
        membership.add_student(store, str(150_000_000 + n), f"Öğrenci {n}", team_name(n % teams))
        for n in range(students)
    ]
    lineup = []
    for number, student in enumerate(enrolled[:teams]):
        for version in range(UPLOADS_A_TEAM):
            upload(store, student, f"version {version} of team {number}".encode())
        members = tuple(entries.Member(one.number, one.name) for one in enrolled[number::teams])
        lineup.append(entries.Entry(student.team, team_name(number), 1, members, None))
    return lineup


def _begin_night(store, week, lineup):
    night = night_form.create_night(store, {"name": f"Week {week}", "scheduler": "rounds"})
    entries.record(store, night.id, lineup)
    nights.update(store, night, state="playing", started=time.time())
    bots = random.Random(week).sample([entry.name for entry in lineup], len(lineup))
    return begin(store, night.name, bots, "night", night.source, scheduler="rounds")


def _finish(store, run):
    """As a night that is really played ends: its ranking is worked out and kept."""
    final_rows(store, finish(store, run), catalog())


def _repeat_sets(store, run):
    played, tables = list(matches.records(store, run)), runs.schedule(store, run)
    for number in range(PLAYED_SETS, run.sets):
        matches.add_sets(store, run, [_copies(played, number, tables[number])])


def _copies(played, number, table):
    copies = (
        replace(
            played[(number * ROTATIONS + turn) % len(played)],
            index=number * ROTATIONS + turn,
            seats=table.seats(turn),
        )
        for turn in range(ROTATIONS)
    )
    return PlayedSet(number, tuple(map(PlayedMatch.of, copies)), 30.0)


def _repeat_night(store, first, run):
    both = [run.id, first.id]
    store.execute(
        "INSERT INTO sets SELECT ?, number, stored, seconds FROM sets WHERE run = ?", both
    )
    for number, table in enumerate(runs.schedule(store, run)):
        for turn in range(ROTATIONS):
            store.execute(
                """INSERT INTO summaries SELECT ?, number, json_set(summary, '$[0]', json(?)), hands
                   FROM summaries WHERE run = ? AND number = ?""",
                [run.id, json.dumps(table.seats(turn)), first.id, number * ROTATIONS + turn],
            )
