"""The records that the catalog's readers return."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pdfcore.geometry import BBox


class Destination(NamedTuple):
    """Where an outline entry or a link leads, beyond the page's number."""

    name: str | None = None  #: of a named destination
    x: float | None = None  #: the place in the target page's frame, as far as the file gives one
    y: float | None = None
    uri: str | None = None
    file: str | None = None  #: another file, as this one names it


class TOCEntry(NamedTuple):
    title: str
    level: int  #: 0 is the top
    page_number: int | None  #: None if the entry leads to no page of this document
    dest: Destination | None


class Link(NamedTuple):
    bbox: BBox
    uri: str | None
    target_page: int | None
    dest: Destination | None


class Annotation(NamedTuple):
    subtype: str  #: as the file names it: Text, Highlight, FreeText, Stamp and so on
    bbox: BBox
    page_number: int
    contents: str | None
    author: str | None
    subject: str | None
    modified: str | None  #: ISO 8601
    color: tuple[float, float, float] | None
    boxes: tuple[BBox, ...]  #: the pieces of text that are marked
    hidden: bool


class FormField(NamedTuple):
    name: str  #: with its parents' names before it, joined by full stops
    kind: str  #: text, checkbox, radio, button, choice, signature or unknown
    value: str | tuple[str, ...] | None
    page_number: int | None  #: of the field's first widget
    bbox: BBox | None
    label: str | None  #: the name meant for people
    options: tuple[str, ...]  #: the values that a choice, a checkbox or a radio group offers
    read_only: bool
    required: bool


class EmbeddedStream:
    """Bytes that stay in the document until they are asked for. A pickle carries them."""

    __slots__ = ("number", "read")

    def __init__(self, number: int, read: Callable[[], bytes]) -> None:
        self.number = number
        self.read = read

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EmbeddedStream) and self.number == other.number

    def __hash__(self) -> int:
        return self.number

    def __repr__(self) -> str:
        return f"<object {self.number}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return EmbeddedStream, (self.number, partial(bytes, self.read()))


class Attachment(NamedTuple):
    name: str  #: as the file gives it, so never safe as a path
    description: str | None
    mime_type: str | None
    size: int | None  #: as the file states it
    page_number: int | None  #: for a file that is pinned to a page
    stream: EmbeddedStream

    @property
    def data(self) -> bytes:
        """The file's bytes. Each use reads them from the document, which must be open."""
        return self.stream.read()


class StructureElement(NamedTuple):
    """One piece of tagged content. Spans with the same page and `mcid` are its text."""

    page_number: int
    mcid: int
    role: str
    alt: str | None  #: of the element, or of the nearest one around it that has any


class StructureNode(NamedTuple):
    """One element of the structure tree, in a list that puts each parent before its children."""

    role: str
    parent: int | None  #: an index in the same list
    depth: int
    content: tuple[tuple[int, int], ...]  #: the page number and mcid of each piece that it holds directly
    alt: str | None
    actual_text: str | None
    language: str | None
    row_span: int
    col_span: int
