"""Nights and settings, through their real forms in Chromium and over HTTP."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from arena.config.values import pairs
from arena.king.house_rules import DEJENERE, SWITCHES
from arena.league import settings
from arena.league.nights import night_form, stages
from arena.league.people import access
from arena.store import nights, versions
from arena.web.portal.organizer import house_rules, night_controls
from tests.league.helpers import enrol
from tests.web.portal.helpers import press, words

POINTS = st.dictionaries(st.sampled_from(list(DEJENERE["points"])), st.integers(-999, 999))
RULES = st.fixed_dictionaries(
    {}, optional={"points": POINTS, **{key: st.sampled_from(v) for key, v in SWITCHES.items()}}
).filter(lambda rules: rules.get("trumps_must_be_broken") != "no")


@pytest.fixture
def page(league, new_page):
    page = new_page()
    page.goto(access.link_url(league.url, access.replace_organizer_link(league.store)))
    press(page, "Sign in")
    page.wait_for_url("**/organizer")
    return page


def own_settings(store, night_id=1):
    return night_form.night_settings(store, nights.get_night(store, night_id).typed)


@pytest.mark.slow
@given(league_rules=RULES, night_rules=RULES)
def test_saving_a_nights_form_untouched_keeps_its_rules(league_rules, night_rules):
    def in_force(text):
        rules = pairs(text) or league.rules
        return settings.catalog().rulesets.get("dejenere").build(rules).settings

    league = settings.LeagueSettings.from_typed({"rules": house_rules.to_text(league_rules)})
    typed = dict.fromkeys(night_form.NIGHT_KEYS, "")
    typed["rules"] = house_rules.to_text(night_rules)
    saved = night_controls.from_form(night_controls.to_form(typed, league), league)
    assert in_force(saved["rules"]) == in_force(typed["rules"])


@pytest.mark.parametrize(
    ("path", "offered"),
    [
        ("/organizer/settings", settings.LEAGUE_KEYS),
        ("/organizer/nights/new", night_form.NIGHT_KEYS),
    ],
)
@pytest.mark.slow
def test_every_setting_has_a_control(league, path, offered):
    form = league.organizer().get(path).text.replace(' name="stage.', ' name="stages.')
    assert [key for key in offered if f' name="{key}' not in form] == []


def test_a_night_takes_its_own_rules_schedule_times_and_executor(league, page):
    settings.change_settings(
        league.store, {"time_zone": "Europe/Istanbul", "rules": "forced_drop = true"}
    )
    page.goto(f"{league.url}/organizer/nights/new")
    page.get_by_label("Name", exact=True).fill("Final")
    page.get_by_label("Deadline for uploads").fill("2099-03-01T19:00")
    page.get_by_label("End", exact=True).fill("90m")
    page.get_by_label("Hide the table").check()
    page.get_by_role("checkbox", name="greedy").check()
    page.get_by_role("checkbox", name="random").check()
    expect(page.locator("[name='schedule.rounds.rounds']")).to_be_hidden()
    page.get_by_role("combobox", name="Schedule", exact=True).select_option("rounds")
    page.locator("[name='schedule.rounds.rounds']").fill("4")
    page.get_by_label("Executor", exact=True).select_option("dask")
    page.get_by_label("Executor's address").fill("tcp://127.0.0.1:8786")
    page.get_by_label("Rıfkı", exact=True).fill("−400")
    page.get_by_label("Trumps must be broken").select_option("no")
    press(page, "Save and see the plan")
    expect(page.get_by_label("Koz toplama")).to_be_focused()
    expect(page.get_by_role("alert")).to_contain_text("Koz toplama needs")
    page.get_by_label("Koz toplama").select_option("no")
    press(page, "Save and see the plan")
    expect(page.locator(".notice.warn:visible")).to_contain_text("160")

    night, own = nights.get_night(league.store, 1), own_settings(league.store)
    assert (night.deadline, night.length, night.hidden) == (4076064000, 5400, True)
    assert (own.executor, own.executor_address) == ("dask", "tcp://127.0.0.1:8786")
    assert own.rules == {
        "forced_drop": True,
        "trumps_must_be_broken": "no",
        "koz_toplama": False,
        "points": {"rifki": -400},
    }
    assert own.schedule == {"rounds": 4}

    page.get_by_role("link", name="Change").click()
    page.get_by_label("Hide the table").uncheck()
    press(page, "Save")
    expect(page.locator(".notice.good")).to_have_text("Saved.")
    assert nights.get_night(league.store, 1) == replace(night, hidden=False)


def test_saving_the_settings_untouched_changes_none(league, page):
    typed = {"rules": "points = {rifki = -400}", "build_network": "evet", "packages": "numpy"}
    before = settings.change_settings(league.store, {**typed, "ruleset": "Classic"})
    page.goto(f"{league.url}/organizer/settings")
    expect(page.locator("[id='rule.forced_drop'] option").first).to_have_text(
        "As the ruleset (yes)"
    )
    press(page, "Save")
    expect(page.locator(".notice.good")).to_have_text("Saved.")
    after = settings.league_settings(league.store)
    assert after.model_copy(update={"executor": None}) == before


def test_a_night_is_cancelled_only_once_that_is_confirmed(league, page):
    night_form.create_night(league.store, {"name": "Week 1"})
    page.goto(f"{league.url}/organizer/nights/1")
    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "Cancel the night")
    for button, state in [("Start now", "waiting"), ("Pause", "paused"), ("Continue", "waiting")]:
        press(page, button)
        expect(page.locator(".control-room .badge")).to_contain_text(state)
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Cancel the night")
    expect(page.locator(".control-room .badge")).to_have_text("cancelled")


@pytest.mark.slow
def test_a_night_can_undo_the_leagues_house_rules_or_follow_them(league):
    organizer = league.organizer()
    organizer.submit("/organizer/settings", rules="", **{"rule.forced_drop": "true"})
    organizer.submit("/organizer/nights/new", name="Plain", rules="")
    organizer.submit("/organizer/nights/new", name="Same", rules="", **{"rule.forced_drop": "true"})
    organizer.submit("/organizer/settings", rules="", **{"points.rifki": "-1"})
    assert own_settings(league.store, 1).rules == {"forced_drop": False}
    assert own_settings(league.store, 2).rules == {"points": {"rifki": -1}}


def test_a_night_that_has_begun_is_fixed_but_can_be_a_model(played):
    organizer = played.organizer()
    assert "cannot be changed" in words(organizer.submit("/organizer/nights/1/edit", cycles="2"))
    assert "cannot be done now" in words(organizer.submit("/organizer/nights/1", do="pause"))
    like = organizer.get("/organizer/nights/new?like=1").text
    assert 'value="random" checked' in like and 'value="Week 1"' not in like


def test_a_plan_that_outlasts_its_night_is_pointed_out(played):
    organizer = played.organizer()
    for end, warned in (("100h", False), ("1s", True)):
        organizer.submit("/organizer/nights/2/edit", end=end, cycles="50")
        assert ("not all be played" in words(organizer.get("/organizer/nights/2"))) == warned


def test_a_baseline_is_added_and_a_night_is_planned_against_it(league, page):
    page.goto(f"{league.url}/organizer/baselines")
    page.get_by_label("Name", exact=True).fill("kolay")
    page.get_by_label("Or a copy of a house bot").select_option("greedy")
    press(page, "Add and check")
    page.wait_for_url("**?report=kolay")
    versions.record_check(league.store, *versions.unchecked(league.store), None)
    page.get_by_role("link", name="Plan a night against them").click()
    page.get_by_label("Name", exact=True).first.fill("Exam")
    page.get_by_role("group", name="Measured against").get_by_label("random").check()
    page.locator("[name='schedule.baselines.rounds']").fill("12")
    press(page, "Save and see the plan")
    expect(page.locator("dl")).to_contain_text("kolay, random")
    assert own_settings(league.store).schedule == {"bots": ["kolay", "random"], "rounds": 12}


def test_stages_are_proposed_mended_and_saved_for_every_week(league, page):
    enrol(league.store, *"ABCDEFGH")
    page.goto(f"{league.url}/organizer/nights/new")
    page.locator("[name=name]").fill("Cup 1")
    page.get_by_label("Deadline for uploads").fill("2099-03-01T19:00")
    page.locator("[name=weeks]").fill("3")
    page.locator("[name=scheduler]").select_option("in stages")
    press(page, "Propose stages that fit")
    expect(page.get_by_role("alert")).to_contain_text("Give the night an end")
    page.get_by_label("End", exact=True).fill("9h")
    press(page, "Propose stages that fit")
    expect(page.get_by_role("status")).to_contain_text("for 8 bots")
    assert nights.list_nights(league.store) == []

    page.locator("[name='stage.1.advance']").fill("2")
    press(page, "Save and see the plan")
    expect(page.get_by_role("alert")).to_contain_text('Stage 2: "Final" is the last stage')
    page.locator("[name='stage.1.advance']").fill("")
    page.keyboard.press("Enter")
    page.wait_for_url("**/organizer/nights/1*")
    planned = nights.list_nights(league.store)
    assert [[one.name for one in stages.of_night(night.typed)] for night in planned] == [
        ["Qualifier", "Final"]
    ] * 3

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Weekly nights", exact=False).first.click()
    press(page, "End the series after this night")
    page.wait_for_url("**series-ended*")
    assert [night.state for night in nights.list_nights(league.store)][1:] == ["cancelled"] * 2


@pytest.mark.parametrize(
    "typed",
    [
        {"stages": "A: bots=greedy random, rounds=2, advance=8; B: rounds=4, advance=4; C"},
        {"scheduler": "baselines", "schedule": 'rounds = 2\nbots = ["greedy"]'},
    ],
)
def test_saving_a_nights_form_untouched_keeps_its_schedule(store, typed):
    night, league = (
        night_form.create_night(store, {"name": "A", **typed}),
        settings.league_settings(store),
    )
    form = night_controls.to_form(night_form.typed_night(store, night), league)
    saved = night_form.change_night(store, night.id, night_controls.from_form(form, league))
    assert saved.typed == night.typed
