"""Lists the commands, runs one, and turns users' mistakes into messages."""

import importlib
import logging
import signal
import sys
from typing import Annotated, Any

import typer

from arena import __version__
from arena.cli import console
from arena.errors import ArenaError

_HELP = ["-h", "--help"]
_PANELS = {
    "Write a bot": "new check match compare review ask play rules vectors submit ladder",
    "Run a tournament": "end plan run",
    "Read the results": "export logs replay runs standings verify",
    "Hold a league": "league serve",
    "This installation": "doctor plugins prepare",
}


def run() -> None:
    console.prepare_streams()
    logging.getLogger("arena").addHandler(console.WarningHandler())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        command = typer.main.get_command(build_app())
        _show_flags_bare(command)
        command(prog_name="arena")
    except ArenaError as error:
        console.error(str(error))
        sys.exit(type(error).exit_status)
    except OSError as error:
        console.error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(1)


def build_app() -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": _HELP},
    )
    app.callback()(_about)
    for panel, names in _PANELS.items():
        for name in names.split():
            module = importlib.import_module(f"arena.cli.commands.{name}")
            if hasattr(module, "app"):
                app.add_typer(module.app, name=name, rich_help_panel=panel)
            else:
                app.command(name, rich_help_panel=panel)(module.command)
    return app


def _show_flags_bare(command: Any) -> None:
    """Or the help would put "<bool>" after each flag, as if it took a value."""
    for parameter in command.get_params(typer.Context(command, help_option_names=_HELP)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for inner in getattr(command, "commands", {}).values():
        _show_flags_bare(inner)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"king-arena {__version__}")
        raise typer.Exit


def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A bot arena for King (Rıfkı). Start with: arena new my-bot --lang python"""
