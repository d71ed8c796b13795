import textwrap
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.options import DEFAULT_DB, Db, PluginFiles
from arena.config.text import fold, printable, suggest
from arena.errors import InputError
from arena.king import Outline, Ruleset
from arena.king.describe import LANGUAGES, describe
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.store.database import Store
from arena.store.runs import find_run
from arena.tournament.file import load_settings
from arena.tournament.results import trusted_catalog
from arena.tournament.setup import rules_of

_WIDEST = 100


def command(
    ruleset: Annotated[
        str | None,
        typer.Argument(metavar="[RULESET]", help="A ruleset's name, or a tournament file."),
    ] = None,
    run: Annotated[
        str | None, typer.Option("--run", metavar="RUN", help="The rules of a stored run.")
    ] = None,
    lang: Annotated[str, typer.Option(metavar="|".join(LANGUAGES), help="The language.")] = "en",
    plugin: PluginFiles = None,
    db: Db = DEFAULT_DB,
) -> None:
    """State the rules in plain words."""
    if fold(lang) not in LANGUAGES:
        raise InputError(f'--lang: there is no language "{lang}". {suggest(lang, LANGUAGES)}')
    if ruleset and run:
        raise InputError(f'give either "{ruleset}" or --run, and not both.')
    rules = _stored(db, run, plugin or []) if run else named_rules(ruleset, plugin or [])
    _print(rules, fold(lang))
    for warning in rules.warnings if isinstance(rules, Ruleset) else ():
        console.warn(warning)


def named_rules(typed: str | None, plugins: list[Path]) -> Ruleset:
    catalog = trusted_catalog(plugins)
    if typed and typed not in catalog.rulesets and (Path(typed).suffix or Path(typed).exists()):
        tournament = load_settings(Path(typed))
        return rules_of(tournament, Catalog.of(tournament))
    return rules_of(Tournament("", (), typed), catalog)


def _stored(db: Path, name: str, plugins: list[Path]) -> Outline:
    with Store(db) as store:
        run = find_run(store, name)
    catalog = trusted_catalog(plugins, run.tournament)
    if run.outline.name in catalog.rulesets:
        return rules_of(run.tournament, catalog)
    console.note("For all of the rules, install their plugin or name it with --plugin FILE.")
    return run.outline


def _print(rules: Outline, language: str) -> None:
    console.out.print(printable(rules.name), style="bold underline")
    for section in describe(rules, language):
        console.out.print(f"\n{printable(section.title)}", style="bold")
        for line in section.lines:
            text = f"- {printable(line)}"
            if console.out.is_terminal:
                text = textwrap.fill(text, min(_WIDEST, console.out.width), subsequent_indent="  ")
            console.out.print(text, soft_wrap=True)
