"""Loads the plugins, and finds what they offer by name."""

import hashlib
import logging
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib import metadata
from types import ModuleType
from typing import Any, Generic, TypeVar

import pluggy

from arena.bots.launcher import Launcher
from arena.definition import PluginFile, Tournament
from arena.errors import InputError
from arena.files.settings import Settings, SettingsError, validate
from arena.files.text import fold, suggest
from arena.plugins import hookspecs
from arena.plugins.kinds import Executor, ExportFormat, Game, Scheduler
from arena.ranking.standings import Ranking

log = logging.getLogger(__name__)

T = TypeVar("T", Game, Scheduler, Ranking, Launcher, Executor, ExportFormat)
DISTRIBUTION = "king-arena"
HOOKS = [name for name in vars(hookspecs) if name.startswith("arena_")]


class PluginError(InputError):
    def __init__(self, message: str, plugin: str = "") -> None:
        super().__init__(f'plugin "{plugin}" {message}' if plugin else message)
        self.plugin = plugin


@dataclass(frozen=True)
class Plugin:
    name: str
    origin: str
    """A package and its version, or a file."""
    hooks: Mapping[str, Callable[..., Any]]
    """Each is called with all of its hook's arguments but `settings`."""


class Shelf(Generic[T]):
    """All that is offered of one kind, by name. The first is the default."""

    def __init__(self, kind: str, hook: str) -> None:
        self.kind, self.hook = kind, hook
        self.items: dict[str, T] = {}
        self.owners: dict[str, str] = {}

    def __iter__(self) -> Iterator[T]:
        return iter(self.items.values())

    def __contains__(self, name: str) -> bool:
        return fold(name) in self.items

    def owner(self, name: str) -> str:
        """The plugin that offers it."""
        return self.owners[fold(name)]

    def get(self, name: str | None = None) -> T:
        if name is None and self.items:
            return next(iter(self))
        if name is None or name not in self:
            cure = suggest(name or "", (item.name for item in self))
            raise InputError(
                f'there is no {self.kind} "{name}". {cure} '
                "If it comes from a plugin, install that; `arena plugins` lists them."
            )
        return self.items[fold(name)]


class Catalog:
    """The installed plugins, and those of one tournament file.

    An installed plugin that is broken is left out and reported in `problems`, since it should
    not stop work that does not need it. A tournament's own plugin raises PluginError.
    """

    def __init__(
        self,
        files: Sequence[PluginFile] = (),
        settings: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        self.rulesets: Shelf[Game] = Shelf("ruleset", "arena_rulesets")
        self.schedulers: Shelf[Scheduler] = Shelf("scheduler", "arena_schedulers")
        self.rankings: Shelf[Ranking] = Shelf("ranking", "arena_rankings")
        self.launchers: Shelf[Launcher] = Shelf("launcher", "arena_launchers")
        self.executors: Shelf[Executor] = Shelf("executor", "arena_executors")
        self.exports: Shelf[ExportFormat] = Shelf("export format", "arena_export_formats")
        self.shelves: list[Shelf[Any]] = [s for s in vars(self).values() if isinstance(s, Shelf)]
        self.plugins: dict[str, Plugin] = {}
        self.problems: list[PluginError] = []
        self._settings = {fold(name): section for name, section in (settings or {}).items()}
        for entry, origin in _installed():
            try:
                self._add(entry.name, origin, entry.load)
            except PluginError as problem:
                if fold(entry.name) in self._settings:
                    raise
                self.problems.append(problem)
                _warn_once(f"{problem} It is left out.")
        for file in files:
            self._add(file.name, f"{file.name}.py", partial(_run_file, file))
        for name in self._settings.keys() - map(fold, self.plugins):
            cure = suggest(name, self.plugins)
            raise PluginError(f"has settings, but is not installed or listed. {cure}", name)

    @classmethod
    def of(cls, tournament: Tournament) -> "Catalog":
        return cls(tournament.plugin_files, tournament.plugin_settings)

    def _add(self, name: str, origin: str, load: Callable[[], object]) -> None:
        if name in self.plugins:
            owner = self.plugins[name].origin
            raise PluginError(f"({origin}) has the same name as one in {owner}. Rename it.", name)
        try:
            hooks = self._bind(name, _implementations(name, load()))
            offers = [(s, list(hooks[s.hook]())) for s in self.shelves if s.hook in hooks]
            claims = [(shelf, fold(item.name), item) for shelf, items in offers for item in items]
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(f"({origin}) failed to load: {describe(error)}", name) from None
        for place, (shelf, key, item) in enumerate(claims):
            repeated = any(s is shelf and k == key for s, k, _ in claims[:place])
            if key in shelf or repeated:
                owner = shelf.owners.get(key, name)
                taken = f'offers the {shelf.kind} "{item.name}", a name that "{owner}" has taken.'
                raise PluginError(f"{taken} Rename it.", name)
        for shelf, key, item in claims:
            shelf.items[key], shelf.owners[key] = item, name
        self.plugins[name] = Plugin(name, origin, hooks)

    def _bind(self, name: str, found: dict[str, pluggy.HookImpl]) -> dict[str, Callable[..., Any]]:
        model: Any = found["arena_settings"].function() if "arena_settings" in found else Settings
        try:
            settings = validate(model, self._settings.get(fold(name), {}))
        except SettingsError as error:
            if fold(name) in self._settings:
                raise PluginError(f"has a mistake in its settings: {error}", name) from error
            # A plugin that needs settings is simply not set up in this tournament.
            settings = None
        return {hook: partial(_call, impl, settings=settings) for hook, impl in found.items()}


def describe(error: BaseException) -> str:
    """An exception from a plugin's code, with the line that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if f.filename != __file__ and "importlib" not in f.filename]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}."


def _call(implementation: pluggy.HookImpl, **arguments: Any) -> Any:
    return implementation.function(*(arguments[name] for name in implementation.argnames))


def _implementations(name: str, module: object) -> dict[str, pluggy.HookImpl]:
    """Each plugin is validated and called on its own, so that one failing spoils no other."""
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    try:
        manager.register(module, name)
    except pluggy.PluginValidationError as error:
        raise PluginError(f"has a hook with wrong arguments. {error}", name) from None
    found = {
        caller.name: caller.get_hookimpls()[0] for caller in manager.get_hookcallers(module) or []
    }
    for hook, implementation in found.items():
        if hook not in HOOKS and not implementation.optionalhook:
            code = implementation.function.__code__
            place = f"{code.co_filename}, line {code.co_firstlineno}"
            raise PluginError(
                f'has an unknown hook "{hook}" ({place}). {suggest(hook, HOOKS)}', name
            )
    for hook in HOOKS:
        if hook not in found and callable(getattr(module, hook, None)):
            raise PluginError(f"defines {hook} without marking it. Put @hookimpl above it.", name)
    return found


@cache
def _installed() -> list[tuple[metadata.EntryPoint, str]]:
    """The built-in plugins first, so that no other can take their names or their defaults."""
    entries = [(e, e.dist) for e in metadata.entry_points(group=hookspecs.PROJECT) if e.dist]
    entries.sort(key=lambda pair: (pair[1].name != DISTRIBUTION, pair[1].name))
    return [(entry, f"{package.name} {package.version}") for entry, package in entries]


@cache
def _run_file(file: PluginFile) -> ModuleType:
    mark = hashlib.sha256(file.source.encode()).hexdigest()[:12]
    module = ModuleType(f"king_arena_plugin_{mark}")
    # Dataclasses and pydantic look a class's module up by name.
    sys.modules[module.__name__] = module
    exec(compile(file.source, f"{file.name}.py", "exec"), vars(module))
    return module


@cache
def _warn_once(message: str) -> None:
    log.warning(message)
