"""Finds pictures and drawings, and the labels that belong to them.

Text on a card, a tinted panel or a photograph is no label. It stays among the page's paragraphs.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

from pdfcore._native._objects import PageData, covered_area, first_overlap, merge_boxes
from pdfcore._native.content import DrawnImage
from pdfcore.geometry import BBox
from pdfcore.layout.lines import OPENS_LOWER, Line
from pdfcore.layout.patterns import LIST_MARKER

SMALLEST_SIDE = 30.0  # points; less is an icon, a bullet or a rule
BACKDROP_SHARE = 0.7  # a picture or shape that covers this share of the page is a background
FEWEST_CURVE_POINTS = 40  # the fewest in a drawing; a frame with round corners has about twenty
FEWEST_UNFRAMED_POINTS = 3  # the same for an arrow between frames
DRAWN_SHARE = 0.1  # of a figure with labels, that is more than frames; a card's icon takes less
TOUCHING = 2.0  # points between the strips that some producers cut a picture into
MOST_PIECES = 400  # pictures that are compared with each other; more are a mosaic, which is one figure
LONGEST_LABEL = 45  # characters; a longer line is text that happens to have a picture behind it
LARGEST_LABEL = 13.0  # points; larger text is likewise no label
PROSE_WORDS = 8  # a label that wraps has fewer
PROSE_STEP = 1.7  # ems between the baselines of a paragraph
PROSE_SHARE = 0.25  # of a figure's characters; with more of them in sentences and lists, it is a panel

Arrange = Callable[[list[int]], list[int]]
"""Gives the flow of some items, and leaves out those that are taken."""


def _area(box: BBox) -> float:
    x0, y0, x1, y1 = box
    return (x1 - x0) * (y1 - y0)


def _are_labels(lines: list[Line]) -> bool:
    """Tells whether the lines are short and small, and few of them make sentences or lists."""
    for line in lines:
        if line.size > LARGEST_LABEL or (len(line.text) > LONGEST_LABEL and not line.gap):
            return False
    texts = [line.text for line in lines[:1]]
    for above, line in pairwise(lines):
        if line.flags & OPENS_LOWER and 0 < line.baseline - above.baseline < PROSE_STEP * line.size:
            texts[-1] += f" {line.text}"
        else:
            texts.append(line.text)
    prose = [text for text in texts if sum(map(str.isalpha, text.split())) >= PROSE_WORDS or LIST_MARKER.match(text)]
    return sum(map(len, prose)) <= PROSE_SHARE * sum(map(len, texts))


def _candidates(data: PageData, boxes: list[BBox], tables: list[BBox]) -> list[BBox]:
    """Merges the boxes that touch each other, and returns those of a figure's size that overlap no table."""
    largest = 2 * data.width * data.height
    merged = merge_boxes(boxes, TOUCHING, MOST_PIECES, SMALLEST_SIDE, BBox)
    return merged and [box for box in merged if _area(box) <= largest and first_overlap(box, tables) is None]


def _is_on_other(part: BBox, panels: list[BBox]) -> bool:
    others = [panel for panel in panels if panel != part] if part in panels else panels
    return first_overlap(part, others) is not None


def find_figures(data: PageData, tables: list[BBox], arrange: Arrange) -> Iterator[tuple[BBox, list[int], int | None]]:
    """Yields the box of each figure, the flow of its labels, and its mcid. Figures that overlap `tables` are skipped.

    A drawing that holds running text, or is only frames with text on them, is looked at again without its frames, for
    the figures on them.
    """
    boxes = data.drawings(FEWEST_CURVE_POINTS, BACKDROP_SHARE, True)
    if not boxes and not data.image_count:
        return
    images = data.images(DrawnImage)
    shown = [image.visible for image in images]
    largest = BACKDROP_SHARE * data.width * data.height
    pictures = [box for box in shown if _area(box) <= largest] if data.body_count else shown
    panels: list[BBox] = []
    unframed: list[BBox] | None = None

    def is_drawn(box: BBox) -> bool:
        nonlocal unframed
        if unframed is None:
            drawings = data.drawings(FEWEST_UNFRAMED_POINTS, BACKDROP_SHARE, False) if boxes else []
            unframed = (drawings + pictures)[:MOST_PIECES]
        return covered_area(box, unframed) >= DRAWN_SHARE * _area(box)

    def figures(parts: list[BBox]) -> Iterator[tuple[BBox, list[int], int | None]]:
        for box in _candidates(data, parts, tables):
            inside = data.within(box, 0)
            flow = arrange(inside) if inside else []
            if not flow or (_are_labels(data.block_lines(flow, Line)) and is_drawn(box)):
                image = first_overlap(box, shown)
                yield box, flow, None if image is None else images[image].mcid
            else:
                panels.append(box)

    yield from figures(boxes + pictures)
    if panels and boxes:
        parts = data.drawings(FEWEST_CURVE_POINTS, BACKDROP_SHARE, False) + pictures
        yield from figures([part for part in parts if _is_on_other(part, panels)])
