"""What an adapter makes of one file."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from pdfcore.blocks import Block, Kind, Run, marked_text, styled_block
from pdfcore.errors import PdfWarning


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
    """A block without the white space around its text, or none if that is all there is."""
    kept = list(runs)
    inked = [index for index, run in enumerate(kept) if run.text.strip()]
    if not inked:
        return []
    kept = kept[inked[0] : inked[-1] + 1]
    kept[0] = kept[0]._replace(text=kept[0].text.lstrip())
    kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    return [styled_block(kind, kept, page_number, level, marker)]


def paragraphs(text: str) -> list[Block]:
    """Plain text, parted at its blank lines."""
    lines = "\n".join(line.rstrip() for line in text.splitlines())
    return [Block("paragraph", part) for part in re.split(r"\n{2,}", lines.strip("\n")) if part]


def cell_text(blocks: Iterable[Block]) -> str:
    """The blocks of a table cell as its text. Each row of a table inside it becomes a paragraph."""
    return "\n\n".join(line for block in blocks for line in marked_text(block).split("\n") if line.strip())
