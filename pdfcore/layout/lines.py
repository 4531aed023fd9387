"""The line model: what a line of text is, and when two pieces of text are on the same one.

A line is the text that shares a baseline. Two pieces share one if their baselines are at most a given shift apart, in
ems of the larger piece, and less than one em of the smaller. The second limit keeps a drop cap or a watermark from
collecting the small lines beside it.

`group_lines` applies this rule in Python. Two kernels take their shift from here: csrc/kernel/stack.c, which groups the
items of a column, and csrc/kernel/line_runs.c, which only counts the lines of a possible table and omits the
second limit.

All coordinates are those of the page turned so that the text reads upright, and mirrored if it reads right to left.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, Protocol, TypeVar

from pdfcore._native._objects import PageData
from pdfcore._native.content import END_OF_LINE
from pdfcore.geometry import Color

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


class Line(NamedTuple):
    """One line of a column, as the engine measures it. With the flag `FLOAT`, it stands in for a table or figure."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    flags: int  # the style flags
    gap: float  # the widest gap between its segments
    font: str
    color: Color | None
    mcid: int | None
    start: int  # its items are `flow[start:end]` of its column
    end: int


class Piece(Protocol):
    """Any text that sits on a baseline."""

    @property
    def baseline(self) -> float: ...

    @property
    def size(self) -> float: ...


_Piece = TypeVar("_Piece", bound=Piece)


def group_lines(pieces: Iterable[_Piece], shift: float) -> Iterator[list[_Piece]]:
    """Yields the pieces of each line. `pieces` must be sorted by baseline, downwards or upwards.

    Each piece is compared with the largest one of the line so far, so that a superscript does not set the baseline.
    """
    line: list[_Piece] = []
    baseline = size = 0.0
    for piece in pieces:
        own_baseline, own_size = piece.baseline, piece.size
        if own_baseline != baseline and line:
            distance = abs(own_baseline - baseline)
            if distance > shift * (size if size > own_size else own_size) or distance >= size or distance >= own_size:
                yield line
                line, size = [], 0.0
        if own_size > size:
            baseline, size = own_baseline, own_size
        line.append(piece)
    if line:
        yield line


def split_flow(flow: list[int]) -> list[list[int]]:
    """Returns the items of each line of a flow, in which a negative mark ends every line."""
    return [list(items) for is_line, items in groupby(flow, (0).__le__) if is_line]


def one_on_each_line(items: Iterable[int]) -> list[int]:
    """Returns a flow in which each item is a line."""
    return [entry for item in items if item >= 0 for entry in (item, END_OF_LINE)]


def page_extent(data: PageData, angle: int) -> tuple[float, float]:
    """Returns the y of the page's top and bottom, in the coordinates of the lines that run at `angle`."""
    width, height = data.width, data.height
    return {90: (-width, 0.0), 180: (-height, 0.0), 270: (0.0, width)}.get(angle, (0.0, height))
