"""The lines that formulas are sought in: their gaps, their equation numbers, and whether they are rows of a table."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from pdfcore.geometry import BBox
from pdfcore.layout.math.nodes import ASCENT, DESCENT, Node, main_node, walk
from pdfcore.layout.patterns import LazyPattern

# In ems.
TOUCHING = 0.12
CELL_GAP = 0.95  # at least, between the cells of a table; a quad in a formula is as wide
WIDEST_GAP = 2.6  # in a formula: two quads and the space of a relation
LONE_CELL_GAP = 4.0  # from which one line shows by itself that it has cells
NUMBER_GAP = 0.7  # at least, between a formula and its number; twice that if the number comes first
FARTHEST_ROW = 3.0  # from the next row of a table

MANY_GAPS = 4  # in one line, from which it is a row of cells
MOST_COMPARED_GAPS = 30
SHORTEST_NUMBER, LONGEST_NUMBER = 3, 9  # nodes, with the parentheses
MOST_RULE_LENGTHS = 200  # on a page; only a drawing has more
FULL_SHARE = 0.9  # of the width between rules, from which a line is prose and no cell

_BASELINE = attrgetter("baseline")
_NUMBER = LazyPattern(r"\((?:[A-Z]{0,3}[.-]?\d{1,4}(?:[.\-–]\d{1,3})*\.?[a-z]?[′'∗*]*|[ivx]{1,5}|[∗*⋆†]{1,3})\)")

Span = tuple[int, int]
"""The start and the end of a formula in a line's nodes."""


class MathLine:
    """A row of the page's nodes, less its equation number."""

    def __init__(self, nodes: list[Node]) -> None:
        main = main_node(nodes)
        self.size, self.baseline = main.size, main.baseline
        self.row, self.number = _split_number(nodes, main.size)
        self.left, self.right = min([node.left for node in self.row]), max([node.right for node in self.row])
        self.top, self.bottom = min([node.top for node in nodes]), max([node.bottom for node in nodes])
        self.gaps = [WIDEST_GAP, *_gaps(self.row, main.size), WIDEST_GAP]  # before each node, and after the last
        self.wide_gaps = [
            (self.row[index - 1].right, self.row[index].left)
            for index, gap in enumerate(self.gaps[1:-1], 1)
            if gap > CELL_GAP
        ]
        self.spans: list[Span] = []
        self.is_tabular = False  # it has cells, or so it looks
        self.is_in_table = self.is_display = False

    @property
    def words(self) -> list[Node]:
        """The words outside its formulas."""
        edges = [0, *(edge for span in self.spans for edge in span), len(self.row)]
        outside = [node for start, end in zip(edges[::2], edges[1::2], strict=True) for node in self.row[start:end]]
        return [node for node in outside if node.kind in ("word", "italic", "prose") and len(node.text) > 1]

    @property
    def is_number(self) -> bool:
        """Whether it is nothing but an equation number."""
        return len(self.row) < LONGEST_NUMBER and _is_number(self.row)

    def step_from(self, above: "MathLine") -> float:
        """How far below another line it is, in ems, as if both had only plain letters."""
        if self.baseline <= above.baseline:
            return FARTHEST_ROW
        top = min(self.top, self.baseline - ASCENT * self.size)
        bottom = max(above.bottom, above.baseline + DESCENT * above.size)
        return (top - bottom) / self.size + ASCENT + DESCENT


def _gaps(row: Sequence[Node], size: float) -> list[float]:
    return [(node.left - before.right) / size for before, node in pairwise(row)]


def number_text(nodes: Sequence[Node]) -> str:
    return "".join([node.text for node in walk(nodes)])


def _is_number(nodes: Sequence[Node]) -> bool:
    return nodes[0].text == "(" and _NUMBER.fullmatch(number_text(nodes)) is not None


def _split_number(row: list[Node], size: float) -> tuple[list[Node], list[Node]]:
    for length in range(SHORTEST_NUMBER, min(LONGEST_NUMBER, len(row))):
        if _is_number(row[-length:]) and row[-length].left - row[-length - 1].right > NUMBER_GAP * size:
            return row[:-length], row[-length:]
        if _is_number(row[:length]) and row[length].left - row[length - 1].right > 2 * NUMBER_GAP * size:
            return row[length:], row[:length]
    return row, []


def _share_a_gap(above: MathLine, line: MathLine) -> bool:
    upper, lower = above.wide_gaps[:MOST_COMPARED_GAPS], line.wide_gaps[:MOST_COMPARED_GAPS]
    return any([max(left, start) < min(right, end) for left, right in upper for start, end in lower])


def mark_tabular(lines: Sequence[MathLine]) -> None:
    """Marks the lines whose wide gaps are many, very wide, or those of the next line too."""
    for line in lines:
        widest = max([right - left for left, right in line.wide_gaps], default=0)
        line.is_tabular = len(line.wide_gaps) >= MANY_GAPS or widest > LONE_CELL_GAP * line.size
    for above, line in pairwise(lines):
        if line.wide_gaps and _share_a_gap(above, line) and line.step_from(above) < FARTHEST_ROW:
            above.is_tabular = line.is_tabular = True


def _are_cells(lines: Sequence[MathLine], width: float) -> bool:
    """Whether the lines between two rules are one row, or have cells and no full line of prose."""
    has_prose = any([line.row[0].kind == "prose" and line.right - line.left > FULL_SHARE * width for line in lines])
    return len(lines) == 1 or (not has_prose and any([line.wide_gaps and not line.number for line in lines]))


def mark_tables(lines: Sequence[MathLine], rules: Sequence[BBox], tables: Sequence[BBox]) -> None:
    """Marks the lines in `tables`, and the rows of cells between two rules of one length."""
    by_height = sorted(lines, key=_BASELINE)

    def between(top: float, bottom: float) -> list[MathLine]:
        return by_height[bisect(by_height, top, key=_BASELINE) : bisect(by_height, bottom, key=_BASELINE)]

    found = [line for box in tables for line in between(box.y0, box.y1) if box.x0 < line.right and line.left < box.x1]
    heights = defaultdict(set)
    for rule in rules:
        heights[round(rule.x0), round(rule.x1)].add(rule.y0)
    for (left, right), alike in list(heights.items())[:MOST_RULE_LENGTHS]:
        for top, bottom in pairwise(sorted(alike)):
            inside = [line for line in between(top, bottom) if left - 1 <= line.left and line.right <= right + 1]
            if _are_cells(inside, right - left):
                found += [line for line in inside if not line.number]
    for line in found:
        line.is_in_table = line.is_tabular = True
