import io
import time
import zipfile
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from arena.errors import Refusal
from arena.league.nights import correcting, lineup, steering
from arena.league.nights.night_form import change_night, create_night
from arena.league.nights.time_zone import zone_changes
from arena.league.nights.weekly import typed_like
from arena.league.people import membership
from arena.league.season.sources import write_sources
from arena.store import entries, history, nights
from tests.league.helpers import csv_rows, enrol, upload
from tests.web.public.stores import begin


def utc(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp()


def fresh(store, night):
    return nights.get_night(store, night.id)


def versions_entered(store, night):
    return [entry.version for entry in lineup.entries(store, fresh(store, night))]


def test_an_extension_lets_in_one_teams_late_upload_and_can_be_taken_back(store):
    ada, bora = enrol(store, "Ada", "Bora")
    night = create_night(store, {"name": "A", "deadline": "2021-03-01 18:00"})
    for student in (ada, bora):
        upload(store, student, at=utc(2021, 3, 1, 18, 2))
    correcting.extend(store, night.id, ada.team, "18:05")
    assert versions_entered(store, night) == [1, None]
    assert lineup.deadline_for(store, night, ada.team) == utc(2021, 3, 1, 18, 5)
    assert lineup.deadline_for(store, night, bora.team) == night.deadline
    correcting.extend(store, night.id, ada.team, "None")
    assert versions_entered(store, night) == [None, None]


def test_a_night_waits_for_an_own_deadline_unless_it_is_started_by_hand(store):
    ada, bora = enrol(store, "Ada", "Bora")
    night = create_night(store, {"name": "A"})
    nights.update(store, night, start_at=(start := time.time() - 5))
    assert nights.due(store)
    correcting.extend(store, night.id, ada.team, "2071-01-01 10:00")
    assert not nights.due(store) and fresh(store, night).start_at == utc(2071, 1, 1, 10)
    assert lineup.deadline_for(store, fresh(store, night), bora.team) == start
    upload(store, ada)
    steering.act(store, night.id, "start")
    upload(store, ada, b"later", at=time.time() + 1)
    assert versions_entered(store, night) == [1, None]
    with pytest.raises(Refusal, match="has begun"):
        correcting.extend(store, night.id, bora.team, "2071-01-01 10:00")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2071-03-01 17:00", "after the night"),
        ("2071-03-02 10:00", "before the night"),
        ("tomorrow", "not a date"),
    ],
)
def test_a_bad_extension_is_refused(store, typed, cause):
    (ada,) = enrol(store, "Ada")
    night = create_night(store, {"name": "A", "deadline": "2071-03-01 18:00", "end": "23:00"})
    with pytest.raises(Refusal, match=cause):
        correcting.extend(store, night.id, ada.team, typed)


def test_a_cancel_is_taken_back_without_starting_anything(store):
    store.staff = "Hoca"
    night = create_night(store, {"name": "A"})
    steering.act(store, night.id, "cancel")
    create_night(store, {"name": "A"})
    with pytest.raises(Refusal, match="already a night"):
        correcting.restore(store, night.id)
    change_night(store, night.id, {"name": "B"})
    correcting.restore(store, night.id)
    assert fresh(store, night).state == "planned"
    nights.update(store, night, start_at=time.time() - 5)
    steering.act(store, night.id, "cancel")
    correcting.restore(store, night.id)
    assert fresh(store, night).state == "paused"
    assert [change.what for change in history.changes(store)][2:5] == [
        'Planned the night "A".',
        'Renamed the night "A" to "B".',
        'Restored the night "B".',
    ]


def test_a_night_like_another_has_its_times_on_the_same_day_of_a_week_to_come(store):
    model = create_night(store, {"name": "A", "deadline": "2021-03-01 18:00", "end": "90m"})
    night = create_night(store, typed_like(store, model) | {"name": "B"})
    assert 0 < night.deadline - time.time() <= 7 * 86400
    assert (night.deadline - model.deadline) % (7 * 86400) == 0 and night.length == 5400


def test_a_new_time_zone_says_how_a_planned_night_now_reads(store):
    create_night(store, {"name": "A", "deadline": "2071-03-01 18:00"})
    (told,) = zone_changes(store, ZoneInfo("UTC"), ZoneInfo("Europe/Istanbul"))
    assert "2071-03-01 18:00 is now 2071-03-01 21:00" in told


def test_a_house_bot_that_is_named_twice_is_refused(store):
    with pytest.raises(Refusal, match="named twice"):
        create_night(store, {"name": "A", "house_bots": "greedy,random,Greedy"})


def test_a_nights_sources_are_what_played_under_the_names_it_had(store):
    ada, bora = enrol(store, "Ada", "Bora")
    upload(store, ada, b"played")
    night = create_night(store, {"name": "A"})
    entries.record(store, night.id, lineup.entries(store, night))
    nights.update(store, night, started=time.time())
    begin(store, "A", ["Ada", "b", "c", "d"], "night", night.source)
    upload(store, ada, b"never played")
    upload(store, bora, b"late")
    membership.remove_student(store, ada.id)
    write_sources(store, file := io.BytesIO(), fresh(store, night))
    with zipfile.ZipFile(file) as sources:
        assert sources.namelist() == ["1001_Ada/bot.zip", "index.csv"]
        assert sources.read("1001_Ada/bot.zip") == b"played"
        assert csv_rows(sources.read("index.csv"))[1]["note"] == "Nothing was uploaded."
    write_sources(store, file := io.BytesIO())
    assert zipfile.ZipFile(file).read("Ada/bot.zip") == b"never played"
