"""Headings against each document's own outline: as it is, and in a copy that has the outline taken out.

An entry is found if a heading on its page has its title. Levels agree after the one shift that suits the document
best, since a title above the chapters moves them all down. Headings that the outline omits do not count against it.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import pymupdf
from rapidfuzz import fuzz

import pdfcore
from pdfcore.blocks import Block
from pdfcore.catalog.records import TOCEntry

SAME_TITLE = 90  # of 100; the shorter is looked for in the longer, as either may lack a number
FEWEST_ENTRIES = 5


def without_outline(path: Path) -> bytes:
    with pymupdf.open(path) as document:
        document.xref_set_key(document.pdf_catalog(), "Outlines", "null")
        return bytes(document.tobytes())


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, title)).casefold()


def matches(toc: Sequence[TOCEntry], blocks: Sequence[Block]) -> Iterator[tuple[TOCEntry, Block]]:
    headings: dict[int | None, list[Block]] = defaultdict(list)
    for block in blocks:
        if block.kind == "heading":
            headings[block.page_number].append(block)
    for entry in toc:
        on_page = headings[entry.page_number]
        fits = [
            (fuzz.ratio(entry.title, block.text, processor=_letters), -index)
            for index, block in enumerate(on_page)
            if fuzz.partial_ratio(entry.title, block.text, processor=_letters) >= SAME_TITLE
        ]
        if fits:
            yield entry, on_page.pop(-max(fits)[1])


def agreement(toc: Sequence[TOCEntry], source: Path | bytes) -> tuple[float, float]:
    """The shares of the entries that are found, and that are found at their level."""
    shifts = Counter(block.level - entry.level for entry, block in matches(toc, pdfcore.convert(source).blocks))
    return shifts.total() / len(toc), max(shifts.values(), default=0) / len(toc)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="PDFs; those without an outline are passed over")
    parser.add_argument("--min", type=float, default=0, help="exit 1 if the last figure is lower")
    options = parser.parse_args()
    print(f"{'':48}{'with the outline':>18}{'without':>18}\n{'':40}{'entries':>8}" + f"{'found':>9}{'level':>9}" * 2)
    rows = []
    for path in sorted(options.folder.glob("*.pdf")):
        with pdfcore.open(path) as document:
            toc = [entry for entry in document.toc if entry.page_number is not None]
        if len(toc) >= FEWEST_ENTRIES:
            rows.append((*agreement(toc, path), *agreement(toc, without_outline(path))))
            print(f"{path.name[:40]:40}{len(toc):8}" + "".join(f"{share:9.3f}" for share in rows[-1]))
    if not rows:
        parser.error(f"no PDF in {options.folder} has an outline")
    means = [mean(column) for column in zip(*rows, strict=True)]
    print(f"{'mean':48}" + "".join(f"{share:9.3f}" for share in means))
    return int(means[-1] < options.min)


if __name__ == "__main__":
    sys.exit(main())
