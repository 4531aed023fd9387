"""An open PDF."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import index as as_index
from typing import TYPE_CHECKING, Self, overload

from pdfcore._cached import cached
from pdfcore._native.handle import Handle
from pdfcore.errors import ClosedError, PdfWarning
from pdfcore.limits import Deadline, Limits, checked_limits
from pdfcore.page import Page
from pdfcore.reader import Reader
from pdfcore.sources import Source, open_source, source_name

if TYPE_CHECKING:
    from pdfcore.catalog.metadata import Metadata
    from pdfcore.catalog.records import Attachment, FormField, StructureElement, StructureNode, TOCEntry
    from pdfcore.search.match import Match
    from pdfcore.table import Table


def page_index(index: int, page_count: int) -> int:
    """Checks the index of a page, and makes a negative one count from the start."""
    if not -page_count <= as_index(index) < page_count:
        raise IndexError(f"there is no page with index {index}: the document has {page_count}, counted from 0")
    return as_index(index) % page_count


class Pages(Sequence[Page["Document"]]):
    """The pages of a document. Each is made when asked for, so that those already read cost no memory."""

    def __init__(self, document: "Document") -> None:
        self._document = document

    def __len__(self) -> int:
        return len(self._document)

    def __iter__(self) -> "Iterator[Page[Document]]":
        return iter(self._document)

    @overload
    def __getitem__(self, index: int) -> "Page[Document]": ...
    @overload
    def __getitem__(self, index: slice) -> "list[Page[Document]]": ...
    def __getitem__(self, index: int | slice) -> "Page[Document] | list[Page[Document]]":
        return self._document[index]

    def __repr__(self) -> str:
        return f"<Pages of {self._document!r}>"


class Document:
    """An open PDF; see :func:`pdfcore.open`. Threads may share it."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self._reader = Reader(handle)

    def __repr__(self) -> str:
        state = "closed" if self._handle.closed else f"{len(self)} pages"
        return f"<Document {self._handle.name or 'in memory'}, {state}>"

    def __reduce__(self) -> str:
        raise TypeError("a Document cannot be pickled; send its path or bytes, and open it in the other process")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the file and the engine's memory. Results stay valid; a call in another thread stops with an error."""
        self._handle.close()

    def __len__(self) -> int:
        return self._handle.page_count

    def __iter__(self) -> "Iterator[Page[Document]]":
        self._check_open()
        return map(Page, repeat(self), range(self._handle.page_count))

    @overload
    def __getitem__(self, index: int) -> "Page[Document]": ...
    @overload
    def __getitem__(self, index: slice) -> "list[Page[Document]]": ...
    def __getitem__(self, index: int | slice) -> "Page[Document] | list[Page[Document]]":
        self._check_open()
        if isinstance(index, slice):
            return [Page(self, number) for number in range(len(self))[index]]
        return Page(self, page_index(index, self._handle.page_count))

    def _check_open(self) -> None:
        if self._handle.closed:
            raise ClosedError("the document is closed")

    def select(self, pages: Iterable[int] | None) -> "Iterator[Page[Document]]":
        """The pages with these indexes, in the order given; all of them for ``None``."""
        return iter(self) if pages is None else (self[number] for number in pages)

    def search(
        self, text: str, *, regex: bool = False, case: bool = False, pages: Iterable[int] | None = None
    ) -> "list[Match]":
        """Like :meth:`Page.search`, on all pages or those chosen. A phrase may run from one page on to the next."""
        from pdfcore.search.pages import search_pages

        return search_pages(self._reader, (page.page_number for page in self.select(pages)), text, regex, case)

    @property
    def num_pages(self) -> int:
        """The same as ``len(document)``."""
        return len(self)

    @property
    def pages(self) -> Pages:
        """A sequence that iterates, slices and takes negative indexes."""
        return Pages(self)

    @property
    def is_encrypted(self) -> bool:
        """True also if the file opens without a password."""
        return self._handle.is_encrypted

    @property
    def warnings(self) -> list[PdfWarning]:
        """Every repair and every loss so far. The list grows as pages are read."""
        return list(self._handle.warnings)

    # What the document says about itself. Each reader loads on first use.

    @cached
    def metadata(self) -> "Metadata":
        """The title, author, dates and so on; ``None`` for what the file does not state."""
        from pdfcore.catalog.metadata import read_metadata

        return read_metadata(self._handle)

    @property
    def toc(self) -> "list[TOCEntry]":
        """The outline, in reading order."""
        return self._reader.outline

    @cached
    def attachments(self) -> "list[Attachment]":
        """The embedded files: those of the document, then those pinned to pages."""
        from pdfcore.catalog.attachments import read_attachments

        return read_attachments(self._handle)

    @cached
    def form_fields(self) -> "list[FormField]":
        """The fields of the form, with their values."""
        from pdfcore.catalog.fields import read_fields

        return read_fields(self._handle)

    @property
    def structure(self) -> "list[StructureElement]":
        """The tagged content, in the author's logical order."""
        return self._reader.structure().elements

    @property
    def structure_tree(self) -> "list[StructureNode]":
        """The elements that hold the tagged content, each parent before its children."""
        return self._reader.structure().nodes

    @cached
    def tables(self) -> "list[Table]":
        """The tables of all pages. One that runs over pages is joined, and its repeated header dropped."""
        from pdfcore.layout.tables.joining import document_tables

        return document_tables(self._reader, self._handle.deadline())


def open_document(
    source: Source, password: str | bytes | None, limits: Limits | None, job_deadline: Deadline | None = None
) -> Document:
    limits = checked_limits(limits)
    return Document(Handle(open_source(source), source_name(source), password, limits, job_deadline))


def open(
    source: Source, *, password: str | bytes | None = None, lazy: bool = True, limits: Limits | None = None
) -> Document:
    """Opens a PDF from a path, a bytes-like object or a binary file.

    ``password`` may be the user's or the owner's. ``lazy=False`` reads every page at once, so that damage shows in
    :attr:`Document.warnings`, or raises, right here.
    """
    document = open_document(source, password, limits)
    if not lazy:
        deadline = document._handle.deadline()
        try:
            for number in range(len(document)):
                document._reader.read(number, 0, deadline, 0)
        except BaseException:
            document.close()
            raise
    return document
