"""The records that the finder works on: lines, columns, and the builders of blocks."""

from typing import NamedTuple

from pdfcore.blocks import Block, Kind
from pdfcore.geometry import Color

# How a line looks; see csrc/python/blocks.h. The first six are also the styles of a run.
BOLD, ITALIC, CODE, STRUCK, RAISED, LOWERED = 1, 2, 4, 8, 16, 32
UNDERLINED, ARTIFACT, OPENS_BOLD, OPENS_RAISED, OPENS_CODE, FLOAT = 64, 128, 256, 512, 1024, 2048
RUN_FLAGS = BOLD | ITALIC | CODE | STRUCK | RAISED | LOWERED


class Line(NamedTuple):
    """A line, or a table or figure. It is upright, and mirrored on a page that reads from right to left."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    flags: int
    gap: float  # the widest between its segments
    font: str
    color: Color | None
    mcid: int | None
    start: int  # its items are `flow[start:end]` of its column
    end: int


class Column(NamedTuple):
    flow: list[int]
    lines: list[Line]
    angle: int
    hidden: bool


class Float(NamedTuple):
    """A table or a figure: a finished block, which takes its place in the order as a box."""

    block: Block
    flow: list[int]
    angle: int
    font_size: float


class BlockBuilder:
    """Lines that belong together, on their way to being a block."""

    __slots__ = ("breaks", "column", "edge", "is_ruled", "kind", "level", "lines", "marker")

    def __init__(self, kind: Kind, line: Line, column: Column, edge: float, marker: str = "") -> None:
        self.kind = kind
        self.lines = [line]
        self.column = column
        self.edge = edge  # the right one of the column's text
        self.marker = marker  # with the space after it
        self.level = 0
        self.is_ruled = False  # a heading between two rules
        self.breaks: tuple[int, ...] = ()  # the lines before which the author broke the line

    @property
    def text(self) -> str:
        lines = self.lines
        return lines[0].text if len(lines) == 1 else " ".join([line.text for line in lines])
