import csv
import io
import time

import pytest

from arena.league.nights import correcting, lineup, night_form
from arena.league.people import membership
from arena.league.season.grade_files import grades_csv
from arena.league.settings import change_settings
from arena.store import entries, nights
from tests.league.helpers import csv_rows, enrol, upload
from tests.web.public.stores import begin, finish, play
from tests.web.public.visiting import visiting

NAMES = ("Ada", "Bora", "Cem", "Defne", "Ece")


def night_of(store, name, counted=None, **typed):
    night = night_form.create_night(store, {"name": name, **typed})
    entered = lineup.entries(store, night)
    entries.record(store, night.id, entered)
    nights.update(store, night, state="playing", started=time.time())
    run = begin(store, name, [e.name for e in entered if not e.left_out], "night", night.source)
    finish(store, run if counted == 0 else play(store, run), counted)
    return night.id


def by_name(store):
    return {row["name"]: row for row in csv_rows(grades_csv(store))}


@pytest.mark.parametrize(("score", "best"), [("total", ""), ("mean", "2")])
@pytest.mark.slow
def test_each_total_can_be_rebuilt_from_the_grades_and_from_the_seasons_file(store, score, best):
    change_settings(store, {"season_score": score, "best_nights": best})
    students = enrol(store, *NAMES)
    for student in students[:4]:
        upload(store, student)
    weights = {"One": 0.5, "Two": 3, "Trial": 0, "Three": 1}
    for name, weight in weights.items():
        night_of(store, name, weight=str(weight))
        if name == "Trial":
            upload(store, students[4])
    correcting.strike(store, 2, students[0].team, "Copied.")
    with visiting(store.path) as site:
        season = csv_rows(site.get("/season.csv").content)
    grades = by_name(store)
    for row in season:
        own = grades[row["bot"]]
        assert (own["season rank"], round(float(own["season score"]), 2)) == (
            row["rank"],
            float(row["total"]),
        )
        for line, value, total in ((row, "", "total"), (own, " value", "season score")):
            worth = {n: float(line[n + value]) * float(line[f"{n} weight"]) for n in weights}
            chosen = sorted((worth[n] for n in weights if weights[n]), reverse=True)
            for rebuilt in (
                chosen[: int(best or 9)],
                [worth[n] * int(line[f"{n} counts"]) for n in weights],
                [float(line[f"{n} adds"]) for n in weights],
            ):
                assert sum(rebuilt) == pytest.approx(float(line[total]), abs=0.006)
    assert (grades["Ada"]["Two status"], grades["Ece"]["Two status"]) == ("struck", "missed")
    assert float(grades["Ada"]["Two value"]) <= float(grades["Ece"]["Two value"])
    turkish = grades_csv(store, ";").decode("utf-8-sig")
    assert next(csv.DictReader(io.StringIO(turkish), delimiter=";"))["One weight"] == "0,5"
    assert "'-" not in turkish


def test_marks_and_points_follow_who_was_in_the_team_then(store):
    ada, bora, cem, *rest = enrol(store, *NAMES[:4])
    for student in (ada, bora, cem, *rest):
        upload(store, student)
    night = night_of(store, "One")
    before = by_name(store)
    membership.disqualify(store, cem.team, "Cheated.")
    correcting.strike(store, night, ada.team, "Copied.")
    store.execute("UPDATE people SET team = ? WHERE id IN (?, ?)", [bora.team, ada.id, cem.id])
    after = by_name(store)
    assert (after["Ada"]["One rank"], after["Ada"]["One note"]) == ("", "Struck: Copied.")
    assert (after["Cem"]["One disqualified"], after["Cem"]["season rank"]) == ("Cheated.", "")
    assert after["Cem"]["season score"] == before["Cem"]["season score"]
    assert (after["Bora"]["One note"], after["Bora"]["One disqualified"]) == ("", "")


def test_a_night_with_no_match_ranks_nobody(store):
    for student in enrol(store, *NAMES[:4]):
        upload(store, student)
    night_of(store, "One", counted=0)
    assert {(row["One rank"], row["season rank"]) for row in by_name(store).values()} == {("", "")}


def test_a_finished_night_is_added_up_only_once(store):
    for student in enrol(store, *NAMES[:4]):
        upload(store, student)
    night_of(store, "One")
    first = grades_csv(store)
    store.execute("DELETE FROM summaries")
    assert grades_csv(store) == first
