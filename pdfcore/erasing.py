"""Takes what a filter left out off PDFium's copy of a page, before that is drawn.

PDFium has an object for each path, image and show operator, but does not say which of ours it is. They are paired by
their boxes.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any, Literal, NamedTuple

from pdfcore._native.content import Frame
from pdfcore.geometry import BBox

Kind = Literal["text", "path", "image"]

_PADDING = 2  # points around both boxes, so that a rule has an area
_LEAST_FIT = 0.1  # intersection over union; PDFium's box of a full stop is a small part of ours
_MOST_NEIGHBOURS = 16  # looked at in one cell, which keeps a pile of equal shapes linear
_AWAY = 1e7  # points; an object that is moved so far is not drawn


class Drawn(NamedTuple):
    """A path, an image or a show operator of ours."""

    bbox: BBox
    is_left_out: bool
    """Wholly, or some of its characters."""
    kept: Sequence[BBox] = ()
    """The characters that stay, of one that is left out in part."""


DrawnByKind = Mapping[Kind, Sequence[Drawn]]


def _padded(box: BBox) -> BBox:
    return BBox(box.x0 - _PADDING, box.y0 - _PADDING, box.x1 + _PADDING, box.y1 + _PADDING)


def _level(box: BBox) -> int:
    return math.frexp(max(box.width, box.height))[1] - 1


def _cell(box: BBox, level: int) -> tuple[int, int, int]:
    x, y = box.center()
    return level, int(x // 2**level), int(y // 2**level)


class _Pairing:
    """Finds the record that fits a box best, in grids whose cells are about as large as the boxes in them."""

    def __init__(self, records: Sequence[Drawn], takes_each_once: bool) -> None:
        self._records = records
        self._takes_each_once = takes_each_once
        self._cells: defaultdict[tuple[int, int, int], dict[int, BBox]] = defaultdict(dict)
        for index, record in enumerate(records):
            box = _padded(record.bbox)
            self._cells[_cell(box, _level(box))][index] = box

    def _near(self, box: BBox) -> Iterator[tuple[int, BBox]]:
        own = _level(box)
        for level, right, down in product((own - 1, own, own + 1, own + 2), (-1, 0, 1), (-1, 0, 1)):
            _, column, row = _cell(box, level)
            yield from islice(self._cells.get((level, column + right, row + down), {}).items(), _MOST_NEIGHBOURS)

    def take(self, box: BBox) -> Drawn | None:
        box = _padded(box)
        fits = [
            (round(shared / (box.area() + other.area() - shared), 3), -index, other)
            for index, other in self._near(box)
            if (shared := box.overlap(other))
        ]
        fit, earliness, other = max(fits, default=(0, 0, box))
        if fit < _LEAST_FIT:
            return None
        if self._takes_each_once:
            del self._cells[_cell(other, _level(other))][-earliness]
        return self._records[-earliness]


class Eraser:
    """Pairs the objects of a PDFium page with `drawn`, and moves away those that are left out."""

    def __init__(self, pdfium: Any, page: Any, frame: Frame, drawn: DrawnByKind, check: Callable[[], None]) -> None:
        self._pdfium = pdfium
        raw = pdfium.raw
        kinds: dict[int, Kind] = {
            raw.FPDF_PAGEOBJ_TEXT: "text",
            raw.FPDF_PAGEOBJ_PATH: "path",
            raw.FPDF_PAGEOBJ_IMAGE: "image",
        }
        # Text that is drawn twice to look bold has one record.
        pairings = {code: _Pairing(drawn[kind], kind != "text") for code, kind in kinds.items()}
        self._found: list[tuple[Any, Drawn]] = []
        for each, matrix in self._objects(page, None, pdfium.PdfMatrix(*frame.to_page)):
            check()
            box = BBox(*matrix.on_rect(*each.get_bounds())) if each.type in pairings else None
            record = pairings[each.type].take(box) if box and math.isfinite(sum(box)) else None
            if record and record.is_left_out:
                self._found.append((each, record))

    def _objects(self, page: Any, form: Any, matrix: Any) -> Iterator[tuple[Any, Any]]:
        """Yields each object with the matrix from its form's space to the page's frame."""
        for each in page.get_objects(max_depth=1, form=form):
            if each.type == self._pdfium.raw.FPDF_PAGEOBJ_FORM:
                yield from self._objects(page, each, each.get_matrix().multiply(matrix))
            else:
                yield each, matrix

    @property
    def kept(self) -> list[BBox]:
        """The characters that stay, of the objects that `erase(in_part=True)` takes away."""
        return [box for _, record in self._found for box in record.kept]

    def erase(self, in_part: bool) -> None:
        """Moves away the objects that are left out wholly, or those of which some characters stay."""
        for each, record in self._found:
            if bool(record.kept) == in_part:
                each.transform(self._pdfium.PdfMatrix(e=_AWAY, f=_AWAY))
