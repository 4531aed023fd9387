"""Links the paragraphs, listings and tables that continue in the next column, on the next page, or below a figure."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from pdfcore.blocks import ASIDES, FURNITURE, Block, Joint, table_block
from pdfcore.layout.blocks.dehyphenation import Joiner, is_unspaced
from pdfcore.layout.blocks.korean import is_hangul
from pdfcore.layout.blocks.lists import carry_list
from pdfcore.layout.blocks.paragraphs import ends_sentence
from pdfcore.layout.patterns import HYPHENS
from pdfcore.layout.tables.joining import PageParts, tables_in_parts

SHORTEST_CUT_TEXT = 30  # characters; a shorter text did not fill a line, so it was not cut off
WIDTH_RATIO = 1.15  # the largest ratio of the two parts' widths, where letter case gives no evidence
PITCH_RATIO = 1.05  # the largest ratio of the character widths in the two parts of a listing
DEEPEST_INDENT = 80  # characters
WHOLE_SPACES = 0.25  # a shift is an indentation only if it is this near to a whole number of characters
_WITHOUT_SAMPLE = Joiner(b"")


def first_in_text(blocks: Sequence[Block], indexes: Iterable[int]) -> int | None:
    """Returns the first of `indexes` whose block is part of the running text, or None."""
    for index in indexes:
        if blocks[index].kind not in ASIDES and not blocks[index].hidden:
            return index
    return None


def continuation(before: Block, block: Block, joiner: Joiner) -> Joint | None:
    """Returns how `block` joins `before` if it continues that block's last sentence, and otherwise None."""
    if block.kind != "paragraph" or before.kind not in ("paragraph", "list_item") or not (before.bbox and block.bbox):
        return None
    if len(before.text) < SHORTEST_CUT_TEXT or not block.text or ends_sentence(before.text):
        return None
    first, last = block.text[0], before.text[-1]
    if not (first.islower() or last in HYPHENS):
        is_as_wide = 1 / WIDTH_RATIO < (before.bbox.width + 1) / (block.bbox.width + 1) < WIDTH_RATIO
        is_caseless = first.isalpha() and last.isalpha() and (is_unspaced(last) or not first.isupper())
        is_open = last == "," or (last.islower() and before.alignment == "justify")
        if not (is_as_wide and (is_caseless or is_open)):
            return None
    return joiner.joint(before.text[-200:], block.text)


def _width_in_characters(listing: Block) -> tuple[int, int]:
    """Returns the indentation that all lines of a listing share, and the longest line's length beyond it."""
    lines = [line for line in listing.text.split("\n") if line.strip()] or [" "]
    indent = min(len(line) - len(line.lstrip(" ")) for line in lines)
    return indent, max(max(map(len, lines)) - indent, 1)


def _margin(blocks: Sequence[Block]) -> float | None:
    lefts = (block.bbox.x0 for block in blocks if block.bbox and block.kind in ("paragraph", "heading"))
    return min(lefts, default=None)


def _continued_listing(before: Sequence[Block], last: int, after: Sequence[Block], first: int) -> Block:
    """Returns `after[first]`, marked and indented as the rest of the listing `before[last]` if it continues it."""
    start, rest = before[last], after[first]
    between = [*before[last + 1 :], *after[:first]]
    if not (start.bbox and rest.bbox) or any(block.kind not in (*FURNITURE, "footnote") for block in between):
        return rest
    (indent, length), (_, rest_length) = _width_in_characters(start), _width_in_characters(rest)
    pitch = start.bbox.width / length
    if not pitch / PITCH_RATIO < rest.bbox.width / rest_length < pitch * PITCH_RATIO:
        return rest
    shift = rest.bbox.x0 - start.bbox.x0
    shifts = [shift / pitch]
    if (margin := _margin(before)) is not None and (rest_margin := _margin(after)) is not None:
        shifts.insert(0, (shift - rest_margin + margin) / pitch)  # left and right pages may have different margins
    spaces = indent + next((round(shift) for shift in shifts if abs(shift - round(shift)) < WHOLE_SPACES), 0)
    import textwrap

    return rest._replace(text=textwrap.indent(rest.text, " " * min(spaces, DEEPEST_INDENT)), continuation="line")


def link_pages(pages: Sequence[list[Block]]) -> None:
    """Marks the blocks that continue from one page to the next, and carries list levels over, in place."""
    for before, after in pairwise(pages):
        last = first_in_text(before, range(len(before) - 1, -1, -1))
        first = first_in_text(after, range(len(after)))
        if last is None or first is None or after[first].page_number != before[last].page_number + 1:
            continue
        joiner = _WITHOUT_SAMPLE
        if (end := before[last].text[-1:]) in HYPHENS or is_hangul(end):
            joiner = Joiner(" ".join([block.text for block in before + after]).encode(errors="replace"))
        if joint := continuation(before[last], after[first], joiner):
            after[first] = after[first]._replace(continuation=joint)
        elif before[last].kind == after[first].kind == "code":
            after[first] = _continued_listing(before, last, after, first)
        carry_list(before, after)


def link_tables(pages: Sequence[list[Block]], table_parts: Sequence[PageParts | None]) -> None:
    """Marks the tables that continue from one page to the next, in place."""
    if sum([len(parts.tables) for parts in table_parts if parts]) < 2:
        return
    places = []
    for blocks, parts in zip(pages, table_parts, strict=True):
        if parts and parts.tables:
            indexes = {block.bbox: index for index, block in enumerate(blocks) if block.table}
            places += [(blocks, indexes[table.bbox]) for table in parts.tables]
    waiting = iter(places)
    for joined in tables_in_parts(filter(None, table_parts)):
        for number, ((table, is_cut), (blocks, index)) in enumerate(zip(joined, waiting, strict=False)):
            if len(joined) > 1:
                joint: Joint | None = None if not number else "space" if is_cut else "line"
                block = table_block(table, blocks[index].page_number, table.bbox)
                blocks[index] = block._replace(level=blocks[index].level, continuation=joint)
