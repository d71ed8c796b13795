"""A new bot's folder, from a starter kit."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from arena.bots.source.ignored import is_ignored
from arena.bots.source.manifest import MANIFEST
from arena.config.text import MAX_NAME_LENGTH, clean_name, fold, suggest
from arena.errors import InputError
from arena.resources import LEARNING_BOT, PROTO_FILE, SEARCHING_BOTS, STARTER_KITS


@dataclass(frozen=True)
class Kit:
    id: str
    language: str
    # The one file that a student edits.
    strategy: str
    aliases: tuple[str, ...] = ()
    # Python's messages come ready-made, in the SDK, and a kit on lines has none.
    needs_proto: bool = True

    @property
    def can_search(self) -> bool:
        return (SEARCHING_BOTS / self.id).is_dir()


KITS = (
    Kit("python", "Python", "bot.py", ("py", "python3"), needs_proto=False),
    Kit("typescript", "TypeScript", "src/strategy.ts", ("ts", "javascript", "js", "node")),
    Kit("java", "Java", "src/main/java/bot/Strategy.java"),
    Kit("go", "Go", "strategy.go", ("golang",)),
    Kit("cpp", "C++", "src/strategy.cc", ("c++", "cxx")),
    Kit("rust", "Rust", "src/strategy.rs", ("rs",)),
    Kit("c", "C", "strategy.c", ("gcc",), needs_proto=False),
    Kit("csharp", "C#", "Strategy.cs", ("c#", "cs", "c-sharp", "mono"), needs_proto=False),
    Kit("ruby", "Ruby", "bot.rb", ("rb",), needs_proto=False),
    Kit("haskell", "Haskell", "Bot.hs", ("hs", "ghc"), needs_proto=False),
)


def find_kit(language: str) -> Kit:
    for kit in KITS:
        if fold(language) in (kit.id, *kit.aliases):
            return kit
    raise InputError(
        f'There is no starter kit for "{language}". {suggest(language, [kit.id for kit in KITS])} '
        "A bot in any other language needs only to read and print lines: see docs/lines.md."
    )


def new_bot(folder: Path, kit: Kit, name: str | None = None, *, search: bool = False) -> None:
    """The bot is named after its folder, unless `name` is given. Nothing is overwritten."""
    _write(folder, _files(kit) | (_searching_bot(kit) if search else {}), name)


def new_learner(folder: Path) -> None:
    _write(folder, _files_under(LEARNING_BOT), None)


def _write(folder: Path, files: dict[Path, Path], name: str | None) -> None:
    _check_vacant(folder)
    for target, source in files.items():
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        # Not `copy`: an installed package's files may be read-only.
        shutil.copyfile(source, folder / target)
    manifest = folder / MANIFEST
    line = f"name = {json.dumps(name or _name_for(folder), ensure_ascii=False)}"
    text = re.sub(r"(?m)^name = .*", lambda _: line, manifest.read_text("utf-8"))
    manifest.write_text(text, "utf-8", newline="\n")


def _files(kit: Kit) -> dict[Path, Path]:
    proto = {Path("proto", PROTO_FILE.name): PROTO_FILE} if kit.needs_proto else {}
    return _files_under(STARTER_KITS / kit.id) | proto


def _searching_bot(kit: Kit) -> dict[Path, Path]:
    if not kit.can_search:
        others = ", ".join(other.id for other in KITS if other.can_search)
        raise InputError(
            f"--search: the {kit.language} kit has no searching bot. These have one: {others}. "
            f"To write an engine in {kit.language}, leave out --search and see `arena vectors`."
        )
    return _files_under(SEARCHING_BOTS / kit.id)


def _files_under(root: Path) -> dict[Path, Path]:
    found = {path.relative_to(root): path for path in root.rglob("*") if path.is_file()}
    # pip leaves bytecode beside every .py file that it installs.
    return {name: path for name, path in found.items() if not any(map(is_ignored, name.parts))}


def _check_vacant(folder: Path) -> None:
    if folder.is_dir():
        if taken := sorted(path.name for path in folder.iterdir() if not is_ignored(path.name)):
            problem = f"this folder already holds {taken[0]}. Name a new or empty folder."
            raise InputError.at(folder, None, problem)
        return
    for path in (folder, *folder.parents):
        if not path.is_dir() and (path.exists() or path.is_symlink()):
            raise InputError.at(path, None, "this is a file. Name a new or empty folder.")


def _name_for(folder: Path) -> str:
    try:
        return clean_name(folder.resolve().name[:MAX_NAME_LENGTH])
    except ValueError:
        return "my-bot"
