"""Tables against known cells, as `bench.typeset` labels them. A table is right or wrong as a whole.

grid     share of the tables that are found as one table, with each text in its row and column
header   share of the found tables that have the right number of header rows
spans    share of the right grids with spanning headings in which each spans the right columns
caption  share of the found tables with a caption in which `Table.caption` holds it
false    found tables that are none, for each labelled table

Letters and digits alone are compared, and empty rows and columns do not count.
"""

import argparse
import json
import re
import unicodedata
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import pdfcore

Rows = Sequence[Sequence[str | None]]
SAME_TABLE = 0.3  # share of a found table's cells that a labelled table must have


def letters(text: str | None) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text or "")).lower()


def essence(rows: Rows, header_rows: int = 0) -> list[tuple[str, ...]]:
    """The letters of each cell, without empty rows and columns. A span in the header stands in its first column."""
    texts = [row for row in ([letters(cell) for cell in row] for row in rows[header_rows:]) if any(row)]
    return list(zip(*filter(any, zip(*texts, strict=True)), strict=True))


def column_names(rows: Rows, header_rows: int) -> list[str]:
    """What stands over each column, where None is covered from the left."""
    names = [""] * len(rows[0])
    for row in rows[:header_rows]:
        text = ""
        for column, cell in enumerate(row):
            text = text if cell is None else letters(cell)
            names[column] += text
    return names


def found_names(table: pdfcore.Table) -> list[str]:
    names = [""] * table.column_count
    for cell in table.cells:
        for column in range(cell.column, cell.column + cell.colspan) if cell.row < table.header_rows else ():
            names[column] += letters(cell.text)
    return names


def cells_of(rows: Rows) -> Counter[str]:
    return Counter(filter(None, (letters(cell) for row in rows for cell in row)))


def judge(label: dict[str, Any], table: pdfcore.Table | None) -> Iterator[tuple[str, bool]]:
    rows, header_rows = label["rows"], label["header_rows"]
    if not table:
        yield "grid", False
        return
    names, true_names = found_names(table), column_names(rows, header_rows)
    in_header = Counter("".join(letters(cell) for row in table.rows[: table.header_rows] for cell in row))
    is_header = in_header == Counter("".join(letters(cell) for row in rows[:header_rows] for cell in row))
    is_grid = essence(table.rows) == essence(rows) or (
        is_header and essence(table.rows, table.header_rows) == essence(rows, header_rows)
    )
    yield "grid", is_grid
    yield "header", is_header
    if is_grid and any(None in row for row in rows[:header_rows]):
        yield "spans", list(filter(None, names)) == list(filter(None, true_names))
    if label["caption"]:
        yield "caption", letters(label["caption"]) in letters(table.caption)


def pairs(path: Path) -> Iterator[tuple[dict[str, Any] | None, pdfcore.Table | None]]:
    """Yields each labelled table with the found one that is most like it, and then the false ones."""
    labels = [block for block in json.loads(path.with_suffix(".json").read_bytes()) if block["kind"] == "table"]
    with pdfcore.open(path) as document:
        tables = document.tables
    found, known = [cells_of(table.rows) for table in tables], [cells_of(label["rows"]) for label in labels]
    for label, cells in zip(labels, known, strict=True):
        shared = [(cells & other).total() for other in found]
        best = max(range(len(tables)), key=shared.__getitem__, default=None)
        yield label, tables[best] if best is not None and shared[best] > SAME_TABLE * cells.total() else None
    for table, cells in zip(tables, found, strict=True):
        if all((cells & other).total() <= SAME_TABLE * cells.total() for other in known):
            yield None, table


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    warnings.simplefilter("ignore")
    results: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    false = 0
    for path in sorted(parser.parse_args().folder.glob("*.pdf")):
        for label, table in pairs(path):
            false += not label
            for part, is_right in judge(label, table) if label else ():
                for role in (label or {})["role"], "all":
                    results[role][part].append(is_right)
    for role, parts in sorted(results.items(), key=lambda item: len(item[1]["grid"])):
        shares = ", ".join(
            f"{part} {mean(parts[part]):.3f}" for part in ("grid", "header", "spans", "caption") if parts[part]
        )
        print(f"{role:10} {len(parts['grid']):4} tables: {shares}")
    print(f"false {false / max(len(results['all']['grid']), 1):.3f}")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
