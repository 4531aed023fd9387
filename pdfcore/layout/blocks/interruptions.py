"""Moves what interrupts a paragraph out of its way: a sidebar, a pull quote, or a stamp in the margin.

The parts of the paragraph are then neighbours, on one page or across two, and `continuation.py` joins them.
"""

from pdfcore._native._objects import builders_with
from pdfcore.blocks import ASIDES
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.paragraphs import ends_sentence, room_after
from pdfcore.layout.lines import OPENS_LOWER

MOST_BETWEEN = 8  # blocks of a sidebar
SAME_SIZE = 0.05  # of the size
LEAST_WIDTH = 10.0  # ems; a narrower text is a label, and not cut off


def _is_cut_off(builder: BlockBuilder) -> bool:
    last = builder.lines[-1]
    if builder.kind not in ("paragraph", "list_item") or ends_sentence(last.text):
        return False
    is_wide = last.right - last.left > LEAST_WIDTH * last.size and len(builder.lines) > 1
    return is_wide and room_after(last, last, max([line.right for line in builder.lines[-3:]])) <= last.size


def _starts_in_sentence(builder: BlockBuilder) -> bool:
    return builder.kind == "paragraph" and builder.flags & OPENS_LOWER > 0


def _is_alike(before: BlockBuilder, builder: BlockBuilder) -> bool:
    last, first = before.lines[-1], builder.first
    return abs(last.size - first.size) < SAME_SIZE * first.size and (last.font, last.color) == (first.font, first.color)


def _first_part(ordered: list[BlockBuilder], place: int) -> int | None:
    """Returns the index of the paragraph that the one at `place` goes on with, if only other styles stand between."""
    for index in reversed(range(max(place - MOST_BETWEEN, 0), place)):
        before = ordered[index]
        if before.kind not in ASIDES and _is_alike(before, ordered[place]):
            return index if index + 1 < place and _is_cut_off(before) else None
    return None


def _is_in_text(builder: BlockBuilder, angle: int) -> bool:
    _, _, own_angle, is_hidden, edge_text = builder.column
    return own_angle == angle and not (edge_text or is_hidden) and builder.kind not in ASIDES


def without_interruptions(builders: list[BlockBuilder], angle: int) -> list[BlockBuilder]:
    """Returns the builders with each paragraph's parts together, and with text in the margins inside the page."""
    ordered = builders.copy()
    for place in builders_with(builders, OPENS_LOWER):
        part = _first_part(ordered, place) if ordered[place].kind == "paragraph" else None
        if part is not None and any(between.kind not in ASIDES for between in ordered[part + 1 : place]):
            ordered[part + 1 : place + 1] = ordered[place], *ordered[part + 1 : place]
    first, last = 0, len(ordered) - 1
    while first < last and not _is_in_text(ordered[first], angle):
        first += 1
    while first < last and not _is_in_text(ordered[last], angle):
        last -= 1
    if first >= last:
        return ordered
    if last + 1 < len(ordered) and _is_cut_off(ordered[last]) and not _starts_in_sentence(ordered[last]):
        after = ordered[last + 1 :]
        stamps = [builder for builder in after if builder.kind not in ASIDES and not builder.column.hidden]
        ordered[last:] = [*stamps, ordered[last], *[builder for builder in after if builder not in stamps]]
    if first and _starts_in_sentence(ordered[first]) and any(builder.kind not in ASIDES for builder in ordered[:first]):
        ordered.insert(0, ordered.pop(first))
    return ordered
