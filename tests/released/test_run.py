"""A run that the release began is finished as the release would have finished it."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

from arena.resources import RETIRED_BOTS
from arena.tournament import resume
from arena.tournament.entrants import bot_at, house_bot, restore_house_bots
from tests.released.helpers import RELEASED, cards, differences, kept
from tests.support import arena, exported
from tests.web.public.stores import begin


def test_a_half_played_run_goes_on_to_the_same_cards_and_ranking(tmp_path):
    folder = shutil.copytree(RELEASED / "run", tmp_path / "run")
    db, file = folder / "half.sqlite", folder / "week1.toml"
    with closing(sqlite3.connect(db)) as store, store:
        store.execute("UPDATE runs SET source = ?", [str(file.resolve())])
    arena("run", file, "--db", db, "--workers", 1)
    # Run 1 by number, or a run that was started afresh would pass too.
    standings = json.loads(arena("standings", 1, "--db", db, "--format", "json").stdout)
    now = {"matches": cards(exported(db, 1)), "standings": standings}
    assert not differences(now, kept("run/finished.json"))


def test_a_run_goes_on_with_the_house_bots_that_it_began_with(store):
    assert restore_house_bots().items() >= {(v, k) for k, v in kept("house-bots.json").items()}
    run = begin(store, bots=("a", "b", "c", "d"))
    entrants = (bot_at(RETIRED_BOTS / "1.0.0" / "greedy.zip", "a"), *run.tournament.entrants[1:])
    run = replace(run, tournament=replace(run.tournament, entrants=entrants))
    for name, expected in (("greedy", []), ("heuristic", ['the bot "a" has changed'])):
        now = replace(run.tournament, entrants=(house_bot(name, "a"), *entrants[1:]))
        assert resume.differences(run, now, restore_house_bots()) == expected
