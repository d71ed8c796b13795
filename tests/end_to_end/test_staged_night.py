"""A night in stages, with real bots: killed, paused, ended, struck, rejudged and verified."""

import json

import pytest

from arena.league.nights import correcting, steering
from arena.league.nights.night_form import create_night
from arena.league.nights.playing import play_night
from arena.league.season.grade_files import grades_csv
from arena.league.settings import change_settings
from arena.store import nights, runs
from tests.end_to_end.test_supervisor import server, sets_played, task_of, wait_for
from tests.league.helpers import csv_rows, enrol, line_bot, upload
from tests.support import arena, wait_until

PICKS = ("legal[0]", "legal[-1]", "min(legal)", "max(legal)", "legal[len(legal) // 2]")
QUALIFIER_SETS = 5


@pytest.fixture
def teams(store):
    typed = {"move_timeout": "20s", "workers": "1", "sandbox": "off", "ruleset": "russian"}
    change_settings(store, typed)
    students = enrol(store, *"ABCDE")
    for student, pick in zip(students, PICKS, strict=True):
        upload(store, student, line_bot(pick))
    return {student.name: student.team for student in students}


def begin(store, finals, **typed):
    stages = f"Qualifier: rounds=4, advance=4; Final: cycles={finals}"
    night = create_night(store, {"name": "Cup", "stages": stages, **typed})
    return steering.act(store, night.id, "start")


def run_of(store, night):
    return runs.get_run(store, nights.get_night(store, night.id).run)


def grades(store):
    return {row["name"]: row for row in csv_rows(grades_csv(store))}


def test_the_cut_stands_through_a_kill_and_a_pause_and_an_early_end_is_graded(store, teams):
    night = begin(store, 500)

    def plays_beyond(sets):
        wait_until(lambda: sets_played(store, night) > sets, "more is played", timeout=200)

    with server(store) as first:
        plays_beyond(QUALIFIER_SETS)
        first.kill()
    finalists = run_of(store, night).stages[0].went_on
    with server(store) as second:
        plays_beyond(sets_played(store, night) + 1)
        steering.act(store, night.id, "pause")
        wait_until(lambda: not task_of(second), "it is paused")
        steering.act(store, night.id, "continue")
        plays_beyond(sets_played(store, night))
        steering.act(store, night.id, "end")
        wait_for(store, night, "finished")
    run = run_of(store, night)
    assert run.ended_early and run.stages[0].went_on == finalists and len(finalists) == 4
    arena("verify", "--db", store.path)
    table = json.loads(arena("standings", "--format=json", "--db", store.path).stdout)
    graded = grades(store)
    assert [(row["stage"], str(row["rank"])) for row in table["standings"]] == [
        (graded[row["bot"]]["Cup stage"], graded[row["bot"]]["Cup rank"])
        for row in table["standings"]
    ]
    assert {name for name in teams if graded[name]["Cup stage"] == "Final"} == set(finalists)


def test_a_strike_moves_no_cut_and_a_rejudge_cuts_afresh(store, teams):
    play_night(store, night := begin(store, 1))
    first = run_of(store, night)
    struck, (out,) = first.stages[0].went_on[0], teams.keys() - set(first.stages[0].went_on)
    correcting.strike(store, night.id, teams[struck], "Copied.")
    graded = grades(store)
    assert (graded[struck]["Cup rank"], graded[struck]["Cup stage"]) == ("", "Final")
    assert (graded[out]["Cup rank"], graded[out]["Cup stage"]) == ("4", "Qualifier")
    assert int(graded[struck]["Cup value"]) <= int(graded[out]["Cup value"])

    correcting.rejudge(store, night.id)
    play_night(store, nights.get_night(store, night.id))
    again = run_of(store, night)
    assert set(again.stages[0].went_on) == teams.keys() - {struck}
    assert grades(store)[out]["Cup stage"] == "Final"
    for run in (first, again):
        arena("verify", run.id, "--db", store.path)


def test_an_end_time_stops_a_night_in_stages(store, teams):
    play_night(store, night := begin(store, 500, end="1s"))
    assert nights.get_night(store, night.id).state == "finished"
    assert run_of(store, night).ended_early
    arena("verify", "--db", store.path)
