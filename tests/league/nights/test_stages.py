"""A night's stages as they are typed, and as they are proposed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import Refusal
from arena.league.nights import house, proposal, stages
from arena.league.nights.estimate import estimate_night
from arena.league.nights.night_form import change_night, create_night
from arena.league.people import membership
from arena.model.tournament import Stage
from arena.store import nights
from tests.league.helpers import enrol, upload

TWO = (Stage("Ön eleme", "rounds", {"rounds": 3}, advance=4), Stage("Final", cycles=25))
AS_IN_A_FILE = """
[[stages]]
name = "Ön eleme"
scheduler = "rounds"
schedule = { rounds = 3 }
advance = 4   # so many go on

[[stages]]
name = "Final"
cycles = 25
"""


@pytest.mark.parametrize(
    "text",
    [
        "Ön eleme: rounds=3, advance=4; Final: cycles=25",
        "Ön eleme : Rounds = 3  advance = 4,\r\n\r\nFinal:cycles=25;",
        "\ufeff" + AS_IN_A_FILE.replace("\n", "\r\n"),
        '[{name="Ön eleme", scheduler="rounds", schedule={rounds=3}, advance=4},'
        '{name="Final", cycles=25}]',
    ],
)
def test_stages_are_read_however_they_are_written(text):
    assert stages.read(text) == TWO


@given(
    st.text("aİ :;,=[]{}\"'#.2", min_size=1, max_size=12).map(str.split).map(" ".join).filter(bool)
)
def test_stages_of_any_name_are_read_as_they_were_stored(name):
    against = Stage(name, "baselines", {"bots": ["easy", "2"], "rounds": 2}, advance=4)
    assert stages.read(stages.text_of([against, TWO[1]])) == (against, TWO[1])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("rounds=3, advance=4", "has no name"),
        ("A: 3 rounds; B", "Cannot read"),
        ("A: rounds=3; B", "Stage 1: .* how many bots go on"),
        ("A: advance=4; B: advance=8; C", "Stage 2: 8 bots cannot go on"),
        ("A: advance=4; a", "Stage 2: two stages are named"),
        ("A: advance=4; B: cycle=3", 'Stage 2: unknown key "cycle"'),
        ("A: scheduler=round, advance=4; B", "Stage 1: .*rounds"),
        ("A: bots=gredy, advance=4; B", "greedy"),
        ("A: scheduler=baselines, advance=4; B", "Stage 1: .*at least one baseline"),
        ("[[stages]\nname = 1", "not valid TOML"),
        ('name = "Final"\n[[stages]]\nname = "A"', "only the"),
    ],
)
def test_a_mistake_is_refused_as_it_is_typed_and_not_on_the_night(store, typed, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        create_night(store, {"name": "Final", "stages": typed})
    assert refused.value.field == "stages" and not nights.list_nights(store)


def test_stages_and_one_schedule_take_each_others_place(store):
    night = create_night(store, {"name": "A", "scheduler": "rounds", "schedule": "{rounds = 4}"})
    night = change_night(store, night.id, {"stages": AS_IN_A_FILE})
    assert night.typed == {"stages": stages.text_of(TWO), "cycles": "1"}
    with pytest.raises(Refusal, match="add stages="):
        change_night(store, night.id, {"cycles": "3"})
    assert not stages.of_night(change_night(store, night.id, {"cycles": "3", "stages": ""}).typed)


def test_a_stage_brings_in_the_bots_that_it_is_measured_against(store):
    for student in enrol(store, *"ABCDE"):
        upload(store, student)
    typed = "One: bots=greedy, random, rounds=2, advance=4; Two: cycles=3"
    night = create_night(store, {"name": "A", "stages": typed})
    assert house.named(night.typed) == ["greedy", "random"]
    assert estimate_night(store, night).tables == 5 * 2 * 2 + 3


def test_a_night_is_played_though_fewer_come_than_were_to_go_on(store):
    for student in enrol(store, *"ABCD"):
        upload(store, student)
    night = create_night(store, {"name": "A", "stages": "One: advance=12; Two: advance=8; Three"})
    assert estimate_night(store, night).tables == 3


@pytest.mark.slow
@pytest.mark.parametrize(("teams", "hours", "count"), [(6, 1, 2), (13, 2, 2), (41, 3, 3)])
def test_proposed_stages_fit_the_evening_and_use_most_of_it(store, teams, hours, count):
    for student in enrol(store, *map(str, range(teams))):
        upload(store, student)
    typed = {"end": f"{hours}h", "time_budget": "2s", "workers": "2"}
    night = create_night(store, {"name": "A", **typed})
    fit = proposal.propose(store, night, {})
    assert nights.get_night(store, night.id) == night
    staged = change_night(store, night.id, {"stages": stages.text_of(fit.stages)})
    estimate = estimate_night(store, staged)
    assert (len(fit.stages), fit.bots, fit.tables) == (count, teams, estimate.tables)
    assert 0.8 * hours * 3600 < estimate.worst_seconds <= hours * 3600


def test_a_proposal_leaves_room_for_teams_that_may_yet_upload(store):
    first, *rest = enrol(store, *"ABCDEFGH")
    membership.disqualify(store, first.team, "Left.")
    for student in rest[:6]:
        upload(store, student)
    for deadline, bots in (("2071-01-01 18:00", 7), ("", 7)):
        typed = {"deadline": deadline, "end": "9h"}
        assert proposal.propose(store, None, typed).bots == bots
    with pytest.raises(Refusal, match="This night has 2"):
        typed = {"deadline": "2021-01-01 18:00", "end": "9h", "house_bots": "greedy random"}
        proposal.propose(store, None, typed)


@pytest.mark.parametrize(("end", "cause"), [("", "Give the night an end"), ("1m", "more time")])
def test_a_proposal_needs_enough_time(store, end, cause):
    enrol(store, *"ABCDEF")
    with pytest.raises(Refusal, match=cause):
        proposal.propose(store, None, {"end": end})


def test_proposed_stages_are_named_in_the_organizers_language(store):
    enrol(store, *"ABCDEF")
    fit = proposal.propose(store, None, {"name": "Kupa", "end": "9h"}, language="tr")
    assert [stage.name for stage in fit.stages] == ["Eleme", "Final"]
