"""Corrects the bounds of a table: drops a caption or note inside its frame, and adds the rows beyond its rules."""

from bisect import bisect
from itertools import pairwise
from math import inf
from statistics import median

from pdfcore.geometry import BBox
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.patterns import CAPTION_OR_NOTE
from pdfcore.layout.tables.cells import Area
from pdfcore.layout.tables.columns import OVERHANG, cut_where_aligned
from pdfcore.layout.tables.grid import Grid
from pdfcore.layout.tables.regions import Region, is_field
from pdfcore.layout.tables.typed_rules import is_typed_rule
from pdfcore.layout.tables.upright_page import (
    LONG_CELL,
    MOST_LOOSE_LINES,
    NUMBER,
    WORDS,
    Phrase,
    UprightPage,
    phrases_by_line,
)

# In ems.
NEAR = 1.6  # the most from a table's edge to the middle of a line that may be its next row
SIDE_REACH = 1.5  # how far such a line may stick out at the sides
LEADING = 1.35  # the widest step between the lines of one cell
PADDING = 0.7  # the distance from the middle of a line to the edge of its row

SAME_SIZE = 0.8  # smaller text under a table is its notes
LEVEL_LABELS = 0.7  # share of the rows that need a label beside them


def corrected_box(page: UprightPage, region: Region, grid: Grid, others: list[BBox]) -> BBox:
    """Returns the box that the table should have. `others` are the boxes of other tables, which it stays out of."""
    x0, y0, x1, y1 = grid.box
    top, bottom = _without_captions(grid)
    phrases = [phrase for cell in grid.cells for phrase in cell.phrases]
    em = median([phrase.size for phrase in phrases[:: 1 + len(phrases) // 16]])
    if region.is_lattice and (left := _labels_edge(page, grid, others)) < x0:
        return BBox(left, top, x1, bottom)
    reach = SIDE_REACH * em
    if top == y0 and page.within(BBox(x0, y0 - NEAR * em, x1, y0)):
        lines = _lines_in(page, BBox(x0 - reach, y0 - 4 * NEAR * em, x1 + reach, y0), others)[::-1]
        if not region.is_lattice and lines:
            lines[0] = cut_where_aligned(page, lines[0], phrases, grid.xs[1:-1])
        taken = _further_rows(lines, grid, y0, em, is_open=not region.is_lattice)
        top = min([y0, *(phrase.middle - PADDING * phrase.size for phrase in taken)])
        x0, x1 = min([x0, *(phrase.left for phrase in taken)]), max([x1, *(phrase.right for phrase in taken)])
    if bottom == y1 and page.within(BBox(x0, y1, x1, y1 + NEAR * em)):
        lines = _lines_in(page, BBox(x0 - reach, y1, x1 + reach, inf), others)
        is_ruled_off = region.is_lattice or (bool(lines) and is_typed_rule(lines[0]))
        taken = _further_rows(lines, grid, y1, em, is_open=False) if is_ruled_off else []
        if taken or not is_ruled_off:
            taken += _rest_of_cells(lines, grid, max(phrase.baseline for phrase in taken or phrases))
        bottom = max([y1, *(phrase.middle + PADDING * phrase.size for phrase in taken)])
    return BBox(x0, top, x1, bottom)


def _without_captions(grid: Grid) -> tuple[float, float]:
    """Returns the grid's top and bottom, without a first or last row that is a caption or a note."""

    def is_caption(cell: Area) -> bool:
        is_whole_row = cell.first == 0 and cell.last == len(grid.xs) - 2 and len(grid.ys) > 3
        return is_whole_row and any(CAPTION_OR_NOTE.match(phrase.text) for phrase in cell.phrases)

    first, last = grid.cells[0], grid.cells[-1]
    return grid.ys[first.bottom + 1 if is_caption(first) else 0], grid.ys[last.top if is_caption(last) else -1]


def _lines_in(page: UprightPage, box: BBox, others: list[BBox]) -> list[list[Phrase]]:
    """Returns the lines in the box, without the text of other tables."""
    phrases = page.phrases(page.free(page.within(box)))
    near = [other for other in others if other.overlap(box)]
    return phrases_by_line(
        phrase for phrase in phrases if not any(o.contains((phrase.left, phrase.middle)) for o in near)
    )


def _further_rows(lines: list[list[Phrase]], grid: Grid, edge: float, em: float, is_open: bool) -> list[Phrase]:
    """Returns the phrases of the lines that continue the table's columns beyond `edge`.

    `lines` are sorted from that edge outwards. `is_open` means that the edge is the top and has no rule, so that any
    short heading over the columns belongs to the table.
    """
    xs, is_boxed = grid.xs[1:-1], grid.is_boxed
    ends, starts = (xs, xs) if grid.ruled_columns else _gutter_sides(grid)
    fewest = max(3 if is_boxed else 2, (len(xs) + 1) / 2)
    reach = max(NEAR * em, median(b - a for a, b in pairwise(grid.ys)) if not is_boxed else 0)
    taken: list[Phrase] = []
    loose: list[list[Phrase]] = []
    for line in lines:
        first = line[0]
        if abs(first.middle - edge) > min(reach, 2 * NEAR * em) or CAPTION_OR_NOTE.match(first.text):
            break
        if not SAME_SIZE * em <= first.size <= em / SAME_SIZE**2:
            break
        if first.middle < edge and grid.header_rows and is_field(line):
            break
        # A heading may be wider than its column.
        right = line[-1].left if is_open else line[-1].right - SIDE_REACH * em
        if first.left < grid.xs[0] - SIDE_REACH * em or right > grid.xs[-1]:
            break
        narrow = [p for p in line if bisect(ends, p.left + OVERHANG * em) >= bisect(starts, p.right - OVERHANG * em)]
        filled = len({bisect(xs, (phrase.left + phrase.right) / 2) for phrase in narrow})
        is_row = filled >= fewest and len(line) - filled <= filled / 3
        if first.middle < edge:
            is_row |= _is_heading(first, xs[0]) if is_open else bool(taken) and len(line) > 1 and not is_boxed
        elif filled == len(line) > 1 and not is_boxed:
            is_row |= _is_total(line[-1], grid)
        if is_row or (is_typed_rule(line) and not (loose or is_boxed)):
            taken += [phrase for some in (*loose, line) for phrase in some]
            loose = []
        elif (filled == len(line) or is_typed_rule(line)) and len(loose) < MOST_LOOSE_LINES and not is_boxed:
            loose.append(line)
        else:
            break
        edge = first.middle + (PADDING if first.middle > edge else -PADDING) * em
    return taken


def _is_heading(phrase: Phrase, labels_end: float) -> bool:
    ends_caption = phrase.text[0].islower() and phrase.text.endswith(".")
    return phrase.left > labels_end and phrase.right - phrase.left < LONG_CELL * phrase.size and not ends_caption


def _is_total(number: Phrase, grid: Grid) -> bool:
    """Tells whether the phrase is a number that is right-aligned with the numbers above it."""
    above = [cell.phrases[-1] for cell in grid.cells[-2 * len(grid.xs) :] if cell.phrases]
    ends = [phrase.right for phrase in above if phrase.kind == NUMBER]
    return number.kind == NUMBER and any(abs(end - number.right) < OVERHANG * number.size for end in ends)


def _rest_of_cells(lines: list[list[Phrase]], grid: Grid, baseline: float) -> list[Phrase]:
    """Returns the phrases that continue the cells of a last row that no rule closes. The row ends at `baseline`."""
    xs = grid.xs[1:-1]
    taken: list[Phrase] = []
    for line in lines:
        if (step := (line[0].baseline - baseline) / line[0].size) <= CROSS_COLUMN_SHIFT:
            continue
        goes_on = all(p.text[0].islower() or (p.kind == WORDS and p.left > xs[0]) for p in line)
        if step > LEADING or not goes_on or any(bisect(xs, p.left) != bisect(xs, p.right) for p in line):
            break
        taken += line
        baseline = line[0].baseline
    return taken


def _gutter_sides(grid: Grid) -> tuple[list[float], list[float]]:
    """Returns, for each inner border, where the text before it ends and where the text after it starts.

    A heading may reach into the white between the two.
    """
    ends, starts = grid.xs[:-2], grid.xs[2:]
    for cell in grid.cells:
        for phrase in cell.phrases:
            if cell.last < len(ends):
                ends[cell.last] = max(ends[cell.last], min(phrase.right, grid.xs[cell.last + 1]))
            if cell.first:
                starts[cell.first - 1] = min(starts[cell.first - 1], max(phrase.left, grid.xs[cell.first]))
    return ends, starts


def _labels_edge(page: UprightPage, grid: Grid, others: list[BBox]) -> float:
    """Returns the table's left edge, moved out to include the labels that stand beside its rows.

    Financial statements often have rules over their numbers alone.
    """
    x0, y0, _, y1 = grid.box
    firsts = [
        cell.phrases[-1] for cell in grid.cells if cell.first == 0 and cell.phrases and cell.top >= grid.header_rows
    ]
    if len(firsts) < 2 or sum(phrase.kind == NUMBER for phrase in firsts) < LEVEL_LABELS * len(firsts):
        return x0
    beside = [line[-1] for line in _lines_in(page, BBox(-inf, y0, x0, y1), others)]
    baselines = [phrase.baseline for phrase in beside]
    labels = []
    for number in firsts:
        index = bisect(baselines, number.baseline + CROSS_COLUMN_SHIFT * number.size / 4) - 1
        if index >= 0 and number.baseline - baselines[index] < CROSS_COLUMN_SHIFT * number.size / 4:
            labels.append(beside[index])
    widest = max((label.right - label.left for label in labels), default=0)
    full_lines = sum(label.right - label.left > max(0.85 * widest, LONG_CELL * label.size) for label in labels)
    if len(labels) < LEVEL_LABELS * len(firsts) or 2 * full_lines > len(labels):
        return x0
    return min(label.left for label in labels)
