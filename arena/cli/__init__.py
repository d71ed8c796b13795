"""The `arena` command: a thin front end on the layers below it."""

_INTERRUPTED = 130


def main() -> None:
    # The imports are in here, since Ctrl-C may come while they load.
    try:
        from arena.imports import lasting_imports

        with lasting_imports():
            from arena.cli.app import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
