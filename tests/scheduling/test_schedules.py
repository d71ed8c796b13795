"""Balance is counted here from the seats of the matches, apart from the code that reports it."""

from collections import Counter
from itertools import combinations, permutations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.builtin.schedulers import arena_schedulers
from arena.errors import InputError
from arena.scheduling.balance import balance_of, even_points, sets_to_count
from arena.scheduling.designs import develop
from arena.scheduling.search.bases import find_design
from arena.translation import say
from tests.ranking.fields import names, schedule

FIELDS = range(4, 65)
FEWEST_TABLES = {7: 7, 8: 14, 10: 15, 12: 33, 13: 13, 16: 20, 20: 95, 24: 138, 32: 248}


def meetings(groups, bots):
    met = Counter(frozenset(pair) for group in groups for pair in combinations(group, 2))
    return [met[frozenset(pair)] for pair in combinations(bots, 2)]


def follows(tables, bots):
    after = Counter((t.bots[seat - 1], t.bots[seat]) for t in tables for seat in range(4))
    return [after[pair] for pair in permutations(bots, 2)]


def groups(tables):
    return [table.bots for table in tables]


def leads(tables, bots):
    """After each table, how far the bot that has played most is ahead of the one that has least."""
    played = Counter(dict.fromkeys(bots, 0))
    for table in tables:
        played.update(table.bots)
        yield max(played.values()) - min(played.values())


@pytest.mark.parametrize("size", FIELDS)
@pytest.mark.slow
def test_the_round_robin_is_exactly_fair_and_as_small_as_can_be(size):
    tables, bots = schedule(size), names(size)
    assert len(set(meetings(groups(tables), bots))) == 1
    seats = Counter(
        place for t in tables for turn in range(4) for place in enumerate(t.seats(turn))
    )
    assert len(seats) == 4 * size
    assert len(set(seats.values())) == 1
    # With fewer tables, the sets or the meetings could not be shared out in whole numbers.
    least = next(n for n in range(1, 2000) if 4 * n % size == 6 * n % comb(size, 2) == 0)
    assert len(tables) == least == FEWEST_TABLES.get(size, least) <= comb(size, 2)


@pytest.mark.parametrize("size", FIELDS)
@pytest.mark.slow
def test_who_plays_after_whom_is_even(size):
    counts = follows(schedule(size), names(size))
    off = sum(abs(count - sum(counts) / len(counts)) >= 1 for count in counts)
    assert off <= {8: 8, 12: 12}.get(size, 6 if size % 12 in (0, 8) else 0)
    assert max(counts) - min(counts) <= 2


@pytest.mark.parametrize("size", FIELDS)
@pytest.mark.slow
def test_no_bot_gets_far_ahead_and_even_points_come_often(size):
    tables, bots = schedule(size), names(size)
    ahead = list(leads(tables, bots))
    assert max(ahead) <= 3
    points = [done for done, lead in enumerate(ahead, 1) if lead == 0]
    assert list(even_points(tables, bots)) == points
    longest = max(map(int.__sub__, points, [0, *points]))
    assert longest == balance_of(tables, bots).longest_uneven
    assert longest == size // 4 if size % 4 == 0 else longest <= size


@given(st.integers(4, 14), st.integers(2, 8))
@settings(max_examples=20)
@pytest.mark.slow
def test_each_cycle_has_the_same_tables_seated_anew(size, cycles):
    def ring(bots):
        return min(bots[turn:] + bots[:turn] for turn in range(4))

    tables, length = schedule(size, cycles=cycles), len(schedule(size))
    assert [table.cycle for table in tables] == sorted([*range(cycles)] * length)
    for earlier, later in zip(tables, tables[length:], strict=False):
        assert set(earlier.bots) == set(later.bots)
        assert ring(earlier.bots) != ring(later.bots)


@pytest.mark.parametrize("size", [4, 7, 8, 20])
def test_six_cycles_seat_any_field_exactly_evenly(size):
    assert len(set(follows(schedule(size, cycles=6), names(size)))) == 1


@pytest.mark.parametrize("size", [10, 13, 16, 20])
def test_the_search_still_finds_designs(size):
    tables = develop(find_design(size), size)
    assert len(tables) == FEWEST_TABLES[size]
    assert len(set(meetings(tables, range(size)))) == 1


@pytest.mark.parametrize("size", [4, 5, 8, 11])
def test_all_groups(size):
    tables = schedule(size, "all_groups")
    assert sorted(sorted(t.bots) for t in tables) == sorted(
        map(sorted, combinations(names(size), 4))
    )
    assert max(leads(tables, names(size))) <= 3


@pytest.mark.parametrize(
    ("size", "rounds", "sets", "pairs"),
    [
        (9, 3, 4, (1, 2)),
        (16, 5, 5, (1, 1)),
        (16, 7, 7, (1, 2)),
        (30, 5, 6, (0, 1)),
        (32, 8, 8, (0, 2)),
        (101, 8, 8, (0, 1)),
        (500, 8, 8, (0, 1)),
    ],
)
@pytest.mark.slow
def test_rounds_give_equal_matches_and_report_the_imbalance(size, rounds, sets, pairs):
    tables, bots = schedule(size, "rounds", rounds=rounds), names(size)
    assert Counter(bot for table in tables for bot in table.bots) == dict.fromkeys(bots, sets)
    met, balance = meetings(groups(tables), bots), balance_of(tables, bots)
    assert (min(met), max(met)) == pairs == balance.meetings
    assert balance.sets == (sets, sets)
    assert balance.longest_uneven <= size


def test_rounds_that_cannot_fill_tables_are_raised_with_a_warning(caplog):
    assert len(schedule(77, "rounds", rounds=1)) == 77
    assert "rounds = 1 is raised to 4" in caplog.text


@pytest.mark.parametrize("size", [4, 6, 13, 50])
def test_a_gauntlet_has_its_bot_at_every_table_and_the_field_equally_often(size):
    tables = schedule(size, "gauntlet", bot="B2", rounds=3)
    played = Counter(bot for table in tables for bot in table.bots)
    assert played.pop("b2") == len(tables)
    assert list(played.values()) == [3] * (size - 1)


@pytest.mark.parametrize(
    ("arguments", "keys", "said"),
    [
        ((65,), {}, 'at most 64 bots.*scheduler = "rounds"'),
        ((40, "all_groups"), {}, "91,390 tables"),
        ((501, "rounds"), {}, "at most 500 bots"),
        ((8, "rounds"), {"rounds": 0}, "rounds"),
        ((8, "gauntlet"), {"bot": "b11"}, "not in this tournament"),
        ((63, None, 10_000), {}, "cycles = 51 or fewer"),
    ],
)
def test_what_cannot_be_scheduled_is_refused_with_the_cure(arguments, keys, said):
    with pytest.raises(InputError, match=said):
        schedule(*arguments, **keys)


TOO_LONG = {
    "round_robin": (25, 2500, {}, "125.000"),
    "all_groups": (32, 3, {}, "107.880"),
    "rounds": (500, 5, {"rounds": 200}, "125.000"),
    "baselines": (126, 5, {"bots": names(1), "rounds": 200}, "125.000"),
    "gauntlet": (376, 5, {"rounds": 200}, "125.000"),
}


@pytest.mark.parametrize("name", [scheduler.name for scheduler in arena_schedulers()])
def test_too_long_a_schedule_is_refused_before_any_of_it_is_made(monkeypatch, name):
    for maker in (
        "builtin.schedulers.all_groups",
        "builtin.schedulers.reseated",
        "scheduling.rounds.round_groups",
        "scheduling.rounds.mixed_groups",
        # Last, or importing the module above would keep the stand-in for good.
        "scheduling.designs.balanced_groups",
    ):
        monkeypatch.setattr(f"arena.{maker}", lambda *_, **__: pytest.fail("tables are made"))
    size, cycles, keys, tables = TOO_LONG[name]
    with pytest.raises(InputError, match="a run has at most 100,000") as raised:
        schedule(size, name, cycles, **keys)
    assert f"{tables} masa" in say(raised.value.message, "tr")


@pytest.mark.parametrize(
    ("played", "counted"),
    [(range(14), 14), (range(7), 6), ({0, 1, 2, 4, 5}, 2), ({0}, 1), ({1, 2}, 0)],
)
def test_a_run_is_cut_at_the_last_even_point_before_a_gap(played, counted):
    assert sets_to_count(schedule(8), played, names(8)) == counted


def test_a_gauntlet_is_cut_where_the_field_has_played_equally_often():
    assert sets_to_count(schedule(10, "gauntlet"), range(8), names(10)) == 6
