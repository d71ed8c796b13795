from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from arena.cli import console
from arena.cli.card_text import card_text, holding_text, plays_text
from arena.cli.options import (
    DEFAULT_DB,
    Db,
    ExportFile,
    HandNumber,
    MatchNumber,
    PluginFiles,
    RunArgument,
    TrickNumber,
)
from arena.cli.score_sheet import contract_by
from arena.config.play import Sandbox
from arena.config.text import fold, printable
from arena.errors import Failure, InputError
from arena.king import Card
from arena.ranking.sheets import signed
from arena.referee.player import Reply
from arena.sdk.positions import read_position, view_as_lines
from arena.student.ask import (
    Place,
    Question,
    ask_here,
    ask_launched,
    entrant_of_run,
    find_question,
    own_script,
    speaks_lines,
)
from arena.student.recordings import Recordings, open_recordings
from arena.student.review.adviser import cannot_simulate, judge
from arena.tournament.entrants import entrant_from, names_a_bot
from arena.wire.positions import view_as_json


def command(
    bot: Annotated[
        str,
        typer.Argument(metavar="BOT", help="A path, a house bot, an address or a name in the run."),
    ],
    run: RunArgument = None,
    match: MatchNumber = None,
    hand: HandNumber = None,
    trick: TrickNumber = None,
    seat: Annotated[
        int | None,
        typer.Option(min=0, max=3, metavar="N", help="Whose decision.", show_default="the bot's"),
    ] = None,
    values: Annotated[
        bool, typer.Option("--values", help="Show what the review thinks each move is worth.")
    ] = False,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write the position, for a test or a debugger."),
    ] = None,
    sandbox: Annotated[
        Sandbox | None,
        typer.Option(help="Launch even a Python bot as a tournament would, confined or not."),
    ] = None,
    file: ExportFile = None,
    plugin: PluginFiles = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Put a recorded decision to a bot again, with no clock.

    By default its first fault; with --hand that hand's contract; with --trick too, a card.
    A Python bot runs in this process, unconfined, so that breakpoints work.
    For a bot that is not your own, add --sandbox required.
    """
    entrant = entrant_from(bot) if names_a_bot(bot) else None
    with open_recordings(db, run, file, plugin or ()) as recordings:
        if not entrant and not _played(recordings, bot):
            entrant_from(bot)  # It says what a bot may be.
        place = Place(match, hand, trick, seat)
        name = entrant.name if entrant else bot
        question = find_question(recordings, place, name, sandbox or "auto")
    _show_position(question)
    worth = _show_values(question) if values else {}
    if not entrant:
        if not (entrant := entrant_of_run(question, bot)):
            problem = (
                f'an export holds no bots. To ask "{bot}", give its path in place of its name.'
            )
            if not values:
                raise InputError(problem)
            console.note(f"Nobody was asked: {problem}")
            return
        console.note(
            f"Asking {entrant.name} as it was in the run. For today's code, give its path."
        )
    if question.recording.record.run.seed is None:
        console.note("This run's seed is still secret, so view.rng differs from the match's.")
    if save:
        _save(question, save, as_lines=speaks_lines(entrant) and save.suffix.lower() != ".json")
    if question.decision.forced:
        console.note("Only one move is legal here, and a bot is never asked about such a move.")
        return
    if not sandbox and (script := own_script(bot, entrant)):
        reply = ask_here(question, entrant, script)
    else:
        with console.err.status("Asking the bot. A first build can take a few minutes."):
            reply, log = ask_launched(question, entrant)
        if log.strip():
            console.note(log.rstrip())
    _show_reply(question, reply, worth)


def _played(recordings: Recordings, name: str) -> bool:
    return any(fold(name) in map(fold, one.seats) for one in recordings.seatings())


def _show_position(question: Question) -> None:
    decision, record, view = question.decision, question.recording.record, question.view
    moment = "the contract" if decision.play is None else f"trick {decision.play // 4 + 1}"
    title = (
        f"{question.recording.source}, match {record.index}, hand {decision.hand}, {moment}: "
        f"{record.seats[view.seat]}, in seat {view.seat}"
    )
    console.out.print(printable(title), style="bold", soft_wrap=True)
    if view.choice:
        _row("Contract", contract_by(view.choice, view.rules, record.seats[view.declarer]))
        for number, trick in enumerate(view.tricks, 1):
            _row(f"Trick {number}", plays_text(trick.plays, record.seats))
        _row("On table", plays_text(view.trick, record.seats) or "nothing: it leads")
    _row("Holds", holding_text(view.hand, view.legal if view.choice else None))
    if not view.choice:
        _row("Legal", ", ".join(map(str, view.legal)))
    if fault := question.fault:
        answer = "" if fault.answer is None else f", answering {fault.answer or 'nothing'}"
        _row("Recorded", f"a fault, {fault.kind}{answer}: {fault.detail}")
    else:
        _row("Recorded", _move_text(decision.move), " (by the referee)" * decision.substituted)


def _show_values(question: Question) -> dict[Any, float]:
    view = question.view
    if not view.can_simulate:
        console.note(cannot_simulate(view.rules.name).message)
        return {}
    opinion = judge(view, question.decision.move)
    ranked = sorted(opinion.values.items(), key=lambda pair: -pair[1])
    width = max(len(str(move)) for move in view.legal) + 2
    for place, (move, value) in enumerate(ranked):
        shown = Text.assemble(_move_text(move))
        shown.align("left", width)
        remark = "  recorded" * (move == opinion.played)
        if opinion.loss and move == opinion.best:
            remark = f"  better by {opinion.loss:.1f} ± {opinion.error:.1f}"
        _row("" if place else "Values", shown, f"{signed(value, 1):>7}{remark}")
    unit = "that the seat can expect from this hand" if view.choice else "above an equal share"
    verdict = "" if opinion.loss else " No move is clearly better than the recorded one."
    _row("", Text(f"Points {unit}, in an adviser's opinion.{verdict}", "dim"))
    return opinion.values


def _show_reply(question: Question, reply: Reply, worth: dict[Any, float]) -> None:
    if reply.trouble:
        raise Failure(f"the bot gave no answer: {reply.detail}")
    if reply.answer not in question.view.legal:
        raise Failure(f"the bot answered {reply.answer or 'nothing'}, which is not legal here.")
    value = f", worth {signed(worth[reply.answer], 1)}" if worth else ""
    _row("Answer", _move_text(reply.answer), f"{value}, in {reply.seconds * 1000:.1f} ms")


def _save(question: Question, path: Path, as_lines: bool) -> None:
    write = view_as_lines if as_lines else view_as_json
    try:
        if path.exists():
            read_position(path)
        path.write_text(write(question.view), "utf-8", newline="\n")
    except ValueError:
        raise InputError.at(path, None, "this file holds something else. Name another.") from None
    except OSError as error:
        raise InputError.at(path, None, f"{error.strerror}. Name another file.") from None
    if as_lines:
        console.note(f"Saved. To give it to the bot, end the bot's command with: < {path}")
    else:
        console.note(f'Saved. In a test: view = arena.sdk.load_view("{path.as_posix()}")')


def _move_text(move: Any) -> Text | str:
    return card_text(move) if isinstance(move, Card) else str(move)


def _row(label: str, *parts: Text | str) -> None:
    shown = [printable(part) if isinstance(part, str) else part for part in parts]
    console.out.print(Text.assemble((f"  {label:<10}", "dim"), *shown), soft_wrap=True)
