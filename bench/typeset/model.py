"""A document as a tree that each producer can typeset. Lengths are points, and colours are #rrggbb."""

from dataclasses import dataclass, field
from math import ceil
from typing import Any, TypeAlias

Rule: TypeAlias = tuple[float, str]  # width and colour


@dataclass(eq=False)
class Label:
    """What a block is. Every piece of text that belongs to the block shares one label."""

    kind: str
    role: str
    facts: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Style:
    font: str
    size: float
    color: str
    weight: int = 400
    italic: bool = False
    underline: bool = False
    leading: float = 1.25
    tracking: float = 0
    align: str = "start"
    before: float = 0
    after: float = 0
    left: float = 0
    indent: float = 0
    upper: bool = False
    sticky: bool = False


@dataclass
class Run:
    text: str
    style: Style | None = None
    label: Label | None = None  # a run-in heading is a block inside another block's line
    raised: bool = False


@dataclass
class Text:
    label: Label
    runs: list[Run]
    style: Style
    marker: Run | None = None  # one without text is drawn as a shape
    marker_width: float = 0
    cell: tuple[int, int] | None = None
    leader: bool = False
    inset: "Box | None" = None  # a float, set before the last run


@dataclass
class Box:
    children: "list[Node]"
    fill: str | None = None
    pad: tuple[float, float] = (0, 0)  # vertical, horizontal
    rules: dict[str, Rule] = field(default_factory=dict)  # by side
    radius: float = 0
    before: float = 0
    after: float = 0
    whole: bool = False
    side: str = "left"  # of a float
    width: float = 0  # of a float
    valign: str = ""  # of a cell, if it is not its column's
    rowspan: int = 1  # of a cell; LibreOffice is given none


@dataclass
class Row:
    cells: list[Box]
    widths: list[float]
    gap: float
    after: float = 0


@dataclass
class Columns:
    children: "list[Node]"
    count: int
    gap: float


@dataclass
class Table:
    rows: list[list[tuple[Box, int]]]  # each cell with the number of columns that it spans
    widths: list[float]
    repeated: int  # rows at the top that are repeated on each page
    valign: list[str]  # by column
    space: float


@dataclass
class Placed:
    x: float
    y: float
    width: float
    node: "Node"
    turn: int = 0  # degrees clockwise about the top left corner


@dataclass
class Canvas:
    """SVG shapes, with text placed over them."""

    width: float
    height: float
    shapes: list[str] = field(default_factory=list)
    items: list[Placed] = field(default_factory=list)
    after: float = 0

    def rect(self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> None:
        place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        self.shapes.append(f'<rect {place} rx="{radius:.1f}" fill="{fill}"/>')

    def path(self, data: str, stroke: str, width: float, fill: str = "none") -> None:
        self.shapes.append(f'<path d="{data}" stroke="{stroke}" stroke-width="{width:.1f}" fill="{fill}"/>')

    def svg(self) -> str:
        size = f'width="{self.width:.1f}pt" height="{self.height:.1f}pt"'
        view = f'viewBox="0 0 {self.width:.1f} {self.height:.1f}"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view}>{"".join(self.shapes)}</svg>'


class PageBreak:
    """Starts a page. It stands only directly in the body."""


Node: TypeAlias = Text | Box | Row | Columns | Table | Canvas | PageBreak


@dataclass
class Document:
    """The body flows over as many pages as there are sheets, and what runs beyond them is cut off."""

    width: float
    height: float
    margins: list[float]  # top, right, bottom, left
    rtl: bool
    sheets: list[Canvas]  # what stands at a fixed place on each page
    body: list[Node] = field(default_factory=list)
    sheets_first: bool = False  # whether the sheets are drawn before the body, where the producer leaves a choice

    @property
    def measure(self) -> float:
        return self.width - self.margins[1] - self.margins[3]

    @property
    def depth(self) -> float:
        return self.height - self.margins[0] - self.margins[2]


def text_width(text: str, size: float) -> float:
    """An estimate, as the font is not known."""
    return size * sum(1 if ord(char) > 0x2E80 else 0.5 * (char != "\xad") for char in text)


def height(nodes: list[Node], width: float) -> float:
    """An estimate of the height of `nodes`, by which pages are filled."""
    total = 0.0
    for node in nodes:
        match node:
            case Text(style=style):
                length = text_width("".join(run.text for run in node.runs), style.size) * (1.3 if style.upper else 1)
                total += ceil(length / max(width - style.left, 10)) * style.size * style.leading
                total += style.before * 0.7 + style.after + (height([node.inset], width) / 2 if node.inset else 0)
            case Box():
                total += height(node.children, width - 2 * node.pad[1]) + 2 * node.pad[0] + node.before + node.after
            case Row():
                total += max(height([cell], w) for cell, w in zip(node.cells, node.widths, strict=True)) + node.after
            case Columns():
                total += height(node.children, (width + node.gap) / node.count - node.gap) / node.count
            case Table():
                for row in node.rows:
                    total += max(height([cell], w * span) for (cell, span), w in zip(row, node.widths, strict=False))
                total += node.space
            case Canvas():
                total += node.height + node.after
    return total
