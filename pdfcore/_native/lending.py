"""Frees a closed document at once in a free-threaded build, whichever thread closed it.

With a GIL, the last reference to the engine's document frees it. Without one, an object that another thread lets go of
lives on until the thread that made it runs again, and that thread may be waiting for a long time. So each call borrows
the document through an object of its own, and the borrowers are counted.
"""

from functools import partial
from typing import Any

from pdfcore._native._engine import ffi
from pdfcore._native._objects import UserCount


class LentDocument:
    """An attribute that is set to the engine's document, and later to None.

    Each read gives a new pointer, which keeps the document alive as long as it lives itself.
    """

    def __get__(self, handle: Any, owner: type | None = None) -> Any:
        if handle is None:
            return self
        doc, users = handle._lent
        return ffi.gc(doc, users.leave) if users.enter() else None

    def __set__(self, handle: Any, doc: Any) -> None:
        if doc is None:
            handle._lent[1].close()
        else:
            handle._lent = doc, UserCount(partial(ffi.release, doc))
