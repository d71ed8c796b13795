"""Runs in stages, with real bots. test_staged_night.py pauses, kills and strikes."""

import json
import shutil
from collections import Counter
from hashlib import sha256

import pytest

from tests.end_to_end.small_bots import (
    PICKS,
    TERMS,
    TRUSTED,
    small_bots,
    table_of,
    verified_export,
)
from tests.support import arena, exported, made_once, write_tournament
from tests.tournament.verify.test_verify import change

STAGES = """
[[stages]]
name = "Eleme"
scheduler = "rounds"
schedule = { rounds = 2 }
advance = 5

[[stages]]
name = "Yarı final"
advance = 4

[[stages]]
name = "Final"
cycles = 2
"""
SETS = {"Eleme": range(3), "Yarı final": range(3, 8), "Final": range(8, 10)}


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    def play(folder):
        bots = small_bots(folder, dict(zip("abcdef", PICKS, strict=True)))
        file = write_tournament(folder, bots, STAGES, **TERMS)
        said = arena("run", file, "--workers=1", cwd=folder).stderr
        assert "Eleme is over. On to Yarı final: " in said

    return made_once(tmp_path_factory, "cup", play)


@pytest.fixture
def db(cup, tmp_path):
    return shutil.copy(cup / "arena.db", tmp_path)


def as_killed(db, sets, cuts):
    """Takes the store back to a moment that a real kill would seldom hit."""
    change(db, "UPDATE runs SET finished = NULL, counted_sets = NULL")
    change(db, "UPDATE stages SET went_on = '[]' WHERE number >= ?", cuts)
    change(db, "DELETE FROM sets WHERE number >= ?", sets)
    for table in ("records", "summaries"):
        change(db, f"DELETE FROM {table} WHERE number >= ?", 4 * sets)
    change(db, "DELETE FROM logs")


def test_the_best_go_on_with_their_scores_and_the_furthest_rank_first(db):
    records, scores, field, reached = exported(db), Counter(), set("abcdef"), {}
    for (stage, sets), advance in zip(SETS.items(), (5, 4, 0), strict=True):
        played = [record for record in records if record["index"] // 4 in sets]
        assert {bot for record in played for bot in record["seats"]} == field
        for record in played:
            scores.update(dict(zip(record["seats"], record["totals"], strict=True)))
        reached |= dict.fromkeys(field, stage)
        field = set(sorted(field, key=scores.get, reverse=True)[:advance])
    order = sorted(reached, key=lambda bot: (SETS[reached[bot]].start, scores[bot]), reverse=True)
    assert [(r["rank"], r["bot"], r["stage"], r["score"]) for r in table_of(db)["standings"]] == [
        (rank, bot, reached[bot], scores[bot]) for rank, bot in enumerate(order, 1)
    ]


def test_a_run_that_is_killed_just_before_a_cut_goes_on_to_the_same_records(cup, db):
    expected = exported(db)
    as_killed(db, sets=8, cuts=1)
    arena("verify", "--db", db, *TRUSTED, status=1)
    assert "Continuing" in arena("run", cup / "tournament.toml", "--db", db).stderr
    assert exported(db) == expected


@pytest.mark.parametrize(
    ("sets", "cuts", "counted", "last_stage"),
    [(3, 0, 3, "Eleme"), (3, 1, 3, "Eleme"), (6, 1, 3, "Eleme"), (9, 2, 9, "Final")],
)
def test_an_early_end_counts_a_cut_only_if_all_have_played_since(
    db, tmp_path, sets, cuts, counted, last_stage
):
    as_killed(db, sets, cuts)
    arena("end", "--db", db)
    table = table_of(db)
    assert (table["matches"], table["standings"][0]["stage"]) == (4 * counted, last_stage)
    assert "ended_in_stage" in [note["code"] for note in table["notes"]]
    arena("verify", "--db", db, *TRUSTED)
    verified_export(tmp_path, exported(db))


@pytest.mark.parametrize(("number", "name"), [(0, "Eleme"), (1, "Yarı final")])
def test_verify_finds_a_wrong_cut_in_an_export(db, tmp_path, number, name):
    records, cut = exported(db), table_of(db)["cuts"][number]
    for record in records:
        record["run"]["stages"][number]["went_on"][-1] = cut["went_out"][0]
    said = verified_export(tmp_path, records, status=1)
    assert f'The cut after "{name}" let through' in said
    assert f"the matches give {', '.join(cut['went_on'])}." in said


def test_verify_finds_a_bot_that_played_on_after_it_went_out(db, tmp_path):
    records, cut = exported(db), table_of(db)["cuts"][1]
    for record in records[-4:]:
        record["seats"][record["seats"].index(cut["went_on"][0])] = cut["went_out"][0]
    assert 'was out at the cut after "Yarı final"' in verified_export(tmp_path, records, status=1)


def test_verify_finds_a_favourite_that_was_put_through_the_cut(cup, db):
    assert "give each cut" in arena("verify", "--db", db, *TRUSTED).stdout
    cut = table_of(db)["cuts"][1]
    as_killed(db, sets=8, cuts=2)
    favoured = json.dumps([*cut["went_on"][:-1], *cut["went_out"]])
    change(db, "UPDATE stages SET went_on = ? WHERE number = 1", favoured)
    arena("run", cup / "tournament.toml", "--db", db)
    assert "let through" in arena("verify", "--db", db, *TRUSTED, status=1).stdout


def test_equal_bots_are_parted_by_a_lot_that_anyone_can_draw_again(tmp_path):
    stages = '[[stages]]\nname = "One"\nadvance = 4\n[[stages]]\nname = "Two"'
    bots = small_bots(tmp_path, dict.fromkeys("abcde", PICKS[0]))
    file = write_tournament(tmp_path, bots, stages, **TERMS, seed=None)
    assert "The lot" in arena("run", file, "--workers=1", cwd=tmp_path).stdout
    table = table_of(tmp_path / "arena.db")
    lots = {bot: f"lot:{table['commitment']}:0:{bot}".encode() for bot in bots}
    drawn = sorted(bots, key=lambda bot: sha256(lots[bot]).hexdigest())
    assert [(row["bot"], row["rank"]) for row in table["standings"]] == [
        *zip(drawn, (1, 1, 1, 1, 5), strict=True)
    ]
    verified_export(tmp_path, exported(tmp_path / "arena.db"))


def test_a_qualifier_against_a_baseline_leads_to_a_final_between_two(tmp_path):
    stages = """
        [[stages]]
        name = "Exam"
        scheduler = "baselines"
        schedule = { bots = ["staff"], rounds = 1 }
        advance = 2
        [[stages]]
        name = "Duel"
    """
    bots = small_bots(tmp_path, dict(zip(["staff", *"abc"], PICKS, strict=False)))
    arena("run", write_tournament(tmp_path, bots, stages, **TERMS), "--workers=1", cwd=tmp_path)
    rows = table_of(tmp_path / "arena.db")["standings"]
    assert [(row["stage"], row["matches"]) for row in rows] == [("Duel", 8)] * 2 + [("Exam", 4)]
    means = [row["baselines"]["staff"]["mean"] for row in rows]
    assert means[-1] == min(means)
    verified_export(tmp_path, exported(tmp_path / "arena.db"))
