"""What a search returns."""

from collections.abc import Iterable
from dataclasses import dataclass

from pdfcore.geometry import BBox

_SAME_LINE = 0.5  # of the lower box's height, that two boxes of one line share; a superscript shares more


@dataclass(frozen=True, slots=True)
class Match:
    """One place where the text was found."""

    text: str
    """As the document spells it. A phrase is on one line, with hyphenated words joined."""
    page_number: int
    """The page on which it starts."""
    boxes: tuple[BBox, ...] = ()
    """One for each line that it touches, in reading order; none for formats that have no geometry."""
    box_pages: tuple[int, ...] = ()
    """The page of each box, as a phrase may run on to the next."""

    def boxes_on(self, page_number: int) -> list[BBox]:
        """The boxes that are on one page."""
        return [box for box, page in zip(self.boxes, self.box_pages, strict=True) if page == page_number]

    def to_dict(self) -> dict[str, object]:
        """Plain values, as in the JSON of ``pdfcore search``."""
        boxes = {"boxes": [list(box) for box in self.boxes], "box_pages": list(self.box_pages)}
        return {"text": self.text, "page_number": self.page_number, **boxes}


def _on_one_line(before: BBox, box: BBox) -> bool:
    shared = min(before.y1, box.y1) - max(before.y0, box.y0)
    return shared > _SAME_LINE * min(before.height, box.height) and shared > min(before.x1, box.x1) - max(
        before.x0, box.x0
    )


def match_at(text: str, page_number: int, places: Iterable[tuple[int, BBox]]) -> Match:
    """Makes a match from the pages and boxes of its pieces. Neighbours that stand side by side get one box."""
    pages: list[int] = []
    boxes: list[BBox] = []
    for page, box in places:
        if pages and pages[-1] == page and _on_one_line(boxes[-1], box):
            boxes[-1] = boxes[-1].union(box)
        else:
            pages.append(page)
            boxes.append(box)
    return Match(text, pages[0] if pages else page_number, tuple(boxes), tuple(pages))
