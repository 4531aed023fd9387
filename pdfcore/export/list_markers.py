"""Decides which markers of a list say something, as a ticked box does, and which are only bullets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pdfcore._native._objects import blocks_with
from pdfcore._patterns import LazyPattern
from pdfcore.blocks import ASIDES, MARKER_FIELD, Block
from pdfcore.layout.patterns import (
    BOX,
    CROSSED_BOXES,
    CROSSES,
    EMPTY_BOXES,
    PLAIN_SQUARES,
    SQUARES,
    TICKED_BOXES,
    TICKS,
)

TASK_MARKS = {"☑": "[x]", "☐": "[ ]"}
"""GitHub's marks for the items of a task list."""

_FILLED_SQUARES = "■◼⬛"
_HANGUL = LazyPattern("[가-힣]")
# Codes that stay in the Private Use Area where the font's name is lost. Other fonts have bullets at the codes of the
# empty boxes, so those stand for a square that is a box only beside a ticked one.
_FROM_SYMBOL_FONTS = {
    **dict(zip("\uf0fe\uf0fd\uf0fc\uf0fb\uf06f\uf071\uf0a8", "☑☒✓✗❑❑❑", strict=True)),  # Wingdings
    **dict(zip("\uf052\uf053\uf054\uf0a3", "☑☒☒❑", strict=True)),  # Wingdings 2
    **dict(zip("\uf14a\uf0c8", "☑❑", strict=True)),  # Font Awesome
}

SIGNS = frozenset(TICKED_BOXES + CROSSED_BOXES + EMPTY_BOXES + SQUARES + _FILLED_SQUARES + TICKS + CROSSES + "\ufffd")
"""The markers that may say something. Those that `settled_markers` leaves do."""
_IN_DOUBT = SIGNS.union(_FROM_SYMBOL_FONTS, "[")


def _sign(marker: str) -> str:
    """Returns the one character that a marker stands for."""
    box = len(marker) > 1 and BOX.search(marker)
    sign = box[0] if box else marker[:1]
    if len(sign) > 1:
        return "☑" if sign.strip("[ _]") else "☐"
    return _FROM_SYMBOL_FONTS.get(sign, sign)


def _lists(blocks: Sequence[Block]) -> Iterator[list[int]]:
    """Yields the indexes of the items of each list. A nested list is one of its own."""
    levels: dict[int, list[int]] = defaultdict(list)
    for index, block in enumerate(blocks):
        if block.kind == "list_item":
            levels[block.level].append(index)
        elif not levels or block.kind in ASIDES or block.continuation:
            continue
        depth = -1 if block.kind == "heading" or not (block.level or block.marker) else block.level
        for level in [level for level in levels if level > depth]:
            yield levels.pop(level)
    yield from levels.values()


def _settled(sign: str, text: str, siblings: set[str], has_crosses: bool) -> str:
    """Returns the marker for an item with this sign and text. `siblings` are the signs of its list."""
    has_empty_boxes = not siblings.isdisjoint(EMPTY_BOXES + SQUARES)
    if sign in TICKED_BOXES:
        return "☑"
    if sign in EMPTY_BOXES:
        return "☐"
    if sign in CROSSED_BOXES:
        # Where each box has either a tick or a cross, the cross means no.
        return "☑" if has_empty_boxes or siblings.isdisjoint(TICKED_BOXES) else sign
    if sign in CROSSES:
        return sign
    if sign in TICKS:
        return "☑" if has_empty_boxes else sign if has_crosses else "•"
    if not (siblings.isdisjoint(SQUARES) or siblings.isdisjoint(_FILLED_SQUARES)):
        return sign
    if sign in PLAIN_SQUARES and not _HANGUL.search(text):  # Korean outlines have it as their first bullet
        return "☐"
    is_checklist = not siblings.isdisjoint(TICKED_BOXES + CROSSED_BOXES + EMPTY_BOXES + PLAIN_SQUARES + TICKS)
    return "•" if not is_checklist else "☐" if sign in SQUARES else sign


def settled_markers(blocks: list[Block]) -> list[Block]:
    """Returns the blocks with markers that can be written without a look at the rest of their list.

    Boxes become ☑ or ☐, and signs that only adorn a list become bullets. Ticks say something if any list has crosses.
    """
    markers = {""}
    for index in blocks_with(blocks, MARKER_FIELD):
        markers.add(blocks[index].marker)
    if _IN_DOUBT.isdisjoint("".join(markers)):
        return blocks
    signs = {marker: _sign(marker) for marker in markers}
    has_crosses = not set(signs.values()).isdisjoint(CROSSES)
    settled = blocks.copy()
    for items in _lists(blocks):
        siblings = {signs[blocks[index].marker] for index in items}
        for index in items:
            if (sign := signs[blocks[index].marker]) in SIGNS:
                settled[index] = blocks[index]._replace(
                    marker=_settled(sign, blocks[index].text, siblings, has_crosses)
                )
    return settled
