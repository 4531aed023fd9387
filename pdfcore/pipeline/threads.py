"""Reads the pages of one job on several threads, with the results of reading each in its turn.

The pages are divided into shares. The job's thread takes them from the front, and reads those that nobody has begun. A
helper takes the farthest one within reach, so the two seldom wait for each other.

Each helper opens the document for itself. Its warnings would differ from the job's, since a font is complained of only
where it is first used. So a page that gives a helper any warning or error is left to the job's thread.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from threading import Condition, Thread, current_thread

from pdfcore._native._objects import PageData
from pdfcore._native.content import PageReader
from pdfcore._native.handle import Handle
from pdfcore.errors import PdfError
from pdfcore.pipeline.read_ahead import PAGES_PER_CALL, ReadAhead, Reading, run_length

SHARES_PER_THREAD = 4  # fewer would leave threads idle at the end of a short document
REACH = 8  # shares ahead of the job, for each helper
WAITING_SHARE = 1 / 16  # of max_memory, that the pages may take which wait for their turn


class ThreadedReadAhead(ReadAhead):
    """Reads on `threads` threads, of which the job's own is one."""

    def __init__(
        self, reader: PageReader, numbers: Sequence[int], reading: Reading, in_bulk: bool, threads: int
    ) -> None:
        super().__init__(reader, numbers, reading, in_bulk)
        self._size = max(min(len(numbers) // (SHARES_PER_THREAD * threads), PAGES_PER_CALL), 1)
        self._share_count = -(-len(numbers) // self._size)
        self._reach = REACH * (threads - 1)
        self._changed = Condition()  # guards what follows
        self._current = 0  # the job's share
        self._begun: dict[int, dict[int, PageData] | None] = {}  # by helpers: the pages by place, once it is done
        self._room = WAITING_SHARE * reader.handle.limits.max_memory
        self._handles: list[Handle] | None = []  # of the helpers; None once the job has ended
        self._helpers: list[Thread] = []
        for _ in range(min(threads, self._share_count) - 1):
            if not self._start_helper():  # the job makes do with fewer
                break

    def _start_helper(self) -> bool:
        try:
            source = self._reader.handle.share_source(self._reading.deadline)
        except (PdfError, OSError):
            return False
        helper = Thread(target=self._help, args=[source], name="pdfcore-reader", daemon=True)
        try:
            helper.start()
        except RuntimeError:
            if not isinstance(source, bytes):
                source.close()
            return False
        self._helpers.append(helper)
        return True

    def _read(self, start: int, end: int) -> None:
        share = start // self._size
        if share != self._current:
            self._enter(share)
        if start not in self._ready:
            places = range(start, min(end, (share + 1) * self._size))
            super()._read(start, next((place for place in places if place in self._ready), places.stop))

    def _enter(self, share: int) -> None:
        """Moves the job on to a share, and takes what helpers have read of it."""
        self._ready.clear()  # pages that were passed over
        with self._changed:
            passed, self._current = range(self._current + 1, share + 1), share
            for number in passed:
                while self._begun.get(number, ()) is None:  # the helper stops at the deadline
                    self._changed.wait()
                pages = self._begun.pop(number, None) or {}
                self._room += sum([page.size for page in pages.values()])
                self._ready.update(pages)
            self._changed.notify_all()

    def close(self) -> None:
        """Stops the helpers, and waits for them. A job that was given up ends wherever it is collected."""
        if sys.is_finalizing():  # the helpers will never run again, and one may hold the lock
            return
        with self._changed:
            handles, self._handles = self._handles, None
            self._changed.notify_all()
        for handle in handles or ():
            handle.close()
        if current_thread() not in self._helpers:  # a helper may hold the lock that the others wait for
            for helper in self._helpers:
                helper.join()
        self._begun.clear()
        super().close()

    def _help(self, source: FileIO | bytes) -> None:
        with suppress(PdfError, OSError, MemoryError):  # the job's thread will meet the same, if it is the file's fault
            original, deadline = self._reader.handle, self._reading.deadline
            handle = Handle(source, None, original.password, original.limits, deadline)
            try:
                with self._changed:
                    if self._handles is None:
                        return
                    self._handles.append(handle)
                self._read_shares(PageReader(handle))
            finally:
                handle.close()

    def _read_shares(self, reader: PageReader) -> None:
        earliest = 0  # a helper that has had a warning would not get it again on an earlier page
        while (share := self._begin_share(earliest)) is not None:
            pages: dict[int, PageData] = {}
            try:
                earliest = earliest if self._read_share(reader, share, pages) else share
            finally:
                with self._changed:
                    self._begun[share] = pages
                    self._changed.notify_all()

    def _begin_share(self, earliest: int) -> int | None:
        """Waits for a share that is within reach and that nobody has begun. Returns None if there will be no more."""
        with self._changed:
            while self._handles is not None:
                end = min(self._current + 1 + self._reach, self._share_count)
                free = [share for share in range(max(self._current + 1, earliest), end) if share not in self._begun]
                if free and self._room > 0:
                    self._begun[free[-1]] = None
                    return free[-1]
                if not free and end == self._share_count:
                    break
                self._changed.wait()
        return None

    def _read_share(self, reader: PageReader, share: int, pages: dict[int, PageData]) -> bool:
        """Adds the share's sound pages to `pages`, and returns whether all that it read were."""
        place, end = share * self._size, min((share + 1) * self._size, len(self._numbers))
        warnings, is_sound = reader.handle.warnings, True
        while place < end and self._room > 0:
            warnings.clear()
            read = reader.read_many(self._numbers[place], run_length(self._numbers, place, end), *self._reading)
            is_faulty = bool(warnings) or not isinstance(read[-1], PageData)  # a call ends at such a page
            sound = [page for page in read[: len(read) - is_faulty] if isinstance(page, PageData)]
            pages.update(enumerate(sound, place))
            with self._changed:
                self._room -= sum([page.size for page in sound])
            place += len(read)
            is_sound &= not is_faulty
        return is_sound
