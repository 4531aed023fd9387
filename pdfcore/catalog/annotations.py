"""The annotations of a page (ISO 32000-2, 12.5)."""

from collections.abc import Iterator

from pdfcore._native.handle import Handle
from pdfcore.catalog.graph import Dictionary, Graph, box_on_page
from pdfcore.catalog.records import Annotation
from pdfcore.catalog.strings import iso_date
from pdfcore.geometry import BBox

_HIDDEN_FLAGS = 2 | 32  # Hidden, NoView
# Links and widgets have lists of their own, and a pop-up only shows its parent's text.
_LISTED_ELSEWHERE = ("Link", "Widget", "Popup")


def read_annotations(handle: Handle, page_number: int) -> list[Annotation]:
    graph = Graph(handle, follow="Annots")
    matrix = graph.page_matrix(page_number)
    return [
        Annotation(
            subtype=subtype,
            bbox=bbox,
            page_number=page_number,
            contents=graph.text(item.get("Contents")),
            author=graph.text(item.get("T")),
            subject=graph.text(item.get("Subj")),
            modified=iso_date(graph.text(item.get("M")) or ""),
            color=_rgb(graph.numbers(item.get("C"))),
            boxes=tuple(_marked_boxes(graph.numbers(item.get("QuadPoints")), matrix)),
            hidden=bool(graph.integer(item.get("F")) & _HIDDEN_FLAGS),
        )
        for subtype, item in graph.annotations(page_number)
        if subtype not in _LISTED_ELSEWHERE and (bbox := _bbox(graph, item, matrix, page_number))
    ]


def _bbox(graph: Graph, item: Dictionary, matrix: tuple[float, ...], page_number: int) -> BBox | None:
    bbox = box_on_page(matrix, graph.numbers(item.get("Rect"))[:4] or graph.numbers(item.get("QuadPoints")))
    if bbox is None:
        graph.warn_lost("bad_annotation", "an annotation has no place on the page, and is left out", page_number)
    return bbox


def _marked_boxes(points: list[float], matrix: tuple[float, ...]) -> Iterator[BBox]:
    return filter(None, (box_on_page(matrix, points[start : start + 8]) for start in range(0, len(points) - 7, 8)))


def _rgb(components: list[float]) -> tuple[float, float, float] | None:
    match [min(max(float(component), 0.0), 1.0) for component in components]:
        case [gray]:
            return gray, gray, gray
        case [red, green, blue]:
            return red, green, blue
        case [cyan, magenta, yellow, black]:
            return (1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black)
    return None
