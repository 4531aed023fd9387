"""Moves what interrupts a paragraph out of its way: a sidebar, a pull quote, or a stamp in the margin.

The parts of the paragraph are then neighbours, on one page or across two, and `continuation.py` joins them.
"""

from pdfcore.blocks import ASIDES
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.paragraphs import ends_sentence, room_after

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
    return builder.kind == "paragraph" and builder.lines[0].text[0].islower()


def _is_alike(before: BlockBuilder, builder: BlockBuilder) -> bool:
    last, first = before.lines[-1], builder.lines[0]
    return abs(last.size - first.size) < SAME_SIZE * first.size and (last.font, last.color) == (first.font, first.color)


def _first_part(ordered: list[BlockBuilder], builder: BlockBuilder) -> int | None:
    """Returns the index of the paragraph that `builder` goes on with, if only text in other styles stands between."""
    for index in reversed(range(max(len(ordered) - MOST_BETWEEN, 0), len(ordered))):
        before = ordered[index]
        if before.kind not in ASIDES and _is_alike(before, builder):
            return index if _is_cut_off(before) else None
    return None


def without_interruptions(builders: list[BlockBuilder], angle: int) -> list[BlockBuilder]:
    """Returns the builders with each paragraph's parts together, and with text in the margins inside the page."""
    ordered: list[BlockBuilder] = []
    for builder in builders:
        first = _first_part(ordered, builder) if _starts_in_sentence(builder) else None
        if first is not None and any(between.kind not in ASIDES for between in ordered[first + 1 :]):
            ordered.insert(first + 1, builder)
        else:
            ordered.append(builder)
    in_text = [
        index
        for index, builder in enumerate(ordered)
        if builder.column.angle == angle
        and not (builder.column.edge_text or builder.column.hidden)
        and builder.kind not in ASIDES
    ]
    if len(in_text) < 2 or len(in_text) == len(ordered):
        return ordered
    first, last = in_text[0], in_text[-1]
    if _is_cut_off(ordered[last]) and not _starts_in_sentence(ordered[last]):
        after = ordered[last + 1 :]
        stamps = [builder for builder in after if builder.kind not in ASIDES and not builder.column.hidden]
        ordered[last:] = [*stamps, ordered[last], *[builder for builder in after if builder not in stamps]]
    if _starts_in_sentence(ordered[first]) and any(builder.kind not in ASIDES for builder in ordered[:first]):
        ordered.insert(0, ordered.pop(first))
    return ordered
