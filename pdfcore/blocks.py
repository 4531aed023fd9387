"""The block model. Markdown, JSON and chunks are views of these records, whatever format they were read from."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pdfcore.geometry import BBox
from pdfcore.runs import Run as Run
from pdfcore.runs import merged, text_of

if TYPE_CHECKING:
    from pdfcore.table import Table

Kind = Literal[
    "heading", "paragraph", "list_item", "code", "table", "figure", "caption", "footnote", "header", "footer", "formula"
]
Alignment = Literal["left", "center", "right", "justify"]
Joint = Literal["space", "tight", "hyphen", "line"]
"""What stands between two parts of a paragraph: a space; nothing; or nothing, once a last hyphen is taken away.
Between two parts of a listing it is the end of a line. Between two parts of a table it is ``line`` too, or ``space`` if
the page's end cut a row."""

JOINT_TEXTS: dict[Joint | None, str] = {"space": " ", "line": "\n"}
FURNITURE = frozenset({"header", "footer"})
ASIDES = frozenset({"footnote", "figure", "table", "caption", *FURNITURE})
"""The kinds that may stand between the parts of a paragraph."""
DEEPEST_HEADING = 6


class Figure(NamedTuple):
    """A picture or a drawing."""

    alt: str | None = None
    """The description that the document gives."""
    path: str | None = None
    """The image file, if one was written."""


class Block(NamedTuple):
    """A paragraph, a heading, a table or the like, within one column of one page."""

    kind: Kind
    text: str
    """Lines are joined, so a newline is a break that the author meant. A table has tabs between its cells."""
    page_number: int = 0
    bbox: BBox | None = None
    """``None`` for formats that have no geometry."""
    level: int = 0
    """From 1 to 6 for a heading; from 1, the depth of a list item and of the text or code in it; otherwise 0."""
    alignment: Alignment = "left"
    runs: tuple[Run, ...] = ()
    """The same text in its styles; empty if all of it is plain."""
    marker: str = ""
    """The bullet or number of a list item, such as ``•`` or ``(b)``. It is no part of ``text``."""
    table: "Table | None" = None
    figure: Figure | None = None
    hidden: bool = False
    """The page does not show it. The OCR layer of a scan does not count as hidden."""
    continuation: Joint | None = None
    """Set if this goes on with the last paragraph, list item, listing or table, which a column or page cut off."""
    markdown: str | None = None
    """What the user's fallback function wrote, which goes into the Markdown as it is."""

    @property
    def latex(self) -> str | None:
        """The LaTeX of a block of the kind ``formula``. Formulas inside other blocks are among their ``runs``."""
        return self.runs[0].latex if self.kind == "formula" and self.runs else None


LEVEL_FIELD, RUNS_FIELD, MARKER_FIELD, FIGURE_FIELD, CONTINUATION_FIELD = map(
    Block._fields.index, ("level", "runs", "marker", "figure", "continuation")
)


def with_field(block: Block, field: int, value: object) -> Block:
    """The block with the field at this place replaced. It is several times as quick as `_replace`."""
    fields: list[object] = [*block]
    fields[field] = value
    return tuple.__new__(Block, fields)


def marked_text(block: Block) -> str:
    """The text, after the bullet or number if there is one."""
    return f"{block.marker} {block.text}" if block.marker else block.text


def plain_text(blocks: Iterable[Block]) -> str:
    """The text of blocks, with a blank line between them."""
    return "\n\n".join(filter(None, map(marked_text, blocks)))


def styled_block(kind: Kind, runs: Iterable[Run], page_number: int = 0, level: int = 0, marker: str = "") -> Block:
    """A block from its runs; neighbours in one style are merged."""
    runs = list(runs)
    return Block(kind, text_of(runs), page_number, level=level, runs=merged(runs), marker=marker)


def table_block(table: "Table", page_number: int = 0, bbox: BBox | None = None) -> Block:
    """The block that stands for a table."""
    rows: list[Any] = [[cell or "" for cell in row] if None in row else row for row in table.rows]
    text = "\n".join([line.replace("\n", " ") for line in map("\t".join, rows)])
    return Block("table", text, page_number, bbox, table=table)
