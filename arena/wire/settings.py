"""House rules as either protocol carries them: each value is text, under a dotted name."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from arena.king import Outline, RulesError, king_rules


def flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def unflatten(flat: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for path, value in flat:
        *sections, key = path.split(".")
        section = settings
        for name in sections:
            section = section.setdefault(name, {})
        section[key] = value
    return settings


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def value_of(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def with_code(outline: Outline) -> Outline:
    """A whole `Ruleset` if this installation has the code for it, and else the outline."""
    try:
        rules = king_rules(outline.name, outline.settings)
    except RulesError:
        return outline
    # A plugin may have had its name since before a built-in ruleset took it.
    same = [c.id for c in rules.contracts] == [c.id for c in outline.contracts]
    return rules if same else outline
