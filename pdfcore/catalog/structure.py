"""The structure tree of a tagged document (ISO 32000-2, 14.7)."""

from math import inf
from typing import Any, NamedTuple

from pdfcore._native.graph import Ref
from pdfcore._native.handle import Handle
from pdfcore.catalog.graph import Dictionary, Graph
from pdfcore.catalog.records import StructureElement, StructureNode

_STANDARD_ROLES = frozenset(
    """Document DocumentFragment Part Art Sect Div Aside BlockQuote Caption TOC TOCI Index NonStruct Private Title P H
    H1 H2 H3 H4 H5 H6 L LI Lbl LBody Table TR TH TD THead TBody TFoot Span Quote Note FENote Reference BibEntry Code
    Link Annot Sub Em Strong Ruby RB RT RP Warichu WT WP Figure Formula Form Artifact""".split()  # noqa: SIM905
)
# Spreadsheets have no more columns than this, and whoever lays the cells out on a grid needs a bound.
_WIDEST_SPAN = 1 << 14
_STANDARD_NAMESPACES = ("http://iso.org/pdf/ssn", "http://iso.org/pdf2/ssn")
_FORM_MCIDS, _FORM_KEYS = 1 << 16, (1 << 15) - 1  # csrc/content/marks.c numbers a form's content alike


class Structure(NamedTuple):
    elements: list[StructureElement]
    nodes: list[StructureNode]
    is_whole: bool = True


class _Parent(NamedTuple):
    """What an element hands down to its kids."""

    position: int | None
    page_number: int | None
    alt: str | None


def read_structure(handle: Handle, most_rows: float = inf) -> Structure:
    """Reads the structure tree.

    Of a table with more rows than `most_rows`, only the first and the last kid are read, where its caption may be.
    """
    graph = Graph(handle, follow="K A")
    root = graph.dictionary(graph.catalog().get("StructTreeRoot"))
    return _TreeReader(graph, root, most_rows).read() if root else Structure([], [])


class _TreeReader:
    def __init__(self, graph: Graph, root: Dictionary, most_rows: float) -> None:
        self._most_rows = most_rows
        self._is_whole = True
        self._graph = graph
        self._root = root
        self._pages = graph.page_numbers()
        self._role_map = graph.dictionary(root.get("RoleMap"))
        self._class_map = graph.dictionary(root.get("ClassMap"))
        self._roles: dict[tuple[str, int], str] = {}
        self._pending: list[tuple[Any, _Parent]] = []
        self._elements: list[StructureElement] = []
        self._nodes: list[StructureNode] = []
        self._contents: dict[int, list[tuple[int, int]]] = {}

    def read(self) -> Structure:
        graph = self._graph
        graph.enter(self._root)
        self._queue_kids(self._root, _Parent(None, 0 if graph.handle.page_count == 1 else None, None))
        while self._pending:
            value, parent = self._pending.pop()
            kid = graph.resolve(value)
            if type(kid) is int:
                self._add_content(kid, parent.page_number, parent)
            elif type(kid) is not dict:
                if value is not None:
                    graph.warn_lost("bad_structure", "a part of the structure tree is missing")
            elif "MCID" in kid:
                self._add_content(self._mcid(kid), self._page(kid, parent), parent)
            elif "Obj" not in kid and graph.enter(kid):
                self._add_node(kid, parent)
        for position, content in self._contents.items():
            node = self._nodes[position]
            self._nodes[position] = StructureNode._make((*node[:3], tuple(content), *node[4:]))
        return Structure(self._elements, self._nodes, self._is_whole)

    def _queue_kids(self, element: Dictionary, parent: _Parent, role: str = "") -> None:
        value = element.get("K")
        if type(value) is int:  # as most leaves have it
            self._add_content(value, parent.page_number, parent)
            return
        kids = self._graph.one_or_many(value)
        if self._graph.enter(kids):
            if len(kids) > self._most_rows and role in ("Table", "TBody"):
                kids, self._is_whole = [kids[0], kids[-1]], False
            self._pending += [(kid, parent) for kid in reversed(kids)]

    def _page(self, item: Dictionary, parent: _Parent) -> int | None:
        page = item.get("Pg")
        return self._pages.get(page) if type(page) is Ref else parent.page_number

    def _mcid(self, reference: Dictionary) -> int:
        """Returns the number that spans have. A form counts apart from its page, so its key goes into the high bits."""
        graph = self._graph
        mcid = graph.integer(reference["MCID"], -1)
        key = graph.integer(graph.dictionary(reference["Stm"]).get("StructParents"), -1) if "Stm" in reference else -1
        if key < 0:
            return mcid
        return mcid + _FORM_MCIDS * (1 + key % _FORM_KEYS) if 0 <= mcid < _FORM_MCIDS else -1

    def _add_content(self, mcid: int, page_number: int | None, parent: _Parent) -> None:
        """Adds marked content to its parent. Content without a page is left over from deleted pages, and is skipped."""
        if page_number is not None and parent.position is not None and mcid >= 0:
            self._elements.append(StructureElement(page_number, mcid, self._nodes[parent.position].role, parent.alt))
            self._contents.setdefault(parent.position, []).append((page_number, mcid))

    def _add_node(self, element: Dictionary, parent: _Parent) -> None:
        graph = self._graph
        role = self._role(graph.name(element.get("S")) or "", element.get("NS"))
        alt = graph.text(element["Alt"]) if "Alt" in element else None
        actual_text = graph.text(element["ActualText"]) if "ActualText" in element else None
        language = graph.text(element["Lang"]) if "Lang" in element else None
        depth = 0 if parent.position is None else self._nodes[parent.position].depth + 1
        spans = self._spans(element) if role in ("TD", "TH") else (1, 1)
        own = _Parent(len(self._nodes), self._page(element, parent), alt or parent.alt)
        self._nodes.append(StructureNode(role, parent.position, depth, (), alt, actual_text, language, *spans))
        self._queue_kids(element, own, role)

    def _role(self, name: str, namespace: object) -> str:
        """Follows the role maps, which apply even to a standard name, until they give a standard one."""
        space = self._graph.dictionary(namespace) or None if namespace else None
        key = name, id(space)
        if key not in self._roles:
            role, met = name, {key}
            while (mapped := self._mapped(role, space)) and (mapped[0], id(mapped[1])) not in met:
                self._graph.step()
                role, space = mapped
                met.add((role, id(space)))
                if role in _STANDARD_ROLES and (not space or self._graph.text(space.get("NS")) in _STANDARD_NAMESPACES):
                    break
            self._roles[key] = role
        return self._roles[key]

    def _mapped(self, role: str, space: Dictionary | None) -> tuple[str, Dictionary | None] | None:
        """Returns the type that a type is mapped to, with its namespace, which is None for the default one."""
        graph = self._graph
        target = graph.one_or_many(graph.dictionary(space.get("RoleMapNS")).get(role)) if space else []
        # Writers repeat their maps in the RoleMap for older readers, and some have them only there.
        if not target and not (space and role in _STANDARD_ROLES):
            target = [self._role_map.get(role)]
        name = graph.name(target[0]) if target else None
        return (name, graph.dictionary(target[1]) or None if len(target) > 1 else None) if name else None

    def _spans(self, cell: Dictionary) -> tuple[int, int]:
        """Returns a cell's row span and column span. Its own attributes override those of its classes."""
        if "A" not in cell and "C" not in cell:
            return 1, 1
        graph = self._graph
        classes = [self._class_map.get(graph.name(name) or "") for name in graph.one_or_many(cell.get("C"))]
        rows = columns = 1
        for group in [*classes, cell.get("A")]:
            values = graph.one_or_many(group)
            graph.step(1 + len(values))
            for attributes in map(graph.dictionary, values):
                rows = graph.integer(attributes.get("RowSpan"), rows)
                columns = graph.integer(attributes.get("ColSpan"), columns)
        return min(max(rows, 1), _WIDEST_SPAN), min(max(columns, 1), _WIDEST_SPAN)
