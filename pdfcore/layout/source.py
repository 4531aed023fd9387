"""The protocol through which the layout sees a document. It knows nothing of `Document` or `Page`."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from pdfcore._native._objects import PageData
from pdfcore._native.content import Folds
from pdfcore.catalog.records import StructureNode, TOCEntry
from pdfcore.layout.links import LinkMap
from pdfcore.limits import Deadline, Limits

T = TypeVar("T")


class PageSource(Protocol):
    """The pages of one document, and what its catalog says about them."""

    @property
    def page_count(self) -> int: ...

    @property
    def limits(self) -> Limits: ...

    @property
    def outline(self) -> Sequence[TOCEntry]: ...

    def read(self, index: int, parts: int, deadline: Deadline, word_margin: float) -> PageData:
        """Reads one page. `parts` are flags from `pdfcore._native.content`."""

    def read_folded(self, index: int, deadline: Deadline, word_margin: float, folds: Folds) -> PageData:
        """Reads a page for its blocks, with one word in the place of each fold, and without their rules."""

    def structure_nodes(self, most_rows: float = ...) -> Sequence[StructureNode]:
        """The structure tree. With `most_rows`, only the part that blocks need; see `catalog.structure`."""

    def may_have_table_tags(self) -> bool:
        """False if the structure tree has been read, and had no table."""

    def table_nodes(self) -> Sequence[StructureNode]:
        """A part of the structure tree that has all its tables."""

    def web_links(self, data: PageData, deadline: Deadline) -> LinkMap | None:
        """The links on a page that lead to a URI, if it has any."""

    def warn(self, code: str, message: str, page_number: int | None = None, lost: bool = False) -> None: ...

    def keep(self, name: str, compute: Callable[[], T]) -> T:
        """Computes a value once for the document."""
