"""Writes a compound file ([MS-CFB], version 3). LibreOffice takes an embedded DOC, XLS or PPT only as a file.

olefile cannot create one, and msoffcrypto-tool writes only the fixed streams of an encrypted package.
"""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

_SECTOR = 512
_MINI_SECTOR = 64
_MINI_CUTOFF = 4096  # shorter streams share the mini stream
_LINKS = _SECTOR // 4  # in one sector of a table
_LISTED_IN_HEADER = 109  # of the FAT's sectors; the rest are listed in those of the DIFAT
_DIFAT_SECTOR, _FAT_SECTOR, _END, _NONE = -4, -3, -2, -1
_FOLDER, _STREAM, _ROOT = 1, 2, 5
_BLACK = 1


class Folder(NamedTuple):
    entries: Mapping[str, "bytes | Folder"]
    class_id: bytes = bytes(16)


@dataclass
class _Entry:
    name: str
    kind: int
    class_id: bytes = b""
    left: int = _NONE
    right: int = _NONE
    child: int = _NONE
    start: int = 0
    size: int = 0

    def pack(self) -> bytes:
        name = self.name.encode("utf-16-le")[:62]
        tree = (self.kind, _BLACK, self.left, self.right, self.child)
        return struct.pack("<64sHBB3i16s20xiQ", name, len(name) + 2, *tree, self.class_id, self.start, self.size)


class _Sectors:
    """Sectors of one size, and the table that chains them."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.data = bytearray()
        self.chain: list[int] = []

    def add(self, data: bytes | bytearray) -> int:
        """Appends data as a new chain, and returns its first sector."""
        if not data:
            return _END
        first = len(self.chain)
        self.data += data + bytes(-len(data) % self._size)
        self.chain += [*range(first + 1, len(self.data) // self._size), _END]
        return first

    def table(self) -> bytes:
        return _links(self.chain + [_NONE] * (-len(self.chain) % _LINKS))


def write_compound(root: Folder) -> bytes:
    sectors, mini = _Sectors(_SECTOR), _Sectors(_MINI_SECTOR)
    entries = [top := _Entry("Root Entry", _ROOT, root.class_id)]

    def add_tree(folder: Folder, names: list[str]) -> int:
        """Adds sorted siblings as a balanced search tree, and returns the index of its root."""
        if not names:
            return _NONE
        middle, index = len(names) // 2, len(entries)
        entries.append(entry := _Entry(names[middle], _STREAM))
        value = folder.entries[entry.name]
        if isinstance(value, Folder):
            entry.kind, entry.class_id, entry.child = _FOLDER, value.class_id, add_folder(value)
        else:
            entry.start, entry.size = (mini if len(value) < _MINI_CUTOFF else sectors).add(value), len(value)
        entry.left, entry.right = add_tree(folder, names[:middle]), add_tree(folder, names[middle + 1 :])
        return index

    def add_folder(folder: Folder) -> int:
        return add_tree(folder, sorted(folder.entries, key=lambda name: (len(name), name.upper())))

    top.child = add_folder(root)
    top.start, top.size = sectors.add(mini.data), len(mini.data)
    directory = sectors.add(b"".join(entry.pack() for entry in entries))
    mini_table = mini.table()
    mini_place = (sectors.add(mini_table), len(mini_table) // _SECTOR)

    # The FAT and the DIFAT come last, and the FAT must have room for their own sectors too.
    used = len(sectors.chain)
    fat_count = difat_count = 0
    while fat_count * _LINKS < used + fat_count + difat_count:
        fat_count += 1
        difat_count = len(range(_LISTED_IN_HEADER, fat_count, _LINKS - 1))
    sectors.chain += [_FAT_SECTOR] * fat_count + [_DIFAT_SECTOR] * difat_count
    listed = [*range(used, used + fat_count), *[_NONE] * (_LISTED_IN_HEADER + _LINKS)]
    difat_chain = [*range(used + fat_count, len(sectors.chain)), _END]
    difat = [
        _links([*listed[start : start + _LINKS - 1], following])
        for start, following in zip(range(_LISTED_IN_HEADER, fat_count, _LINKS - 1), difat_chain[1:], strict=True)
    ]
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H10x", 0x3E, 3, 0xFFFE, 9, 6)
    header += _links([fat_count, directory, 0, _MINI_CUTOFF, *mini_place, difat_chain[0], difat_count])
    return b"".join([header, _links(listed[:_LISTED_IN_HEADER]), sectors.data, sectors.table(), *difat])


def _links(numbers: list[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)
