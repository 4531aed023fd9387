"""Reads each block's lines from a PDF in key colours, and checks them against the text that was written."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pdfcore

from .keys import Keys, Owner
from .model import Label

Block = dict[str, Any]


class Rejected(Exception):
    """The labels do not check out. The message names the fault."""


@dataclass
class Line:
    page: int
    box: list[float]
    text: str
    turned: bool = False

    def takes(self, other: "Line") -> bool:
        """Joins `other` to this line if it stands on it."""
        a, b, low = self.box, other.box, 0 if self.turned else 1
        shared = min(a[low + 2], b[low + 2]) - max(a[low], b[low])
        if self.page != other.page or shared < 0.6 * min(a[low + 2] - a[low], b[low + 2] - b[low]):
            return False
        self.box = [min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])]
        self.text += other.text
        return True

    def entry(self) -> list[float]:
        return [self.page, *(round(value, 1) for value in self.box)]


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def _join(lines: list[Line], line: Line) -> None:
    if not (lines and lines[-1].takes(line)):
        lines.append(line)


def _read(pdf: bytes, keys: Keys, pages: int) -> dict[Owner, list[Line]]:
    """Lines in the order of drawing, so that they owe nothing to the layout analysis that they are to judge."""
    found: dict[Owner, list[Line]] = defaultdict(list)
    with pdfcore.open(pdf) as document:
        for number, page in enumerate(document.pages):
            chars = sorted((char for char in page.chars if char.text.strip()), key=lambda char: char.run_id)
            for (_, color, _), group in groupby(chars, lambda char: (char.run_id, char.color, round(char.bbox[3]))):
                run = list(group)
                key = keys.number(tuple(color)) if color else None
                if key is None:
                    raise Rejected("text without a label")
                x0, y0, x1, y1 = zip(*(char.bbox for char in run), strict=True)
                box = [min(x0), min(y0), max(x1), max(y1)]
                if number < pages and (min(box) < 0 or box[2] > page.width or box[3] > page.height):
                    raise Rejected("overflow")
                line = Line(number, box, "".join(char.text for char in run), round(run[0].rotation) % 180 == 90)
                _join(found[keys.owners[key]], line)
    return found


def _check_overlap(lines: list[Line]) -> None:
    """Compares the middles of the lines, as boxes of tightly set lines do overlap."""
    cores = []
    for line in lines:
        x0, y0, x1, y1 = line.box
        across, down = (0.3 * (x1 - x0), 0.5) if line.turned else (0.5, 0.27 * (y1 - y0))
        cores.append((line.page, y0 + down, y1 - down, x0 + across, x1 - across))
    cores.sort()
    for index, (page, _, bottom, left, right) in enumerate(cores):
        for other in cores[index + 1 :]:
            if other[0] != page or other[1] >= bottom:
                break
            if other[3] < right and left < other[4]:
                raise Rejected("overlap")


def _kept_text(text: str, lines: list[Line], pages: int, repeats: bool) -> str:
    """Checks that `lines` show `text`, and returns the part of it on the pages that are kept."""
    wanted, shown = letters(text), letters("".join(line.text for line in lines))
    times = max(len({line.page for line in lines}), 1) if repeats else 1
    if Counter(wanted * times) != Counter(shown):
        raise Rejected("text missing")
    left = len(letters("".join(line.text for line in lines if line.page < pages)))
    if left < len(wanted):
        end = 0
        while left > 0:
            left, end = left - len(letters(text[end])), end + 1
        text = text[:end]
    return " ".join(text.split())


def _table(label: Label, cells: dict[tuple[int, int], tuple[str, list[Line]]]) -> Block:
    rows = [
        [cells[r, c][0] if (r, c) in cells else None if cell is None else "" for c, cell in enumerate(row)]
        for r, row in enumerate(label.facts["rows"][: max(cells)[0] + 1])
    ]
    pieces = [(place, line) for place, (_, lines) in sorted(cells.items()) for line in lines]
    lines: list[Line] = []
    for _, line in sorted(pieces, key=lambda piece: (piece[1].page, piece[1].box[3])):
        _join(lines, Line(line.page, line.box, ""))
    return {
        "text": " ".join(cell for row in rows for cell in row if cell),
        "boxes": [line.entry() for line in lines],
        "rows": rows,
        "cell_boxes": [[*place, *line.entry()] for place, line in pieces],
    }


def read_labels(pdf: bytes, keys: Keys, pages: int) -> tuple[list[Block], int]:
    """The blocks of the first `pages` pages in reading order, and the number of pages to keep."""
    found = _read(pdf, keys, pages)
    body = [line.page for (label, _), lines in found.items() if "edge" not in label.facts for line in lines]
    pages = min(pages, max(body, default=pages) + 1)
    parts: dict[Label, dict[Any, tuple[str, list[Line]]]] = defaultdict(dict)
    for (label, cell), text in keys.texts.items():
        lines = found[label, cell]
        if not lines and label.facts.get("sheet", 0) >= pages:
            continue
        text = _kept_text(text, lines, pages, cell is not None and cell[0] < label.facts["header_rows"])
        if kept := [line for line in lines if line.page < pages]:
            parts[label][cell] = text, kept
    _check_overlap([line for cells in parts.values() for _, lines in cells.values() for line in lines])
    blocks = []
    for label, cells in parts.items():
        block = {"kind": label.kind, "role": label.role, **label.facts}
        if label.kind == "table":
            block |= _table(label, cells)
        else:
            block |= {"text": cells[None][0], "boxes": [line.entry() for line in cells[None][1]]}
        block.pop("sheet", None)
        blocks.append(((block["boxes"][0][0], block.pop("edge", 0)), block))
    if not blocks:
        raise Rejected("empty")
    return [block for _, block in sorted(blocks, key=lambda pair: pair[0])], pages
