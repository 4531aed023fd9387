"""The documents of a run: those under a folder, or those of a list."""

import os
from codecs import BOM_UTF8
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pdfcore.batch.addresses import address_of, is_url
from pdfcore.batch.storage import fetch, folder_at
from pdfcore.batch.versions import Version, local_version
from pdfcore.errors import FormatError
from pdfcore.formats.detect import Format
from pdfcore.pipeline.open import Input

Place = str | os.PathLike[str]

_NOT_A_LIST = "a list of files must be UTF-8, with one path on each line"


class Inputs(NamedTuple):
    root: str | None
    """What the output mirrors, with a last slash. For a list it is known only at the end."""
    files: Iterable[tuple[str, Version]]
    """The address and version of each."""


def read_list(lines: Iterable[bytes]) -> Iterator[str]:
    """Reads a list that has one path or URL on each line."""
    for line in lines:
        if b"\0" in line:
            raise FormatError(_NOT_A_LIST)
        line = line.removeprefix(BOM_UTF8)
        if not line.strip():
            continue
        try:
            path = os.fsdecode(line.rstrip(b"\r\n"))
        except UnicodeDecodeError:  # on Windows, where a path is text and not bytes
            raise FormatError(_NOT_A_LIST) from None
        yield path


def _listed_in(address: str, options: Mapping[str, Any] | None) -> Iterator[str]:
    """Yields the paths in a text file. A file of any other format is itself the only document."""
    with Input(fetch(address, options) if is_url(address) else address) as opened:
        if opened.format is Format.TEXT or not opened.file().read(1):
            yield from read_list(opened.file())
        else:
            yield address


def find_inputs(inputs: Place | Iterable[Place], without: Container[str], options: Mapping[str, Any] | None) -> Inputs:
    """Finds the documents in a folder or a list. The folders in `without` are not searched."""
    if isinstance(inputs, str | os.PathLike):
        folder = folder_at(inputs, options)
        if folder.exists():
            root = folder.address.rstrip("/") + "/"
            return Inputs(root, ((root + name, version) for name, version in folder.files(without)))
        inputs = _listed_in(folder.address, options)
    addresses = map(address_of, inputs)
    return Inputs(None, ((address, Version() if is_url(address) else local_version(address)) for address in addresses))
