"""The ladder with real bots."""

import json

import pytest

from arena.errors import NotFound, Refusal, TooOften
from arena.league.ladder import challenges, own_sets, state
from arena.league.ladder.playing import play_ladder
from arena.league.ladder.progress import progress_of
from arena.league.ladder.standings import standings_of
from arena.league.people import membership
from arena.league.settings import change_settings, league_settings
from arena.league.work.ladder import Ladder
from arena.store import ladder_sets, people, runs
from arena.store.database import Store
from tests.league.helpers import line_bot, upload
from tests.league.ladder.played import ladder_db  # noqa: F401
from tests.support import arena

pytestmark = pytest.mark.slow


@pytest.fixture
def store(ladder_db):  # noqa: F811
    with Store(ladder_db) as opened:
        yield opened


def table(store):
    return standings_of(store, league_settings(store)).standings


def progress(store, team=1):
    return progress_of(store, people.get_team(store, team), for_staff=False, sets=100)


def new_version(store, bot, team=2):
    return upload(store, people.members(store, team)[0], bot)


def test_every_bot_gets_a_place_and_then_the_ladder_rests(store):
    places = table(store)
    assert {one.bot: one.version for one in places} == {
        **dict.fromkeys(("Ayşe", "Efe", "Oya", "Can"), 1),
        "staff": None,
    }
    assert [one.mean for one in places] == sorted((one.mean for one in places), reverse=True)
    assert all(one.interval[0] < one.mean < one.interval[1] and one.matches >= 32 for one in places)
    assert Ladder().wanted(store) == [] and "rests" in progress(store).status
    assert runs.list_runs(store) == []


def test_no_deal_comes_twice_and_a_team_gets_no_seed_and_no_others_words(store):
    sittings = [own_sets.sitting(store, 2, one.number) for one in progress(store, 2).sets]
    deals = [one.records[0].hands[0].deal for one in sittings]
    assert len(set(deals)) == len(deals) >= 8
    seen = json.dumps([[one.report().records, one.logs] for one in sittings])
    assert '"illegal"' in seen
    for private in ("my-secret", "my log", "staff words", runs.secret(store, sittings[0].run)):
        assert private not in seen


def test_a_new_version_is_played_first_and_compared_with_the_one_before(store):
    new_version(store, line_bot("legal[-1]"))
    assert Ladder().wanted(store) and "needs about 4 sets" in progress(store, 2).summary
    play_ladder(store, most_sets=5)
    own = progress(store, 2)
    assert [one.version for one in own.sets[:6]] == [2, 2, 2, 2, 2, 1]
    assert [one.version for one in own.versions] == [1, 2] and own.verdict
    assert (own.place.version, own.place.matches, own.versions[1].mean) == (2, 20, own.place.mean)


def test_a_bot_that_does_not_start_is_benched_and_changes_no_rating(store):
    before = {one.bot: one.matches for one in table(store) if one.bot != "Efe"}
    new_version(store, line_bot(setup="raise SystemExit('last words')"))
    play_ladder(store)
    own = progress(store, 2)
    assert own.sets[0].kind == "void" and "did not build or start" in own.benched
    assert {one.bot: one.matches for one in table(store)} == before
    assert not Ladder().wanted(store)
    arena("league", "ladder", "retry", "--db", store.path)
    assert Ladder().wanted(store)


def test_a_challenge_is_played_within_a_quota_and_changes_no_rating(store):
    before = table(store)
    change_settings(store, {"ladder_challenges": "1"})
    arena("league", "ladder", "challenge", "ayşe", " STAFF ", "--db", store.path)
    with pytest.raises(Refusal, match="already waiting"):
        challenges.ask(store, 1, ["staff"])
    play_ladder(store)
    latest = progress(store).sets[0]
    assert latest.kind == "challenge" and all(name.startswith("staff") for name in latest.opponents)
    assert table(store) == before
    with pytest.raises(TooOften, match="24 h"):
        challenges.ask(store, 1, ["Efe"])
    with pytest.raises(NotFound):
        own_sets.sitting(store, 2, latest.number)


@pytest.mark.parametrize(
    ("names", "cause"),
    [([], "one, two or three"), (["Efe"] * 4, "or three"), (["Ayşe"], "itself"), (["X"], "no bot")],
)
def test_a_challenge_that_cannot_be_played_is_refused(store, names, cause):
    with pytest.raises(Refusal, match=cause):
        challenges.ask(store, 1, names)


def test_a_disqualified_team_leaves_the_table_and_a_challenge_to_it_is_given_back(store):
    challenges.ask(store, 1, ["Efe"])
    membership.disqualify(store, 2, "Copied")
    assert "Efe" not in [one.bot for one in table(store)]
    play_ladder(store)
    assert progress(store).challenges_left == 10 and not Ladder().wanted(store)


def test_a_frozen_ladder_stays_as_it_is(store):
    before = table(store)
    change_settings(store, {"ladder_frozen": "yes"})
    new_version(store, line_bot("legal[-1]"))
    play_ladder(store)
    assert table(store) == before and not Ladder().wanted(store)
    with pytest.raises(Refusal, match="frozen"):
        challenges.ask(store, 1, ["Efe"])


def test_other_rules_have_their_own_ladder_and_the_old_one_is_kept(store):
    before = table(store)
    change_settings(store, {"ruleset": "classic"})
    assert table(store) == () and state.has_work(store, league_settings(store))
    change_settings(store, {"ruleset": "russian"})
    assert table(store) == before


def test_pruning_deletes_the_oldest_matches_and_logs_and_keeps_the_ratings(store):
    before, sets, limit = table(store), progress(store).sets, ladder_sets.kept_bytes(store) // 3
    ladder_sets.prune(store, limit, 100)
    play_ladder(store)
    kept = progress(store).sets
    assert 0 < ladder_sets.kept_bytes(store) <= limit and table(store) == before
    assert 0 < len(kept) < len(sets) and kept == sets[: len(kept)]
    with pytest.raises(NotFound, match="deleted"):
        own_sets.sitting(store, 1, sets[-1].number)
    ladder_sets.prune(store, 0, 100)
    for part in ("records", "summaries", "logs", "sets"):
        assert store.row(f"SELECT 1 FROM {part}") is None


def test_the_staff_see_it_all_from_the_command_line(store):
    change_settings(store, {"ladder_private": "yes"})
    shown = arena("league", "ladder", "show", "--db", store.path).stdout
    assert all(f"{one.mean:+.0f}" in shown for one in table(store)) and "baseline" in shown
    own = arena("league", "ladder", "team", "staff", "--format", "json", "--db", store.path)
    assert json.loads(own.stdout)["place"]["bot"] == "staff"
    assert "no team" in arena("league", "ladder", "team", "x", "--db", store.path, status=2).stderr
