from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NewType, TypeVar, final, overload

from _typeshed import ReadableBuffer

from pdfcore.blocks import Block, Kind
from pdfcore.geometry import BBox, Color
from pdfcore.layout.blocks.builders import Column, EdgeText, Part
from pdfcore.records import Word
from pdfcore.runs import Run

_Record = TypeVar("_Record", bound=tuple[Any, ...])
_Entry = TypeVar("_Entry", bound=tuple[Any, ...])
_Item = TypeVar("_Item")

CALLBACKS: int
"""The address of a pc_callbacks, whose context is the id of a PageSink."""

def make_objects(buffer: ReadableBuffer, reference: type, stream: type, /) -> dict[int, Any]: ...
def make_structure_nodes(
    nodes: bytes, contents: bytes, roles: bytes, text: bytes, node: type[_Record], decode: Callable[[bytes], str], /
) -> list[_Record]:
    """Makes records of the arrays of a pc_structure."""

MathGrammar = NewType("MathGrammar", object)

def math_grammar(thresholds: object, tables: object, spelling: object, /) -> MathGrammar:
    """Reads the attributes that `csrc/kernel/formula` names: numbers, collections and maps of texts, and functions."""

def latex_needs_space(before: str, after: str, starts_alphanumeric: bool, /) -> bool:
    """Whether two pieces would be read as one command, or as a tag or a link of Markdown."""

def make_folds(
    found: Iterable[Any], letter_width: float, longest: int, /
) -> tuple[dict[str, Any], list[str], tuple[bytearray, bytearray, bytearray]] | None:
    """The formulas by the names of their stand-ins, the name of each, and the `Folds`. None if two share a glyph."""

def stand_in_names(text: str, /) -> list[str]:
    """The name of each stand-in. A letter of their alphabet that is in none is listed by itself."""

def unfold_text(text: str, by_name: Mapping[str, Any], keeps_spaces: bool, /) -> str: ...
def unfold_runs(
    text: str, runs: tuple[_Record, ...], by_name: Mapping[str, Any], formula_run: type[_Record], /
) -> tuple[_Record, ...]:
    """The runs with a formula in the style of each stand-in's first letter; or none, if the text has no stand-in."""

def new_record_type(name: str, /) -> type | None:
    """An empty subclass of tuple whose instances are freed quickly. None if this CPython's tuples are not known."""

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
def filled_rows(rows: list[Any], /) -> tuple[list[Any], list[Any], int, int, int]:
    """The entries with text of each row that has any, and of each that has several; their number; the number of places
    that a span from the left or from above covers; and the styles that the first phrase of any entry has."""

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

# For the finder of blocks: see csrc/python/blocks.h.
@final
class Line:
    """One line of a column. With the flag `FLOAT`, it stands in for a table or figure. Only `flags` can be set."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    flags: int
    """Its style, and the traits of its text; see pdfcore/layout/lines.py."""
    gap: float
    """The widest gap between its segments."""
    font: str
    color: Color | None
    mcid: int | None
    start: int
    """Its items are `flow[start:end]` of its column."""
    end: int

@final
class BlockBuilder:
    """Holds the lines of one block, and its kind and level while they are being decided."""

    kind: Kind
    lines: list[Line]
    first: Line
    flags: int
    """Those of its first line, as `size` is."""
    size: float
    column: Column
    edge: float
    """The right edge of the column's text."""
    marker: str
    """A list item's marker, with the space after it."""
    index: int
    """Of its first line, among those of the page that were scored."""
    level: int
    is_pseudocode: bool
    """Whether it is code in the fonts of the text."""
    is_ruled: bool
    """Whether it is a heading between two rules."""
    breaks: tuple[int, ...]
    """The indexes of the lines that follow a hard line break."""
    def __new__(cls, kind: Kind, lines: list[Line], column: Column, edge: float, /) -> BlockBuilder: ...
    @property
    def text(self) -> str: ...

def lines_with(lines: list[Line], flags: int, /) -> list[int]:
    """The indexes of the lines that have any of the flags."""

def lines_text(lines: list[Line], /) -> bytes:
    """Their UTF-8, with newlines between them."""

def weigh_styles(lines: list[Line], flags: int, /) -> dict[tuple[float, str, Color | None, int], int]:
    """Counts the characters in each size, font, colour and choice of the `flags`."""

def count_steps(
    lines: list[Line], size: float, settings: tuple[float, float, int, int], /
) -> list[tuple[int, bool, int]]:
    """Counts the steps from a full line to one of this size: tenths of an em, whether it is in lower case, how many.

    The settings are the slack in size, the characters of a full line, and the least and most step that is counted.
    """

def gapped_lines(
    columns: list[Column], least_gap: float, least_indent: float, shortest: int, /
) -> list[tuple[int, list[int]]]:
    """The lines with a gap, more than `shortest` characters and no last digit, whose next has a gap or an indent.

    They are given as the index of each column that has any, and their indexes in it.
    """

def split_columns(columns: list[Column], apart: dict[Line, Any], /) -> tuple[list[Part], list[tuple[Column, Line]]]:
    """The stretches of each column between the lines that are `apart`, and those lines."""

def listing_end(lines: list[Line], start: int, stop: int, settings: tuple[float, ...], /) -> int: ...
def room_after_line(indent: float, ragged: float, line: Line, following: Line, edge: float, /) -> float: ...
def builders_with(
    builders: list[BlockBuilder], flags: int, largest: float = ..., initials: bytes = ..., /
) -> list[int]:
    """The indexes of the builders whose first line has any of the flags, or a size up to `largest`.

    With `initials`, in UTF-8, the flags count only on a line that starts with one of them.
    """

def first_of_kind(builders: list[BlockBuilder], kind: Kind, /) -> int | None: ...
def worded_as_titles(builders: list[BlockBuilder], most_lines: int, sentence_words: int, size: float, /) -> list[int]:
    """The indexes of the short blocks that have words, and no bullet, last comma, or sign of a formula or address.

    Sentences are left out too: those that start in lower case, and long ones up to this size that are not in capitals.
    """

def title_style(heading: BlockBuilder, style: type[_Record], /) -> _Record:
    """How its first line looks, or its last if that is larger."""

def free_standing(builders: list[BlockBuilder], most_lines: int, white: float, /) -> list[BlockBuilder]:
    """The short blocks that end in no punctuation, and whose steps to their neighbours are at least `white` ems."""

def margin_lines(
    columns: list[Column],
    angle: int,
    top: float,
    bottom: float,
    margin: float,
    top_side: str,
    bottom_side: str,
    settings: bytes,
    record: type[_Record],
    /,
) -> list[list[_Record]]:
    """The visible lines at this angle within `margin` of an edge, from there inwards to the last gap.

    There is a list for the top and one for the bottom, unless it would be empty.
    """

def number_pattern(text: str, /) -> str:
    """The text with each number replaced by 0, so that "Page 3" and "Page 4" compare equal."""

def certain_joint(line: str, following: str, /) -> Literal["space", "tight"] | None:
    """How two lines join; None after a hyphen, inside Korean text, and after what may be part of an address."""

def index_words(text: bytes, /) -> object:
    """Counts the words of some UTF-8 in lower case. The halves of one that a newline divides make no words."""

def count_word(index: object, word: str, /) -> int: ...
def has_word_from(index: object, start: str, /) -> bool:
    """Whether any word has this start, which must have at least six bytes."""

def first_overlap(box: BBox, others: list[BBox], /) -> int | None:
    """The index of the first of the others that shares some area with the box."""

def overlapping(boxes: list[BBox], others: list[BBox], /) -> list[int]:
    """The indexes of the boxes that share some area with any of the others."""

def covered_area(box: BBox, others: list[BBox], /) -> float:
    """The sum of the areas that the box shares with each of the others."""

def merge_boxes(boxes: list[BBox], reach: float, most: int, smallest: float, record: type[BBox], /) -> list[BBox]:
    """Merges the boxes within reach of each other, or all if there are more than `most`. Small results are dropped."""

def index_links(boxes: list[BBox], most_in_cell: int, /) -> object: ...
def linked_runs(
    words: list[Word], text: str, runs: tuple[Run, ...], index: object, addresses: tuple[str, ...], run: type[Run], /
) -> tuple[Run, ...]:
    """The runs of a text, split at each range whose words have their centres under one link; empty if it has none.

    Brackets and punctuation at the ends of such a range are left out of it.
    """

# Inline Markdown: see csrc/python/escaping.h.
_SafeLink = Callable[[Run], str | None]

def escape_markdown(text: str, /) -> str: ...
def escape_paragraph(text: str, /) -> str: ...
def escape_label(text: str, /) -> str: ...
def escape_line_start(line: str, /) -> str: ...
def write_target(address: str, /) -> str: ...
def write_destination(address: str, /) -> str: ...
def write_runs(run: type[Run], safe_link: _SafeLink, runs: Sequence[Run], /) -> str: ...
def write_heading(run: type[Run], safe_link: _SafeLink, text: str, runs: Sequence[Run], level: int, /) -> str: ...
def blocks_with(blocks: list[Block], field: int, /) -> list[int]:
    """The indexes of the blocks in which the field at this place is true."""

def write_plain_blocks(
    run: type[Run],
    safe_link: _SafeLink,
    blocks: list[Block],
    start: int,
    stop: int,
    continued: set[int],
    separator: str,
    most: int,
    /,
) -> tuple[list[list[Any]], int]:
    """Writes the headings and the paragraphs that stand by themselves, from `start` up to any other block.

    Returns the separator, text and index of each, and the number of characters. It stops once that passes `most`.
    """

def write_prose(
    run: type[Run], safe_link: _SafeLink, text: str, runs: Sequence[Run], indent: str, is_whole: bool, /
) -> str: ...

@final
class CharArray:
    font_names: tuple[str, ...]
    colors: tuple[Color, ...]
    def __len__(self) -> int: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...

@final
class PageSink:
    """Takes what the engine calls back with for one document, whose lock guards it."""

    def __new__(cls, page: type[PageData], box: type[BBox], /) -> PageSink: ...
    def start(self, order: bytes | None, /) -> None:
        """Empties it. With `order`, a pc_order_settings, it finds the reading order of the pages that it can."""
    def take(self) -> list[PageData]: ...
    def take_interrupt(self) -> BaseException:
        """What a signal handler raised during the last call."""

@final
class UserCount:
    """Calls `free` once, when it is closed and every user has left. Only a free-threaded build has this class."""

    def __new__(cls, free: Callable[[], object], /) -> UserCount: ...
    def enter(self) -> bool:
        """Counts one more user, unless it is closed."""
    def leave(self, lent: object, /) -> None: ...
    def close(self) -> None: ...

@final
class PageData:
    """What the engine read from one page. Threads may share it, unless one adds boxes or detaches numbers.

    An item is a segment of text, numbered from 0, or a box that was added. A flow is a list of items in reading
    order, with -1 after each line and -2 after the last line of each block. Records are filled in by position.
    """

    page_number: int
    width: float
    height: float
    right_to_left: bool
    size: int
    """In bytes."""
    work: int
    segment_count: int
    body_count: int
    """The first so many segments are the body. Watermarks and hidden text follow."""
    image_count: int
    glyphs: int
    hidden_glyphs: int
    unmapped_glyphs: int
    placed_words: int
    annotations: int
    painted_paths: int
    filled_outlines: int

    # The layout's kernels: see csrc/kernel/layout.h.
    def directions(self, plane: int = ..., /) -> list[tuple[int, int, int, int]]:
        """For each angle that the plane's text runs at: its length, the angle, and its range of items."""
    def add_box(self, box: BBox, angle: int, font_size: float, /) -> int: ...
    def prose_gutters(self, items: list[int], settings: bytes, record: type[_Record], /) -> list[_Record]:
        """The gutters that have wide running text on a side. Those beside most lines come first."""
    def arrange(self, items: list[int], settings: bytes, /) -> list[int]:
        """The flow of the items, column by column."""
    def order(self) -> list[int] | None:
        """The flow of the page, if that was found as it was read."""
    def ordered_text(self) -> str | None:
        """The text of that flow."""
    def split(self, items: list[int], x: float, top: float, bottom: float, /) -> list[list[int]]:
        """The items above a gutter, before it, after it and below it."""
    def stack(self, items: list[int], settings: tuple[float, ...], /) -> list[int]: ...
    def number_columns(self, settings: bytes, record: type[_Record], side: type[tuple[Any, ...]], /) -> list[_Record]:
        """The columns of numbers that count upwards; see csrc/kernel/number_columns.h."""
    def fonts(self) -> tuple[str, ...]:
        """The names of the page's fonts."""
    def text_in_fonts(self, wanted: bytes, /) -> str:
        """The text of the spans whose font has a byte other than 0."""
    def has_math_letters(self) -> bool:
        """Whether the text may have Unicode's mathematical alphanumeric symbols."""
    def formulas(
        self,
        grammar: MathGrammar,
        faces: bytes,
        has_math_italics: bytes,
        check_time: Callable[[], None],
        find_tables: Callable[[], Iterable[BBox]],
        choose_displays: Callable[[list[Any], float], Iterable[tuple[int, int]]],
        records: tuple[type[tuple[Any, ...]], type[tuple[Any, ...]], type[_Record]],
        /,
    ) -> tuple[list[_Record], tuple[BBox, ...]] | None:
        """The formulas among the symbols, and the tables that have rules; see `layout.math.finder`."""
    def lone_formulas(self, by_name: Mapping[str, _Record], /) -> dict[int, _Record]:
        """By item, the formulas whose stand-ins are whole segments."""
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
    def block_lines(self, flow: list[int], record: type[Line], /) -> list[Line]: ...
    def line_pieces(self, items: list[int], least_gap: float, record: type[Line], /) -> list[tuple[list[int], Line]]:
        """The items and the measures of each part of a line between gaps of more than so many ems."""
    def block_columns(
        self,
        groups: list[tuple[int, int, list[int], int, bool, EdgeText | None]],
        taken: set[int],
        settings: bytes,
        most_lines: int,
        column: type[Column],
        line: type[Line],
        /,
    ) -> list[Column] | None:
        """The columns of each group in reading order, or None if they have too many lines.

        A group has a range of items, less those that are `taken`, a list of more, and the last fields of its columns.
        """
    def body_length(self, without: set[int], most: int, /) -> int:
        """Counts the characters of the visible text without some items, up to `most`."""
    def linked_runs(
        self,
        flow: list[int],
        skipped: int,
        text: str,
        runs: tuple[Run, ...],
        index: object,
        addresses: tuple[str, ...],
        run: type[Run],
        /,
    ) -> tuple[Run, ...]:
        """Like the function, for the words of a flow after the first so many."""
    def score_margins(self, angle: int, least: float, /) -> list[tuple[int, int, float]]:
        """The item, its edge and its log-odds of being furniture, for those near an edge that reach `least`.

        The edges are numbered top, foot, start and end of the line. See csrc/model/model.h for the three scores.
        """
    def measure_lines(self, parts: list[Part], angle: int, font: str, body: bytes, /) -> None:
        """Measures the lines for the model. `font` is that of the body text; see `model_body` for the rest of it."""
    def line_stretches(
        self,
        parts: list[Part],
        wraps: bool,
        cuts: frozenset[int],
        settings: bytes,
        record: type[BlockBuilder],
        kind: Kind,
        /,
    ) -> tuple[list[BlockBuilder], list[tuple[int, int]], int]:
        """Makes a builder of each stretch of lines that plainly hang together, and that no one of the `cuts` divides.

        Also returns the place and doubts of each that may go on with the one before or be no paragraph, and the flags
        of any line. The parts are those that were last measured. The model scores their lines if the text `wraps`, and
        else none is likely to go on. See pc_join_settings in csrc/kernel/lines.h.
        """
    def score_headings(
        self, builders: list[BlockBuilder], chosen: list[int], most_lines: int, least: float, /
    ) -> list[tuple[int, float]]:
        """The index and log-odds of being a heading of each chosen block that reaches `least`.

        The builders hold the lines that were last measured, in order.
        """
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

    def block_text(self, flow: list[int], /) -> tuple[str, BBox]:
        """Lines as one text, with spaces between them."""
    def make_blocks(
        self,
        builders: list[BlockBuilder],
        flags: int,
        ask_separator: Callable[[BlockBuilder, Line, Line], str],
        alignments: tuple[str, str, str, str],
        settings: tuple[float, ...],
        block: type[Block],
        run: type[Run],
        /,
    ) -> tuple[list[Block], list[list[int]], list[int]]:
        """The block and the flow of each builder, and the indexes of those that the caller may have to finish.

        These are the tables and figures, which have None for a block, the headings, the algorithms, and the
        paragraphs that may open with a heading or do not directly follow other text.

        A block has runs if any of its text has one of the `flags`. Where `certain_joint` cannot tell, the separator
        of two lines is asked for: a space, "+" for nothing, or "-" to drop a hyphen.
        """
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
