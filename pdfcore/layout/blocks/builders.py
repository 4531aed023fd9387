"""The records that blocks are built from: columns of lines, floats, and the builder of one block."""

from typing import Literal, NamedTuple

from pdfcore.blocks import Block, Kind
from pdfcore.layout.lines import Line

Side = Literal["header", "footer"]


class EdgeText(NamedTuple):
    """The segments at one edge of a page that look like furniture."""

    side: Side
    scores: dict[int, float]  # log-odds, by item


class Column(NamedTuple):
    """A part of a page that is read from top to bottom."""

    flow: list[int]
    lines: list[Line]
    angle: int
    hidden: bool
    edge_text: EdgeText | None = None  # what it was made of, if it looks like furniture


class Float(NamedTuple):
    """A table or a figure. Its block is finished, and a box stands in for it in the reading order."""

    block: Block
    flow: list[int]
    angle: int
    font_size: float


class BlockBuilder:
    """Collects the lines of one block, and holds its kind and level while they are being decided."""

    __slots__ = ("breaks", "column", "edge", "index", "is_pseudocode", "is_ruled", "kind", "level", "lines", "marker")

    def __init__(self, kind: Kind, line: Line, column: Column, edge: float, marker: str = "", index: int = 0) -> None:
        self.kind = kind
        self.lines = [line]
        self.column = column
        self.edge = edge  # the right edge of the column's text
        self.marker = marker  # a list item's marker, with the space after it
        self.index = index  # of its first line, among those of the page that were scored
        self.level = 0
        self.is_pseudocode = False  # whether it is code in the fonts of the text
        self.is_ruled = False  # whether it is a heading between two rules
        self.breaks: tuple[int, ...] = ()  # the indexes of the lines that follow a hard line break

    @property
    def text(self) -> str:
        lines = self.lines
        return lines[0].text if len(lines) == 1 else " ".join([line.text for line in lines])
