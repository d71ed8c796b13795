"""The ladder on the site, and through it from a student's terminal."""

import json
import re

import pytest
from playwright.sync_api import expect

from arena.league import reviewing
from arena.league.ladder.playing import play_ladder
from arena.league.people import access
from arena.store import ladder_sets, reviews
from tests.league.ladder.played import ladder_db  # noqa: F401
from tests.support import arena
from tests.web.portal.helpers import press, served, signed_in, words

pytestmark = pytest.mark.slow


@pytest.fixture
def league(ladder_db):  # noqa: F811
    with served(ladder_db) as site:
        yield site


def own_sets(visit):
    return visit.get("/api/v1/ladder/team").json()["sets"]


def faulty_match(visit):
    return next(m["number"] for one in own_sets(visit) for m in one["matches"] if m["faults"])


def test_everyone_sees_the_table_until_it_is_made_private(league):
    visitor, ayse = league.visitor(), league.student(league.person("Ayşe"))
    rows = visitor.get("/api/v1/ladder").json()["standings"]
    assert [row["rank"] for row in rows] == [1, 2, 3, 4, 5]
    assert rows[0].keys() >= {"bot", "version", "mean", "interval", "matches"}
    assert re.findall('data-bot="(.+?)"', visitor.get("/ladder").text) == [r["bot"] for r in rows]
    rank = next(row["rank"] for row in rows if row["bot"] == "Ayşe")
    assert f"Place on the ladder {rank} / 5" in words(ayse.get("/teams/1"))
    assert "has not begun" in words(visitor.get("/season"))

    organizer = league.organizer()
    organizer.submit("/organizer/ladder", do="private")
    assert [visitor.get(path).status_code for path in ("/ladder", "/api/v1/ladder")] == [403, 403]
    assert 'href="/ladder"' not in visitor.get("/runs").text
    assert "Place on the ladder" not in words(ayse.get("/teams/1"))
    own = ayse.get("/api/v1/ladder/team").json()
    assert own["place"] is None and own["level"] and own["baselines"]
    assert "Oya" in words(organizer.get("/organizer/ladder"))


def test_the_ladders_run_is_on_no_public_address(league):
    visitor = league.visitor()
    for path in ("/runs/-1", "/runs/-1/matches/4", "/runs/-1/records.jsonl", "/api/v1/runs/-1"):
        assert visitor.get(path).status_code == 404
    assert "Ladder" not in visitor.get("/api/v1/runs").text


def test_a_team_reads_its_own_faults_and_logs_and_nobody_elses(league):
    ayse = league.student(league.person("Ayşe"))
    number = faulty_match(ayse)
    page = ayse.get(f"/teams/1/ladder/matches/{number}")
    assert "my-secret" in page.text and "&lt;my log&gt;" in page.text
    rival = next(name for name in ("Efe", "Oya", "Can") if name in words(page))
    person = league.person(rival)
    other, home = league.student(person), f"/teams/{person.team}"
    assert other.submit(f"{home}/reviews/-1/{number}").status_code == 303
    for path in (
        *(f"/ladder/{part}/{number}" for part in ("matches", "replays")),
        f"/ladder/records/{number // 4}",
        f"/reviews/-1/{number}/record.json",
    ):
        seen = other.get(home + path)
        assert seen.status_code == 200 and not re.search("my-secret|my log|staff words", seen.text)
    assert [v.get("/teams/5/ladder").status_code for v in (ayse, league.organizer())] == [403, 200]


def test_the_review_of_a_ladder_match_outlives_the_match(league):
    ayse = league.student(league.person("Ayşe"))
    number = faulty_match(ayse)
    ayse.submit(f"/teams/1/reviews/-1/{number}")
    ladder_sets.prune(league.store, 0, 100)
    reviewing.make_review(league.store, *reviews.queue(league.store))
    assert "The costliest moves" in words(ayse.get(f"/teams/1/reviews/-1/{number}"))
    assert "too old" in words(ayse.get(f"/teams/1/ladder/matches/{number}"))


def test_a_student_follows_and_challenges_from_a_terminal(league, tmp_path):
    number = faulty_match(league.student(league.person("Ayşe")))
    link = access.link_url(league.url, access.issue_link(league.store, league.person("Ayşe").id))
    home = {"cwd": tmp_path, "env": {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}}
    asked = arena("ladder", "--link", link, "--against", "efe", "--against", "staff", **home)
    assert "Ayşe is in place" in asked.stdout and "a set against Efe, staff" in asked.stdout
    assert "itself" in arena("ladder", "--against", "Ayşe", status=1, **home).stderr
    assert (
        len(json.loads(arena("ladder", "--table", "--format", "json", **home).stdout)["standings"])
        == 5
    )
    assert "<my log>" in arena("ladder", "--fetch", number // 4, **home).stdout
    replay = arena("replay", "--file", *tmp_path.glob("ladder-set-*.jsonl"), "--match", number)
    assert "Ayşe" in replay.stdout


def test_a_team_challenges_a_baseline_and_watches_the_replay(league, new_page):
    token = access.issue_link(league.store, league.person("Efe").id)
    page = signed_in(new_page(), league, token)
    page.goto(f"{league.url}/team")
    expect(page.locator(".versions .baseline text")).to_have_text("staff")
    page.get_by_role("link", name="More sets, and challenges").click()
    page.get_by_label("Opponent", exact=True).select_option("staff")
    press(page, "Challenge")
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    play_ladder(league.store)
    page.locator("tr", has_text="challenge").get_by_role("link").first.click()
    page.get_by_role("link", name="Watch the replay").click()
    press(page, "Next card")
    expect(page.locator("[data-part=commentary]")).to_contain_text("plays")
