import json
import textwrap
import tomllib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.config.play import Clocks
from arena.tournament.planning.budget import propose
from arena.tournament.planning.plan import Pace, plan_of
from arena.tournament.planning.stages import propose_stages, stages_for
from tests.ranking.fields import CATALOG, names, tournament
from tests.support import arena, write_bot, write_tournament


def planned(file, *arguments):
    return json.loads(arena("plan", file, "--format", "json", *arguments).stdout)


def steady(size, seconds):
    return Pace(dict.fromkeys(names(size), seconds), dict.fromkeys(names(size), 0))


@pytest.mark.slow
def test_the_plan_is_what_the_run_plays(night):
    plan = planned(night.db.with_name("tournament.toml"))
    assert plan["matches"] == len(night.records)
    assert plan["tables"] == [record["seats"] for record in night.records[::4]]


@pytest.mark.slow
def test_it_shows_size_balance_and_the_worst_case_and_plays_nothing(tmp_path):
    file = write_tournament(tmp_path, dict.fromkeys(names(7), "random"), time_budget="10s")
    shown = arena("plan", file, "--no-trial", "--workers", 7, cwd=tmp_path).stdout
    for part in ("7 tables, 28 matches", "16 matches, 4 in each seat", "2 tables: exactly even"):
        assert part in shown
    assert "3 min on 7 workers" in shown
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    ("clocks", "a_match"),
    [
        (Clocks(move=0.5), 20 * 49 * 0.5 + 1),
        (Clocks(move=0.5, bank=2), 20 * 49 * 0.5 + 8 + 1),
        (Clocks(move=0.5, budget=30), 121),
        (Clocks(move=None, budget=30), 121),
    ],
)
def test_the_worst_case_is_that_of_the_busiest_worker(clocks, a_match):
    plan = plan_of(replace(tournament(7), clocks=clocks), CATALOG, workers=2)
    assert plan.worst_seconds() == 4 * 4 * a_match


@given(st.floats(0, 30), st.floats(0, 10), st.floats(0.001, 1))
@settings(max_examples=20)
def test_the_estimate_is_never_above_the_worst_case(a_match, a_start, move):
    plan = plan_of(replace(tournament(5), clocks=Clocks(move=move)), CATALOG, workers=2)
    pace = Pace(dict.fromkeys(names(5), a_match), dict.fromkeys(names(5), a_start))
    worst = plan.worst_seconds(pace=pace)
    assert worst >= plan.likely_seconds(pace) and worst >= plan.worst_seconds() + 5 * a_start


def test_a_proposed_time_budget_leaves_time_to_start_the_bots():
    pace = Pace(dict.fromkeys(names(8), 1), dict.fromkeys(names(8), 2))
    proposal = propose(plan_of(tournament(8), CATALOG, workers=2), CATALOG, 900, pace)
    proposed = tournament(8, proposal.scheduler, proposal.cycles, **proposal.schedule)
    bounded = replace(proposed, clocks=Clocks(budget=proposal.time_budget))
    assert plan_of(bounded, CATALOG, workers=2).worst_seconds(pace=pace) == pytest.approx(900)


def test_the_estimate_is_all_the_bots_time_shared_among_the_workers():
    assert plan_of(tournament(8), CATALOG, workers=2).likely_seconds(steady(8, 3)) == 56 * 12 / 2


@pytest.mark.slow
def test_the_trial_finds_the_slow_bot_and_names_the_broken_one(tmp_path):
    slow = write_bot(tmp_path / "slow", "time.sleep(0.1)\nreturn view.legal[0]", "import time")
    broken = write_bot(tmp_path / "broken", setup="import nothing_of_this_name")
    file = write_tournament(
        tmp_path, {"slow": slow, "broken": broken, "a": "random", "b": "random"}
    )
    done = arena("plan", file, "--format", "json", "--trial")
    assert '"broken" does not start' in done.stderr
    # It sleeps over at least 100 cards in each of four matches.
    assert json.loads(done.stdout)["likely_seconds"] > 40


@pytest.mark.slow
@given(
    st.sampled_from([4, 7, 13, 16]),
    st.sampled_from(["round_robin", "all_groups", "rounds", "gauntlet"]),
    st.integers(10, 3000),
)
@settings(max_examples=10)
def test_a_proposal_fits_and_is_the_schedule_that_it_promises(size, scheduler, budget):
    pace, plan = steady(size, 1), plan_of(tournament(size, scheduler), CATALOG, workers=2)
    proposal = propose(plan, CATALOG, budget, pace)
    if proposal is None:
        assert budget * 0.85 < plan.likely_seconds(pace, sets=size)
        return
    proposed = tournament(size, proposal.scheduler, proposal.cycles, **proposal.schedule)
    taken = plan_of(proposed, CATALOG, workers=2)
    assert len(taken.tables) == proposal.tables
    assert budget / 4 < taken.likely_seconds(pace) <= budget
    assert (proposal.scheduler == "gauntlet") == (scheduler == "gauntlet")
    if proposal.time_budget:
        bounded = replace(proposed, clocks=Clocks(budget=proposal.time_budget))
        assert plan_of(bounded, CATALOG, workers=2).worst_seconds() == pytest.approx(budget)


@pytest.mark.slow
def test_the_proposed_lines_can_be_pasted_into_the_file(tmp_path):
    bots = dict.fromkeys(names(20), "random")
    file = write_tournament(tmp_path, bots, time_budget="10s")
    shown = arena("plan", file, "--no-trial", "--workers", 4, "--budget", "30m").stdout
    keys = tomllib.loads(
        textwrap.dedent(shown[shown.index("    scheduler =") : shown.index("To ")])
    )
    assert keys == {
        "scheduler": "rounds",
        "cycles": 1,
        "end_time": "30m",
        "schedule": {"rounds": 8},
    }
    del keys["schedule"]
    write_tournament(tmp_path, bots, "[schedule]\nrounds = 8", time_budget="10s", **keys)
    assert 25 * 60 < planned(file, "--workers", 4)["worst_seconds"] <= 30 * 60


@pytest.mark.slow
def test_a_budget_that_nothing_fits_says_what_to_change(tmp_path):
    file = write_tournament(tmp_path, dict.fromkeys("abcde", "random"))
    assert "Allow more time" in arena("plan", file, "--no-trial", "--budget", "1m").stdout
    assert '--budget: "90" has no unit' in arena("plan", file, "--budget", "90", status=2).stderr


def test_64_tables_for_32_bots_are_the_stages_that_the_manual_measures():
    stages, tables = stages_for(32, 64)
    shape = [(stage.schedule.get("rounds", stage.cycles), stage.advance) for stage in stages]
    assert (shape, tables) == ([(3, 12), (5, 4), (25, None)], 64)


@given(st.integers(4, 45), st.sampled_from([60, 600, 1800]))
@settings(max_examples=10)
@pytest.mark.slow
def test_proposed_stages_fit_and_are_the_schedule_that_they_promise(size, budget):
    pace, flat = steady(size, 1), tournament(size, "rounds", rounds=4)
    proposal = propose_stages(plan_of(flat, CATALOG, workers=2), CATALOG, budget, pace)
    if proposal is None:
        assert size < 6 or budget < 1800
        return
    taken = plan_of(replace(flat, stages=proposal.stages), CATALOG, workers=2)
    assert len(taken.tables) == proposal.tables
    assert budget / 2 < taken.likely_seconds(pace) <= budget * 0.85


@pytest.mark.slow
def test_the_proposed_stages_can_be_pasted_into_the_file(tmp_path):
    bots = dict.fromkeys(names(32), "random")
    file = write_tournament(tmp_path, bots, time_budget="10s")
    shown = arena("plan", file, "--no-trial", "--workers", 2, "--budget", "2h").stdout
    stages = shown[shown.index("    [[stages]]") :]
    write_tournament(tmp_path, bots, stages, time_budget="10s")
    plan = planned(file, "--workers", 2)
    assert [stage["advance"] for stage in plan["stages"]] == [12, 4, None]
    assert 110 * 60 < plan["worst_seconds"] <= 120 * 60
