from types import SimpleNamespace

import pytest

from arena.league.ladder.playing import play_ladder
from arena.league.nights import steering
from arena.league.nights.night_form import create_night
from arena.league.nights.playing import play_night
from arena.league.people import membership
from arena.league.settings import change_settings
from arena.store import backup, nights
from arena.store.database import Store
from arena.web.portal import throttle
from tests.league.helpers import bot_zip, enrol, upload
from tests.support import made_once
from tests.web.browser import browser, new_page  # noqa: F401
from tests.web.portal.helpers import CARELESS, served


@pytest.fixture
def league(tmp_path):
    with served(tmp_path / "arena.db") as empty:
        yield empty


def play_first_night(folder):
    """Night 1 was really played, by teams 1 (Ayşe and İrem) and 2 (Efe). Night 2 is planned.

    The ladder is off, and has played one set.
    """
    with Store(folder / "arena.db", create=True) as store:
        change_settings(store, {"sandbox": "off", "move_timeout": "20s", "workers": "1"})
        ayse, efe, oya, _ = enrol(store, "Ayşe", "Efe", "Oya", "Can")
        membership.add_student(store, "77001", "İrem", "Ayşe", "irem@example.org")
        upload(store, ayse, bot_zip(CARELESS, setup="answers = 0"))
        upload(store, efe, bot_zip())
        upload(store, oya, bot_zip(setup="raise SystemExit('last words')"))
        night = create_night(store, {"name": "Week 1", "house_bots": "greedy, random"})
        play_night(store, steering.act(store, night.id, "start"))
        assert nights.get_night(store, night.id).state == "finished"
        create_night(store, {"name": "Week 2", "house_bots": "greedy"})
        change_settings(store, {"ladder": "yes"})
        play_ladder(store, most_sets=1)
        change_settings(store, {"ladder": ""})


@pytest.fixture(scope="session")
def played_once(tmp_path_factory):
    return made_once(tmp_path_factory, "portal-league", play_first_night) / "arena.db"


@pytest.fixture
def played(played_once, tmp_path):
    backup.restore(played_once, tmp_path / "played.db")
    with served(tmp_path / "played.db") as copy:
        yield copy


@pytest.fixture
def few_tries(monkeypatch):
    """List it before the league. Its clock stands still, so no minute ends during a test."""
    monkeypatch.setattr(throttle, "time", SimpleNamespace(monotonic=lambda: 1.0))
    monkeypatch.setattr(throttle, "WRONG_TRIES_A_MINUTE", 3)
    monkeypatch.setattr(throttle, "FORMS_A_MINUTE", 3)
