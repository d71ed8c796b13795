"""Setting up positions, and drawing house rules at random."""

from random import Random

from hypothesis import strategies as st

from arena.king import DECK, Choice, Hand, Match, king_rules
from arena.king.house_rules import DEJENERE, EVENLY_SPLITTABLE, SWITCHES

_SWITCHES = st.fixed_dictionaries(
    {
        **{switch: st.sampled_from(values) for switch, values in SWITCHES.items()},
        "even_split_voids": st.lists(st.sampled_from(EVENLY_SPLITTABLE), unique=True),
    }
).filter(lambda s: not (s["koz_toplama"] and s["trumps_must_be_broken"] == "no"))
_POINTS = st.dictionaries(st.sampled_from(list(DEJENERE["points"])), st.integers(-500, 500))

any_switches = st.builds(king_rules, st.sampled_from(["dejenere", "classic"]), _SWITCHES)
any_rules = st.builds(
    lambda switches, points: king_rules("dejenere", {**switches, "points": points}),
    _SWITCHES,
    _POINTS,
)
seeds = st.integers(0, 2**32)


def position(contract, holds, plays="", **changes):
    """A hand that seat 0 declared and led. `holds` is each seat's cards, with "|" between."""
    hand = Hand(king_rules(changes=changes), Choice(*contract.split()), holds.split("|"), leader=0)
    for card in plays.split():
        hand.play(card)
    return hand


def legal(*arguments, **changes):
    return set(position(*arguments, **changes).legal())


def cards(text):
    return set(text.split())


def whole_deal(*starts):
    """Each seat's given cards, filled up to 13 with the others in deck order."""
    holds = [start.split() for start in starts]
    rest = [card for card in DECK if all(card not in held for held in holds)]
    for held in holds:
        while len(held) < 13:
            held.append(rest.pop(0))
    return "|".join(map(" ".join, holds))


def played_match(rules, seed):
    match, rng = Match(rules, f"key {seed}"), Random(seed)
    while not match.over:
        match.play(rng.choice(match.legal()))
    return match
