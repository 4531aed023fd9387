from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar, final, overload

from _typeshed import ReadableBuffer

from pdfcore.geometry import BBox, Color

_Record = TypeVar("_Record", bound=tuple[Any, ...])
_Entry = TypeVar("_Entry", bound=tuple[Any, ...])
_Item = TypeVar("_Item")

INTERRUPT_CHECK: int

def make_objects(buffer: ReadableBuffer, reference: type, stream: type, /) -> dict[int, Any]: ...
def make_structure_nodes(
    nodes: bytes, contents: bytes, roles: bytes, text: bytes, node: type[_Record], decode: Callable[[bytes], str], /
) -> list[_Record]:
    """Makes records of the arrays of a pc_structure."""

def write_json(value: object, names: dict[type, tuple[str, ...] | None], most_bytes: int, /) -> str: ...

# For the table finder. Its records are in pdfcore/layout/tables.

@final
class Phrase:
    """The words of a segment from `first` up to `end`, which stand close enough to share a cell."""

    left: float
    right: float
    baseline: float
    middle: float
    size: float
    text: str
    kind: int
    bold: bool
    segment: int
    first: int
    end: int
    mcid: int
    styles: int
    """The flags of a run that any of its text has."""
    def followed_by(self, word: Phrase, /) -> Phrase: ...

@final
class TableLines(Generic[_Record, _Entry]):
    """The lines of a table, with their phrases in its columns; see csrc/kernel/table_body.h."""

    def take(self, first: int, end: int, /) -> list[_Record]: ...
    def has_bold_from(self, first: int, /) -> bool:
        """Whether any entry starts in bold, from this line on."""
    def find_rows(
        self, first: int, rules: list[Any], thresholds: tuple[float, ...], choices: tuple[float, ...], /
    ) -> list[float]:
        """Divides the lines from `first` on into rows, and returns the top of each."""
    def make_rows(
        self, thresholds: tuple[float, ...], are_ruled: bool, carries_on: Callable[[Phrase, Phrase], bool], /
    ) -> list[Sequence[_Entry]]:
        """The entries of the rows that were found last."""

def phrase_lines(phrases: Iterable[Phrase], shift: float, fewest: int, /) -> list[list[Phrase]]: ...
def table_gutters(
    phrases: list[Phrase], ruled: list[float], header_end: float, settings: tuple[float, ...], strand: type[_Record], /
) -> tuple[int, list[tuple[int, list[_Record]]]]:
    """The lines of the header; and of each ruled column with a valley, its lines and the text between the valleys."""

def crossing_phrases(phrases: list[Phrase], xs: list[float], fewest_words: int, /) -> list[int]:
    """The indexes of the phrases that one of the sorted `xs` runs through."""

def split_typed_rules(
    phrases: list[Phrase], shift: float, strokes: str, shortest: int, /
) -> tuple[list[Phrase], list[list[Phrase]]] | None:
    """The other phrases, and the lines that have only strokes; None if no phrase has `shortest` strokes alone."""

def numbered_segments(phrases: list[Phrase], /) -> list[int]:
    """The segment of each phrase of several words whose first ends in a digit or a percent sign."""

def word_gaps(words: list[Phrase], /) -> tuple[list[tuple[Phrase, Phrase]], list[float]]:
    """In each segment, the numbers that a letter follows, each with that word; and the spaces after words, in ems."""

def fit_to_headings(lines: list[list[Phrase]], xs: list[float], left: float, /) -> tuple[int, list[float]] | None:
    """The phrases that run over one of `xs`, and before each of those the least right edge of a number.

    None if a number runs over, two values share a column, or text starts before `left`.
    """

def count_level_rows(
    inside: list[Phrase], beside: list[Phrase], box: BBox, stacks: tuple[BBox, ...], shift: float, long_cell: float, /
) -> tuple[int, int]:
    """The rows `inside` the box, and those with a label or figures `beside` them that are in no other stack."""

def caption_lines(
    phrases: list[Phrase],
    across: tuple[float, float],
    edge: float,
    is_above: bool,
    steps: tuple[float, float, float],
    line: type[_Record],
    /,
) -> list[_Record]:
    """The lines that follow each other outwards from a table's edge, from the top.

    `steps` are the shift within a line, the reach from the edge in points, and the widest step in ems.
    """

def column_extents(cells: list[tuple[Phrase, ...]], column_count: int, /) -> list[tuple[float, float]]:
    """The left and right of the text in each column of a grid without spans; empty if a column has none."""

def rules_in(
    box: tuple[float, float, float, float], groups: list[Any], reach: float, vertical_reach: float, /
) -> tuple[list[Any], list[Any]]:
    """The horizontal and vertical rules near the box. The second reach is for the ends of the vertical ones."""

def has_inner_rule(rules: Iterable[Any], low: float, high: float, /) -> bool: ...
def ruled_grids(groups: list[_Record], settings: tuple[float, float], /) -> list[_Record]: ...
def rule_stacks(
    groups: list[Any], settings: tuple[float, float], most_pieces: int, box: type[BBox], /
) -> list[tuple[BBox, list[BBox]]]:
    """Groups the grids and horizontal rules that have the same left and right ends, each stack with its box.

    The widest stack is first. One rule alone is none. Of too many pieces, the largest count.
    """

def boxes_between(boxes: list[BBox], top: float, bottom: float, /) -> tuple[BBox | None, float, float]:
    """The first box that reaches between two heights, and the top and bottom of all that do."""

def bounding_rules(
    rules: tuple[list[Any], list[Any]], box: BBox, left: float, right: float, share: float, /
) -> tuple[float, float, float, float]:
    """The nearest rules above and below the box that cover a `share` of its width; infinite if there are none.

    Then the start of the rules between `left` and `right` that run through its top, and the end of those at its foot.
    """

def ruled_borders(
    rules: Iterable[Any],
    are_vertical: bool,
    edges: tuple[float, float],
    phrases: list[Phrase],
    merging: tuple[float, float],
    border: type[_Record],
    /,
) -> list[_Record]: ...
def parting_rules(rules: list[_Record], columns: list[_Record], snap: float, long_share: float, /) -> list[_Record]:
    """The two edges, and the rules that cover a share of the table or run from one column's rule to another's."""

def rounded_places(places: Iterable[float], is_mirrored: bool, /) -> tuple[float, ...]:
    """Each place, or its negative, as `round` gives it to three digits."""

def place_phrases(
    phrases: list[Phrase],
    columns: list[Any],
    rules: list[Any],
    header_end: float,
    slack: tuple[float, float],
    records: tuple[type, type, type, type],
    /,
) -> tuple[TableLines[Any, Any], list[Any], int, list[int]]: ...
def filled_rows(rows: list[Any], /) -> tuple[list[Any], list[Any], int, int, int]: ...
def entry_texts(rows: list[Any], /) -> list[list[str]]: ...
def count_styles(cells: list[tuple[Phrase, ...]], counted: int, /) -> tuple[int, int, int, int]:
    """The styles of any phrase and of all, the number of phrases with a `counted` style, and that of all."""

def style_cells(
    cells: list[Any],
    phrases: list[tuple[Phrase, ...]],
    wanted: int,
    lettered: int,
    spacing: tuple[float, float],
    run: type[_Record],
    split: Callable[[Phrase, int], list[_Record]],
    /,
) -> None:
    """Sets the `runs` of the cells with a `wanted` style. A `lettered` style needs a letter in the cell.

    `split` gives the runs of a phrase whose style changes.
    """

def tagged_cells(
    nodes: Sequence[Any], most_columns: int, cell: type[_Record], /
) -> dict[int, list[dict[int, _Record]]]:
    """For each page, the tables that the nodes declare, each as the cell of each mcid."""

def group_by_mcid(words: list[Phrase], keys: dict[int, Any] = ..., /) -> dict[Any, list[Phrase]]:
    """The words by their mcid; or by its value in `keys`, which is None for one that is missing."""

def word_bounds(words: list[Phrase], ems: float, /) -> tuple[float, float, float, float]:
    """The box around words that reach so many `ems` above and below their middles."""

# For the cells of a Table.

def unwrap(text: str, /) -> str:
    """A cell's text with one line for each paragraph. A line that ends in a hyphen runs on without a space."""

def find_words(text: str, piece: str, start: int, /) -> tuple[int, int] | None:
    """The range of `text`, from `start` on, that has the words of a piece in order; None if it has no words."""

def write_cells(
    cells: Sequence[_Record],
    bold_rows: Container[int],
    markup: tuple[str, str, str],
    run: type[tuple[Any, ...]],
    write_text: Callable[[str], str],
    write_cell: Callable[[_Record], str],
    /,
) -> list[str]:
    """Writes the cells that are plain or bold, unwrapped. In the `bold_rows`, bold is not marked.

    Plain text with one of the markup's signs, or a newline, goes to `write_text`; any other cell goes to `write_cell`.
    """

def texts_by_place(
    cells: Sequence[Any], texts: list[str], row_count: int, column_count: int, filler: _Item, /
) -> list[list[str | _Item]]: ...
def html_cells(cells: Sequence[Any], texts: list[str], row_count: int, header_rows: int, /) -> list[list[str]]:
    """For each row, the texts of its cells between their tags."""

def shift_cells(cells: Sequence[_Record], first_row: int, shift: int, /) -> list[_Record]:
    """The cells from a row on, moved down by `shift` rows."""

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
    def score_rows(self, lines: TableLines[Any, Any], /) -> None:
        """Gives each line of the body that no rule parts from the one above its log-odds of starting a row."""
    def row_features(self, lines: TableLines[Any, Any], /) -> tuple[list[str], list[tuple[int, bytes]]]:
        """For training: the names of the features, and the index and features of each line that would be scored."""
    def outer_segments(
        self,
        ids: tuple[int, int],
        own: list[int],
        taken: list[int],
        extent: tuple[float, float],
        is_after: bool,
        record: type[_Record],
        /,
    ) -> tuple[list[_Record], float]:
        """In a range of segments, those not `taken` that stand before or after all of `own`; and the depth of that end.

        Depths run from 0 to 1 over the `extent`.
        """
    def table_cells(
        self,
        rows: list[Any],
        xs: tuple[float, ...],
        ys: tuple[float, ...],
        turns: tuple[bool, ...],
        spacing: tuple[float, float],
        cell: type[_Record],
        /,
    ) -> tuple[list[_Record], list[tuple[Phrase, ...]]]:
        """The cells row by row, the empty ones too, and the phrases of each."""
    def within(self, box: tuple[float, float, float, float], angle: int, taken: set[int] = ..., /) -> list[int]:
        """The segments of the body, of any angle, whose centre lies in the box. Stamps and `taken` are left out."""
    def crossing(self, box: BBox, angle: int, /) -> list[int]:
        """The segments of this angle that have words both in the box and outside it."""
    @overload
    def line_runs(self, segments: list[int], settings: tuple[float, ...], fewest_rows: int, /) -> list[int]:
        """Without a record, only the number of rows in each run."""
    @overload
    def line_runs(
        self, segments: list[int], settings: tuple[float, ...], fewest_rows: int, record: type[_Record], /
    ) -> list[_Record]: ...
    def has_marked_text(self) -> bool: ...
    def usual_space(self, segments: list[int], angle: int, /) -> float: ...
    def phrases(
        self, segments: list[int], angle: int, gaps: tuple[float, float, float], record: type[Phrase], /
    ) -> list[Phrase]: ...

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
