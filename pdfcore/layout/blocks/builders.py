"""The records that blocks are built from: columns of lines, floats, and the builder of one block."""

from typing import Literal, NamedTuple

from pdfcore._native._objects import BlockBuilder as BlockBuilder
from pdfcore.blocks import Block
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


Part = tuple[Column, list[Line]]
"""A column, and a stretch of its lines that has no header or footer."""


class Float(NamedTuple):
    """A table or a figure. Its block is finished, and a box stands in for it in the reading order."""

    block: Block
    flow: list[int]
    angle: int
    font_size: float
