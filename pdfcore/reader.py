"""What `Document`, `Page` and the pipeline share of one open PDF."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, TypeVar

from pdfcore._lazy import LazyModule
from pdfcore._native._objects import PageData
from pdfcore._native.content import Frame, PageReader, Selection, read_frame
from pdfcore._native.handle import Handle
from pdfcore.geometry import BBox
from pdfcore.limits import Deadline, Limits

if TYPE_CHECKING:
    import PIL.Image

    from pdfcore.catalog import navigation as _navigation
    from pdfcore.catalog import structure as _structure
    from pdfcore.catalog.labels import LabelRange
    from pdfcore.catalog.records import StructureNode, TOCEntry
    from pdfcore.catalog.structure import Structure
    from pdfcore.erasing import DrawnByKind
    from pdfcore.layout import links as _links
    from pdfcore.layout.links import LinkMap
else:
    _navigation, _structure = LazyModule("pdfcore.catalog.navigation"), LazyModule("pdfcore.catalog.structure")
    _links = LazyModule("pdfcore.layout.links")

T = TypeVar("T")


class Reader(PageReader):
    """Reads the pages of one PDF, and keeps the parts of its catalog that pages need. It is the layout's `PageSource`.

    Threads may share it. Each part of the catalog, and the code that reads it, loads on first use.
    """

    def __init__(self, handle: Handle, selection: Selection | None = None) -> None:
        PageReader.__init__(self, handle, selection)
        self._kept: dict[str, Any] = {}
        self._last_links: tuple[int, LinkMap | None] = -1, None

    def selecting(self, selection: Selection) -> "Reader":
        """A reader of the same document that sees only a part of one page. It shares what this one keeps."""
        reader = Reader(self.handle, selection)
        reader._kept = self._kept
        return reader

    @property
    def page_count(self) -> int:
        return self.handle.page_count

    @property
    def limits(self) -> Limits:
        return self.handle.limits

    def warn(self, code: str, message: str, page_number: int | None = None, lost: bool = False) -> None:
        self.handle.warn(code, message, page_number, lost)

    def keep(self, name: str, compute: Callable[[], T]) -> T:
        """Calls `compute` the first time that `name` is asked for, and returns the same value from then on."""
        if name not in self._kept:
            self._kept.setdefault(name, compute())
        value: T = self._kept[name]
        return value

    def frame(self, index: int) -> Frame:
        return read_frame(self.handle, self.handle.deadline(), index)

    def render(
        self, index: int, dpi: float, region: BBox | None = None, drawn: "DrawnByKind | None" = None
    ) -> "PIL.Image.Image":
        from pdfcore.render import render_page

        picture = render_page(self.handle, index, self.frame(index), dpi, region, drawn)
        self.handle.check_source(self.handle.deadline())  # PDFium reads the file by itself
        return picture

    def web_links(self, data: PageData, deadline: Deadline) -> "LinkMap | None":
        if not data.annotations:
            return None
        index, last = data.page_number, self._last_links  # a page's tables ask, and then its blocks
        if last[0] != index:
            links = _navigation.read_web_links(self.handle, index, deadline)
            last = self._last_links = index, _links.LinkMap(links) if links else None
        return last[1]

    @property
    def outline(self) -> "list[TOCEntry]":
        return self.keep("outline", lambda: _navigation.read_outline(self.handle))

    @property
    def label_ranges(self) -> "list[LabelRange]":
        from pdfcore.catalog.labels import read_label_ranges

        return self.keep("labels", lambda: read_label_ranges(self.handle))

    def structure(self, most_rows: float = inf) -> "Structure":
        """The structure tree. With `most_rows`, only the part that blocks need; see `catalog.structure`."""
        if most_rows == inf:
            return self.keep("structure", lambda: _structure.read_structure(self.handle))
        structure = _structure.read_structure(self.handle, most_rows)
        self._kept["has table tags"] = structure.has_tables
        return self.keep("structure", lambda: structure) if structure.is_whole else structure

    def structure_nodes(self, most_rows: float = inf) -> "list[StructureNode]":
        return self.structure(most_rows).nodes

    def may_have_table_tags(self) -> bool:
        return bool(self._kept.get("has table tags", True))

    def table_nodes(self) -> "list[StructureNode]":
        whole: Structure | None = self._kept.get("structure")
        return (whole or _structure.read_tables(self.handle)).nodes
