"""A table as data, and the forms that it is written in."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pdfcore.escaping import escape_formula, escape_html, escape_markdown
from pdfcore.extras import require
from pdfcore.geometry import BBox


class Cell(NamedTuple):
    """One cell of a table, named by its first row and column."""

    text: str
    """A newline parts the lines of a paragraph, and a blank line parts paragraphs."""
    row: int
    column: int
    rowspan: int = 1
    colspan: int = 1
    bbox: BBox | None = None
    """``None`` in a format that has no pages."""
    page_number: int | None = None
    """The page that ``bbox`` is on."""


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
        rows: list[list[str | None]] = [[None] * self.column_count for _ in range(self.row_count)]
        for cell in self.cells:
            rows[cell.row][cell.column] = cell.text
        return rows

    @property
    def has_spans(self) -> bool:
        """Whether some cell covers several places, which only :meth:`to_html` can show."""
        return len(self.cells) < self.row_count * self.column_count

    def to_markdown(self) -> str:
        """A pipe table. The first row is its header, as the format needs one, and a span stands at its first place."""
        if not self.cells:
            return ""
        lines = [
            "| "
            + " | ".join([escape_markdown(unwrap(text)).replace("\n", "<br>") if text else "" for text in row])
            + " |"
            for row in self.rows
        ]
        lines.insert(1, "|" + " --- |" * self.column_count)
        return "\n".join(lines)

    def to_html(self) -> str:
        """A ``table`` element with a line for each row. It has no blank line, so it may stand in Markdown."""
        rows: list[list[str]] = [[] for _ in range(self.row_count)]
        for cell in self.cells:
            tag = "th" if cell.row < self.header_rows else "td"
            spans = f' rowspan="{cell.rowspan}"' if cell.rowspan > 1 else ""
            spans += f' colspan="{cell.colspan}"' if cell.colspan > 1 else ""
            text = escape_html(unwrap(cell.text)).replace("\n", "<br>")
            rows[cell.row].append(f"<{tag}{spans}>{text}</{tag}>")
        return "\n".join(["<table>", *(f"<tr>{''.join(row)}</tr>" for row in rows), "</table>"])

    def to_csv(self) -> str:
        """Comma-separated rows. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
        import csv

        output = io.StringIO()
        writer = csv.writer(output, lineterminator="\n")
        writer.writerows([escape_formula(unwrap(text or "")) for text in row] for row in self.rows)
        return output.getvalue()

    def to_pandas(self) -> Any:
        """A ``DataFrame`` of strings (extra ``pandas``). The header rows name its columns, and spans are repeated."""
        pandas = require("pandas", "pandas", "Table.to_pandas")
        rows = [[""] * self.column_count for _ in range(self.row_count)]
        for cell in self.cells:
            for row in rows[cell.row : cell.row + cell.rowspan]:
                row[cell.column : cell.column + cell.colspan] = [unwrap(cell.text)] * cell.colspan
        header, body = rows[: self.header_rows], rows[self.header_rows :]
        if len(header) > 1:
            return pandas.DataFrame(body, columns=pandas.MultiIndex.from_arrays(header))
        return pandas.DataFrame(body, columns=header[0] if header else None)


def unwrap(text: str) -> str:
    """A cell's text with one line for each paragraph. A line that ends in a hyphen runs on without a space."""
    if "\n" not in text and "\r" not in text:
        return text
    paragraphs = [""]
    for line in map(str.strip, text.splitlines()):
        last = paragraphs[-1]
        if not line:
            paragraphs.append("")
        elif not last or (last.endswith("-") and last[-2:-1].isalnum()):
            paragraphs[-1] += line
        else:
            paragraphs[-1] += f" {line}"
    return "\n".join(filter(None, paragraphs))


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
