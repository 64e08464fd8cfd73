"""Finished work, in a SQLite file. docs/cluster.md describes the format."""

import hashlib
import json
import os
import pickle
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .. import _native
from .._native import Position
from .._searches import Fields

APPLICATION_ID = int.from_bytes(b"Sctr", "big")
VERSION = 1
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

        self.path = os.fspath(path)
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

    def _begin(self, job: Fields) -> None:
        self._file.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._file.execute("BEGIN EXCLUSIVE")
        application, version = self._one("PRAGMA application_id"), self._one("PRAGMA user_version")
        if (application, version, self._one("SELECT count(*) FROM sqlite_master")) == (0, 0, 0):
            for statement in SCHEMA:
                self._file.execute(statement)
            self._file.execute("INSERT INTO job VALUES (?)", [json.dumps(job)])
        elif application != APPLICATION_ID:
            raise ValueError(f"{self.path} is a database, but not a journal")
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

    def _one(self, query: str) -> Any:
        return self._file.execute(query).fetchone()[0]

    @contextmanager
    def _errors(self) -> Iterator[None]:
        import sqlite3

        try:
            yield
        except (sqlite3.DatabaseError, json.JSONDecodeError, UnicodeDecodeError) as error:
            if "locked" in str(error):
                raise RuntimeError(f"{self.path} is in use by another run") from None
            if isinstance(error, sqlite3.OperationalError) and "no such" not in str(error):
                raise OSError(f"cannot use the journal {self.path}: {error}") from None
            raise ValueError(f"{self.path} is no journal, or is damaged: {error}") from None


def _checksum(number: int, question: str, answer: str | None) -> int:
    """SQLite does not notice a changed digit, which would pass for a proved score."""
    return zlib.crc32(f"{number}{question}{answer or ''}".encode())


def fingerprint(game: Any) -> list[str]:
    """Tells a position from others, alike in every run: by its names, or else its contents."""
    if isinstance(game, Position):
        return [game.game, game.position]
    held = _native.contents(game) or pickle.dumps(game, protocol=4)
    return [type(game).__qualname__, hashlib.sha256(held).hexdigest()[:32]]
