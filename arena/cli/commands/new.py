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
from arena.errors import InputError
from arena.student.new import KITS, find_kit, new_bot, new_learner

_quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    lang: Annotated[
        str, typer.Option(metavar="LANGUAGE", help=f"One of {', '.join(kit.id for kit in KITS)}.")
    ] = "python",
    search: Annotated[
        bool, typer.Option("--search", help="A bot that tries its moves on guessed deals.")
    ] = False,
    train: Annotated[
        bool, typer.Option("--train", help="A Python bot that learns by playing itself.")
    ] = False,
) -> None:
    """Write a working bot to start from."""
    kit = find_kit(lang)
    if train:
        if search or kit.id != "python":
            raise InputError("--train writes its own Python bot. Leave out --lang and --search.")
        new_learner(folder)
        headline = f"Wrote a learning bot in {folder}. It plays once it is trained."
        first_step = f"  Train it:  {_quoted(['python', str(folder / 'train.py')])}"
    else:
        new_bot(folder, kit, search=search)
        kind = f"searching {kit.language}" if search else kit.language
        headline = f"Wrote a {kind} bot in {folder}. It plays as it is."
        first_step = f"  Edit it:   {folder / kit.strategy}"
    lines = [headline, first_step, f"  Check it:  {_quoted(['arena', 'check', str(folder)])}"]
    console.out.print(printable("\n".join(lines)), soft_wrap=True)
    if missing := missing_toolchain(load_manifest(folder)):
        console.warn(missing)
