"""The line model: what a line of text is, and when two pieces of text are on the same one.

A line is the text that shares a baseline. Two pieces share one if their baselines are at most a given shift apart, in
ems of the larger piece, and less than one em of the smaller. The second limit keeps a drop cap or a watermark from
collecting the small lines beside it.

Three kernels take their shift from here: csrc/kernel/stack.c, which groups the items of a column,
csrc/kernel/line_pairs.c, which groups the lines of a margin across columns, and csrc/kernel/line_runs.c, which only
counts the lines of a possible table and omits the second limit.

All coordinates are those of the page turned so that the text reads upright, and mirrored if it reads right to left.
"""

from collections.abc import Iterable
from itertools import groupby

from pdfcore._native._objects import Line as Line
from pdfcore._native._objects import PageData
from pdfcore._native.content import END_OF_LINE

# The largest shift between the baselines of one line, in ems.
LINE_SHIFT = 0.5  # within a column: enough for a superscript
# Across columns, as between the cells of a table or the parts of a header. Columns may be out of step by half a line,
# as where a cell is centred beside a wrapped one, and `LINE_SHIFT` would then merge their lines.
CROSS_COLUMN_SHIFT = 0.4

# The style flags of a line; see csrc/kernel/span_flags.h. The first six are also the styles of a run.
BOLD, ITALIC, CODE, STRUCK, RAISED, LOWERED = 1, 2, 4, 8, 16, 32
UNDERLINED, ARTIFACT, OPENS_BOLD, OPENS_RAISED, OPENS_CODE, FLOAT = 64, 128, 256, 512, 1024, 2048
OPENS_SYMBOL = 4096
DISPLAY = 8192  # set in Python, on the stand-in of a displayed formula
RUN_FLAGS = BOLD | ITALIC | CODE | STRUCK | RAISED | LOWERED

# The flags for how a line's text starts and ends; see csrc/kernel/lines.h. One with MAY tells whether some patterns
# are worth trying.
OPENS_LOWER, OPENS_INITIAL, MAY_OPEN_MARKER, MAY_OPEN_NUMBER, MAY_OPEN_LABEL = (1 << bit for bit in range(14, 19))
MAY_BE_RULE, MAY_END_NUMBER, ENDS_LEADER, ENDS_KEYWORD = (1 << bit for bit in range(19, 23))
ENDS_PUNCTUATION, ENDS_DIGIT, OPENS_ASTRAL = (1 << bit for bit in range(23, 26))


def split_flow(flow: list[int]) -> list[list[int]]:
    """Returns the items of each line of a flow, in which a negative mark ends every line."""
    return [list(items) for is_line, items in groupby(flow, (0).__le__) if is_line]


def one_on_each_line(items: Iterable[int]) -> list[int]:
    """Returns a flow in which each item is a line."""
    return [entry for item in items if item >= 0 for entry in (item, END_OF_LINE)]


def page_extent(data: PageData, angle: int) -> tuple[float, float]:
    """Returns the y of the page's top and bottom, in the coordinates of the lines that run at `angle`."""
    if angle == 90:
        return -data.width, 0.0
    if angle == 180:
        return -data.height, 0.0
    return 0.0, data.width if angle == 270 else data.height
