"""The manifest of an output folder: JSON Lines, with a row for each input.

A run adds rows as documents end, each after its output, and a later row for an input replaces an earlier. When the
run ends it writes the manifest anew, with one row for each input, in the order of their names.
"""

import errno
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from time import monotonic
from typing import Any, Literal, NamedTuple

from pdfcore._platform import locking_folder
from pdfcore._tuples import keeping_length
from pdfcore.batch.storage import WORK_FOLDER, Folder, LocalFolder, RemoteFolder, folder_at
from pdfcore.errors import FormatError
from pdfcore.json_values import to_json

SCHEMA_VERSION = 1
MANIFEST = "manifest.jsonl"

Status = Literal["done", "partial", "failed"]

# An object store cannot append, so rows go there in parts. A killed run does at most this much again.
_SECONDS_PER_PART = 5.0


@keeping_length(11)
class Row(NamedTuple):
    """What became of one input."""

    input: str
    """Its name under the folder that is mirrored."""
    source: str
    """Its whole path or URL, as :func:`public_address` gives it."""
    status: Status
    output: str | None = None
    """Its name under the output folder; ``None`` if it failed."""
    pages: int | None = None
    seconds: float | None = None
    """What workers spent on it."""
    pages_needing_ocr: Sequence[int] = ()
    missing: Sequence[str] = ()
    """The codes of the warnings that make it ``partial``."""
    error: str | None = None
    stamp: str | None = None
    """The input's size and version, as it was listed."""
    settings: str | None = None
    """A digest of the format and the options."""
    inode: str | None = None
    """A local input's inode number and time of change. While these stay the same, it is not read again."""
    sha256: str | None = None
    """Of the content that the output was made from."""
    kept_output: str | None = None
    """If it failed: an earlier run's output, kept as the input is not known to have changed, or the file is in use."""


_FIELDS = tuple(Row.__annotations__)


def to_line(row: Row) -> bytes:
    return (to_json({"schema_version": SCHEMA_VERSION, **row._asdict()}) + "\n").encode(errors="backslashreplace")


def to_rows(lines: Iterable[bytes]) -> Iterator[Row]:
    for line in lines:
        try:
            fields = json.loads(line)
        except ValueError:
            continue  # cut off by a kill; its document is done again
        try:
            if fields["schema_version"] > SCHEMA_VERSION:
                raise FormatError(f"{MANIFEST} is from a later pdfcore; upgrade, or choose another output folder")
            yield Row(**{name: fields[name] for name in _FIELDS if name in fields})
        except (KeyError, TypeError):
            raise FormatError(f"{MANIFEST} is not pdfcore's; move it, or choose another output folder") from None


def stored_rows(folder: Folder) -> Iterator[Row]:
    """Yields the rows of the manifest and of its unfinished parts, the oldest first."""
    names = [MANIFEST]
    if isinstance(folder, RemoteFolder):
        parts = RemoteFolder(f"{folder.address}/{WORK_FOLDER}", folder.options).files()
        names += sorted(f"{WORK_FOLDER}/{name}" for name, _ in parts)
    for name in names:
        with suppress(FileNotFoundError), folder.open(name) as file:
            yield from to_rows(file)


def read_manifest(output: str | os.PathLike[str], storage_options: Mapping[str, Any] | None = None) -> list[Row]:
    """The latest row for each input of an output folder, also while a run is going on or after it was killed."""
    return list({row.input: row for row in stored_rows(folder_at(output, storage_options))}.values())


def rewrite(folder: Folder, lines: Iterable[bytes]) -> None:
    """Replaces the manifest, and removes what runs have left about."""
    if isinstance(folder, LocalFolder):
        os.makedirs(os.path.join(folder.address, WORK_FOLDER), exist_ok=True)
    with folder.create(MANIFEST) as file:
        for line in lines:
            file.write(line)
    folder.clear_work()


@contextmanager
def claim(folder: Folder) -> Iterator[None]:
    """Makes a local folder, and keeps a second run out of it. The lock goes with the process."""
    if isinstance(folder, RemoteFolder):
        yield
        return
    os.makedirs(folder.address, exist_ok=True)
    with locking_folder(folder.address) as is_ours:
        if not is_ours:
            raise OSError(errno.EBUSY, "another batch is writing to this folder", folder.address)
        yield


def open_journal(folder: Folder) -> AbstractContextManager[Callable[[bytes], object]]:
    """Gives a function that adds a line."""
    return _appending(folder) if isinstance(folder, LocalFolder) else _in_parts(folder)


@contextmanager
def _appending(folder: LocalFolder) -> Iterator[Callable[[bytes], object]]:
    os.makedirs(os.path.join(folder.address, WORK_FOLDER), exist_ok=True)
    with open(os.path.join(folder.address, MANIFEST), "ab", buffering=0) as file:
        yield file.write


@contextmanager
def _in_parts(folder: RemoteFolder) -> Iterator[Callable[[bytes], object]]:
    held: list[bytes] = []
    count, due = 0, monotonic()

    def add(line: bytes) -> None:
        nonlocal count, due
        held.append(line)
        if monotonic() >= due:
            with folder.create(f"{WORK_FOLDER}/rows-{count:09}.jsonl") as file:
                file.write(b"".join(held))
            held.clear()
            count, due = count + 1, monotonic() + _SECONDS_PER_PART

    yield add
