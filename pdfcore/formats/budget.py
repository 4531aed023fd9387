"""One budget for a file and all that is inside it."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from pdfcore.errors import FormatError, LimitError, PdfError
from pdfcore.limits import Deadline, Limits, checked_limits, limit_error

MAX_DEPTH = 8
MAX_FILES = 512
MAX_BYTES = 256 << 20

CHUNK_SIZE = 1 << 20
# Data longer than this is counted first and unpacked again if it fits, so a bomb takes no memory.
_KEPT_WHILE_COUNTING = 16 << 20
# About what Python spends on one XML element, block or table cell.
_RECORD_SIZE = 250


class Budget:
    """What is left of the depth, files, bytes and time. The clock starts when it is made."""

    def __init__(
        self,
        limits: Limits | None = None,
        max_depth: int = MAX_DEPTH,
        max_files: int = MAX_FILES,
        max_bytes: int = MAX_BYTES,
    ) -> None:
        self.limits = checked_limits(limits)
        self._bounds = {"max_depth": max_depth, "max_files": max_files, "max_bytes": max_bytes}
        for name, value in self._bounds.items():
            if not isinstance(value, int) or value < 0:
                raise ValueError(f"{name} must be a whole number from 0 up, not {value!r}")
        self.deadline = Deadline(self.limits.timeout)
        self.bytes_left = max_bytes
        self._files_left = max_files
        self._has_overflowed = False

    def _error(self, limit: str, cause: str) -> LimitError:
        return LimitError(f"{cause}: {limit} is {self._bounds[limit]}", limit)

    def overflow(self) -> LimitError:
        return self._error("max_bytes", "the unpacked data passes the limit")

    def admit_file(self, depth: int) -> None:
        """Counts a file inside another. The outermost file has depth 0, and is not counted."""
        self.deadline.check()
        if not self._files_left:
            raise self._error("max_files", "this file and those after it pass the limit")
        self._files_left -= 1
        if depth > self._bounds["max_depth"]:
            raise self._error("max_depth", "files are nested past the limit")

    def spend(self, size: int) -> None:
        self.deadline.check()
        if size > self.bytes_left:
            raise self.overflow()
        self.bytes_left -= size

    def take(self, data: bytes) -> bytes:
        """Pays for data that needed no inflating."""
        self.spend(len(data))
        return data

    def unpack(self, chunks: Callable[[], Iterable[bytes]], declared_size: int) -> bytes:
        """Pays for compressed data by the bytes that come out of it.

        The first file that does not fit costs nothing, so that those after it can be read. From then on each is held
        to the size that it declares; otherwise every bomb of a thousand would be inflated as far as the limit.
        """
        room = declared_size if self._has_overflowed else self.bytes_left
        if room > self.bytes_left:
            raise self.overflow()
        kept, size = [], 0
        try:
            for chunk in chunks():
                self.deadline.check()
                size += len(chunk)
                if size > room:
                    size = room if self._has_overflowed else 0
                    self._has_overflowed = True
                    raise self.overflow()
                if size <= _KEPT_WHILE_COUNTING:
                    kept.append(chunk)
        finally:
            self.bytes_left -= size
        whole = io.BytesIO()  # unlike a join, it never holds the data twice
        whole.writelines(kept if size <= _KEPT_WHILE_COUNTING else chunks())
        return whole.getvalue()

    def check_records(self, count: int, what: str) -> None:
        """Refuses to hold more records at once than the memory limit has room for."""
        self.deadline.check()
        if count * _RECORD_SIZE > self.limits.max_memory:
            raise limit_error("max_memory", self.limits.max_memory, f"{what} is too large")


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turns what a parser raises on bad data into a :class:`FormatError`. The libraries promise no one type for it."""
    try:
        yield
    except (PdfError, MemoryError):
        raise
    except Exception as error:
        raise FormatError(f"{what} is damaged or cut short ({error or type(error).__name__})") from error
