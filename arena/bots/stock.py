"""Packages fetched ahead, from trusted sources. A build gets a copy, so it cannot spoil them."""

from pathlib import Path

from arena.bots import cache

# The file by which each package manager is known in a bot's folder.
_MANAGERS = {"package.json": "npm", "pom.xml": "maven", "go.mod": "go", "Cargo.toml": "cargo"}


def wheels() -> Path:
    folder = cache.shelf("packages") / "wheels"
    folder.mkdir(exist_ok=True)
    folder.chmod(0o755)
    return folder


def homes_for(source: Path) -> list[Path]:
    """The prepared home folder of each package manager that a bot uses. They may not exist yet."""
    shelf = cache.shelf("packages")
    return [shelf / manager for file, manager in _MANAGERS.items() if (source / file).is_file()]


def fill_home(home: Path, source: Path) -> None:
    for prepared in homes_for(source):
        with cache.lock(prepared):
            if prepared.is_dir():
                cache.copy_tree(prepared, home)


def keep_home(home: Path, prepared: Path) -> None:
    with cache.lock(prepared), cache.draft() as draft:
        if prepared.is_dir():
            prepared.rename(draft / "old")
        cache.publish(home, prepared)


def prepared_managers() -> list[str]:
    return [name for name in _MANAGERS.values() if (cache.shelf("packages") / name).is_dir()]
