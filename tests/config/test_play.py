"""One model of settings serves a file, a league and a night, and the manual states it."""

import json
import re
from datetime import UTC, datetime

import pytest

from arena.config.play import LimitSettings, PlaySettings
from arena.config.times import parse_end
from arena.config.units import parse_duration
from arena.league.nights.night_form import NIGHT_KEYS
from arena.league.settings import LEAGUE_KEYS, LeagueSettings
from arena.model.tournament import Tournament
from arena.tournament.file import load_settings
from tests.support import ROOT

SPELLINGS = [
    *(("move_timeout", value) for value in ("1,5 S", "1ms", "10m", "1m 30s")),
    *(("time_bank", value) for value in ("0", 0, "2s")),
    *(("time_budget", value) for value in ("none", "OFF", "90s")),
    *(("build_network", value) for value in (True, False, 0, "Evet", "hayır", "y", "off")),
    *(("cycles", value) for value in (3, "3")),
    *(("memory", value) for value in ("32MB", "1,5 GiB")),
    ("processes", 10_000),
    ("rules", "must_overtrump = true; points.rifki = -300"),
    ("ruleset", "CLASSİC"),
]


@pytest.mark.parametrize(("key", "value"), SPELLINGS)
def test_a_file_and_a_league_read_a_spelling_alike(tmp_path, key, value):
    section = "[limits]\n" if key in LimitSettings.described() else ""
    (tmp_path / "t.toml").write_text(f'name = "x"\n{section}{key} = {json.dumps(value)}', "utf-8")
    league = LeagueSettings.from_typed({key: str(value)})
    in_file, in_league = load_settings(tmp_path / "t.toml"), league.tournament("x")
    group, _, field = LeagueSettings.described()[key].place.partition(".")
    for tournament in (in_file, in_league):
        holder = getattr(tournament, group) if field else tournament
        assert getattr(holder, field or key) == getattr(league, key)


def test_the_typed_defaults_are_those_of_a_tournament():
    play, limits = PlaySettings.from_typed({}), LimitSettings.from_typed({}).limits
    assert Tournament.of("x", play, limits) == Tournament("x", ())


def rows_of(page):
    """For each key in the first column of a table, the second column."""
    rows = re.findall(r"(?m)^\| `([\w.]+)` \|([^|]*)\|", (ROOT / "docs" / page).read_text("utf-8"))
    return {key: cell.strip(' `"') for key, cell in rows}


def test_the_manual_has_each_setting_with_its_default():
    shared = PlaySettings.described() | LimitSettings.described()
    of_a_league = {k: s for k, s in LEAGUE_KEYS.items() if s != shared.get(k)}
    of_a_night = {k: s for k, s in NIGHT_KEYS.items() if k not in LeagueSettings.described()}
    pages = {
        "tournament-file.md": shared,
        "settings.md": {k: s for k, s in of_a_league.items() if s.group != "ladder"},
        "ladder.md": {k: s for k, s in of_a_league.items() if s.group == "ladder"},
        "nights.md": of_a_night,
    }
    for page, settings in pages.items():
        rows = rows_of(page)
        assert settings.keys() - rows.keys() == set(), page
        for key, setting in settings.items():
            assert not setting.default or rows[key] == setting.default, (page, key)


@pytest.mark.parametrize(("text", "seconds"), [("500ms", 0.5), ("1h 30m", 5400), ("0,25s", 0.25)])
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize(
    ("text", "day", "hour"),
    [
        *(("21:00", 1, 21), ("01.00", 2, 1), ("2h", 1, 22), ("2026-03-05 09:00", 5, 9)),
        *(("2026-03-05T12:00:00+03:00", 5, 9), ("5.3.2026 9.00", 5, 9), ("2026-03-05 09", 5, 9)),
    ],
)
def test_end_times(text, day, hour):
    now = datetime(2026, 3, 1, 20, tzinfo=UTC)
    assert parse_end(text, now) == now.replace(day=day, hour=hour)


def test_a_time_of_day_is_the_first_after_the_run_began():
    now = datetime(2026, 3, 1, 22, tzinfo=UTC)
    began = now.replace(hour=20).timestamp()
    assert parse_end("21:30", now, began) == now.replace(hour=21, minute=30)
