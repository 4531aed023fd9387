"""Lays the text of a region out on a grid."""

from bisect import bisect
from typing import NamedTuple

from pdfcore.geometry import BBox
from pdfcore.layout.tables.borders import Border, ruled_borders, undrawn
from pdfcore.layout.tables.cells import span_cells
from pdfcore.layout.tables.columns import add_gutters, cut_at_rules, cut_where_aligned
from pdfcore.layout.tables.entries import ColumnText, Row, place
from pdfcore.layout.tables.header import find_header
from pdfcore.layout.tables.regions import Region
from pdfcore.layout.tables.rows import count_header_lines, find_rows
from pdfcore.layout.tables.spreadsheets import cut_at_seams, heading_starts
from pdfcore.layout.tables.typed_rules import take_typed_rules
from pdfcore.layout.tables.upright_page import MIDDLE, Phrase, Rule, UprightPage, phrases_by_line

NARROWEST_CELL, LOWEST_CELL = 1.0, 0.75  # ems; rules that stand closer, with no text between, are a double rule
MOST_PLACES_PER_PHRASE = 20  # a grid that is emptier is squared paper, or a drawing
FULL_RULE = 0.9  # share of a table's height that a rule down it covers
LONG_RULE = 0.8  # share of its width that the rules at one height cover, to part rows for certain
SAMPLED_SIZES = 15  # phrases whose median size is the table's


class Grid(NamedTuple):
    """The borders and cells of a table, in the coordinates of the upright page."""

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

    @property
    def box(self) -> BBox:
        return BBox(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])


class Frame(NamedTuple):
    """What is known of a table before its rows are: its columns, and the rules that surely part rows."""

    phrases: list[Phrase]
    columns: list[Border]
    rules: list[Border]
    horizontals: list[Rule]
    size: float


def usual_size(phrases: list[Phrase]) -> float:
    sizes = sorted([phrase.size for phrase in phrases[:: 1 + len(phrases) // SAMPLED_SIZES]])
    return sizes[len(sizes) // 2]


def find_frame(page: UprightPage, region: Region, phrases: list[Phrase]) -> Frame | None:
    """Returns the frame of a region's phrases, or None if they form no columns."""
    settings, box, snap = page.settings, region.box, page.settings.snap_tolerance
    horizontals = region.horizontals
    if not region.verticals and settings.horizontal_strategy != "explicit":  # in a grid, dashes are blanks to fill in
        phrases, typed = take_typed_rules(phrases, box)
        horizontals = horizontals + typed
    em = usual_size(phrases)
    columns = [undrawn(box.x0), undrawn(box.x1)]
    if region.verticals and settings.vertical_strategy != "text":
        centres = sorted([(phrase[0] + phrase[1]) / 2 for phrase in phrases])
        nearest = (0, 0) if settings.vertical_strategy == "explicit" else (snap, NARROWEST_CELL * em)
        columns = ruled_borders(region.verticals, box.x0, box.x1, centres, *nearest)
    if len(columns) > 2:
        whole, phrases = phrases, cut_at_rules(page, phrases, columns[1:-1])
        if settings.is_automatic and len(phrases) > len(whole) and _is_highlighted(whole, columns, box):
            return None
    if settings.vertical_strategy in ("auto", "text"):
        phrases, columns = _text_columns(page, phrases, columns, region.header_end)
    if len(columns) < 3 and settings.vertical_strategy != "explicit":
        return None
    rules = [undrawn(box.y0), undrawn(box.y1)]
    if horizontals and settings.horizontal_strategy != "text":
        middles = sorted({phrase[2] - MIDDLE * phrase[3] for phrase in phrases})
        if settings.horizontal_strategy == "explicit":
            rules = ruled_borders(horizontals, box.y0, box.y1, middles, 0, 0)
        else:
            rules = ruled_borders(horizontals, box.y0, box.y1, middles, snap, LOWEST_CELL * em)
            rules[1:-1] = [rule for rule in rules[1:-1] if _parts_rows(rule, columns, snap)]
    return Frame(phrases, columns, rules, horizontals, em)


def lay_out(page: UprightPage, region: Region, phrases: list[Phrase]) -> Grid | None:
    """Returns the grid of a region's phrases, or None if they form no columns or leave it nearly empty."""
    settings = page.settings
    if not (frame := find_frame(page, region, phrases)):
        return None
    phrases, columns, rules, horizontals, em = frame
    given_places = max(len(settings.explicit_vertical_lines), 1) * max(len(settings.explicit_horizontal_lines), 1)
    most_places = MOST_PLACES_PER_PHRASE * len(phrases) + given_places
    if (len(columns) - 1) * (len(rules) - 1) > most_places:
        return None
    page.deadline.check()
    lines, texts, header_lines = place(page, phrases, columns, rules, region.header_end)
    if settings.is_automatic and len(kept := _without_sign_columns(columns, texts)) < len(columns):
        if len(columns := kept) < 3:
            return None
        lines, texts, header_lines = place(page, phrases, columns, rules, region.header_end)
    ruled_columns = sum([1 for border in columns[1:-1] if border.ends])
    header_lines = count_header_lines(lines, header_lines, len(rules) - 1)
    is_by_rules = settings.horizontal_strategy not in ("auto", "text")
    while is_by_rules and 0 < header_lines < len(lines) and lines[header_lines].band == lines[header_lines - 1].band:
        header_lines = (header_lines + 1) % len(lines)
    body = find_rows(lines, header_lines, rules, settings, ruled_columns > 0 or is_by_rules)
    rows, ys = body.rows, [border.position for border in body.tops]
    if (len(columns) - 1) * len(rows) > most_places:
        return None
    are_ruled = 2 * (len(rules) - 1) > len(rows) + bool(header_lines) + 1
    span_cells(body, columns, texts, rules[-1].position, are_ruled)
    header: list[Row] = []
    if header_lines:
        header, tops = find_header(lines[:header_lines], columns, texts, horizontals, rules[0].position, ys[0])
        rows, ys = header + rows, tops + ys
    xs = [border.position for border in columns]
    return Grid(xs, [*ys, rules[-1].position], rows, len(header), ruled_columns, are_ruled, em)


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
    return [border for number, border in enumerate(columns) if number not in dropped or not number]


def _is_highlighted(phrases: list[Phrase], columns: list[Border], box: BBox) -> bool:
    """Tells whether the grid is only the boxes behind highlighted words.

    Few of its borders then run its whole height, and its lines have no gaps.
    """
    if 2 * sum(border.drawn_length > FULL_RULE * box.height for border in columns[1:-1]) >= len(columns) - 2:
        return False
    lines = phrases_by_line(phrases)
    return 2 * sum(len(line) > 1 for line in lines) < len(lines)


def _parts_rows(rule: Border, columns: list[Border], snap: float) -> bool:
    """Tells whether a rule surely parts rows: it runs across most of the table, or from one column's rule to another's.

    A shorter one may only underline a total or a link, and is left to the model.
    """
    left, right = columns[0].position, columns[-1].position
    ends = rule.ends
    if len(ends) == 2 and ends[0] < left + snap and ends[1] > right - snap:
        return True
    xs = [border.position for border in columns[1:-1] if border.is_drawn_at(rule.position)]
    if not xs:
        return rule.drawn_length >= LONG_RULE * (right - left)

    def meets_column(x: float) -> bool:
        return x < left + snap or x > right - snap or bisect(xs, x - snap) < bisect(xs, x + snap)

    stretches = zip(ends[::2], ends[1::2], strict=True)
    return any(end - start > 2 * snap and meets_column(start) and meets_column(end) for start, end in stretches)
