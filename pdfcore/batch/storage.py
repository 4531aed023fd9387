"""Folders on this machine and, through fsspec, anywhere else. A name inside a folder has slashes."""

import os
import re
import shutil
import stat
from collections.abc import Container, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, NamedTuple, cast

from pdfcore.atomic_write import replacing
from pdfcore.errors import MissingDependencyError
from pdfcore.extras import require
from pdfcore.sources import file_stamp

WORK_FOLDER = ".pdfcore-batch"
"""In the output, for what a run removes when it ends."""

_MOST_IN_MEMORY = 16 << 20  # of a file that waits to be sent; the manifest of a large run is more
_URL = re.compile(r"(\w+::)*[a-z][a-z0-9+]+://")
# What file systems call the mark of a file's version.
_VERSION_KEYS = ("ETag", "etag", "generation", "mtime", "LastModified", "last_modified", "created")


def is_url(address: str) -> bool:
    return _URL.match(address) is not None


def address_of(place: str | os.PathLike[str]) -> str:
    """A URL or a whole path, which means the same to a worker that runs in another folder."""
    address = os.fspath(place).removeprefix("file://")
    return address if is_url(address) else os.path.abspath(address)


def real_address(place: str | os.PathLike[str]) -> str:
    """Resolves links, so that all names of one folder give the same address."""
    address = address_of(place)
    return address.rstrip("/") if is_url(address) else os.path.realpath(address)


def _locate(url: str, options: Mapping[str, Any] | None) -> tuple[Any, str]:
    fsspec = require("fsspec", "batch", "A URL")
    try:
        system, path = fsspec.url_to_fs(url, **(options or {}))
    except ImportError as error:  # its message names the package
        raise MissingDependencyError(f"{url}: {error}") from error
    return system, path


def fetch(url: str, options: Mapping[str, Any] | None) -> bytes:
    system, path = _locate(url, options)
    return bytes(system.cat_file(path))


def local_stamp(path: str) -> str | None:
    try:
        return file_stamp(os.stat(path))
    except OSError:
        return None  # reading it will say why


class LocalFolder(NamedTuple):
    address: str

    def exists(self) -> bool:
        return os.path.isdir(self.address)

    def files(self, without: Container[str] = (), hidden: bool = False) -> Iterator[tuple[str, str | None]]:
        """The name and stamp of each file, in any order. What cannot be looked into is listed as a file."""
        folders = [("", {os.path.realpath(self.address)})]  # with the real paths that lead to each
        while folders:
            prefix, above = folders.pop()
            try:
                entries = os.scandir(os.path.join(self.address, prefix))
            except OSError:
                if not prefix:
                    raise
                yield prefix[:-1], None
                continue
            with entries:
                for entry in entries:
                    if entry.name.startswith(".") and not hidden:
                        continue
                    try:
                        status = entry.stat()
                    except OSError:
                        yield prefix + entry.name, None
                        continue
                    if stat.S_ISREG(status.st_mode):
                        yield prefix + entry.name, file_stamp(status)
                    elif stat.S_ISDIR(status.st_mode):
                        real = os.path.realpath(entry.path)
                        if real not in above and real not in without:
                            folders.append((f"{prefix}{entry.name}/", {*above, real}))

    def open(self, name: str) -> BinaryIO:
        return open(os.path.join(self.address, name), "rb")

    def create(self, name: str) -> AbstractContextManager[BinaryIO]:
        path = os.path.join(self.address, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        return replacing(path, os.path.join(self.address, WORK_FOLDER))

    def clear_work(self) -> None:
        shutil.rmtree(os.path.join(self.address, WORK_FOLDER), ignore_errors=True)


class RemoteFolder(NamedTuple):
    address: str
    options: Mapping[str, Any] | None

    def _locate(self, name: str = "") -> tuple[Any, str]:
        system, root = _locate(self.address, self.options)
        return system, f"{root.rstrip('/')}/{name}"

    def exists(self) -> bool:
        system, root = self._locate()
        system.invalidate_cache()
        try:
            return bool(system.info(root.rstrip("/"))["type"] == "directory")
        except FileNotFoundError:  # other errors, such as a refusal, are the caller's to see
            return False

    def files(self, without: Container[str] = (), hidden: bool = False) -> Iterator[tuple[str, str | None]]:
        system, root = self._locate()
        system.invalidate_cache()
        for path, facts in system.find(root, detail=True).items():
            name = path.removeprefix(root)
            folders = (f"{self.address}/{name[: slash.start()]}" for slash in re.finditer("/", name))
            is_left_out = (not hidden and "/." in f"/{name}") or any(folder in without for folder in folders)
            if name and not name.endswith("/") and not is_left_out:
                yield name, f"{facts.get('size')}:{next((facts[key] for key in _VERSION_KEYS if key in facts), '')}"

    def open(self, name: str) -> BinaryIO:
        system, path = self._locate(name)
        file: BinaryIO = system.open(path, "rb")
        return file

    @contextmanager
    def create(self, name: str) -> Iterator[BinaryIO]:
        """Yields a file that is uploaded if the block ends well. An object store shows only a finished upload."""
        system, path = self._locate(name)
        with SpooledTemporaryFile(_MOST_IN_MEMORY) as temporary:
            yield cast(BinaryIO, temporary)
            temporary.seek(0)
            if not system.async_impl:  # those are the object stores, which have no folders
                system.makedirs(path.rpartition("/")[0], exist_ok=True)
            with system.open(path, "wb") as file:
                shutil.copyfileobj(temporary, file)

    def clear_work(self) -> None:
        system, path = self._locate(WORK_FOLDER)
        system.invalidate_cache()
        with suppress(FileNotFoundError):
            system.rm(path, recursive=True)


Folder = LocalFolder | RemoteFolder


def folder_at(place: str | os.PathLike[str], options: Mapping[str, Any] | None) -> Folder:
    address = address_of(place)
    return RemoteFolder(address.rstrip("/"), options) if is_url(address) else LocalFolder(address)
