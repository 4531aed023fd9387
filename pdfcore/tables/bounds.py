"""Corrects the bounds of a table: without a title or note in its frame, and with the rows that lie past its rules."""

from bisect import bisect
from itertools import pairwise
from math import inf
from statistics import median

from pdfcore.geometry import BBox
from pdfcore.tables.cells import Area
from pdfcore.tables.columns import OVERHANG, cut_where_aligned
from pdfcore.tables.grid import Grid
from pdfcore.tables.regions import CAPTION, Region
from pdfcore.tables.sheet import LINE_SHIFT, LONG_CELL, MOST_LOOSE_LINES, NUMBER, Phrase, Sheet, into_lines

# In ems.
NEAR = 1.6  # from a table's edge to the middle of a line that may be its next row
SIDE_REACH = 1.5  # that such a line may stick out at the sides
PADDING = 0.7  # from the middle of a line to the edge of its row

SAME_SIZE = 0.8  # smaller text under a table is its notes
LEVEL_LABELS = 0.7  # share of the rows that need a label beside them


def corrected_box(sheet: Sheet, region: Region, grid: Grid, others: list[BBox]) -> BBox:
    """`others` are the places of other tables."""
    x0, y0, x1, y1 = grid.box
    top, bottom = _without_captions(grid)
    phrases = [phrase for cell in grid.cells for phrase in cell.phrases]
    em = median([phrase.size for phrase in phrases[:: 1 + len(phrases) // 16]])
    if region.is_marked and (left := _labels_edge(sheet, grid, others)) < x0:
        return BBox(left, top, x1, bottom)
    is_boxed = grid.is_boxed
    reach = SIDE_REACH * em
    if top == y0 and sheet.within(BBox(x0, y0 - NEAR * em, x1, y0)):
        lines = _lines_in(sheet, BBox(x0 - reach, y0 - 4 * NEAR * em, x1 + reach, y0), others)[::-1]
        if not region.is_marked and lines:
            lines[0] = cut_where_aligned(sheet, lines[0], phrases, grid.xs[1:-1])
        taken = _further_rows(lines, grid, y0, em, is_boxed, headings=not region.is_marked)
        top = min([y0, *(phrase.middle - PADDING * phrase.size for phrase in taken)])
        x0, x1 = min([x0, *(phrase.left for phrase in taken)]), max([x1, *(phrase.right for phrase in taken)])
    if bottom == y1 and region.is_marked and sheet.within(BBox(x0, y1, x1, y1 + NEAR * em)):
        lines = _lines_in(sheet, BBox(x0 - reach, y1, x1 + reach, inf), others)
        taken = _further_rows(lines, grid, y1, em, is_boxed, headings=False)
        bottom = max([y1, *(phrase.middle + PADDING * phrase.size for phrase in taken)])
    return BBox(x0, top, x1, bottom)


def _without_captions(grid: Grid) -> tuple[float, float]:
    def is_caption(cell: Area) -> bool:
        is_whole_row = cell.first == 0 and cell.last == len(grid.xs) - 2 and len(grid.ys) > 3
        return is_whole_row and any(CAPTION.match(phrase.text) for phrase in cell.phrases)

    first, last = grid.cells[0], grid.cells[-1]
    return grid.ys[first.bottom + 1 if is_caption(first) else 0], grid.ys[last.top if is_caption(last) else -1]


def _lines_in(sheet: Sheet, box: BBox, others: list[BBox]) -> list[list[Phrase]]:
    phrases = sheet.phrases(sheet.free(sheet.within(box)))
    near = [other for other in others if other.overlap(box)]
    return into_lines(phrase for phrase in phrases if not any(o.contains((phrase.left, phrase.middle)) for o in near))


def _further_rows(
    lines: list[list[Phrase]], grid: Grid, edge: float, em: float, is_boxed: bool, headings: bool
) -> list[Phrase]:
    """The phrases of the lines, in order from the table's `edge`, that carry on its columns."""
    xs = grid.xs[1:-1]
    fewest = max(3 if is_boxed else 2, (len(xs) + 1) / 2)
    reach = max(NEAR * em, median(b - a for a, b in pairwise(grid.ys)) if not is_boxed else 0)
    taken: list[Phrase] = []
    loose: list[list[Phrase]] = []
    for line in lines:
        first = line[0]
        if abs(first.middle - edge) > min(reach, 2 * NEAR * em) or CAPTION.match(first.text):
            break
        if not SAME_SIZE * em <= first.size <= em / SAME_SIZE**2:
            break
        right = (
            line[-1].left if headings else line[-1].right - SIDE_REACH * em
        )  # a heading may be wider than its column
        if first.left < grid.xs[0] - SIDE_REACH * em or right > grid.xs[-1]:
            break
        spans = [(bisect(xs, p.left + OVERHANG * em), bisect(xs, p.right - OVERHANG * em)) for p in line]
        plain = {start for start, end in spans if start == end}
        is_heading = headings and spans[0][0] > 0 and first.left > xs[0] and first.right - first.left < LONG_CELL * em
        if is_heading or (len(plain) >= fewest and len(spans) - len(plain) <= len(plain) / 3):
            taken += [phrase for some in (*loose, line) for phrase in some]
            loose = []
        elif len(plain) == len(spans) and len(loose) < MOST_LOOSE_LINES and not is_boxed:
            loose.append(line)
        else:
            break
        edge = first.middle + (PADDING if first.middle > edge else -PADDING) * em
    return taken


def _labels_edge(sheet: Sheet, grid: Grid, others: list[BBox]) -> float:
    """Accounts have rules over their figures alone. Returns where the labels beside those start."""
    x0, y0, _, y1 = grid.box
    firsts = [
        cell.phrases[-1] for cell in grid.cells if cell.first == 0 and cell.phrases and cell.top >= grid.header_rows
    ]
    if len(firsts) < 2 or sum(phrase.kind == NUMBER for phrase in firsts) < LEVEL_LABELS * len(firsts):
        return x0
    beside = [line[-1] for line in _lines_in(sheet, BBox(-inf, y0, x0, y1), others)]
    baselines = [phrase.baseline for phrase in beside]
    labels = []
    for figure in firsts:
        index = bisect(baselines, figure.baseline + LINE_SHIFT * figure.size / 4) - 1
        if index >= 0 and figure.baseline - baselines[index] < LINE_SHIFT * figure.size / 4:
            labels.append(beside[index])
    widest = max((label.right - label.left for label in labels), default=0)
    full_lines = sum(label.right - label.left > max(0.85 * widest, LONG_CELL * label.size) for label in labels)
    if len(labels) < LEVEL_LABELS * len(firsts) or 2 * full_lines > len(labels):
        return x0
    return min(label.left for label in labels)
