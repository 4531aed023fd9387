"""Turns what a loader is given, such as a list, a folder or a glob, into documents."""

import errno
import glob
import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from pdfcore.document import Document
from pdfcore.pipeline.open import AnySource

Sources: TypeAlias = AnySource | Iterable[AnySource]


class Found(NamedTuple):
    source: AnySource
    name: str | None = None  # for bytes that were fetched
    is_named: bool = True  # by the user, and not only found in a folder or by a glob


def find_sources(sources: Sources, fs: Any = None) -> Iterator[Found]:
    """Yields each document. With `fs`, a file system of fsspec's, paths are on that."""
    if isinstance(sources, str | os.PathLike):
        path = os.fsdecode(sources)
        found = _files_under(path, fs)
        for each in [path] if found is None else found:
            yield Found(fs.cat_file(each) if fs else each, each, found is None)
    elif isinstance(sources, Document | bytes | bytearray | memoryview) or hasattr(sources, "read"):
        yield Found(sources)  # type: ignore[arg-type]  # a file
    elif isinstance(sources, Iterable):
        for source in sources:
            yield from find_sources(source, fs)
    else:
        yield Found(sources)


def _files_under(path: str, fs: Any) -> list[str] | None:
    """The files of a folder and its subfolders, or of a glob, sorted and without hidden ones. None for a file."""
    paths = fs or os.path
    if paths.isdir(path):
        if fs:
            root = fs.info(path)["name"].rstrip("/")
            return sorted(each for each in fs.find(path) if "/." not in each.removeprefix(root))
        return sorted(filter(os.path.isfile, glob.glob(os.path.join(glob.escape(path), "**"), recursive=True)))
    if paths.exists(path) or glob.escape(path) == path:
        return None
    if not (found := sorted(filter(paths.isfile, fs.glob(path) if fs else glob.glob(path, recursive=True)))):
        raise FileNotFoundError(errno.ENOENT, "no file has this name or fits it as a pattern", path)
    return found
