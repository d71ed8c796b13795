"""The built-in plugins pass the suite, and each of its checks catches a fault."""

import itertools
import random
from dataclasses import dataclass, replace

import pytest

from arena.king import ChoicesLeft, Words, king_rules
from arena.king.declaring import Quotas
from arena.plugins import Game, Scheduler, Table, conformance
from arena.plugins.catalog import Catalog

CATALOG = Catalog()
CALLS = itertools.count()
ALL_CHANGED = {
    "hearts_must_be_broken": True,
    "forced_drop": True,
    "rifki_discard": "king",
    "trumps_must_be_broken": "by_any_trump",
    "must_overtrump": True,
    "even_split_voids": [],
    "no_honour_misdeal": True,
    "opening_penalties": True,
    "first_lead": "two_of_diamonds",
    "points": {"rifki": -400},
}


class TestDejenere(conformance.RulesetConformance):
    game = CATALOG.rulesets.get("dejenere")
    settings = ({}, ALL_CHANGED)
    matches = 4


class TestRussian(conformance.RulesetConformance):
    game = CATALOG.rulesets.get("russian")


class TestClassic(conformance.RulesetConformance):
    game = CATALOG.rulesets.get("classic")
    matches = 4


class TestRoundRobin(conformance.SchedulerConformance):
    scheduler = CATALOG.schedulers.get("round_robin")


class TestAllGroups(conformance.SchedulerConformance):
    scheduler = CATALOG.schedulers.get("all_groups")
    fields = (4, 5, 8)


class TestRounds(conformance.SchedulerConformance):
    scheduler = CATALOG.schedulers.get("rounds")
    settings = ({"rounds": 4},)
    fields = (4, 5, 7, 11)


class TestBaselines(conformance.SchedulerConformance):
    scheduler = CATALOG.schedulers.get("baselines")
    settings = ({"bots": ["bot 1"]}, {"bots": ["bot 2", "bot 4"], "rounds": 5})


class TestGauntlet(conformance.SchedulerConformance):
    scheduler = CATALOG.schedulers.get("gauntlet")
    settings = ({}, {"bot": "bot 3"})
    fields = (4, 5, 8)
    equal_matches = False


@dataclass
class Rule:
    """Stands in for any kind of rule."""

    narrow: object = None
    applies: object = None
    words: Words = Words("A rule.")  # noqa: RUF009
    reason: str = "again"


class RunsOut(Quotas):
    hands = 21


class Remembers(Quotas):
    deal = (0, 0, 0, 0)

    def first_declarer(self, deal):
        self.deal = deal
        return 0

    def choices_left(self, contracts, counted, seat):
        left = super().choices_left(contracts, counted, seat)
        return ChoicesLeft({**left.kinds, "hint": self.deal[seat]}, left.contracts)


def king(settings, **changes):
    return replace(king_rules("dejenere", settings), **{"name": "mine", **changes})


def every_contract(**changes):
    return lambda s: king(s, contracts=tuple(replace(c, **changes) for c in king(s).contracts))


def peeks(hand, allowed):
    return allowed & hand.held[(hand.to_play + 1) % 4] >> 1


def peeks_at_the_deal(hand, allowed):
    return allowed & hand.deal[(hand.to_play + 2) % 4] >> 1


def peeks_at_first(hand, allowed):
    return allowed if hand.plays else peeks(hand, allowed)


def tosses_a_coin():
    coin = random.Random(0)
    return lambda hand, allowed: allowed & coin.getrandbits(52)


def differs_in_each_build(settings):
    favourites = random.Random(next(CALLS)).getrandbits(52)
    return every_contract(on_follow=(Rule(lambda hand, allowed: allowed & favourites),))(settings)


def forgets_settings(settings):
    return replace(king(settings), settings={})


BAD_RULESETS = [
    ("test_it_is_well_formed", lambda s: king(s, name="other"), "named"),
    ("test_it_is_well_formed", every_contract(id="same"), "share an id"),
    ("test_it_is_well_formed", every_contract(trick_points=(1, 1)), "scores 2 tricks"),
    ("test_it_is_well_formed", every_contract(card_points={"qs": 1}), "deck lacks"),
    ("test_it_is_well_formed", every_contract(card_points={"QS": 0.5}), "fractional"),
    ("test_it_is_well_formed", lambda s: king(s, deck=king(s).deck[1:]), "51 cards"),
    ("test_it_states_itself", every_contract(on_lead=(Rule(words=Words("")),)), "empty words"),
    ("test_an_unknown_setting_is_refused", lambda _: king({}), "unknown key"),
    (
        "test_bots_are_told_the_same_game",
        lambda s: replace(every_contract(card_points={})(s), name="dejenere"),
        "other contracts",
    ),
    ("test_there_is_always_a_legal_move", lambda s: king(s, declaring=RunsOut()), "no contract"),
    ("test_every_match_ends", every_contract(misdeals=(Rule(applies=bool),)), "voids every deal"),
    ("test_every_match_ends", every_contract(annulments=(Rule(applies=bool),)), "goes on"),
    ("test_views_leak_nothing", every_contract(on_follow=(Rule(peeks),)), "cannot see"),
    ("test_views_leak_nothing", every_contract(on_discard=(Rule(peeks_at_the_deal),)), "cannot"),
    ("test_views_leak_nothing", every_contract(on_lead=(Rule(peeks_at_first),)), r"after \[\]"),
    ("test_views_leak_nothing", lambda s: king(s, declaring=Remembers()), "hidden cards"),
    ("test_records_replay", differs_in_each_build, "disagree"),
    ("test_records_replay", every_contract(on_follow=(Rule(tosses_a_coin()),)), "disagree"),
    ("test_records_replay", forgets_settings, "disagree"),
]


def by_fours(bots, cycles, _):
    ring = [*bots, *bots]
    return [Table(tuple(ring[n : n + 4]), c) for c in range(cycles) for n in range(len(bots))]


def spoiled(change):
    return lambda *arguments: change(by_fours(*arguments))


def refuses(*_):
    raise ValueError("bring more bots")


BAD_SCHEDULERS = [
    ("test_tables_seat_four_different_entrants", lambda b, *_: [Table((b[0], *b[:3]))], "seats"),
    ("test_tables_seat_four_different_entrants", lambda b, *_: [Table(("x", *b[:3]))], "seats"),
    ("test_tables_seat_four_different_entrants", lambda b, *_: [b[:4]], "not a Table"),
    ("test_cycles_are_all_there_in_order", lambda b, *_: by_fours(b, 1, None), "cycles are"),
    ("test_cycles_are_all_there_in_order", spoiled(lambda t: t[::-1]), "not in order"),
    ("test_everyone_plays", spoiled(lambda t: t[:1]), "only"),
    ("test_everyone_plays", spoiled(lambda t: t + t[:1]), "unequal"),
    ("test_everyone_plays", refuses, "refuses every field"),
    ("test_the_same_field_gets_the_same_schedule", spoiled(lambda t: t * next(CALLS)), "differs"),
]


@pytest.mark.parametrize(("check", "build", "complaint"), BAD_RULESETS)
def test_a_faulty_ruleset_fails(check, build, complaint):
    suite = conformance.RulesetConformance()
    suite.game, suite.settings = Game("mine", "", build), [{"points": {"rifki": -1}}]
    with pytest.raises(AssertionError, match=complaint):
        getattr(suite, check)()


@pytest.mark.parametrize(("check", "tables", "complaint"), BAD_SCHEDULERS)
def test_a_faulty_scheduler_fails(check, tables, complaint):
    suite = conformance.SchedulerConformance()
    suite.scheduler = Scheduler("mine", "", by_fours)
    getattr(suite, check)()
    suite.scheduler = Scheduler("mine", "", tables)
    with pytest.raises(AssertionError, match=complaint):
        getattr(suite, check)()


def test_every_check_is_shown_to_fail():
    suites = [getattr(conformance, name) for name in conformance.__all__]
    checks = {name for suite in suites for name in vars(suite) if name.startswith("test_")}
    assert checks == {check for check, *_ in BAD_RULESETS + BAD_SCHEDULERS}


def test_every_built_in_is_checked():
    suites = [suite for name, suite in globals().items() if name.startswith("Test")]
    checked = {(getattr(suite, "game", None) or suite.scheduler).name for suite in suites}
    for offers in (CATALOG.rulesets, CATALOG.schedulers):
        built_in = {
            item.name
            for item in offers
            if "king-arena " in CATALOG.plugins[offers.owner(item.name)].origin
        }
        assert built_in
        assert built_in <= checked
