import json
import shlex
import subprocess
import sys
from typing import Annotated

import typer

from arena.cli import console
from arena.cli.options import DEFAULT_DB, Db, ExportFile, MatchNumber, RunArgument, TableOrJson
from arena.cli.review_text import OPINION, print_report, progress_bar
from arena.config.values import typed_path
from arena.errors import InputError
from arena.student.recordings import open_recordings
from arena.student.review.report import Mistake, choose_matches, review, to_json
from arena.tournament.entrants import names_a_bot


def command(
    bot: Annotated[str, typer.Option(metavar="NAME", help="The bot, as the results name it.")],
    run: RunArgument = None,
    match: MatchNumber = None,
    limit: Annotated[
        int, typer.Option(min=1, max=500, metavar="N", help="Review its first so many matches.")
    ] = 16,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="List so many mistakes. JSON has them all.")
    ] = 10,
    path: Annotated[
        str | None,
        typer.Option("--path", metavar="BOT", help="Where the bot is, for the `ask` commands."),
    ] = None,
    file: ExportFile = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Processes to use.", show_default="one a core"),
    ] = None,
    format_name: TableOrJson = "table",
    db: Db = DEFAULT_DB,
) -> None:
    """Why did my bot lose? List its costliest moves, each with a better one."""
    if path and not names_a_bot(path):
        raise InputError(f'--path: there is no "{path}". Give the folder or the file of the bot.')
    with open_recordings(db, run, file) as recordings:
        source = f"run {recordings.run.id}" if recordings.run else str(file)
        played, in_all = choose_matches(recordings.seatings(), source, bot, match, limit)
    if recordings.run:
        origin = [str(recordings.run.id), *(["--db", str(db)] if db != DEFAULT_DB else [])]
    else:
        origin = ["--file", str(file)]
    if in_all > len(played):
        console.note(f"Reviewing the first {limit} of its {in_all:,} matches; --limit takes more.")
    with progress_bar() as progress:
        report = review(played, workers, progress)
    asked = path or _where_is(report.bot)

    def ask(mistake: Mistake) -> str:
        return _ask_command(asked, origin, mistake)

    if format_name == "json":
        data = {**to_json(report, ask), "note": OPINION}
        print(json.dumps(data, indent=2, ensure_ascii=False), file=console.data_stream())
    else:
        print_report(report, source, top, ask)
    if file and report.mistakes and not names_a_bot(asked):
        console.note("An export holds no bots. Add --path FOLDER, and the commands will ask yours.")


def _where_is(name: str) -> str:
    """A bot is named after its folder or its file. `ask` also knows the names in a run."""
    return f"{name}.py" if not names_a_bot(name) and typed_path(f"{name}.py").exists() else name


def _ask_command(bot: str, origin: list[str], mistake: Mistake) -> str:
    verdict = mistake.verdict
    place = ["--match", str(mistake.match), "--hand", str(verdict.hand)]
    if verdict.trick:
        place += ["--trick", str(verdict.trick), "--seat", str(mistake.seat)]
    words = [bot, *origin, *place, "--values"]
    if bot.startswith("-"):
        run = [] if origin[0] == "--file" else origin[:1]
        words = [*origin[len(run) :], *place, "--values", "--", bot, *run]
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return quote(["arena", "ask", *words])
