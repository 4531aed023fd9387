"""The outline and the links (ISO 32000-2, 12.3 and 12.6.4). The engine finds their places in this document."""

from pdfcore._native.graph import read_link_rows, read_outline_rows
from pdfcore._native.handle import Handle
from pdfcore.catalog.graph import DIGITS, Graph, rounded_box
from pdfcore.catalog.records import Destination, Link, TOCEntry
from pdfcore.catalog.strings import decode_text
from pdfcore.geometry import BBox
from pdfcore.limits import LONGEST_ADDRESS, Deadline


def read_outline(handle: Handle) -> list[TOCEntry]:
    graph = Graph(handle)
    return [
        TOCEntry(_text(title) or "", level, page, _destination(graph, page, name, x, y, action))
        for title, level, page, name, x, y, action in read_outline_rows(handle, graph.deadline)
    ]


def read_links(handle: Handle, page_number: int) -> list[Link]:
    graph = Graph(handle)
    links = []
    for x0, y0, x1, y1, page, name, x, y, action in read_link_rows(handle, graph.deadline, page_number):
        dest = _destination(graph, page, name, x, y, action)
        links.append(Link(rounded_box(x0, y0, x1, y1), dest.uri if dest else None, page, dest))
    return links


def read_web_links(handle: Handle, page_number: int, deadline: Deadline) -> list[tuple[BBox, str]]:
    """The box and address of each link that leads to a URI; of each of its parts, if it runs over several lines."""
    rows = read_link_rows(handle, deadline, page_number, only_uris=True)
    if not rows:
        return []
    graph, links = Graph(handle), []
    for x0, y0, x1, y1, uri in rows:
        deadline.check()
        address = _absolute_uri(graph, _text(uri))
        if address and len(address) > LONGEST_ADDRESS:
            handle.warn("long_link", f"an address of more than {LONGEST_ADDRESS} characters is not linked", page_number)
        elif address:
            links.append((tuple.__new__(BBox, (x0, y0, x1, y1)), address))
    return links


def _text(value: bytes | str | None) -> str | None:
    return decode_text(value) if isinstance(value, bytes) else value


def _destination(
    graph: Graph, page: int | None, name: bytes | str | None, x: float | None, y: float | None, action: object
) -> Destination | None:
    graph.step()
    if action is None:
        if page is None and name is None:
            return None
        return Destination(_text(name), x and round(x, DIGITS), y and round(y, DIGITS))
    entries = graph.dictionary(action)
    kind = graph.name(entries.get("S"))
    if kind == "URI":
        return Destination(uri=_absolute_uri(graph, graph.text(entries.get("URI"))))
    if kind in ("GoToR", "GoToE", "Launch"):
        return Destination(name=graph.text(entries.get("D")), file=graph.file_name(entries.get("F")))
    return None


def _absolute_uri(graph: Graph, uri: str | None) -> str | None:
    if not uri or ":" in uri.partition("/")[0]:
        return uri
    base = graph.text(graph.dictionary(graph.catalog().get("URI")).get("Base"))
    if not base:
        return uri
    from urllib.parse import urljoin

    try:
        return urljoin(base, uri)
    except ValueError:
        return uri
