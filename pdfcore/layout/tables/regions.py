"""Makes the regions of a page that may hold a table, from spans of lines or from drawn grids."""

from collections.abc import Iterable, Sequence
from math import inf
from operator import attrgetter
from typing import NamedTuple

from pdfcore._native import _objects
from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.patterns import has_table_label
from pdfcore.layout.tables.upright_page import NUMBER, Rule, RuleGroup, Sides, Span, UprightPage

MOST_REGIONS = 300  # stacks of rules or tables on a page; more is a drawing, and each costs a pass over the page
SAME_END = 6.0  # points between the ends of rules that belong to one table
LOWEST_GRID = 8.0  # points
RULE_REACH = 1.0  # points outside a box at which a rule is still in it

# In ems.
PADDING = 0.7  # from the middle of a line to the edge of its row
WIDEST_MARGIN = 3.0  # from the middle of a line to the rule that bounds it
CAPTION_REACH = 5.0  # above a table
WIDEST_HEADER_STEP = 2.0  # from the header to the first row
TALLEST_TITLE_BAR = 4.5  # two lines in a larger size
SAME_TAB = 0.1  # between edges that were set at one tab

FEWEST_ALIGNED_HEADINGS = 3  # fewer may start over their columns by chance
BOUNDING_RULE = 0.5  # share of a table's width; a shorter rule does not bound it

GRID_SETTINGS = LOWEST_GRID, SAME_END
_VERTICALS = attrgetter("verticals")
_new = tuple.__new__  # four times as quick as calling a record's class


class Region(NamedTuple):
    """A part of a page that may hold a table, with the rules inside it."""

    box: BBox
    horizontals: list[Rule]
    verticals: list[Rule]
    is_lattice: bool
    """Whether rules bound it."""
    header_end: float = -inf
    """The y above which its lines are the header."""
    score: float = 0
    """The model's log-odds that it is a table."""
    needs_header: bool = False
    """Whether it is a table only if its header names all its columns."""


def grids_among(groups: list[RuleGroup]) -> list[RuleGroup]:
    """Returns the groups that have some height, and a rule between columns."""
    return _objects.ruled_grids(groups, GRID_SETTINGS)


def has_inner_rule(box: BBox, verticals: Iterable[Rule]) -> bool:
    return _objects.has_inner_rule(verticals, box.x0 + SAME_END, box.x1 - SAME_END)


def grid_region(group: RuleGroup) -> Region:
    return Region(group.box, list(group.horizontals), list(group.verticals), True)


def is_named(page: UprightPage, box: BBox, em: float) -> bool:
    """Tells whether the caption of a table stands just above the box."""
    above = page.within((box.x0, box.y0 - CAPTION_REACH * em, box.x1 + box.width, box.y0))
    return any([has_table_label(page.data.text([segment])) for segment in above])


def rules_in(box: Sides, groups: list[RuleGroup]) -> tuple[list[Rule], list[Rule]]:
    """Returns the horizontal and the vertical rules that reach into the box."""
    return _objects.rules_in(box, groups, RULE_REACH, RULE_REACH)


def without_breaks_in_grids(spans: list[Span], groups: list[RuleGroup]) -> list[Span]:
    """Joins each span without a header to the one before it, if a rule between their columns runs through both."""
    joined = spans[:1]
    for span in spans[1:]:
        last = joined[-1]
        if not groups or not span.header_end < span.box.y0:
            joined.append(span)
            continue
        box = enclosing([last.box, span.box])
        verticals = rules_in(box, groups)[1]
        if has_inner_rule(box, [rule for rule in verticals if rule.start < last.box.y1 and rule.end > span.box.y0]):
            joined[-1] = last._replace(box=box, below=span.below, rows=last.rows + span.rows)
        else:
            joined.append(span)
    return joined


def span_region(span: Span, spans: Sequence[Span], groups: list[RuleGroup], width: BBox | None) -> Region:
    """Returns the region of one of a strip's `spans`: out to the rules that bound it, and as wide as `width`."""
    (x0, first, x1, last), header_end, line_above, line_below, em, _, score = span
    before, after = -inf, inf
    for other in spans:
        _, top, _, bottom = other.box
        if before < bottom < first:
            before = bottom
        if last < top < after:
            after = top
    rules = rules_in((x0, line_above, x1, line_below), groups)
    left, right = (max(x0, width.x0), min(x1, width.x1)) if width else (x0, x1)
    above, below, start, end = _objects.bounding_rules(rules, span.box, left, right, BOUNDING_RULE)
    top, has_top = _edge(-first, -line_above, -before, -above, -start, em)
    bottom, has_bottom = _edge(last, line_below, after, below, end, em)
    is_in_grid = start < inf
    if width and is_in_grid and width.y0 <= first and last <= width.y1:
        x0, x1 = width.x0, width.x1  # text may run out of a grid
    elif width:
        x0, x1 = min(x0, width.x0), max(x1, width.x1)
    box = _new(BBox, (x0, -top, x1, bottom))
    horizontals, verticals = _objects.rules_in(box, groups, RULE_REACH, -em / 2)
    return _new(Region, (box, horizontals, verticals, has_top or has_bottom or is_in_grid, header_end, score, False))


def with_tight_header(page: UprightPage, region: Region, span: Span) -> Region:
    """Adds the line above a span to its region as the header, if a word of it starts where each column does.

    Headings that fill their columns are one space apart, and so look like a title.
    """
    box, em = region.box, span.size
    if span.box.y0 - span.above > WIDEST_HEADER_STEP * em:
        return region
    first_row = page.phrases(page.within((box.x0, box.y0, box.x1, span.box.y0 + em / 2)))
    if len(first_row) < FEWEST_ALIGNED_HEADINGS:
        return region
    line = page.free_within((box.x0, span.above - em / 2, box.x1, span.above + em / 2))
    words = page.words(line)
    if not all(any(abs(word.left - cell.left) < SAME_TAB * em for word in words) for cell in first_row):
        return region
    if any(word.kind == NUMBER or not word.bold for word in words):
        return region
    box = BBox(box.x0, span.above - PADDING * em, max(box.x1, *[word.right for word in words]), box.y1)
    return region._replace(box=box, header_end=(span.above + span.box.y0) / 2)


def with_title_bar(page: UprightPage, region: Region, groups: list[RuleGroup], em: float) -> Region:
    """Adds the boxed or shaded title that is drawn as the region's first row."""
    x0, y0, x1, y1 = region.box
    for (left, top, right, bottom), _, _ in filter(_VERTICALS, groups):
        is_above = y0 - TALLEST_TITLE_BAR * em < top < y0 - em and bottom > y0 - 1
        if is_above and abs(left - x0) < SAME_END and abs(right - x1) < SAME_END:
            title = page.within((x0, top, x1, y0))
            if title and page.free(title) == title and not is_named(page, region.box, em):
                box = BBox(x0, top, x1, y1)
                return region._replace(box=box, horizontals=rules_in(box, groups)[0])
    return region


def _edge(
    line: float, next_line: float, next_table: float, rule: float, vertical_end: float, em: float
) -> tuple[float, bool]:
    """Returns where a table ends beyond its last `line`, and whether a rule ends it. All places grow outwards.

    `rule` is the nearest long one beyond the line, and `vertical_end` is as far as the rules through the line go.
    """
    is_in_grid = vertical_end > -inf
    if is_in_grid and vertical_end < next_table:  # a grid goes on as far as its columns, or up to the next table
        return vertical_end, True
    if rule < next_table and (is_in_grid or rule < min(next_line, line + WIDEST_MARGIN * em)):
        return rule, True
    return min(line + PADDING * em, (line + next_line) / 2), False
