"""Takes the file out of an OLE object ([MS-OLEDS]). oletools does this too, but installs GPL code."""

import io
import re

from pdfcore.errors import PdfError
from pdfcore.formats.budget import Budget
from pdfcore.formats.content import Member
from pdfcore.formats.detect import Format, sniff
from pdfcore.formats.ole.compound import Storage, open_compound

# Where Office, Acrobat and LibreOffice keep a whole file.
_FILE_STREAMS = ("Package", "CONTENTS", "package_stream")
_NATIVE_STREAM = "\x01Ole10Native"
# What the Windows packager wraps any file in: a label, the path that it came from, and a mark for "embedded".
_PACKAGER = re.compile(rb"\x02\0([^\0]*)\0[^\0]*\0\0\0\x03\0")
# These mark a form control or a project of macros.
_PROGRAM_ENTRIES = ("\x03OCXNAME", "VBA")


def holds_file(storage: Storage) -> bool:
    """Whether an OLE object holds a file, and is not a link, a form control or a project of macros.

    A link has only the streams that describe an object, whose names start with a control character.
    """
    has_data = _NATIVE_STREAM in storage or any(name >= " " for name in storage.names())
    return has_data and not any(name in storage for name in _PROGRAM_ENTRIES)


def from_storage(name: str, storage: Storage, budget: Budget) -> Member:
    """The object's file, under its own name if it has one."""
    if _NATIVE_STREAM in storage:
        return from_native(name, storage.read(_NATIVE_STREAM)[4:], budget)
    stream = next((stream for stream in _FILE_STREAMS if stream in storage), None)
    return Member(name, lambda: budget.take(storage.read(stream)) if stream else storage.to_file(budget))


def from_native(name: str, data: bytes, budget: Budget) -> Member:
    found = _PACKAGER.match(data)
    if not found:
        return Member(name, lambda: budget.take(data))
    name = found[1].decode("cp1252", "replace") or name
    rest = io.BytesIO(data)
    rest.seek(found.end())

    def field(unit: int) -> bytes:
        return rest.read(int.from_bytes(rest.read(4), "little") * unit)

    # After a temporary path and the file, newer versions repeat that path and the label in UTF-16.
    _, file, _, label = field(1), field(1), field(2), field(2)
    return Member(label.decode("utf-16-le", "replace") or name, lambda: budget.take(file))


def unwrap(member: Member, budget: Budget) -> list[Member]:
    """Returns the file inside a member that is an OLE object, or else the member itself; nothing for a control."""
    try:
        data = member.read()
        if sniff(data) is Format.OLE:
            root = open_compound(io.BytesIO(data))
            if not holds_file(root):
                return []
            if any(stream in root for stream in (_NATIVE_STREAM, *_FILE_STREAMS)):
                return [from_storage(member.name, root, budget)]
    except PdfError as error:
        return [failed_member(member.name, error)]
    return [member._replace(read=lambda: data)]


def failed_member(name: str, error: PdfError) -> Member:
    """Returns a member that raises `error` when it is read, so that the error is reported on its own node."""

    def read() -> bytes:
        raise error

    return Member(name, read)
