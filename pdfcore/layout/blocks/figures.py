"""Finds pictures and drawings, and the labels that belong to them.

Text on a card, a tinted panel or a photograph is no label. It stays among the page's paragraphs.
"""

from itertools import pairwise
from math import inf

from pdfcore._native._objects import PageData, covered_area, first_overlap, merge_boxes
from pdfcore._native.content import DrawnImage
from pdfcore.geometry import BBox
from pdfcore.layout.lines import OPENS_LOWER, Line
from pdfcore.layout.order import arrange, directions
from pdfcore.layout.params import LayoutParams
from pdfcore.layout.patterns import list_marker
from pdfcore.limits import Deadline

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
    prose = [text for text in texts if sum(map(str.isalpha, text.split())) >= PROSE_WORDS or list_marker(text)[0]]
    return sum(map(len, prose)) <= PROSE_SHARE * sum(map(len, texts))


def _on_panels(parts: list[BBox], panels: list[BBox]) -> list[BBox]:
    """Returns the parts that overlap a panel other than themselves."""
    return [
        part
        for part in parts
        if first_overlap(part, [panel for panel in panels if panel != part] if part in panels else panels) is not None
    ]


def _label_flow(data: PageData, labels: set[int], params: LayoutParams, deadline: Deadline) -> list[int]:
    flow: list[int] = []
    for _, items in directions(data):
        if own := list(filter(labels.__contains__, items)):
            flow += arrange(data, own, params, deadline)
    return flow


def find_figures(
    data: PageData, tables: list[BBox], taken: set[int], params: LayoutParams, deadline: Deadline
) -> list[tuple[BBox, list[int], int | None]]:
    """Returns the box of each figure, the flow of its labels, and its mcid. Figures that overlap `tables` are skipped.

    Items that are `taken` are no labels, and the labels are added to them. A drawing that holds running text, or is
    only frames with text on them, is looked at again without its frames, for the figures on them.
    """
    drawings = data.drawings(FEWEST_CURVE_POINTS, BACKDROP_SHARE, True)
    if not drawings and not data.image_count:
        return []
    images = data.images(DrawnImage)
    largest = BACKDROP_SHARE * data.width * data.height if data.body_count else inf
    shown, pictures = [], []
    for image in images:
        x0, y0, x1, y1 = box = image.visible
        shown.append(box)
        if (x1 - x0) * (y1 - y0) <= largest:
            pictures.append(box)
    found = []
    unframed: list[BBox] | None = None
    parts = drawings + pictures
    for is_first_look in (True, False):
        panels = []
        for box in merge_boxes(parts, TOUCHING, MOST_PIECES, SMALLEST_SIDE, BBox):
            if _area(box) > 2 * data.width * data.height or (tables and first_overlap(box, tables) is not None):
                continue
            flow = []
            if inside := data.within(box, 0):
                deadline.check()
                if labels := set(inside) - taken:
                    flow = _label_flow(data, labels, params, deadline)
            is_figure = not flow
            if flow and _are_labels(data.block_lines(flow, Line)):
                if unframed is None:
                    unframed = data.drawings(FEWEST_UNFRAMED_POINTS, BACKDROP_SHARE, False) if drawings else []
                    unframed = (unframed + pictures)[:MOST_PIECES]
                is_figure = covered_area(box, unframed) >= DRAWN_SHARE * _area(box)
            if is_figure:
                taken.update(flow)
                index = first_overlap(box, shown)
                found.append((box, flow, None if index is None else images[index].mcid))
            else:
                panels.append(box)
        if not (is_first_look and panels and drawings):
            break
        parts = _on_panels(data.drawings(FEWEST_CURVE_POINTS, BACKDROP_SHARE, False) + pictures, panels)
    return found
