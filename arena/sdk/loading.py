"""Takes the bot out of a bot's program, to play it in this process."""

import builtins
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from arena.errors import Failure
from arena.sdk.bot import Bot
from arena.sdk.serving import instead_of_serving


def load_bot(script: Path) -> Bot:
    """Runs the script afresh, up to its `serve(bot)`. What the script raises is passed on."""
    program = _Program(script.resolve())
    token = instead_of_serving.set(_take)
    try:
        program.run()
    except _Served as served:
        return served.bot
    finally:
        instead_of_serving.reset(token)
    raise Failure(f"{script.name} ended without calling serve. End it with: serve(MyBot())")


class _Served(BaseException):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot


def _take(bot: Bot) -> NoReturn:
    raise _Served(bot)


class _Program:
    """A script and the modules beside it, which are in `sys.modules` only while it imports.

    Its code has an `__import__` of its own, so that an import inside a method works too.
    """

    def __init__(self, script: Path) -> None:
        self._script = script
        self._path = [str(script.parent), *sys.path]
        self._modules: dict[str, ModuleType] = {"__main__": ModuleType("__main__")}
        beside = {file.stem for file in script.parent.glob("*.py")}
        self._names = beside - sys.stdlib_module_names - {"arena"}
        self._importing = False
        self._builtins = {**vars(builtins), "__import__": self._import}

    def run(self) -> None:
        main, arguments = self._modules["__main__"], sys.argv
        main.__file__ = str(self._script)
        sys.argv = [main.__file__]
        try:
            with chdir(self._script.parent), self._own_modules():
                self.execute(main)
        finally:
            sys.argv = arguments

    def execute(self, module: ModuleType) -> None:
        """From source, so that no bytecode is left in the bot's folder."""
        self._modules[module.__name__] = module
        vars(module)["__builtins__"] = self._builtins
        file = str(module.__file__)
        try:
            exec(compile(Path(file).read_bytes(), file, "exec", dont_inherit=True), vars(module))
        except Exception:
            del self._modules[module.__name__]
            raise

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and type(spec.loader) is SourceFileLoader and self._owns(spec):
            spec.loader = _Loader(name, spec.origin, self)
        return spec

    def _owns(self, spec: ModuleSpec) -> bool:
        places = spec.submodule_search_locations or [spec.origin or ""]
        place, folder = Path(next(iter(places))), self._script.parent
        return (
            place.is_relative_to(folder)
            and "site-packages" not in place.relative_to(folder).parts
            and spec.name.partition(".")[0] not in ("arena", *sys.stdlib_module_names)
        )

    def _import(self, name: str, *arguments: Any, **keywords: Any) -> ModuleType:
        shared = name in sys.modules and name not in self._modules and name not in self._names
        if self._importing or shared:
            return builtins.__import__(name, *arguments, **keywords)
        with self._own_modules():
            return builtins.__import__(name, *arguments, **keywords)

    @contextmanager
    def _own_modules(self) -> Iterator[None]:
        names = self._names.union(self._modules)
        hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        outer_path, sys.path, known = sys.path, self._path, set(sys.modules)
        sys.modules.update(self._modules)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        self._importing = True
        try:
            yield
        finally:
            self._importing = False
            sys.meta_path.remove(self)
            for name in sys.modules.keys() - known:
                spec = getattr(sys.modules[name], "__spec__", None)
                if name in self._modules or (spec and self._owns(spec)):
                    self._modules[name] = sys.modules.pop(name)
            self._path, sys.path = sys.path, outer_path
            sys.modules.update(hidden)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, program: _Program) -> None:
        super().__init__(name, path)
        self._program = program

    def exec_module(self, module: ModuleType) -> None:
        self._program.execute(module)
