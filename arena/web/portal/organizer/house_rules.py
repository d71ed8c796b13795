"""House rules as a control for each, in place of the league's lines of `key = value`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from arena.config.setting import blamed_on
from arena.config.values import pairs, whole
from arena.errors import Refusal
from arena.king import Words, king_rules
from arena.king.house_rules import DEJENERE, MOST_POINTS, PRESETS, SWITCHES
from arena.messages import Message
from arena.web.portal.forms import Form

_LABELS = {
    "hearts_must_be_broken": Message("Hearts must be broken before they are led"),
    "forced_drop": Message("A penalty card must be dropped under a higher card"),
    "rifki_discard": Message("Discarding in Rıfkı"),
    "trumps_must_be_broken": Message("Trumps must be broken before they are led"),
    "koz_toplama": Message("Koz toplama"),
    "must_overtrump": Message("A trump must beat the trick if it can"),
    "no_honour_misdeal": Message("A hand with nothing above a 10 is dealt anew in trumps"),
    "opening_penalties": Message("The first four hands are penalties"),
    "first_lead": Message("Who leads the first trick"),
    "even_split_voids": Message("An even split voids the hand"),
}
# By the value as it is written in TOML.
_VALUE_NAMES = {
    "true": Message("yes"),
    "false": Message("no"),
    '"no"': Message("no"),
    '"free"': Message("any card"),
    '"king"': Message("the K♥"),
    '"king_else_heart"': Message("the K♥, or else a heart"),
    '"by_ruff"': Message("by a ruff"),
    '"by_any_trump"': Message("by any trump played"),
    '"declarer"': Message("the declarer"),
    '"two_of_diamonds"': Message("the holder of the 2♦"),
    "[]": Message("never"),
    '["no_queens"]': Message("in No Queens"),
    '["no_men"]': Message("in No Men"),
    '["no_queens", "no_men"]': Message("in No Queens and No Men"),
}
_VALUES = {
    **SWITCHES,
    "even_split_voids": ([], ["no_queens"], ["no_men"], ["no_queens", "no_men"]),
}


@dataclass(frozen=True)
class Switch:
    key: str
    label: str
    options: dict[str, str]
    presets: dict[str, str]
    """What each built-in ruleset has, in words."""


def switches() -> list[Switch]:
    def named(value: object) -> str:
        return _VALUE_NAMES.get(toml(value), toml(value))

    return [
        Switch(
            f"rule.{key}",
            _LABELS.get(key, key),
            {toml(value): named(value) for value in values},
            {name: named(preset[key]) for name, preset in PRESETS.items() if preset},
        )
        for key, values in _VALUES.items()
    ]


def points() -> list[tuple[str, Words, int]]:
    """Each contract's control, name and usual points."""
    return [(f"points.{c.id}", c.name, DEJENERE["points"][c.id]) for c in king_rules().contracts]


def to_controls(rules: Mapping[str, Any]) -> dict[str, str]:
    """What has no control, such as a plugin's own rule, stays as text under "rules"."""
    controls: dict[str, str] = {}
    rest = {}
    for key, value in rules.items():
        if key == "points" and isinstance(value, dict) and value.keys() <= DEJENERE[key].keys():
            controls |= {f"points.{contract}": str(each) for contract, each in value.items()}
        elif value in _VALUES.get(key, ()):
            controls[f"rule.{key}"] = toml(value)
        else:
            rest[key] = value
    return controls | {"rules": to_text(rest)}


def from_controls(form: Form, ruleset: str) -> dict[str, Any]:
    with blamed_on("rules"):
        rules = pairs(form["rules"])
    for key, values in _VALUES.items():
        for value in values:
            if toml(value) == form[f"rule.{key}"]:
                rules[key] = value
    changed_points = {}
    for contract in DEJENERE["points"]:
        if text := form[f"points.{contract}"].strip().replace("−", "-").removeprefix("+"):
            with blamed_on(f"points.{contract}"):
                changed_points[contract] = whole(-MOST_POINTS, MOST_POINTS)(text)
    if changed_points:
        typed = rules.get("points")
        rules["points"] = (typed if isinstance(typed, dict) else {}) | changed_points
    in_force = PRESETS.get(ruleset, {}) | rules
    if in_force.get("koz_toplama") and in_force.get("trumps_must_be_broken") == "no":
        # The game refuses this too, but only in English, and by the keys of a file.
        raise Refusal(
            Message("Koz toplama needs trumps that must be broken. Change one of the two."),
            "rule.koz_toplama",
        )
    return rules


def to_text(rules: Mapping[str, Any]) -> str:
    return "\n".join(f"{key} = {toml(value)}" for key, value in rules.items())


def toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(k)} = {toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)
