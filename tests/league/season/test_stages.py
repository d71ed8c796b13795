"""How a night with stages counts in the season."""

from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from arena.league.season.table import NightResult, Scoring, season_table
from arena.model.standings import Standing
from arena.ranking.corrections import without_struck

STAGES = ("Qualifier", "Semifinal", "Final")
# For each team, how far it went and its score.
RESULTS = st.lists(st.tuples(st.integers(0, 2), st.integers(-50, 50)), min_size=2, max_size=8)
SCORES = st.sampled_from(["total", "mean"])


def night(results, struck=(), weight=1):
    """Teams are called by their places in `results`."""
    order = sorted(results, reverse=True)
    rows = [
        Standing(
            order.index(own) + 1,
            str(team),
            own[1],
            4 * 3 ** own[0],
            0,
            0,
            0,
            own[1],
            stage=STAGES[own[0]],
        )
        for team, own in enumerate(results)
    ]
    rows = without_struck(sorted(rows, key=lambda row: row.rank), {str(t): "x" for t in struck})
    return NightResult(weight, {row.bot: row for row in rows})


def values(result, score="total"):
    totals = Scoring([result], score, None).totals()
    return [totals[str(team)] for team in range(len(totals))]


def test_a_finalist_that_is_beaten_keeps_the_best_score_of_those_it_outlasted():
    assert values(night([(2, 900), (2, -400), (1, 300), (1, -100), (0, 50), (0, -750)])) == [
        *(900, 300),
        *(300, 50),
        *(50, -750),
    ]


def test_a_struck_team_lifts_nobody():
    assert values(night([(1, 10), (0, 500), (0, -20)], struck=[1])) == [10, -20, -20]


@given(RESULTS, SCORES, st.sets(st.integers(0, 7)))
def test_going_further_or_ranking_higher_never_counts_for_less(results, score, struck):
    result = night(results, struck)
    counted = values(result, score)
    missed, _ = Scoring([result], score, None).add_up([None])
    for one, other in permutations(range(len(results)), 2):
        if one not in struck and (other in struck or results[one] >= results[other]):
            assert counted[one] >= counted[other]
        if one not in struck:
            assert counted[one] >= missed


@given(RESULTS)
def test_nobody_counts_for_less_than_their_score_and_the_first_out_for_no_more(results):
    first = min(results)[0]
    for (stage, score), counted in zip(results, values(night(results)), strict=True):
        assert counted == score if stage == first else counted >= score


@given(RESULTS, st.integers(-50, 50), SCORES, st.sampled_from([None, 1]))
def test_of_two_teams_that_were_level_the_one_that_went_further_is_not_behind(
    results, before, score, best
):
    level = night([(0, before)] * len(results), weight=2)
    ranks = {row.bot: row.rank for row in season_table([level, night(results)], score, best)}
    for one, other in permutations(range(len(results)), 2):
        if results[one][0] > results[other][0]:
            assert ranks[str(one)] <= ranks[str(other)]
