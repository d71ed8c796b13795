"""Under Russian King nobody is said to declare, on a page or in the terminal."""

import re

import pytest

from arena.league.settings import change_settings
from tests.support import arena
from tests.web.public.stores import begin, finish, play


@pytest.fixture
def run(store):
    return finish(store, play(store, begin(store, bots="abcd", ruleset="russian")))


@pytest.mark.parametrize(
    ("page", "words"), [("matches/0", "First to lead"), ("bot?name=a", "Leading first")]
)
def test_a_page(run, client, page, words):
    text = re.sub(r"<[^>]*>", " ", client.get(f"/runs/{run.id}/{page}").text)
    assert words in text
    assert not re.search("declar|defend", text, re.IGNORECASE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words"),
    [(["replay"], "No Tricks, led by"), (["standings", "--by-contract"], "as first to lead")],
)
def test_a_command(run, store, command, words):
    printed = arena(*command, "--db", store.path).stdout
    assert words in printed
    assert not re.search("declar|defend", printed, re.IGNORECASE)


@pytest.mark.slow
def test_ask_about_a_contract_says_to_name_a_trick(run, store):
    refusal = arena("ask", "greedy", "--hand", 1, "--seat", 0, "--db", store.path, status=2)
    assert "nobody chooses a contract in this game" in refusal.stderr


def test_the_start_page_says_how_to_practise_the_leagues_game(store, client):
    advice = "arena compare my-bot greedy --league http://testserver"
    assert advice not in client.get("/start").text
    change_settings(store, {"ruleset": "russian"})
    assert advice in client.get("/start").text
