"""Keeping the staff's bots, and naming them on a night."""

import pytest

from arena.errors import Refusal
from arena.league import baselines
from arena.league.nights import house, lineup, steering
from arena.league.nights.night_form import create_night, night_settings
from arena.league.people import membership
from arena.store import history, people, versions
from tests.league.helpers import enrol


def add(store, name="staff", data=b"a bot", passed=True, replacing=False):
    added = baselines.add(store, name, "bot.zip", data, replacing)
    if passed is not None:
        versions.record_check(store, added.latest, None if passed else "It is broken.")
    return baselines.get(store, name)


def test_a_baseline_is_no_team_and_shares_no_name_with_one(store):
    store.staff = "Organizer"
    enrol(store, "Ada")
    add(store, "Kolay")
    assert [team.name for team in people.list_teams(store, empty_too=True)] == ["Ada"]
    with pytest.raises(Refusal, match="bot of the staff"):
        membership.add_student(store, "7", "Bora", "KOLAY")
    assert history.changes(store)[-1].what == 'Added the baseline "Kolay".'


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ada", "is a team"),
        ("Greedy", "is a house bot"),
        ("two words", "one word"),
        ("", "one word"),
    ],
)
def test_a_name_that_would_be_unclear_is_refused(store, name, cause):
    enrol(store, "Ada")
    with pytest.raises(Refusal, match=cause):
        add(store, name)


def test_a_baseline_is_replaced_only_when_asked_and_once_the_new_one_passes(store):
    first = add(store)
    assert baselines.add(store, "Staff", "again.zip", b"a bot") == first
    with pytest.raises(Refusal, match="--replace"):
        add(store, data=b"another")
    assert add(store, data=b"broken", passed=False, replacing=True).version.number == 1
    assert add(store, data=b"mended", replacing=True).version.number == 3


def test_a_baseline_that_a_night_needs_cannot_be_removed(store):
    add(store)
    night = create_night(store, {"name": "Exam", "stages": "A: bots=staff, advance=4; B"})
    with pytest.raises(Refusal, match="these nights: Exam"):
        baselines.remove(store, "staff")
    steering.act(store, night.id, "cancel")
    baselines.remove(store, "STAFF")
    assert baselines.usable(store) == [] and add(store).latest.number == 1


@pytest.mark.parametrize(
    "typed",
    [
        {"schedule": 'bots = ["staff", "greedy"]; rounds = 2'},
        {"schedule": '{ bots = ["staff", "greedy"], rounds = 2 }'},
        {"schedule": "bots=staff,greedy\nrounds=2"},
        {"schedule": "rounds=2", "house_bots": "staff greedy"},
    ],
)
def test_a_night_names_its_baselines_in_its_schedule_or_as_its_house_bots(store, typed):
    add(store)
    night = create_night(store, {"name": "Exam", "scheduler": "baselines", **typed})
    assert night_settings(store, night.typed).schedule == {"bots": ["staff", "greedy"], "rounds": 2}
    assert list(house.versions_playing(store, night)) == ["staff"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"scheduler": "baselines"}, "from: staff, greedy"),
        ({"scheduler": "baselines", "schedule": "bots=staf"}, "staff"),
        ({"house_bots": "staf"}, "staff"),
    ],
)
def test_a_night_that_names_no_known_baseline_is_refused(store, typed, cause):
    add(store)
    with pytest.raises(Refusal, match=cause):
        create_night(store, {"name": "Exam", **typed})


def test_a_night_waits_for_a_baselines_check_and_does_not_play_without_it(store):
    waiting = add(store, passed=None).latest
    night = create_night(store, {"name": "Exam", "house_bots": "staff"})
    assert lineup.checks_awaited(store, night) == [waiting]
    versions.record_check(store, waiting, "It is broken.")
    with pytest.raises(Refusal, match="has not passed its check"):
        house.versions_playing(store, night)
