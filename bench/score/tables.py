"""Table F1 per document on ICDAR 2013: which cell stands right of, or under, which.

Finding the tables counts too: a missed table loses recall, a false one precision.
A spanning cell counts at its first row and column.
"""

import re
import sys
import unicodedata
from collections import Counter
from itertools import pairwise, zip_longest
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

from bench.score.common import ReadFailed, Worker, command_line, f1
from bench.score.readers import TABLES, Grid


def neighbours(grids: list[Grid]) -> Counter[tuple[str, str, str]]:
    pairs = Counter[tuple[str, str, str]]()
    for grid in grids:
        rows = [[re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell or "")) for cell in row] for row in grid]
        for direction, lines in (("right", rows), ("under", zip_longest(*rows))):
            for line in lines:
                pairs.update((direction, a, b) for a, b in pairwise(filter(None, line)))
    return pairs


def true_grids(path: Path) -> list[Grid]:
    grids = []
    for region in ElementTree.parse(path).iter("region"):
        cells = {
            (int(cell.attrib["start-row"]), int(cell.attrib["start-col"])): cell.findtext("content")
            for cell in region.iter("cell")
        }
        rows, columns = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
        grids.append([[cells.get((row, column)) for column in columns] for row in rows])
    return grids


def main() -> int:
    options = command_line(__doc__, TABLES)
    worker, rows = Worker(), []
    for path in sorted(options.folder.glob("*.pdf")):
        truth = true_grids(path.with_name(f"{path.stem}-str.xml"))
        try:
            found = worker.call(TABLES[options.reader], str(path))
            note = f"found {len(found)} of {len(truth)} tables"
        except ReadFailed as failure:
            found, note = [], str(failure)
        rows.append((f1(neighbours(truth), neighbours(found)), path.name, note))
    for score, name, note in sorted(rows)[: options.worst]:
        print(f"{score:.3f} {name} {note}")
    score = mean(row[0] for row in rows)
    print(f"{options.reader}: table F1 {score:.3f} on {len(rows)} documents")
    return int(score < options.min)


if __name__ == "__main__":
    sys.exit(main())
