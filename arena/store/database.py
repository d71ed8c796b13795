"""Opening a store, and keeping it whole."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from arena.errors import ArenaError, Failure, InputError

APPLICATION_ID = int.from_bytes(b"KING")
# A folder for each version, whose scripts run in order of name. A released one never changes.
_SCHEMA = Path(__file__).with_name("schema")
MIGRATIONS = tuple(sorted(_SCHEMA.glob(f"{version}/*.sql")) for version in (1, 2, 3))
_BUSY_SECONDS = 30
_DAMAGED = "Nothing was changed. Restore a backup, or name another store with --db."
# SQLite cannot lock the file, or share the index of its log in memory.
_NOT_LOCAL = (
    *(sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMMAP, sqlite3.SQLITE_IOERR_SHMLOCK),
    *(sqlite3.SQLITE_IOERR_LOCK, sqlite3.SQLITE_IOERR_RDLOCK, sqlite3.SQLITE_PROTOCOL),
)
_LOCAL_CURE = "A store cannot live on a network folder: keep it on this machine's own disk."
# The site opens its store for each request, so a process reads a store through only once.
_checked: set[Path] = set()


class Store:
    """One connection, for one thread at a time. Use it in a `with` block."""

    def __init__(self, path: Path, create: bool = False, upgrade: bool = True) -> None:
        """Without `upgrade`, an older store keeps its schema, and is good only for copying."""
        self.path = path
        self.staff: str | None = None
        """The member of staff who acts through this connection, for the history."""
        if path.is_dir():
            raise InputError.at(path, None, "this is a folder. Name a file with --db.")
        if not path.exists() or not path.stat().st_size:
            if not create:
                found = "this file is empty" if path.exists() else "there is no store here"
                raise InputError.at(
                    path, None, f"{found}. Play a run first, or name one with --db."
                )
            _create_private(path)
        with self._explained():
            self.connection = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        self.connection.row_factory = sqlite3.Row
        try:
            self._prepare(upgrade)
        except BaseException:
            self.connection.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    def execute(self, sql: str, values: Sequence[Any] = ()) -> sqlite3.Cursor:
        with self._explained():
            return self.connection.execute(sql, values)

    def rows(self, sql: str, values: Sequence[Any] = ()) -> Iterator[sqlite3.Row]:
        with self._explained():
            cursor = self.connection.execute(sql, values)
            while batch := cursor.fetchmany(200):
                yield from batch

    def row(self, sql: str, values: Sequence[Any] = ()) -> sqlite3.Row | None:
        return next(self.rows(sql, values), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. A transaction inside another is part of the outer one."""
        if self.connection.in_transaction:
            yield
            return
        try:
            self.execute("BEGIN IMMEDIATE")
            yield
            self.execute("COMMIT")
        except BaseException:
            self.connection.rollback()
            raise

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is changed inside it is taken back."""
        with self.transaction():
            self.execute("SAVEPOINT trial")
            try:
                yield
            finally:
                # A full disk ends the whole transaction by itself.
                if self.connection.in_transaction:
                    self.execute("ROLLBACK TO trial")
                    self.execute("RELEASE trial")

    def data_version(self) -> int:
        """A number that changes whenever another connection has written."""
        return int(self.execute("PRAGMA data_version").fetchone()[0])

    def check(self) -> None:
        """Reads the whole file for damage."""
        verdict = self.execute("PRAGMA integrity_check(1)").fetchone()[0]
        if verdict != "ok":
            raise self.damaged(" ".join(verdict.split()))
        _checked.add(self.path.absolute())

    def damaged(self, cause: object) -> InputError:
        return InputError.at(self.path, None, f"this store is damaged ({cause}). {_DAMAGED}")

    def _prepare(self, upgrade: bool) -> None:
        version = self._version()
        # SQLite reads the missing end of a page as zeros, and says nothing.
        cut = self.path.stat().st_size % self.execute("PRAGMA page_size").fetchone()[0]
        # A full disk can leave half a page too, but then the log still has the whole one.
        log = Path(f"{self.path.resolve()}-wal")
        if cut and not (log.exists() and log.stat().st_size):
            raise self.damaged("its end is cut off")
        if cut or self.path.absolute() not in _checked:
            self.check()
        if upgrade and version < len(MIGRATIONS):
            self.execute("PRAGMA journal_mode = WAL")
            with self.transaction():
                for scripts in MIGRATIONS[self._version() :]:
                    for script in scripts:
                        self._run_script(script)
                self.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        self.execute("PRAGMA foreign_keys = ON")

    def _version(self) -> int:
        owner, version, tables = self.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != APPLICATION_ID and (tables or version):
            raise InputError.at(
                self.path, None, "this is another program's database. Name a store with --db."
            )
        if version > len(MIGRATIONS):
            raise InputError.at(
                self.path,
                None,
                f"this store is from a newer version of king-arena (schema {version}; this one "
                f"reads up to {len(MIGRATIONS)}). Nothing was changed. Upgrade king-arena.",
            )
        return int(version)

    def _run_script(self, script: Path) -> None:
        # `executescript` would commit the transaction that makes a migration all or nothing.
        statement = ""
        for line in script.read_text("utf-8").splitlines():
            statement += line + "\n"
            if sqlite3.complete_statement(statement):
                self.execute(statement)
                statement = ""

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if explained := self._explain(error):
                raise explained from None
            raise

    def _explain(self, error: sqlite3.DatabaseError) -> ArenaError | None:
        code = getattr(error, "sqlite_errorcode", 0)
        if code in _NOT_LOCAL:
            return InputError.at(self.path, None, f"cannot be locked here ({error}). {_LOCAL_CURE}")
        code &= 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            return InputError.at(self.path, None, f"this is not a store, or is damaged. {_DAMAGED}")
        if code == sqlite3.SQLITE_CORRUPT:
            return self.damaged(error)
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return Failure(
                f"{self.path}: cannot write; the disk is full or failing ({error}). All that was "
                "stored is safe. Free some space, and give the same command to continue."
            )
        if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            cure = "Check that you may write to it and to its folder."
            return InputError.at(self.path, None, f"cannot be used ({error}). {cure}")
        if code == sqlite3.SQLITE_BUSY:
            return Failure(
                f"{self.path}: another program keeps it locked. Close that one. {_LOCAL_CURE}"
            )
        return None


def _create_private(path: Path) -> None:
    """A store holds secret seeds, so only its owner may read it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        problem = f"cannot be created: {error.strerror}. Name another place with --db."
        raise InputError.at(path, None, problem) from None
