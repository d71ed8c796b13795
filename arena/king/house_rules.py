"""The switches on which tables differ, and the reading of them."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Any

from arena.king.rules import RulesError
from arena.messages import Message, joined

_ON_OFF = (False, True)
MOST_POINTS = 100_000
EVENLY_SPLITTABLE = ("no_queens", "no_men")

SWITCHES: dict[str, tuple[Any, ...]] = {
    "hearts_must_be_broken": _ON_OFF,
    "forced_drop": _ON_OFF,
    "rifki_discard": ("free", "king", "king_else_heart"),
    "trumps_must_be_broken": ("by_ruff", "by_any_trump", "no"),
    "koz_toplama": _ON_OFF,
    "must_overtrump": _ON_OFF,
    "no_honour_misdeal": _ON_OFF,
    "opening_penalties": _ON_OFF,
    "first_lead": ("declarer", "two_of_diamonds"),
}

DEJENERE: dict[str, Any] = {
    **{switch: values[0] for switch, values in SWITCHES.items()},
    "koz_toplama": True,
    "even_split_voids": ["no_queens", "no_men"],
    "points": {
        "no_tricks": -50,
        "no_hearts": -30,
        "no_queens": -100,
        "no_men": -60,
        "rifki": -320,
        "no_last_two": -180,
        "trump": 50,
    },
}

CLASSIC: dict[str, Any] = {
    **DEJENERE,
    "hearts_must_be_broken": True,
    "forced_drop": True,
    "rifki_discard": "king_else_heart",
    "trumps_must_be_broken": "no",
    "koz_toplama": False,
    "even_split_voids": ["no_queens"],
    "no_honour_misdeal": True,
}

PRESETS = {"dejenere": DEJENERE, "classic": CLASSIC, "russian": {}}


def apply_changes(preset: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting's value: the preset's, unless it is changed. Raises RulesError."""
    settings = dict(preset)
    changed: set[str] = set()
    for typed, value in changes.items():
        if _fold(typed) in preset["points"]:
            problem = Message("the points of %(key)s belong under [rules.points].", key=typed)
            raise RulesError(problem, (typed,))
        key = _known(typed, preset, Message("house rule"), (typed,))
        _refuse_repeat(key, changed, (typed,))
        changed.add(key)
        if key == "points":
            settings[key] = {**preset[key], **_points(value, preset[key])}
        elif key == "even_split_voids":
            settings[key] = _splittable(value)
        else:
            settings[key] = _switch(key, value)
    if settings["koz_toplama"] and settings["trumps_must_be_broken"] == "no":
        problem = Message(
            "koz_toplama is an exception to trumps having to be broken, so it cannot be on with "
            'trumps_must_be_broken = "no". Set koz_toplama = false, or set '
            'trumps_must_be_broken = "by_ruff".'
        )
        key = "koz_toplama" if "koz_toplama" in changed else "trumps_must_be_broken"
        raise RulesError(problem, (key,))
    return settings


def _switch(key: str, value: object) -> Any:
    values = SWITCHES[key]
    if value is False and "no" in values:
        return "no"
    if values is not _ON_OFF:
        return _known(value, values, Message("value of %(key)s", key=key), (key,))
    if not isinstance(value, bool):
        raise RulesError(Message("%(key)s must be true or false, without quotes.", key=key), (key,))
    return value


def _splittable(value: object) -> list[str]:
    place = ("even_split_voids",)
    if not isinstance(value, list | tuple):
        problem = Message('even_split_voids must be a list, like ["no_queens"] or [].')
        raise RulesError(problem, place)
    what = Message("contract whose penalty cards can split evenly")
    named = {_known(name, EVENLY_SPLITTABLE, what, place) for name in value}
    return [name for name in EVENLY_SPLITTABLE if name in named]


def _points(value: object, contracts: Iterable[str]) -> dict[str, int]:
    if not isinstance(value, Mapping):
        problem = Message("points must be a section, with lines like rifki = -320.")
        raise RulesError(problem, ("points",))
    changed: dict[str, int] = {}
    for typed, points in value.items():
        place = ("points", typed)
        if _fold(typed) in DEJENERE:
            problem = Message("%(key)s is no contract. Move it above [rules.points].", key=typed)
            raise RulesError(problem, place)
        contract = _known(typed, contracts, Message("contract"), place)
        _refuse_repeat(contract, changed, place)
        if type(points) is not int or abs(points) > MOST_POINTS:
            problem = Message(
                "the points of %(key)s must be a whole number between -%(most)s and %(most)s, "
                "without quotes.",
                key=typed,
                most=MOST_POINTS,
            )
            raise RulesError(problem, place)
        changed[contract] = points
    return changed


def _refuse_repeat(key: str, earlier: Iterable[str], place: tuple[str, ...]) -> None:
    if key in earlier:
        problem = Message("%(key)s is set twice, in different letter case. Keep one.", key=key)
        raise RulesError(problem, place)


def _fold(typed: object) -> str:
    return str(typed).strip().replace("İ", "i").replace("ı", "i").lower()


def _known(typed: object, known: Iterable[str], what: str, place: tuple[str, ...]) -> str:
    word = _fold(typed)
    if word in known:
        return word
    nearest = difflib.get_close_matches(word, list(known), n=1)
    cure = Message('Did you mean "%(word)s"?', word=nearest[0]) if nearest else choose_from(known)
    problem = Message('"%(typed)s" is not a %(what)s.', typed=str(typed), what=what)
    raise RulesError(joined([problem, cure]), place)


def choose_from(known: Iterable[str]) -> Message:
    return Message("Choose from: %(words)s.", words=", ".join(known))
