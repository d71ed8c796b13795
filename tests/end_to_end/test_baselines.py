"""Runs against baselines, with real bots."""

import subprocess
from collections import Counter
from statistics import fmean, stdev

import pytest

from arena.store import matches, runs
from arena.store.database import Store
from tests.end_to_end.small_bots import (
    PICKS,
    TERMS,
    TRUSTED,
    small_bots,
    table_of,
    verified_export,
)
from tests.end_to_end.test_recovery import stored_sets
from tests.support import ARENA, arena, exported, made_once, wait_until, write_tournament

CLASS = {"staff": PICKS[0], "copy": PICKS[0], "Ayşe": PICKS[1], "easy": PICKS[2]}


def graded(folder, picks, against='["staff", "easy"]', rounds=2, **keys):
    schedule = f"[schedule]\nbots = {against}\nrounds = {rounds}"
    bots = small_bots(folder, picks)
    return write_tournament(folder, bots, schedule, scheduler="baselines", **TERMS, **keys)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    def play(folder):
        arena("run", graded(folder, CLASS), "--workers=1", cwd=folder)

    return made_once(tmp_path_factory, "against-baselines", play) / "arena.db"


def rows_of(db):
    return {row["bot"]: row for row in table_of(db)["standings"]}


def test_a_copy_of_a_baseline_scores_exactly_zero_and_baselines_have_no_rank(db):
    rows = rows_of(db)
    assert set(rows) == {"copy", "Ayşe"}
    zero = {"mean": 0, "interval": [0, 0], "verdict": "not shown", "matches": 8}
    assert rows["copy"]["baselines"]["staff"] == zero != rows["copy"]["baselines"]["easy"]


def test_a_figure_is_the_mean_of_the_bots_own_sets_with_students_interval(db):
    sets = Counter()
    for record in exported(db):
        if {"Ayşe", "easy"} <= set(record["seats"]):
            # The short game does not add up to 0, so a copy would have the table's mean.
            own = record["totals"][record["seats"].index("Ayşe")] - fmean(record["totals"])
            sets[record["set"]] += own / 4
    mean, margin = fmean(sets.values()), 12.706 * stdev(sets.values()) / 2**0.5
    result = rows_of(db)["Ayşe"]["baselines"]["easy"]
    assert margin and result["mean"] == round(mean, 2)
    assert result["interval"] == pytest.approx([mean - margin, mean + margin], abs=0.01)


def test_a_classmate_changes_nobodys_figure(db, tmp_path):
    # It comes first, and has the name that a baseline's copy would have had.
    arena("run", graded(tmp_path, {"staff 2": PICKS[3], **CLASS}), "--workers=2", cwd=tmp_path)
    before, after = rows_of(db), rows_of(tmp_path / "arena.db")
    assert set(after) == {"staff 2", *before}
    for bot in before:
        for figure in ("score", "mean", "interval", "baselines"):
            assert after[bot][figure] == before[bot][figure]


def test_all_play_the_same_deals_and_no_process_meets_one_twice(db):
    deals, meetings = {"copy": [], "Ayşe": []}, Counter()
    with Store(db) as store:
        run = runs.find_run(store, None)
        for record in matches.records(store, run):
            cards = str(record.hands[0].deal)
            for bot in record.seats:
                deals.get(bot, []).append(cards)
                ((_, log),) = matches.logs(store, run, bot, record.index)
                (process,) = set(log.split())
                meetings[process, cards] += 1
    assert deals["copy"] == deals["Ayşe"] and len(set(deals["copy"])) == 4
    assert list(meetings.values()) == [1] * 4 * 32


def test_verify_holds_every_bot_to_the_same_deals(db, tmp_path):
    records = exported(db)
    assert "Against easy" in verified_export(tmp_path, records)
    # Each match is sound, but Ayşe plays her first set a second time, in place of another.
    own = [record for record in records if {"Ayşe", "staff"} <= set(record["seats"])]
    for first, second in zip(own[:4], own[4:], strict=True):
        second.update({key: first[key] for key in ("deals", "hands", "totals")})
    assert '"Ayşe" did not meet the baselines on the same deals' in verified_export(
        tmp_path, records, status=1
    )


def test_no_record_is_shown_until_the_run_has_ended_even_after_a_kill(tmp_path):
    picks = {name: CLASS[name] for name in ("staff", "copy", "Ayşe")}
    file, db = graded(tmp_path, picks, '"staff"', rounds=200, seed=None), tmp_path / "arena.db"
    command = [*ARENA, "run", file, "--db", db, "--workers=1"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as coordinator:
        try:
            wait_until(lambda: stored_sets(db) >= 1, "a set is stored")
        finally:
            coordinator.kill()
    readers = [
        ["export", "--format=jsonl"],
        ["logs", "--bot=copy"],
        ["replay", *TRUSTED],
        ["review", "--bot=copy"],
    ]
    for reader in readers:
        refused = arena(*reader, "--db", db, status=2)
        assert "same deals" in refused.stderr and not refused.stdout
    assert "has not finished" in arena("verify", "--db", db, *TRUSTED, status=1).stderr
    assert rows_of(db)["copy"]["matches"] >= 4
    arena("end", "--db", db)
    assert exported(db)[0]["hands"]
    arena("verify", "--db", db, *TRUSTED)
