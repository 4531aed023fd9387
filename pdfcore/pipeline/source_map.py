"""The words behind the Markdown. They stay packed, and are matched to it only when somebody asks."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pdfcore._native._objects import PageData
from pdfcore._native.content import END_OF_BLOCK, END_OF_LINE
from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block
from pdfcore.cell import Cell
from pdfcore.cell_markup import latex_in_cell
from pdfcore.escaping import escape_html
from pdfcore.geometry import BBox
from pdfcore.records import Word
from pdfcore.runs import PLAIN_SCRIPTS

if TYPE_CHECKING:
    from pdfcore.table import Table

_RECORD = Struct("=6fI")  # box, font size, confidence or -1, font; see packed_word in csrc/python/block_text.c
# What the writer adds that has letters or digits in it. Escapes and code come first, as nothing in them is markup.
_WORDY_MARKUP = LazyPattern(
    r"(?P<kept>\\.|(`+).+?\2)|<!--.*?-->|!\[(?:\\.|[^\]])*\]\([^)]*\)|\]\([^)]*\)|&(?P<entity>amp|lt|gt|#36);"
    r"|</?(?:a|b|i|code|del|sup|sub|br|table|tr|td|th)(?: (?:\w+span|href)=\"[^\"]*\")*>"
)
_FORMULA = LazyPattern(r"\\.|(`+).+?\1|\$(?P<latex>(?:\\.|[^$\\])+)\$")
_BLANKS = LazyPattern(r"\s*")
TASK_MARK = LazyPattern(r" *- (\[[x ]\])")
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "#36": "$"}
_FARTHEST_WORD = 10_000  # characters ahead in which a word is looked for, if it does not stand where it should
_LEADER = ".…"  # whose dots are in no cell
_MARKUP = frozenset(" \t\n\\*`~[]<>|#-")


class PackedWords(NamedTuple):
    """The words of one page, block by block, in a twelfth of the memory that their records would take."""

    text: str
    """A space follows each word, and a NUL each block."""
    records: bytes
    font_names: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<{self.word_count} packed words>"

    @property
    def word_count(self) -> int:
        return len(self.records) // _RECORD.size

    def unpack(self, page_number: int, block: int | None = None) -> list[Word]:
        """The words of the page, or of its block with this index."""
        return self._words(page_number, *((0, self.text.replace("\0", "")) if block is None else self._blocks()[block]))

    def _blocks(self) -> list[tuple[int, str]]:
        """The index of each block's first word, and its text."""
        texts = self.text.split("\0")
        return list(zip(accumulate((text.count(" ") for text in texts), initial=0), texts, strict=False))

    def _words(self, page_number: int, first: int, text: str) -> list[Word]:
        records = _RECORD.iter_unpack(memoryview(self.records)[first * _RECORD.size :])
        return [
            Word(
                word,
                BBox(round(x0, 3), round(y0, 3), round(x1, 3), round(y1, 3)),
                page_number,
                self.font_names[font],
                round(size, 3),
                None if confidence < 0 else round(confidence, 3),
            )
            for word, (x0, y0, x1, y1, size, confidence, font) in zip(text.split(" ")[:-1], records, strict=False)
        ]


class _Page(Protocol):
    @property
    def page_number(self) -> int: ...
    @property
    def first_block(self) -> int: ...
    @property
    def packed_words(self) -> PackedWords | None: ...


class BlockWords:
    """Gives the words of the blocks on the pages of a result."""

    def __init__(self, pages: Sequence[_Page]) -> None:
        self._pages = pages
        self._blocks: dict[int, list[tuple[int, str]]] = {}

    def __call__(self, index: int) -> list[Word]:
        """The words of the block with this index, if its format has geometry."""
        place = bisect_right(self._pages, index, key=lambda page: page.first_block) - 1
        page = self._pages[place]
        if not (packed := page.packed_words):
            return []
        if place not in self._blocks:
            self._blocks[place] = packed._blocks()
        return packed._words(page.page_number, *self._blocks[place][index - page.first_block])


def pack_words(data: PageData, flows: Iterable[list[int]], run_ins: Sequence[tuple[int, int]] = ()) -> PackedWords:
    """Packs the words of a page, block by block. `flows` has the items of each block.

    `run_ins` has the index of each block that takes the first words of the next, and their number.
    """
    whole: list[int] = []
    for flow in flows:
        whole += [END_OF_LINE if item < 0 else item for item in flow] if END_OF_BLOCK in flow else flow
        whole.append(END_OF_BLOCK)
    text, records, font_names = data.pack_words(whole)
    if run_ins:
        texts = text.split("\0")
        for index, count in run_ins:
            *words, texts[index + 1] = texts[index + 1].split(" ", count)
            texts[index] = " ".join(words) + " "
        text = "\0".join(texts)
    return PackedWords(text, records, font_names)


def _blank(found: re.Match[str]) -> str:
    return found["kept"] or _ENTITIES.get(found["entity"], "").ljust(len(found[0]))


def _cell_words(cell: Cell) -> list[str]:
    """A formula is one word, whatever its spaces."""
    return ("".join([run.text.replace(" ", "") if run.latex else run.text for run in cell.runs]) or cell.text).split()


def words_by_cell(table: "Table", words: list[Word]) -> tuple[list[list[Word]], list[Word]]:
    """Returns the words of each cell, and those that fit none. A table's words are packed line by line."""
    waiting: dict[str, list[Word]] = defaultdict(list)
    for word in words:
        waiting[word.text.strip(_LEADER)].append(word)
    by_cell = []
    for cell in table.cells:
        own = []
        for text in _cell_words(cell):
            key = text.strip(_LEADER)
            for piece in [key] if waiting.get(key) else [key[:-1], key[-1:]]:  # a closing bracket may stand apart
                if alike := waiting.get(piece):
                    own.append(alike.pop(_nearest(alike, cell.bbox) if cell.bbox else 0))
        by_cell.append(own)
    return by_cell, [word for alike in waiting.values() for word in alike]


def _nearest(words: Sequence[Word], box: BBox) -> int:
    distances = []
    for index, word in enumerate(words):
        x, y = word.bbox.center()
        distances.append(max(box.x0 - x, x - box.x1, box.y0 - y, y - box.y1))
        if distances[-1] <= 0:
            return index
    return distances.index(min(distances))


def word_extents(words: Iterable[str], text: str) -> Iterator[tuple[int, int]]:
    """Follows the words' characters through the text. It passes over bullets and hyphens that were dropped."""
    reached = 0
    text = text.translate(PLAIN_SCRIPTS)  # inside <sup> and <sub>, digits are plain
    for word in words:
        start, letters = None, word if word.isascii() else word.translate(PLAIN_SCRIPTS)
        if letters and text.startswith(letters, position := _BLANKS.match(text, reached).end()):  # type: ignore[union-attr]
            yield position, (reached := position + len(letters))
            continue
        for character in letters:
            position = reached
            while position < len(text) and text[position] != character and text[position] in _MARKUP:
                position += 1
            if not text.startswith(character, position):
                if start is not None or not character.isalnum() or not reached:
                    continue
                if (position := text.find(letters, reached, reached + _FARTHEST_WORD)) < 0:
                    break
            start = position if start is None else start
            reached = position + 1
        yield (reached, reached + 1) if start is None else (start, reached)


def _task_extents(words: Sequence[Word], marker: str, text: str, task: re.Match[str]) -> list[tuple[int, int]]:
    """Follows the words through an item of a task list, whose mark stands for all the words of its marker."""
    own = len(marker.split())
    last = words[own - 1].text.removeprefix(marker.split()[-1]) if 0 < own <= len(words) else ""
    rest = words[own:]
    if last:  # no space parts the box from the first word
        rest = [words[own - 1]._replace(text=last), *rest]
    extents = list(word_extents([word.text for word in rest], " " * task.end() + text[task.end() :]))
    marks = [task.span(1)] * min(own, len(words))
    if last:
        marks[-1] = task.start(1), extents.pop(0)[1]
    return marks + extents


def _with_formulas_as_text(block: Block, markdown: str, start: int, end: int) -> tuple[str, int, int]:
    """Returns the Markdown with each formula's characters for its LaTeX, and the slice with all that it touches."""
    runs = [run for cell in block.table.cells for run in cell.runs] if block.table else block.runs
    texts = {
        form: run.text
        for run in runs
        if run.latex
        for form in (run.latex, latex_in_cell(run.latex), escape_html(latex_in_cell(run.latex)))
    }
    pieces: list[str] = []
    reached = growth = 0
    new_start, new_end = start, end
    for found in _FORMULA.finditer(markdown) if texts else ():
        if found["latex"] in texts:
            text = escape_html(texts[found["latex"]]).replace("`", "\\`").replace("]", "\\]")
            first, last = found.span()
            pieces += markdown[reached:first], text
            place, growth, reached = first + growth, growth + len(text) - (last - first), last
            new_start = start + growth if start >= last else place if start > first else new_start
            new_end = max(end, last) + growth if end > first else new_end
    return "".join(pieces) + markdown[reached:], new_start, new_end


def without_wordy_markup(markdown: str) -> str:
    """Blanks the tags, addresses and comments of some Markdown, which keeps its length."""
    return _WORDY_MARKUP.sub(_blank, markdown)


def formula_ranges(markdown: str) -> Iterator[tuple[int, int]]:
    """Yields where the inline formulas of some Markdown stand."""
    return (found.span() for found in _FORMULA.finditer(markdown) if found["latex"])


def words_in_slice(block: Block, words: list[Word], markdown: str, start: int, end: int) -> list[Word]:
    """Returns the words of a block that `markdown[start:end]` touches. `markdown` is that block's alone."""
    if start <= 0 and end >= len(markdown):
        return words
    if block.kind == "formula":
        return words
    if "$" in markdown and block.kind != "code":
        markdown, start, end = _with_formulas_as_text(block, markdown, start, end)
    text = markdown if block.kind == "code" else without_wordy_markup(markdown)
    task = TASK_MARK.match(text) if block.kind == "list_item" else None
    extents = (
        _task_extents(words, block.marker, text, task) if task else word_extents([word.text for word in words], text)
    )
    return [word for word, (first, last) in zip(words, extents, strict=True) if first < end and last > start]
