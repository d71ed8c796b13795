"""All that the plugins offer of one kind, such as rulesets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import chain
from typing import Any, Generic, TypeVar

import pluggy

from arena.bots.launcher import Launcher
from arena.config.text import fold, suggest
from arena.errors import ArenaError, InputError
from arena.model.standings import Ranking
from arena.plugins import guards
from arena.plugins.kinds import Executor, ExportFormat, Game, Scheduler
from arena.plugins.loading import Plugin, PluginError, describe, faults_of

T = TypeVar("T", Game, Scheduler, Ranking, Launcher, Executor, ExportFormat)

# Added since the first release. A plugin's own class may lack such a member, and a plugin that
# offers such a name had it first, so it wins over the built-in one.
_LATER_MEMBERS = {"baselines"}
_LATER_OFFERS = {("scheduler", "baselines"): "schedulers", ("ruleset", "russian"): "rulesets"}


class Offers(Generic[T]):
    """Found by name, and listed in the order in which pluggy called the hooks."""

    def __init__(self, kind: str, shape: type, default: str) -> None:
        self.kind, self._shape, self._default = kind, shape, default
        self._hook = f"arena_{kind.replace(' ', '_')}s"
        self._items: dict[str, T] = {}
        self._owners: dict[str, str] = {}

    def __iter__(self) -> Iterator[T]:
        return iter(self._items.values())

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._items

    def owner(self, name: str) -> str:
        """The plugin that offers it."""
        return self._owners[fold(name)]

    def get(self, name: str | None = None) -> T:
        name = self._default if name is None else name
        if name not in self:
            cure = suggest(name, (item.name for item in self))
            raise InputError(
                f'there is no {self.kind} "{name}". {cure} '
                "If it comes from a plugin, install that; `arena plugins` lists them."
            )
        return self._items[fold(name)]

    @contextmanager
    def blaming(self, item: T) -> Iterator[None]:
        """Turns a bug in the item's code into an error that names its plugin."""
        try:
            yield
        except (ArenaError, OSError):
            raise
        except Exception as error:
            problem = f'failed in its {self.kind} "{item.name}": {describe(error)}'
            raise PluginError(problem, self.owner(item.name)) from None

    def gather(self, manager: pluggy.PluginManager, plugins: Sequence[str]) -> None:
        """Calls the hook. Of two that claim a name, the later of `plugins` is at fault."""
        faults: list[PluginError] = []
        # By id, with the item kept alive. What a wrapper adds or replaces is the wrapper's.
        makers: dict[int, tuple[str, T]] = {}

        def run(plugin: Plugin, stage: guards.Stage, step: Callable[[], Any]) -> Any:
            try:
                with faults_of(plugin.name, plugin.origin):
                    result = step()
                    if stage == "before":
                        return None
                    offers = self._checked(plugin.name, stage, result)
            except PluginError as fault:
                faults.append(fault)
                return None
            if stage == "call":
                # One object offered by two plugins is two claims to its name.
                offers = [[copy(item) if id(item) in makers else item for item in offers[0]]]
            for item in chain(*offers):
                makers.setdefault(id(item), (plugin.name, item))
            return offers if stage == "after" else offers[0]

        offers = guards.call(getattr(manager.hook, self._hook), run)
        if faults:
            raise faults[0]
        made = [makers[id(item)] for item in chain(*offers)]
        firm = {fold(item.name) for plugin, item in made if not self._gives_way(plugin, item)}
        made = [(p, i) for p, i in made if not (self._gives_way(p, i) and fold(i.name) in firm)]
        self._items, self._owners = {fold(item.name): item for _, item in made}, {}
        for plugin, item in sorted(made, key=lambda pair: plugins.index(pair[0])):
            if owner := self._owners.get(fold(item.name)):
                taken = f'offers the {self.kind} "{item.name}", a name that "{owner}" has taken.'
                raise PluginError(f"{taken} Rename it.", plugin)
            self._owners[fold(item.name)] = plugin

    def _gives_way(self, plugin: str, item: T) -> bool:
        return _LATER_OFFERS.get((self.kind, fold(item.name))) == plugin

    def _checked(self, plugin: str, stage: guards.Stage, result: Any) -> list[list[T]]:
        """A plain function returns one list, and a wrapper returns the lists of all plugins."""
        shape = f"{'lists of ' * (stage == 'after')}{self._shape.__name__}"
        wanted = f"must return a list of {shape} from {self._hook}"

        def listed(value: Any) -> list[Any]:
            if not isinstance(value, Iterable):
                raise PluginError(f"{wanted}, not {type(value).__name__}.", plugin)
            return list(value)

        offers: list[list[T]] = list(map(listed, listed(result) if stage == "after" else [result]))
        members = {*self._shape.__annotations__, *vars(self._shape)} - _LATER_MEMBERS
        for item in chain(*offers):
            if lacks := sorted(m for m in members if m[0] != "_" and not hasattr(item, m)):
                has = f'its {type(item).__name__} has no "{lacks[0]}"'
                raise PluginError(f"{wanted}, and {has}.", plugin)
        names = [fold(item.name) for item in chain(*offers)]
        if stage == "after" and len({*map(id, chain(*offers))}) < len(names):
            raise PluginError(f"{wanted}, and has one of them twice.", plugin)
        if stage == "after" and self._default not in names:
            raise PluginError(f'must keep the default {self.kind}, "{self._default}".', plugin)
        return offers
