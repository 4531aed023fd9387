"""Looks a conversion up in a cache."""

from typing import NamedTuple

from pdfcore._version import __version__
from pdfcore.pipeline.cache.entries import pack
from pdfcore.pipeline.cache.keys import digest
from pdfcore.pipeline.cache.store import Store
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.request import Request
from pdfcore.pipeline.result import Result

# Losses that another try may not have.
_TRANSIENT_CODES = frozenset({"timeout", "ocr_failed", "fallback_failed"})


class Slot(NamedTuple):
    """The place of one conversion in a cache."""

    store: Store
    key: str
    stamp: str | None  # of the file, when the key was made

    def put(self, result: Result, stamp: str | None, entry: bytes | None = None) -> None:
        """Stores the result, unless it has a transient loss or the file, whose `stamp` is now this, has changed."""
        if stamp == self.stamp and not any(warning.code in _TRANSIENT_CODES for warning in result.warnings):
            self.store.put(self.key, entry or pack(result))


def look_up(store: Store | None, opened: Input, request: Request) -> tuple[Slot | None, bytes | None]:
    """Returns where the conversion belongs in the cache, and the entry that is there. `request.pages` is no iterator.

    A conversion that writes pictures has no place, as a stored result would not write them. The password is part of
    the key, so only a caller who gives the same one finds the entry.
    """
    if store is None or request.options.image_folder is not None:
        return None, None
    stamp = opened.stamp()
    content = opened.digest(), opened.claims_to_be_pdf
    sizes = opened.limits._replace(timeout=None)
    options = request.options._replace(threads=1)._asdict()
    key = digest(__version__, content, request.pages, opened.password, sizes, options)
    return Slot(store, key, stamp), store.get(key)
