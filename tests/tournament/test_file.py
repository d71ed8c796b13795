"""Tournament files: every mistake has a place and a cure, and every way of saving reads alike."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.config.play import Clocks
from arena.errors import InputError
from arena.tournament.file import load_settings, load_tournament
from tests.released.helpers import RELEASED
from tests.support import ROOT, arena, write_bot

BOTS = '[[bots]]\nname = "Ayşe"\nbuiltin = "greedy"\n[[bots]]\nname = "Işık"\nbuiltin = "random"\n'
CLEAN = f'name = "Hafta 1 ğüş"\nmove_timeout = "1.5s"\nsandbox = "off"\n{BOTS}'


def load(folder, text, encoding="utf-8", **options):
    (folder / "t.toml").write_bytes(text.encode(encoding))
    return load_tournament(folder / "t.toml", **options).tournament


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('move_timout = "1s"', 'line 2: unknown key "move_timout". Did you mean "move_timeout"?'),
        ("move_timeout = 500", 'line 2: move_timeout: "500" has no unit that is known here. Wr'),
        ('move_timeout = "1,500ms"', 'line 2: move_timeout: "1,500" could be thousands'),
        ("move_timeout = 500ms", "line 2: this is not valid TOML"),
        ("seed = “abc”", "Replace the curly quotes"),
        ('cycles = "two"', 'line 2: cycles: "two" is not a whole number.'),
        ("cycles = 0", "line 2: cycles: 0 is out of range. Choose from 1 to 10000."),
        (
            'sandbox = "on"',
            'line 2: sandbox: "on" is not known here. Choose from: auto, required, off',
        ),
        ('ruleset = "klasik"', 'line 2: there is no ruleset "klasik".'),
        ('scheduler = "gauntlett"', 'Did you mean "gauntlet"?'),
        ('bots_dir = "nowhere"', 'line 2: "nowhere" is not there'),
        (r'bots_dir = "C:\Users\me"', "line 2: a backslash in double quotes starts an escape"),
        (r'bots_dir = "bots\new"', 'Use forward slashes, "bots/new"'),
        ('end_time = "nine"', 'line 2: end_time: "nine" is not a date and time'),
        ("[rules]\nforced_dorp = true", 'line 3: "forced_dorp" is not a house rule. Did you mean'),
        ("[rules.points]\nrifki = 1.5", "line 3: the points of rifki must be a whole number"),
        ('[rules]\ntrumps_must_be_broken = "no"', "line 3: koz_toplama is an exception"),
        ("[limits]\nmemory = 512", 'line 3: memory: "512" has no unit'),
        ('[limits]\nmemory = "16MB"', "line 3: memory: 16MB is too little. Write at least 32 MB."),
        ('[[bots]]\npath = "~bots/mine"', 'line 3: "~bots/mine" is not there'),
        pytest.param(
            '[[bots]]\nbuiltin = "random"\n' * 499,
            "bots has 501 entries, and the limit is 500",
            id="501 bots",
        ),
        ("[schedule]\nrouns = 3", 'line 3: unknown key "rouns"'),
        ("[settings.nobody]\na = 1", 'line 2: plugin "nobody" has settings, but is not installed'),
        ('[[bots]]\nname = "AYŞE"\nbuiltin = "random"', 'line 6: two bots are named "Ayşe"'),
        ('[[bots]]\nbuiltin = "gredy"', 'line 3: there is no house bot "gredy". Did you mean'),
        ('[[bots]]\nname = "x"', "line 2: bots: each [[bots]] takes exactly one of"),
        ('[[bots]]\npath = "gone"', 'line 3: "gone" is not there'),
        ('[[bots]]\naddress = "localhost"', 'write it like "127.0.0.1:50051"'),
        ('[[bots]]\nbuiltin = "random"\ncycles = 2', 'line 4: "cycles" does not belong in this'),
        ('[[bots]]\nbuiltin = "random"\nname = "a\\u001b"', "line 4: name: a name cannot hold"),
    ],
)
def test_a_mistake_is_given_its_place_and_its_cure(tmp_path, line, said):
    with pytest.raises(InputError) as error:
        load(tmp_path, f'name = "x"\n{line}\n{BOTS}')
    assert str(error.value).startswith(str(tmp_path / "t.toml")) and said in str(error.value)


@pytest.mark.slow
def test_a_bad_file_is_status_2_and_starts_nothing(tmp_path):
    (tmp_path / "t.toml").write_text('name = "x"')
    done = arena("run", "t.toml", cwd=tmp_path, status=2)
    assert "at least two bots" in done.stderr and done.stdout == ""
    assert "no such file" in arena("run", "none.toml", cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "arena.db").exists()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN.replace("\n", "\r\n"), "cp1254"),
        (CLEAN.replace("builtin", "BUİLTİN".join('""')).replace("greedy", "Greedy"), "utf-8"),
        (CLEAN.replace("1.5s", "1,5 S").replace("off", "OFF").replace("[bots]", "[Bots]"), "utf-8"),
        (CLEAN.replace("ş", "s\u0327"), "utf-8"),
        (CLEAN.replace(" = ", "\xa0=\xa0"), "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    clean = load(tmp_path, CLEAN)
    assert load(tmp_path, text, encoding) == clean
    assert clean.clocks == Clocks(move=1.5) and clean.entrants[0].name == "Ayşe"


def test_bots_dir_takes_folders_archives_and_scripts_and_passes_over_other_files(tmp_path):
    entries = tmp_path / "Entries"
    write_bot(entries / "folder")
    shutil.make_archive(entries / "zipped", "zip", write_bot(tmp_path / "zipped"))
    shutil.copy(entries / "folder" / "bot.py", entries / "script.py")
    (entries / ".DS_Store").touch()
    (entries / "__MACOSX").mkdir()
    text = "name = 'x'\nbots_dir = 'entries'\n[[bots]]\nname = 'listed'\npath = 'entries\\folder'"
    assert [e.name for e in load(tmp_path, text).entrants] == ["listed", "script", "zipped"]
    (entries / "empty").mkdir()
    with pytest.raises(InputError, match="empty"):
        load(tmp_path, text)
    assert [bot.name for bot in load(tmp_path, text, skip_broken=True).left_out] == ["empty"]


def test_the_shipped_files_are_valid_and_the_league_night_has_no_typed_seed():
    assert len(load_tournament(ROOT / "tournaments" / "demo.toml").tournament.entrants) >= 4
    assert load_settings(ROOT / "tournaments" / "league-night.toml").seed is None


@given(st.text(alphabet='[]="\\\n#.abnme1 ', max_size=60))
@pytest.mark.slow
def test_no_text_crashes_the_reader(tmp_path_factory, text):
    with pytest.raises(InputError):
        load(tmp_path_factory.mktemp("fuzz"), text)


@pytest.mark.slow
def test_a_run_that_is_continued_after_its_time_of_day_does_not_wait_a_day(tmp_path):
    folder = shutil.copytree(RELEASED / "run", tmp_path / "run")
    db, file, now = folder / "half.sqlite", folder / "week1.toml", time.time()
    end = f"{datetime.fromtimestamp(now - 1800):%H:%M}"
    file.write_text(f'end_time = "{end}"\n{file.read_text("utf-8")}', "utf-8")
    with closing(sqlite3.connect(db)) as store, store:
        store.execute("UPDATE runs SET source = ?, started = ?", [str(file.resolve()), now - 3600])
    done = arena("run", file, "--db", db)
    assert f"{end}, so it is ranked as it stands" in done.stderr and "Ended early" in done.stdout


ONE, TWO = '[[stages]]\nname = "One"\n', '[[stages]]\nname = "Two"\n'
AGAINST = 'scheduler = "baselines"\n[schedule]\n'


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (ONE + TWO, 'line 2: "One" does not say how many bots go on'),
        (ONE + "advance = 2", 'line 4: "One" is the last stage'),
        (ONE + "advance = 3\n" + TWO, 'line 4: 3 bots cannot go on from "One", which only 2'),
        (ONE + "advance = 1\n" + TWO, "line 4: advance: 1 is out of range"),
        (ONE + "advance = 2\n" + ONE, 'line 6: two stages are named "One"'),
        (ONE + "advanse = 2\n" + TWO, 'Did you mean "advance"?'),
        (ONE + 'scheduler = "round"', 'line 4: there is no scheduler "round"'),
        (ONE + "schedule = { rounds = 3 }", 'line 4: unknown key "rounds"'),
        ("cycles = 2\n" + ONE, "line 2: with [[stages]], each stage has its own cycles"),
        ('[stages]\nname = "One"', "line 2: each stage begins with [[stages]]"),
        (AGAINST + "bots = []", "name at least one baseline"),
        (AGAINST + 'bots = ["Ayse1"]', 'the baseline "Ayse1" is not in this tournament. Did you'),
        (AGAINST + 'bots = ["ayşe", "IŞIK"]', "every bot is a baseline"),
    ],
)
def test_a_mistake_in_stages_or_baselines_is_given_its_place_and_its_cure(tmp_path, lines, said):
    with pytest.raises(InputError) as raised:
        load(tmp_path, f'name = "Cup"\n{lines}\n{BOTS}')
    assert said in str(raised.value)
