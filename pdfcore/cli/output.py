"""Where results go. A file appears whole or not at all, and never in place of the input."""

import argparse
import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import BinaryIO, TextIO

from pdfcore._patterns import LazyPattern
from pdfcore._platform import is_broken_pipe, set_mode, terminal_writer
from pdfcore.atomic_write import replacing
from pdfcore.cli.report import UsageError

_STDOUT_NAME = "<stdout>"
_CONTROL = LazyPattern(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")  # CSV ends its lines with CR LF
_PRINTABLE = bytes([*b"\t\n", *range(0x20, 0x7F), *range(0xA0, 0x100)])


class _EscapingText(io.TextIOWrapper):
    """Writes control characters as escapes, so that no document steers a terminal. JSON keeps its value by that."""

    def write(self, text: str) -> int:
        has_controls = text.encode("latin-1", "ignore").translate(None, _PRINTABLE)  # many times faster than a search
        super().write(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text) if has_controls else text)
        return len(text)


class _Destination(io.FileIO):
    """Names itself in its errors, so that a full disk is not blamed on the input."""

    def __init__(self, file: str | int, mode: str, shown_name: str) -> None:
        self._shown_name = shown_name
        with _blaming(shown_name):
            super().__init__(file, mode, closefd=isinstance(file, str))

    def write(self, data: "bytes | object") -> int:
        with _blaming(self._shown_name):
            try:
                return super().write(data)  # type: ignore[arg-type]  # `Buffer` is new in Python 3.12
            except OSError as error:
                if is_broken_pipe(error, self.fileno()):
                    raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
                raise


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename = name
        raise


@contextmanager
def open_output(arguments: argparse.Namespace) -> Iterator[TextIO]:
    """The stream for `-o`: UTF-8, with newlines as written and other controls escaped."""
    with open_binary(arguments.output, getattr(arguments, "file", None)) as file:
        text = _EscapingText(file, encoding="utf-8", errors="backslashreplace", newline="")
        try:
            yield text
        finally:
            text.flush()
            text.detach()


def open_binary(path: str | None, input_file: str | None = None) -> AbstractContextManager[BinaryIO]:
    """Opens standard output for `None` or `-`, or else a file that takes its name if the block ends well."""
    if path is None or path == "-":
        if sys.stdout is None:
            raise OSError(errno.EBADF, "standard output is closed", _STDOUT_NAME)
        descriptor = sys.stdout.fileno()
        return io.BufferedWriter(terminal_writer(descriptor) or _Destination(descriptor, "w", _STDOUT_NAME))
    try:
        old = os.stat(path)
    except FileNotFoundError:
        return _replacing(path, None)
    if not stat.S_ISREG(old.st_mode):  # a device or a pipe cannot be replaced, and a folder is refused here
        return io.BufferedWriter(_Destination(path, "w", path))
    if input_file is not None and _is_input(old, input_file):
        raise UsageError(f"{path} is the input; choose another name for the output")
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    return _replacing(path, stat.S_IMODE(old.st_mode))


def _is_input(status: os.stat_result, input_file: str) -> bool:
    try:
        return os.path.samestat(status, os.stat(0 if input_file == "-" else input_file))
    except OSError:
        return False  # reading the input will say what is wrong with it


@contextmanager
def _replacing(path: str, old_mode: int | None) -> Iterator[BinaryIO]:
    target = os.path.realpath(path)  # a link stays a link

    def create(temporary: str) -> BinaryIO:
        return io.BufferedWriter(_Destination(temporary, "x", path))

    try:
        with replacing(target, os.path.dirname(target), create) as file:
            if old_mode is not None:
                set_mode(file.fileno(), old_mode)
            yield file
    except OSError as error:
        if error.filename2 == target:  # the renaming failed, and the user knows nothing of the temporary file
            error.filename = path
        raise
