"""A new league with this one's settings, staff and baselines.

It starts as an empty store and is given those three, so whatever else a store holds, now or in a
later release, stays behind.
"""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.config.setting import blamed_on
from arena.config.text import clean_name
from arena.league import baselines
from arena.league.settings import LEAGUE_KEYS, PRIVATE_KEYS, league_settings
from arena.messages import Message
from arena.store import backup, history, staff
from arena.store.baselines import list_baselines
from arena.store.database import Store
from arena.store.league_settings import save_settings, stored_settings
from arena.store.people import Person

# These say where a term stands, not how it is run.
_OF_ONE_TERM = ("ladder_frozen",)


@dataclass(frozen=True)
class Inheritance:
    settings: dict[str, str]
    staff: list[Person]
    baselines: list[str]
    private_settings: dict[str, str]
    """They may hold a password, so they carry over only on request."""
    unchecked_baselines: list[str]
    """They have not passed a check, and stay behind."""


def inheritance(store: Store) -> Inheritance:
    lasting = {
        key: text
        for key, text in stored_settings(store).items()
        if key in LEAGUE_KEYS and key not in _OF_ONE_TERM
    }
    kept = list_baselines(store)
    return Inheritance(
        {key: text for key, text in lasting.items() if key not in PRIVATE_KEYS},
        staff.list_staff(store),
        [one.name for one in kept if one.version],
        {key: text for key, text in lasting.items() if key in PRIVATE_KEYS},
        [one.name for one in kept if not one.version],
    )


def start(store: Store, target: Path, name: str | None, with_private: bool) -> Inheritance:
    """Writes a new store, whole or not at all. Nobody has a sign-in link in it yet."""
    old_name = league_settings(store).name
    with blamed_on("name"):
        name = old_name if name is None else clean_name(name)
    found = inheritance(store)
    private = found.private_settings if with_private else {}
    with TemporaryDirectory() as folder, Store(Path(folder, "next.db"), create=True) as new:
        new.staff = store.staff
        save_settings(new, {**found.settings, **private, "name": name})
        for member in found.staff:
            staff.insert_member(new, member.name, member.role)
        baselines.copy_into(store, new)
        began = Message(
            'Started this league from the settings, staff and baselines of "%(name)s".',
            name=old_name,
        )
        history.record(new, began)
        backup.copy_as_store(new, target)
    history.record(store, Message('Made a store for the next term, "%(name)s".', name=name))
    return found
