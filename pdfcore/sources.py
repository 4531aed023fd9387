"""A source is a path, a bytes-like object or a binary file object."""

import io
import os
from typing import BinaryIO, TypeAlias

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO


def source_name(source: Source) -> str | None:
    """The path behind a source, if it has one."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return name if isinstance(name, str) else None


def open_source(source: Source) -> io.FileIO | bytes:
    """An open file that can be read at any offset and that the caller closes, or else all the bytes."""
    if isinstance(source, bytes):
        return source
    if isinstance(source, str | os.PathLike):
        file = io.FileIO(source)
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


def read_whole(source: Source) -> bytes:
    opened = open_source(source)
    if isinstance(opened, bytes):
        return opened
    with opened:
        return opened.readall()


def peek(source: Source, size: int) -> tuple[Source, bytes]:
    """A source with the same name and content that can be read again, and its first bytes."""
    opened = open_source(source)
    if not isinstance(opened, bytes):
        with opened:
            return source, opened.read(size)
    if (name := source_name(source)) is None:
        return opened, opened[:size]
    named = io.BytesIO(opened)
    named.name = name
    return named, opened[:size]
