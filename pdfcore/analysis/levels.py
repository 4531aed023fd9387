"""The levels of headings."""

from collections.abc import Sequence
from typing import NamedTuple

from pdfcore.blocks import DEEPEST_HEADING, Block


class HeadingCue(NamedTuple):
    """What tells the level of one heading."""

    block: int  # its index on the page
    size: float


def settle_levels(pages: Sequence[list[Block]], cues: Sequence[Sequence[HeadingCue]]) -> None:
    sizes = sorted({cue.size for page in cues for cue in page}, reverse=True)
    for blocks, page_cues in zip(pages, cues, strict=True):
        for cue in page_cues:
            blocks[cue.block] = blocks[cue.block]._replace(level=min(sizes.index(cue.size) + 1, DEEPEST_HEADING))
