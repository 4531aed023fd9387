"""Boxes and drawn shapes, in points from the top-left corner of the visible page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pdfcore._tuples import numerous

Color = tuple[float, float, float]
Point = tuple[float, float]


@numerous
class BBox(NamedTuple):
    """A box; ``y0`` is its top."""

    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    def center(self) -> Point:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def area(self) -> float:
        return self.width * self.height

    def contains(self, point: Sequence[float]) -> bool:
        """Whether a point, or all of another box, lies inside this one or on its edge."""
        if len(point) == 4:
            return self.contains(point[:2]) and self.contains(point[2:])
        return self.x0 <= point[0] <= self.x1 and self.y0 <= point[1] <= self.y1

    def union(self, other: Sequence[float]) -> "BBox":
        """The smallest box around both."""
        x0, y0, x1, y1 = other
        return BBox(min(self.x0, x0), min(self.y0, y0), max(self.x1, x1), max(self.y1, y1))

    def intersection(self, other: Sequence[float]) -> "BBox | None":
        """The box that both cover, which has no area if they only touch; ``None`` if they are apart."""
        x0, y0, x1, y1 = other
        shared = BBox(max(self.x0, x0), max(self.y0, y0), min(self.x1, x1), min(self.y1, y1))
        return shared if shared.x0 <= shared.x1 and shared.y0 <= shared.y1 else None

    def overlap(self, other: "BBox") -> float:
        """The area that both boxes cover."""
        width = min(self.x1, other.x1) - max(self.x0, other.x0)
        height = min(self.y1, other.y1) - max(self.y0, other.y0)
        return width * height if width > 0 and height > 0 else 0.0


def enclosing(boxes: Iterable[BBox]) -> BBox:
    """The smallest box around one or more boxes."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return BBox(min(lefts), min(tops), max(rights), max(bottoms))


def box_between(corners: Sequence[float]) -> BBox:
    """The box between two opposite corners, whichever they are."""
    if len(corners) != 4 or any(value != value for value in corners):
        raise ValueError(f"a box is four numbers, x0, y0, x1 and y1, not {corners!r}")
    x0, y0, x1, y1 = corners
    return BBox(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


class GeomLine(NamedTuple):
    """A straight stroke, from where it starts to where it ends."""

    x0: float
    y0: float
    x1: float
    y1: float
    line_width: float
    color: Color | None

    @property
    def bbox(self) -> BBox:
        return box_between(self[:4])


class GeomRect(NamedTuple):
    """A rectangle whose sides follow the page's. A colour is ``None`` for what is not painted, or is a pattern."""

    bbox: BBox
    line_width: float
    stroke_color: Color | None
    fill_color: Color | None


class GeomCurve(NamedTuple):
    """Any other shape: one with a curve in it, or a filled polygon."""

    bbox: BBox
    line_width: float
    stroke_color: Color | None
    fill_color: Color | None
    points: tuple[Point, ...]
    """Its corners and Bézier control points, in the order drawn."""
