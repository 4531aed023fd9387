"""Finds the regions of a page that may hold a table.

Lattice regions are bounded by drawn rules. Stream regions have only text that lines up in columns.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple

from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.columns import find_gutters
from pdfcore.layout.patterns import CAPTION_OR_NOTE, has_table_label
from pdfcore.layout.tables.page_columns import borders_prose, page_columns
from pdfcore.layout.tables.upright_page import (
    MOST_LOOSE_LINES,
    WIDEST_STEP,
    WORDS,
    LineRun,
    Phrase,
    Rule,
    RuleGroup,
    UprightPage,
    phrases_by_line,
)

MOST_REGIONS = 300  # lattice or stream regions on a page; more is a drawing, and each costs a pass over the page
SAME_END = 6.0  # points between the ends of rules that belong to one table
SEAM = 8.0  # points between the parts of one table that have nothing between them
TALLEST_BLANK = 30.0  # points between the rules of an empty row

# Lattice: the text between two rules.
WIDEST_LABEL = 0.7  # share of the table's width; a wider line that is in no row is running text
WIDEST_MARGIN = 2.5  # ems between a rule and the text that it bounds
PROSE_CELLS = 0.7  # if so many cells are long, the rows are lines of running text in columns
ROWS_AMONG_LINES = 0.5  # the least share of the lines that stand in runs of rows
MOST_ROW_LINES = 15  # more text than this between two rules is rows only if it follows a header
WRAPPED_LINES = 2  # full lines beside a gutter, that show cells of several lines
WIDEST_MARKER = 2.0  # ems, of a bullet or the number of a list
CAPTION_REACH = 5.0  # ems above a table

# Stream: text without rules.
NUMERIC = 0.5  # share of the cells after the first, for a table of numbers
MOST_WORDS_IN_PAIRS = 3.0  # for each row of two cells; more is a list of terms with their explanations
MOST_WORDS = 6.0  # for each cell of longer rows
FIXED_PITCH, TYPEWRITTEN = 0.7, 0.9  # shares of the text in a font of fixed pitch: of a run, and of its page
SAME_START = 0.2  # ems between the left edges of a heading and of its column
STRAY_STEP, STRAY_RATIO = 2.6, 1.6  # ems, and usual steps, from a row to a line that only happens to line up


class Region(NamedTuple):
    """A part of a page that may hold a table, with the rules inside it."""

    box: BBox
    horizontals: list[Rule]
    verticals: list[Rule]
    is_lattice: bool
    """Whether rules bound it."""
    is_typewritten: bool = False
    is_announced: bool = False
    """Whether it has a caption or a header."""


class _Piece(NamedTuple):
    """A grid, or one horizontal rule."""

    box: BBox
    grid: RuleGroup | None


def _is_grid(group: RuleGroup) -> bool:
    return group.box.height > SEAM and has_inner_rule(group.box, group.verticals)


def has_inner_rule(box: BBox, verticals: Iterable[Rule]) -> bool:
    return any(box.x0 + SAME_END < rule.position < box.x1 - SAME_END for rule in verticals)


def lattice_regions(page: UprightPage, groups: list[RuleGroup]) -> list[Region]:
    """Returns the regions that rules bound, the widest first.

    Each is a stack of equally wide grids and rules, with rows of text between them.
    """
    pieces = []
    for group in groups:
        if _is_grid(group):
            pieces.append(_Piece(group.box, group))
        else:
            pieces += [_Piece(BBox(start, y, end, y), None) for y, start, end in group.horizontals]
    if len(pieces) > MOST_REGIONS:
        pieces = sorted(pieces, key=lambda piece: (-piece.box.area(), -piece.box.width))[:MOST_REGIONS]
    stacks = _stacks(pieces)
    regions = [_region_of(chain, groups) for stack in stacks for chain in _chains(page, stack, pieces)]
    return sorted(regions, key=lambda region: -region.box.width)


def _stacks(pieces: list[_Piece]) -> list[list[_Piece]]:
    """Groups the pieces that have the same left and right ends, each group from the top."""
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


def _chains(page: UprightPage, stack: list[_Piece], pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    """Cuts a stack wherever something other than rows lies between its pieces."""
    chain, runs = [stack[0]], list[LineRun]()
    for upper, lower in pairwise(stack):
        page.deadline.check()
        between = _runs_between(page, upper, lower)
        if between and len(stack) == 2 and not (upper.grid or lower.grid) and _is_captioned(page, upper, between):
            yield stack
            return
        if between and not _are_rows(page, between, upper, lower):
            is_ruled_off = len(stack) > 2 and not (upper.grid or lower.grid)
            between = _as_wrapped_rows(page, between, upper, runs) if is_ruled_off else None
        if between is None or _is_crossed(upper, lower, pieces):
            if _is_tabular(page, chain, runs):
                yield chain
            chain, runs = [lower], []
        else:
            chain.append(lower)
            runs += between
    if _is_tabular(page, chain, runs):
        yield chain


def _runs_between(page: UprightPage, upper: _Piece, lower: _Piece) -> list[LineRun] | None:
    """Returns the text between two pieces, or None if they do not bound it closely."""
    x0, _, x1, top = upper.box
    bottom = lower.box.y0
    segments = page.within(BBox(x0, top, x1, bottom))
    if not segments:
        return [] if bottom - top <= (SEAM if upper.grid or lower.grid else TALLEST_BLANK) else None
    runs = page.runs(segments)
    first, last = runs[0], runs[-1]
    if first.box.y0 - top > WIDEST_MARGIN * first.size or bottom - last.box.y1 > 2 * WIDEST_MARGIN * last.size:
        return None
    return runs


def _are_rows(page: UprightPage, runs: list[LineRun], upper: _Piece, lower: _Piece) -> bool:
    """Tells whether the text between two pieces is rows of a table, and not running text or a caption."""
    x0, _, x1, _ = upper.box
    has_rows = any([run.rows for run in runs])
    if not runs[0].rows and runs[0].lines > MOST_LOOSE_LINES:
        return False
    if (upper.grid or lower.grid) and not any([run.rows and run.box.x1 > (x0 + x1) / 2 for run in runs]):
        return False  # a numbered heading also has a gap, but it is short
    for run in runs:
        left, _, right, _ = run.box
        if left < x0 - run.size or right > x1 + run.size:
            return False
        if not run.rows and (run.lines > 1 or not has_rows) and _is_wider(page, run, WIDEST_LABEL * (x1 - x0)):
            return False
        if run.rows > 2 and run.long_cells > PROSE_CELLS * run.cells and len(runs) > 1:
            return False
    return not _has_caption(page, [run.segments[0] for run in runs])


def _is_wider(page: UprightPage, run: LineRun, width: float) -> bool:
    """Tells whether a line of the run is wider than `width`.

    A short run is measured line by line, because a number that is centred beside a wrapped label widens the run's box
    but is on none of the label's lines.
    """
    if run.box.width <= width or not 1 < run.lines <= 2 * MOST_LOOSE_LINES:
        return run.box.width > width
    return any(line[-1].right - line[0].left > width for line in phrases_by_line(page.phrases(list(run.segments))))


def _as_wrapped_rows(
    page: UprightPage, runs: list[LineRun], upper: _Piece, above: list[LineRun]
) -> list[LineRun] | None:
    """Cells of many lines seldom stand level, but a strip of white still runs between them from rule to rule."""
    lines = sum([run.lines for run in runs])
    if lines > MOST_ROW_LINES and not (len(above) == 1 and above[0].rows):
        return None
    box = enclosing(run.box for run in runs)
    if box.x0 < upper.box.x0 - runs[0].size or box.x1 > upper.box.x1 + runs[0].size:
        return None
    segments = [segment for run in runs for segment in run.segments]
    gutters = find_gutters(page.data, segments, WRAPPED_LINES)
    unbroken = [gutter for gutter in gutters if (gutter.top, gutter.bottom) == (-inf, inf)]
    if all(gutter.width_before <= WIDEST_MARKER or borders_prose(gutter) for gutter in unbroken):
        return None
    return None if _has_caption(page, segments) else [run._replace(rows=max(run.rows, 1)) for run in runs]


def _is_crossed(upper: _Piece, lower: _Piece, pieces: list[_Piece]) -> bool:
    """Tells whether a wider rule lies between two pieces. They are then short rules of different tables."""
    x0, _, x1, top = upper.box
    bottom, wider = lower.box.y0, x1 - x0 + 2 * SAME_END
    return any(
        [top < y < bottom and left < x1 and right > x0 and right - left > wider for (left, y, right, _), _ in pieces]
    )


def _is_tabular(page: UprightPage, chain: list[_Piece], runs: list[LineRun]) -> bool:
    """Tells whether a chain of pieces holds a table: it has a grid, enough rows that are not code, or a caption."""
    if any([piece.grid for piece in chain]):
        return True
    rows = sum([run.rows for run in runs])
    if not rows:
        return False
    if rows < 2 or sum([run.lines for run in runs if run.rows]) < ROWS_AMONG_LINES * sum([run.lines for run in runs]):
        return _is_captioned(page, chain[0], runs)
    is_listing = sum(run.fixed_pitch for run in runs) > FIXED_PITCH * sum(len(run.segments) for run in runs)
    return not is_listing or _is_all_typewritten(page)


def _is_captioned(page: UprightPage, top: _Piece, runs: list[LineRun]) -> bool:
    """Tells whether a table's caption stands above the text, and no caption within it.

    A caption is evidence for a table that has little text, such as one that is left to be filled in.
    """
    if sum([run.lines for run in runs]) < 3:
        return False
    return is_named(page, top.box, runs[0].size) and not _has_caption(page, [run.segments[0] for run in runs])


def is_named(page: UprightPage, box: BBox, em: float) -> bool:
    """Tells whether the caption of a table stands just above the box."""
    above = page.within(BBox(box.x0, box.y0 - CAPTION_REACH * em, box.x1 + box.width, box.y0))
    return any([has_table_label(page.data.text([segment])) for segment in above])


def _has_caption(page: UprightPage, segments: list[int]) -> bool:
    return any([CAPTION_OR_NOTE.match(page.data.text([segment])) for segment in segments])


def _region_of(chain: list[_Piece], groups: list[RuleGroup]) -> Region:
    if len(chain) == 1 and chain[0].grid:
        return Region(chain[0].box, list(chain[0].grid.horizontals), list(chain[0].grid.verticals), True)
    box = enclosing(piece.box for piece in chain)
    return Region(box, *rules_in(box, groups), True)


def rules_in(box: BBox, groups: list[RuleGroup]) -> tuple[list[Rule], list[Rule]]:
    """Returns the horizontal and the vertical rules that reach into the box."""
    x0, y0, x1, y1 = box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1
    near = [group for group in groups if group.box.y0 <= y1 and group.box.y1 >= y0]
    return (
        [r for group in near for r in group.horizontals if y0 <= r.position <= y1 and r.start < x1 and r.end > x0],
        [r for group in near for r in group.verticals if x0 <= r.position <= x1 and r.start < y1 and r.end > y0],
    )


def stream_regions(page: UprightPage, segments: list[int], groups: list[RuleGroup]) -> Iterator[Region]:
    """Yields the regions whose text alone lines up like a table."""
    fewest = max(int(min(page.settings.min_words_vertical, len(segments))), 2)
    is_strict = page.settings.vertical_strategy == "auto"
    runs = [run for column in page_columns(page.data, segments) for run in page.runs(column, fewest)]
    for whole in runs[:MOST_REGIONS]:
        is_vouched_for = not is_strict or _is_announced(page, whole, groups)
        if not (is_vouched_for or _looks_tabular(whole)):
            continue
        is_typewritten = whole.fixed_pitch > FIXED_PITCH * len(whole.segments)
        if is_strict and is_typewritten and not _is_all_typewritten(page):
            continue
        for run in page.runs(_without_strays(page, whole), fewest):
            if is_vouched_for or _looks_tabular(run):
                x0, y0, x1, y1 = run.box
                box = BBox(x0, y0 - run.size / 4, x1, y1 + run.size / 4)
                horizontals, verticals = rules_in(box, groups)
                yield Region(box, horizontals, [] if is_strict else verticals, False, is_typewritten, is_vouched_for)


def _is_announced(page: UprightPage, run: LineRun, groups: list[RuleGroup]) -> bool:
    """Tells whether the run has a caption above it, or starts with a header.

    A header is a line of short names that are aligned with the columns, and are bold or have a rule under them.
    """
    if is_named(page, run.box, run.size):
        return True
    x0, y0, x1, _ = run.box
    names = page.phrases(page.within(BBox(x0, y0, x1, y0 + run.size)))
    if len(names) < 2 or 2 * run.downwards > run.rows or not all(map(_is_name, names)):
        return False
    y = names[-1].baseline
    below = [p for p in page.phrases(page.within(BBox(x0, y, x1, y + WIDEST_STEP * run.size))) if p.middle > y]
    if not (values := [p for p in below if abs(p.left - names[-1].left) < SAME_START * run.size]):
        return False
    if all(name.bold for name in names) and not any(value.bold for value in values):
        return True
    rules, _ = rules_in(BBox(x0, y, x1, min(value.middle for value in values)), groups)
    return any(rule.start < x0 + run.size and rule.end > x1 - run.size for rule in rules)


def _is_name(phrase: Phrase) -> bool:
    is_marker = phrase.text.endswith((".", ")")) and phrase.right - phrase.left <= WIDEST_MARKER * phrase.size
    return phrase.kind == WORDS and phrase.end - phrase.first <= MOST_WORDS_IN_PAIRS and not is_marker


def _is_all_typewritten(page: UprightPage) -> bool:
    """Tells whether nearly all the page has a fixed pitch. On any other page, such text is a listing."""
    segments = list(range(page.data.segment_count))
    return sum(run.fixed_pitch for run in page.runs(segments)) >= TYPEWRITTEN * len(segments)


def _without_strays(page: UprightPage, run: LineRun) -> list[int]:
    """Returns the run's segments, without a first or last row that stands far from the others.

    Such a row is usually a running header or footer, which has gaps too.
    """
    lines = _without_fields(phrases_by_line(page.phrases(list(run.segments))))
    rows = [line[0].baseline for line in lines if len(line) > 1]
    if len(rows) < 3:
        return list(run.segments)
    far = max(STRAY_STEP * run.size, STRAY_RATIO * median_low(b - a for a, b in pairwise(rows)))
    steps = [(below[0].baseline, below[0].baseline - line[0].baseline) for line, below in pairwise(lines)]

    def are_apart(upper: float, lower: float) -> bool:
        """Tells whether two rows are far apart, with no evenly spaced lines filling the room between them."""
        between = [step for y, step in steps if upper < y <= lower]
        widest = max((step for y, step in steps if not upper < y <= lower), default=0)
        return lower - upper > far and (len(between) == 1 or max(between) > min(STRAY_RATIO * widest, far))

    top = rows[1] if are_apart(*rows[:2]) else -inf
    bottom = rows[-2] if are_apart(*rows[-2:]) else inf
    return list({phrase.segment: None for line in lines if top <= line[0].baseline <= bottom for phrase in line})


def _without_fields(lines: list[list[Phrase]]) -> list[list[Phrase]]:
    """Drops the labelled values above a header, such as the date and the number of an invoice."""
    for count, line in enumerate(lines):
        if len(line) > 1 and not is_field(line):
            is_header = len(line) > 2 and all(phrase.kind == WORDS for phrase in line)
            return lines[count:] if is_header else lines
    return lines


def is_field(line: list[Phrase]) -> bool:
    """Tells whether the line consists of labels that end in a colon, each followed by its value."""
    return len(line) % 2 == 0 and all(p.text.endswith((":", "：")) == (i % 2 == 0) for i, p in enumerate(line))


def _looks_tabular(run: LineRun) -> bool:
    """Tells whether a run without a caption or header is a table: its cells are mostly numbers, or short."""
    later_cells = run.cells - run.rows
    if run.numbers >= NUMERIC * later_cells:
        return True
    if run.fixed_pitch > FIXED_PITCH * len(run.segments) or 2 * run.downwards > run.rows:
        return False
    if later_cells < 1.5 * run.rows:
        return run.later_words <= MOST_WORDS_IN_PAIRS * run.rows and not run.long_cells
    return run.later_words <= MOST_WORDS * later_cells or run.long_cells <= run.cells - run.rows
