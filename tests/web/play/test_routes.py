"""/play over HTTP, with its real back rooms."""

import pytest

from arena.league.settings import change_settings
from arena.web.play import limits
from tests.web.play.players import Player
from tests.web.portal.helpers import served, words

pytestmark = pytest.mark.slow


def test_a_form_or_a_move_that_is_sent_twice_counts_once(league):
    player = Player(league.visitor(), "no_tricks")
    again = player.visit.post("/play", data=player.form)
    assert again.headers["location"] == player.started.headers["location"]
    before = player.ask()
    after = player.move(before)
    assert after["turn"] > before["turn"]
    assert player.move(before) == player.ask() == after


def test_a_hint_values_every_legal_move_and_a_hand_ends_with_its_review(league):
    player = Player(league.visitor(), "trump")
    state, choices = player.ask(), []
    while state["phase"] != "over":
        if len(state["legal"]) > 1 and state["hand"]["plays"]:
            choices.append(state["legal"][0])
        if len(state["hand"]["plays"]) < 4:
            hint = player.ask("advise", turn=state["turn"])["hint"]
            assert list(hint["values"]) == state["legal"]
            assert hint["values"][hint["best"]] == max(hint["values"].values())
        state = player.move(state)
    advice = player.ask("advise", turn=state["turn"])
    assert [one["played"] for one in advice["review"] if one["play"]] == choices
    assert player.ask()["advice"] == advice


def test_what_cannot_be_done_is_refused_with_its_reason(league):
    player = Player(league.visitor(), "no_tricks")
    state = player.ask()
    for answer, reason in (
        (player.send("move", turn=state["turn"], move="<b>"), "There is no such card."),
        (player.send("move", turn=state["turn"], move="<b>", lang="tr"), "Böyle bir"),
        (player.send("advise", turn=99), "The game has moved on."),
        (player.visit.post(f"/api/play/{'0' * 24}?do=look"), "no longer kept"),
        (Player(player.visit, opponent="../random").started, "no such house bot"),
        (Player(player.visit, contract="poker").started, "no such contract"),
    ):
        assert answer.is_client_error and reason in words(answer)
    assert player.ask() == state


def test_a_game_outlives_the_server_and_keeps_the_rules_that_it_began_with(tmp_path, monkeypatch):
    with served(tmp_path / "arena.db") as league:
        change_settings(league.store, {"ruleset": "russian"})
        player = Player(league.visitor())
        state = player.move(player.ask())
        assert len(state["hand"]["dealt"]) == 8 and player.id in player.visit.get("/play").text
        change_settings(league.store, {"ruleset": "classic"})
    with served(tmp_path / "arena.db") as league:
        player.visit = league.visitor()
        assert player.ask() == state
        monkeypatch.setattr(limits, "GAMES_IN_PLAY", 1)
        refused = Player(player.visit).started
        assert refused.status_code == 429 and "Every table is taken" in words(refused)
