"""Compound files ([MS-CFB]), the container of the older Office formats, of Outlook's mail and of OLE objects."""

from typing import Any, BinaryIO

from pdfcore.errors import FormatError
from pdfcore.extras import require


class Storage:
    """A folder of a compound file."""

    def __init__(self, entry: Any) -> None:
        self._entry = entry

    def names(self) -> list[str]:
        return [kid.name.lower() for kid in self._entry.kids]


def open_compound(file: BinaryIO) -> Storage:
    olefile = require("olefile", "office", "Reading DOC, XLS, PPT, MSG and embedded objects")
    try:
        return Storage(olefile.OleFileIO(file).root)
    except Exception as error:  # olefile lets errors of many kinds escape
        raise FormatError(f"the compound file is damaged: {error}") from error
