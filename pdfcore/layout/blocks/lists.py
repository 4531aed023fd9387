"""The depth of list items, and of the paragraphs and listings that belong to an item."""

from collections.abc import Sequence
from typing import NamedTuple

from pdfcore.blocks import ASIDES, Block
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.roles import FLUSH_EMS

NESTING_EMS = 0.9  # further in than the item above; numbers that are aligned on the right differ by less
LEAST_INDENT_EMS = 0.5  # will do for an item with another bullet, and for an item's own text
SAME_INDENT = 1.0  # points, from one page to the next


class _OpenItem(NamedTuple):
    left: float
    hang: float | None  # how much further in its second line starts
    marker: str


def _is_inside(left: float, size: float, marker: str, item: _OpenItem) -> bool:
    number, above = marker.strip("(). "), item.marker.strip("(). ")
    if number.isdecimal() and above.isdecimal() and int(number) == int(above) + 1:
        return False  # the next of its list, however it is indented
    is_other_bullet = len(marker.rstrip()) == 1 and marker[0] != item.marker[:1]
    return left >= item.left + (LEAST_INDENT_EMS if is_other_bullet else NESTING_EMS) * size


def nest_items(builders: Sequence[BlockBuilder]) -> None:
    """What starts further in than an item is nested in it. Text must be flush with the item's, or the list go on."""
    items: list[_OpenItem] = []
    unsure: list[tuple[BlockBuilder, int]] = []
    before = None
    for builder in builders:
        if not items and builder.kind != "list_item":
            continue
        lines = builder.lines
        left, size = lines[0].left, lines[0].size
        if before and items and builder.column is not before.column and lines[0].baseline < before.lines[0].baseline:
            items = [item._replace(left=item.left + builder.edge - before.edge) for item in items]
        before = builder
        if builder.kind == "list_item":
            while items and not _is_inside(left, size, builder.marker, items[-1]):
                items.pop()
            items.append(_OpenItem(left, lines[1].left - left if len(lines) > 1 else None, builder.marker))
            builder.level = len(items)
        elif builder.kind == "heading" or (left := min(left, lines[-1].left)) < items[0].left + FLUSH_EMS * size:
            items, unsure = [], []
            continue
        elif builder.kind in ("paragraph", "code"):
            depth = sum(left >= item.left + LEAST_INDENT_EMS * size for item in items)
            unsure.append((builder, depth))
            item = items[depth - 1]
            if item.hang is None or abs(item.left + item.hang - left) > FLUSH_EMS * size:
                continue
        else:
            continue
        for inner, depth in unsure:
            inner.level = depth
        unsure = []


def carry_list(before: Sequence[Block], after: list[Block]) -> None:
    """A page that starts inside a nested list shows it by an item that is flush with one on the page before."""
    lefts: dict[int, float] = {}  # of the open items, by level
    for block in reversed(before):
        if block.kind == "list_item" and block.bbox and block.level < min(lefts, default=block.level + 1):
            lefts[block.level] = block.bbox.x0
        elif block.kind == "heading" or not (block.level or block.kind in ASIDES):
            break
    for index, block in enumerate(after) if lefts else ():
        if block.kind == "list_item" and block.bbox:
            left = block.bbox.x0
            flush = [level for level, open_left in lefts.items() if abs(open_left - left) < SAME_INDENT]
            if not flush and not (left > max(lefts.values()) and _has_item_at(after[index:], lefts[min(lefts)])):
                return
            level = flush[0] if flush else max(lefts) + 1
            if level <= block.level:
                return
            lefts = {outer: place for outer, place in lefts.items() if outer < level} | {level: left}
            after[index] = block._replace(level=level)
        elif not (block.kind in ASIDES or block.continuation):
            return


def _has_item_at(blocks: Sequence[Block], left: float) -> bool:
    return any(block.marker and block.bbox and abs(block.bbox.x0 - left) < SAME_INDENT for block in blocks)
