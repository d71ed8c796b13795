"""A night with stages on the wall, and its reveal from the bottom."""

import html

import pytest
from playwright.sync_api import expect

from arena.league.nights import revealing
from arena.league.people import access
from arena.league.settings import catalog
from arena.model.tournament import Stage
from arena.store import matches, nights, runs
from arena.tournament.results import final_rows
from tests.support import arena
from tests.web.portal.helpers import served, signed_in
from tests.web.public.stores import begin_night, finish, play
from tests.web.public.test_hidden import everything
from tests.web.public.visiting import visiting

BOTS = ("Kızlar", "<b>Rıfkı</b>", "Ege Ağaları", "Son İki", "Çay Ocağı", "Şah Mat", "Karo Ası")
STAGES = (Stage("Eleme", "rounds", {"rounds": 4}, advance=4), Stage("Final", cycles=2))
QUALIFYING_SETS = len(BOTS)


def begin_final(store, **typed):
    return begin_night(store, "Cup", BOTS, {"stages": STAGES}, **typed)


def ranking(store):
    return [row.bot for row in final_rows(store, runs.get_run(store, 1), catalog())]


def test_the_wall_shows_the_cut_then_who_went_on_a_table_and_the_podium(store, new_page):
    run = play(store, begin_final(store), range(QUALIFYING_SETS - 1))
    with served(store.path) as league:
        page = new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
        page.goto(f"{league.url}/nights/1/projector")
        expect(page.locator(".lanes li").nth(4)).to_have_class("cut")
        expect(page.locator(".lanes .below")).to_have_count(3)
        expect(page.locator(".lanes .near").first).to_be_visible()

        run = play(store, run, [QUALIFYING_SETS - 1])
        survivors = list(run.facts.stages[0].went_on)
        expect(page.locator("body > .survivors .name")).to_have_text(survivors)
        page.keyboard.press("Escape")
        expect(page.locator(".lanes .name")).to_have_text(survivors)
        expect(page.locator(".featured .trick .card").first).to_be_visible()
        featured = page.locator(".featured .plate strong").all_text_contents()
        assert tuple(featured) in {match.seats for match in matches.summaries(store, run)}

        finish(store, play(store, run, range(QUALIFYING_SETS, run.sets)))
        rows = league.visitor().get("/api/v1/runs/1/standings").json()["standings"]
        expect(page.locator(".podium .name")).to_have_text([row["bot"] for row in rows[:3]])
        assert [row["stage"] for row in rows] == ["Final"] * 4 + ["Eleme"] * 3


@pytest.mark.slow
def test_no_address_names_a_place_that_is_still_face_down(store):
    finish(store, play(store, begin_final(store, hidden="yes")))
    order = ranking(store)
    with visiting(store.path) as client:
        before = everything(client, 1)
        revealing.step(store, 1, 5)
        changed = [now[1] for path, now in everything(client, 1).items() if now != before[path]]
        places = client.get("/api/v1/runs/1/reveal").json()["standings"]
    told = html.unescape(b" ".join(changed).decode())
    assert [bot in told for bot in order] == [False] * 4 + [True] * 3
    assert [place["bot"] for place in places] == order[4:]


@pytest.mark.slow
def test_the_command_reveals_place_by_place_and_the_first_ends_the_hiding(store):
    finish(store, play(store, begin_final(store, hidden="yes")))
    order = ranking(store)

    def reveal(*options, **keywords):
        return arena("league", "night", "reveal", "Cup", *options, "--db", store.path, **keywords)

    assert f"Place 7: {order[6]}" in reveal("--next").stdout
    assert "still face down: 1." in reveal("--to", 2).stdout
    assert f"Place 3: {order[2]}" in reveal("--back").stdout
    assert "from 1 to 7" in reveal("--to", 8, status=2).stderr
    assert nights.get_night(store, 1).hidden
    assert "Everyone can see" in reveal("--to", 1).stdout
    assert not nights.get_night(store, 1).hidden


def test_the_organizers_key_reveals_a_place_on_every_wall(store, new_page):
    finish(store, play(store, begin_final(store, hidden="yes")))
    order = ranking(store)
    with served(store.path) as league:
        own = signed_in(new_page(), league, access.replace_organizer_link(store))
        other = new_page()
        for page in (own, other):
            page.goto(f"{league.url}/nights/1/projector")
        other.keyboard.press(" ")
        own.keyboard.press(" ")
        for page in (own, other):
            expect(page.locator(".spotlight .name")).to_have_text(order[-1])
            expect(page.locator(".lanes .face-down")).to_have_count(6)
    # A second remote that still shows the place before takes no step.
    assert revealing.step(store, 1, "next", seen=0).face_down == 6
