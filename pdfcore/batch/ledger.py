"""What a run knows of its inputs, outputs and rows. It is in a temporary database, so that memory stays flat."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple
from unicodedata import normalize

from pdfcore.batch.addresses import public_address
from pdfcore.batch.manifest import Row, to_line, to_rows
from pdfcore.batch.versions import Version

# Names are stored as bytes, since a file's name need not be text.
_TABLES = """
PRAGMA cache_size = -512;
CREATE TABLE inputs (
    source BLOB PRIMARY KEY, address BLOB, stamp TEXT, inode TEXT, name BLOB, is_due INTEGER DEFAULT 1
) WITHOUT ROWID;
CREATE TABLE names (name BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE outputs (name BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE rows (input BLOB PRIMARY KEY, folded BLOB, source BLOB, line BLOB) WITHOUT ROWID;
CREATE INDEX rows_by_folded ON rows (folded);
CREATE INDEX rows_by_source ON rows (source);
"""


class Entry(NamedTuple):
    """One input of this run."""

    source: str
    """Its public address, by which it is known from run to run."""
    address: str
    """Where it is read from."""
    version: Version
    name: str
    """Under the output folder; empty until it has one."""


def _folded(name: str) -> bytes:
    return normalize("NFD", normalize("NFD", name).casefold()).encode(errors="surrogatepass")


class Ledger:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # on disk once it outgrows its cache, and gone when closed
        self._database.executescript(_TABLES)
        self.ignores_case = False
        """Whether names that differ only in case, or in how an accent is encoded, are one file in the output."""

    def close(self) -> None:
        self._database.close()

    def _key(self, name: str) -> bytes:
        """Is the same for two names if they are one file in the output."""
        return _folded(name) if self.ignores_case else os.fsencode(name)

    def add_inputs(self, files: Iterable[tuple[str, Version]]) -> None:
        values = ((os.fsencode(public_address(address)), os.fsencode(address), *version) for address, version in files)
        query = "INSERT OR IGNORE INTO inputs (source, address, stamp, inode) VALUES (?, ?, ?, ?)"
        self._database.executemany(query, values)

    def has_input(self, source: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM inputs WHERE source = ?", [os.fsencode(source)]).fetchone())

    def _inputs(self, condition: str) -> Iterator[Entry]:
        query = f"SELECT source, address, stamp, inode, name FROM inputs WHERE {condition} ORDER BY source"
        for source, address, stamp, inode, name in self._database.execute(query):
            yield Entry(os.fsdecode(source), os.fsdecode(address), Version(stamp, inode), os.fsdecode(name or b""))

    def unnamed_inputs(self) -> Iterator[Entry]:
        return self._inputs("name IS NULL")

    def due_inputs(self) -> Iterator[Entry]:
        return self._inputs("is_due")

    def give_name(self, source: str, name: str) -> bool:
        """Names an input, unless another input of this run has that name."""
        if not self._database.execute("INSERT OR IGNORE INTO names VALUES (?)", [self._key(name)]).rowcount:
            return False
        self._database.execute("UPDATE inputs SET name = ? WHERE source = ?", [os.fsencode(name), os.fsencode(source)])
        return True

    def pass_over(self, source: str) -> None:
        self._database.execute("UPDATE inputs SET is_due = 0 WHERE source = ?", [os.fsencode(source)])

    def common_folder(self) -> str:
        """Returns the deepest folder that holds all inputs, with its last slash."""
        first, last = self._database.execute("SELECT min(source), max(source) FROM inputs").fetchone()
        folders = (os.fsdecode(address or b"").split("/")[:-1] for address in (first, last))
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(*folders, strict=False))
        return "".join(f"{name}/" for name, _ in shared)

    def add_outputs(self, names: Iterable[str]) -> None:
        self._database.executemany("INSERT OR IGNORE INTO outputs VALUES (?)", ([self._key(name)] for name in names))

    def has_output(self, name: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM outputs WHERE name = ?", [self._key(name)]).fetchone())

    def add_row(self, row: Row) -> bytes:
        """Stores the row, and returns its line of the manifest."""
        line = to_line(row)
        values = os.fsencode(row.input), _folded(row.input), os.fsencode(public_address(row.source)), line
        self._database.execute("REPLACE INTO rows VALUES (?, ?, ?, ?)", values)
        return line

    def remove_row(self, name: str) -> None:
        self._database.execute("DELETE FROM rows WHERE input = ?", [os.fsencode(name)])

    def names_of(self, source: str) -> list[str]:
        """Returns the names that rows give to the input with this public address."""
        found = self._database.execute("SELECT input FROM rows WHERE source = ? ORDER BY input", [os.fsencode(source)])
        return [os.fsdecode(name) for (name,) in found]

    def row_of(self, name: str) -> Row | None:
        found = self._database.execute("SELECT line FROM rows WHERE input = ?", [os.fsencode(name)]).fetchone()
        return next(to_rows(found or []), None)

    def rows_at(self, name: str) -> Iterator[Row]:
        """Yields the rows whose output is the file that an input of this name would get."""
        found = self._database.execute("SELECT line FROM rows WHERE folded = ?", [_folded(name)]).fetchall()
        return (row for row in to_rows(line for (line,) in found) if self.ignores_case or row.input == name)

    def lines(self) -> Iterator[bytes]:
        return (line for (line,) in self._database.execute("SELECT line FROM rows ORDER BY input"))
