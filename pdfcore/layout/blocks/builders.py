"""The records that the finder works on: lines, columns, and the builders of blocks."""

from typing import NamedTuple

from pdfcore.blocks import Block, Kind
from pdfcore.layout.lines import Line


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
