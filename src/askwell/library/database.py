"""The library's SQLite file: its format, connections and transactions."""

import os
import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from askwell.errors import AskwellError

_APPLICATION_ID = 0x41736B77  # "Askw"
_WAIT_SECONDS = 30
# Migration n takes a file from format n - 1 to format n. Never edit a released one.
_MIGRATIONS = (
    (
        f"PRAGMA application_id = {_APPLICATION_ID}",
        "CREATE TABLE state (encoder TEXT, revision TEXT NOT NULL)",
        "INSERT INTO state VALUES (NULL, '')",
        """CREATE TABLE documents (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, title TEXT NOT NULL, url TEXT,
            date TEXT, source TEXT, study_type TEXT, retracted INTEGER NOT NULL, credit TEXT,
            digest TEXT NOT NULL)""",
        "CREATE INDEX documents_by_digest ON documents (digest)",
        "CREATE INDEX documents_by_source ON documents (source)",
        """CREATE TABLE passages (
            number INTEGER PRIMARY KEY, document INTEGER NOT NULL REFERENCES documents,
            language TEXT NOT NULL, vector BLOB, blocks TEXT NOT NULL)""",
        "CREATE INDEX passages_by_document ON passages (document)",
        "CREATE INDEX passages_by_language ON passages (language)",
        """CREATE INDEX passages_without_vector ON passages (number)
            WHERE vector IS NULL AND language != 'other'""",
        """CREATE VIRTUAL TABLE terms USING fts5 (
            heading, body, tokenize = "ascii tokenchars '_'")""",
        "CREATE VIRTUAL TABLE term_counts USING fts5vocab (terms, row)",
    ),
)
FORMAT_VERSION = len(_MIGRATIONS)

_REMEDIES = {
    sqlite3.SQLITE_BUSY: f"another program has been writing to it for {_WAIT_SECONDS} seconds. "
    "Try again when that has finished",
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and run the command again",
    sqlite3.SQLITE_IOERR: "the disk refused a write or a read, and may be full. "
    "Check it and run the command again",
    sqlite3.SQLITE_NOTADB: "it is not an Askwell library. Name another file",
    sqlite3.SQLITE_CORRUPT: "it is damaged. Add the documents to a new library",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only. Copy it to one you can write to",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Name a file in a folder you can write to",
}


def _exists(path: Path | str) -> bool:
    return os.access(path, os.F_OK)  # Path.exists raises for a name that is too long.


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _start_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for its turn at this, so of two first writers one would fail."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


class Database:
    """A file, or memory for None. Each transaction has its own connection, so threads may share."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._file = path and Path(os.path.realpath(path))
        if self._file is None:
            self._address = f"file:{uuid.uuid4()}?mode=memory&cache=shared"
            self._keeps_memory_alive = self._connect()
        else:
            self._address = self._file.as_uri()

    def _connect(self) -> sqlite3.Connection:
        address = f"{self._address}?immutable=1" if self._is_frozen() else self._address
        return sqlite3.connect(
            address, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )

    def _is_frozen(self) -> bool:
        """In a read-only folder SQLite cannot make the log that it otherwise reads through."""
        file = self._file
        return bool(
            file
            and not os.access(file.parent, os.W_OK)
            and _exists(file)
            and not _exists(f"{file}-wal")
        )

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(self._connect()) as connection:
                yield connection
        except sqlite3.Error as error:
            remedy = _REMEDIES.get(_code(error))
            if remedy is None:
                raise
            raise AskwellError(f"Cannot use the library '{self.path}': {remedy}.") from error

    def _version(self, connection: sqlite3.Connection) -> int:
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if (tables or version or application) and application != _APPLICATION_ID:
            raise AskwellError(
                f"'{self.path}' is a database of another program. Name another file."
            )
        if version > FORMAT_VERSION:
            raise AskwellError(
                f"'{self.path}' has library format {version}, and this Askwell reads up to "
                f"{FORMAT_VERSION}. Upgrade Askwell."
            )
        return int(version)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        if self._version(connection) < FORMAT_VERSION:
            _start_log(connection)
            connection.execute("BEGIN IMMEDIATE")
            for migration in _MIGRATIONS[self._version(connection) :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            connection.execute("COMMIT")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One view of the library, whatever is written meanwhile. Reading creates no file."""
        absent = self._file is not None and not _exists(self._file)
        with (Database(None) if absent else self)._connection() as connection:
            self._migrate(connection)
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the changes are kept, or none."""
        if self._file is not None:
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise AskwellError(f"Cannot create the library '{self.path}': {error}.") from error
        with self._connection() as connection:
            self._migrate(connection)
            connection.execute("BEGIN IMMEDIATE")
            changes = connection.total_changes
            yield connection
            if connection.total_changes > changes:  # A new revision makes every searcher reload.
                connection.execute("UPDATE state SET revision = ?", [uuid.uuid4().hex])
            connection.execute("COMMIT")
