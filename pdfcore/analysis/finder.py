"""Finds the blocks of the pages of one document."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore._native.content import END_OF_BLOCK
from pdfcore.analysis.levels import HeadingCue
from pdfcore.analysis.settings import Settings
from pdfcore.blocks import Block, Run
from pdfcore.layout.order import reading_order
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.records import TextLine

if TYPE_CHECKING:
    from pdfcore.document import Document


class FoundBlocks(NamedTuple):
    blocks: list[Block]
    flows: list[list[int]]  # the items of each block
    cues: list[HeadingCue]
    has_columns: bool


class BlockFinder:
    def __init__(self, document: "Document", settings: Settings, read: Callable[[int], PageData]) -> None:
        self._document = document
        self._settings = settings
        self._read = read

    def find(self, page_number: int) -> FoundBlocks:
        data = self._read(page_number)
        flow = reading_order(data, DEFAULT_PARAMS, self._document._handle.deadline())
        sizes = sorted(line.font_size for line in data.lines(flow, TextLine))
        found = FoundBlocks([], [], [], False)
        start = 0
        while start < len(flow):
            end = flow.index(END_OF_BLOCK, start)
            items, start = flow[start:end], end + 1
            text, bbox, runs = data.prose(items, "", 0, 63, Run)
            size = data.lines(items, TextLine)[0].font_size
            if 0 < self._settings.heading_ratio * sizes[len(sizes) // 2] <= size:
                found.cues.append(HeadingCue(len(found.blocks), size))
                found.blocks.append(Block("heading", text, page_number, bbox, 1))
            else:
                found.blocks.append(Block("paragraph", text, page_number, bbox, runs=runs))
            found.flows.append(items)
        return found
