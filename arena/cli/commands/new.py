import shlex
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from arena.bots.build.toolchains import missing_toolchain
from arena.bots.source.manifest import load_manifest
from arena.cli import console
from arena.config.text import printable
from arena.student.new import KITS, find_kit, new_bot


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    lang: Annotated[
        str, typer.Option(metavar="LANGUAGE", help=f"One of {', '.join(kit.id for kit in KITS)}.")
    ] = "python",
    search: Annotated[
        bool, typer.Option("--search", help="A bot that tries its moves on guessed deals.")
    ] = False,
) -> None:
    """Write a working bot to start from."""
    kit = find_kit(lang)
    new_bot(folder, kit, search=search)
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    kind = f"searching {kit.language}" if search else kit.language
    lines = [
        f"Wrote a {kind} bot in {folder}. It plays as it is.",
        f"  Edit it:   {folder / kit.strategy}",
        f"  Check it:  {quote(['arena', 'check', str(folder)])}",
    ]
    console.out.print(printable("\n".join(lines)), soft_wrap=True)
    if missing := missing_toolchain(load_manifest(folder)):
        console.warn(missing)
