"""Takes the bot out of a bot's program, to play it in this process."""

import contextlib
import sys
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from arena.errors import Failure
from arena.sdk.bot import Bot
from arena.sdk.serving import instead_of_serving


class _Served(BaseException):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot


def load_bot(script: Path) -> Bot:
    """Runs the script up to its `serve(bot)`. What the script raises is passed on."""
    script = script.resolve()
    folder = script.parent
    main = ModuleType("__main__")
    main.__file__ = str(script)
    code = compile(script.read_bytes(), str(script), "exec", dont_inherit=True)
    before, path, arguments = dict(sys.modules), sys.path[:], sys.argv
    token = instead_of_serving.set(_take)
    sys.modules["__main__"], sys.argv = main, [str(script)]
    sys.path.insert(0, str(folder))
    try:
        with contextlib.chdir(folder):
            exec(code, vars(main))
    except _Served as served:
        return served.bot
    finally:
        instead_of_serving.reset(token)
        sys.modules["__main__"], sys.argv, sys.path[:] = before["__main__"], arguments, path
        for name in set(sys.modules) - set(before):
            if Path(getattr(sys.modules[name], "__file__", None) or "").is_relative_to(folder):
                del sys.modules[name]
    raise Failure(f"{script.name} ended without calling serve. End it with: serve(MyBot())")


def _take(bot: Bot) -> NoReturn:
    raise _Served(bot)
