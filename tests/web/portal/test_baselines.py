"""A night against the staff's bots, really played, as the organizer and the students see it."""

import io
import zipfile

import openpyxl
import pytest

from arena.league import baselines, reviewing
from arena.league.nights import correcting, steering
from arena.league.nights.night_form import create_night
from arena.league.nights.playing import play_night
from arena.league.settings import change_settings
from arena.league.uploads.checking import check_version
from arena.store import backup, matches, nights, reviews, runs, versions
from arena.store.database import Store
from tests.league.helpers import csv_rows, enrol, line_bot, upload
from tests.support import arena, made_once
from tests.web.portal.helpers import served, words
from tests.web.portal.routes import USES, VALUES

pytestmark = pytest.mark.slow

SECRET = "TheStaffsSecret"
# It is in the source, in the log and, as an illegal answer, in the faults.
LOUD = line_bot(setup=f"print('{SECRET}', flush=True)")
CARELESS = line_bot(f"'{SECRET}'")
EXAM = {"name": "Exam", "scheduler": "baselines", "schedule": "bots=staff,careless; rounds=2"}


def play_exam(folder):
    """Ada's bot plays as `staff` does, and Bora's does not."""
    with Store(folder / "arena.db", create=True) as store:
        typed = {"sandbox": "off", "move_timeout": "20s", "workers": "1", "ruleset": "russian"}
        change_settings(store, typed)
        ada, bora, _ = enrol(store, "Ada", "Bora", "Cem")
        upload(store, ada, line_bot())
        upload(store, bora, line_bot("legal[-1]"))
        check_version(store, baselines.add(store, "staff", "staff.zip", LOUD).latest)
        versions.record_check(
            store, baselines.add(store, "careless", "a.zip", CARELESS).latest, None
        )
        play_night(store, steering.act(store, create_night(store, EXAM).id, "start"))
        assert nights.get_night(store, 1).state == "finished"


@pytest.fixture
def exam(tmp_path_factory, tmp_path):
    backup.restore(made_once(tmp_path_factory, "exam", play_exam) / "arena.db", tmp_path / "a.db")
    with served(tmp_path / "a.db") as copy:
        yield copy


def readable(data):
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(readable(archive.read(name)) for name in archive.namelist())


def leaks(visit, store, numbers=(1,)):
    teams = [team for (team,) in store.rows("SELECT id FROM teams")]
    paths = {
        path.format(**VALUES | {"team_id": team, "number": number}) + use.query
        for (method, path), use in USES.items()
        for team in teams
        for number in numbers
        if method == "GET" and not path.startswith("/start")
    }
    return [path for path in paths if SECRET.encode() in readable(visit.get(path).content)]


def test_no_route_gives_a_student_the_source_or_the_log_of_a_baseline(exam):
    run = runs.get_run(exam.store, 1)
    own = [m for m in matches.summaries(exam.store, run) if "Ada" in m.seats]
    against = {"staff" in match.seats: match.number for match in own}
    assert SECRET in "".join(log for _, log in matches.logs(exam.store, run, "staff"))
    assert SECRET in {
        fault.answer for fault in matches.record(exam.store, run, against[False]).faults
    }
    ada = exam.student(exam.person("Ada"))
    assert leaks(ada, exam.store, (1, *against.values())) == []
    ada.submit(f"/teams/1/reviews/1/{against[False]}")
    reviewing.make_review(exam.store, *reviews.queue(exam.store))
    assert leaks(ada, exam.store, [against[False]]) == []


def test_a_baseline_that_breaks_on_the_night_tells_only_the_staff_why(exam):
    broken = baselines.add(exam.store, "broken", "a.zip", line_bot(setup=f"sys.exit('{SECRET}')"))
    versions.record_check(exam.store, broken.latest, None)
    night = create_night(exam.store, EXAM | {"name": "Resit", "schedule": "bots=broken"})
    play_night(exam.store, steering.act(exam.store, night.id, "start"))
    assert SECRET in exam.organizer().get(f"/organizer/nights/{night.id}").text
    ada = exam.student(exam.person("Ada"))
    for path in ("/", "/nights/2", "/api/v1/nights", "/teams/1", "/teams/1/nights/2"):
        assert SECRET not in ada.get(path).text


def test_no_export_has_the_source_or_the_log_of_a_baseline(exam, tmp_path):
    out, db = tmp_path / "out", ("--db", exam.store.path)
    arena("export", "--format=site", "--out", out, *db)
    arena("league", "sources", out / "all.zip", *db)
    arena("league", "sources", out / "exam.zip", "--night", "Exam", *db)
    (out / "records.jsonl").write_bytes(exam.visitor().get("/runs/1/records.jsonl").content)
    arena("verify", "--file", out / "records.jsonl")
    files = [path for path in out.rglob("*") if path.is_file()]
    assert [f.name for f in files if SECRET.encode() in readable(f.read_bytes())] == []
    assert b"legal[-1]" in readable((out / "exam.zip").read_bytes())


def test_no_record_or_log_is_shown_before_the_night_ends(exam):
    exam.store.execute("UPDATE runs SET finished = NULL, counted_sets = NULL")
    nights.update(exam.store, nights.get_night(exam.store, 1), state="paused")
    for visit in (exam.student(exam.person("Ada")), exam.organizer()):
        assert "open when this night ends" in words(visit.get("/teams/1/nights/1"))
        for path in (
            *("/teams/1/nights/1/matches/0", "/teams/1/nights/1/log.txt"),
            *("/runs/1/matches/0", "/api/v1/runs/1/matches/0", "/runs/1/records.jsonl"),
        ):
            assert visit.get(path).status_code in (403, 404), path


def test_the_grades_and_the_teams_page_give_each_mean_interval_and_verdict(exam):
    organizer = exam.organizer()
    ada, bora, cem = csv_rows(organizer.get("/organizer/grades.csv").content)
    columns = [f"Exam staff {column}" for column in ("mean", "low", "high", "verdict")]
    assert [ada[column] for column in columns] == ["0", "0", "0", "not shown"]
    assert [cem[column] for column in columns] == [""] * 4
    table = organizer.get("/api/v1/runs/1/standings").json()["standings"]
    (result,) = (row["baselines"]["staff"] for row in table if row["bot"] == "Bora")
    figures = [float(bora[column]) for column in columns[:3]]
    assert figures == pytest.approx([result["mean"], *result["interval"]], abs=0.06)
    book = openpyxl.load_workbook(io.BytesIO(organizer.get("/organizer/grades.xlsx").content))
    header, _, second, _ = book.active.values
    assert [second[header.index(column)] for column in columns] == [*figures, result["verdict"]]
    own = exam.student(exam.person("Ada")).get("/teams/1/nights/1")
    assert "Against staff 0 not shown 0 … 0" in words(own)
    assert "0 not shown 0 … 0" in words(organizer.get("/organizer/grades"))


def test_a_hidden_night_gives_a_team_no_result_and_a_struck_team_no_verdict(exam):
    ada = exam.student(exam.person("Ada"))
    steering.set_hidden(exam.store, 1, True)
    assert "Against staff" not in words(ada.get("/teams/1/nights/1"))
    correcting.strike(exam.store, 1, 1, "Copied.")
    row = csv_rows(exam.organizer().get("/organizer/grades.csv").content)[0]
    assert (row["Exam staff mean"], row["Exam staff verdict"]) == ("0", "")


def test_a_rejudge_plays_the_baselines_that_the_night_had(exam):
    baselines.remove(exam.store, "careless")
    newer = baselines.add(exam.store, "staff", "b.zip", line_bot("legal[-1]"), replacing=True)
    versions.record_check(exam.store, newer.latest, None)
    correcting.strike(exam.store, 1, 2, "Copied.")
    correcting.rejudge(exam.store, 1)
    play_night(exam.store, nights.get_night(exam.store, 1))
    row = csv_rows(exam.organizer().get("/organizer/grades.csv").content)[0]
    assert nights.get_night(exam.store, 1).run == 2
    assert (row["Exam staff mean"], row["Exam matches"]) == ("0", "16")


def test_head_to_head_says_that_the_teams_never_met(exam):
    assert "No two bots have met" in words(exam.visitor().get("/runs/1/head-to-head"))
