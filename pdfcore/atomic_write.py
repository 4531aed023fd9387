"""Files that appear whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from pdfcore._platform import replace_file


@contextmanager
def replacing(path: str, work_folder: str, create: Callable[[str], BinaryIO] | None = None) -> Iterator[BinaryIO]:
    """Yields a temporary file that becomes `path` if the block ends well. `work_folder` is on that file system."""
    temporary = os.path.join(work_folder, f".pdfcore-{os.urandom(8).hex()}.part")
    try:
        with create(temporary) if create else open(temporary, "xb") as file:
            yield file
        replace_file(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.remove(temporary)
        raise
