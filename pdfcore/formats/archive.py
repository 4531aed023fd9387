"""ZIP archives, read under the budget."""

import copy
import io
import re
import struct
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO

from pdfcore.errors import FormatError, MissingDependencyError, PasswordError
from pdfcore.formats.budget import CHUNK_SIZE, Budget, reading
from pdfcore.formats.content import Member
from pdfcore.formats.decoding import decode, is_utf8

_ENCRYPTED, _UTF8_NAME = 1, 0x800  # of a member's flags
# zipfile inflates bzip2 and LZMA without any bound, so it is asked only for their raw data.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# A word of an alphabet other than Latin, or of katakana in Shift JIS, whose second bytes are ASCII.
_NOT_LATIN = re.compile(rb"[\x80-\xff]{3}|\x83.\x83")


class Archive:
    """An open ZIP. Its parts are found whatever the case of their names, as Office finds them."""

    def __init__(self, file: IO[bytes], budget: Budget, password: str | bytes | None = None) -> None:
        with reading("the ZIP container"):
            self._zip = zipfile.ZipFile(file)
        for entry in self._zip.infolist():
            # On Windows zipfile makes a slash of each backslash, which in Shift JIS may be half of a character.
            if entry.filename == entry.orig_filename.replace("\\", "/"):
                entry.filename = entry.orig_filename
        self.budget = budget
        self._password = password.encode() if isinstance(password, str) else password
        self._entries = [entry for entry in self._zip.infolist() if not entry.filename.endswith("/")]
        self._by_name = {_key(entry.filename): entry for entry in self._entries}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._by_name

    def names(self) -> list[str]:
        return [entry.filename.replace("\\", "/") for entry in self._entries]

    def members(self) -> Iterator[Member]:
        labels = _decode_names(self._entries)
        return (Member(labels.get(entry, entry.filename), partial(self._unpack, entry)) for entry in self._entries)

    def read(self, name: str) -> bytes:
        if name not in self:
            raise FormatError(f"the part {name!r} is missing")
        return self._unpack(self._by_name[_key(name)])

    def _unpack(self, entry: zipfile.ZipInfo) -> bytes:
        with reading(f"the ZIP member {entry.filename!r}"):
            return self.budget.unpack(partial(self._chunks, entry), entry.file_size)

    def _chunks(self, entry: zipfile.ZipInfo) -> Iterator[bytes]:
        checksum = 0
        with self._open(entry) as stream:
            try:
                while chunk := stream.read(CHUNK_SIZE):
                    checksum = zlib.crc32(chunk, checksum)
                    yield chunk
            except (zlib.error, zipfile.BadZipFile):
                if not entry.flag_bits & _ENCRYPTED:
                    raise
                # ZIP checks one byte of a password, so one wrong password in 256 gets this far.
                raise PasswordError("the ZIP member is encrypted, and the password is wrong or it is damaged") from None
        if checksum != entry.CRC:
            raise ValueError("its checksum is wrong")

    def _open(self, entry: zipfile.ZipInfo) -> io.BufferedIOBase | IO[bytes]:
        method = entry.compress_type
        if entry.flag_bits & _ENCRYPTED and method not in _BOUNDED_METHODS:
            raise PasswordError("the ZIP member is encrypted in a way that pdfcore does not read, such as AES")
        if method not in (*_BOUNDED_METHODS, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
            raise FormatError(f"the ZIP member is compressed by method {method}, which pdfcore does not read")
        whole = copy.copy(entry)
        whole.file_size = sys.maxsize  # the data says where it ends
        if entry.flag_bits & _ENCRYPTED:
            return self._decrypt(whole)
        del whole.CRC  # the caller checks it
        if method in _BOUNDED_METHODS:
            return self._zip.open(whole)
        whole.compress_type = zipfile.ZIP_STORED
        raw = self._zip.open(whole)
        if method == zipfile.ZIP_BZIP2:
            import bz2

            return bz2.BZ2File(raw)
        import lzma

        properties = raw.read(9)[4:]  # after the version and their length
        header = properties + struct.pack("<Q", entry.file_size)
        return lzma.LZMAFile(io.BytesIO(header + raw.read()), format=lzma.FORMAT_ALONE)

    def _decrypt(self, entry: zipfile.ZipInfo) -> IO[bytes]:
        try:
            return self._zip.open(entry, pwd=self._password)
        except RuntimeError:
            cause = "the password is wrong" if self._password else "needs a password"
            raise PasswordError(f"the ZIP member is encrypted, and {cause}") from None


def _decode_names(entries: list[zipfile.ZipInfo]) -> dict[zipfile.ZipInfo, str]:
    """Decodes again the names without a UTF-8 flag, which zipfile read as code page 437.

    macOS writes UTF-8 without the flag, and Windows the OEM code page of its region. The detector knows no OEM code
    page for Latin letters, so those are read as the West's.
    """
    names = {
        entry: entry.filename.encode("cp437")
        for entry in entries
        if not (entry.flag_bits & _UTF8_NAME or entry.filename.isascii()) and entry.filename == entry.orig_filename
    }
    labels = {entry: name.decode() for entry, name in names.items() if is_utf8(name + b"\0")}
    others = [entry for entry in names if entry not in labels]
    data = b"".join(names[entry] + b"\0" for entry in others)  # together, as one name is too short for a guess
    with suppress(MissingDependencyError):  # a wrong label is better than no text
        labels |= zip(others, decode(data, None if _NOT_LATIN.search(data) else "cp850").split("\0"), strict=False)
    return labels


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
