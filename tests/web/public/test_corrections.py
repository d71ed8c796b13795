"""Strikes, disqualifications and rejudged nights, as the public sees them."""

import re
from contextlib import closing
from urllib.parse import quote

import pytest

from arena.store import corrections, people
from arena.web import static_site
from arena.web.public.results import PublicResults
from tests.web.public.stores import finish, play, rejudge
from tests.web.public.visiting import links_of, text_of

REASON = "Copied <b>greedy</b>"


def order(site):
    return [row["bot"] for row in site.get("/api/v1/runs/1/standings").json()["standings"]]


def rows(response):
    row = r'<(?:tr data-bot=|li data-bot=|li class="step-).*?</(?:tr|li)>'
    return re.findall(row, response.text, re.S)


@pytest.mark.slow
def test_a_struck_winner_has_no_place_and_its_reason_shows(league, site):
    winner = order(site)[0]
    site.get("/runs/1")
    corrections.add_strike(league, 1, people.find_team(league, winner).id, REASON)
    for view in ("/runs/1", "/runs/1/projector"):
        page = site.get(view)
        first, *_, last = rows(page)
        assert "place-1" in first and "Struck" not in first
        assert '"place">–<' in last and "Struck" in last
        assert text_of(page).count(REASON) == 1 and REASON not in page.text
    own = text_of(site.get(f"/runs/1/bot?name={quote(winner)}"))
    assert f"Struck {REASON}" in own and "Rank – Score" in own
    assert "Rank 1 / 6" in text_of(site.get(f"/runs/1/bot?name={quote(order(site)[0])}"))


def test_a_disqualified_winner_is_marked_and_has_no_medal(league, site):
    winner = order(site)[0]
    site.get("/runs/1")
    league.execute("UPDATE teams SET disqualified = ? WHERE name = ?", [REASON, winner])
    for view in ("/runs/1", "/runs/1/projector"):
        page = site.get(view)
        assert "Disqualified" in rows(page)[0] and "place-1" not in page.text
        assert REASON in text_of(page)
    assert f"Disqualified {REASON}" in text_of(site.get(f"/runs/1/bot?name={quote(winner)}"))


@pytest.mark.slow
def test_a_rejudged_nights_old_run_is_marked_and_leads_to_the_new_one(league, site, tmp_path):
    new = rejudge(league, 2)
    assert "This result stands until that ends" in text_of(site.get("/runs/2"))
    assert "New run" in text_of(site.get(f"/runs/{new.id}"))
    finish(league, play(league, new))
    for page in ("", "/projector", "/matches", "/matches/0", "/bot?name=%3D1%2B1", "/rules"):
        old = site.get(f"/runs/2{page}")
        assert text_of(old).count("the later run counts") == 1 and "Finished" not in text_of(old)
        assert {f"/runs/{new.id}", f"/runs/{new.id}/projector"} & set(links_of(old.text))
    assert text_of(site.get("/runs")).count("Superseded") == 1
    assert "Superseded" not in text_of(site.get("/nights/2"))
    with closing(PublicResults(league.path)) as public:
        static_site.export_run(public, 2, tmp_path / "old", "en")
    assert "the later run counts" in (tmp_path / "old" / "index.html").read_text("utf-8")
