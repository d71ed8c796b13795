"""The `arena` command: a thin front end on the layers below it."""


def main() -> None:
    # Worker processes import this package too, and need none of the command line.
    from arena.cli.app import run

    run()
