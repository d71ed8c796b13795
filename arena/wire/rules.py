"""A ruleset as the handshake carries it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from arena.king import Card, Contract, Outline, RulesError, Words, king_rules
from arena.wire import bot_pb2 as pb


def rules_to_wire(rules: Outline) -> pb.Ruleset:
    return pb.Ruleset(
        name=rules.name,
        settings=dict(_flatten(rules.settings)),
        hands=rules.hands,
        deck=rules.deck,
        contracts=[
            pb.Contract(
                id=contract.id,
                name=contract.name.en,
                kind=contract.kind,
                has_trump=contract.has_trump,
                card_points=contract.card_points,
                trick_points=contract.trick_points,
            )
            for contract in rules.contracts
        ],
    )


def rules_from_wire(message: pb.Ruleset) -> Outline:
    """A whole `Ruleset` if this installation has the code for it, and else its outline."""
    settings = _unflatten(message.settings)
    try:
        return king_rules(message.name, settings)
    except RulesError:
        contracts = tuple(
            Contract(
                c.id, Words(c.name), c.kind, c.has_trump, dict(c.card_points), tuple(c.trick_points)
            )
            for c in message.contracts
        )
        deck = tuple(map(Card, message.deck))
        return Outline(message.name, contracts, message.hands, settings, deck)


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value if isinstance(value, str) else json.dumps(value)


def _unflatten(flat: Mapping[str, str]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for path, text in flat.items():
        *sections, key = path.split(".")
        section = settings
        for name in sections:
            section = section.setdefault(name, {})
        try:
            section[key] = json.loads(text)
        except ValueError:
            section[key] = text
    return settings
