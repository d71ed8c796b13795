"""The organizer's command line."""

import shlex
import zipfile

import pytest
from typer.testing import CliRunner

from arena.cli.commands.league import app
from arena.errors import ArenaError
from arena.league.people import access
from arena.store import credentials, nights, people, versions
from tests.league.helpers import csv_rows, enrol, line_bot, now, upload
from tests.support import arena

ROSTER = (
    "Sınıf Listesi;;\r\nÖğrenci No;Adı Soyadı;Takım\r\n"
    "0401;Ayşe Işık;Kızlar\r\n;;\r\n0402;İrem Çağlar;Kızlar\r\n0403;[b]Efe[/b];\r\n"
)


@pytest.fixture
def league(store, tmp_path, monkeypatch):
    """Runs `arena league ...` in this process, which saves a second a command."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_bytes(ROSTER.encode("cp1254"))

    def run(line):
        done = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


def test_a_roster_is_previewed_and_then_imported(league, store):
    shown = league("roster roster.csv --preview")
    assert "İrem Çağlar" in shown and "[b]Efe[/b]" in shown and "Not imported yet: 3 new" in shown
    assert people.list_students(store) == []
    assert "Imported: 3 new" in league("roster roster.csv")
    assert "0401 0402" in league("team list")


@pytest.mark.slow
def test_a_bad_row_is_named_by_file_and_line(tmp_path):
    (tmp_path / "class.csv").write_text("number,name\n1,Ayşe\n\n2,\n", "utf-8")
    done = arena("league", "roster", "class.csv", cwd=tmp_path, status=2)
    assert "class.csv, line 4: The name is missing." in done.stderr
    assert "--skip-errors" in done.stderr


@pytest.mark.slow
def test_links_go_to_a_private_file_or_are_not_issued(league, store, tmp_path):
    league("roster roster.csv")
    league("settings url=https://king.example.edu/")
    with pytest.raises(ArenaError, match="Name a new file"):
        league("links roster.csv")
    league("links links.csv")
    assert (tmp_path / "links.csv").stat().st_mode & 0o077 == 0
    rows = csv_rows((tmp_path / "links.csv").read_bytes())
    tokens = [row["link"].removeprefix("https://king.example.edu/signin/") for row in rows]
    assert [credentials.person_for_token(store, t).number for t in tokens] == [
        "0401",
        "0402",
        "0403",
    ]
    league("student revoke 401")
    fresh = league("student link 0402").strip().rpartition("/")[2]
    assert [bool(credentials.person_for_token(store, t)) for t in tokens] == [False, False, True]
    assert credentials.person_for_token(store, fresh).name == "İrem Çağlar"


def test_a_lost_organizers_link_is_replaced(league, store):
    lost = access.first_organizer_link(store)
    token = league("organizer-link").strip().rpartition("/")[2]
    assert credentials.person_for_token(store, token).is_organizer
    assert credentials.person_for_token(store, lost) is None


@pytest.mark.slow
def test_a_team_is_found_by_name_or_number_and_managed(league, store, tmp_path):
    (ayse,) = enrol(store, "Ayşe")
    first, _, broken = upload(store, ayse), upload(store, ayse), upload(store, ayse, passed=False)
    league("team activate 1001 1")
    assert versions.active_version(store, ayse.team) == first
    assert "It is broken." in league("team versions AYŞE")
    league("team recheck 1001 3")
    assert now(store, broken).state == "waiting"
    league("team disqualify 1001 'Copied code'")
    assert "Disqualified: Copied code" in league("night create 'Week 1'")
    assert "1001;Ayşe;;Ayşe;1;Copied code" in league("grades --semicolons")
    league("sources all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as sources:
        assert sources.read("1001_Ayşe/bot.zip") == b"a bot"


@pytest.mark.slow
def test_a_night_is_planned_and_steered(league, store):
    league("settings time_zone=Europe/Istanbul workers=1")
    shown = league("night create Final house_bots=greedy,random 'start=2071-03-01 19:00' end=2h")
    for fact in ("2071-03-01 21:00", "Europe/Istanbul", "4 matches", "at most 33 min"):
        assert fact in shown
    steps = {"start": "waiting", "pause": "paused", "continue": "waiting", "cancel": "cancelled"}
    for action, state in steps.items():
        league(f"night {action} final")
        assert nights.get_night(store, 1).state == state


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("settings move_timeout=500", 'move_timeout: .* like "500ms"'),
        ("settings name=BLG 101", "with quotes"),
        ("settings colour=red", "Choose from: name, url"),
        ("night show 'Week 2'", "no night"),
        ("night create A start=03/04/2071", "start: .* like 2026-03-01 21:30"),
        ("student link 9", "no student 9"),
        ("team versions Nobody", "no team or student"),
        ("restore roster.csv --db new.db", "not a store"),
    ],
)
def test_a_mistake_gets_its_cause(league, line, cause):
    with pytest.raises(ArenaError, match=cause):
        league(line)


@pytest.mark.slow
def test_a_baseline_is_checked_as_it_is_added_and_then_listed_and_removed(league, store, tmp_path):
    league("settings sandbox=off ruleset=russian move_timeout=20s")
    (tmp_path / "good.zip").write_bytes(line_bot())
    (tmp_path / "bad.zip").write_bytes(line_bot(setup="sys.exit('last words')"))
    failed = CliRunner().invoke(app, ["baseline", "add", "staff", "bad.zip"])
    assert failed.exit_code == 1 and "last words" in failed.stdout
    with pytest.raises(ArenaError, match="is not a bot"):
        league("baseline add staff god.zip")
    assert 'Version 2 of the baseline "staff" plays.' in league("baseline add staff good.zip")
    assert "passed" in league("baseline list")
    league("baseline remove staff")
    assert league("baseline list") == ""


def test_stages_are_proposed_and_taken(league, store):
    enrol(store, *"ABCDEF")
    league("night create Cup")
    proposed = league("night propose Cup --budget 9h")
    assert proposed.startswith("Qualifier: rounds=") and "Stage 1" not in league("night show Cup")
    league("night propose Cup --budget 9h --apply")
    assert nights.get_night(store, 1).typed["stages"] == proposed.strip()


def test_a_weekly_night_is_planned_changed_and_ended(league, store):
    assert "2071-03-15 18:00" in league("night create 'Week 1' 'start=2071-03-01 18:00' --weeks 3")
    assert "Week 4" in league("night repeat 'Week 1' 1")
    assert '"Week 3", "Week 4"' in league("night change 'Week 2' weight=2 --and-later")
    assert league("night end-series 'Week 3'") == 'Cancelled: "Week 4".\n'
