from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, final

from _typeshed import ReadableBuffer

from pdfcore.geometry import BBox, Color

_Record = TypeVar("_Record", bound=tuple[Any, ...])

INTERRUPT_CHECK: int

def make_objects(buffer: ReadableBuffer, reference: type, stream: type, /) -> dict[int, Any]: ...
def make_structure_nodes(
    nodes: bytes, contents: bytes, roles: bytes, text: bytes, node: type[_Record], decode: Callable[[bytes], str], /
) -> list[_Record]:
    """Makes records of the arrays of a pc_structure."""

def write_json(value: object, names: dict[type, tuple[str, ...] | None], most_bytes: int, /) -> str: ...
def phrase_lines(phrases: Iterable[_Record], shift: float, /) -> list[list[_Record]]: ...
def table_gutters(
    phrases: Iterable[Any], ruled: list[float], header_end: float, settings: tuple[float, ...], strand: type[_Record], /
) -> tuple[int, list[tuple[int, list[_Record]]]]:
    """The lines of the header; and of each ruled column with a valley, its lines and the text between the valleys."""

def cell_text_parts(phrases: tuple[Any, ...], spacing: tuple[float, float], /) -> list[str]:
    """The text of each phrase, with what stands between them."""

def fold_text(text: str, ascii: bytes, others: Mapping[int, bytes], /) -> tuple[bytes, bytes]:
    """The text with each character replaced, by one of 128 bytes (0 for none) or by its entry in `others`.

    Also, as uint32, the index in the text of each byte but tabs and newlines, and then the text's length.
    """

def count_byte_kinds(sample: bytes, kinds: bytes, kind_count: int, /) -> list[int]:
    """Counts the sample's bytes of each kind from 0 up. `kinds` gives the kind of each of the 256 values."""

@final
class CharArray:
    font_names: tuple[str, ...]
    colors: tuple[Color, ...]
    def __len__(self) -> int: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...

@final
class PageData:
    """What the engine read from one page. It belongs to one thread.

    An item is a segment of text, numbered from 0, or a box that was added. A flow is a list of items in reading
    order, with -1 after each line and -2 after the last line of each block. Records are filled in by position.
    """

    page_number: int
    width: float
    height: float
    right_to_left: bool
    work: int
    segment_count: int
    body_count: int
    """The first so many segments are the body. Watermarks and hidden text follow."""
    image_count: int
    glyphs: int
    hidden_glyphs: int
    unmapped_glyphs: int
    placed_words: int
    painted_paths: int
    filled_outlines: int

    def __new__(cls, content: ReadableBuffer, page_number: int, box: type[BBox], /) -> PageData: ...

    # The layout's kernels: see csrc/kernel/layout.h.
    def directions(self, plane: int = ..., /) -> list[tuple[int, int, int, int]]:
        """For each angle that the plane's text runs at: its length, the angle, and its range of items."""
    def add_box(self, box: BBox, angle: int, font_size: float, /) -> int: ...
    def gutters(
        self, items: list[int], settings: tuple[float, ...], fewest_full_lines: int, record: type[_Record], /
    ) -> list[_Record]:
        """The gutters that have at least so many full lines on one side. Those beside most lines come first."""
    def crosscuts(
        self, items: list[int], x: float, top: float, bottom: float, least_gap: float, /
    ) -> list[tuple[float, float, int, int, bool]]:
        """The y, gap, items above, items below and `returns` of those that are wide enough or return."""
    def split(self, items: list[int], x: float, top: float, bottom: float, /) -> list[list[int]]:
        """The items above a gutter, before it, after it and below it."""
    def slice(self, items: list[int], heights: tuple[float, ...], /) -> list[list[int]]: ...
    def stack(self, items: list[int], settings: tuple[float, ...], /) -> list[int]: ...
    def number_columns(self, settings: bytes, record: type[_Record], side: type[tuple[Any, ...]], /) -> list[_Record]:
        """The columns of numbers that count upwards; see csrc/kernel/number_columns.h."""
    def fonts(self) -> tuple[str, ...]:
        """The names of the page's fonts."""
    def text_in_fonts(self, wanted: bytes, /) -> str:
        """The text of the spans whose font has a byte other than 0."""
    def has_math_letters(self) -> bool:
        """Whether the text may have Unicode's mathematical alphanumeric symbols."""
    def symbols(self, record: type[_Record], /) -> list[_Record]: ...
    def detach_numbers(self, items: list[int], /) -> None:
        """Makes a segment of the number that starts each of the items, which are sorted.

        All items are renumbered, so only the first call does anything.
        """
    def ends_in_space(self, item: int, /) -> bool: ...

    # Whether it needs OCR: see csrc/kernel/ocr_signals.h.
    def image_cover(self, region: tuple[float, ...], /) -> float: ...
    def outlined_letters(self, region: tuple[float, ...], settings: tuple[float, ...], /) -> int: ...
    def body_text(self, region: tuple[float, ...], /) -> int: ...
    def text_sample(self) -> bytes:
        """Some UTF-8 from all over the page."""
    def unusual_samples(self, least_share: float, scores: bytes, /) -> list[bytes]:
        """Samples the whole page, and each font whose share is `least_share` to 1 - `least_share`.

        Returns the samples whose bytes add up to less than 0, by the 256 signed `scores`.
        """

    # The table finder's kernels: see csrc/kernel/tables.h. Boxes are on the page turned back by `angle`.
    def rules(
        self, angle: int, settings: tuple[float, ...], rule: type[tuple[Any, ...]], group: type[_Record], /
    ) -> list[_Record]: ...
    def artwork(self, box: BBox, angle: int, /) -> float: ...
    def bar_sets(self, box: BBox, angle: int, thinnest: float, /) -> list[tuple[int, int]]: ...
    def table_spans(
        self,
        segments: list[int],
        angle: int,
        gaps: tuple[float, ...],
        toll: float,
        bonus: float,
        span: type[_Record],
        /,
    ) -> list[_Record]:
        """The tables that the model sees among the segments, with the `rules` that were found last."""
    def table_features(
        self, segments: list[int], angle: int, gaps: tuple[float, ...], /
    ) -> tuple[list[str], list[tuple[list[int], bytes]]]:
        """For training: the names of the features, and the segments and features of each line."""
    def place_phrases(
        self,
        phrases: Iterable[Any],
        columns: list[Any],
        rules: list[float],
        header_end: float,
        slack: tuple[float, float],
        records: tuple[type, type, type],
        feature_names: list[str] | None,
        /,
    ) -> tuple[list[Any], list[Any], int]: ...
    def table_cells(
        self,
        rows: list[Any],
        xs: tuple[float, ...],
        ys: tuple[float, ...],
        turns: tuple[bool, ...],
        spacing: tuple[float, float],
        cell: type[_Record],
        /,
    ) -> tuple[list[_Record], list[tuple[Any, ...]]]:
        """The cells row by row, the empty ones too, and the phrases of each."""
    def within(self, box: BBox, angle: int, /) -> list[int]:
        """The segments of the body, of any angle, whose centre lies in the box. Stamps are left out."""
    def crossing(self, box: BBox, angle: int, /) -> list[int]:
        """The segments of this angle that have words both in the box and outside it."""
    def line_runs(
        self, segments: list[int], settings: tuple[float, ...], fewest_rows: int, record: type[_Record], /
    ) -> list[_Record]: ...
    def has_marked_text(self) -> bool: ...
    def usual_space(self, segments: list[int], angle: int, /) -> float: ...
    def phrases(
        self, segments: list[int], angle: int, gaps: tuple[float, float, float], record: type[_Record], /
    ) -> list[_Record]: ...

    # Text.
    def text(self, flow: list[int], has_tabs: bool = ..., /) -> str:
        """With `has_tabs`, a tab and not a space parts the segments of a line."""
    def line_boxes(self, flow: list[int], ranges: list[tuple[int, int]], /) -> list[tuple[BBox, ...]]:
        """For each range of the flow's text, a box for each line. It needs characters, and is quickest in order."""
    def lines(
        self, flow: list[int], record: type[_Record], span: type[Any] = ..., font: type[Any] = ..., /
    ) -> list[_Record]:
        """With the last two, each line gets the attribute `spans`."""
    def segments(self, record: type[_Record], /) -> list[_Record]: ...
    def words(self, flow: list[int], record: type[_Record], /) -> list[_Record]: ...
    def spans(self, flow: list[int], record: type[_Record], font: type[tuple[Any, ...]], /) -> list[_Record]: ...
    def chars(self, flow: list[int], record: type[_Record], /) -> list[_Record]: ...
    def char_array(self, flow: list[int], /) -> CharArray: ...

    # For the finder of blocks. The page must have been read with its spans.
    def block_lines(self, flow: list[int], record: type[_Record], /) -> list[_Record]: ...
    def score_margins(self, angle: int, least: float, /) -> list[tuple[int, int, float]]:
        """The item, its edge and its log-odds of being furniture, for those near an edge that reach `least`.

        The edges are numbered top, foot, start and end of the line. See csrc/model/model.h for the three scores.
        """
    def score_joins(
        self, flows: list[list[int]], angle: int, body: tuple[float, str, int, Color, int, float, float], /
    ) -> list[float]:
        """Measures the lines of these columns, and gives for each its log-odds of going on with the line above.

        `body` has the size, font, weight, colour, flags and leading of the body text, and the user's extra step.
        """
    def score_headings(self, starts: list[int], most_lines: int, /) -> list[float]:
        """The log-odds of being a heading for each block, by its first among the lines that were last measured."""
    def features(self, decision: str, argument: Any, /) -> tuple[list[str], list[int], list[bytes]]:
        """For training: the names of a decision's features, the items, lines or blocks, and a row of floats for each.

        The argument is the angle for "furniture", None for "join", and the starts for "heading".
        """
    def drawings(self, fewest_curves: int, largest_share: float, with_frames: bool, /) -> list[BBox]:
        """The boxes of the groups of touching shapes that have at least `fewest_curves` points of curves.

        A shape that covers more than `largest_share` of the page is ignored, and so is a box that could hold text
        unless `with_frames`.
        """
    def phrase_runs(self, segment: int, first: int, end: int, flags: int, run: type[_Record], /) -> list[_Record]:
        """The words of a segment from `first` up to `end`, as runs in those of their styles that are in `flags`."""

    def block_text(
        self, flow: list[int], separators: str, skip: int, flags: int, run: type[_Record], /
    ) -> tuple[str, BBox, tuple[_Record, ...]]:
        """Lines as one text, less its first `skip` bytes, and its runs if any has one of the `flags`.

        Each separator is a space, a newline, "+" for nothing or "-" to drop a hyphen; missing ones are spaces.
        """
    def code_text(self, flow: list[int], leading: float, /) -> tuple[str, BBox]:
        """Joins fixed-pitch lines into a code listing, with their indentation and blank lines."""
    def pack_words(self, flow: list[int], /) -> tuple[str, bytes, tuple[str, ...]]: ...

    # Text in PyMuPDF's shapes. For the view, see csrc/python/compat_runs.h.
    def compat_text(self, view: tuple[Any, ...], /) -> str: ...
    def compat_words(self, view: tuple[Any, ...], delimiters: str, /) -> list[tuple[Any, ...]]: ...
    def compat_blocks(self, view: tuple[Any, ...], /) -> list[tuple[Any, ...]]: ...
    def compat_dict(self, view: tuple[Any, ...], with_chars: bool, /) -> list[dict[str, Any]]: ...
    def compat_quads(self, view: tuple[Any, ...], ranges: list[tuple[int, int]], /) -> list[tuple[Any, ...]]:
        """The four corners of each line's part of these ranges of `compat_text`, which are in order and apart."""

    # The rest of the drawing.
    def shapes(self, kind: int, record: type[_Record], /) -> list[_Record]: ...
    def paths(self, record: type[_Record], /) -> list[_Record]: ...
    def images(self, record: type[_Record], /) -> list[_Record]: ...
    def coverage(self, record: type[_Record], /) -> list[_Record]: ...
