from pathlib import Path
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.options import DEFAULT_DB, Db, PluginFiles, RunArgument
from arena.cli.standings_table import print_prose, print_standings
from arena.errors import Failure, InputError
from arena.model.standings import Marks
from arena.store.corrections import marks_of
from arena.store.database import Store
from arena.store.runs import find_run
from arena.tournament.results import trusted_catalog
from arena.tournament.verify.examiner import Verdict
from arena.tournament.verify.sources import verify_export, verify_store

_MOST_PROBLEMS_SHOWN = 30
_HASH_DIGITS = 64


def command(
    run: RunArgument = None,
    db: Db = DEFAULT_DB,
    file: Annotated[
        Path | None, typer.Option(metavar="EXPORT", help="Verify an export, with no store.")
    ] = None,
    published: Annotated[
        str | None,
        typer.Option("--hash", metavar="HASH", help="The seed's hash, as published before play."),
    ] = None,
    plugin: PluginFiles = None,
) -> None:
    """Re-derive every deal, replay every card, and recompute the ranking."""
    if file and run:
        raise InputError("an export holds one run. Give either RUN or --file.")
    if published is not None:
        published = "".join(published.split()).lower()
        if len(published) != _HASH_DIGITS:
            raise InputError(f"--hash: a seed's hash has {_HASH_DIGITS} digits. Copy all of it.")
    marks = Marks()
    with console.err.status("Verifying") as status:

        def progress(done: int, total: int) -> None:
            status.update(f"Verifying: {done:,} of {total:,} matches")

        if file:
            verdict = verify_export(file, trusted_catalog(plugin or []), progress)
        else:
            with Store(db) as store:
                found = find_run(store, run)
                catalog = trusted_catalog(plugin or [], found.tournament)
                verdict = verify_store(store, found, catalog, progress)
                marks = marks_of(store, found.id)
    _report(verdict, published)
    if marks.superseded:
        print_prose("Its night has been played again, so this ranking no longer counts.")
    for bot, reason in marks.struck.items():
        print_prose(f'The organizer has since struck "{bot}" from it: {reason}')


def _report(verdict: Verdict, published: str | None) -> None:
    problems = list(verdict.problems)
    if published not in (None, verdict.run.commitment):
        problems.insert(0, f"The seed's hash is {verdict.run.commitment}, not the one published.")
    for problem in problems[:_MOST_PROBLEMS_SHOWN]:
        print_prose(problem)
    if problems or not verdict.standings:
        count = "1 problem" if len(problems) == 1 else f"{len(problems):,} problems"
        shown = f", the first {_MOST_PROBLEMS_SHOWN} shown" * (len(problems) > _MOST_PROBLEMS_SHOWN)
        raise Failure(f"not verified: {count}{shown}. Matches and hands are numbered from 0.")
    played = f"{verdict.cards:,} cards of {verdict.matches:,} match{'es' * (verdict.matches != 1)}"
    if verdict.run.seed is None:
        raise Failure(
            "not verified: the run has not finished, so its seed is still secret and its deals "
            f"cannot be checked. The {played} so far follow the rules. Verify it again once it "
            "has finished, or `arena end` has ended it."
        )
    print_standings(verdict.standings)
    cuts = {0: "", 1: "its cut and "}.get(len(verdict.standings.cuts), "each cut and ")
    print_prose(
        f"\nVerified. The seed has {'the published' if published else 'that'} hash, and gives all "
        f"{verdict.deals:,} deals. All {played} follow the rules, and give {cuts}this ranking."
    )
