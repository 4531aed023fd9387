from typing import Any, TypeVar, final

from _typeshed import ReadableBuffer

from pdfcore.geometry import BBox, Color

_Record = TypeVar("_Record", bound=tuple[Any, ...])

INTERRUPT_CHECK: int

def make_objects(buffer: ReadableBuffer, reference: type, stream: type, /) -> dict[int, Any]: ...
def write_json(value: object, names: dict[type, tuple[str, ...] | None], /) -> str: ...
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
    image_count: int
    glyphs: int
    hidden_glyphs: int
    unmapped_glyphs: int
    painted_paths: int
    filled_outlines: int

    def __new__(cls, content: ReadableBuffer, page_number: int, box: type[BBox], /) -> PageData: ...

    # The layout's kernels: see csrc/kernel/layout.h.
    def directions(self) -> list[tuple[int, int, int, int]]:
        """For each angle that text runs at: the length of that text, the angle, and its range of items."""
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
    def within(self, box: BBox, angle: int, /) -> list[int]:
        """The segments, of any angle, whose centre lies in the box."""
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
    def text(self, flow: list[int], /) -> str: ...
    def lines(self, flow: list[int], record: type[_Record], /) -> list[_Record]: ...
    def segments(self, record: type[_Record], /) -> list[_Record]: ...
    def words(self, flow: list[int], record: type[_Record], /) -> list[_Record]: ...
    def spans(self, flow: list[int], record: type[_Record], font: type[tuple[Any, ...]], /) -> list[_Record]: ...
    def chars(self, flow: list[int], record: type[_Record], /) -> list[_Record]: ...
    def char_array(self, flow: list[int], /) -> CharArray: ...

    # For the finder of blocks. The page must have been read with its spans.
    def block_lines(self, flow: list[int], record: type[_Record], /) -> list[_Record]: ...
    def hidden_items(self) -> list[int]: ...
    def drawings(self, fewest_curves: int, largest_share: float, /) -> list[BBox]:
        """The boxes of the groups of touching shapes that have at least `fewest_curves` points of curves.

        A shape that covers more than `largest_share` of the page is ignored.
        """
    def block_text(
        self, flow: list[int], separators: str, skip: int, flags: int, run: type[_Record], /
    ) -> tuple[str, BBox, tuple[_Record, ...]]:
        """Lines as one text, less its first `skip` bytes, and its runs if any has one of the `flags`.

        Each separator is a space, a newline, "+" for nothing or "-" to drop a hyphen; missing ones are spaces.
        """
    def code_text(self, flow: list[int], leading: float, /) -> tuple[str, BBox]:
        """Joins fixed-pitch lines into a code listing, with their indentation and blank lines."""
    def pack_words(self, flow: list[int], /) -> tuple[str, bytes, tuple[str, ...]]: ...

    # The rest of the drawing.
    def shapes(self, kind: int, record: type[_Record], /) -> list[_Record]: ...
    def images(self, record: type[_Record], /) -> list[_Record]: ...
    def coverage(self, record: type[_Record], /) -> list[_Record]: ...
