"""Finds and erases the ruled lines of a scan. Engines misread text next to them, and the table finder needs them."""

import re
from dataclasses import dataclass

from PIL import Image

from pdfcore.geometry import BBox
from pdfcore.ocr.view import fine_ink, paper_color

# In points.
SHORTEST_STRETCH = 14  # a rule that is not quite level runs through the rows of pixels in stretches
SHORTEST_RULE = 72  # longer than any stroke of a letter, or the head line of a word in Devanagari
THICKEST_RULE = 3.5
REACH = 2  # between rules that meet

Stretch = tuple[int, int, int]  # a row of pixels, and where in it the ink starts and ends


@dataclass(eq=False)
class _Stroke:
    stretches: list[Stretch]

    def box(self) -> BBox:
        rows, starts, ends = zip(*self.stretches, strict=True)
        return BBox(min(starts), min(rows), max(ends), max(rows) + 1)

    def thickness(self) -> float:
        return sum(end - start for _, start, end in self.stretches) / self.box().width


def lift_rules(image: Image.Image, points_per_pixel: float) -> list[BBox]:
    """Paints out the rules of a level picture. Each is returned as its two ends, in pixels."""
    ink = fine_ink(image.convert("L"), round(THICKEST_RULE / points_per_pixel / 2) + 1)
    paper = paper_color(image)
    level = []
    for stroke in _thin_strokes(ink, points_per_pixel):
        box = stroke.box()
        if box.width * points_per_pixel >= SHORTEST_RULE:
            level.append(box)
            for row, start, end in stroke.stretches:
                image.paste(paper, (start - 1, row - 1, end + 1, row + 2))
    rules = [BBox(box.x0, box.center()[1], box.x1, box.center()[1]) for box in level]
    reach = REACH / points_per_pixel
    for stroke in _thin_strokes(ink.transpose(Image.Transpose.TRANSPOSE), points_per_pixel):
        top, left, bottom, right = stroke.box()
        x = (left + right) / 2
        ends = (BBox(x - reach, y - reach, x + reach, y + reach) for y in (top, bottom))
        is_divider = all(any(map(end.overlap, level)) for end in ends)
        if is_divider or (bottom - top) * points_per_pixel >= SHORTEST_RULE:
            rules.append(BBox(x, top, x, bottom))
            for column, start, end in stroke.stretches:
                image.paste(paper, (column - 1, start - 1, column + 2, end + 1))
    return rules


def _thin_strokes(ink: Image.Image, points_per_pixel: float) -> list[_Stroke]:
    """Finds thin horizontal strokes, as the connected components of the long stretches of ink in each row."""
    long_ink = re.compile(b"\xff" * max(round(SHORTEST_STRETCH / points_per_pixel), 2) + b"+")
    pixels, width = ink.tobytes(), ink.width
    strokes: list[_Stroke] = []
    above: list[tuple[int, int, _Stroke]] = []
    for row in range(ink.height):
        here = []
        for found in long_ink.finditer(pixels[row * width : (row + 1) * width]):
            start, end = found.span()
            stroke = next((stroke for left, right, stroke in above if left <= end and start <= right), None)
            if stroke is None:
                strokes.append(stroke := _Stroke([]))
            stroke.stretches.append((row, start, end))
            here.append((start, end, stroke))
        above = here
    return [stroke for stroke in strokes if stroke.thickness() * points_per_pixel <= THICKEST_RULE]
