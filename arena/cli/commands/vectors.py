import sys
from typing import Annotated

import typer

from arena.cli.commands.rules import named_rules
from arena.errors import InputError
from arena.king import Ruleset
from arena.student.vectors import standard_rulesets, vectors
from arena.wire.settings import with_code

_MOST_HANDS = 1000


def command(
    ruleset: Annotated[
        str | None,
        typer.Argument(metavar="[RULESET]", help="Only this ruleset, or a tournament file's."),
    ] = None,
    hands: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_HANDS, help="Hands of each contract.")
    ] = 3,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="Another gives other deals.")] = "1",
) -> None:
    """Print hands with their legal cards and scores, to test your own engine."""
    chosen = [(_built_in(ruleset), True)] if ruleset else standard_rulesets()
    for rules, exact in chosen:
        sys.stdout.writelines(vectors(rules, exact, seed, hands))


def _built_in(typed: str) -> Ruleset:
    rules = named_rules(typed, [])
    if with_code(rules) is rules:
        raise InputError(
            f'"{rules.name}" is a plugin\'s game. Vectors are written for dejenere, classic and '
            "russian, with any house rules."
        )
    return rules
