"""Cuts a page into the columns that are read one after another.

A strip of white between texts may part two columns, or two cells of a row. Two things tell them apart: whether the
producer drew one side before the other, and whether both sides look like running text.
"""

from pdfcore._native._objects import PageData
from pdfcore.limits import Deadline

NARROWEST_GUTTER = 0.6  # ems; less is a stretched space
# A line of running text nearly fills its column, with a few words or, in scripts without spaces, many characters.
FULL_LINE_SHARE, FULL_LINE_EMS, FULL_LINE_WORDS = 0.75, 10.0, 3
PROSE_FULL_LINES = 0.6  # of all lines; the rest are headings and the ends of paragraphs
PROSE_LINES = 3  # on each side; fewer may as well be a table with long cells
MANY_PROSE_LINES = 10  # so many full lines are prose among any number of short ones, unless they stand in rows
PROSE_WIDTH_RATIO = 2.3  # a column may stand beside one of double width; labels and their explanations differ more
NARROW_CELL_EMS = 6.0  # numbers, bullets and short labels belong to the line beside them
ALIGNED_LINES = 0.9  # of the shorter side, for it to be one cell of each row
CROSSINGS_IN_COLUMNS = 2  # the step to the next column, and one for a header or a float
CROSSINGS_IN_ROWS = 1 / 3  # of the lines; a producer that crosses so often draws row by row
# White across both columns ends them if it is this wide, or cuts off no more than a header or footer.
SECTION_GAP_EMS, FURNITURE_GAP_EMS, FURNITURE_ITEMS = 2.5, 1.2, 3
DEEPEST_CUT = 40  # real pages need under twenty cuts within cuts; this bounds the time on others
MOST_WORK = 10_000_000  # visits to an item: a dense form takes a hundredth; what is still uncut then reads across

# How sure the evidence makes us that a gutter parts columns; `boxes_flow` says how sure is enough.
DRAWN_APART, BOTH_PROSE, UNCLEAR, CELLS = 0.9, 0.7, 0.3, 0.1

_GUTTER_SETTINGS = (NARROWEST_GUTTER, FULL_LINE_SHARE, FULL_LINE_EMS, FULL_LINE_WORDS)

_Place = tuple[float, float, float]  # a gutter's x, top and bottom


def _section_ends(data: PageData, items: list[int], place: _Place, by_rows: bool) -> tuple[float, ...]:
    """The heights at which the columns beside a gutter end, and others begin."""
    crosscuts = data.crosscuts(items, *place, 0 if by_rows else FURNITURE_GAP_EMS)
    if by_rows and len(gaps := [cut[1] for cut in crosscuts]) > 1 and max(gaps) < min(gaps) + FURNITURE_GAP_EMS / 2:
        return ()  # widely spaced lines are no sections
    heights = []
    for y, gap, above, below, returns in crosscuts:
        is_edge = above <= FURNITURE_ITEMS < below / 2 or below <= FURNITURE_ITEMS < above / 2
        if gap >= (FURNITURE_GAP_EMS if is_edge else SECTION_GAP_EMS) or (returns and not by_rows):
            heights.append(y)
    return tuple(heights)


def _cut(data: PageData, items: list[int], boxes_flow: float) -> list[list[int]] | None:
    """The parts that the tallest real gutter makes of the items, in reading order."""
    candidates = []
    for gutter in data.gutters(items, _GUTTER_SETTINGS):
        height, lines, full, full_share, narrower, ratio, aligned, crossings, level_crossings, x, top, bottom = gutter
        is_aligned = aligned >= ALIGNED_LINES * lines
        is_full = full_share >= PROSE_FULL_LINES or (full >= MANY_PROSE_LINES and not is_aligned)
        is_prose = is_full and full >= PROSE_LINES and ratio < PROSE_WIDTH_RATIO
        # A producer that draws prose from top to bottom crosses at every line, whether or not the baselines agree.
        steps = crossings - CROSSINGS_IN_COLUMNS if is_prose else 0
        by_rows = level_crossings > CROSSINGS_IN_ROWS * lines or steps > CROSSINGS_IN_ROWS * lines
        if by_rows:
            certainty = BOTH_PROSE if is_prose else CELLS
        else:
            certainty = UNCLEAR if is_aligned and narrower < NARROW_CELL_EMS else DRAWN_APART
        if certainty > 1 - boxes_flow:
            is_table = crossings > CROSSINGS_IN_COLUMNS and not by_rows and not is_prose
            candidates.append((-height, (x, top, bottom), by_rows, is_table))
    candidates.sort()
    for _, place, by_rows, is_table in candidates:
        if data.work > MOST_WORK:
            break
        if boxes_flow < 1 and (heights := _section_ends(data, items, place, by_rows)):
            return data.slice(items, heights)
        if boxes_flow == 1 or not is_table:  # a table whose rows cannot be cut apart still reads best across
            return data.split(items, *place)
    return None


def find_columns(data: PageData, items: list[int], boxes_flow: float, deadline: Deadline) -> list[list[int]]:
    """Divides items that run one way into parts that hold no columns, in reading order."""
    columns = []
    pending = [(items, 0)]
    while pending:
        part, depth = pending.pop()
        deadline.check()
        parts = (
            _cut(data, part, boxes_flow) if len(part) > 2 and depth < DEEPEST_CUT and data.work < MOST_WORK else None
        )
        if parts is None:
            columns.append(part)
        else:
            pending += [(smaller, depth + 1) for smaller in reversed(parts) if smaller]
    return columns
