import json

import pytest

from arena.king import Clock
from arena.league.nights import steering
from arena.league.nights.night_form import create_night
from arena.league.settings import catalog, change_settings
from arena.league.similar import asking
from arena.league.similar.positions import POSITIONS, positions
from arena.league.similar.report import report_of
from arena.league.similar.survey import survey_of
from arena.league.work.similar import Similar
from arena.resources import HOUSE_BOTS, STARTER_KITS
from arena.store import similar
from arena.store.locks import server_lock
from arena.store.similar import Answers
from arena.student.new import KITS, new_bot
from tests.league.helpers import bot_zip, enrol, upload
from tests.league.similar.helpers import without_montecarlo
from tests.league.uploads.exports import MANIFEST, zipped
from tests.support import arena, require_program


def packed(source):
    return zipped({"bot.toml": MANIFEST, "bot.py": source})


@pytest.mark.parametrize("ruleset", [offer.name for offer in catalog().rulesets])
@pytest.mark.slow
def test_positions_offer_real_choices_and_are_the_same_every_time(ruleset):
    rules = catalog().rulesets.get(ruleset).build({})
    first, again = ([(v.legal, v.seed) for v in positions(rules, Clock())] for _ in range(2))
    assert first == again and len(set(first)) == POSITIONS
    assert min(len(legal) for legal, _ in first) >= 3


@pytest.mark.slow
def test_copies_house_bots_and_starter_kits_are_told_apart(store):
    change_settings(store, {"sandbox": "off", "move_timeout": "20s"})
    greedy = (HOUSE_BOTS / "greedy" / "bot.py").read_text("utf-8")
    heuristic = (HOUSE_BOTS / "heuristic" / "bot.py").read_text("utf-8")
    starter = (STARTER_KITS / "python" / "bot.py").read_text("utf-8")
    own = bot_zip("return view.legal[len(view.legal) // 2]")
    bots = {
        "Kızlar": packed(heuristic.replace("height", "boy").replace("0.9 *", "0.95 *")),
        "Hazır": packed(greedy),
        "Tembel": packed(starter + "# mine\n"),
        "Üşengeç": packed(starter + "# mine\n"),
        "Ada": own,
        "Bora": own,
        "Çöken": bot_zip("import os; os._exit(1)"),
    }
    for student, data in zip(enrol(store, *bots), bots.values(), strict=True):
        upload(store, student, data)
    without_montecarlo(store)
    found = json.loads(arena("league", "similar", "--format", "json", "--db", store.path).stdout)
    pairs = {(pair["a"], pair["b"]): pair["same_code"] for pair in found["pairs"]}
    assert pairs == {
        ("Ada", "Bora"): True,
        ("Hazır", "greedy"): True,
        ("Kızlar", "heuristic"): False,
    }
    assert [one["team"] for one in found["starters"]] == ["Tembel", "Üşengeç"]
    assert found["identical"] == [[{"team": "Ada", "version": 1}, {"team": "Bora", "version": 1}]]
    assert {"bot": "Çöken", "reason": "It hung or crashed 3 times."} in found["not_compared"]
    again = arena("league", "similar", "--db", store.path)
    assert "Asking" not in again.stderr and "a lead, not a verdict" in again.stdout
    similar.forget_problems(store)
    assert [one.name for one in survey_of(store).unasked] == ["Çöken"]
    change_settings(store, {"ruleset": "classic"})
    assert survey_of(store).answers == {}


@pytest.mark.slow
def test_a_slow_bot_is_asked_only_for_its_time(store, monkeypatch):
    monkeypatch.setattr(asking, "SECONDS_FOR_A_BOT", 1)
    change_settings(store, {"sandbox": "off", "move_timeout": "20s"})
    (ada,) = enrol(store, "Ada")
    upload(store, ada, bot_zip("import time; time.sleep(0.1); return view.legal[0]"))
    survey = survey_of(store)
    for shipped in survey.unasked[:-1]:
        similar.keep(store, survey.key, shipped.key, Answers(b""))
    assert asking.ask_next(store) and not asking.ask_next(store)
    assert 0 < len(survey_of(store).answers[survey.field[0].key].moves) < 30
    assert report_of(survey_of(store)).not_compared[0][0].name == "Ada"


@pytest.mark.slow
def test_no_bot_is_asked_beside_a_night(store):
    change_settings(store, {"sandbox": "off"})
    for student in enrol(store, "Ada", "Bora"):
        upload(store, student)
    similar.set_wanted(store, True)
    assert Similar().wanted(store)
    steering.act(store, create_night(store, {"name": "Week 1"}).id, "start")
    with server_lock(store.path):
        refused = arena("league", "similar", "--db", store.path, status=1, env={})
    assert "a night is under way" in refused.stderr
    assert not Similar().wanted(store) and survey_of(store).answers == {}


@pytest.mark.slow
def test_a_c_bot_on_lines_is_found_to_play_as_a_python_one(store, tmp_path):
    require_program("gcc")
    change_settings(store, {"sandbox": "off", "move_timeout": "20s"})
    new_bot(tmp_path / "kit", next(kit for kit in KITS if kit.id == "c"), "mine")
    kit = {path.name: path.read_text("utf-8") for path in (tmp_path / "kit").glob("[!.]*.*")}
    middle = kit["strategy.c"].replace("contract->total > 0 ? highest : lowest", "legal[count / 2]")
    bots = {
        "Tembel": zipped(kit | {"strategy.c": kit["strategy.c"] + "// mine\n"}),
        "Ada": zipped(kit | {"strategy.c": middle}),
        "Bora": bot_zip("return view.legal[len(view.legal) // 2]"),
    }
    for student in enrol(store, *bots):
        upload(store, student, bots[student.name])
    without_montecarlo(store)
    while asking.ask_next(store):
        pass
    found = report_of(survey_of(store)).to_json()
    assert found["starters"] == [{"team": "Tembel", "kit": "c"}]
    assert [(pair["a"], pair["b"]) for pair in found["pairs"]] == [("Ada", "Bora")]
