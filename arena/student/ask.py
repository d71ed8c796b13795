"""Puts a recorded decision to a bot again, with no clock."""

import sys
from bdb import BdbQuit
from collections.abc import Iterable
from contextlib import chdir, closing
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from arena.bots.build.builder import build_bot
from arena.bots.source.snapshots import snapshot_manifest
from arena.config.play import Sandbox
from arena.config.text import fold
from arena.config.values import typed_path
from arena.errors import Failure, InputError
from arena.king import Fault, View
from arena.king.replay import Decision, ReplayError, decisions
from arena.king.russian import nobody_declares
from arena.model.tournament import Entrant, Tournament
from arena.referee.bot_log import without_last_mark
from arena.referee.in_process import python_script
from arena.referee.player import Reply
from arena.sdk import answers
from arena.sdk.loading import load_bot
from arena.student.recordings import Recording, Recordings
from arena.tournament.players import Players


class Place(NamedTuple):
    """What was asked for. The match and the hand count from 0, and the trick from 1."""

    match: int | None = None
    hand: int | None = None
    trick: int | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Question:
    recording: Recording
    decision: Decision
    players: Players

    @property
    def view(self) -> View[Any]:
        """As the bot got it, and with its random numbers unused."""
        view = self.decision.view
        fresh = View(view.legal, view.seed, view.facts)
        return answers.as_sent(fresh, answers.rules_as_sent(view.rules))

    @property
    def fault(self) -> Fault | None:
        place = (self.decision.hand, self.decision.play)
        return next((f for f in self.recording.record.faults if (f.hand, f.play) == place), None)


def find_question(
    recordings: Recordings, place: Place, bot_name: str, sandbox: Sandbox
) -> Question:
    """With no hand named, the bot's first fault."""
    if place.hand is not None:
        recording = recordings.get(place.match)
        hand, play = place.hand, _play_at(recording, place.hand, place, bot_name)
    elif place.trick is not None:
        raise InputError("--trick needs --hand. `arena replay` shows the hands and their numbers.")
    else:
        pool = recordings.faulty() if place.match is None else [recordings.get(place.match)]
        recording, fault = _first_fault(pool, place.seat, bot_name)
        hand, play = fault.hand, fault.play
    # The rules and limits are the run's; how a bot is built and launched is up to this machine.
    run = recording.tournament
    tournament = Tournament("", (), run.ruleset, run.rules, limits=run.limits, sandbox=sandbox)
    players = Players(tournament, recording.catalog())
    try:
        moves = decisions(recording.record, players.rules)
        decision = next(move for move in moves if (move.hand, move.play) == (hand, play))
    except ReplayError as error:
        raise Failure(f"the match does not replay: {error}. `arena verify` tells more.") from None
    return Question(recording, decision, players)


def entrant_of_run(question: Question, name: str) -> Entrant | None:
    """The bot that played under this name, as it was then. An export holds none."""
    entrants = question.recording.tournament.entrants
    return next((one for one in entrants if fold(one.name) == fold(name)), None)


def own_script(bot: str, entrant: Entrant) -> Path | None:
    """The script of a Python bot that can be run where it lies, so that breakpoints in it work."""
    path = typed_path(bot)
    if not entrant.snapshot or not path.exists():
        return None
    if path.suffix.lower() == ".py" and path.is_file():
        return path
    manifest = snapshot_manifest(entrant.snapshot)
    script = python_script(manifest, path)
    return script if script and not manifest.build and script.is_file() else None


def speaks_lines(entrant: Entrant) -> bool:
    return snapshot_manifest(entrant.snapshot).protocol == "lines" if entrant.snapshot else False


def ask_here(question: Question, entrant: Entrant, script: Path) -> Reply:
    """In this process, with the terminal left to the bot and its debugger."""
    script, players = script.resolve(), question.players
    if entrant.snapshot and (script.parent / "requirements.txt").is_file():
        built = build_bot(entrant.snapshot, players.launcher, players.tournament.build)
        sys.path[:0] = [str(built.packages)] if built.packages else []
    began = perf_counter()
    try:
        bot = load_bot(script)
        began = perf_counter()
        with chdir(script.parent):
            return Reply(answers.ask(bot, question.view), perf_counter() - began)
    except BdbQuit:
        raise KeyboardInterrupt from None
    except Failure:
        raise
    except (Exception, SystemExit) as error:
        answers.print_traceback(error)
        return Reply(None, perf_counter() - began, "error", answers.describe_error(error))


def ask_launched(question: Question, entrant: Entrant) -> tuple[Reply, str]:
    """The reply, and what the bot printed."""
    with closing(question.players.new(entrant)) as player:
        player.ready()
        reply = player.ask(question.view, None)
    return reply, without_last_mark(player.take_log())


def _seat_of(recording: Recording, bot_name: str) -> int | None:
    names = [fold(name) for name in recording.record.seats]
    return names.index(fold(bot_name)) if fold(bot_name) in names else None


def _play_at(recording: Recording, hand: int, place: Place, bot_name: str) -> int | None:
    if place.trick is None:
        declarer = recording.hand(hand).declarer
        if nobody_declares(recording.outline.contracts):
            raise InputError(
                f"nobody chooses a contract in this game. For a card of hand {hand}, add --trick."
            )
        if place.seat not in (None, declarer):
            raise InputError(
                f"seat {declarer} declared hand {hand}, not seat {place.seat}. "
                "For one of its cards, add --trick."
            )
        return None
    seats = [play.seat for play in recording.trick(hand, place.trick).plays]
    seat = _seat_of(recording, bot_name) if place.seat is None else place.seat
    if seat is None:
        table = ", ".join(f"{n} for {name}" for n, name in enumerate(recording.record.seats))
        raise InputError(f'nobody named "{bot_name}" played this match. Add --seat: {table}.')
    return 4 * (place.trick - 1) + seats.index(seat)


def _first_fault(
    pool: Iterable[Recording], seat: int | None, bot_name: str
) -> tuple[Recording, Fault]:
    """A bot is often entered under another name, so failing its own, anyone's."""
    anyones = None
    for recording in pool:
        own_seat = _seat_of(recording, bot_name) if seat is None else seat
        for fault in recording.record.faults:
            if fault.seat == own_seat:
                return recording, fault
            if own_seat is None and not anyones:
                anyones = recording, fault
    if not anyones:
        raise InputError(
            "there is no fault to ask about again. Name a decision: --hand N for its contract, "
            "and --trick N as well for a card. `arena replay` shows the numbers."
        )
    return anyones
