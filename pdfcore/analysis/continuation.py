"""Paragraphs that go on in the next column or on the next page."""

from collections.abc import Sequence
from itertools import pairwise

from pdfcore.blocks import Block


def link_pages(pages: Sequence[list[Block]]) -> None:
    for before, after in pairwise(pages):
        if not (before and after and before[-1].bbox and before[-1].kind == after[0].kind == "paragraph"):
            continue
        if after[0].page_number == before[-1].page_number + 1 and after[0].text[:1].islower():
            after[0] = after[0]._replace(continuation="space")
