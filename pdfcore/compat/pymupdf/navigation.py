"""Links and the outline. pdfcore finds where each leads; the file's dictionaries give the rest of PyMuPDF's keys."""

from collections.abc import Iterator
from typing import Any

from pdfcore._native.handle import Handle
from pdfcore.catalog.graph import DIGITS, Dictionary, Graph
from pdfcore.catalog.records import Destination, TOCEntry
from pdfcore.compat.pymupdf.constants import LINK_GOTO, LINK_GOTOR, LINK_LAUNCH, LINK_NAMED, LINK_NONE, LINK_URI
from pdfcore.compat.pymupdf.geometry import Point, Rect
from pdfcore.compat.pymupdf.source import PageSource, annotations, xref_of

_ITALIC, _BOLD = 1, 2  # an outline entry's flags


def list_links(source: PageSource) -> list[dict[str, Any]]:
    """The links, which PyMuPDF places on the page as it is shown."""
    links = source.page.links
    if not links:
        return []
    graph = Graph(source.handle, follow="Annots A")
    # The same links as the engine's, which leaves out those that are repeated or have no place.
    items = {
        xref or -index: (xref, item)
        for index, (xref, subtype, item) in enumerate(annotations(graph, source.number))
        if subtype == "Link" and len(graph.numbers(graph.array(item.get("Rect"))[:4])) == 4
    }
    found = list(items.values()) if len(items) == len(links) else [(0, {})] * len(links)
    rows = []
    for link, (xref, item) in zip(links, found, strict=True):
        target = _target(graph, item, link.target_page, link.dest)
        if target["kind"] != LINK_NONE:
            name = graph.text(item.get("NM")) or ""
            rows.append({"kind": target["kind"], "xref": xref, "from": Rect(*link.bbox), **target, "id": name})
    return rows


def list_outline(handle: Handle, entries: list[TOCEntry], simple: bool) -> list[list[Any]]:
    """The outline, with levels and pages from 1, and -1 for no page."""
    rows: list[list[Any]] = [
        [entry.level + 1, entry.title, -1 if entry.page_number is None else entry.page_number + 1] for entry in entries
    ]
    if not simple:
        graph = Graph(handle, follow="First Next A")
        for row, entry, (xref, item) in zip(rows, entries, _outline_items(graph), strict=False):
            target = _target(graph, item, entry.page_number, entry.dest)
            row.append({"kind": target["kind"], "xref": xref, **target, "zoom": 0.0, **_looks(graph, item)})
    return rows


def _outline_items(graph: Graph) -> Iterator[tuple[int, Dictionary]]:
    """The outline's dictionaries, in the engine's order."""
    root = graph.dictionary(graph.catalog().get("Outlines"))
    graph.enter(root)
    pending = [root.get("First")]
    while pending:
        value = pending.pop()
        if graph.enter(item := graph.dictionary(value)):
            yield xref_of(value), item
            pending += item.get("Next"), item.get("First")


def _looks(graph: Graph, item: Dictionary) -> dict[str, Any]:
    flags, count, color = graph.integer(item.get("F")), graph.integer(item.get("Count")), graph.numbers(item.get("C"))
    looks: dict[str, Any] = {name: True for name, bit in (("italic", _ITALIC), ("bold", _BOLD)) if flags & bit}
    if count:
        looks["collapse"] = count < 0
    if len(color) == 3:
        looks["color"] = tuple(map(float, color))
    return looks


def _target(graph: Graph, item: Dictionary, page: int | None, dest: Destination | None) -> dict[str, Any]:
    if dest is None:
        return {"kind": LINK_NONE}
    if dest.uri is not None:
        return {"kind": LINK_URI, "uri": dest.uri} if ":" in dest.uri else {"kind": LINK_LAUNCH, "file": dest.uri}
    action = graph.dictionary(item.get("A"))
    if dest.file is not None:
        remote = graph.array(action.get("D"))
        number = graph.integer(remote[0]) if remote else -1 if dest.name else 0
        return {"kind": LINK_GOTOR, "file": dest.file, "page": number, "to": dest.name or Point(), "zoom": 0.0}
    if page is None:
        return {"kind": LINK_NAMED, "nameddest": dest.name} if dest.name else {"kind": LINK_NONE}
    point = Point(dest.x or 0, dest.y or 0)
    if dest.name is None or graph.name(action.get("S")) == "Named":
        return {"kind": LINK_GOTO, "page": page, "to": point, "zoom": 0.0}
    # PyMuPDF leaves the place of a named destination in user space. Pages turn by right angles only.
    a, b, c, d, e, f = graph.page_matrix(page)
    across = 0 if dest.x is None else round((dest.x - e) / (a or c), DIGITS)
    down = 0 if dest.y is None else round((dest.y - f) / (d or b), DIGITS)
    point = Point(across, down) if a else Point(down, across)
    return {"kind": LINK_NAMED, "page": page, "to": point, "zoom": 0.0, "nameddest": dest.name}
