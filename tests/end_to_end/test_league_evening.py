"""One evening with real checks and real bots, and what the organizer keeps of it."""

import io
import sqlite3
import time
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from arena.errors import InputError
from arena.league.nights import lineup
from arena.league.nights.estimate import estimate_night
from arena.league.nights.night_form import create_night
from arena.league.people import access, membership
from arena.league.season import grade_files
from arena.league.season.sources import write_sources
from arena.league.settings import change_settings
from arena.league.supervisor import confinement_problem, supervise
from arena.store import backup, credentials, matches, nights, people, runs, versions
from arena.store.database import Store
from tests.league.helpers import bot_zip, csv_rows, enrol, now, upload
from tests.support import arena, require, wait_until

# Whatever of this upload runs outside confinement leaves a file behind.
ESCAPE = "from pathlib import Path\nif Path({0!r}).parent.is_dir(): Path({0!r}).touch()\n"
BUILDS = 'name = "x"\nbuild = ["python", "plugin.py"]\nrun = ["python", "bot.py"]\n'


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    with Store(folder / "arena.db", create=True) as store:
        problem = confinement_problem(store)
        require(problem is None, str(problem))
        change_settings(store, {"move_timeout": "5s", "workers": "1"})
        ayse, efe, can, oya = enrol(store, "Ayşe", "=Efe", "Can", "Oya")
        membership.add_student(store, "2001", "İrem", "Ayşe")
        escape = ESCAPE.format(str(folder / "escaped"))
        extras = {
            "plugin.py": escape,
            "tournament.toml": 'plugins = ["plugin.py"]',
            "bot.toml": BUILDS,
        }
        made = SimpleNamespace(
            good=upload(store, ayse, bot_zip(setup=escape, files=extras), passed=None),
            buggy=upload(store, ayse, bot_zip(setup="import no_such_module"), passed=None),
            junk=upload(store, can, b"not an archive", passed=None),
            # As if it had passed, and then broken on the night.
            fickle=upload(store, oya, bot_zip(setup="raise SystemExit('private words')")),
        )
        upload(store, efe, bot_zip("return view.legal[-1]"))
        typed = {"name": "Week 1", "house_bots": "greedy, random", "hidden": "yes"}
        night = create_night(store, typed)
        nights.update(store, night, start_at=time.time())
        made.late = upload(store, efe, b"after the deadline", passed=None)
        with supervise(store.path):
            wait_until(lambda: not versions.unchecked(store), "all is checked", timeout=240)
        night = nights.get_night(store, night.id)
        assert (night.state, night.problem) == ("finished", None)
        made = {name: now(store, version) for name, version in vars(made).items()}
        run = runs.get_run(store, night.run)
        yield SimpleNamespace(store=store, night=night, run=run, folder=folder, **made)


def test_an_upload_made_before_the_deadline_plays_though_checked_after_it(evening):
    assert evening.good.uploaded < evening.night.deadline < evening.good.checked
    entries = {entry.name: entry for entry in lineup.entries(evening.store, evening.night)}
    assert (entries["Ayşe"].version, entries["=Efe"].version) == (1, 1)
    assert [member.name for member in entries["Ayşe"].members] == ["Ayşe", "İrem"]
    assert set(evening.run.ranked_bots) == {"Ayşe", "=Efe", "greedy", "random"}
    assert [sum(match.totals) for match in matches.summaries(evening.store, evening.run)] == [0] * 4


def test_a_later_upload_is_not_checked_until_the_night_is_over(evening):
    assert evening.late.checked > evening.run.finished


def test_failed_uploads_say_why(evening):
    assert "no_such_module" in str(versions.report_of(evening.store, evening.buggy))
    assert (evening.buggy.state, evening.junk.state) == ("failed", "failed")
    assert evening.junk.problem.startswith("bot.zip: this file is not an archive")


def test_uploads_are_built_and_run_confined_and_load_no_plugin(evening):
    assert versions.report_of(evening.store, evening.good)["confined"] and evening.run.confined
    assert not (evening.folder / "escaped").exists()
    assert (evening.run.kind, evening.run.practice) == ("night", ())


def test_a_bot_that_breaks_on_the_night_is_named_but_its_log_is_private(evening):
    (entry,) = (e for e in lineup.entries(evening.store, evening.night) if e.name == "Oya")
    assert str(entry.left_out) == "Its bot did not build or start on the night."
    assert "private words" in lineup.failure_of(evening.store, evening.night, entry)


@pytest.fixture
def restored(evening, tmp_path):
    arena("league", "backup", tmp_path / "backup.db", "--db", evening.store.path)
    arena("league", "restore", tmp_path / "backup.db", "--db", tmp_path / "new" / "arena.db")
    with Store(tmp_path / "new" / "arena.db") as store:
        yield store


def test_a_restored_backup_is_the_same_league(evening, restored):
    assert list(restored.connection.iterdump()) == list(evening.store.connection.iterdump())
    assert restored.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
    assert nights.get_night(restored, evening.night.id).hidden
    arena("league", "night", "reveal", "week 1", "--db", restored.path)
    assert not nights.get_night(restored, evening.night.id).hidden


def test_grades_follow_the_team_that_a_student_was_in_on_the_night(evening, tmp_path):
    backup.back_up(evening.store, tmp_path / "copy.db")
    with Store(tmp_path / "copy.db") as store:
        membership.move_student(store, people.find_student(store, "2001").id, "Can")
        membership.add_student(store, "3001", "Newcomer")
        rows = {row["name"]: row for row in csv_rows(grade_files.grades_csv(store))}
    played = matches.summaries(evening.store, evening.run)
    score = sum(match.totals[match.seats.index("Ayşe")] for match in played)
    irem = rows["İrem"]
    assert (irem["team"], irem["Week 1 team"], irem["Week 1 version"]) == ("Can", "Ayşe", "1")
    assert irem["Week 1 score"] == rows["Ayşe"]["Week 1 score"] == str(score)
    assert rows["'=Efe"]["Week 1 team"] == "'=Efe"
    assert "passed its check" in rows["Can"]["Week 1 note"]
    assert rows["Newcomer"]["Week 1 note"] == "Not in the league then."


def test_the_sources_hold_each_active_version_or_else_the_last_upload(evening):
    packed = io.BytesIO()
    write_sources(evening.store, packed)
    with zipfile.ZipFile(packed) as sources:
        assert b"no_such_module" not in sources.read("1001_2001_Ayşe/bot.py")
        assert sources.read("1003_Can/bot.zip") == b"not an archive"
        assert len(csv_rows(sources.read("index.csv"))) == 4


def test_a_backup_holds_all_that_was_committed_while_the_store_is_in_use(store, tmp_path):
    token = access.issue_link(store, enrol(store, "Ayşe")[0].id)
    with closing(sqlite3.connect(store.path)) as writer:
        writer.execute("DELETE FROM people")
        backup.back_up(store, tmp_path / "backup.db")
    with Store(tmp_path / "backup.db") as copy:
        assert credentials.person_for_token(copy, token).name == "Ayşe"


def test_restoring_overwrites_nothing_and_takes_no_damaged_file(store, tmp_path):
    upload(store, enrol(store, "Ayşe")[0], bytes(100_000))
    whole, cut = tmp_path / "whole.db", tmp_path / "cut.db"
    backup.back_up(store, whole)
    with pytest.raises(InputError, match="never overwritten"):
        backup.restore(whole, store.path)
    for size in (0, 50, whole.stat().st_size // 2):
        cut.write_bytes(whole.read_bytes()[:size])
        with pytest.raises(InputError, match=r"cut\.db"):
            backup.restore(cut, tmp_path / "new.db")
    assert not list(tmp_path.glob("new.db*"))


def test_the_next_night_is_estimated_from_checks_and_from_the_last_night(evening, restored):
    typed = {"house_bots": "greedy heuristic", "scheduler": "rounds", "schedule": "rounds = 4"}
    short, long = (
        estimate_night(restored, create_night(restored, {**typed, "name": n, "cycles": n}))
        for n in ("1", "10")
    )
    assert (short.bots, short.matches, long.matches) == (5, 20, 200)
    assert short.untimed == ("Oya", "heuristic")
    assert 0 < short.likely_seconds < long.likely_seconds < long.worst_seconds
    restored.execute("DELETE FROM summaries")
    by_checks = estimate_night(restored, nights.list_nights(restored)[-1])
    assert by_checks.likely_seconds and "Ayşe" not in by_checks.untimed
