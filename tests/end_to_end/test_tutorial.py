"""The tutorial, the SDK's page and the debugging page do what they say."""

import re

import pytest

from arena import sdk
from arena.king.replay import Decision
from arena.sdk.loading import load_bot
from tests.end_to_end.pages import blocks, follow
from tests.support import ROOT


def test_the_tutorials_bot_beats_greedy_and_after_its_review_its_old_self(tmp_path):
    printed = follow(blocks("tutorial.md"), tmp_path)
    assert any("my-bot is better than greedy" in text for text in printed)
    assert "my-bot (new) is better than my-bot (old)" in printed[-1]


def test_the_turkish_tutorial_differs_only_at_the_table(tmp_path):
    english, turkish = blocks("tutorial.md"), blocks("tutorial.tr.md")
    own = [(en, tr) for en, tr in zip(english, turkish, strict=True) if en != tr]
    assert [tr.language for _, tr in own] == ["sh", "text", "sh"]
    assert all(tr.text == f"{en.text.strip()} --lang tr\n" for en, tr in own[::2])
    follow([tr for _, tr in own[:2]], tmp_path)


def test_the_debugging_page(tmp_path):
    assert "1 passed" in follow(blocks("debugging.md"), tmp_path)[-1]


def test_the_sdk_page(tmp_path):
    follow(blocks("sdk.md"), tmp_path)
    (record,) = sdk.self_play([load_bot(tmp_path / "searcher.py"), *["random"] * 3], [0])
    assert record.totals[0] == max(record.totals)


def test_the_sdk_page_names_all_that_is_public():
    page = (ROOT / "docs" / "sdk.md").read_text("utf-8")
    code = set(re.findall(r"\w+", " ".join(re.findall(r"`+[^`]+`+", page))))
    # These two are how the arena builds a view.
    of_a_view = {name for name in dir(sdk.View) if name[0] != "_"} - {"facts", "elapsed"}
    assert {*sdk.__all__, *of_a_view, *Decision._fields} - code == set()


def test_a_page_that_misquotes_its_output_fails(tmp_path):
    with pytest.raises(AssertionError):
        follow([("python", "print(1)"), ("text", "2")], tmp_path)
