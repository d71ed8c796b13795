"""The ladder under a real server, which is killed and given other work."""

import time

from arena.league.nights import steering
from arena.league.nights.night_form import create_night
from arena.league.settings import change_settings
from arena.store import ladder_sets
from benchmarks.ladder.waits import task_of
from tests.end_to_end.test_supervisor import is_alive, server, wait_for
from tests.league.helpers import enrol, line_bot, now, upload
from tests.league.ladder.played import SETTINGS
from tests.support import wait_until


def plays_on(store):
    before = ladder_sets.next_number(store)
    wait_until(lambda: ladder_sets.next_number(store) > before, "the ladder stores a set", 200)


def test_the_ladder_survives_a_kill_and_gives_way_to_a_check_and_a_night(store):
    change_settings(store, {**SETTINGS, "ladder_sets": "10000", "workers": "1"})
    ayse, efe = enrol(store, "Ayşe", "Efe")
    upload(store, ayse, line_bot())
    upload(store, efe, line_bot("legal[-1]"))
    with server(store) as first:
        plays_on(store)
        family = first.children(recursive=True)
        first.kill()
    with server(store) as second:
        wait_until(lambda: not any(map(is_alive, family)), "no orphan is left")
        plays_on(store)
        ladder = task_of(second, "ladder")
        version = upload(store, efe, b"no bot at all", passed=None)
        wait_until(lambda: now(store, version).state == "failed", "the upload is checked")
        assert not is_alive(ladder)
        plays_on(store)

        night = create_night(store, {"name": "Week 1", "hidden": "yes"})
        steering.act(store, night.id, "start")
        began = wait_until(lambda: task_of(second, "night") and time.time(), "the night begins")
        wait_for(store, night, "finished")
        plays_on(store)
    (last,) = store.row("SELECT max(stored) FROM sets WHERE run > 0")
    assert not store.row("SELECT 1 FROM ladder_sets WHERE played BETWEEN ? AND ?", [began, last])
    (matches,) = store.row("SELECT count(*) FROM records WHERE run < 0")
    assert matches == 4 * ladder_sets.count_sets(store, -1)
