"""A table as data, and the forms that it is written in."""

import io
from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from pdfcore._native._objects import html_cells, texts_by_place, write_cells
from pdfcore._native._objects import unwrap as unwrap
from pdfcore._tuples import keeping_length
from pdfcore.cell import Cell as Cell
from pdfcore.cell_markup import (
    HTML_MARKUP,
    MARKDOWN_MARKUP,
    respaced,
    runs_as_html,
    runs_as_markdown,
    text_as_markdown,
    without_bold,
)
from pdfcore.escaping import escape_formula, escape_html
from pdfcore.extras import require
from pdfcore.geometry import BBox
from pdfcore.runs import Run, text_of

_TEXT = itemgetter(0)


def with_runs(cell: Cell, runs: tuple[Run, ...]) -> Cell:
    """``cell._replace(runs=runs)`` for runs that are not empty, in a tenth of the time."""
    styled = tuple.__new__(Cell, cell)
    vars(styled)["runs"] = runs
    return styled


@keeping_length(6, has_repr=True)
class Table(NamedTuple):
    """A grid of cells. Make one with :meth:`from_cells` or :meth:`from_rows`."""

    cells: tuple[Cell, ...]
    """Row by row, the empty ones too. Each place of the grid lies in exactly one."""
    row_count: int
    column_count: int
    header_rows: int = 0
    """How many rows at the top name the columns."""
    bbox: BBox | None = None
    """Of a table that runs over pages, the part on the first."""
    page_number: int | None = None
    caption: str = ""
    """The title and the line of units that stand with it, each on a line. It is no part of the tuple."""

    def __repr__(self) -> str:
        place = "" if self.page_number is None else f" on page {self.page_number}"
        return f"<Table of {self.row_count} rows and {self.column_count} columns{place}>"

    @classmethod
    def from_cells(
        cls, cells: Iterable[Cell], header_rows: int = 0, bbox: BBox | None = None, page_number: int | None = None
    ) -> "Table":
        """Takes cells in any order. Gaps become empty cells, and a span stops short of any cell in its way."""
        starts: dict[tuple[int, int], Cell] = {}
        for cell in cells:
            if min(cell.row, cell.column) < 0 or min(cell.rowspan, cell.colspan) < 1:
                raise ValueError(f"{cell} has no place in a table")
            if (cell.row, cell.column) in starts:
                raise ValueError(f"two cells start at row {cell.row}, column {cell.column}")
            starts[cell.row, cell.column] = cell
        height = max((cell.row + cell.rowspan for cell in starts.values()), default=0)
        width = max((cell.column + cell.colspan for cell in starts.values()), default=0)
        taken = set(starts)
        placed = []
        for row in range(height):
            for column in range(width):
                if found := starts.get((row, column)):
                    placed.append(found if found.rowspan == found.colspan == 1 else _spread(found, taken))
                elif (row, column) not in taken:
                    placed.append(Cell("", row, column, page_number=page_number))
        return cls(tuple(placed), height, width, min(header_rows, height), bbox, page_number)

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]], header_rows: int = 0) -> "Table":
        """A table without spans. Short rows are filled up with empty cells."""
        texts = list(rows)
        width = max(map(len, texts), default=0)
        cells = tuple(
            Cell(line[column] if column < len(line) else "", row, column)
            for row, line in enumerate(texts)
            for column in range(width)
        )
        height = len(texts) if width else 0
        return cls(cells, height, width, min(header_rows, height))

    @property
    def rows(self) -> list[list[str | None]]:
        """The text of each place, with ``None`` where a span from the left or from above covers it."""
        return texts_by_place(self.cells, list(map(_TEXT, self.cells)), self.row_count, self.column_count, None)

    @property
    def has_spans(self) -> bool:
        """Whether some cell covers several places, which only :meth:`to_html` can show."""
        return len(self.cells) < self.row_count * self.column_count

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in ``pdfcore tables --format json``."""
        cells = [dict(zip(cell._fields, cell, strict=True), bbox=_plain_box(cell.bbox)) for cell in self.cells]
        return {
            "page_number": self.page_number,
            "bbox": _plain_box(self.bbox),
            "caption": self.caption,
            "row_count": self.row_count,
            "column_count": self.column_count,
            "header_rows": self.header_rows,
            "rows": self.rows,
            "cells": cells,
        }

    def to_markdown(self) -> str:
        """A pipe table, in which a span stands at its first place.

        The format needs a header, and the first row is taken for it. A table that was found on a page without a header
        gets an empty one.
        """
        if not self.cells:
            return ""
        header_rows = shown_header_rows(self)
        bold_rows = _bold_rows(self.cells, header_rows)
        write_cell = partial(_as_markdown, bold_rows)
        texts = write_cells(self.cells, bold_rows, MARKDOWN_MARKUP, Run, text_as_markdown, write_cell)
        rows = texts_by_place(self.cells, texts, self.row_count, self.column_count, "")
        if not header_rows:
            rows.insert(0, [""] * self.column_count)
        rows.insert(1, ["---"] * self.column_count)
        return "| " + " |\n| ".join(map(" | ".join, rows)) + " |"

    def to_html(self) -> str:
        """A ``table`` element with a line for each row. It has no blank line, so it may stand in Markdown."""
        return write_html(self, escape_html)

    def to_csv(self) -> str:
        """Comma-separated rows. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
        import csv

        output = io.StringIO()
        writer = csv.writer(output, lineterminator="\n")
        writer.writerows([escape_formula(unwrap(text or "")) for text in row] for row in self.rows)
        return output.getvalue()

    def to_pandas(self, *, numbers: bool = False, decimal: Literal[".", ","] | None = None) -> Any:
        """A ``DataFrame`` of strings (extra ``pandas``). The header rows name its columns, and spans are repeated.

        With ``numbers``, amounts are read as they are printed, and what is ambiguous stays text. ``decimal`` is their
        decimal mark, for a table that does not show it.
        """
        pandas = require("pandas", "pandas", "Table.to_pandas")
        rows: list[list[Any]] = [[""] * self.column_count for _ in range(self.row_count)]
        values = {}
        if numbers:
            from pdfcore.printed_numbers import read_numbers

            values = read_numbers(self.cells, self.header_rows, decimal)
        for cell in self.cells:
            value = values.get((cell.row, cell.column), unwrap(cell.text))
            for row in rows[cell.row : cell.row + cell.rowspan]:
                row[cell.column : cell.column + cell.colspan] = [value] * cell.colspan
        header, body = rows[: self.header_rows], rows[self.header_rows :]
        if len(header) > 1:
            return pandas.DataFrame(body, columns=pandas.MultiIndex.from_arrays(header))
        return pandas.DataFrame(body, columns=header[0] if header else None)


def write_html(table: Table, escape: Callable[[str], str]) -> str:
    """Writes a ``table`` element. `escape` may change only the signs of `HTML_MARKUP`."""
    bold_rows = _bold_rows(table.cells, table.header_rows)

    def write_text(text: str) -> str:
        return escape(text).replace("\n", "<br>")

    def write_cell(cell: Cell) -> str:
        runs = cell.runs and _shown_runs(cell, bold_rows)
        return runs_as_html(runs, escape) if runs else write_text(unwrap(cell.text))

    texts = write_cells(table.cells, bold_rows, HTML_MARKUP, Run, write_text, write_cell)
    rows = html_cells(table.cells, texts, table.row_count, table.header_rows)
    return "\n".join(["<table>", *map("<tr>{}</tr>".format, map("".join, rows)), "</table>"])


def with_caption(table: Table, caption: str) -> Table:
    """Gives a table that was just made its caption, in a tenth of the time of ``_replace``."""
    if caption:
        vars(table)["caption"] = caption
    return table


def _plain_box(box: BBox | None) -> list[float] | None:
    return [round(side, 3) for side in box] if box else None


def shown_header_rows(table: Table) -> int:
    """How many rows Markdown and chunks show as the header. Only on a page was a header looked for."""
    return table.header_rows or int(table.bbox is None)


def unwrapped_runs(cell: Cell) -> Sequence[Run]:
    """A cell's runs with the text that :func:`unwrap` gives. A plain cell has one."""
    return _shown_runs(cell, ()) or [Run(unwrap(cell.text))]


def _shown_runs(cell: Cell, bold_rows: Container[int]) -> Sequence[Run]:
    text, runs = cell.text, cell.runs
    if (runs[0].text if len(runs) == 1 else text_of(runs)) != text:  # a program has replaced the text
        return ()
    if cell.row in bold_rows:
        runs = without_bold(runs)
    return respaced(runs, unwrap(text)) if runs and ("\n" in text or "\r" in text) else runs


def _as_markdown(bold_rows: Container[int], cell: Cell) -> str:
    runs = cell.runs and _shown_runs(cell, bold_rows)
    return runs_as_markdown(runs) if runs else text_as_markdown(unwrap(cell.text or ""))


def _bold_rows(cells: Sequence[Cell], count: int) -> set[int]:
    """Those of the first `count` rows whose words are all bold. A header is shown in bold without being told to."""
    rows = set(range(count))
    for cell in cells:
        if cell.row >= count or not rows:
            break
        if cell.row in rows:
            light = [run.text for run in cell.runs if not (run.bold or run.superscript)] if cell.runs else [cell.text]
            if any(map(str.isalnum, "".join(light))):
                rows.remove(cell.row)
    return rows


def _spread(cell: Cell, taken: set[tuple[int, int]]) -> Cell:
    """Takes the places that the cell spans, as far as they are free."""
    right = cell.column + 1
    while right < cell.column + cell.colspan and (cell.row, right) not in taken:
        right += 1
    columns = range(cell.column, right)
    bottom = cell.row + 1
    while bottom < cell.row + cell.rowspan and taken.isdisjoint((bottom, column) for column in columns):
        bottom += 1
    taken.update((row, column) for row in range(cell.row, bottom) for column in columns)
    return cell._replace(rowspan=bottom - cell.row, colspan=len(columns))
