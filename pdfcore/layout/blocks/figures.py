"""Finds pictures and drawings, and the labels that belong to them."""

from collections.abc import Iterator, Sequence

from pdfcore._native._objects import PageData
from pdfcore._native.content import DrawnImage
from pdfcore.geometry import BBox, enclosing
from pdfcore.records import TextLine

SMALLEST_SIDE = 30.0  # points; less is an icon, a bullet or a rule
BACKDROP_SHARE = 0.7  # a picture or shape that covers this share of the page is a background
FEWEST_CURVE_POINTS = 40  # the fewest in a drawing; a frame with round corners has about twenty
TOUCHING = 2.0  # points between the strips that some producers cut a picture into
MOST_PIECES = 400  # pictures that are compared with each other; more are a mosaic, which is one figure
LONGEST_LABEL = 45  # characters; a longer line is text that happens to have a picture behind it
LARGEST_LABEL = 13.0  # points; larger text is likewise no label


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


def find_figures(data: PageData, tables: Sequence[BBox]) -> Iterator[tuple[BBox, list[int], int | None]]:
    """Yields the box of each figure, the segments inside it, and its mcid.

    Figures that overlap `tables` are skipped.
    """
    boxes = data.drawings(FEWEST_CURVE_POINTS, BACKDROP_SHARE)
    images = data.images(DrawnImage) if data.image_count else []
    if not boxes and not images:
        return
    largest = BACKDROP_SHARE * data.width * data.height
    boxes += [image.visible for image in images if image.visible.area() <= largest or not data.segment_count]
    for box in _merged([box for box in boxes if box.width > 0 and box.height > 0]):
        if not (min(box.width, box.height) >= SMALLEST_SIDE and box.area() <= 2 * data.width * data.height):
            continue
        if any(box.overlap(table) for table in tables):
            continue
        inside = data.within(box, 0)
        labels = data.lines([item for segment in inside for item in (segment, -1)], TextLine)
        if all(len(label.text) <= LONGEST_LABEL and label.font_size <= LARGEST_LABEL for label in labels):
            yield box, inside, next((image.mcid for image in images if box.overlap(image.visible)), None)
