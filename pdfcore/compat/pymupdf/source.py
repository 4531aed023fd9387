"""One of pdfcore's pages, with the frames that PyMuPDF measures it in."""

from typing import Any

from pdfcore._cached import cached
from pdfcore._native._objects import PageData
from pdfcore._native.content import Frame
from pdfcore.catalog.graph import DIGITS, Dictionary, Graph
from pdfcore.compat.pymupdf.geometry import Matrix, Rect
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.page import Page

UNTURNED = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0


class PageSource:
    """pdfcore measures on the page as it is shown. PyMuPDF measures most things before the page's rotation."""

    def __init__(self, page: Page[Any]) -> None:
        self.page = page
        self.reader = page._reader
        self.handle = page._reader.handle
        self.number = page.page_number

    @property
    def frame(self) -> Frame:
        return self.page._frame

    @cached
    def derotation(self) -> tuple[float, ...]:
        """The matrix from the page as shown to the page before its rotation."""
        width, height, rotation, _ = self.frame
        turned = {90: (0, -1, 1, 0, 0, width), 180: (-1, 0, 0, -1, width, height), 270: (0, 1, -1, 0, height, 0)}
        return turned.get(rotation, UNTURNED)

    @cached
    def from_user_space(self) -> Matrix:
        """The matrix from PDF's user space to the page before its rotation."""
        return Matrix(self.frame.to_page) * self.derotation

    @property
    def unrotated_size(self) -> tuple[float, float]:
        width, height, rotation, _ = self.frame
        return (height, width) if rotation % 180 else (width, height)

    def unrotated(self, box: tuple[float, ...]) -> Rect:
        return Rect(*box) * self.derotation if self.frame.rotation else Rect(*box)

    def place(self, graph: Graph, annotation: Dictionary) -> Rect:
        """An annotation's rectangle on the page before its rotation; empty if it has none."""
        edges = graph.numbers(annotation.get("Rect"))[:4]
        return Rect(*(round(edge, DIGITS) for edge in Rect(*edges) * self.from_user_space)) if edges[3:] else Rect()

    def read(self, parts: int) -> PageData:
        return self.reader.read(self.number, parts, self.handle.deadline(), DEFAULT_PARAMS.word_margin)


def inherited(graph: Graph, node: Dictionary, key: str) -> Any:
    """An entry of a page or a field, or else of the nearest parent that has it."""
    seen = set()
    while node and key not in node and id(node) not in seen:
        graph.step()
        seen.add(id(node))
        node = graph.dictionary(node.get("Parent"))
    return graph.resolve(node.get(key))


def xref_of(value: object) -> int:
    """The object number in a reference; 0 for a direct object."""
    return int(value) if isinstance(value, int) else 0


def annotations(graph: Graph, page_number: int) -> list[tuple[int, str, Dictionary]]:
    """The object number, subtype and dictionary of each annotation of a page."""
    values = graph.array(graph.page(page_number).get("Annots"))
    graph.step(len(values))
    items = [(xref_of(value), graph.dictionary(value)) for value in values]
    return [(xref, graph.name(item.get("Subtype")) or "", item) for xref, item in items if item]
