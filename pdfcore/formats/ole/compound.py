"""Compound files ([MS-CFB]), the container of the older Office formats, of Outlook's mail and of OLE objects."""

import os
import struct
import uuid
from typing import IO, Any

from pdfcore.errors import FormatError
from pdfcore.extras import require
from pdfcore.formats.budget import Budget, reading
from pdfcore.formats.ole.compound_writer import Folder, write_compound

_STREAM = 2  # of a directory entry's types
_SMALLEST_SECTOR = 512


class Storage:
    """A folder of a compound file. Names match in any case."""

    def __init__(self, file: Any, entry: Any, path: tuple[str, ...], size: int) -> None:
        self._file = file
        self._entry = entry
        self._path = path
        self._file_size = size
        self.name: str = entry.name

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._entry.kids_dict

    def names(self) -> list[str]:
        return [kid.name for kid in self._entry.kids]

    def read(self, name: str) -> bytes:
        """Returns a stream's bytes, which are empty if it is absent."""
        entry = self._entry.kids_dict.get(name.lower())
        if entry is None or entry.entry_type != _STREAM:
            return b""
        # olefile would follow a chain of sectors that loops for as long as the declared size lasts.
        if max(entry.size, self._file.root.size) > self._file_size:
            raise FormatError(f"the compound file is damaged or cut short (the stream {name!r} is longer than it)")
        with reading("the compound file"):
            data = bytes(self._file.openstream([*self._path, entry.name]).read())
            if len(data) < entry.size:  # olefile only logs this
                raise ValueError(f"the stream {name!r} ends early")
            return data

    def folders(self, prefix: str = "") -> list["Storage"]:
        """The folders in this one whose names start with `prefix`, by name."""
        return [
            Storage(self._file, kid, (*self._path, kid.name), self._file_size)
            for kid in self._entry.kids
            if kid.entry_type != _STREAM and kid.name.lower().startswith(prefix.lower())
        ]

    def to_file(self, budget: Budget) -> bytes:
        """Writes this folder as a compound file of its own, which makes an embedded document a file again."""
        return write_compound(self._load(budget))

    def _load(self, budget: Budget) -> Folder:
        streams = {kid.name: budget.take(self.read(kid.name)) for kid in self._entry.kids if kid.entry_type == _STREAM}
        folders = {folder.name: folder._load(budget) for folder in self.folders()}
        return Folder({**streams, **folders}, uuid.UUID(self._entry.clsid or "0" * 32).bytes_le)


def open_compound(file: IO[bytes]) -> Storage:
    olefile = require("olefile", "office", "Reading DOC, XLS, PPT, MSG and embedded objects")
    size = file.seek(0, os.SEEK_END)
    with reading("the compound file"):
        file.seek(0)
        shift, fat_sectors, mini_fat_sectors = struct.unpack_from("<30xH12xI16xI", file.read(_SMALLEST_SECTOR))
        # olefile trusts these counts.
        if shift not in (9, 12) or max(fat_sectors, mini_fat_sectors) > size >> shift:
            raise ValueError("its header does not fit its size")
        opened = olefile.OleFileIO(file)
        return Storage(opened, opened.root, (), size)
