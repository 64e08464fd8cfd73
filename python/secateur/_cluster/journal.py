"""Finished work, in a SQLite file. docs/cluster.md describes the format."""

import hashlib
import json
import os
import pickle
import weakref
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .. import _native
from .._native import Position
from .._searches import Fields

APPLICATION_ID = int.from_bytes(b"Sctr", "big")
VERSION = 1
SQLITE = b"SQLite format 3\0"
# SQLite deletes files with these endings beside a database. Its own start in these ways.
SIDE_FILES = {"-journal": b"\xd9\xd5\x05", "-wal": b"\x37\x7f\x06"}
COLUMNS = "number INTEGER PRIMARY KEY, question TEXT NOT NULL, answer TEXT, crc32 INTEGER NOT NULL"
SCHEMA = [
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
    "CREATE TABLE job (description TEXT NOT NULL)",
    f"CREATE TABLE entries ({COLUMNS})",
]


class Journal:
    """Numbered questions and their answers. It keeps other runs out until it is closed."""

    def __init__(self, path: str | os.PathLike[str], job: Fields) -> None:
        # Some builds of Python lack it, and need it for nothing else.
        import sqlite3

        self.path = os.fsdecode(path)
        _refuse_other_files(self.path)
        with self._errors():
            # An absolute path cannot be one of SQLite's special names.
            self._file = sqlite3.connect(
                os.path.abspath(self.path), timeout=0, isolation_level=None, check_same_thread=False
            )
            self._file.text_factory = lambda text: text.decode(errors="replace")
            try:
                self._begin(job)
            except BaseException:
                self.close()
                raise
        self.status = os.stat(self.path)
        _OPEN.add(self)

    def _begin(self, job: Fields) -> None:
        self._file.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._file.execute("BEGIN EXCLUSIVE")
        version = self._one("PRAGMA user_version")
        if (version, self._one("SELECT count(*) FROM sqlite_master")) == (0, 0):
            for statement in SCHEMA:
                self._file.execute(statement)
            self._file.execute("INSERT INTO job VALUES (?)", [json.dumps(job)])
        elif version != VERSION:
            raise ValueError(
                f"{self.path} has schema version {version}, and this release reads up to "
                f"{VERSION}: it needs a newer Secateur"
            )
        theirs = json.loads(self._one("SELECT max(description) FROM job") or "{}")
        for name in job | theirs:
            if theirs.get(name) != job.get(name):
                raise self.of_another_job(f"its {name} is {theirs.get(name)}, not {job.get(name)}")
        self._file.execute("COMMIT")

    def of_another_job(self, difference: str) -> ValueError:
        return ValueError(f"{self.path} is the journal of another job: {difference}")

    def length(self) -> int:
        with self._errors():
            return int(self._one("SELECT coalesce(max(number) + 1, 0) FROM entries"))

    def entry(self, number: int) -> tuple[Any, Fields | None]:
        """A question, and its answer if it has one."""
        with self._errors():
            query = "SELECT question, answer, crc32 FROM entries WHERE number = ?"
            row = self._file.execute(query, [number]).fetchone()
            if row is None:
                raise ValueError(f"{self.path} is damaged: it lacks entry {number}")
            question, answer, checksum = row
            if checksum != _checksum(number, question, answer):
                raise ValueError(f"{self.path} is damaged: entry {number} fails its checksum")
            return json.loads(question), json.loads(answer or "null")

    def write(self, entries: Iterable[tuple[int, Any, Fields | None]]) -> None:
        """Writes all of them or none."""
        rows = [
            (n, json.dumps(asked), json.dumps(answer) if answer else None)
            for n, asked, answer in entries
        ]
        if rows:
            with self._errors():
                self._file.execute("BEGIN")
                self._file.executemany(
                    "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)",
                    [(*row, _checksum(*row)) for row in rows],
                )
                self._file.execute("COMMIT")

    def close(self) -> None:
        self._file.close()
        _OPEN.discard(self)

    def _one(self, query: str) -> Any:
        return self._file.execute(query).fetchone()[0]

    @contextmanager
    def _errors(self) -> Iterator[None]:
        import sqlite3

        try:
            yield
        except (sqlite3.DatabaseError, json.JSONDecodeError, UnicodeDecodeError) as error:
            if "locked" in str(error):
                raise _in_use(self.path) from None
            if isinstance(error, sqlite3.OperationalError) and "no such" not in str(error):
                raise OSError(f"cannot use the journal {self.path}: {error}") from None
            raise ValueError(f"{self.path} is no journal, or is damaged: {error}") from None


_OPEN: weakref.WeakSet[Journal] = weakref.WeakSet()


def _refuse_other_files(path: str) -> None:
    """SQLite would take a file of one byte for an empty one, and tidies any database it opens."""
    # To read a file would undo this process's lock on it.
    if os.path.exists(path) and any(os.path.samestat(os.stat(path), j.status) for j in [*_OPEN]):
        raise _in_use(path)
    head = _head(path)
    if head and not head.startswith(SQLITE):
        raise ValueError(f"{path} is no journal, or is damaged")
    if head and int.from_bytes(head[68:72], "big") != APPLICATION_ID:
        raise ValueError(f"{path} is a database, but not a journal")
    for ending, start in SIDE_FILES.items():
        beside = os.path.realpath(path) + ending
        if _head(beside)[: len(start)] not in (b"", bytes(len(start)), start):
            raise ValueError(f"the journal {path} would overwrite {beside}: choose another name")


def _head(path: str) -> bytes:
    if not os.path.exists(path):
        return b""
    if not os.path.isfile(path):
        raise OSError(f"cannot use the journal {path}: it is not an ordinary file")
    with open(path, "rb") as file:
        return file.read(100)


def _in_use(path: str) -> RuntimeError:
    return RuntimeError(f"{path} is in use by another run")


def _checksum(number: int, question: str, answer: str | None) -> int:
    """SQLite does not notice a changed digit, which would pass for a proved score."""
    return zlib.crc32(f"{number}{question}{answer or ''}".encode())


def fingerprint(game: Any) -> list[str]:
    """Tells a position from others, alike in every run: by its names, or else its contents."""
    if isinstance(game, Position):
        return [game.game, game.position]
    held = _native.contents(game) or pickle.dumps(game, protocol=4)
    return [type(game).__qualname__, hashlib.sha256(held).hexdigest()[:32]]
