"""Conversions that look in a cache first."""

import os
from collections.abc import Callable, Iterable, Sequence
from operator import index
from typing import NamedTuple

from pdfcore._version import __version__
from pdfcore.limits import Limits
from pdfcore.pipeline.cache.entries import pack, unpack
from pdfcore.pipeline.cache.keys import content_digest, digest, file_stamp
from pdfcore.pipeline.cache.store import Store
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.result import Result
from pdfcore.sources import Source, read_whole

# Losses that another try may not have.
_PASSING_TROUBLES = frozenset({"timeout", "ocr_failed", "fallback_failed"})


def settled_source(source: Source) -> str | bytes:
    """What can be read more than once, and by another process: the whole path of a regular file, or else the bytes."""
    if isinstance(source, str | os.PathLike) and os.path.isfile(source):
        return os.path.abspath(source)
    return read_whole(source)


def stamp_of(source: str | bytes) -> str | None:
    return file_stamp(os.stat(source)) if isinstance(source, str) else None


class Slot(NamedTuple):
    """The place of one conversion in a cache."""

    store: Store
    key: str
    path: str | None
    stamp: str | None

    def get(self) -> bytes | None:
        return self.store.get(self.key)

    def put(self, result: Result, entry: bytes | None = None) -> None:
        """Leaves out a result that may not be the one that the key stands for."""
        is_unchanged = self.path is None or (os.path.exists(self.path) and stamp_of(self.path) == self.stamp)
        if is_unchanged and not any(warning.code in _PASSING_TROUBLES for warning in result.warnings):
            self.store.put(self.key, entry or pack(result))


def find_slot(
    store: Store,
    source: str | bytes,
    pages: Sequence[int] | None,
    password: str | bytes | None,
    limits: Limits | None,
    options: Options,
) -> Slot | None:
    """None for a conversion that writes pictures, which a stored result would not do.

    The password is part of the key, so only a caller who gives the same one finds the entry.
    """
    if options.image_folder is not None:
        return None
    stamp = stamp_of(source)
    sizes = (limits or Limits())._replace(timeout=None)
    key = digest(__version__, content_digest(source), pages, password, sizes, options)
    return Slot(store, key, source if isinstance(source, str) else None, stamp)


def through_cache(
    folder: str | os.PathLike[str],
    convert: Callable[..., Result],
    source: Source,
    pages: Iterable[int] | None,
    password: str | bytes | None,
    limits: Limits | None,
    options: Options,
) -> Result:
    store = Store(folder)
    store.prepare()
    settled = settled_source(source)
    numbers = None if pages is None else list(map(index, pages))
    slot = find_slot(store, settled, numbers, password, limits, options)
    if slot and (entry := slot.get()):
        return unpack(entry, Result)
    result = convert(settled, pages=numbers, password=password, limits=limits)
    if slot:
        slot.put(result)
    return result
