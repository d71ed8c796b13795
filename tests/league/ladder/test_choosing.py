"""Who plays next, and what the ratings then say, among simulated bots of known strength."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.league.ladder.choosing import AHEAD_WHEN_NEW, Chooser, Contender
from arena.ranking.strengths import FEWEST_SETS
from arena.store.ladder_challenges import Challenge
from arena.store.ladder_ratings import Rating
from benchmarks.ladder.coverage import BASELINES, Simulation, coverage


def settled(teams=10, sets=60, spread=300):
    ladder = Simulation(teams, spread, seed=1)
    for _ in range(sets):
        ladder.play_set()
    return ladder


def rated(team, strength=0.0, sets=20, margin=50.0):
    return Contender(team, team == 0, Rating(team, True, sets, sets, strength, strength, margin))


def choose(field, challenges=(), seed=0, enough=200):
    return Chooser(field, {}, 1, Random(seed)).choose(enough, challenges)


def test_a_new_version_is_played_first_beside_a_baseline_and_starts_afresh():
    ladder = settled()
    old = ladder.active[5]
    new = ladder.upload(5, ladder.strengths[old] + 2000)
    for table in (ladder.play_set() for _ in range(FEWEST_SETS)):
        assert new in table and old not in table
        assert any(ladder.teams[version] < BASELINES for version in table)
    ladder.rate()
    now, before = ladder.ratings[new], ladder.ratings[old]
    assert (now.sets, now.earlier, now.verdict, now.best) == (FEWEST_SETS, old, 1, 1)
    assert not before.listed and before.margin


@pytest.mark.parametrize(("change", "verdict"), [(-2000, -1), (0, 0)])
def test_a_version_is_called_worse_only_when_that_is_shown(change, verdict):
    ladder = settled()
    new = ladder.upload(5, ladder.strengths[ladder.active[5]] + change)
    for _ in range(12):
        ladder.play_set()
    assert ladder.ratings[new].verdict == verdict


def test_the_least_certain_plays_next_among_its_neighbours():
    field = [rated(team, 200.0 * team) for team in range(30)]
    field[20] = rated(20, 4000.0, sets=6, margin=90.0)
    for seed in range(20):
        choice = choose(field, seed=seed)
        teams = sorted(one.team for one in choice.table)
        assert list(choice.turns) == [20] and 20 in teams
        assert teams[0] == 0 and all(16 <= team <= 24 for team in teams[1:])


def test_in_a_close_field_every_bot_is_a_neighbour():
    field = [rated(team, team, sets=20 - (team == 29)) for team in range(30)]
    met = {one.team for seed in range(100) for one in choose(field, seed=seed).table}
    assert met == set(range(30))


def test_sets_that_agree_by_luck_do_not_end_a_bots_turns():
    field = [*map(rated, range(8)), rated(8, sets=4, margin=1.0)]
    assert list(choose(field).turns) == [8]


@pytest.mark.slow
def test_uploading_often_buys_no_more_than_a_fair_share():
    ladder, seats, sets = settled(teams=18), Counter(), 200
    for _ in range(sets):
        ladder.upload(5)
        seats.update(ladder.teams[version] for version in ladder.play_set())
    # A set has four seats, so an even share is a fifth of them. It may be that far ahead of it.
    assert seats[5] <= sets / 5 + AHEAD_WHEN_NEW
    assert len(seats) == 20


def test_the_ladder_rests_when_all_have_enough_but_still_plays_a_challenge():
    field, asked = list(map(rated, range(6))), Challenge(1, 3, (4,), 0.0, "waiting")
    assert choose(field, enough=20) is None
    assert [one.team for one in choose(field, [asked], enough=20).table] == [3, 4, 4, 4]


@given(st.lists(st.integers(0, 30), min_size=2, max_size=12), st.integers(0, 99))
def test_a_table_has_four_seats_and_as_many_different_bots_as_there_are(played, seed):
    field = [
        rated(team, sets=sets)
        if sets >= FEWEST_SETS
        else Contender(team, False, Rating(team), sets)
        for team, sets in enumerate(played)
    ]
    seats = Counter(one.team for one in choose(field, seed=seed).table)
    assert seats.total() == 4 and len(seats) == min(4, len(field)) and max(seats.values()) <= 2


@pytest.mark.slow
def test_the_intervals_hold_the_truth_though_the_ladder_chooses_the_tables():
    # So few ladders leave the share itself uncertain by two points. The benchmark has more.
    assert 0.92 <= coverage(teams=16, spread=200, ladders=6)["all"] <= 0.98
