"""A folder of entries. Each appears whole or not at all, so processes and machines share it without locks."""

import os
from contextlib import suppress

from pdfcore.atomic_write import replacing
from pdfcore.pipeline.cache.entries import VERSION, is_intact

_OWNER_ONLY = 0o700  # entries hold the text of documents, also of encrypted ones


class Store:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folder = os.path.abspath(folder)

    def prepare(self) -> None:
        """Makes the folder, or raises what stands in the way."""
        os.makedirs(self._folder, _OWNER_ONLY, exist_ok=True)

    def _path(self, key: str) -> str:
        return os.path.join(self._folder, f"v{VERSION}", key[:2], key[2:])

    def get(self, key: str) -> bytes | None:
        with suppress(OSError), open(self._path(key), "rb") as file:
            entry = file.read()
            return entry if is_intact(entry) else None
        return None

    def put(self, key: str, entry: bytes) -> None:
        """Stores an entry. A full or read-only cache gives only a warning, as the result is still good."""
        path = self._path(key)
        try:
            self.prepare()
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with replacing(path, os.path.dirname(path)) as file:
                file.write(entry)
        except OSError as error:
            from warnings import warn

            warn(f"the cache in {self._folder} cannot be written: {error.strerror}", RuntimeWarning, stacklevel=1)
