"""What an adapter makes of one file."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from pdfcore.blocks import Block, Kind, Run, styled_block
from pdfcore.cell_markup import respaced
from pdfcore.errors import PdfWarning
from pdfcore.formats.controls import without_controls
from pdfcore.formats.joints import kept_apart
from pdfcore.runs import merged, text_of
from pdfcore.table import Cell


class Member(NamedTuple):
    """A file inside another."""

    name: str
    """A label. It is never used as a path."""
    read: Callable[[], bytes]
    """Unpacks it and pays the budget."""
    is_shown: bool = False
    """The outer file's text has its content already, as a chart has that of its workbook."""
    charset: str | None = None
    """Of a text file, if the container declares one."""


class FileContent(NamedTuple):
    """A file's own text, as blocks or as a PDF to be read."""

    blocks: Sequence[Block] = ()
    page_count: int = 1
    """Each slide or sheet is a page."""
    metadata: Mapping[str, str] = MappingProxyType({})
    warnings: Sequence[PdfWarning] = ()
    pdf: bytes | None = None
    members: Iterable[Member] = ()
    read_part: Callable[[str], bytes] | None = None
    """Gives the picture of a figure, whose path here is the name of a part."""

    def pages(self) -> list[list[Block]]:
        pages: list[list[Block]] = [[] for _ in range(self.page_count)]
        for block in self.blocks:
            pages[block.page_number].append(block)
        return pages


def text_block(kind: Kind, runs: Iterable[Run], page_number: int = 0, level: int = 0, marker: str = "") -> list[Block]:
    """A block without the white space around its text, or none if that is all there is.

    In a paragraph, a formula that has a line to itself becomes a block of its own, as Word displays it.
    """
    kept = list(runs)
    if kind != "paragraph" or not any([run.latex for run in kept]):
        return _trimmed_block(kind, kept, page_number, level, marker)
    blocks: list[Block] = []
    inked = [index for index, run in enumerate(kept) if run.text.strip()]
    kept = kept[inked[0] : inked[-1] + 1]
    start = 0
    for index, run in enumerate(kept):
        beside = [*kept[max(index - 1, 0) : index], *kept[index + 1 : index + 2]]
        if run.latex and all([other.text == "\n" for other in beside]):
            blocks += _trimmed_block(kind, kept[start:index], page_number, level, marker)
            blocks += _trimmed_block("formula", [run], page_number, level, marker)
            start = index + 1
    return blocks + _trimmed_block(kind, kept[start:], page_number, level, marker)


def _trimmed_block(kind: Kind, kept: list[Run], page_number: int, level: int, marker: str) -> list[Block]:
    inked = [index for index, run in enumerate(kept) if run.text.strip()]
    if not inked:
        return []
    kept = kept[inked[0] : inked[-1] + 1]
    kept[0] = kept[0]._replace(text=kept[0].text.lstrip())
    kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    return [styled_block(kind, kept_apart(merged(kept)) or kept, page_number, level, marker)]


def without_formulas(block: Block) -> Block:
    """The block with each formula as its characters."""

    def plain(runs: Sequence[Run]) -> tuple[Run, ...]:
        return merged(map(Run._make, runs))

    if block.table:
        cells = tuple(cell._replace(runs=plain(cell.runs)) if cell.runs else cell for cell in block.table.cells)
        return block._replace(table=block.table._replace(cells=cells))
    return block._replace(kind="paragraph" if block.kind == "formula" else block.kind, runs=plain(block.runs))


def paragraphs(text: str) -> list[Block]:
    """Plain text, parted at its blank lines."""
    lines = "\n".join(line.rstrip() for line in without_controls(text).splitlines())
    return [Block("paragraph", part) for part in re.split(r"\n{2,}", lines.strip("\n")) if part]


def cell_of(blocks: Iterable[Block], row: int, column: int, rowspan: int = 1, colspan: int = 1) -> Cell:
    """A table's cell that holds these blocks. Each row of a table inside it becomes a paragraph."""
    runs = [run for block in blocks for run in (*_runs_of(block), Run("\n"))]
    text = "\n\n".join(line for line in text_of(runs).split("\n") if line.strip())
    return Cell(text, row, column, rowspan, colspan, runs=styles_of(text, runs))


def styles_of(text: str, runs: Sequence[Run]) -> tuple[Run, ...]:
    """The runs for a cell's `text`, which differs from that of `runs` only in its white space."""
    return merged(respaced(runs, text)) if any(any(run[1:]) or run.latex for run in runs) else ()


def with_content_of(cell: Cell, other: Cell) -> Cell:
    """The cell with the paragraphs of another after its own, as when the two are merged."""
    text = f"{cell.text}\n\n{other.text}".strip()
    runs = [*(cell.runs or [Run(cell.text)]), *(other.runs or [Run(other.text)])]
    return cell._replace(text=text, runs=styles_of(text, runs))


def _runs_of(block: Block) -> Sequence[Run]:
    if block.table and any(cell.runs for cell in block.table.cells):
        return respaced([run for cell in block.table.cells for run in cell.runs or [Run(cell.text)]], block.text)
    return [Run(f"{block.marker} " if block.marker else ""), *(block.runs or [Run(block.text)])]
