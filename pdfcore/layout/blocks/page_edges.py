"""Finds the text at the edges of a page that looks like furniture: running heads, navigation bars, journal lines.

A trained model scores each segment by its place, size, separation and wording, from its own page alone. What it picks
is set apart from the columns. `edge_furniture.py` then decides, with the evidence of the other pages.
"""

from collections.abc import Container

from pdfcore._native._objects import PageData
from pdfcore.layout.blocks.builders import EdgeText, Side
from pdfcore.layout.patterns import DIVISION_LABEL, may_open_division

LIKELY = 0.0  # log-odds from which a segment is set apart
SHORTEST_BODY = 150  # characters; on an emptier page most lines are near an edge, and have white around them
LONGEST_LABEL = 20  # characters
_SIDES: tuple[Side, ...] = ("header", "footer", "header", "footer")  # by edge: top, foot, start and end of the line
_new = tuple.__new__  # four times as quick as calling a record's class


def _is_division_label(text: str) -> bool:
    """Tells whether the text is just "Chapter 3" or the like, which may belong to the title under it."""
    return len(text) < LONGEST_LABEL and may_open_division(text) and DIVISION_LABEL.fullmatch(text) is not None


def _has_body(data: PageData, at_edges: set[int]) -> bool:
    """Tells whether the page has a picture, or enough other text for furniture to stand apart from."""
    if data.image_count or data.body_count > SHORTEST_BODY:
        return True
    return data.body_length(at_edges, SHORTEST_BODY) == SHORTEST_BODY


def find_edge_text(data: PageData, angle: int, taken: Container[int]) -> list[EdgeText]:
    """Returns the text of each edge that has any. A segment in a corner belongs to the first edge that claims it."""
    edges: dict[int, EdgeText] = {}
    seen = set()
    for item, edge, score in data.score_margins(angle, LIKELY):
        if item not in seen and item not in taken and not _is_division_label(data.text([item])):
            seen.add(item)
            if edge not in edges:
                edges[edge] = _new(EdgeText, (_SIDES[edge], {}))
            edges[edge].scores[item] = score
    return list(edges.values()) if edges and _has_body(data, seen) else []
