"""Finds the lines that are displayed formulas, and the rows that make one formula."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from pdfcore.layout.math.lines import MathLine
from pdfcore.layout.math.nodes import SCRIPT_RATIO, walk

# In ems.
OFF_CENTRE = 0.8
CENTRED_INDENT = 0.9  # at least
DISPLAY_INDENT = 2.0  # at least, of a formula that is set flush left
SPACE_ABOVE, SPACE_BELOW = 0.3, 0.15  # beyond the page's leading, from which a line is set off
SHORT_SPACE = 0.1  # the same above a formula that is indented
ROW_STEP = 0.5  # beyond the leading, up to which a line is the next row of a formula; TeX adds 0.3
USUAL_LEADING, WIDEST_LEADING = 1.2, 2.5
SHORTEST_PROSE = 10.0
COLUMN_REACH = 20.0  # to the left of a formula, within which a short line of prose is in its column
SAME_PLACE = 0.15

NEIGHBOURS = 8  # lines on each side, among which the margins are sought
LEAST_MATH_SHARE = 0.5  # of the width of a line that has more than a few words
FEW_WORDS, MOST_WORDS = 2, 6  # as in "for all"; and beside a formula that has a number
FEWEST_SIGNS = 3  # of a formula that is displayed without being centred
MOST_COMPARED = 20  # relations at which rows may be aligned

_BULLETS = ("•", "◦", "–")


def leading_of(lines: Sequence[MathLine]) -> float:
    steps = [
        (line.baseline - above.baseline) / line.size
        for above, line in pairwise(lines)
        if abs(line.left - above.left) < DISPLAY_INDENT * line.size
        and above.right - above.left > SHORTEST_PROSE * line.size
    ]
    return median([step for step in steps if 1 <= step < WIDEST_LEADING] or [USUAL_LEADING])


def _has_relation(line: MathLine) -> bool:
    return any([node.kind == "relation" for node in line.row]) and any([node.is_sure for node in walk(line.row)])


def _is_equation(line: MathLine) -> bool:
    """Whether a line with wide gaps is an equation, and no row of a table: its first cells have a relation."""
    second_cell = line.wide_gaps[0][1] if line.wide_gaps else line.right
    start = [node for node in line.row if node.left <= second_cell]
    is_long = len(start) > FEWEST_SIGNS
    has_relation = any([node.kind == "relation" for node in start]) or (is_long and start[0].kind == "operator")
    return has_relation and len(line.words) <= MOST_WORDS and (is_long or start[0].kind != "word")


def _has_display_style(line: MathLine) -> bool:
    """Whether it has a fraction at full size, limits, or a matrix."""
    return any(
        [
            (node.kind == "fraction" and node.size > SCRIPT_RATIO * line.size and len(line.row) > 1)
            or (node.kind == "large" and node.has_limits)
            or (node.kind == "fence" and len(node.parts) > 2)
            for node in line.row
        ]
    )


def _is_mostly_math(line: MathLine) -> bool:
    width = sum([line.row[end - 1].right - line.row[start].left for start, end in line.spans])
    most_words = MOST_WORDS if line.number else FEW_WORDS
    return width >= LEAST_MATH_SHARE * (line.right - line.left) or len(line.words) <= most_words


def _prose_around(lines: Sequence[MathLine], index: int) -> list[MathLine]:
    """Returns the lines of prose that are near this one, in its column."""
    line = lines[index]
    near = [*lines[max(index - NEIGHBOURS, 0) : index], *lines[index + 1 : index + 1 + NEIGHBOURS]]
    near = [other for other in near if other.left < line.right and other.right > line.left - COLUMN_REACH * line.size]
    return [other for other in near if other.row[0].kind == "prose" or len(other.words) > FEW_WORDS]


def _is_centred(line: MathLine, prose: Sequence[MathLine], page_width: float) -> bool:
    """Whether it is in the middle of any line of the prose, or of all together; or without any, of the page."""
    columns = [(other.left, other.right) for other in prose if other.right > line.left]
    columns.append((min(columns)[0], max([right for _, right in columns])) if columns else (0, page_width))
    return any(
        [
            abs(left + right - line.left - line.right) / 2 < OFF_CENTRE * line.size
            and line.left - left > CENTRED_INDENT * line.size
            for left, right in columns
        ]
    )


def _is_display(lines: Sequence[MathLine], index: int, leading: float, page_width: float) -> bool:
    """Whether a line that is mostly mathematics is numbered, centred, or set off by space or an indent."""
    line, above, below = lines[index], lines[index - 1] if index else None, lines[index + 1 : index + 2]
    if line.number or line.row[0].text in _BULLETS:
        return bool(line.number)
    words, size, prose = line.words, line.size, _prose_around(lines, index)
    space_above = line.step_from(above) - leading if above else 1
    has_space_below = not below or below[0].step_from(line) - leading > SPACE_BELOW
    is_flush = any([abs(other.left - line.left) < SAME_PLACE * size for other in prose])
    if not is_flush and (space_above > SPACE_ABOVE or has_space_below) and _is_centred(line, prose, page_width):
        return not (words and words[0] is line.row[0] and line.row[1].kind == "number")  # as in "Figure 2"
    if not line.spans or len(list(walk(line.row))) < FEWEST_SIGNS:
        return False
    starts_with_math = line.spans[0][0] == 0
    if above and above.is_display and space_above < ROW_STEP and not is_flush:
        return starts_with_math or line.left > above.left - DISPLAY_INDENT * size
    margin = min([other.left for other in prose], default=0)
    is_indented = not is_flush and line.left > margin + DISPLAY_INDENT * size
    if not starts_with_math or (words and not is_indented):
        return False
    # After a short line, TeX puts no space above a display.
    is_apart = space_above > SHORT_SPACE or (above is not None and above.right < line.left)
    is_set_off = has_space_below and (space_above > SPACE_ABOVE or (is_indented and is_apart))
    return is_set_off or (not is_flush and _has_display_style(line))


def _rows_of_cells(lines: Sequence[MathLine]) -> set[int]:
    """Returns the indexes of the lines that look like a table, and are not all equations."""
    found: set[int] = set()
    for is_tabular, group in groupby(range(len(lines)), lambda index: lines[index].is_tabular):
        indexes = list(group)
        are_cells = is_tabular and not all([lines[index].number or _is_equation(lines[index]) for index in indexes])
        if are_cells and (len(indexes) > 1 or not _has_display_style(lines[indexes[0]])):
            found.update(indexes)
    return found


def mark_displays(lines: Sequence[MathLine], leading: float, page_width: float) -> None:
    cells = _rows_of_cells(lines)
    beside_cells = set()  # a cell may have a line to itself
    for index, (above, line) in enumerate(pairwise(lines)):
        if (index in cells or index + 1 in cells) and line.step_from(above) < leading + SPACE_ABOVE:
            beside_cells |= {index, index + 1}
    for index, line in enumerate(lines):
        is_cell = line.is_in_table or index in cells or (index in beside_cells and not line.number)
        if not is_cell and (line.spans or _has_relation(line)) and _is_mostly_math(line):
            line.is_display = _is_display(lines, index, leading, page_width)


def _is_next_row(above: MathLine, line: MathLine, leading: float) -> bool:
    is_under = max(line.left - above.right, above.left - line.right) < line.size
    return is_under and line.step_from(above) < leading + ROW_STEP


def group_rows(lines: Sequence[MathLine], leading: float) -> list[list[MathLine]]:
    """Returns the rows of each display. A number ends one, also where it stands by itself beside the rows."""
    groups: list[list[MathLine]] = []
    rows: list[MathLine] = []  # of the display that may go on
    for line in lines:
        if line.is_display and rows and _is_next_row(rows[-1], line, leading):
            rows.append(line)
        elif line.is_display:
            groups.append(rows := [line])
        elif rows and line.is_number:
            is_beside = rows[0].top < line.baseline < rows[-1].bottom + WIDEST_LEADING * line.size
            rows[-1].number = line.row if is_beside else []
        if line.number or not line.is_display:
            rows = []
    return groups


def alignment(rows: Sequence[MathLine]) -> list[int] | None:
    """Returns for each row the index of the node at which the rows are aligned, or None if they are centred."""
    slack = SAME_PLACE * rows[0].size
    relations = [[node.left for node in row.row if node.kind == "relation"] for row in rows]

    def fits(x: float) -> list[int]:
        """For each row, 2 if it has a relation there, and 1 more if it starts no sooner."""
        return [
            2 * any([abs(left - x) < slack for left in lefts]) + (row.left > x - slack)
            for row, lefts in zip(rows, relations, strict=True)
        ]

    best = max([*relations[0], *relations[1]][:MOST_COMPARED], key=lambda x: sum(fits(x)), default=None)
    if best is not None and all(fits(best)):
        return [sum([node.left < best - slack for node in row.row]) for row in rows]
    middles = [(row.left + row.right) / 2 for row in rows]
    return None if max(middles) - min(middles) < 2 * slack else [0] * len(rows)
