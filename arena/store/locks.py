"""Locks beside the store. The system frees one when its holder dies, however that happens."""

import hashlib
from pathlib import Path

from filelock import FileLock, Timeout


def server_lock(db: Path) -> FileLock:
    return _lock(db, "server")


def work_lock(db: Path) -> FileLock:
    """Held by the process that does a piece of background work, so there is only ever one."""
    return _lock(db, "work")


def queue_lock(db: Path) -> FileLock:
    """Held by a command that needs the work lock, so that the ladder lets go of it."""
    return _lock(db, "queue")


def run_lock(db: Path, source: str) -> FileLock:
    return _lock(db, hashlib.sha256(source.encode(errors="replace")).hexdigest()[:16])


def is_held(lock: FileLock) -> bool:
    try:
        with lock.acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock(db: Path, name: str) -> FileLock:
    path = db.resolve()
    folder = path.with_name(f"{path.name}-locks")
    folder.mkdir(exist_ok=True)
    return FileLock(folder / name, thread_local=False)
