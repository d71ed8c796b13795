"""The staff's own bots, which nights and the ladder measure the teams against.

They are stored and checked like a team's uploads. Their source and logs are for staff alone.
"""

import re
from dataclasses import replace

from arena.bots.source.snapshots import pack_snapshot
from arena.config.text import MAX_NAME_LENGTH, fold
from arena.errors import NotFound, Refusal
from arena.league.nights import house
from arena.league.uploads.unpacking import entrant_of
from arena.messages import N_, Message
from arena.model.tournament import Entrant
from arena.resources import house_bot_names
from arena.store import baselines, history, nights, people, versions
from arena.store.baselines import Baseline
from arena.store.database import Store
from arena.tournament.entrants import house_bot

MAX_BASELINES = 20
# One word, since a night lists its house bots with spaces or commas between them.
_NAME = re.compile(rf"[^\W_][\w.-]{{0,{MAX_NAME_LENGTH - 1}}}")


def usable(store: Store) -> list[Baseline]:
    """Those that can play, by name. Each has a `version`."""
    return [one for one in baselines.list_baselines(store) if one.version]


def entrant(store: Store, baseline: Baseline) -> Entrant:
    """A usable one, under its name, with its files in the cache."""
    version = baseline.version or baseline.latest
    return replace(entrant_of(store, version, baseline.name), omitted={})


def copy_into(source: Store, target: Store) -> list[str]:
    """The usable ones as they play now, with their checks, into a league that has none yet."""
    copied = []
    with target.transaction():
        for one in usable(source):
            old = one.version or one.latest
            new_id, data = (
                baselines.insert_baseline(target, one.name),
                versions.archive(source, old),
            )
            new = versions.add_version(target, new_id, old.uploader, old.filename, data)
            versions.record_check(target, new, None, versions.report_of(source, old))
            copied.append(one.name)
    return copied


def get(store: Store, name: str) -> Baseline:
    if found := baselines.find_baseline(store, name):
        return found
    raise NotFound(N_('There is no baseline "%(name)s".'), name=name[:60])


def packed_house_bot(name: str) -> tuple[str, bytes]:
    """As a file's name and content. It is a copy, so an upgrade does not move the baseline."""
    return f"{fold(name)}.zip", pack_snapshot(house_bot(name).snapshot or "")


def add(store: Store, name: str, filename: str, data: bytes, replacing: bool = False) -> Baseline:
    """Only stores it, for the check. A baseline that it replaces plays on until it has passed."""
    name = name.strip()
    with store.transaction():
        old = baselines.find_baseline(store, name)
        _check_name(store, name, data)
        if old and old.latest.state != "failed" and versions.archive(store, old.latest) == data:
            return old
        if old and not replacing and (old.version or old.latest.state != "failed"):
            problem = N_(
                'There is already a baseline "%(name)s". Choose another name, or '
                "tick “Replace” (on the command line, add --replace)."
            )
            raise Refusal(problem, "name", name=old.name)
        if not old and len(baselines.names(store)) >= MAX_BASELINES:
            problem = N_("A league has at most %(limit)s baselines. Remove one first.")
            raise Refusal(problem, limit=MAX_BASELINES)
        owner = old.id if old else baselines.insert_baseline(store, name)
        version = versions.add_version(store, owner, store.staff or "", filename, data)
        if old:
            code = N_('Added version %(number)s of the baseline "%(name)s".')
            history.record(store, Message(code, number=version.number, name=old.name))
        else:
            history.record(store, Message('Added the baseline "%(name)s".', name=name))
        return get(store, name)


def remove(store: Store, name: str) -> Message:
    """Its files stay in the store, so that a night which it played can be rejudged."""
    with store.transaction():
        baseline = get(store, name)
        needed_by = [
            night.name
            for night in nights.list_nights(store)
            if night.run is None
            and night.state != "cancelled"
            and fold(baseline.name) in house.named(night.typed)
        ]
        # A night that names a house bot's copy has the house bot left.
        if needed_by and fold(baseline.name) not in house_bot_names():
            problem = N_(
                '"%(name)s" is to play in these nights: %(nights)s. Take it out of them first.'
            )
            raise Refusal(problem, name=baseline.name, nights=", ".join(needed_by))
        done = Message('Removed the baseline "%(name)s".', name=baseline.name)
        for version in versions.unchecked(store):
            if version.team == baseline.id:
                versions.record_check(store, version, done)
        baselines.set_removed(store, baseline)
        history.record(store, done)
    return done


def _check_name(store: Store, name: str, data: bytes) -> None:
    if not _NAME.fullmatch(name):
        problem = N_(
            "A baseline’s name is one word of up to %(limit)s letters, digits, dots and dashes, "
            "such as staff-easy."
        )
        raise Refusal(problem, "name", limit=MAX_NAME_LENGTH)
    if fold(name) in house_bot_names() and data != packed_house_bot(name)[1]:
        raise Refusal(N_('"%(name)s" is a house bot. Choose another name.'), "name", name=name)
    if team := people.find_team(store, name):
        raise Refusal(N_('"%(name)s" is a team. Choose another name.'), "name", name=team.name)
