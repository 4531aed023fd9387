"""Finds the nesting level of list items, and of the paragraphs and listings that belong to an item."""

from collections import defaultdict
from collections.abc import Sequence

from pdfcore._native._objects import builders_with
from pdfcore.blocks import ASIDES, Block
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.roles import FLUSH_EMS
from pdfcore.layout.lines import OPENS_INITIAL, OPENS_SYMBOL

NESTING_EMS = 0.9  # the indent of a nested item; right-aligned numbers differ by less
LEAST_INDENT_EMS = 0.5  # the smaller indent that is enough for an item with another bullet, or an item's own text
SAME_INDENT = 1.0  # points by which one indent may differ from page to page
NO_BULLETS = "AI$€£¥§©®=+<±×≤≥≈∑∫†‡“«("  # these say something, whatever their font

_OpenItem = tuple[float, float | None, str]  # its left edge, how much further in its second line starts, and its marker


def _is_inside(left: float, size: float, marker: str, item: _OpenItem) -> bool:
    """Tells whether an item that starts at `left` with `marker` is nested in `item`."""
    item_left, _, item_marker = item
    if left < item_left + LEAST_INDENT_EMS * size:
        return False
    number, above = marker.strip("(). "), item_marker.strip("(). ")
    if number.isdecimal() and above.isdecimal() and int(number) == int(above) + 1:
        return False  # it is the next item of the same list, however it is indented
    is_other_bullet = len(marker.rstrip()) == 1 and marker[0] != item_marker[:1]
    return is_other_bullet or left >= item_left + NESTING_EMS * size


def mark_unusual_items(builders: list[BlockBuilder]) -> None:
    """Makes list items of the paragraphs whose marker is one only in company.

    That is a letter from a symbol font that several paragraphs start with, and "A." before "B.".
    """
    unusual = builders_with(builders, OPENS_SYMBOL | OPENS_INITIAL)
    if len(unusual) < 2:
        return
    starts: dict[str, list[BlockBuilder]] = defaultdict(list)
    for builder in map(builders.__getitem__, unusual):
        if builder.kind == "paragraph":
            starts[builder.first.text[: 2 if builder.flags & OPENS_SYMBOL else 3]].append(builder)
    for marker, alike in starts.items():
        neighbours = (chr(max(ord(marker[0]) + step, 0)) + ". " for step in (-1, 1))
        is_lettered = marker[0].isupper() and any(neighbour in starts for neighbour in neighbours) and "A. " in starts
        if (marker[1] == " " and len(alike) > 1 and marker[0] not in NO_BULLETS) or is_lettered:
            for builder in alike:
                builder.kind, builder.marker = "list_item", marker


def nest_items(builders: Sequence[BlockBuilder]) -> None:
    """Sets the levels of a page's list items from their indentation.

    An indented paragraph or listing belongs to an item if it is flush with the item's text, or if the list continues
    after it.
    """
    items: list[_OpenItem] = []
    unsure: list[tuple[BlockBuilder, int]] = []
    before = None
    for builder in builders:
        if not items and builder.kind != "list_item":
            continue
        lines = builder.lines
        left, size = builder.first.left, builder.size
        if before and items and builder.column is not before.column and builder.first.baseline < before.first.baseline:
            items = [(start + builder.edge - before.edge, hang, marker) for start, hang, marker in items]
        before = builder
        if builder.kind == "list_item":
            while items and not _is_inside(left, size, builder.marker, items[-1]):
                items.pop()
            items.append((left, lines[1].left - left if len(lines) > 1 else None, builder.marker))
            builder.level = len(items)
        elif builder.kind == "heading" or (left := min(left, lines[-1].left)) < items[0][0] + FLUSH_EMS * size:
            items, unsure = [], []
            continue
        elif builder.kind in ("paragraph", "code", "formula"):
            depth = sum([left >= start + LEAST_INDENT_EMS * size for start, _, _ in items])
            unsure.append((builder, depth))
            start, hang, _ = items[depth - 1]
            if hang is None or abs(start + hang - left) > FLUSH_EMS * size:
                continue
        else:
            continue
        for inner, depth in unsure:
            inner.level = depth
        unsure = []


def carry_list(before: Sequence[Block], after: list[Block]) -> None:
    """Corrects the levels of the items that start a page inside a nested list.

    An item takes the level of the open item on the page before that it is flush with.
    """
    for block in after:
        if block.kind == "list_item":
            break
        if not (block.kind in ASIDES or block.continuation):
            return
    lefts: dict[int, float] = {}  # the left edges of the open items, by level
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
