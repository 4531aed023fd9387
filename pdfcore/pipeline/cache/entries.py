"""One record as bytes: how results are stored, and how they travel from a worker.

The first line is ``pdfcore-cache VERSION CRC``, with the CRC-32 of all that follows. Then each field has a line: its
name, a space, and its value as a column of one.
"""

import json
from collections.abc import Container
from typing import Any, TypeVar
from zlib import crc32

from pdfcore.pipeline.cache.columns import from_column, make_records, to_column

VERSION = 1

_Record = TypeVar("_Record", bound=tuple[Any, ...])
_to_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


def _first_line(body: bytes | memoryview) -> bytes:
    return b"pdfcore-cache %d %08x\n" % (VERSION, crc32(body))


def pack(record: Any) -> bytes:
    lines = [f"{name} {_to_json(to_column([value]))}\n" for name, value in record._asdict().items()]
    body = "".join(lines).encode()
    return _first_line(body) + body


def is_intact(entry: bytes) -> bool:
    """Whether the entry is of this version, and as it was written."""
    return entry.startswith(_first_line(memoryview(entry)[entry.find(b"\n") + 1 :]))


def unpack(entry: bytes, record: type[_Record], skip: Container[str] = ()) -> _Record:
    """Reads a record from an entry. The fields in `skip` are not read, and stand as empty lists."""
    fields: dict[str, list[Any]] = {}
    start = entry.index(b"\n") + 1
    while start < len(entry):
        space, end = entry.index(b" ", start), entry.index(b"\n", start)
        name = entry[start:space].decode()
        fields[name] = [[]] if name in skip else from_column(json.loads(entry[space:end]))
        start = end + 1
    made: list[_Record] = make_records(record, fields)
    return made[0]
