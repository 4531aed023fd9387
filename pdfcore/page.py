"""One page: its text and everything else on it, each read when first asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from pdfcore._cached import cached
from pdfcore._native import content
from pdfcore._native._objects import CharArray, PageData
from pdfcore.geometry import BBox, GeomCurve, GeomLine, GeomRect, box_between
from pdfcore.layout.order import directions, reading_order
from pdfcore.layout.params import DEFAULT_PARAMS, LayoutParams, TableSettings, checked_params, checked_settings
from pdfcore.limits import Deadline
from pdfcore.reader import Reader
from pdfcore.records import Char, Font, FontCoverage, Span, TextLine, Word

if TYPE_CHECKING:
    import PIL.Image
    import typing_extensions

    from pdfcore.blocks import Block
    from pdfcore.catalog.records import Annotation, Link
    from pdfcore.images import Image
    from pdfcore.ocr.verdict import PageVerdict
    from pdfcore.table import Table

    class _HasReader(Protocol):
        _reader: Reader

    # document.py imports this module, so the class of `Page.document` is a parameter that `Document` fills in.
    DocumentT = typing_extensions.TypeVar("DocumentT", bound=_HasReader, default=Any)
else:
    DocumentT = TypeVar("DocumentT")


class Page(Generic[DocumentT]):
    """A page of a :class:`Document`. It keeps the lists that you ask for, and frees them when you let it go."""

    def __init__(self, document: DocumentT, page_number: int) -> None:
        self._reader: Reader = document._reader
        self.document = document
        self.page_number = page_number
        """Counts from 0."""

    def __repr__(self) -> str:
        return f"<Page {self.page_number} of {self.document!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Page) and (self.document, self.page_number) == (other.document, other.page_number)

    def __hash__(self) -> int:
        return hash((self.document, self.page_number))

    def _read(self, parts: int) -> PageData:
        reader = self._reader
        return reader.read(self.page_number, parts, reader.handle.deadline(), DEFAULT_PARAMS.word_margin)

    def _read_in_order(self, parts: int) -> tuple[PageData, list[int]]:
        reader = self._reader
        deadline = reader.handle.deadline()
        data = reader.read(self.page_number, parts, deadline, DEFAULT_PARAMS.word_margin)
        return data, reading_order(data, DEFAULT_PARAMS, deadline)

    # The frame.

    @cached
    def _frame(self) -> content.Frame:
        return self._reader.frame(self.page_number)

    @property
    def width(self) -> float:
        """The width of the visible page as it is shown, in points."""
        return self._frame.width

    @property
    def height(self) -> float:
        """The height of the visible page as it is shown, in points."""
        return self._frame.height

    @property
    def rotation(self) -> int:
        """The clockwise turn that the file asks for, which all coordinates already include: 0, 90, 180 or 270."""
        return self._frame.rotation

    def to_pdf_space(self, bbox: Sequence[float]) -> BBox:
        """The same box in PDF user space, where y runs up, as tools that write annotations want it."""
        return self._frame.to_pdf_space(bbox)

    # Text.

    def extract_text(
        self, layout: bool = False, layout_params: LayoutParams | None = None, *, clip: Sequence[float] | None = None
    ) -> str:
        """The text in reading order, with a newline between lines and a blank line between blocks.

        ``layout=True`` instead keeps the text where it stands, with spaces. ``clip`` is a box; only the characters
        whose centre lies in it are read.
        """
        layout_params = DEFAULT_PARAMS if layout_params is None else checked_params(layout_params)
        reader = self._reader
        deadline = reader.handle.deadline()
        region = None if clip is None else box_between(clip)
        data = reader.read(self.page_number, content.TEXT, deadline, layout_params.word_margin, region)
        if layout:
            from pdfcore.layout.aligned_text import aligned_text

            return aligned_text(data, reader.handle.limits, deadline)
        return data.text(reading_order(data, layout_params, deadline))

    @cached
    def chars(self) -> list[Char]:
        """The characters, in reading order."""
        data, flow = self._read_in_order(content.CHARS)
        return data.chars(flow, Char)

    @cached
    def char_array(self) -> CharArray:
        """:attr:`chars` as one buffer of records, which ``numpy.asarray`` takes without a copy."""
        data, flow = self._read_in_order(content.CHARS)
        return data.char_array(flow)

    @cached
    def words(self) -> list[Word]:
        """The words, in reading order."""
        data, flow = self._read_in_order(content.WORDS)
        return data.words(flow, Word)

    @cached
    def spans(self) -> list[Span]:
        """The stretches of text in one style, in reading order."""
        data, flow = self._read_in_order(content.SPANS)
        return data.spans(flow, Span, Font)

    @cached
    def text_lines(self) -> list[TextLine]:
        """The lines of text, in reading order."""
        data, flow = self._read_in_order(content.TEXT)
        return data.lines(flow, TextLine)

    @cached
    def blocks(self) -> "list[Block]":
        """The blocks in reading order, each with its kind. Every word of the page is in one of them."""
        from pdfcore.layout.blocks.finder import StreamingBlockFinder
        from pdfcore.layout.blocks.settings import BlockSettings

        reader = self._reader

        def read(number: int, deadline: Deadline) -> PageData:
            return reader.read(number, content.BLOCKS, deadline, DEFAULT_PARAMS.word_margin)

        finder = StreamingBlockFinder(reader, BlockSettings(), {self.page_number}, read, reader.handle.deadline())
        return finder.page_blocks(self.page_number)

    @cached
    def text_rotation(self) -> int:
        """The clockwise turn, in degrees, that makes most of the page's text read from left to right."""
        found = directions(self._read(content.TEXT))
        return -found[0][0] % 360 if found else 0

    @cached
    def font_coverage(self) -> list[FontCoverage]:
        """For each font on the page, how many codes it shows and how many of them could be read."""
        return self._read(0).coverage(FontCoverage)

    def classify(self, *, clip: Sequence[float] | None = None) -> "PageVerdict":
        """Whether the page, or the region ``clip`` of it, needs OCR, and why."""
        from pdfcore.ocr.verdict import PARTS, judge

        reader = self._reader
        region = None if clip is None else box_between(clip)
        data = reader.read(self.page_number, PARTS, reader.handle.deadline(), DEFAULT_PARAMS.word_margin, region)
        return judge(data, region)

    # Geometry.

    @cached
    def _shapes(self) -> PageData:
        return self._read(content.SHAPES)

    @cached
    def lines(self) -> list[GeomLine]:
        """Straight strokes; the lines of text are :attr:`text_lines`."""
        return self._shapes.shapes(content.LINE, GeomLine)

    @cached
    def rects(self) -> list[GeomRect]:
        """The rectangles, in the order drawn."""
        return self._shapes.shapes(content.RECT, GeomRect)

    @cached
    def curves(self) -> list[GeomCurve]:
        """The curves and polygons, in the order drawn."""
        return self._shapes.shapes(content.CURVE, GeomCurve)

    # Everything else. Each reader loads on first use.

    @cached
    def tables(self) -> "list[Table]":
        """The tables, from the top of the page. :attr:`Document.tables` also joins those that run over pages."""
        return self.find_tables()

    def find_tables(self, settings: TableSettings | None = None) -> "list[Table]":
        """Like :attr:`tables`, with your own settings."""
        from pdfcore.layout.tables.finder import find_tables

        settings, deadline = checked_settings(settings), self._reader.handle.deadline()
        data = self._reader.read(self.page_number, content.TABLES, deadline, DEFAULT_PARAMS.word_margin)
        return [found.table for found in find_tables(data, deadline, settings, self._reader)]

    @property
    def label(self) -> str | None:
        """The page number as printed, such as ``iv``, if the file gives one."""
        from pdfcore.catalog.labels import page_label

        return page_label(self._reader.label_ranges, self.page_number)

    @cached
    def links(self) -> "list[Link]":
        """The links, each with its URI or its target page."""
        from pdfcore.catalog.navigation import read_links

        return read_links(self._reader.handle, self.page_number)

    @cached
    def annotations(self) -> "list[Annotation]":
        """Comments, highlights, stamps and the like; not links or form fields."""
        from pdfcore.catalog.annotations import read_annotations

        return read_annotations(self._reader.handle, self.page_number)

    @cached
    def images(self) -> "list[Image]":
        """The images in the order drawn, inline ones too."""
        from pdfcore.images import list_images

        return list_images(self._reader.handle, self.page_number, self._read(0))

    def render(self, dpi: float = 150) -> "PIL.Image.Image":
        """A picture of the visible page. Needs the extra ``render``."""
        return self._reader.render(self.page_number, dpi)
