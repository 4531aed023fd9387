"""Files that appear whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


@contextmanager
def replacing(path: str, draft_folder: str, create: Callable[[str], BinaryIO] | None = None) -> Iterator[BinaryIO]:
    """Yields a temporary file that becomes `path` if the block ends well. `draft_folder` is on that file system."""
    draft = os.path.join(draft_folder, f".pdfcore-{os.urandom(8).hex()}.part")
    try:
        with create(draft) if create else open(draft, "xb") as file:
            yield file
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise
