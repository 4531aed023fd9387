"""A source is a path, a bytes-like object or a binary file object."""

import errno
import io
import os
from typing import Any, BinaryIO, TypeAlias

from pdfcore._platform import open_file, read_at, read_into

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

_PATH_TYPES = (str, os.PathLike)


def source_name(source: Source) -> str | None:
    """The path behind a source, if it has one."""
    if isinstance(source, str):
        return source
    name = os.fspath(source) if isinstance(source, _PATH_TYPES) else getattr(source, "name", None)
    return name if isinstance(name, str) else None


def open_source(source: Source) -> io.FileIO | bytes:
    """Returns an open file that can be read at any offset, which the caller closes, or else all the bytes."""
    if isinstance(source, bytes):
        return source
    if isinstance(source, _PATH_TYPES):
        file = open_file(source)
        if file.seekable():
            return file
        with file:
            return file.readall()
    if isinstance(source, io.TextIOBase):
        raise TypeError("the file is open in text mode; open it with 'rb'")
    if hasattr(source, "read"):
        if getattr(source, "seekable", bool)():
            source.seek(0)  # type: ignore[union-attr]  # a document is the whole file, wherever its writer left off
        return bytes(source.read())
    try:
        return bytes(memoryview(source))  # a copy, as the owner of a mutable buffer may change it
    except TypeError:
        raise TypeError(f"a source is a path, bytes or a binary file, not {type(source).__name__}") from None


def file_stamp(status: os.stat_result) -> str:
    """A file's size and time of change, which tell one version of it from the next."""
    return f"{status.st_size}:{status.st_mtime_ns}"


class PositionedFile(io.RawIOBase):
    """Reads at a position of its own, since the descriptor's is shared with other threads and forked processes."""

    def __init__(self, file: io.FileIO) -> None:
        self._descriptor = file.fileno()
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        origins = {os.SEEK_SET: 0, os.SEEK_CUR: self._position}
        position = offset + (origins[whence] if whence in origins else os.fstat(self._descriptor).st_size)
        if position < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        count = read_into(self._descriptor, buffer, self._position)
        self._position += count
        return count

    def readall(self) -> bytes:
        pieces = []
        size = max(os.fstat(self._descriptor).st_size - self._position, io.DEFAULT_BUFFER_SIZE)
        while piece := read_at(self._descriptor, size, self._position):
            pieces.append(piece)
            self._position += len(piece)
        return b"".join(pieces)
