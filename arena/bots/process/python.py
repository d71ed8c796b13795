"""The `python` that bots get: this interpreter and its packages, with a copy of the SDK.

The copy keeps a checkout, which may hold a store, out of a bot's sight, and has its bytecode ready.
"""

import compileall
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from functools import cache as once
from pathlib import Path

import arena
from arena.bots import cache
from arena.resources import HOUSE_BOTS

_PACKAGE = Path(arena.__file__).resolve().parent
_SDK_PARTS = (
    *("__init__.py", "errors.py", "messages.py", "resources.py"),
    *("config/__init__.py", "config/text.py", "model/__init__.py", "model/table.py"),
    *("king", "wire", "sdk", "rl"),
)
_SDK_NEEDS = (
    "grpc",
    "google.protobuf",
    "charset_normalizer",
    "typing_extensions",
    "platformdirs",
    "numpy",
    "pip",
)
_WARM_UP = """
import arena.sdk, pkgutil
for module in pkgutil.iter_modules(arena.sdk.__path__, "arena.sdk."):
    __import__(module.name)
import numpy
"""


@dataclass(frozen=True)
class Python:
    programs: Path
    # Every folder that it reads.
    folders: tuple[Path, ...]

    @property
    def executable(self) -> Path:
        return self.programs / ("python.exe" if sys.platform == "win32" else "python")


def bots_python() -> Python:
    root = cache.subfolder("python") / _fingerprint()
    python = Python(_path(root, "scripts"), (root, *_interpreter_folders(), *_package_folders()))
    if not root.is_dir():
        with cache.lock(root), cache.draft() as draft:
            if not root.is_dir():
                _create(draft / "python")
                cache.publish(draft / "python", root)
    return python


def pip_command() -> tuple[str, ...] | None:
    """An environment made by uv has no pip, but the interpreter carries a wheel of it."""
    if importlib.util.find_spec("pip"):
        return ("python", "-P", "-m", "pip")
    places = [Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")]
    if shared := sysconfig.get_config_var("WHEEL_PKG_DIR"):
        places.append(Path(shared))
    wheels = [wheel for place in places for wheel in place.glob("pip-*.whl")]
    return ("python", str(wheels[0] / "pip")) if wheels else None


def _create(root: Path) -> None:
    venv.EnvBuilder(symlinks=sys.platform != "win32").create(root)
    packages = _path(root, "purelib")
    _add_other_names(Python(_path(root, "scripts"), ()).executable)
    # Plain paths: the .pth files in those folders, which lead to checkouts, are not followed.
    # They are escaped, since Python reads this file in an encoding that may lack their letters.
    lines = (f"import sys; sys.path.append({str(folder)!a})\n" for folder in _package_folders())
    (packages / "arena.pth").write_text("".join(lines), "ascii")
    for place, source in _sdk_files().items():
        target = packages / "arena" / place
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    compileall.compile_dir(packages, quiet=2)
    # Some installers leave bytecode to the first import, which a confined bot could not save.
    subprocess.run(
        [Python(_path(root, "scripts"), ()).executable, "-I", "-c", _WARM_UP],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )


def _add_other_names(python: Path) -> None:
    """A bot.toml written on one system must run on the others."""
    for other in map(python.with_stem, ("python3", "py")):
        if sys.platform == "win32":
            shutil.copyfile(python, other)
        elif not other.exists():
            other.symlink_to(python.name)


def _path(root: Path, kind: str) -> Path:
    return root / _layout()[kind]


@once
def _layout() -> dict[str, str]:
    base = str(Path("venv").absolute())
    paths = sysconfig.get_paths("venv", vars={"base": base, "platbase": base})
    return {kind: os.path.relpath(paths[kind], base) for kind in ("scripts", "purelib")}


@once
def _interpreter_folders() -> tuple[Path, ...]:
    prefixes = {Path(sys.base_prefix), Path(sys.base_exec_prefix)}
    prefixes |= {prefix.resolve() for prefix in prefixes}
    parts = [prefix / part for prefix in sorted(prefixes) for part in ("bin", "lib", "lib64")]
    # The environment's own link may lead to the interpreter by way of another folder.
    return (*parts, Path(getattr(sys, "_base_executable", sys.executable)))


@once
def _package_folders() -> tuple[Path, ...]:
    folders = [Path(sysconfig.get_path(kind)) for kind in ("purelib", "platlib")]
    for module in _SDK_NEEDS:
        if (spec := importlib.util.find_spec(module)) and spec.origin:
            depth = module.count(".") + bool(spec.submodule_search_locations)
            folders.append(Path(spec.origin).parents[depth])
    return tuple(dict.fromkeys(folder.resolve() for folder in folders if folder.is_dir()))


def _sdk_files() -> dict[Path, Path]:
    """By their place in the package, laid out as in a wheel."""
    parts = {Path(part): _PACKAGE / part for part in _SDK_PARTS}
    parts[Path("shipped", "sample_bots", "house")] = HOUSE_BOTS
    return {
        place / path.relative_to(part): path
        for place, part in parts.items()
        for path in sorted((part, *part.rglob("*")))
        if path.is_file() and "__pycache__" not in path.parts
    }


@once
def _fingerprint() -> str:
    whole = hashlib.sha256(repr((sys.version, sys.base_prefix, _package_folders())).encode())
    for place, source in _sdk_files().items():
        whole.update(place.as_posix().encode() + source.read_bytes())
    return whole.hexdigest()[:16]
