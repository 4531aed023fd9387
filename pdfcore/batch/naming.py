"""Gives each input of a run its name in the output folder. No name is taken from another input, of any run."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from pdfcore.batch.addresses import as_path, is_url, public_address
from pdfcore.batch.ledger import Entry, Ledger
from pdfcore.batch.manifest import MANIFEST, Row
from pdfcore.batch.storage import WORK_FOLDER
from pdfcore.batch.versions import local_digest


def name_inputs(ledger: Ledger, folder: str | None) -> None:
    """Names the ledger's inputs, which are those under `folder`, or else those of a list.

    An input's first choice is its path below the root. A list's root depends on what else is in it, so there an input
    keeps the name that it has had. Second choices come after all first ones, and so displace none.
    """
    root = public_address(folder) if folder else ledger.common_folder()
    for entry in ledger.unnamed_inputs():
        mirrored = as_path(entry.source.removeprefix(root))
        earlier = ledger.names_of(entry.source)
        if earlier and not folder and mirrored not in earlier:
            _take(ledger, entry, earlier[0])
        else:
            _take(ledger, entry, mirrored)
    for entry in ledger.unnamed_inputs():
        for name in _second_choices(ledger, entry, root):
            if _take(ledger, entry, name):
                break


def _second_choices(ledger: Ledger, entry: Entry, root: str) -> Iterator[str]:
    """Yields the input's earlier names, then its path with more and more of the folders above it, then numbers."""
    yield from ledger.names_of(entry.source)
    parts = as_path(entry.source).split("/")
    depth = as_path(entry.source.removeprefix(root)).count("/") + 1
    yield from ("/".join(parts[-length:]) for length in range(depth + 1, len(parts) + 1))
    yield from ("/".join([f"~{number}", *parts]) for number in count(2))


def _take(ledger: Ledger, entry: Entry, name: str) -> bool:
    """Gives the input this name, if it is free or its own."""
    if (name.lower() if ledger.ignores_case else name).startswith((f"{WORK_FOLDER}/", f"{MANIFEST}/")):
        return False
    rows = ledger.rows_at(name)
    is_free = all(public_address(row.source) == entry.source or _has_moved(ledger, row, entry) for row in rows)
    return is_free and ledger.give_name(entry.source, name)


def _has_moved(ledger: Ledger, row: Row, entry: Entry) -> bool:
    """Whether the row's input is this one at another path, as when its folder was renamed or is mounted elsewhere."""
    if is_url(row.source) or is_url(entry.address) or ledger.has_input(row.source):
        return False
    with suppress(OSError):
        return os.path.samefile(row.source, entry.address)
    if row.sha256:
        return row.sha256 == local_digest(entry.address)
    return row.stamp is not None and row.stamp == entry.version.stamp
