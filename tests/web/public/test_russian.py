"""Under Russian King nobody is said to declare, on a page or in the terminal."""

import re

import pytest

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
