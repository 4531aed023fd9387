"""One page: its text and everything else on it, each read when first asked for."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from pdfcore._cached import cached
from pdfcore._native import content
from pdfcore._native._objects import CharArray, PageData
from pdfcore._native.content import Selection
from pdfcore.geometry import BBox, GeomCurve, GeomLine, GeomRect, box_between
from pdfcore.layout.order import DEFAULT_ORDER, directions, order_settings, ordered_text, reading_order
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
    from pdfcore.search.match import Match
    from pdfcore.shapes import Shape
    from pdfcore.table import Table

    class _HasReader(Protocol):
        _reader: Reader

    # document.py imports this module, so the class of `Page.document` is a parameter that `Document` fills in.
    DocumentT = typing_extensions.TypeVar("DocumentT", bound=_HasReader, default=Any)
else:
    DocumentT = TypeVar("DocumentT")

_TEXT_REQUEST = content.plain_request(content.TEXT, DEFAULT_PARAMS.word_margin)


class Page(Generic[DocumentT]):
    """A page of a :class:`Document`. It keeps the lists that you ask for, and frees them when you let it go."""

    _whole: "Page[DocumentT] | None" = None  # the page that this one was cropped or filtered from

    def __init__(self, document: DocumentT, page_number: int) -> None:
        self._reader: Reader = document._reader
        self.document = document
        self.page_number = page_number
        """Counts from 0."""

    def __repr__(self) -> str:
        return f"<{'Part of page' if self._whole else 'Page'} {self.page_number} of {self.document!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Page) and (self.document, self._selection) == (other.document, other._selection)

    def __hash__(self) -> int:
        return hash((self.document, self.page_number))

    @property
    def _selection(self) -> Selection:
        return self._reader.selection or Selection(self.page_number)

    def _read(self, parts: int) -> PageData:
        reader = self._reader
        return reader.read(self.page_number, parts, reader.handle.deadline(), DEFAULT_PARAMS.word_margin)

    def _read_in_order(self, parts: int) -> tuple[PageData, list[int]]:
        reader = self._reader
        deadline = reader.handle.deadline()
        data = reader.read(self.page_number, parts, deadline, DEFAULT_PARAMS.word_margin, order=DEFAULT_ORDER)
        return data, reading_order(data, DEFAULT_PARAMS, deadline)

    # The frame.

    @cached
    def _frame(self) -> content.Frame:
        return self._reader.frame(self.page_number)

    @property
    def bbox(self) -> BBox:
        """The box of the visible page, or the one that it was cropped to."""
        return self._selection.region or BBox(0.0, 0.0, self._frame.width, self._frame.height)

    @property
    def width(self) -> float:
        """The width of the visible page as it is shown, in points."""
        return self.bbox.width

    @property
    def height(self) -> float:
        """The height of the visible page as it is shown, in points."""
        return self.bbox.height

    @property
    def rotation(self) -> int:
        """The clockwise turn that the file asks for, which all coordinates already include: 0, 90, 180 or 270."""
        return self._frame.rotation

    def to_pdf_space(self, bbox: Sequence[float]) -> BBox:
        """The same box in PDF user space, where y runs up, as tools that write annotations want it."""
        return self._frame.to_pdf_space(bbox)

    # Parts of the page.

    def crop(self, bbox: Sequence[float]) -> "Page[DocumentT]":
        """A page with only what is in this box. Coordinates stay those of the whole page.

        It has the characters whose centre lies in the box, and lines and rectangles cut to it. Other shapes, images,
        links and annotations are whole if they reach into it.
        """
        region = self.bbox.intersection(box_between(bbox))
        if not (region and region.area()):
            raise ValueError(f"the box {tuple(bbox)} covers nothing of the page, which is {tuple(self.bbox)}")
        return self._part(self._selection._replace(region=BBox(*map(float, region))))

    def filter(self, test: Callable[[Any], object]) -> "Page[DocumentT]":
        """A page with only the characters, shapes and images for which ``test`` is true.

        ``test`` gets each :class:`Char`, :class:`Shape` and :class:`Image`. One that lacks an attribute which the test
        asks for stays, so ``lambda char: char.bold`` keeps the rules of a table.
        """
        from pdfcore.filtering import filtered

        return self._part(filtered(self._reader, self._selection, self.chars, test))

    def _part(self, selection: Selection) -> "Page[DocumentT]":
        part = Page(self.document, self.page_number)
        part._whole = self._whole or self
        part._reader = self._reader.selecting(selection)
        return part

    def _reaches(self, bbox: BBox | None) -> bool:
        region = self._selection.region
        return not (region and bbox) or bool(region.overlap(bbox)) or region.contains(bbox)

    # Text.

    def extract_text(
        self, layout: bool = False, layout_params: LayoutParams | None = None, *, clip: Sequence[float] | None = None
    ) -> str:
        """The text in reading order, with a newline between lines and a blank line between blocks.

        ``layout=True`` instead keeps the text where it stands, with spaces. ``clip`` is a box; only the characters
        whose centre lies in it are read.
        """
        reader = self._reader
        handle = reader.handle
        if not (layout or reader.selection) and layout_params is clip is None:
            deadline = handle.fixed_deadline or handle.deadline()
            data = handle.read_page(self.page_number, _TEXT_REQUEST, deadline, DEFAULT_ORDER)
            return data.ordered_text() or ordered_text(data, DEFAULT_PARAMS, deadline)
        order: bytes | None = DEFAULT_ORDER
        if layout_params is None:
            layout_params = DEFAULT_PARAMS
        else:
            order = order_settings(checked_params(layout_params))
        deadline = handle.deadline()
        region = None if clip is None else box_between(clip)
        order = None if layout else order
        data = reader.read(self.page_number, content.TEXT, deadline, layout_params.word_margin, region, (), (), order)
        if layout:
            from pdfcore.layout.aligned_text import aligned_text

            return aligned_text(data, handle.limits, deadline)
        return ordered_text(data, layout_params, deadline)

    def search(self, text: str, *, regex: bool = False, case: bool = False) -> "list[Match]":
        """Finds a phrase, whatever its spacing, line ends, hyphenation, quotes, dashes and marks of Markdown.

        With ``case``, upper and lower case differ. With ``regex``, ``text`` is a regular expression, which is matched
        against :meth:`extract_text`.
        """
        from pdfcore.search.pages import search_pages

        return search_pages(self._reader, [self.page_number], text, regex, case)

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

    def extract_words(self, *, keep_blanks: bool = False, split_at: str = "") -> list[Word]:
        """Like :attr:`words`. With ``keep_blanks``, only a wide gap or the end of a line parts two words.

        Each character that is in ``split_at``, such as ``string.punctuation``, is a word by itself.
        """
        from pdfcore.layout.words import cut_words

        return cut_words(*self._read_in_order(content.WORDS | content.CHAR_BOXES), keep_blanks, split_at)

    @cached
    def spans(self) -> list[Span]:
        """The stretches of text in one style, in reading order."""
        data, flow = self._read_in_order(content.SPANS)
        return data.spans(flow, Span, Font)

    @cached
    def text_lines(self) -> list[TextLine]:
        """The lines of text, in reading order."""
        data, flow = self._read_in_order(content.SPANS)
        return data.lines(flow, TextLine, Span, Font)

    @cached
    def blocks(self) -> "list[Block]":
        """The blocks in reading order, each with its kind. Every word of the page is in one of them."""
        from pdfcore.layout.blocks.finder import StreamingBlockFinder
        from pdfcore.layout.blocks.settings import BlockSettings

        reader = self._reader
        if self._whole:
            _ = self._whole.blocks  # what the reader keeps of the document must come from whole pages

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
        region = self._selection.region
        if clip is not None:
            region = (region and region.intersection(box_between(clip))) or box_between(clip)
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

    @cached
    def shapes(self) -> "list[Shape]":
        """Every painted path in the order drawn, with its segments, dashes and opacity."""
        from pdfcore.shapes import list_shapes

        return list_shapes(self._read(content.PATHS), self._reader.handle.deadline())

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

        return [link for link in read_links(self._reader.handle, self.page_number) if self._reaches(link.bbox)]

    @cached
    def annotations(self) -> "list[Annotation]":
        """Comments, highlights, stamps and the like; not links or form fields."""
        from pdfcore.catalog.annotations import read_annotations

        return [each for each in read_annotations(self._reader.handle, self.page_number) if self._reaches(each.bbox)]

    @cached
    def images(self) -> "list[Image]":
        """The images in the order drawn, inline ones too."""
        data = self._read(0)
        if not data.image_count:
            return []
        from pdfcore.images import list_images

        return list_images(self._reader.handle, self.page_number, data)

    def render(self, dpi: float = 150) -> "PIL.Image.Image":
        """A picture of the visible page, or of what was cropped or filtered of it. Needs the extra ``render``."""
        selection, drawn = self._selection, None
        if self._whole and selection.is_filtered:
            from pdfcore.filtering import drawn_records

            drawn = drawn_records(self._whole._reader, selection)
        return self._reader.render(self.page_number, dpi, selection.region, drawn)
