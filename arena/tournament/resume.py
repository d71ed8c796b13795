"""What it takes to continue a run: being its only coordinator, and playing the same tournament."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, fields, is_dataclass, replace
from typing import Any

from filelock import Timeout

from arena.config.play import PlaySettings
from arena.errors import Failure
from arena.king import shuffle
from arena.model.tournament import Entrant, Tournament
from arena.store.database import Store
from arena.store.locks import run_lock
from arena.store.runs import Run

# A field's name in a tournament file, where that differs.
_KEYS = {
    setting.place: key for key, setting in PlaySettings.described().items() if "." in setting.place
}
_COMPARED_APART = ("entrants", "left_out", "seed", "plugin_files")


class RunBusy(Failure):
    """Another coordinator is playing the run."""


@contextmanager
def sole_coordinator(store: Store, source: str) -> Iterator[None]:
    try:
        held = run_lock(store.path, source).acquire(blocking=False)
    except Timeout:
        raise RunBusy(
            f"another `arena run` is already playing {source} into {store.path}. "
            "Watch it with `arena standings`, or stop it first."
        ) from None
    with held:
        yield


def differences(run: Run, now: Tournament, house_bots: Mapping[str | None, str]) -> list[str]:
    """How a settled tournament differs from the one that `run` began with.

    `house_bots` has their names by snapshot: one that an upgrade has changed is no difference.
    """
    then = run.tournament
    found = list(_bot_differences(then, now, house_bots))
    if "typed_seed" in run.practice:
        if now.seed is None or shuffle.commitment(now.seed) != run.commitment:
            found.append("the seed has changed")
    elif now.seed is not None:
        found.append("a seed has been added")
    changed_files = set(then.plugin_files) ^ set(now.plugin_files)
    found += sorted({f'the plugin "{file.name}" has changed' for file in changed_files})
    before, after = _flat_settings(then), _flat_settings(now)
    for key in sorted(before.keys() | after.keys()):
        if before.get(key) != after.get(key):
            name = _KEYS.get(key, key.replace("plugin_settings", "settings"))
            old, new = (_shown(key, side.get(key)) for side in (before, after))
            found.append(f"{name} was {old} and is now {new}")
    return found


def _bot_differences(
    then: Tournament, now: Tournament, house_bots: Mapping[str | None, str]
) -> Iterator[str]:
    def identity(bot: Entrant) -> Entrant:
        return replace(bot, snapshot=house_bots.get(bot.snapshot, bot.snapshot))

    out = {bot.name for bot in then.left_out}
    before = {e.name: e for e in then.entrants if e.entered}
    after = {e.name: e for e in now.entrants if e.entered and e.name not in out}
    for name in {**before, **after}:
        if name not in before:
            yield f'the bot "{name}" has been added'
        elif name not in after:
            yield f'the bot "{name}" has been removed, or cannot be read'
        elif identity(before[name]) != identity(after[name]):
            yield f'the bot "{name}" has changed'


def _flat_settings(tournament: Tournament) -> dict[str, Any]:
    flat: dict[str, Any] = {}

    def add(key: str, value: Any) -> None:
        if is_dataclass(value) and not isinstance(value, type):
            value = asdict(value)
        if key == "stages":
            value = dict(enumerate(value, 1))
        if isinstance(value, dict):
            for inner, part in value.items():
                add(f"{key}.{inner}", part)
        else:
            flat[key] = list(value) if isinstance(value, tuple) else value

    for field in fields(tournament):
        if field.name not in _COMPARED_APART:
            add(field.name, getattr(tournament, field.name))
    return flat


def _shown(key: str, value: Any) -> str:
    if value is None:
        return "not set"
    if isinstance(value, bool):
        return str(value).lower()
    if key.startswith("clocks."):
        return f"{value:g} s"
    return f'"{value}"' if isinstance(value, str) else str(value)
