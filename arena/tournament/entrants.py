"""From a way of naming a bot to an entrant."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arena.bots.source.omissions import Omitted
from arena.bots.source.snapshots import snapshot_manifest, take_snapshot
from arena.config.text import MAX_NAME_LENGTH, fold, printable, suggest
from arena.config.values import typed_path
from arena.errors import InputError
from arena.model.tournament import Entrant
from arena.resources import HOUSE_BOTS, RETIRED_BOTS, house_bot_names

FILLER = "heuristic"
_ADDRESS = re.compile(r"unix:.+|([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>\d{1,5})")


def is_address(text: str) -> bool:
    found = _ADDRESS.fullmatch(text)
    return found is not None and 0 < int(found["port"] or 1) < 65536


def house_bot(builtin: str, name: str | None = None) -> Entrant:
    if fold(builtin) not in house_bot_names():
        raise InputError(
            f'there is no house bot "{builtin}". {suggest(builtin, house_bot_names())}'
        )
    return Entrant(name or fold(builtin), take_snapshot(HOUSE_BOTS / fold(builtin)))


def restore_house_bots() -> dict[str | None, str]:
    """Puts every release's house bots in the cache, since a run ends with those it began with.

    Returns their names, by snapshot.
    """
    every = [*(HOUSE_BOTS / name for name in house_bot_names()), *RETIRED_BOTS.glob("*/*.zip")]
    return {take_snapshot(path): path.stem for path in every}


def bot_at(path: Path, name: str | None = None, shown_as: str | None = None) -> Entrant:
    """A folder, an archive or a single Python file."""
    omitted: Omitted = {}
    snapshot = take_snapshot(path, shown_as, omitted)
    is_single = path.suffix.lower() == ".py" and path.is_file()
    script = printable(Path(shown_as or path).name) if is_single else ""
    name = name or snapshot_manifest(snapshot).name
    return Entrant(name, snapshot, script=script, omitted=omitted)


def names_a_bot(text: str) -> bool:
    return typed_path(text).exists() or is_address(text) or fold(text) in house_bot_names()


def entrant_from(text: str) -> Entrant:
    """A bot as typed on a command line: a path, a house bot's name or an address."""
    if typed_path(text).exists():
        return bot_at(typed_path(text))
    if is_address(text):
        return Entrant(text[:MAX_NAME_LENGTH], address=text)
    if fold(text) in house_bot_names():
        return house_bot(text)
    raise InputError(
        f'"{text}" is not a bot. Give the path of a folder, an archive or a .py file; an address '
        f"like 127.0.0.1:50051; or a house bot: {', '.join(house_bot_names())}."
    )


def named_apart(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """Numbers the entrants whose name is already taken."""
    taken: dict[str, Entrant] = {}
    for entrant in entrants:
        name, number = entrant.name, 1
        while fold(name) in taken:
            number += 1
            name = f"{entrant.name} {number}"
        taken[fold(name)] = replace(entrant, name=name)
    return tuple(taken.values())


def with_fillers(entrants: Sequence[Entrant], missing: int) -> tuple[Entrant, ...]:
    """Unranked house bots take the seats that too few entrants leave empty."""
    fillers = [replace(house_bot(FILLER, "house"), ranked=False) for _ in range(missing)]
    return named_apart([*entrants, *fillers])
