"""The Info dictionary, with the XMP packet filling what it lacks."""

import re
from typing import TypedDict, cast

from pdfcore._native.handle import Handle
from pdfcore.catalog.graph import Graph
from pdfcore.catalog.strings import iso_date

_INFO_KEYS = {
    "title": "Title",
    "author": "Author",
    "subject": "Subject",
    "keywords": "Keywords",
    "creator": "Creator",
    "producer": "Producer",
    "creation_date": "CreationDate",
    "mod_date": "ModDate",
}


class Metadata(TypedDict):
    title: str | None
    author: str | None
    subject: str | None
    keywords: str | None
    creator: str | None
    producer: str | None
    creation_date: str | None  #: ISO 8601
    mod_date: str | None
    version: str
    page_count: int


def read_metadata(handle: Handle) -> Metadata:
    graph = Graph(handle)
    info = graph.dictionary(graph.trailer().get("Info"))
    found = {field: _clean(graph, field, graph.text(info.get(key))) for field, key in _INFO_KEYS.items()}
    if None in found.values() and (packet := graph.data(graph.catalog().get("Metadata"))):
        from pdfcore.catalog.xmp import read_xmp

        for field, text in read_xmp(graph, packet).items():
            found[field] = found[field] or _clean(graph, field, text)
    return cast(Metadata, {**found, "version": _version(graph), "page_count": handle.page_count})


def _clean(graph: Graph, field: str, text: str | None) -> str | None:
    if not text or text.isspace():
        return None
    if not field.endswith("_date"):
        return text
    date = iso_date(text)
    if date is None:
        graph.handle.warn("bad_date", f"{field} is no date: {text[:60]!r}")
    return date


def _version(graph: Graph) -> str:
    """Returns the later of the header's version and the catalog's, where an incremental update states it."""
    header = graph.handle.version
    stated = graph.name(graph.catalog().get("Version")) or ""
    return max(header, stated) if re.fullmatch(r"[0-9]\.[0-9]", stated) else header
