"""Readers of a setting's value: as TOML gives it, or as text from a form or a command line.

Each raises ValueError with the cause and the cure.
"""

import ipaddress
import math
import os
import re
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from arena.config.text import fold
from arena.config.units import MEGABYTE, format_duration, parse_duration, parse_size
from arena.messages import Message

Reader = Callable[[Any], Any]

_YES = ("yes", "true", "on", "1", "evet", "y", "t", "1.0")
_NO = ("no", "false", "off", "0", "hayir", "n", "f", "0.0")


def word(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(Message('This must be text in quotes, like "this".'))
    return fold(value)


def one_of(value: object, choices: Sequence[str], shown: Sequence[str] = ()) -> str:
    for choice in choices:
        if fold(choice) == fold(str(value)):
            return choice
    raise ValueError(
        Message(
            '"%(text)s" is not known here. Choose from: %(choices)s.',
            text=str(value)[:60],
            choices=", ".join(shown or choices),
        )
    )


def typed_path(text: str | Path) -> Path:
    """`Path.expanduser` fails on a name like ~bots, which here is taken as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def switch(value: object) -> bool:
    return one_of(value, _YES + _NO, shown=("yes", "no")) in _YES


def duration(least: float) -> Reader:
    def read(value: object) -> float:
        seconds = 0.0 if str(value) == "0" else parse_duration(value)
        _require(seconds >= least, value, format_duration(least))
        return seconds

    return read


def time_limit(value: object) -> float | None:
    return None if fold(str(value)) in ("none", "off") else duration(0.001)(value)


def size(least: int, most: int | None = None) -> Reader:
    """The bounds are in megabytes."""

    def read(value: object) -> int:
        amount = parse_size(value)
        within = least <= amount / MEGABYTE <= (most or math.inf)
        _require(within, value, f"{least} MB", most and f"{most} MB")
        return amount

    return read


def whole(least: int, most: int) -> Reader:
    def read(value: object) -> int:
        if not re.fullmatch(r"-?[0-9]{1,9}", text := str(value)):
            raise ValueError(Message('"%(text)s" is not a whole number.', text=text[:60]))
        _require(least <= int(text) <= most, text, least, most)
        return int(text)

    return read


def number(least: int, most: int) -> Reader:
    def read(value: object) -> float:
        if not re.fullmatch(r"-?[0-9]{1,9}([.,][0-9]{1,2})?", text := str(value)):
            raise ValueError(Message('"%(text)s" is not a number like 1 or 1.5.', text=text[:60]))
        amount = float(text.replace(",", "."))
        _require(least <= amount <= most, text, least, most)
        return amount

    return read


def pairs(value: object) -> dict[str, Any]:
    """A TOML section, inline too, or lines of `key = value` in which a word needs no quotes."""
    if isinstance(value, dict):
        return value
    braced = re.fullmatch(r"\{.*\}", str(value).strip())
    if braced and isinstance(inline := _toml_value(braced[0]), dict):
        return inline
    found: dict[str, Any] = {}
    for line in filter(None, map(str.strip, re.split(r"[\n;]", str(value)))):
        key, equals, text = map(str.strip, line.partition("="))
        *sections, last = words = [fold(part.strip(' "')) for part in key.split(".", 5)]
        table: Any = found
        for section in sections:
            table = table.setdefault(section, {}) if isinstance(table, dict) else None
        if not (all(words) and equals and text and isinstance(table, dict)) or last in table:
            raise ValueError(
                Message(
                    'Cannot read "%(text)s". Write key = value, with each key once.', text=line[:60]
                )
            )
        table[last] = _toml_value(text)
    return found


def _toml_value(text: str) -> Any:
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return {"true": True, "false": False}.get(fold(text), text)
    plain = isinstance(value, bool | int | str | list | dict)
    return value if plain or (isinstance(value, float) and math.isfinite(value)) else text


def _require(within: bool, value: object, least: object, most: object = None) -> None:
    text = str(value)[:60]
    if not within and most:
        raise ValueError(
            Message(
                "%(text)s is out of range. Choose from %(least)s to %(most)s.",
                text=text,
                least=least,
                most=most,
            )
        )
    if not within:
        raise ValueError(
            Message("%(text)s is too little. Write at least %(least)s.", text=text, least=least)
        )
