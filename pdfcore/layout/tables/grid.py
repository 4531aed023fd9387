"""Lays the text of a region out on a grid."""

from bisect import bisect
from operator import attrgetter
from typing import NamedTuple

from pdfcore._native._objects import parting_rules
from pdfcore.geometry import BBox
from pdfcore.layout.tables.borders import Border, column_borders, row_borders, undrawn
from pdfcore.layout.tables.cells import body_rows
from pdfcore.layout.tables.columns import add_gutters, cut_at_rules, cut_where_aligned
from pdfcore.layout.tables.entries import ColumnText, Row, place
from pdfcore.layout.tables.header import find_header
from pdfcore.layout.tables.regions import Region
from pdfcore.layout.tables.rows import count_header_lines, find_rows
from pdfcore.layout.tables.spreadsheets import cut_at_seams, heading_starts
from pdfcore.layout.tables.typed_rules import take_typed_rules
from pdfcore.layout.tables.upright_page import Phrase, Rule, UprightPage, phrases_by_line

NARROWEST_CELL, LOWEST_CELL = 1.0, 0.75  # ems; rules that stand closer, with no text between, are a double rule
MOST_PLACES_PER_PHRASE = 20  # a grid that is emptier is squared paper, or a drawing
FULL_RULE = 0.9  # share of a table's height that a rule down it covers
LONG_RULE = 0.8  # share of its width that the rules at one height cover, to part rows for certain
SAMPLED_SIZES = 15  # phrases whose median size is the table's

_SIZE, _POSITION, _ENDS = attrgetter("size"), attrgetter("position"), attrgetter("ends")
_new = tuple.__new__  # four times as quick as calling a record's class


class Grid(NamedTuple):
    """The borders and cells of a table, in the coordinates of the upright page."""

    box: BBox
    xs: list[float]
    ys: list[float]
    rows: list[Row]
    header_rows: int
    ruled_columns: int
    """How many of the borders between columns are drawn."""
    has_ruled_rows: bool
    size: float
    """Of its text."""

    @property
    def is_boxed(self) -> bool:
        """Whether rules separate both its rows and its columns."""
        return self.ruled_columns > 0 and self.has_ruled_rows


class Find(NamedTuple):
    """A table that was found: its grid, and the segments in it."""

    grid: Grid
    segments: list[int]
    region: Region | None = None
    """What it was laid out from, unless it was read from tags."""


class Frame(NamedTuple):
    """What is known of a table before its rows are: its columns, and the rules that surely part rows."""

    phrases: list[Phrase]
    columns: list[Border]
    rules: list[Border]
    horizontals: list[Rule]
    size: float


def usual_size(phrases: list[Phrase]) -> float:
    sizes: list[float] = sorted(map(_SIZE, phrases[:: 1 + len(phrases) // SAMPLED_SIZES]))
    return sizes[len(sizes) // 2]


def find_frame(page: UprightPage, region: Region, phrases: list[Phrase]) -> Frame | None:
    """Returns the frame of a region's phrases, or None if they form no columns."""
    settings = page.settings
    down, across, snap = settings.vertical_strategy, settings.horizontal_strategy, settings.snap_tolerance
    box, horizontals, verticals = region[:3]
    if not verticals and across != "explicit":  # in a grid, dashes are blanks to fill in
        phrases, typed = take_typed_rules(phrases, box)
        horizontals = horizontals + typed
    em = usual_size(phrases)
    if verticals and down != "text":
        nearest = (0, 0) if down == "explicit" else (snap, NARROWEST_CELL * em)
        columns = column_borders(verticals, box, phrases, *nearest)
    else:
        columns = [undrawn(box.x0), undrawn(box.x1)]
    if len(columns) > 2:
        whole, phrases = phrases, cut_at_rules(page, phrases, columns[1:-1])
        if len(phrases) > len(whole) and settings.is_automatic and _is_highlighted(whole, columns, box):
            return None
    if down in ("auto", "text"):
        phrases, columns = _text_columns(page, phrases, columns, region.header_end)
    if len(columns) < 3 and down != "explicit":
        return None
    if not horizontals or across == "text":
        rules = [undrawn(box.y0), undrawn(box.y1)]
    elif across == "explicit":
        rules = row_borders(horizontals, box, phrases, 0, 0)
    else:  # a short rule may only underline a total or a link, and is left to the model
        rules = parting_rules(row_borders(horizontals, box, phrases, snap, LOWEST_CELL * em), columns, snap, LONG_RULE)
    return _new(Frame, (phrases, columns, rules, horizontals, em))


def lay_out(page: UprightPage, region: Region, phrases: list[Phrase]) -> Grid | None:
    """Returns the grid of a region's phrases, or None if they form no columns or leave it nearly empty."""
    settings = page.settings
    if not (frame := find_frame(page, region, phrases)):
        return None
    phrases, columns, rules, horizontals, em = frame
    given_places = (len(settings.explicit_vertical_lines) or 1) * (len(settings.explicit_horizontal_lines) or 1)
    most_places = MOST_PLACES_PER_PHRASE * len(phrases) + given_places
    if (len(columns) - 1) * (len(rules) - 1) > most_places:
        return None
    page.deadline.check()
    placed = place(phrases, columns, rules, region.header_end)
    if settings.is_automatic and len(kept := _without_sign_columns(columns, placed.columns)) < len(columns):
        if len(columns := kept) < 3:
            return None
        placed = place(phrases, columns, rules, region.header_end)
    page.data.score_rows(placed.lines)
    ruled_columns = sum(map(bool, map(_ENDS, columns[1:-1])))
    header_lines, bands = count_header_lines(placed, len(rules) - 1), placed.bands
    is_by_rules = settings.horizontal_strategy not in ("auto", "text")
    if is_by_rules and header_lines:
        header_lines = bisect(bands, bands[header_lines - 1]) % len(bands)
    ys = find_rows(placed, header_lines, rules, settings, ruled_columns > 0 or is_by_rules)
    if (len(columns) - 1) * len(ys) > most_places:
        return None
    are_ruled = 2 * (len(rules) - 1) > len(ys) + bool(header_lines) + 1
    rows = body_rows(placed, are_ruled)
    header: list[Row] = []
    if header_lines:
        lines = placed.lines.take(0, header_lines)
        header, tops = find_header(lines, columns, placed.columns, horizontals, rules[0].position, ys[0])
        rows, ys = header + rows, tops + ys
    xs = list(map(_POSITION, columns))
    ys.append(rules[-1].position)
    box = _new(BBox, (xs[0], ys[0], xs[-1], ys[-1]))
    return _new(Grid, (box, xs, ys, rows, len(header), ruled_columns, are_ruled, em))


def _text_columns(
    page: UprightPage, phrases: list[Phrase], ruled: list[Border], header_end: float
) -> tuple[list[Phrase], list[Border]]:
    """Adds the borders that only the text shows, and splits the phrases that hold several cells."""
    seams: list[float] = []
    if len(ruled) == 2:
        lines = phrases_by_line(phrases)
        phrases, seams = cut_at_seams(page, phrases, lines)
        if starts := heading_starts(phrases_by_line(phrases) if seams else lines):
            return phrases, [ruled[0], *map(undrawn, starts), ruled[1]]
    columns, crossed = add_gutters(phrases, ruled, seams, header_end)
    if crossed and len(cut := cut_where_aligned(page, phrases, columns, crossed, header_end)) > len(phrases):
        return cut, add_gutters(cut, ruled, seams, header_end)[0]
    return phrases, columns


def _without_sign_columns(columns: list[Border], texts: list[ColumnText]) -> list[Border]:
    """Merges each column that held only currency signs or closing brackets into that of their numbers."""
    dropped = set()
    for number, text in enumerate(texts):
        if text.signs_moved and not text.entries:
            is_before = number + 1 < len(texts) and texts[number + 1].numbers
            dropped.add(number + 1 if is_before else number)
    if not dropped:
        return columns
    return [border for number, border in enumerate(columns) if number not in dropped or not number]


def _is_highlighted(phrases: list[Phrase], columns: list[Border], box: BBox) -> bool:
    """Tells whether the grid is only the boxes behind highlighted words.

    Few of its borders then run its whole height, and its lines have no gaps.
    """
    if 2 * sum(border.drawn_length > FULL_RULE * box.height for border in columns[1:-1]) >= len(columns) - 2:
        return False
    return 2 * len(phrases_by_line(phrases, 2)) < len(phrases_by_line(phrases))
