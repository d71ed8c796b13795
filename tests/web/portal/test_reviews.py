"""A team's reviews on the site."""

from playwright.sync_api import expect

from arena.league import reviewing
from arena.league.nights import steering
from arena.league.people import access
from arena.league.settings import change_settings
from arena.league.work import KINDS
from arena.league.work.reviews import Reviews
from arena.store import matches, reviews, runs
from arena.student.review import mistakes
from tests.league.ladder.played import ladder_db  # noqa: F401
from tests.web.portal.helpers import press, served, signed_in, words


def matches_of(league, team, having=True):
    summaries = matches.summaries(league.store, runs.get_run(league.store, 1))
    return [one.number for one in summaries if (team in one.seats) == having]


def test_a_review_waits_for_checks_and_comes_before_the_ladder():
    names = [kind.name for kind in KINDS]
    assert names.index("check") < names.index("review") < names.index("ladder")


def test_the_quota_counts_each_match_once_and_gives_back_a_failure(played):
    change_settings(played.store, {"reviews_per_day": "2"})
    ayse, own = played.student(played.person("Ayşe")), matches_of(played, "Ayşe")
    first, second, third = (f"/teams/1/reviews/1/{number}" for number in own[:3])
    assert [ayse.submit(path).status_code for path in (first, first, second)] == [303] * 3
    assert "Reviews ahead of it: 1" in words(ayse.get(second))
    refused = ayse.submit(third)
    assert refused.status_code == 429 and "Ask again in 24 h" in words(refused)

    Reviews().crashed(played.store, reviews.queue(played.store)[0], 1)
    assert "could not make this review" in words(ayse.get(first))
    assert ayse.submit(third).status_code == 303
    assert played.organizer().submit(first).status_code == 303
    assert len(reviews.queue(played.store)) == 3


def test_teams_take_turns_in_the_queue(played):
    ayse, efe = (played.student(played.person(name)) for name in ("Ayşe", "Efe"))
    for number in matches_of(played, "Ayşe")[:3]:
        ayse.submit(f"/teams/1/reviews/1/{number}")
    efe.submit(f"/teams/2/reviews/1/{matches_of(played, 'Efe')[0]}")
    queue = [reviews.get(played.store, number) for number in reviews.queue(played.store)]
    assert [review.team for review in queue] == [1, 2, 1, 1]


def test_only_a_match_that_the_team_played_and_may_see_is_reviewed(played):
    ayse, can = (played.student(played.person(name)) for name in ("Ayşe", "Can"))
    own = f"/teams/1/reviews/1/{matches_of(played, 'Ayşe')[0]}"
    assert can.submit("/teams/4/reviews/1/0").status_code == 404
    for missing in ("1/9999", "7/0", f"{2**70}/0", f"1/{2**70}"):
        assert ayse.submit(f"/teams/1/reviews/{missing}").status_code == 404
    ayse.submit(own)
    steering.set_hidden(played.store, 1, True)
    assert [ayse.get(path).status_code for path in (own, f"{own}/record.json")] == [403, 403]
    assert own not in ayse.get("/teams/1/reviews").text


def test_the_replay_marks_the_mistakes_and_jumps_between_them(ladder_db, new_page):  # noqa: F811
    with served(ladder_db) as league:
        token = access.issue_link(league.store, league.person("Efe").id)
        page = signed_in(new_page(), league, token)
        page.goto(f"{league.url}/teams/2/ladder")
        page.locator('a[href*="/ladder/matches/"]').first.click()
        page.locator('a[href*="/reviews/-1/"]').click()
        press(page, "Ask for the review")
        expect(page.get_by_text("The review is in the queue")).to_be_visible()
        (number,) = reviews.queue(league.store)
        Reviews().do(league.store, number)
        page.reload()

        found = mistakes(reviewing.verdicts_of(league.store, reviews.get(league.store, number)))
        in_order = sorted(found, key=lambda one: (one.hand, one.play))
        place = in_order.index(found[0])
        step, key = (1, "m") if place + 1 < len(found) else (-1, "Shift+M")
        for shown in (place, place + step):
            one = in_order[shown]
            expect(page.locator("[data-part=place]")).to_have_text(
                f"Mistake {shown + 1} of {len(found)}"
            )
            for mark, card in (("mistaken", one.opinion.played), ("better", one.opinion.best)):
                marked = page.locator(f".card-table [data-mark={mark}]")
                expect(marked).to_have_attribute("data-card", card)
            expect(page.locator(".worth li")).to_have_count(len(one.opinion.values))
            expect(page.locator("[data-ask]")).to_contain_text(
                f"--hand {one.hand} --trick {one.trick}"
            )
            page.keyboard.press(key)
