"""What a run knows of its inputs, outputs and rows. It is in a temporary database, so that memory stays flat."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import takewhile

from pdfcore.batch.manifest import Row, to_line, to_rows

# Names are stored as bytes, since a file's name need not be text.
_TABLES = """
PRAGMA cache_size = -512;
CREATE TABLE inputs (address BLOB PRIMARY KEY, stamp TEXT, is_due INTEGER DEFAULT 1) WITHOUT ROWID;
CREATE TABLE outputs (name BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE rows (input BLOB PRIMARY KEY, line BLOB) WITHOUT ROWID;
"""


class Ledger:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # on disk once it outgrows its cache, and gone when closed
        self._database.executescript(_TABLES)

    def close(self) -> None:
        self._database.close()

    def add_inputs(self, files: Iterable[tuple[str, str | None]]) -> None:
        values = ((os.fsencode(address), stamp) for address, stamp in files)
        self._database.executemany("INSERT OR IGNORE INTO inputs (address, stamp) VALUES (?, ?)", values)

    def due_inputs(self) -> Iterator[tuple[str, str | None]]:
        query = "SELECT address, stamp FROM inputs WHERE is_due ORDER BY address"
        return ((os.fsdecode(address), stamp) for address, stamp in self._database.execute(query))

    def pass_over(self, address: str) -> None:
        self._database.execute("UPDATE inputs SET is_due = 0 WHERE address = ?", [os.fsencode(address)])

    def common_folder(self) -> str:
        """Returns the deepest folder that holds all inputs, with its last slash."""
        first, last = self._database.execute("SELECT min(address), max(address) FROM inputs").fetchone()
        folders = (os.fsdecode(address or b"").split("/")[:-1] for address in (first, last))
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(*folders, strict=False))
        return "".join(f"{name}/" for name, _ in shared)

    def add_outputs(self, names: Iterable[str]) -> None:
        self._database.executemany("INSERT INTO outputs VALUES (?)", ([os.fsencode(name)] for name in names))

    def has_output(self, name: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM outputs WHERE name = ?", [os.fsencode(name)]).fetchone())

    def add_row(self, row: Row) -> bytes:
        """Stores the row, and returns its line of the manifest."""
        line = to_line(row)
        self._database.execute("REPLACE INTO rows VALUES (?, ?)", [os.fsencode(row.input), line])
        return line

    def row_of(self, name: str) -> Row | None:
        found = self._database.execute("SELECT line FROM rows WHERE input = ?", [os.fsencode(name)]).fetchone()
        return next(to_rows(found or []), None)

    def lines(self) -> Iterator[bytes]:
        return (line for (line,) in self._database.execute("SELECT line FROM rows ORDER BY input"))
