"""Runs the site on a socket that is already listening."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from arena.errors import ArenaError
from arena.web.app import create_app
from arena.web.public.gallery import Gallery

# Longer than the pause between a live page's requests, so each viewer keeps one connection.
_KEEP_ALIVE_SECONDS = 20
_PARTING_SECONDS = 5


def serve(db: Path, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Until a signal stops it. Requests are not logged: live viewers would bury the rest."""
    app = create_app(db)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_PARTING_SECONDS,
    )
    threading.Thread(target=_warm_up, args=(app.state.site.gallery,), daemon=True).start()
    ready()
    uvicorn.Server(config).run([listener])


def _warm_up(gallery: Gallery) -> None:
    # The first page to meet the same trouble reports it.
    with suppress(ArenaError):
        gallery.warm_up()
