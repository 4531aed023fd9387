"""Tells whether an input is still what a row was made from."""

import hashlib
import os
from typing import NamedTuple

from pdfcore._platform import file_identity
from pdfcore.sources import file_stamp


class Version(NamedTuple):
    """What a listing tells of a file. It is empty for one that cannot be found, and for a URL in a list."""

    stamp: str | None = None
    inode: str | None = None
    """Of a local file: its number and its time of change. Unlike the stamp, no program can put these back."""


def version_of(path: str, status: os.stat_result) -> Version:
    return Version(file_stamp(status), file_identity(path, status))


def local_version(path: str) -> Version:
    try:
        return version_of(path, os.stat(path))
    except OSError:
        return Version()  # reading it will say why


def local_digest(path: str) -> str | None:
    """The SHA-256 of a file; None if it cannot be read, or is a pipe, which a reading would empty."""
    try:
        if not os.path.isfile(path):
            return None
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
