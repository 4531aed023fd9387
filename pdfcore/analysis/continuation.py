"""Paragraphs that go on in the next column, on the next page, or below a figure."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from pdfcore.analysis.joints import HYPHENS, Vocabulary, find_joint, is_unspaced
from pdfcore.analysis.lists import carry_list
from pdfcore.analysis.paragraphs import ends_sentence
from pdfcore.blocks import ASIDES, Block, Joint

SHORTEST_CUT_TEXT = 30  # characters; what is shorter did not fill a line
WIDTH_RATIO = 1.15  # between the two parts, where the case of the letters tells nothing


def first_in_text(blocks: Sequence[Block], indexes: Iterable[int]) -> int | None:
    """The first of these blocks that is part of the running text."""
    return next((index for index in indexes if blocks[index].kind not in ASIDES and not blocks[index].hidden), None)


def continuation(before: Block, block: Block, vocabulary: Vocabulary) -> Joint | None:
    """How `block` goes on with `before`, which something cut off, if it does."""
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
    return find_joint(before.text[-200:], block.text, vocabulary)


def link_pages(pages: Sequence[list[Block]]) -> None:
    for before, after in pairwise(pages):
        last = first_in_text(before, reversed(range(len(before))))
        first = first_in_text(after, range(len(after)))
        if last is None or first is None or after[first].page_number != before[last].page_number + 1:
            continue
        is_divided = before[last].text[-1:] in HYPHENS
        vocabulary = Vocabulary(" ".join([block.text for block in before + after]) if is_divided else "")
        if joint := continuation(before[last], after[first], vocabulary):
            after[first] = after[first]._replace(continuation=joint)
        carry_list(before, after)
