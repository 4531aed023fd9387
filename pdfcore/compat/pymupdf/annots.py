"""Annotations other than links, pop-ups and form fields."""

from itertools import pairwise
from typing import Any

from pdfcore.catalog.graph import Dictionary, Graph
from pdfcore.compat.pymupdf.constants import PDF_ANNOT_UNKNOWN
from pdfcore.compat.pymupdf.errors import refusing
from pdfcore.compat.pymupdf.geometry import Point
from pdfcore.compat.pymupdf.source import PageSource, annotations, xref_of

# In the order of the PDF_ANNOT_ numbers.
_SUBTYPES = """Text Link FreeText Line Square Circle Polygon PolyLine Highlight Underline Squiggly StrikeOut Redact
    Stamp Caret Ink Popup FileAttachment Sound Movie RichMedia Widget Screen PrinterMark TrapNet Watermark 3D
    Projection"""
_TYPES = {name: number for number, name in enumerate(_SUBTYPES.split())}
_INFO_KEYS = {
    "content": "Contents",
    "name": "Name",
    "title": "T",
    "creationDate": "CreationDate",
    "modDate": "M",
    "subject": "Subj",
    "id": "NM",
}


@refusing(
    edits="""clean_contents delete_responses set_apn_bbox set_apn_matrix set_blendmode set_border set_colors set_flags
    set_info set_irt_xref set_language set_line_ends set_name set_oc set_opacity set_open set_popup set_rect
    set_rotation update update_file""",
    others="get_oc get_pixmap get_sound get_text get_textbox get_textpage",
)
class Annot:
    """A comment, a highlight, a stamp or the like, on the page before its rotation."""

    def __init__(self, parent: Any, source: PageSource, graph: Graph, xref: int, item: Dictionary) -> None:
        subtype = graph.name(item.get("Subtype")) or ""
        opacity = graph.number(item.get("CA"))
        self._handle, self._file = source.handle, item.get("FS")
        self.parent, self.xref = parent, xref
        self.next: Annot | None = None
        self.type = _TYPES.get(subtype, PDF_ANNOT_UNKNOWN), subtype
        self.rect = source.place(graph, item)
        self.info = {name: graph.text(item.get(key)) or "" for name, key in _INFO_KEYS.items()}
        self.flags = graph.integer(item.get("F"))
        self.opacity = -1 if opacity is None else opacity
        self.colors = {
            name: list(map(float, graph.numbers(item.get(key)))) for name, key in (("stroke", "C"), ("fill", "IC"))
        }
        self.border = _border(graph, item)
        self.vertices = _vertices(source, graph, item)
        self.irt_xref = xref_of(item.get("IRT"))
        self.popup_xref = xref_of(item.get("Popup"))
        self.has_popup = bool(graph.dictionary(item.get("Popup")))

    def __repr__(self) -> str:
        return f"{self.type[1]!r} annotation on {self.parent!r}"

    def get_file(self) -> bytes:
        """The bytes of an attached file."""
        graph = Graph(self._handle)
        streams = graph.dictionary(graph.dictionary(self._file).get("EF"))
        if (data := graph.data(streams.get("F") or streams.get("UF"))) is None:
            raise ValueError("the annotation has no file that can be read")
        return data


def list_annots(parent: Any, source: PageSource) -> list[Annot]:
    graph = Graph(source.handle, follow="Annots")
    annots = [
        Annot(parent, source, graph, xref, item)
        for xref, subtype, item in annotations(graph, source.number)
        if subtype not in ("Link", "Popup", "Widget")
    ]
    for annot, following in pairwise(annots):
        annot.next = following
    return annots


def _border(graph: Graph, item: Dictionary) -> dict[str, Any]:
    style, array = graph.dictionary(item.get("BS")), graph.array(item.get("Border"))
    if not (style or array):
        return {}
    width = graph.number(style.get("W") if style or len(array) < 3 else array[2])
    return {
        "width": float(-1 if width is None else width),
        "dashes": tuple(graph.numbers(style.get("D") or (array[3] if array[3:] else None))),
        "style": graph.name(style.get("S")),
        "clouds": graph.integer(graph.dictionary(item.get("BE")).get("I"), -1),
    }


def _vertices(source: PageSource, graph: Graph, item: Dictionary) -> list[Any] | None:
    def points(value: object) -> list[tuple[float, ...]]:
        numbers = graph.numbers(value)
        pairs = zip(numbers[::2], numbers[1::2], strict=False)
        return [tuple(Point(x, y).transform(source.from_user_space)) for x, y in pairs]

    if strokes := graph.array(item.get("InkList")):
        return list(map(points, strokes))
    return next((points(item[key]) for key in ("Vertices", "L", "QuadPoints", "CL") if key in item), None)
