"""Paragraphs and tables as things that can be cut. Each part is a block again, so its Markdown is whole."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from pdfcore.blocks import JOINT_TEXTS, Block, Run, table_block
from pdfcore.geometry import BBox, enclosing
from pdfcore.pipeline.result import Result
from pdfcore.pipeline.source_map import words_in_slice
from pdfcore.table import Cell, Table, unwrap

_SENTENCE_END = re.compile(r"(?:[.!?؟।][\"'”’)\]]*\s|[。！？][」』）]*|\n)\s*")
_LINE_END = re.compile(r"\n+")
_WORD_END = re.compile(r"\s+|[、，。！？]")


class Place(NamedTuple):
    page_number: int
    bbox: BBox | None


class _Origin(NamedTuple):
    """One of the blocks that a passage is joined from."""

    start: int  # in the passage's text
    block: int  # its index in the result's blocks


def _around(boxes: Iterable[BBox | None]) -> BBox | None:
    return enclosing(known) if (known := list(filter(None, boxes))) else None


class Passage:
    """One block of the Markdown. Its places run from 0 to `end`, and here they count characters."""

    def __init__(self, block: Block, places: Sequence[Place] = ()) -> None:
        self.block = block
        self._places = places

    @property
    def end(self) -> int:
        return len(self.block.text)

    @cached_property
    def clean_cuts(self) -> Sequence[int]:
        """Where it is best cut: after a sentence, or a line of code."""
        return self._cuts(_LINE_END if self.block.kind == "code" else _SENTENCE_END)

    @cached_property
    def word_cuts(self) -> Sequence[int]:
        return self._cuts(_WORD_END)

    def _cuts(self, pattern: re.Pattern[str]) -> list[int]:
        text = self.block.text
        first, last = len(text) - len(text.lstrip()), len(text.rstrip())
        return [found.end() for found in pattern.finditer(text, first) if found.end() < last] + [self.end]

    def part(self, start: int, end: int) -> Block:
        block = self.block
        if (start, end) == (0, self.end):
            return block
        if start and block.kind in ("list_item", "figure"):  # the marker is written once
            block = block._replace(kind="paragraph")
        text = block.text[start:end]
        return block._replace(text=text.removesuffix("\n"), runs=tuple(_cut_runs(block.runs, start, end)))

    def places(self, start: int, end: int) -> Sequence[Place]:
        return self._places

    def plainer(self, start: int) -> list["Passage"]:
        """The rest from `start` without the markup, which may be what takes the room; empty if it has none."""
        block = self.block
        if block.kind == "paragraph" and not block.runs:
            return []
        label = "" if start else block.marker or (block.figure and block.figure.alt) or ""
        text = f"{label} {block.text[start:]}".strip()
        return [Passage(Block("paragraph", text), self.places(start, self.end))]


def _cut_runs(runs: Sequence[Run], start: int, end: int) -> Iterator[Run]:
    for run, first in zip(runs, accumulate((len(run.text) for run in runs), initial=0), strict=False):
        if first < end and (text := run.text[max(start - first, 0) : end - first]):
            yield run._replace(text=text)


class _Prose(Passage):
    """A block of a result, with those that continue it in later columns and pages."""

    def __init__(self, result: Result, index: int) -> None:
        super().__init__(result.blocks[index])
        self._result = result
        self._origins = [_Origin(0, index)]

    def go_on_with(self, index: int) -> None:
        added = self._result.blocks[index]
        before = self.part(0, self.end - 1) if added.continuation == "hyphen" else self.block
        joint = JOINT_TEXTS.get(added.continuation, "")
        runs: tuple[Run, ...] = ()
        if before.runs or added.runs:
            runs = (*(before.runs or [Run(before.text)]), Run(joint), *(added.runs or [Run(added.text)]))
        self._origins.append(_Origin(len(before.text + joint), index))
        self.block = before._replace(text=before.text + joint + added.text, runs=tuple(run for run in runs if run.text))

    def places(self, start: int, end: int) -> list[Place]:
        places = []
        ends = [origin.start for origin in self._origins[1:]] + [self.end]
        for (first, index), last in zip(self._origins, ends, strict=True):
            block = self._result.blocks[index]
            if start <= first and end >= last:
                places.append(Place(block.page_number, block.bbox))
            elif self.block.text[max(start, first) : min(end, last)].strip():
                places.append(Place(block.page_number, self._box(index, start - first, end - first) or block.bbox))
        return places

    def _box(self, index: int, start: int, end: int) -> BBox | None:
        """Returns the box around the words in a stretch of one block's text."""
        pages, block = self._result.pages, self._result.blocks[index]
        page = pages[bisect_right(pages, index, key=lambda page: page.first_block) - 1]
        if not page.packed_words:
            return None
        words = page.packed_words.unpack(page.page_number, index - page.first_block)
        shift = len(block.marker)
        as_is = block._replace(kind="code")  # the text is no Markdown, so nothing in it is markup
        found = words_in_slice(as_is, words, block.marker + block.text, start + shift if start > 0 else 0, end + shift)
        return _around(word.bbox for word in found)


class Rows(Passage):
    """A table. Its places count the rows under the header, and each part has the header."""

    def __init__(self, block: Block, table: Table) -> None:
        super().__init__(block)
        self._table = table
        # Markdown shows the first row as a header, whether or not it is known to be one.
        self._header_rows = min(max(table.header_rows, 1), table.row_count - 1)
        self.clean_cuts = self.word_cuts = range(1, self.end + 1)

    @property
    def end(self) -> int:
        return self._table.row_count - self._header_rows

    @cached_property
    def _tall_cells(self) -> list[Cell]:
        return [cell for cell in self._table.cells if cell.rowspan > 1]

    def _cells(self, top: int, bottom: int) -> list[Cell]:
        """Returns the cells of these rows, with any that reach into them from above."""
        cells = self._table.cells
        first, last = (bisect_left(cells, row, key=lambda cell: cell.row) for row in (top, bottom))
        return [cell for cell in self._tall_cells if cell.row < top < cell.row + cell.rowspan] + [*cells[first:last]]

    def _moved(self, top: int, bottom: int, new_top: int) -> Iterator[Cell]:
        for cell in self._cells(top, bottom):
            first, last = max(cell.row, top), min(cell.row + cell.rowspan, bottom)
            yield cell._replace(row=first - top + new_top, rowspan=last - first)

    def part(self, start: int, end: int) -> Block:
        if (start, end) == (0, self.end):
            return self.block
        header = self._header_rows
        cells = [*self._moved(0, header, 0), *self._moved(header + start, header + end, header)]
        return table_block(Table.from_cells(cells, self._table.header_rows))

    def places(self, start: int, end: int) -> list[Place]:
        """Returns the boxes of these rows. A header that is only repeated has none."""
        if (start, end) == (0, self.end):
            return [Place(self.block.page_number, self.block.bbox)]
        return self._places_of(self._cells(self._header_rows + start if start else 0, self._header_rows + end))

    def _places_of(self, cells: Sequence[Cell]) -> list[Place]:
        return [Place(self.block.page_number, _around(cell.bbox for cell in cells) or self.block.bbox)]

    def plainer(self, start: int) -> list[Passage]:
        """The row at `start` as lines of "column: value", after the header's own text if it is the first."""
        header = [cell for cell in self._cells(0, self._header_rows) if cell.text] if self._header_rows else []
        row = self._cells(self._header_rows + start, self._header_rows + start + 1)
        names = {cell.column + offset: unwrap(cell.text) for cell in header for offset in range(cell.colspan)}
        lines = [": ".join(filter(None, (names.get(cell.column), unwrap(cell.text)))) for cell in row if cell.text]
        texts = [(header, [] if start else [unwrap(cell.text) for cell in header]), (row, lines)]
        return [Passage(Block("paragraph", "\n".join(text)), self._places_of(cells)) for cells, text in texts]


def passages_of(result: Result) -> Iterator[tuple[Passage, str]]:
    """Yields each passage of the result with its Markdown, in the Markdown's order."""
    held: Passage | None = None
    first = last = 0
    for start, end, index in result.placements:
        block = result.blocks[index]
        if block.continuation and isinstance(held, _Prose) and "\n\n" not in result.markdown[last:start]:
            held.go_on_with(index)
        else:
            if held:
                yield held, result.markdown[first:last]
            held = Rows(block, block.table) if block.table else _Prose(result, index)
            first = start
            # A bare mark tells a search nothing, and a mark that the Markdown leaves out stays out.
            is_marked = block.figure and any(block.figure) and result.markdown.startswith(("<!--", "!["), start)
            if block.kind == "figure" and not is_marked:
                held.block = block._replace(kind="paragraph", figure=None)
        last = end
    if held:
        yield held, result.markdown[first:last]
