"""Gathers the features of the lines of each table that is found, and whether each starts a row."""

from collections.abc import Iterator
from pathlib import Path

from bench.model.labels import Label, Sample, letters
from bench.model.table_samples import upright_pages
from pdfcore.layout.tables.entries import PlacedLine, place
from pdfcore.layout.tables.grid import find_frame
from pdfcore.layout.tables.regions import grids_among
from pdfcore.layout.tables.search import Search
from pdfcore.layout.tables.strips import likely_strips
from pdfcore.layout.tables.upright_page import UprightPage

SPANNING = -1  # in place of a row, for a line with only the label of several rows


def _rows_by_boxes(page: UprightPage, table: Label, lines: list[PlacedLine]) -> list[int | None]:
    boxes = [box for box in table["cell_boxes"] if box[2] == page.data.page_number]
    way = -1 if page.data.right_to_left else 1
    rows: list[int | None] = []
    for line in lines:
        points = [(way * (e.phrases[0].left + e.phrases[0].right) / 2, e.phrases[0].middle) for e in line.entries]
        cells = {(r, c) for r, c, _, x0, y0, x1, y1 in boxes for x, y in points if x0 <= x <= x1 and y0 <= y <= y1}
        own = {row for row, column in cells if column or row not in table.get("groups", ())}
        rows.append(own.pop() if len(own) == 1 else SPANNING if cells and not own else None)
    return rows


def _rows_by_text(table: Label, lines: list[PlacedLine]) -> list[int | None]:
    """Real labels have no boxes for cells. A line is in the first row that still holds all its text."""
    left = [[letters(cell or "") for cell in row] for row in table["rows"]]
    rows: list[int | None] = []
    reached = 0
    for line in lines:
        texts = list(filter(None, (letters("".join(p.text for p in entry.phrases)) for entry in line.entries)))
        holding = (n for n in range(reached, len(left)) if all(any(c.startswith(t) for c in left[n]) for t in texts))
        row = next(holding, None) if texts else None
        rows.append(row)
        if row is not None:
            reached = row
            for text in texts:
                if (column := next((i for i, cell in enumerate(left[row]) if cell.startswith(text)), None)) is not None:
                    left[row][column] = left[row][column][len(text) :]
    return rows


def row_samples(path: Path) -> Iterator[Sample]:
    """Yields the samples of "table_row"."""
    for page, own, labels in upright_pages(path):
        groups = page.rule_groups()
        search = Search(page, own, groups)
        search.follow_page(likely_strips(page, own, groups), grids_among(groups))
        for _, segments, region in search.found:
            table = labels[segments[len(segments) // 2]]
            frame = region and find_frame(page, region, page.phrases(segments))
            if not (table and "rows" in table and region and frame):
                continue
            placed = place(frame.phrases, frame.columns, frame.rules, region.header_end)
            names, samples = page.data.row_features(placed.lines)
            lines, features_of = placed.lines.take(0, len(placed.bands)), dict(samples)
            rows = _rows_by_boxes(page, table, lines) if "cell_boxes" in table else _rows_by_text(table, lines)
            above = None
            for index, (line, row) in enumerate(zip(lines, rows, strict=True)):
                row = above if row == SPANNING else row
                if (features := features_of.get(index)) and row is not None and above is not None:
                    text = " | ".join(entry.phrases[0].text[:20] for entry in line.entries)
                    yield Sample(names, features, row != above, page.data.page_number, text)
                above = row
