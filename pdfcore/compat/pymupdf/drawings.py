"""Painted paths as the dictionaries of ``get_drawings()``."""

from typing import Any

from pdfcore._native import content
from pdfcore._native.content import PaintedPath
from pdfcore.compat.pymupdf.geometry import Point, Quad, Rect
from pdfcore.compat.pymupdf.source import PageSource

Item = tuple[Any, ...]

_NO_FILL = dict.fromkeys(("even_odd", "fill_opacity", "fill"))
_NO_STROKE = dict.fromkeys(("closePath", "color", "width", "lineCap", "lineJoin", "dashes", "stroke_opacity"))


def list_drawings(source: PageSource) -> list[dict[str, Any]]:
    matrix = source.derotation if source.frame.rotation else None
    drawings = []
    for path in source.read(content.PATHS).paths(PaintedPath):
        if items := _items(path, matrix):
            kind = "f" * path.filled + "s" * path.stroked
            place = {
                "items": items,
                "type": kind,
                "rect": source.unrotated(path.bbox),
                "seqno": path.order,
                "layer": "",
            }
            drawings.append(place | _fill(path) | _stroke(path))
    return drawings


def _fill(path: PaintedPath) -> dict[str, Any]:
    if not path.filled:
        return _NO_FILL
    return {"even_odd": path.even_odd, "fill_opacity": path.fill_opacity, "fill": path.fill_color}


def _stroke(path: PaintedPath) -> dict[str, Any]:
    if not path.stroked:
        return _NO_STROKE
    dashes = "".join(f"{length:g} " for length in path.dashes)
    return {
        "closePath": False,  # the line that closes a path is among its items
        "color": path.stroke_color,
        "width": path.line_width,
        "lineCap": (path.cap,) * 3,
        "lineJoin": float(path.join),
        "dashes": f"[ {dashes}] {path.dash_phase:g}" if dashes else "[] 0",
        "stroke_opacity": path.stroke_opacity,
    }


def _items(path: PaintedPath, matrix: tuple[float, ...] | None) -> list[Item]:
    items: list[Item] = []
    trail: list[Any] = []  # the corners since the last move or curve
    start: Any = None
    for kind, points in path.segments:
        if matrix:
            points = tuple((moved.x, moved.y) for moved in (Point(*point).transform(matrix) for point in points))
        if kind == "curve" and _is_straight(trail[-1], *points):
            kind, points = "line", points[2:]
        if kind == "line":
            items.append(("l", Point(*trail[-1]), Point(*points[0])))
            trail.append(points[0])
            if len(trail) == 5 and trail[0] == trail[4] and not path.filled:
                items[-4:] = [("qu", Quad(trail[0], trail[3], trail[1], trail[2]))]
                trail = trail[4:]
        elif kind == "curve":
            items.append(("c", Point(*trail[-1]), Point(*points[0]), Point(*points[1]), Point(*points[2])))
            trail = [points[2]]
        elif kind == "close":
            if len(trail) == 4 and trail[0] == start and _is_level(trail):
                items[-3:] = [_rectangle(trail)]
            elif trail[-1] != start:
                items.append(("l", Point(*trail[-1]), Point(*start)))
            trail = [start]
        else:
            if kind == "rect" and _is_level(points):
                items.append(_rectangle(points))
            elif kind == "rect":
                items += [("l", Point(*points[index]), Point(*points[index - 3])) for index in range(4)]
            start = points[0]
            trail = [start]
    return items


def _is_straight(start: Any, first: Any, second: Any, end: Any) -> bool:
    """Whether both control points of a curve lie on its ends."""
    return first in (start, end) and second in (first, end)


def _is_level(corners: Any) -> bool:
    """Whether four corners make an upright rectangle whose first side is level, which is all that PyMuPDF takes."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners
    return bool(y0 == y1 and x1 == x2 and y2 == y3 and x3 == x0)


def _rectangle(corners: Any) -> Item:
    (x0, y0), _, (x1, y1), _ = corners
    return "re", Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)), 1 if y0 > y1 else -1
