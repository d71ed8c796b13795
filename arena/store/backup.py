"""The store is the whole league, uploads included, so a backup is one file."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from arena.config.renaming import rename
from arena.errors import Failure, InputError
from arena.store.database import Store


def back_up(store: Store, target: Path) -> None:
    """Safe while the server runs and a night plays."""
    _copy(store, target, "DELETE", "Name a new file.")


def copy_as_store(store: Store, target: Path) -> None:
    """Unlike a backup, the copy is ready to be served."""
    _copy(store, target, "WAL", "Name a new file.")


def restore(backup: Path, target: Path) -> None:
    if not backup.is_file() or not backup.stat().st_size:
        raise InputError.at(backup, None, "there is no backup here. Check the path.")
    with Store(backup, upgrade=False) as store:
        _copy(store, target, "WAL", "Stop the server and move it away, or name another with --db.")


def _copy(store: Store, target: Path, journal_mode: str, cure: str) -> None:
    # SQLite would apply the log that another store left under this name to the copy.
    for taken in (target, Path(f"{target}-wal")):
        if taken.exists():
            raise InputError.at(taken, None, f"this exists, and is never overwritten. {cure}")
    store.check()
    target.parent.mkdir(parents=True, exist_ok=True)
    # Only its owner can read a temporary file, which is right for one that holds secret seeds.
    descriptor, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
    os.close(descriptor)
    partial = Path(name)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            store.connection.backup(copy)
            copy.execute(f"PRAGMA journal_mode = {journal_mode}")
        rename(partial, target)
    except sqlite3.Error as error:
        raise Failure(f"{target}: cannot be written ({error}). Is the disk full?") from None
    finally:
        partial.unlink(missing_ok=True)
