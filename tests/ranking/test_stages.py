"""Cuts and results against baselines, from made-up scores."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.king.records import RunFacts, StageFacts
from arena.model.summary import MatchSummary
from arena.ranking import formats
from arena.ranking.against import Sheet
from arena.ranking.stages import lot
from arena.ranking.table import build_standings
from tests.ranking.fields import CATALOG

BOTS = tuple("abcd")


def table(sets, stages, ranking="score", **facts):
    """The four bots play every set, each of whose matches has the given totals."""
    played = [MatchSummary(n, BOTS, sets[n // 4]) for n in range(4 * len(sets))]
    run = RunFacts("hash", stages=stages, **facts)
    return build_standings(played, BOTS, CATALOG.rankings.get(ranking), run)


def cut_after(sets, ranking="score"):
    """Two go on, after a first stage of one set that all came through."""
    stages = (StageFacts("One", 1, 4, BOTS), StageFacts("Two", len(sets) - 1, 2))
    return table(sets, (*stages, StageFacts("Three", 1)), ranking).cuts[-1]


@pytest.mark.parametrize(
    ("ranking", "sets", "second", "settled_by"),
    [
        ("cikar", [(90, 10, -50, -50), (90, 10, 90, -190)], "b", None),
        ("cikar", [(90, 10, 20, -120), (90, 10, 10, -110)], "c", "score"),
        ("score", [(90, 30, 10, -130), (90, 10, 30, -130)], "c", "stage"),
        ("score", [(90, 10, 30, -130), (90, 30, 10, -130)], "b", "stage"),
        ("score", [(90, 10, 10, -110)] * 2, min("bc", key=lambda b: lot("hash", 1, b)), "lot"),
    ],
)
def test_a_cut_goes_by_points_then_score_then_the_stage_then_lot(ranking, sets, second, settled_by):
    cut = cut_after(sets, ranking)
    assert (cut.went_on, cut.settled_by) == (("a", second), settled_by)
    assert bool(cut.tied) == bool(settled_by)


@pytest.mark.parametrize(("gap", "near"), [(200, ()), (2, ("b", "c"))])
def test_a_cut_may_have_been_luck_only_if_the_data_cannot_part_the_bots_at_it(gap, near):
    sets = [(900, gap + swing, -gap - swing, -900) for swing in (30, -30) * 4]
    stages = (StageFacts("One", 8, 2, ("a", "b")), StageFacts("Two", 1))
    standings = table(sets, stages)
    assert standings.cuts[0].near == near
    assert [row.bot for row in standings.rows if row.near_cut] == list(near[1:])
    assert ("cut_luck" in [note.code for note in standings.notes]) == bool(near)
    assert ("One ?" in [row[2] for row in formats.to_sheet(standings).rows]) == bool(near)


@given(
    st.lists(st.tuples(*[st.integers(-2, 2)] * 4), min_size=2, max_size=4), st.permutations(BOTS)
)
def test_a_bot_that_went_further_ranks_higher_whatever_it_scores(sets, order):
    stages = (StageFacts("One", 1, 2, tuple(order[:2])), StageFacts("Two", len(sets) - 1))
    rows = table(sets, stages, seed="told").rows
    assert [row.stage for row in rows] == ["Two", "Two", "One", "One"]
    assert {row.bot for row in rows[:2]} == set(order[:2])
    assert rows[0].score >= rows[1].score and rows[2].score >= rows[3].score and rows[2].rank == 3


@pytest.mark.parametrize(
    ("means", "mean", "interval", "verdict"),
    [
        ([], None, None, "not shown"),
        ([500], 500, None, "not shown"),
        ([90, 100, 110], 100, (75.16, 124.84), "better"),
        ([-90, -100, -110], -100, (-124.84, -75.16), "worse"),
        ([0, 100, 200], 100, (-148.43, 348.43), "not shown"),
    ],
)
def test_a_verdict_needs_the_whole_interval_on_one_side(means, mean, interval, verdict):
    result = Sheet([means, [1, 2, 3, 4]]).results(4)[0]
    assert (result.mean, result.interval, result.verdict) == (mean, interval, verdict)
