"""Tables as things that can be cut. Each part has the caption and the header, and is a plain pipe table."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from pdfcore.blocks import Block, Run, styled_block
from pdfcore.export.chunking.passages import Passage, Place, Span, around
from pdfcore.table import Cell, Table, shown_header_rows, unwrap, unwrapped_runs
from pdfcore.table_parts import join_blocks

CAPTION_SHARE = 0.25  # of a chunk; a longer caption is not repeated
LONGEST_REPEATED = 40  # characters of a cell that spans rows and is written in each; a longer one is written once


class Rows(Passage):
    """A table, from its block and those that continue it. Its places count the rows under the header."""

    def __init__(self, blocks: Sequence[Block], markdown: str, offset: int) -> None:
        super().__init__(blocks[0], (), (offset, offset + len(markdown)))
        self._markdown = markdown
        self._blocks = blocks
        self._table, _, self._rests = join_blocks(blocks)
        count = shown_header_rows(self._table)
        count = max([count, *(cell.row + cell.rowspan for cell in self._cells(0, count))])
        self._header_rows = min(count, self._table.row_count - 1)
        self._caption = self._table.caption.splitlines()
        self.clean_cuts = self.word_cuts = range(1, self.end + 1)

    @property
    def end(self) -> int:
        return self._table.row_count - self._header_rows

    @property
    def caption(self) -> Sequence[str]:
        return self._caption

    def fit_caption(self, count_tokens: Callable[[str], int], max_tokens: int) -> None:
        """Drops lines of the caption, the longest first, until it leaves room for the rows."""
        while self._caption and count_tokens("\n".join(self._caption)) > CAPTION_SHARE * max_tokens:
            self._caption.remove(max(self._caption, key=len))

    @cached_property
    def _tall_cells(self) -> dict[int, list[Cell]]:
        """For each row, the cells that reach into it from above."""
        reaching = defaultdict(list)
        for cell in self._table.cells:
            for row in range(cell.row + 1, cell.row + cell.rowspan):
                reaching[row].append(cell)
        return reaching

    def _cells(self, top: int, bottom: int) -> list[Cell]:
        """Returns the cells of these rows, with any that reach into them from above."""
        cells = self._table.cells
        first, last = (bisect_left(cells, row, key=lambda cell: cell.row) for row in (top, bottom))
        return [*self._tall_cells.get(top, ()), *cells[first:last]]

    @cached_property
    def _header(self) -> list[Cell]:
        """One row that names each column by all the headings over it. A title of the whole table is written once."""
        cells = [cell for cell in self._cells(0, self._header_rows) if cell.text] if self._header_rows else []
        over: list[list[Cell]] = [[] for _ in range(self._table.column_count)]
        for cell in cells:
            for column in range(cell.column, cell.column + (cell.colspan if cell.colspan < len(over) else 1)):
                over[column].append(cell)
        return [_stacked(cells, column) for column, cells in enumerate(over)]

    def _body(self, top: int, bottom: int) -> Iterator[Cell]:
        """Yields the cells of these rows without their spans, numbered from row 1."""
        for cell in self._cells(top, bottom):
            first, last = max(cell.row, top), min(cell.row + cell.rowspan, bottom)
            for row in range(first, last if len(cell.text) <= LONGEST_REPEATED else first + 1):
                yield Cell(cell.text, row - top + 1, cell.column, runs=cell.runs)

    def part(self, start: int, end: int) -> Block:
        if (start, end) == (0, self.end) and len(self._blocks) == 1 and not self._table.has_spans:
            return self.block
        body = list(self._body(self._header_rows + start, self._header_rows + end))
        return Block("table", "", table=Table.from_cells(self._header + body, 1))

    @cached_property
    def _row_starts(self) -> list[int]:
        """Where each row starts in the document's Markdown, which has a line for each."""
        starts = accumulate((len(line) + 1 for line in self._markdown.split("\n")), initial=self._span[0])
        return list(starts)[: -1 - self._table.has_spans][-self._table.row_count :]

    def span(self, start: int, end: int) -> Span:
        first = self._row_starts[start - self.end] if start else self._span[0]
        return first, self._row_starts[end - self.end] - 1 if end < self.end else self._span[1]

    def places(self, start: int, end: int) -> list[Place]:
        """Returns the box of these rows on each page. A header that is only repeated has none."""
        if (start, end) == (0, self.end):
            return [Place(block.page_number, block.bbox) for block in self._blocks]
        return self._places_of(self._header_rows + start if start else 0, self._header_rows + end)

    def _places_of(self, top: int, bottom: int) -> list[Place]:
        by_page = defaultdict(list)
        first, last = (bisect_left(self._rests, row, key=lambda cell: cell.row) for row in (top, bottom))
        for cell in self._cells(top, bottom) + self._rests[first:last]:
            by_page[self.block.page_number if cell.page_number is None else cell.page_number].append(cell.bbox)
        return [Place(number, around(boxes) or self.block.bbox) for number, boxes in sorted(by_page.items())]

    def plainer(self, start: int) -> list[Passage]:
        """The row at `start` as lines of "column: value", after the header's own text if it is the first."""
        row, span = self._header_rows + start, self.span(start, start + 1)
        names = [cell.text and f"{unwrap(cell.text)}: " for cell in self._header]
        lines = [
            run
            for cell in self._cells(row, row + 1)
            if cell.text
            for run in (Run("\n"), Run(names[cell.column]), *unwrapped_runs(cell))
        ]
        passages = [Passage(styled_block("paragraph", lines[1:]), self._places_of(row, row + 1), span)]
        if row and not start:
            title = "\n".join(unwrap(cell.text) for cell in self._cells(0, row) if cell.text)
            passages.insert(0, Passage(Block("paragraph", title), self._places_of(0, row), span))
        return passages


def _stacked(cells: list[Cell], column: int) -> Cell:
    """Returns a cell of the header with the text of `cells`, from the top."""
    if len(cells) == 1:
        return Cell(cells[0].text, 0, column, runs=cells[0].runs)
    runs = [run for cell in cells for run in (Run(" / "), *unwrapped_runs(cell))]
    stacked = styled_block("paragraph", [run._replace(bold=False) for run in runs[1:]])
    return Cell(stacked.text, 0, column, runs=stacked.runs)
