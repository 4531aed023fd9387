"""One open document of the engine: its lifetime, its lock, its warnings and its errors."""

import io
import os
from _thread import RLock
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Self

from pdfcore._native import _objects
from pdfcore._native._engine import ffi, lib
from pdfcore._native._objects import CALLBACKS, PageData, PageSink
from pdfcore._platform import at_fork
from pdfcore.errors import ClosedError, FormatError, PasswordError, PdfError, PdfWarning
from pdfcore.geometry import BBox
from pdfcore.limits import DEFAULT_LIMITS, NO_DEADLINE, Deadline, Limits, limit_error

_LIMIT_NAMES = {
    lib.PC_LIMIT_TIME: "timeout",
    lib.PC_LIMIT_MEMORY: "max_memory",
    lib.PC_LIMIT_DECODED_BYTES: "max_decoded_bytes",
    lib.PC_LIMIT_DEPTH: "max_depth",
    lib.PC_LIMIT_OBJECTS: "max_objects",
    lib.PC_LIMIT_GLYPHS: "max_glyphs",
    lib.PC_LIMIT_PIXELS: "max_pixels",
}
_ERRORS = {
    lib.PC_ERROR_FORMAT: FormatError,
    lib.PC_ERROR_PASSWORD_MISSING: PasswordError,
    lib.PC_ERROR_PASSWORD_WRONG: PasswordError,
    lib.PC_ERROR_IO: OSError,
    lib.PC_ERROR_NO_MEMORY: MemoryError,
    lib.PC_ERROR_CANCELLED: ClosedError,
}
_CALLBACKS = ffi.cast("pc_callbacks *", CALLBACKS)
_WAIT_SECONDS = 0.05  # between looks at the deadline, while another thread has the document
_MOST_WARNINGS = 10_000  # keeps memory flat on a long document whose every page is damaged

_forks: list[None] = []  # grows in each forked child, so its length detects a fork without a system call
at_fork(after_in_child=lambda: _forks.append(None))


def _text(characters: Any) -> str:
    return str(ffi.string(characters), errors="replace")


def _seconds(deadline: Deadline) -> float:
    """The time that is left, as the engine takes it."""
    return -1.0 if (left := deadline.remaining()) is None else left


def _spellings(password: str | bytes) -> list[bytes]:
    from pdfcore._native.passwords import spellings

    return spellings(password)


@lru_cache(maxsize=16)
def _engine_limits(limits: Limits) -> Any:
    """Converts the limits to the engine's structure, which each document copies."""
    sizes = [int(min(size, 1 << 62)) for size in (limits.max_memory, limits.max_decoded_bytes)]
    counts = [int(min(count, (1 << 31) - 1)) for count in (limits.max_depth, limits.max_objects, limits.max_glyphs)]
    return ffi.new("pc_limits *", sizes + counts)


_DEFAULT_ENGINE_LIMITS = _engine_limits(DEFAULT_LIMITS)


def _new_document(source: io.FileIO | bytes, limits: Limits, sink: PageSink) -> Any:
    """Creates the engine's document. Its last reference frees it, so a running call keeps it alive through a close."""
    bounds = _DEFAULT_ENGINE_LIMITS if limits is DEFAULT_LIMITS else _engine_limits(limits)
    doc = lib.pc_document_new(bounds, _CALLBACKS, id(sink))
    if not doc:
        raise MemoryError

    def free(doc: Any, free_document: "Callable[[Any], None]" = lib.pc_document_free) -> None:
        free_document(doc)
        if not isinstance(source, bytes):
            source.close()

    return ffi.gc(doc, free)


class Handle:
    """An open document of the engine, which owns `source`. With `job_deadline`, all calls share that deadline."""

    if hasattr(_objects, "UserCount"):  # a free-threaded build
        from pdfcore._native.lending import LentDocument

        _doc = LentDocument()

    def __init__(
        self,
        source: io.FileIO | bytes,
        name: str | None,
        password: str | bytes | None,
        limits: Limits,
        job_deadline: Deadline | None = None,
    ) -> None:
        self.name = name
        self.limits = limits
        self.password = password
        self._source = source
        self.warnings: dict[PdfWarning, None] = {}
        self.fixed_deadline = job_deadline or (NO_DEADLINE if limits.timeout is None else None)
        self._lock: Any = RLock()  # never taken twice, but an RLock knows its owner
        self._locked_in = len(_forks)
        self.sink = PageSink(PageData, BBox)
        self._doc = _new_document(source, limits, self.sink)
        self._report = lib.pc_document_report(self._doc)
        try:
            self._open(source, password)
        except BaseException:
            self.close()
            raise
        info = self._report.info
        self.page_count: int = info.page_count
        self.is_encrypted: bool = info.is_encrypted > 0
        self._version = info.version_major, info.version_minor

    def _open(self, source: io.FileIO | bytes, password: str | bytes | None) -> None:
        """Takes no lock, as no other thread can have the document yet."""
        seconds = -1.0 if self.fixed_deadline is NO_DEADLINE else _seconds(self.deadline())
        if password is None and not isinstance(source, bytes):
            status = lib.pc_document_open_file(self._doc, seconds, source.fileno())
        else:
            spelled = [] if password is None else _spellings(password)
            passwords = ffi.from_buffer(b"".join([spelling + b"\0" for spelling in spelled]))
            if isinstance(source, bytes):
                place = [-1, ffi.from_buffer("uint8_t[]", source), len(source)]
            else:
                place = [source.fileno(), ffi.NULL, 0]
            status = lib.pc_document_open(self._doc, seconds, [[*place, passwords, len(spelled)]])
        if status or self._report.warning_count:
            self._check_status(status)

    @property
    def version(self) -> str:
        return "{}.{}".format(*self._version)

    @property
    def closed(self) -> bool:
        return self._doc is None

    def close(self) -> None:
        """Closes the document without waiting. A call in another thread stops, and frees the document as it leaves."""
        doc, self._doc = self._doc, None
        self._source = b""
        if doc is not None:
            lib.pc_document_cancel(doc)

    def deadline(self) -> Deadline:
        """Returns the deadline for one public call: the job's, or else a new one from the timeout."""
        return self.fixed_deadline or Deadline(self.limits.timeout)

    def calling(self, deadline: Deadline) -> "Call":
        return Call(self, deadline)

    def read_page(self, index: int, request: Any, deadline: Deadline, order: bytes | None) -> PageData:
        """Reads one page. Most calls have no deadline or fork to watch for as they wait, and so need no `Call`."""
        lock, sink = self._lock, self.sink
        may_block = deadline is NO_DEADLINE and self._locked_in == len(_forks) and not lock._is_owned()
        with lock if may_block else Call(self, deadline):
            doc = self._doc  # keeps the report alive through a close
            try:
                if doc is None:
                    raise ClosedError("the document is closed")
                sink.start(order)
                status = lib.pc_pages_read(doc, -1.0 if may_block else _seconds(deadline), index, 1, request)
                if status or self._report.warning_count:
                    self._check_status(status)
            finally:
                doc = None  # a traceback that is kept must not keep the document
            return sink.take()[0]

    def check_source(self, deadline: Deadline) -> None:
        """Raises `OSError` if the file has been written to since it was opened."""
        with self.calling(deadline) as call:
            call.run(lib.pc_document_check)

    def share_source(self, deadline: Deadline) -> io.FileIO | bytes:
        """Returns the document's bytes or file, for a renderer. The caller closes a file, which shares its position."""
        doc, source = self._doc, self._source  # `doc` keeps the file open through a close
        with self.calling(deadline) as call:
            call.run(lib.pc_document_check)
            if doc is None or self.closed:
                raise ClosedError("the document is closed")
            return source if isinstance(source, bytes) else io.FileIO(os.dup(source.fileno()))

    def warn(self, code: str, message: str, page_number: int | None = None, lost: bool = False) -> None:
        if len(self.warnings) >= _MOST_WARNINGS:
            code, message, page_number = "more_warnings", "further warnings are not listed", None
        self.warnings[PdfWarning(code, message, page_number, lost)] = None

    def _wait_for_lock(self, deadline: Deadline) -> None:
        while not self._lock.acquire(timeout=_WAIT_SECONDS):
            self._check_fork()
            deadline.check()

    def _check_fork(self) -> None:
        """Raises if the held lock was taken before a fork: its holder is then a thread of the parent process."""
        if self._locked_in != len(_forks):
            raise PdfError("another thread was using the document when this process forked; open it again")

    def _check_status(self, status: int) -> None:
        """Takes the warnings of the call that just ended, and raises its error."""
        report = self._report
        for warning in report.warnings[0 : report.warning_count]:
            page_number = warning.page_number if warning.page_number >= 0 else None
            self.warn(_text(warning.code), _text(warning.message), page_number, bool(warning.lost))
        if status == lib.PC_OK:
            return
        if status == lib.PC_ERROR_INTERRUPTED:
            raise self.sink.take_interrupt()
        cause = f"{self.name}: {_text(report.message)}" if self.name else _text(report.message)
        if limit := _LIMIT_NAMES.get(status):
            raise limit_error(limit, getattr(self.limits, limit), cause)
        raise _ERRORS[status](cause)


class Call:
    """Holds the document's lock in a `with` block. The engine's results are valid until the next run, or its end."""

    __slots__ = ("__exit__", "_deadline", "_doc", "_handle")

    def __init__(self, handle: Handle, deadline: Deadline) -> None:
        self._handle = handle
        self._deadline = deadline
        # The lock's own method runs no bytecode, so Ctrl-C or a signal's timeout cannot strike before it lets go.
        self.__exit__ = handle._lock.__exit__

    def __enter__(self) -> Self:
        handle, lock = self._handle, self._handle._lock
        if lock._is_owned():
            handle._check_fork()
            raise PdfError("a signal handler or finalizer used the document in the middle of another call")
        try:
            if not lock.acquire(False):
                handle._wait_for_lock(self._deadline)
            handle._locked_in = len(_forks)
            return self
        except BaseException:
            if lock._is_owned():
                lock.release()
            raise

    def run(self, function: Callable[..., int], *arguments: Any) -> None:
        handle, seconds = self._handle, -1.0 if self._deadline is NO_DEADLINE else _seconds(self._deadline)
        self._doc = handle._doc  # keeps the results alive through a close
        if self._doc is None:
            raise ClosedError("the document is closed")
        try:
            status = function(self._doc, seconds, *arguments)
            if status or handle._report.warning_count:
                handle._check_status(status)
        except BaseException:
            self._doc = None  # a traceback that is kept must not keep the document
            raise
