"""Where outline entries and links lead (ISO 32000-2, 12.3.2 and 12.6.4)."""

from typing import Any, TypeAlias

from pdfcore._native.graph import Ref
from pdfcore.catalog.attachments import file_name
from pdfcore.catalog.graph import Array, Dictionary, Graph, to_page
from pdfcore.catalog.records import Destination
from pdfcore.catalog.strings import decode_text

Target: TypeAlias = tuple[int | None, Destination | None]

# For each way to fit a page, where the array holds the left edge and the top edge.
_EDGES = {"XYZ": (2, 3), "FitH": (0, 2), "FitBH": (0, 2), "FitV": (2, 0), "FitBV": (2, 0), "FitR": (2, 5)}
_NOWHERE: Target = None, None


class Destinations:
    """Keeps what all the links of a document share. Threads that fill it at once only repeat each other's work."""

    def __init__(self) -> None:
        self._pages: dict[int, int] | None = None
        self._matrices: dict[int, tuple[float, ...]] = {}
        self._named: dict[bytes, Any] | None = None
        self._targets: dict[bytes, Target] = {}

    def target(self, graph: Graph, item: Dictionary) -> Target:
        """The page and the destination of an outline entry or a link."""
        if graph.resolve(item.get("Dest")) is not None:
            return self._locate(graph, item["Dest"])
        action = graph.dictionary(item.get("A"))
        kind = graph.name(action.get("S"))
        if kind == "GoTo":
            return self._locate(graph, action.get("D"))
        if kind == "URI":
            return None, Destination(uri=_absolute_uri(graph, graph.text(action.get("URI"))))
        if kind in ("GoToR", "GoToE", "Launch"):
            return None, Destination(name=graph.text(action.get("D")), file=file_name(graph, action.get("F")))
        if kind == "Named":
            name = graph.name(action.get("N"))
            return {"FirstPage": 0, "LastPage": graph.handle.page_count - 1}.get(name or ""), Destination(name)
        return _NOWHERE

    def _locate(self, graph: Graph, value: object) -> Target:
        destination = graph.resolve(value)
        if type(destination) not in (str, bytes):
            return self._explicit(graph, destination, None)
        key = _key(destination)
        if key not in self._targets:
            self._targets[key] = self._explicit(graph, self._names(graph).get(key), decode_text(key))
        return self._targets[key]

    def _names(self, graph: Graph) -> dict[bytes, Any]:
        """Reads every name, since a search would miss those of the many trees that are out of order."""
        if self._named is None:
            catalog = graph.catalog()
            tree = graph.tree(graph.dictionary(catalog.get("Names")).get("Dests"), "Names")
            pairs = [*graph.dictionary(catalog.get("Dests")).items(), *tree]
            self._named = {_key(name): value for name, value in pairs if type(name) in (str, bytes)}
        return self._named

    def _explicit(self, graph: Graph, value: object, name: str | None) -> Target:
        array = graph.array(value) or graph.array(graph.dictionary(value).get("D"))
        page = self._page(graph, array[0]) if array else None
        if page is None:
            return None, Destination(name) if name else None
        return page, Destination(name, *self._place(graph, array, page))

    def _page(self, graph: Graph, value: object) -> int | None:
        if self._pages is None:
            self._pages = graph.page_numbers()
        if type(value) is Ref:
            return self._pages.get(value)
        # An index is meant for other files' pages, but writers use it for their own.
        return value if type(value) is int and 0 <= value < graph.handle.page_count else None

    def _place(self, graph: Graph, array: Array, page: int) -> tuple[float | None, float | None]:
        edges = _EDGES.get(graph.name(array[1]) or "") if len(array) > 1 else None
        if edges is None:
            return None, None
        left, top = (graph.number(array[index]) if 0 < index < len(array) else None for index in edges)
        if page not in self._matrices:
            self._matrices[page] = graph.page_matrix(page)
        matrix = self._matrices[page]
        x, y = to_page(matrix, left or 0, top or 0)
        is_sideways = matrix[0] == 0
        across, down = (top, left) if is_sideways else (left, top)
        return None if across is None else x, None if down is None else y


def _key(name: str | bytes) -> bytes:
    """One spelling for a name, whether it is written as a name, as bytes or as UTF-16."""
    if isinstance(name, str):
        return name.encode()
    return name if name.isascii() else decode_text(name).encode()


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
