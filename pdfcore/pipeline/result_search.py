"""Searches the blocks of a converted document, in the order of its Markdown."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple
from unicodedata import bidirectional

from pdfcore.blocks import ASIDES, Block, marked_text
from pdfcore.cell_markup import latex_in_cell
from pdfcore.geometry import BBox
from pdfcore.limits import NO_DEADLINE
from pdfcore.pipeline.source_map import BlockWords, word_extents, words_by_cell
from pdfcore.records import Word
from pdfcore.search.match import Match, match_at
from pdfcore.search.query import Query, Reading

# A result has the boxes of words, and not of characters. A part of a word is measured with these widths, in ems.
_WIDTHS = {
    **dict.fromkeys("iljI.,;:!'’‘|", 0.27),
    **dict.fromkeys('ftr()[]-/“”"', 0.35),
    **dict.fromkeys("mwMW%@", 0.85),
}
_CAPITAL_WIDTH, _USUAL_WIDTH = 0.68, 0.52


class _Piece(NamedTuple):
    """The text of a block, or of one cell of a table."""

    block: int
    cell: int
    text: str


def _pieces(block: Block, index: int) -> list[_Piece]:
    if block.table:
        return [_Piece(index, number, cell.text) for number, cell in enumerate(block.table.cells) if cell.text]
    return [_Piece(index, 0, marked_text(block))] if block.text else []


@lru_cache(maxsize=1)  # a word of Chinese is a whole line, and may have many matches
def _edges(letters: str) -> list[float]:
    widths = (_WIDTHS.get(each) or (_CAPITAL_WIDTH if each.isupper() else _USUAL_WIDTH) for each in letters)
    return list(accumulate(widths, initial=0.0))


def _part_of(word: Word, start: int, end: int) -> BBox:
    """The box of `word.text[start:end]`; that of the whole word if it does not run along the x axis."""
    text, (x0, y0, x1, y1) = word.text, word.bbox
    if start <= 0 and end >= len(text):
        return word.bbox
    edges = _edges(text)
    if x1 - x0 < edges[-1] * word.font_size / 2:
        return word.bbox
    scale = (x1 - x0) / edges[-1]
    before, after = edges[min(max(start, 0), len(text))] * scale, (edges[-1] - edges[min(end, len(text))]) * scale
    if bidirectional(text[len(text) // 2]) in ("R", "AL"):
        before, after = after, before
    return BBox(round(x0 + before, 3), y0, round(x1 - after, 3), y1)


def _is_above(word: Word, following: Word) -> bool:
    """Whether two words follow each other in a line that runs up or down the page."""
    one, other = word.bbox, following.bbox
    return abs(one.x0 - other.x0) + abs(one.x1 - other.x1) < 1 and max(one.height, other.height) > 2 * word.font_size


class ResultSearch:
    """One search. `written` has the indexes of the blocks that are in the Markdown, in its order."""

    def __init__(self, blocks: Sequence[Block], written: Sequence[int], words: BlockWords) -> None:
        self._blocks = blocks
        self._written = written
        self._block_words = words
        self._by_cell: dict[int, list[list[Word]]] = {}
        self._extents: dict[_Piece, tuple[list[Word], list[tuple[int, int]]]] = {}

    def run(self, text: str, regex: bool, case: bool) -> list[Match]:
        query = Query(text, regex, case, self._formula_text)
        orders = [(pieces, query.fold(_joined(pieces))) for pieces in self._orders(regex)]
        for reading, matches in query.readings():
            found: dict[tuple[int, ...], Match] = {}
            for pieces, folded in orders:
                starts = list(accumulate((len(piece.text) + 1 for piece in pieces), initial=0))
                for start, end in reading.find(folded, NO_DEADLINE):
                    first, last = bisect_right(starts, start) - 1, bisect_left(starts, end)
                    place = *pieces[first][:2], start - starts[first]
                    if place not in found:
                        parts = [(pieces[n], start - starts[n], end - starts[n]) for n in range(first, last)]
                        found[place] = self._match(reading, folded.text[start:end], parts)
            matches += [found[place] for place in sorted(found)]
        return query.matches

    def _orders(self, regex: bool) -> Iterator[list[_Piece]]:
        """Yields the Markdown's text; its running text alone; and each block that it leaves out."""
        blocks = self._blocks
        running = [index for index in self._written if blocks[index].kind not in ASIDES]
        for indexes in [self._written, running][: 1 if regex or len(running) == len(self._written) else 2]:
            yield [piece for index in indexes for piece in _pieces(blocks[index], index)]
        for index in sorted(set(range(len(blocks))).difference(self._written)):
            yield _pieces(blocks[index], index)

    def _formula_text(self, latex: str) -> str | None:
        for block in self._blocks:
            runs = [run for cell in block.table.cells for run in cell.runs] if block.table else block.runs
            for run in runs:
                if run.latex and latex == (latex_in_cell(run.latex) if block.table else run.latex):
                    return run.text
        return None

    def _match(self, reading: Reading, text: str, parts: Sequence[tuple[_Piece, int, int]]) -> Match:
        places: list[tuple[int, BBox]] = []
        before = None
        for piece, start, end in parts:
            words, extents = self._words(piece)
            for index in range(bisect_right(extents, start, key=lambda extent: extent[1]), len(words)):
                word, (first, last) = words[index], extents[index]
                if first >= end:
                    break
                box = _part_of(word, start - first, len(word.text) if end >= last else end - first)
                places.append(
                    (word.page_number, places.pop()[1].union(box) if before and _is_above(before, word) else box)
                )
                before = word
        return match_at(reading.quote(text), self._blocks[parts[0][0].block].page_number, places)

    def _words(self, piece: _Piece) -> tuple[list[Word], list[tuple[int, int]]]:
        if piece not in self._extents:
            table = self._blocks[piece.block].table
            if piece.block not in self._by_cell:
                words = self._block_words(piece.block)
                self._by_cell[piece.block] = words_by_cell(table, words)[0] if table else [words]
            words = self._by_cell[piece.block][piece.cell]
            self._extents[piece] = words, list(word_extents([word.text for word in words], piece.text))
        return self._extents[piece]


def _joined(pieces: Sequence[_Piece]) -> str:
    return "\n".join([piece.text for piece in pieces])
