"""Finds pictures and drawings, and the labels that belong to them.

Text on a card, a tinted panel or a photograph is no label. It stays among the page's paragraphs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from pdfcore._native._objects import PageData
from pdfcore._native.content import DrawnImage
from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.lines import Line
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


def _merged(boxes: list[BBox]) -> list[BBox]:
    """Merges the boxes that touch each other."""
    if len(boxes) > MOST_PIECES:
        return [enclosing(boxes)]
    merged: list[BBox] = []
    for box in boxes:
        x0, y0, x1, y1 = box.x0 - TOUCHING, box.y0 - TOUCHING, box.x1 + TOUCHING, box.y1 + TOUCHING
        apart: list[BBox] = []
        touching = [box]
        for other in merged:
            is_touching = other.y0 < y1 and other.y1 > y0 and other.x0 < x1 and other.x1 > x0
            (touching if is_touching else apart).append(other)
        merged = [*apart, enclosing(touching) if len(touching) > 1 else box]
    return merged


def _are_labels(lines: list[Line]) -> bool:
    """Tells whether the lines are short and small, and few of them make sentences or lists."""
    if any((len(line.text) > LONGEST_LABEL and not line.gap) or line.size > LARGEST_LABEL for line in lines):
        return False
    texts = [line.text for line in lines[:1]]
    for above, line in pairwise(lines):
        if line.text[0].islower() and 0 < line.baseline - above.baseline < PROSE_STEP * line.size:
            texts[-1] += f" {line.text}"
        else:
            texts.append(line.text)
    prose = [text for text in texts if sum(map(str.isalpha, text.split())) >= PROSE_WORDS or LIST_MARKER.match(text)]
    return sum(map(len, prose)) <= PROSE_SHARE * sum(map(len, texts))


def _candidates(data: PageData, boxes: list[BBox], tables: Sequence[BBox]) -> Iterator[BBox]:
    for box in _merged([box for box in boxes if box.width > 0 and box.height > 0]):
        is_sized = min(box.width, box.height) >= SMALLEST_SIDE and box.area() <= 2 * data.width * data.height
        if is_sized and not any(box.overlap(table) for table in tables):
            yield box


def find_figures(
    data: PageData, tables: Sequence[BBox], arrange: Arrange
) -> Iterator[tuple[BBox, list[int], int | None]]:
    """Yields the box of each figure, the flow of its labels, and its mcid. Figures that overlap `tables` are skipped.

    A drawing that holds running text, or is only frames with text on them, is looked at again without its frames, for
    the figures on them.
    """
    boxes = data.drawings(FEWEST_CURVE_POINTS, BACKDROP_SHARE, True)
    images = data.images(DrawnImage) if data.image_count else []
    if not boxes and not images:
        return
    largest = BACKDROP_SHARE * data.width * data.height
    pictures = [image.visible for image in images if image.visible.area() <= largest or not data.body_count]
    panels: list[BBox] = []

    unframed = data.drawings(FEWEST_UNFRAMED_POINTS, BACKDROP_SHARE, False) + pictures if boxes else pictures

    def is_drawn(box: BBox) -> bool:
        return sum(box.overlap(part) for part in unframed[:MOST_PIECES]) >= DRAWN_SHARE * box.area()

    def figures(parts: list[BBox]) -> Iterator[tuple[BBox, list[int], int | None]]:
        for box in _candidates(data, parts, tables):
            flow = arrange(data.within(box, 0))
            if not flow or (is_drawn(box) and _are_labels(data.block_lines(flow, Line))):
                yield box, flow, next((image.mcid for image in images if box.overlap(image.visible)), None)
            else:
                panels.append(box)

    yield from figures(boxes + pictures)
    if panels and boxes:
        parts = data.drawings(FEWEST_CURVE_POINTS, BACKDROP_SHARE, False) + pictures
        yield from figures([part for part in parts if any(part != panel and panel.overlap(part) for panel in panels)])
