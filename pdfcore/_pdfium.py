"""The one way into PDFium, which serves a single thread at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from pdfcore._platform import at_fork
from pdfcore.errors import FormatError
from pdfcore.extras import require
from pdfcore.limits import Deadline

_WAIT_SECONDS = 0.05  # between looks at the deadline, while another thread has PDFium

_lock = RLock()
# A fork waits its turn, so that the child gets neither a held lock nor PDFium in the middle of a call.
at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


@contextmanager
def using_pdfium(deadline: Deadline, purpose: str) -> Iterator[Any]:
    """Yields pypdfium2. Close what you open before the block ends: a finalizer would run without the lock."""
    pdfium = require("pypdfium2", "render", purpose)
    while not _lock.acquire(timeout=_WAIT_SECONDS):
        deadline.check()
    try:
        yield pdfium
    except pdfium.PdfiumError as error:
        raise FormatError(f"{purpose} failed in PDFium: {error}") from None
    finally:
        _lock.release()
