"""Reads pages: one call into the engine for each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from pdfcore._native._engine import ffi, lib
from pdfcore._native._objects import PageData
from pdfcore._native.handle import Call, Handle
from pdfcore.errors import FormatError, LimitError, PdfError
from pdfcore.geometry import BBox, Color, Point
from pdfcore.limits import Deadline

# The parts of a page that can be asked for; see pdfcore.h.
TEXT: int = lib.PC_READ_SEGMENTS
WORDS: int = TEXT | lib.PC_READ_WORDS
SHAPES: int = lib.PC_READ_SHAPES | lib.PC_READ_COLORS
PATHS: int = lib.PC_READ_PATHS | lib.PC_READ_COLORS
SPANS: int = TEXT | lib.PC_READ_SPANS | SHAPES
CHAR_BOXES: int = TEXT | lib.PC_READ_CHARS
CHARS: int = CHAR_BOXES | lib.PC_READ_COLORS
TABLES: int = WORDS | SPANS
BLOCKS: int = WORDS | SPANS
SYMBOLS: int = lib.PC_READ_SYMBOLS
NO_DRAWN_TEXT: int = lib.PC_READ_NO_DRAWN_TEXT
NO_HIDDEN_TEXT: int = lib.PC_READ_NO_HIDDEN_TEXT
NO_PICTURES: int = lib.PC_READ_NO_PICTURES

# The planes of a page's text, in the order of its segments.
BODY: int = lib.PC_PLANE_BODY
WATERMARK: int = lib.PC_PLANE_WATERMARK
HIDDEN: int = lib.PC_PLANE_HIDDEN
PLANES = BODY, WATERMARK, HIDDEN

LINE: int = lib.PC_SHAPE_LINE
RECT: int = lib.PC_SHAPE_RECT
CURVE: int = lib.PC_SHAPE_CURVE

END_OF_LINE = -1
END_OF_BLOCK = -2

_NOWHERE = -2, -2, -1, -1  # a box that no page has


class Frame(NamedTuple):
    width: float
    height: float
    rotation: int
    to_page: tuple[float, ...]

    def to_pdf_space(self, bbox: Sequence[float]) -> BBox:
        a, b, c, d, e, f = self.to_page
        x0, y0, x1, y1 = bbox
        corners = [(x0 - e, y0 - f), (x1 - e, y1 - f)]
        xs = [(x * d - y * c) / (a * d - b * c) for x, y in corners]
        ys = [(y * a - x * b) / (a * d - b * c) for x, y in corners]
        return BBox(min(xs), min(ys), max(xs), max(ys))


class Segment(NamedTuple):
    """Text on one baseline with no wide gap in it, placed on the page turned so that it reads upright."""

    text: str
    left: float
    right: float
    baseline: float
    font_size: float
    hidden: bool
    drawn: int  # its place in the order of drawing


class DrawnImage(NamedTuple):
    bbox: BBox
    width: int
    height: int
    is_mask: bool
    object_number: int
    owner: int
    inline: bytes
    visible: BBox
    mcid: int | None
    is_gray: bool
    order: int


SegmentKind = Literal["move", "line", "curve", "rect", "close"]


class PaintedPath(NamedTuple):
    """The fields of `pdfcore.Shape`, with plain tuples for segments, and the numbers that PDF has for cap and join."""

    order: int
    bbox: BBox
    segments: tuple[tuple[SegmentKind, tuple[Point, ...]], ...]
    line_width: float
    stroke_color: Color | None
    fill_color: Color | None
    stroke_opacity: float
    fill_opacity: float
    dashes: tuple[float, ...]
    dash_phase: float
    cap: int
    join: int
    stroked: bool
    filled: bool
    even_odd: bool


class Selection(NamedTuple):
    """The part of one page that is read: a region, less some characters, paths and images."""

    page_number: int
    region: BBox | None = None
    chars: frozenset[tuple[int, int, BBox]] = frozenset()  # the code, run and box of each
    paths: frozenset[int] = frozenset()  # by their order
    images: frozenset[int] = frozenset()

    @property
    def is_filtered(self) -> bool:
        return bool(self.chars or self.paths or self.images)


class PlacedText(NamedTuple):
    """A word from elsewhere, such as OCR, that is laid out with the page's own text."""

    text: str
    x: float
    y: float  # of its baseline
    rotation: float
    width: float
    font_size: float
    confidence: float
    is_bold: bool = False


class Folds(NamedTuple):
    """Stretches of glyphs that are each read as one word: arrays of a `pc_page_request`, from `make_folds`."""

    folds: bytearray
    characters: bytearray
    rules: bytearray


def read_frame(handle: Handle, deadline: Deadline, index: int) -> Frame:
    frame = ffi.new("pc_page_frame *")
    with handle.calling(deadline) as call:
        call.run(lib.pc_page_get_frame, index, frame)
    return Frame(round(frame.width, 3), round(frame.height, 3), frame.rotation, tuple(frame.to_page))


def _place(request: Any, placed: Sequence[PlacedText], rules: Sequence[BBox]) -> object:
    """Puts placed text and rules in the request. Returns their C arrays, which must outlive the call."""
    rows, characters = [], list[int]()
    for word in placed:
        rows.append((*word[1:], len(characters), len(word.text)))
        characters += (ord(letter) if letter.isprintable() else 32 for letter in word.text)
    request.placed_count, request.placed_rule_count = len(rows), len(rules)
    arrays = request.placed, request.placed_characters, request.placed_rules = (
        ffi.new("pc_placed_text[]", rows),
        ffi.new("uint32_t[]", characters),
        ffi.new("pc_box[]", list(rules)),
    )
    return arrays


def _left_out(selection: Selection) -> dict[str, Any]:
    """The fields of a request that leave out what the selection does."""
    return {
        "left_out_chars": ffi.new("pc_left_out_char[]", list(selection.chars)),
        "left_out_paths": ffi.new("uint32_t[]", sorted(selection.paths)),
        "left_out_images": ffi.new("uint32_t[]", sorted(selection.images)),
        "left_out_char_count": len(selection.chars),
        "left_out_path_count": len(selection.paths),
        "left_out_image_count": len(selection.images),
    }


@lru_cache(maxsize=64)
def plain_request(parts: int, word_margin: float) -> Any:
    """The request for a whole page. The engine only reads it, so all documents share it."""
    return ffi.new("pc_page_request *", {"parts": parts, "word_margin": word_margin})


class PageReader:
    """Reads the pages of one document. With `selection`, only that part of its page is read. Other pages are whole."""

    __slots__ = ("_left_out", "handle", "selection")

    def __init__(self, handle: Handle, selection: Selection | None = None) -> None:
        self.handle = handle
        self.selection = selection
        self._left_out = _left_out(selection) if selection else {}

    def read(
        self,
        index: int,
        parts: int,
        deadline: Deadline,
        word_margin: float,
        clip: Sequence[float] | None = None,
        placed: Sequence[PlacedText] = (),
        rules: Sequence[BBox] = (),
        order: bytes | None = None,
    ) -> PageData:
        """Reads one page. With `order`, the layout's thresholds, its reading order is found in the same call."""
        if clip is not None or placed or self.selection:
            request = self._new_request(index, parts, word_margin, clip)
            _arrays = _place(request, placed, rules)
        else:
            request = plain_request(parts, word_margin)
        return self.handle.read_page(index, request, deadline, order)

    def read_many(
        self, first: int, count: int, parts: int, deadline: Deadline, word_margin: float, order: bytes | None
    ) -> list[PageData | PdfError]:
        """Reads at least one and at most `count` whole pages in one call.

        Only the last may have had warnings. If it is damaged or passed a limit, the error stands in its place.
        """
        sink = self.handle.sink
        with Call(self.handle, deadline) as call:
            sink.start(order)
            try:
                call.run(lib.pc_pages_read, first, count, plain_request(parts, word_margin))
            except (FormatError, LimitError) as error:
                return [*sink.take(), error.with_traceback(None)]
            return [*sink.take()]

    def read_folded(self, index: int, deadline: Deadline, word_margin: float, folds: Folds) -> PageData:
        """Reads a page for its blocks, with one word in the place of each fold, and without their rules."""
        request = self._new_request(index, BLOCKS, word_margin, None)
        arrays = request.folds, request.placed_characters, request.folded_rules = (
            ffi.from_buffer("pc_fold[]", folds.folds),
            ffi.from_buffer("uint32_t[]", folds.characters),
            ffi.from_buffer("pc_box[]", folds.rules),
        )
        request.fold_count, _, request.folded_rule_count = map(len, arrays)
        return self.handle.read_page(index, request, deadline, None)

    def _new_request(self, index: int, parts: int, word_margin: float, clip: Sequence[float] | None) -> Any:
        fields: dict[str, Any] = {"parts": parts, "word_margin": word_margin}
        if self.selection and self.selection.page_number == index:
            fields |= self._left_out
            if region := self.selection.region:
                clip = region if clip is None else region.intersection(clip) or _NOWHERE
        return ffi.new("pc_page_request *", fields if clip is None else {**fields, "has_clip": True, "clip": [*clip]})
