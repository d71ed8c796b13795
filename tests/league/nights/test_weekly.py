from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arena.errors import Refusal
from arena.league.nights import correcting, steering, weekly
from arena.league.nights.night_form import change_night, create_night, typed_night
from arena.league.settings import change_settings
from arena.store import history, nights

# Berlin's clocks go forward on 29 March 2071, and back on 25 October.
BERLIN = ZoneInfo("Europe/Berlin")
HOUR, WEEK = 3600, 7 * 86400


@pytest.fixture(autouse=True)
def in_berlin(store):
    change_settings(store, {"time_zone": BERLIN.key})


def series(store, weeks=4, **typed):
    usual = {"name": "Week 1", "deadline": "2071-03-17 18:00", "start": "19:00", "end": "21:30"}
    return weekly.create_series(store, usual | typed, str(weeks))


def column(store, key):
    return [typed_night(store, night)[key] for night in nights.list_nights(store)]


def states(store):
    return [night.state for night in nights.list_nights(store)]


def test_weeks_keep_their_local_times_when_the_clocks_change(store):
    planned = series(store, 3, house_bots="greedy", weight="2")
    assert column(store, "name") == ["Week 1", "Week 2", "Week 3"]
    assert column(store, "start") == ["2071-03-17 19:00", "2071-03-24 19:00", "2071-03-31 19:00"]
    assert planned[2].start_at - planned[1].start_at == WEEK - HOUR
    assert column(store, "end")[2] == "2071-03-31 21:30"
    assert {(night.typed["house_bots"], night.weight) for night in planned} == {("greedy", 2)}


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("2071-03-22 02:30", ["03-29 03:30 CEST", "04-05 02:30 CEST"]),
        ("2071-10-18 02:30", ["10-25 02:30 CEST", "11-01 02:30 CET"]),
    ],
)
def test_an_hour_that_is_skipped_or_comes_twice_moves_no_later_week(store, first, then):
    _, *later = series(store, 3, deadline="", start=first, end="90m")
    starts = [datetime.fromtimestamp(night.start_at, BERLIN) for night in later]
    assert [f"{start:%m-%d %H:%M %Z}" for start in starts] == then
    assert {night.length for night in later} == {5400}


@pytest.mark.slow
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    day=st.sampled_from(["2071-03-22", "2071-10-18"]),
    quarters=st.lists(st.integers(5, 15), min_size=3, max_size=3, unique=True).map(sorted),
)
def test_any_times_around_a_change_of_the_clocks_repeat_in_their_order(store, day, quarters):
    store.execute("DELETE FROM nights")
    times = (f"{day} {quarter // 4:02}:{quarter % 4 * 15:02}" for quarter in quarters)
    first, second = series(store, 2, **dict(zip(("deadline", "start", "end"), times, strict=True)))
    assert second.deadline <= second.start_at < second.end_at
    assert abs(second.start_at - first.start_at - WEEK) <= HOUR


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("3. Hafta", "4. Hafta"),
        ("CS101", "CS101 2"),
        ("Lab 09", "Lab 10"),
        ("x" * 60, "x" * 56 + " 2"),
    ],
)
def test_names_count_on(store, name, second):
    assert series(store, 2, name=name)[1].name == second


def test_one_week_is_cancelled_or_changed_without_the_rest(store):
    _, second, third, _ = series(store)
    steering.act(store, second.id, "cancel")
    change_night(store, third.id, {"weight": "3"})
    assert states(store) == ["planned", "cancelled", "planned", "planned"]
    assert column(store, "weight") == ["1", "1", "3", "1"]


def test_a_change_can_hold_from_one_week_on(store):
    _, second, third, _ = series(store)
    change_night(store, third.id, {"weight": "3"})
    weekly.change_from(store, second.id, {"start": "2071-03-24 20:00", "name": "Midterm"})
    assert [start[-5:] for start in column(store, "start")] == ["19:00", "20:00", "20:00", "20:00"]
    assert column(store, "name") == ["Week 1", "Midterm", "Week 3", "Week 4"]
    assert column(store, "weight") == ["1", "1", "3", "1"]


def test_a_series_is_ended_and_taken_up_again(store):
    store.staff = "Organizer"
    _, second, third, _ = series(store)
    weekly.end_series(store, second.id)
    assert states(store) == ["planned", "planned", "cancelled", "cancelled"]
    assert history.changes(store)[-1].what == 'Ended the weekly nights after "Week 2".'
    with pytest.raises(Refusal, match="No weekly night is planned"):
        weekly.end_series(store, second.id)
    correcting.restore(store, third.id)
    (again,) = weekly.repeat(store, second.id, "1")
    assert (again.name, typed_night(store, again)["start"]) == ("Week 4", "2071-04-07 19:00")


def test_a_night_long_past_repeats_from_the_coming_week(store):
    old = create_night(store, {"name": "Old", "deadline": "2021-03-01 18:00"})
    (new,) = weekly.repeat(store, old.id, "1")
    assert 0 < new.deadline - datetime.now(BERLIN).timestamp() <= WEEK + HOUR
    assert f"{datetime.fromtimestamp(new.deadline, BERLIN):%a %H:%M}" == "Mon 18:00"


@pytest.mark.parametrize(
    ("weeks", "typed", "cause"),
    [
        (53, {}, "from 1 to 52"),
        ("two", {}, "two"),
        (2, {"deadline": "", "start": "", "end": ""}, "with a deadline or a start"),
        (4, {}, 'already a night "Week 3"'),
    ],
)
def test_a_series_that_is_refused_leaves_no_night_behind(store, weeks, typed, cause):
    create_night(store, {"name": "Week 3"})
    with pytest.raises(Refusal, match=cause):
        series(store, weeks, **typed)
    assert column(store, "name") == ["Week 3"]
