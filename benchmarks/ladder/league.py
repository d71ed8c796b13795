"""A served league with its ladder on, for the benchmarks."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from arena.league.people import membership
from arena.league.settings import change_settings
from arena.store.database import Store
from tests.league.helpers import upload
from tests.web.server import arena_serve


@contextmanager
def served_ladder(bots, **settings):
    """Gives the store, a student of each team, and the server's process and address."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARENA_CACHE"] = str(Path(folder, "cache"))
        db = Path(folder, "stores", "arena.db")
        db.parent.mkdir()
        with Store(db, create=True) as store:
            change_settings(store, {"ladder": "yes", **settings})
            students = []
            for number, bot in enumerate(bots, 1):
                students.append(membership.add_student(store, str(number), f"Team {number}"))
                upload(store, students[-1], bot)
            with arena_serve(db) as (server, url):
                yield store, students, psutil.Process(server.pid), url
