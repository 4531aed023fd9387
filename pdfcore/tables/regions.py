"""The parts of a page that may hold a table: first those that rules mark out, then those where text lines up."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pdfcore.geometry import BBox, enclosing
from pdfcore.tables.sheet import Gutter, Rule, RuleGroup, Run, Sheet

MOST_REGIONS = 300  # of each kind on a page; more is a drawing, and each costs a pass over the page
SAME_END = 6.0  # points between the ends of rules that belong to one table
SEAM = 8.0  # points between the parts of one table that have nothing between them
TALLEST_BLANK = 30.0  # points between the rules of an empty row

# Between two rules.
WIDEST_LABEL = 0.7  # of the table's width, for lines that are in no row; wider ones are running text
WIDEST_MARGIN = 2.5  # ems between a rule and the text that it bounds
PROSE_CELLS = 0.7  # if so many cells are long, the rows are lines of running text in columns

# Without rules.
NUMERIC = 0.5  # share of the cells after the first, for a table of numbers
MOST_WORDS_IN_PAIRS = 3.0  # for each row of two cells; more is a list of terms with their explanations
MOST_WORDS = 6.0  # for each cell of longer rows
FIXED_PITCH = 0.5  # share of the cells, for a listing

# Columns of running text, in the terms of layout.columns.
PROSE_GUTTERS = (0.6, 0.75, 10.0, 4)
PROSE_LINES, PROSE_EMS = 4, 11.0
DEEPEST_CUT = 6

CAPTION = re.compile(
    r"(tab(le|leau|elle|ella|la|ela|el)?|exhibit|fig(ure|ura)?|chart|abb(ildung)?|cuadro|таблица|表|図|图)"
    r"\.? ?[A-Z]?[-.]?(\d|[IVX]+\b)|(sources?|notes?|quelle|fuente) ?[:.]",
    re.IGNORECASE,
)


class Region(NamedTuple):
    box: BBox
    horizontals: list[Rule]
    verticals: list[Rule]
    is_marked: bool
    """Rules mark it out."""


class _Piece(NamedTuple):
    """A grid, or one horizontal rule."""

    box: BBox
    grid: RuleGroup | None


def is_grid(group: RuleGroup) -> bool:
    x0, y0, x1, y1 = group.box
    return y1 - y0 > SEAM and any(x0 + SAME_END < rule.position < x1 - SAME_END for rule in group.verticals)


def marked_regions(sheet: Sheet, groups: list[RuleGroup], with_grids: bool) -> list[Region]:
    """Stacks of grids and rules that are equally wide, with rows of text between them. The largest comes first."""
    pieces = []
    for group in groups:
        if with_grids and is_grid(group):
            pieces.append(_Piece(group.box, group))
        else:
            pieces += [_Piece(BBox(start, y, end, y), None) for y, start, end in group.horizontals]
    if len(pieces) > MOST_REGIONS:
        pieces = sorted(pieces, key=lambda piece: (-piece.box.area(), -piece.box.width))[:MOST_REGIONS]
    regions = [_region_of(chain, groups) for stack in _stacks(pieces) for chain in _chains(sheet, stack)]
    return sorted(regions, key=lambda region: -region.box.area())


def _stacks(pieces: list[_Piece]) -> list[list[_Piece]]:
    stacks: list[list[_Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.box.y0):
        for stack in stacks:
            last = stack[-1].box
            if abs(last.x0 - piece.box.x0) <= SAME_END and abs(last.x1 - piece.box.x1) <= SAME_END:
                if piece.box.y1 >= last.y1:
                    stack.append(piece)
                break
        else:
            stacks.append([piece])
    return [stack for stack in stacks if len(stack) > 1 or stack[0].grid]


def _chains(sheet: Sheet, stack: list[_Piece]) -> Iterator[list[_Piece]]:
    """Cuts a stack wherever something other than rows lies between its pieces."""
    chain, rows = [stack[0]], [0]
    for upper, lower in pairwise(stack):
        sheet.deadline.check()
        between = _rows_between(sheet, upper, lower)
        if between is None:
            yield from _if_tabular(chain, rows)
            chain, rows = [], []
        chain.append(lower)
        rows.append(between or 0)
    yield from _if_tabular(chain, rows)


def _if_tabular(chain: list[_Piece], rows: list[int]) -> Iterator[list[_Piece]]:
    if sum(rows) >= (1 if len(chain) > 2 else 2) or any(piece.grid for piece in chain):
        yield chain


def _rows_between(sheet: Sheet, upper: _Piece, lower: _Piece) -> int | None:
    """How many lines of several cells lie between two pieces; None if those are no parts of one table."""
    band = BBox(upper.box.x0, upper.box.y1, upper.box.x1, lower.box.y0)
    segments = sheet.within(band)
    if not segments:
        return 0 if band.height <= (SEAM if upper.grid or lower.grid else TALLEST_BLANK) else None
    if not sheet.taken.isdisjoint(segments):
        return None
    runs = sheet.runs(segments)
    first, last = runs[0], runs[-1]
    rows = sum(run.rows for run in runs)
    if first.box.y0 - band.y0 > WIDEST_MARGIN * first.size or band.y1 - last.box.y1 > 2 * WIDEST_MARGIN * last.size:
        return None
    for run in runs:
        if run.box.x0 < band.x0 - run.size or run.box.x1 > band.x1 + run.size:
            return None
        if not run.rows and run.box.width > WIDEST_LABEL * band.width and (run.lines > 1 or not rows):
            return None
        if run.rows > 2 and run.long_cells > PROSE_CELLS * run.cells and len(runs) > 1:
            return None
    if (upper.grid or lower.grid) and not rows:
        return None
    return None if any(CAPTION.match(sheet.data.text([run.segments[0]])) for run in runs) else rows


def _region_of(chain: list[_Piece], groups: list[RuleGroup]) -> Region:
    if len(chain) == 1 and chain[0].grid:
        return Region(chain[0].box, list(chain[0].grid.horizontals), list(chain[0].grid.verticals), True)
    box = enclosing(piece.box for piece in chain)
    return Region(box, *rules_in(box, groups), True)


def rules_in(box: BBox, groups: list[RuleGroup]) -> tuple[list[Rule], list[Rule]]:
    x0, y0, x1, y1 = box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1
    near = [group for group in groups if group.box.y0 <= y1 and group.box.y1 >= y0]
    return (
        [r for group in near for r in group.horizontals if y0 <= r.position <= y1 and r.start < x1 and r.end > x0],
        [r for group in near for r in group.verticals if x0 <= r.position <= x1 and r.start < y1 and r.end > y0],
    )


def aligned_runs(sheet: Sheet, segments: list[int]) -> list[Run]:
    """The runs of lines that look like a table by their text alone."""
    fewest = max(int(sheet.settings.min_words_vertical), 2)
    runs = [run for column in _page_columns(sheet, segments) for run in sheet.runs(column, fewest)]
    if sheet.settings.vertical_strategy == "auto":
        runs = [run for run in runs if _looks_tabular(run)]
    return runs[:MOST_REGIONS]


def _page_columns(sheet: Sheet, segments: list[int], depth: int = 0) -> list[list[int]]:
    """Cuts the page beside running text, so that a table in one column does not take lines from the next."""
    gutters = [g for g in sheet.data.prose_gutters(segments, PROSE_GUTTERS, PROSE_LINES, Gutter) if _borders_prose(g)]
    if not gutters or depth == DEEPEST_CUT:
        return [segments]
    tallest = max(gutters, key=lambda gutter: gutter.bottom - gutter.top)
    parts = sheet.data.split(segments, tallest.x, tallest.top, tallest.bottom)
    return [column for part in parts if len(part) > 3 for column in _page_columns(sheet, part, depth + 1)]


def _borders_prose(gutter: Gutter) -> bool:
    before = gutter.full_before >= max(PROSE_LINES, gutter.lines_before / 2) and gutter.width_before >= PROSE_EMS
    after = gutter.full_after >= max(PROSE_LINES, gutter.lines_after / 2) and gutter.width_after >= PROSE_EMS
    is_drawn_by_rows = 3 * gutter.level_crossings > min(gutter.lines_before, gutter.lines_after)
    return (before and after) or ((before or after) and not is_drawn_by_rows)


def _looks_tabular(run: Run) -> bool:
    later_cells = run.cells - run.rows
    is_numeric = run.numbers >= NUMERIC * later_cells
    has_pairs = later_cells < 1.5 * run.rows
    if run.fixed_pitch > FIXED_PITCH * run.cells:
        return is_numeric and not has_pairs
    if has_pairs:
        return is_numeric or (run.later_words <= MOST_WORDS_IN_PAIRS * run.rows and not run.long_cells)
    return is_numeric or (run.later_words <= MOST_WORDS * later_cells and 2 * run.long_cells < run.cells)
