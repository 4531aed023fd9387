"""Lays the text of a region out on a grid."""

from bisect import bisect
from statistics import median
from typing import NamedTuple

from pdfcore.geometry import BBox
from pdfcore.layout.tables.borders import Border, ruled_borders
from pdfcore.layout.tables.cells import Area, find_cells
from pdfcore.layout.tables.columns import add_gutters, cut_at_rules, cut_where_aligned
from pdfcore.layout.tables.regions import Region
from pdfcore.layout.tables.rows import FULL_RULE, find_rows
from pdfcore.layout.tables.spreadsheets import cut_at_seams, heading_starts
from pdfcore.layout.tables.typed_rules import take_typed_rules
from pdfcore.layout.tables.upright_page import Phrase, Rule, UprightPage, phrases_by_line

NARROWEST_CELL, LOWEST_CELL = 1.0, 0.75  # ems; rules that stand closer, with no text between, are a double rule
MOST_PLACES_PER_PHRASE = 20  # a grid that is emptier is squared paper, or a drawing


class Grid(NamedTuple):
    """The borders and cells of a table, in the coordinates of the upright page."""

    xs: list[float]
    ys: list[float]
    cells: list[Area]
    header_rows: int
    ruled_columns: int
    """How many of the borders between columns are drawn."""
    has_ruled_rows: bool

    @property
    def is_boxed(self) -> bool:
        """Whether rules separate both its rows and its columns."""
        return self.ruled_columns > 0 and self.has_ruled_rows

    @property
    def box(self) -> BBox:
        return BBox(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])


def lay_out(page: UprightPage, region: Region, phrases: list[Phrase]) -> Grid | None:
    """Returns the grid of a region's phrases, or None if they form no columns or leave it nearly empty."""
    settings, box, snap = page.settings, region.box, page.settings.snap_tolerance
    if not region.verticals and settings.horizontal_strategy != "explicit":  # in a grid, dashes are blanks to fill in
        phrases, typed = take_typed_rules(phrases, box)
        region = region._replace(horizontals=region.horizontals + typed) if typed else region
    em = median([phrase.size for phrase in phrases])
    centres = sorted([(phrase.left + phrase.right) / 2 for phrase in phrases])
    verticals = [] if settings.vertical_strategy == "text" else region.verticals
    nearest = (0, 0) if settings.vertical_strategy == "explicit" else (snap, NARROWEST_CELL * em)
    columns = ruled_borders(verticals, box.x0, box.x1, centres, *nearest)
    if len(columns) > 2:
        whole, phrases = phrases, cut_at_rules(page, phrases, columns[1:-1])
        if settings.is_automatic and len(phrases) > len(whole) and _is_highlighted(whole, columns, box):
            return None
    ruled_columns = len(columns) - 2
    if settings.vertical_strategy in ("auto", "text"):
        phrases, columns = _text_columns(page, phrases, columns)
    if len(columns) < 3 and settings.vertical_strategy != "explicit":
        return None

    middles = sorted([phrase.middle for phrase in phrases])
    horizontals = [] if settings.horizontal_strategy == "text" else _without_underlines(region, columns, em, snap)
    nearest = (0, 0) if settings.horizontal_strategy == "explicit" else (snap, LOWEST_CELL * em)
    borders = ruled_borders(horizontals, box.y0, box.y1, middles, *nearest)
    given_places = max(len(settings.explicit_vertical_lines), 1) * max(len(settings.explicit_horizontal_lines), 1)
    most_places = MOST_PLACES_PER_PHRASE * len(phrases) + given_places
    if (len(columns) - 1) * (len(borders) - 1) > most_places:
        return None
    page.deadline.check()
    rows = find_rows(phrases, columns, borders, settings)
    if (len(columns) - 1) * len(rows.lines) > most_places:
        return None
    xs, ys = ([border.position for border in some] for some in (columns, rows.borders))
    return _without_covered_rows(
        Grid(xs, ys, find_cells(columns, rows), rows.header_count, ruled_columns, rows.are_ruled)
    )


def _text_columns(page: UprightPage, phrases: list[Phrase], ruled: list[Border]) -> tuple[list[Phrase], list[Border]]:
    """Adds the borders that only the text shows, and splits the phrases that hold several cells."""
    lines = phrases_by_line(phrases)
    seams: list[float] = []
    if len(ruled) == 2:
        phrases, seams = cut_at_seams(page, lines)
        lines = phrases_by_line(phrases) if seams else lines
        if starts := heading_starts(lines):
            return phrases, [ruled[0], *map(Border, starts), ruled[1]]
    columns = add_gutters(lines, ruled, seams)
    gutters = [border.position for border in columns[1:-1] if not border.is_ruled]
    if gutters and len(cut := cut_where_aligned(page, phrases, phrases, gutters)) > len(phrases):
        return cut, add_gutters(phrases_by_line(cut), ruled, seams)
    return phrases, columns


def _without_covered_rows(grid: Grid) -> Grid:
    """Merges each row in which no cell starts into the row above."""
    tops = sorted({cell.top for cell in grid.cells})
    if len(tops) == len(grid.ys) - 1:
        return grid
    for cell in grid.cells:
        cell.top, cell.bottom = bisect(tops, cell.top) - 1, bisect(tops, cell.bottom) - 1
    ys = [grid.ys[top] for top in (*tops, -1)]
    return grid._replace(ys=ys, header_rows=bisect(tops, grid.header_rows - 1))


def _is_highlighted(phrases: list[Phrase], columns: list[Border], box: BBox) -> bool:
    """Tells whether the grid is only the boxes behind highlighted words.

    Few of its borders then run its whole height, and its lines have no gaps.
    """
    if 2 * sum(border.drawn_length > FULL_RULE * box.height for border in columns[1:-1]) >= len(columns) - 2:
        return False
    lines = phrases_by_line(phrases)
    return 2 * sum(len(line) > 1 for line in lines) < len(lines)


def _without_underlines(region: Region, columns: list[Border], em: float, snap: float) -> list[Rule]:
    """Returns the region's horizontal rules, without those that only underline text.

    A rule between rows spans a column or more. Where columns are ruled, it reaches their rules.
    """
    xs = [border.position for border in columns]

    def spans_column(rule: Rule) -> bool:
        index = min(max(bisect(xs, (rule.start + rule.end) / 2), 1), len(xs) - 1)
        left, right = columns[index - 1], columns[index]
        if left.is_drawn_at(rule.position) and right.is_drawn_at(rule.position):
            return rule.start <= left.position + snap and rule.end >= right.position - snap
        return rule.start < left.position + em or rule.end > right.position - em

    return [rule for rule in region.horizontals if spans_column(rule)]
