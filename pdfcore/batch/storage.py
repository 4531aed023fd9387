"""Folders on this machine and, through fsspec, anywhere else. A name inside a folder has slashes."""

import os
import re
import shutil
import stat
from collections.abc import Container, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, NamedTuple, cast

from pdfcore._platform import allowed_name, is_hidden
from pdfcore.atomic_write import replacing
from pdfcore.batch.addresses import address_of, is_url, links_of, plain_address, public_address, without_secrets
from pdfcore.batch.versions import Version, version_of
from pdfcore.errors import MissingDependencyError
from pdfcore.extras import require

WORK_FOLDER = ".pdfcore-batch"
"""In the output, for what a run removes when it ends."""

_MOST_IN_MEMORY = 16 << 20  # of a file that waits to be sent; the manifest of a large run is more
_COLONS = "pdfcore0two0colons"  # stands for "::" in a name while fsspec reads the URL, which it would split there
# What file systems call the mark of a file's version.
_VERSION_KEYS = ("ETag", "etag", "generation", "mtime", "LastModified", "last_modified", "created")


@contextmanager
def _reaching(url: str, options: Mapping[str, Any] | None) -> Iterator[tuple[Any, str]]:
    """Yields the file system of a URL, and the path in it. Errors come out without the secrets of the URL."""
    fsspec = require("fsspec", "batch", "A URL")
    try:
        system, path = fsspec.core.url_to_fs(
            "::".join(link.replace("::", _COLONS) for link in links_of(url)), **(options or {})
        )
        yield system, path.replace(_COLONS, "::")
    except ImportError as error:  # its message names the package
        raise MissingDependencyError(f"{plain_address(url)}: {error}") from error
    except Exception as error:
        message = without_secrets(str(error), url)
        # An error of the web's client holds the request, and a worker could not send it.
        if message == str(error) and public_address(url) == url and not hasattr(error, "request_info"):
            raise
        if isinstance(error, OSError) and type(error).__module__ == "builtins":
            raise type(error)(message) from None
        raise OSError(f"{type(error).__name__}: {message}") from None


def fetch(url: str, options: Mapping[str, Any] | None) -> bytes:
    with _reaching(url, options) as (system, path):
        return bytes(system.cat_file(path))


class LocalFolder(NamedTuple):
    address: str

    def exists(self) -> bool:
        return os.path.isdir(self.address)

    def files(self, without: Container[str] = ()) -> Iterator[tuple[str, Version]]:
        """The name and version of each file that is not hidden, in any order."""
        for name, status in self._walk(without, hidden=False):
            yield name, version_of(os.path.join(self.address, name), status) if status else Version()

    def all_names(self) -> Iterator[str]:
        return (name for name, _ in self._walk((), hidden=True))

    def _walk(self, without: Container[str], hidden: bool) -> Iterator[tuple[str, os.stat_result | None]]:
        """What cannot be looked into is listed as a file without a status."""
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
                    if not hidden and is_hidden(entry):
                        continue
                    try:
                        status = entry.stat()
                    except OSError:
                        yield prefix + entry.name, None
                        continue
                    if stat.S_ISREG(status.st_mode):
                        yield prefix + entry.name, status
                    elif stat.S_ISDIR(status.st_mode):
                        real = os.path.realpath(entry.path)
                        if real not in above and real not in without:
                            folders.append((f"{prefix}{entry.name}/", {*above, real}))

    def allowed_name(self, name: str) -> str:
        return allowed_name(name)

    def ignores_case(self, name: str) -> bool:
        """Whether "A" and "a" are one file here, as is usual on macOS and Windows. `name` is a file that exists."""
        return os.path.exists(os.path.join(self.address, name.swapcase()))

    def open(self, name: str) -> BinaryIO:
        return open(os.path.join(self.address, name), "rb")

    def create(self, name: str) -> AbstractContextManager[BinaryIO]:
        path = os.path.join(self.address, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        return replacing(path, os.path.join(self.address, WORK_FOLDER))

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError, IsADirectoryError, NotADirectoryError):
            os.remove(os.path.join(self.address, name))

    def clear_work(self) -> None:
        shutil.rmtree(os.path.join(self.address, WORK_FOLDER), ignore_errors=True)


class RemoteFolder(NamedTuple):
    """It calls nothing of fsspec that expands patterns, as `rm` does: "run[1]" is a name, and does not mean "run1"."""

    address: str
    options: Mapping[str, Any] | None

    @contextmanager
    def _reaching(self, name: str = "") -> Iterator[tuple[Any, str]]:
        with _reaching(self.address, self.options) as (system, root):
            yield system, f"{root.rstrip('/')}/{name}"

    def exists(self) -> bool:
        with self._reaching() as (system, root):
            system.invalidate_cache()
            try:
                return bool(system.info(root.rstrip("/"))["type"] == "directory")
            except FileNotFoundError:  # other errors, such as a refusal, are the caller's to see
                return False

    def files(self, without: Container[str] = (), hidden: bool = False) -> Iterator[tuple[str, Version]]:
        with self._reaching() as (system, root):
            system.invalidate_cache()
            found = system.find(root, detail=True)
        for path, facts in found.items():
            name = path.removeprefix(root)
            folders = (f"{self.address}/{name[: slash.start()]}" for slash in re.finditer("/", name))
            is_left_out = (not hidden and "/." in f"/{name}") or any(folder in without for folder in folders)
            if name and not name.endswith("/") and not is_left_out:
                mark = next((facts[key] for key in _VERSION_KEYS if key in facts), "")
                yield name, Version(f"{facts.get('size')}:{mark}")

    def all_names(self) -> Iterator[str]:
        return (name for name, _ in self.files(hidden=True))

    def allowed_name(self, name: str) -> str:
        """Any name will do, so a store gets the same names from every system."""
        return name

    def ignores_case(self, name: str) -> bool:
        return False

    def open(self, name: str) -> BinaryIO:
        with self._reaching(name) as (system, path):
            file: BinaryIO = system.open(path, "rb")
        return file

    @contextmanager
    def create(self, name: str) -> Iterator[BinaryIO]:
        """Yields a file that is uploaded if the block ends well. An object store shows only a finished upload."""
        with SpooledTemporaryFile(_MOST_IN_MEMORY) as temporary:
            yield cast(BinaryIO, temporary)
            temporary.seek(0)
            with self._reaching(name) as (system, path):
                if not system.async_impl:  # those are the object stores, which have no folders
                    system.makedirs(path.rpartition("/")[0], exist_ok=True)
                with system.open(path, "wb") as file:
                    shutil.copyfileobj(temporary, file)

    def remove(self, name: str) -> None:
        with self._reaching(name) as (system, path):
            if system.exists(path):
                system.rm_file(path)

    def clear_work(self) -> None:
        with self._reaching(WORK_FOLDER) as (system, folder):
            system.invalidate_cache()
            for path in sorted(system.find(folder)):  # the oldest rows first, as what a kill leaves counts as newest
                with suppress(FileNotFoundError):
                    system.rm_file(path)
            if not system.async_impl:
                with suppress(OSError):
                    system.rmdir(folder)


Folder = LocalFolder | RemoteFolder


def folder_at(place: str | os.PathLike[str], options: Mapping[str, Any] | None) -> Folder:
    address = address_of(place)
    return RemoteFolder(address.rstrip("/"), options) if is_url(address) else LocalFolder(address)
