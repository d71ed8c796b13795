import re
from html import unescape
from urllib.parse import quote, urldefrag, urljoin

import pytest

from arena.league import settings
from arena.league.nights import steering
from arena.model.standings import COLUMNS
from arena.model.tournament import PluginFile
from arena.plugins.catalog import Catalog
from arena.store import matches, runs
from arena.translation import say
from arena.web.formats import Formats
from arena.web.public.manual import page_names
from tests.plugins.example import MODULES
from tests.web.public.stores import BOTS, begin, begin_night, finish, play
from tests.web.public.visiting import links_of, text_of, visiting

signed = Formats("en").signed


def crawl(client):
    """Every public page that can be reached from the front, with only a few of the matches."""
    pages, waiting = {}, ["/"]
    while waiting:
        if (link := waiting.pop()) in pages or re.search(
            r"/matches/\d\d|^\?|^/(signin|join)", link
        ):
            continue
        assert link.startswith("/") and not link.startswith("//"), "nothing comes from outside"
        pages[link] = response = client.get(link)
        assert response.status_code == 200, link
        if response.headers["content-type"].startswith("text/html") and "/manual/" not in link:
            # The Start page tells a student where to get Python, which loads nothing.
            elsewhere = re.findall(r'<a href="(https://[^"#]+)', response.text)
            waiting += [
                to for to in links_of(response.text) if not (link == "/start" and to in elsewhere)
            ]
    return pages


@pytest.mark.slow
def test_the_manual_leads_to_pages_of_this_site_and_loads_nothing_from_outside(site):
    links = set()
    for name in page_names():
        text = site.get(f"/manual/{name}.md").text
        assert not re.search(r'src="(?!/\w)|<link[^>]*href="(?!/\w)', text), name
        links |= {urljoin(f"/manual/{name}.md", link) for link in links_of(text)}
    here = {urldefrag(link).url for link in links if not link.startswith("https://")}
    assert {link for link in here if site.get(link).status_code != 200} == set()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "tr"])
def test_every_link_leads_somewhere_and_names_stay_text(site, language):
    site.headers["Accept-Language"] = language
    pages = crawl(site)
    assert {"/season/head-to-head", "/runs/2/matches/3", "/nights/4", "/runs/3/rules"} < set(pages)
    assert sum(link.startswith("/bot?") for link in pages) == len(BOTS)
    for link, response in pages.items():
        assert "PRIVATE" not in response.text, link
        if response.headers["content-type"].startswith("text/html"):
            assert f'<html lang="{language}">' in response.text
            assert "<b>bold" not in response.text and "Week <1>" not in response.text, link
            assert "default-src 'none'" in response.headers["content-security-policy"]


def test_an_empty_league_says_what_to_do(client):
    assert "arena run tournament.toml" in text_of(client.get("/"))
    assert "The season has not begun" in text_of(client.get("/season"))
    assert "No two bots have met yet" in text_of(client.get("/season/head-to-head"))


@pytest.mark.slow
def test_a_run_with_no_set_yet_has_every_page_and_its_commitment(store, client):
    run = begin(store)
    text = text_of(client.get("/"))
    assert "No set is over yet" in text and run.commitment in text
    assert len(crawl(client)) > 15


def test_the_front_page_is_the_latest_ranking_and_not_a_single_match(store, client):
    for name in ("Older", "Newer"):
        begin(store, name, BOTS[:4])
    finish(store, play(store, begin(store, "A friendly", BOTS[:4], kind="match")))
    assert client.get("/").url.path == "/runs/2"
    assert "/runs/3/matches/0" in crawl(client)


def _beside(bot, score):
    """On a podium, the place stands between them."""
    return rf"{re.escape(bot)} (\d (≈ )?)?{re.escape(score)}"


def test_the_ranking_is_the_sum_of_the_records(league, site):
    scores = dict.fromkeys(BOTS, 0)
    for record in matches.records(league, runs.get_run(league, 1)):
        for bot, total in zip(record.seats, record.totals, strict=True):
            scores[bot] += total
    for view in ("/runs/1", "/runs/1/projector"):
        text = text_of(site.get(view))
        places = [re.search(_beside(bot, signed(scores[bot])), text).start() for bot in BOTS]
        by_place = [scores[bot] for _, bot in sorted(zip(places, BOTS, strict=True))]
        assert by_place == sorted(scores.values(), reverse=True)
    html = site.get("/runs/1").text
    assert html.count('class="interval ') == html.count("<polyline") == len(BOTS)


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_ranking_has_the_listed_columns(reader, language):
    html = reader.get("/runs/1", headers={"Accept-Language": language}).text
    head, body = re.search(
        r'<table class="ranking">(.*?)</thead>(.*?)</table>', html, re.S
    ).groups()
    of_other_runs = ("points", "stage", "adjusted_mean")
    shown = [c for c in COLUMNS if c.heading and not c.timing and c.key not in of_other_runs]
    assert re.findall(r">([^<>]+)</th>", unescape(head)) == [
        say(c.heading, language) for c in shown
    ]
    assert len(re.findall("<t[dh][ >]", body)) == len(shown) * len(BOTS)


@pytest.mark.slow
def test_the_seed_shows_only_at_the_end(league, site):
    run = runs.get_run(league, 3)
    secret = runs.secret(league, run)
    text = text_of(site.get("/runs/3"))
    assert "Partial: 8 of 28" in text and "left" in text and run.commitment in text
    assert not [link for link, page in crawl(site).items() if secret in page.text]
    finish(league, play(league, run))
    text = text_of(site.get("/runs/3"))
    assert secret in text and "Partial" not in text


@pytest.mark.slow
def test_only_whole_sets_that_count_can_be_watched(league, site):
    def watchable():
        return [
            [n for n in range(-1, 13) if site.get(f"{root}/runs/3/matches/{n}").is_success]
            for root in ("", "/api/v1")
        ]

    assert watchable() == [[0, 1, 2, 3, 8, 9, 10, 11]] * 2
    finish(league, runs.get_run(league, 3), counted=1)
    assert watchable() == [[0, 1, 2, 3]] * 2
    for view in ("/runs/3", "/runs/3/projector"):
        assert "Ended early: ranked after 4 of 28" in text_of(site.get(view))


@pytest.mark.slow
def test_practice_is_marked_wherever_the_ranking_shows(store, client):
    finish(store, play(store, begin(store, bots=BOTS[:4], seed="typed")))
    for page in ("", "/projector", "/live", "/matches", "/matches/0", "/bot?name=%3D1%2B1"):
        assert "Practice" in text_of(client.get(f"/runs/1{page}")), page
    assert "Practice" in text_of(client.get("/runs")) and "Practice" in client.get("/season").text
    assert "the seed was typed" in text_of(client.get("/runs/1"))
    assert "tohum elle yazıldığı" in text_of(client.get("/runs/1?lang=tr"))
    assert "practice_typed_seed" in client.get("/runs/1/standings.csv").text


def test_the_score_sheet_adds_up(league, site):
    record = matches.record(league, runs.get_run(league, 2), 1)
    text = text_of(site.get("/runs/2/matches/1"))
    for title, is_trump in (("Penalties", False), ("Trump hands", True)):
        hands = [hand.scores for hand in record.hands if bool(hand.choice.trump) == is_trump]
        assert f"{title} {' '.join(signed(sum(seat)) for seat in zip(*hands, strict=True))}" in text
    assert f"{record.seats[1]} ran out of time" in text


def test_a_bots_page_has_its_contracts_times_and_form(site):
    text = text_of(site.get(f"/runs/1/bot?name={quote(BOTS[6])}"))
    assert "Rıfkı" in text and "Mean move 1.5 ms Slowest move 12 ms" in text
    text = text_of(site.get(f"/bot?name={quote(BOTS[6])}"))
    assert "Nights played 1 / 2" in text and "=Week 2 Did not play" in text


def test_a_night_has_an_address_before_it_has_a_run(store, client):
    run = begin_night(store, "Opening", BOTS[:4])
    store.execute("UPDATE runs SET source = 'elsewhere'")
    waiting = client.get("/nights/1/projector")
    assert "first cards are dealt" in text_of(waiting)
    store.execute("UPDATE runs SET source = ?", [run.source])
    assert client.get("/nights/1/projector").url.path == "/runs/1/projector"
    steering.act(store, 1, "pause")
    assert "Paused" in text_of(client.get("/nights/1"))


@pytest.mark.slow
def test_viewers_who_are_up_to_date_are_sent_nothing(league, site):
    steering.act(league, 3, "pause")
    tag = {"If-None-Match": unescape(re.search('data-shown="(.*?)"', site.get("/").text)[1])}
    assert site.get("/runs/3/live", headers=tag).status_code == 304
    finish(league, play(league, runs.get_run(league, 3)))
    assert "28 of 28" in text_of(site.get("/runs/3/live", headers=tag))


def test_the_rules_pages_state_the_rules_in_force(store, client):
    settings.change_settings(store, {"rules": "points = {no_tricks = -70}", "move_timeout": "2s"})
    begin(store, ruleset="classic")
    text = text_of(client.get("/rules"))
    assert "−70 for each trick" in text and "Time for a move 2 s" in text
    text = text_of(client.get("/runs/1/rules"))
    assert "classic" in text and "−50 for each trick" in text
    assert "her el için −70" in text_of(client.get("/rules?lang=tr"))


@pytest.mark.slow
def test_kingen_shows_with_its_plugin_and_without(store, tmp_path):
    file, alarm = MODULES / "kingen.py", tmp_path / "the stored code ran"
    plugins = Catalog([PluginFile("kingen", file.read_text("utf-8"))])
    stored = (PluginFile("kingen", f"open({str(alarm)!r}, 'w')"),)
    run = begin(store, bots=BOTS[:4], plugins=plugins, ruleset="kingen", plugin_files=stored)
    run = finish(store, play(store, run, plugins=plugins))
    totals = matches.record(store, run, 0).totals
    for files in ([file], []):
        with visiting(store.path, files) as client:
            pages = crawl(client)
        assert ("is not installed here" in pages["/runs/1/rules"].text) == (not files)
        sheet = pages["/runs/1/matches/0"]
        assert sheet.text.count("<tr data-hand=") == 10
        assert all(contract.name.en in text_of(sheet) for contract in run.outline.contracts)
        assert f"Total {signed(totals[0])}" in text_of(sheet)
    assert not alarm.exists()


def test_a_missing_ranking_or_league_ruleset_is_said(store, client):
    run = begin(store, bots=BOTS[:4])
    finish(store, play(store, run))
    store.execute("UPDATE runs SET tournament = json_set(tournament, '$.ranking', 'gone')")
    store.execute("INSERT INTO league_settings VALUES ('ruleset', 'gone')")
    assert '"gone" comes from a plugin that is not loaded' in text_of(client.get("/"))
    assert "rules is not installed" in text_of(client.get("/rules"))


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/runs/9", 404),
        ("/runs/x", 404),
        (f"/runs/{10**30}", 404),
        (f"/runs/1/matches/{10**30}", 404),
        ("/runs/1/matches?page=0", 404),
        ("/runs/1/matches?page=x", 400),
        ("/runs/1/bot", 400),
        ("/runs/1/bot?name=%00", 404),
        ("/runs/1/live?view=other", 400),
        ("/runs/3/records.jsonl", 404),
        ("/nights/9", 404),
        ("/static/none.css", 404),
    ],
)
def test_a_wrong_address_gets_a_page_with_a_way_on(reader, address, status):
    response = reader.get(address)
    assert response.status_code == status and "Go to the latest ranking" in response.text


def test_a_damaged_record_is_an_error_page_that_names_no_path(league, site):
    league.execute("UPDATE records SET packed = x'00'")
    response = site.get("/runs/1/matches/0")
    assert response.status_code == 500 and league.path.name not in response.text
