"""Makes a bot a program that the referee can call."""

import os
import sys
from collections.abc import Callable
from contextvars import ContextVar
from typing import NoReturn

from arena.sdk.bot import Bot

DEFAULT_ADDRESS = "127.0.0.1:50051"
# Without this, a second bot on the same port would silently get half of the first one's calls.
_OPTIONS = [("grpc.so_reuseport", 0)]

instead_of_serving: ContextVar[Callable[[Bot], NoReturn] | None] = ContextVar(
    "instead_of_serving", default=None
)


def serve(bot: Bot) -> None:
    """Answers the referee until the program is stopped."""
    _check(bot)
    if take := instead_of_serving.get():
        take(bot)
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from arena.sdk.pool_server import PoolServer
    from arena.sdk.service import Service

    address = os.environ.get("ARENA_ADDRESS") or DEFAULT_ADDRESS
    server = PoolServer(Service(bot).methods, _OPTIONS)
    if not server.listen(address):
        sys.exit(f"Cannot listen on {address}.")
    try:
        server.run()
    except KeyboardInterrupt:
        os._exit(130)


def _check(bot: object) -> None:
    if isinstance(bot, type):
        raise TypeError(f"serve takes a bot, not its class: write serve({bot.__name__}())")
    for method in ("choose_contract", "play_card"):
        if not callable(getattr(bot, method, None)):
            raise TypeError(f"serve takes a Bot, and {type(bot).__name__} has no {method} method")
