"""A trusted Python bot, called directly. Nothing confines it, and nothing can cut it short."""

import io
import os
import re
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

from arena.bots import cache
from arena.bots.build.builder import Built
from arena.bots.failures import BotFailure
from arena.bots.process import janitor
from arena.bots.process.cleanup import remove_tree
from arena.bots.source.manifest import Manifest
from arena.king import Outline, View
from arena.messages import Message
from arena.referee.bot_log import BotLog
from arena.referee.load import Move, load_monitor
from arena.referee.player import Reply
from arena.sdk import Bot
from arena.sdk.answers import as_sent, ask, describe_error, print_traceback, rules_as_sent
from arena.sdk.loading import load_bot

_SERVE = re.compile(rb"from arena\.sdk import (\*|(\([^)]*|.*)\bserve\b)|\bsdk\.serve\(")


def python_script(manifest: Manifest, folder: Path) -> Path | None:
    """The script of a bot that is run as `python SCRIPT`, and so can be played in process."""
    program, *arguments = manifest.run
    is_python = program in ("python", "python3") and len(arguments) == 1
    if not (is_python and arguments[0].endswith(".py")):
        return None
    script = folder / arguments[0]
    # One that reads its lines by itself would read them from this process's input.
    if manifest.protocol == "lines" and not (
        script.is_file() and _SERVE.search(script.read_bytes())
    ):
        return None
    return script


class _Stream(io.TextIOBase):
    def __init__(self, log: BotLog) -> None:
        self._log = log

    def write(self, text: str) -> int:
        self._log.add(text.encode(errors="replace"))
        return len(text)


class InProcessPlayer:
    def __init__(self, built: Built, rules: Outline, script: str = "") -> None:
        self._sent_rules = rules_as_sent(rules)
        self._built = built
        self._log = BotLog(script)
        self._stream = _Stream(self._log)
        # It must be beating before a stall, to have seen it.
        load_monitor()
        self._bot: Bot | None = None
        self._began = 0.0
        # Not a method, or a bot that copies its view would copy this player too.
        self._elapsed = lambda: perf_counter() - self._began
        self._own = Path(tempfile.mkdtemp(dir=janitor.guarded_folder(Path(tempfile.gettempdir()))))
        self._folder = self._own / "bot"
        cache.copy_tree(built.folder, self._folder)
        self._log.runs_in(self._folder)
        if built.packages and str(built.packages) not in sys.path:
            # Its packages may hold another gRPC, and a rival may need the arena's.
            import_module("arena.referee.remote")
            sys.path.insert(0, str(built.packages))

    def ready(self) -> None:
        if self._bot:
            return
        script = python_script(self._built.manifest, self._folder)
        assert script
        with chdir(self._folder), redirect_stdout(self._stream), redirect_stderr(self._stream):
            try:
                self._bot = load_bot(script)
            except (Exception, SystemExit) as error:
                print_traceback(error)
                reason = Message("It could not be loaded: %(error)s", error=describe_error(error))
                raise BotFailure(reason, self._built.manifest.run, log=self.take_log()) from None

    def ask(self, view: View[Any], limit: float | None) -> Reply:
        """Leaves the process in the bot's folder, where the bot expects to find its files."""
        assert self._bot
        view = as_sent(view, self._sent_rules)
        os.chdir(self._folder)
        stdout, stderr = sys.stdout, sys.stderr
        sys.stdout = sys.stderr = self._stream
        view.elapsed = self._elapsed
        began = self._began = perf_counter()
        try:
            reply = Reply(ask(self._bot, view), perf_counter() - began)
        except (Exception, SystemExit) as error:
            print_traceback(error)
            reply = Reply(None, perf_counter() - began, "error", describe_error(error))
            self._log.mark_fault("error", view)
        finally:
            sys.stdout, sys.stderr = stdout, stderr
        if limit is not None and reply.seconds > limit:
            move = Move(None, limit)
            move.began = began
            reply.excuse = load_monitor().excuse(move, reply.seconds)
        return reply

    def take_log(self) -> str:
        return self._log.take()

    def memory_bytes(self) -> int:
        return 0

    def close(self) -> None:
        if Path.cwd().is_relative_to(self._own.resolve()):
            # `ask` left the process there, and no later bot could start from a folder that is gone.
            os.chdir(self._own.parent)
        remove_tree(self._own)
