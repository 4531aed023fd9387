"""Finds the labelled block that each segment of a page belongs to."""

import json
import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.records import TextLine

Label = dict[str, Any]
SLACK = 2.0  # points around a label's box
CLUE = 12  # letters of a segment that must be in its label's text, where boxes overlap

_NOT_LETTERS = re.compile(r"[\W_]+")


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text)).lower()


class Sample(NamedTuple):
    """The features of one thing that is judged, and the right answer."""

    names: list[str]
    row: bytes
    answer: bool
    page_number: int
    text: str  # for reports of what is got wrong


class Labels:
    """The blocks of one document, from the NAME.json beside it."""

    def __init__(self, pdf: Path) -> None:
        self._boxes: dict[int, list[tuple[float, list[float], Label]]] = defaultdict(list)
        for label in json.loads(pdf.with_suffix(".json").read_bytes()):
            label["letters"] = letters(label["text"])
            for page, *box in label["boxes"]:
                self._boxes[page].append(((box[2] - box[0]) * (box[3] - box[1]), box, label))

    def of_segments(self, data: PageData) -> list[Label | None]:
        """Returns the label of each segment: of those around its middle, the smallest that has its text."""
        boxes = sorted(self._boxes[data.page_number], key=lambda entry: entry[0])
        found = []
        for segment in data.lines([entry for item in range(data.segment_count) for entry in (item, -1)], TextLine):
            x, y = segment.bbox.center()
            clue = letters(segment.text)[-CLUE:]
            around = [label for _, (x0, y0, x1, y1), label in boxes if x0 - SLACK <= x <= x1 + SLACK and y0 <= y <= y1]
            around.sort(key=lambda label: clue not in label["letters"])
            found.append(around[0] if around else None)
        return found
