"""Tries the arena that is installed in this Python: every help, the demo, its site and Dask."""

import importlib
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import httpx
import typer
from typer.testing import CliRunner

from arena.cli.app import build_app

ARENA = Path(sys.executable).with_name("arena")
DEMO = Path(__file__).resolve().parent.parent / "tournaments" / "demo.toml"


def commands(command: Any, *words: str) -> Iterator[tuple[str, ...]]:
    yield words
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, *words, name)


def arena(*arguments: str | Path) -> str:
    return subprocess.run([ARENA, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout


def visit_the_site() -> None:
    with subprocess.Popen([ARENA, "serve", "--port=0"], stdout=subprocess.PIPE, text=True) as site:
        try:
            address = site.stdout.readline().split()[-1]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                for page in ("/runs/1", "/runs/1?lang=tr", "/runs/1/matches/0", "/rules"):
                    client.get(page, follow_redirects=True).raise_for_status()
        finally:
            site.terminate()


def main() -> None:
    print(f"Python {platform.python_version()}, typer {version('typer')}", flush=True)
    app = build_app()
    every = list(commands(typer.main.get_command(app)))
    assert ("league", "night") in every
    for words in every:
        shown = CliRunner().invoke(
            app, [*words, "--help"], prog_name="arena", catch_exceptions=False
        )
        assert shown.exit_code == 0 and " ".join(("arena", *words)) in shown.output, words
    print(f"{len(every)} commands show their help.", flush=True)
    print(arena("run", DEMO))
    arena("verify")
    visit_the_site()
    importlib.import_module("arena.builtin.dask.lab")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ARENA_CACHE"] = str(Path(scratch, "cache"))
        os.environ.pop("ARENA_DB", None)
        os.chdir(scratch)
        main()
