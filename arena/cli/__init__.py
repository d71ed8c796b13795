"""The `arena` command: a thin front end on the layers below it."""

from arena.imports import lasting_imports


def main() -> None:
    # Worker processes import this package too, and need none of the command line.
    with lasting_imports():
        from arena.cli.app import run

    run()
