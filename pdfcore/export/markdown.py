"""Blocks as CommonMark, with GitHub's tables and strikeout."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

from pdfcore._native._objects import blocks_with, write_plain_blocks
from pdfcore._patterns import LazyPattern
from pdfcore.blocks import ASIDES, CONTINUATION_FIELD, FURNITURE, Block, Figure, Run
from pdfcore.escaping import escape_html_block, escape_label, escape_line_start, escape_markdown
from pdfcore.export.list_markers import SIGNS, TASK_MARKS, settled_markers
from pdfcore.inline import longest_backticks, safe_link, write_destination, write_heading, write_prose
from pdfcore.limits import OutputBudget
from pdfcore.pipeline.options import Options
from pdfcore.table import Table, write_html
from pdfcore.table_parts import join_blocks

BLOCK_SEPARATOR = "\n\n"
PAGE_SEPARATOR = "\n\n---\n\n"
_LIST_END = "<!-- -->"  # Markdown numbers a list by counting from its first item, so another count needs another list
SPENT_AT_ONCE = 20_000  # characters that are written between two looks at the budget
_NUMBER = LazyPattern(r"[0-9]{1,9}[.)]")
_LINE_ENDS = LazyPattern(r"[\r\n]")
_LAST_HYPHEN = LazyPattern(r"[-‐\u00ad](?=(?:[*`~]|</\w+>)*$)")

_JoinedTables = dict[int, list[tuple[Block, int]]]


class Written(NamedTuple):
    markdown: str
    ranges: list[tuple[int, int]]
    """Where each block stands in it; (0, 0) for one that is left out."""
    pages: list[str]


def _prose(block: Block, is_whole: bool = True) -> str:
    return write_prose(block.text, block.runs, "", is_whole)


def _code(text: str) -> str:
    fence = "`" * max(3, longest_backticks(text) + 1)
    return f"{fence}\n{text}\n{fence}"


def _figure(block: Block, figure: Figure) -> str:
    alt = " ".join((figure.alt or "").split())
    if figure.path is not None:
        mark = f"![{escape_label(alt)}{write_destination(figure.path)}"
    else:
        mark = f"<!-- figure: {escape_html_block(alt)} -->" if alt else "<!-- figure -->"
    return f"{mark}{BLOCK_SEPARATOR}{_prose(block)}" if block.text else mark


@lru_cache(maxsize=256)
def _bullet(marker: str) -> tuple[str, str, int | None]:
    """What is written for a marker, the indentation under it, and its number.

    Markdown counts only in digits: (b) stays text.
    """
    if _NUMBER.fullmatch(marker):
        return marker, " " * (len(marker) + 1), int(marker[:-1])
    if marker in SIGNS:
        return f"- {TASK_MARKS.get(marker, marker)}", "  ", None
    if any(map(str.isalnum, marker)) and marker != "o":
        return f"- {escape_line_start(escape_markdown(marker))}", "  ", None
    return "-", "  ", None


def _list_item(block: Block) -> str:
    bullet, inner, _ = _bullet(block.marker)
    return f"{bullet} {write_prose(block.text, block.runs, inner, True)}".rstrip()


def _breaks_count(above: str, marker: str, number: int) -> bool:
    """Tells whether Markdown would take two numbered items for one list, and show the second with a wrong number."""
    return marker[-1] == above[-1:] and _bullet(above)[2] not in (None, number - 1)


def _indented(text: str, indent: str) -> str:
    return "\n".join([line and indent + line for line in _LINE_ENDS.split(text)])


def _table(table: Table) -> str:
    return write_html(table, escape_html_block) if table.has_spans else table.to_markdown()


def _table_in_parts(blocks: Sequence[Block]) -> list[str]:
    """Writes a table that runs over pages, and returns the lines of each block. A row is where it starts."""
    table, first_rows, _ = join_blocks(blocks)
    lines = _table(table).split("\n")
    above = len(lines) - table.row_count - table.has_spans  # the lines that hold no row, less </table>
    ends = [row + above for row in first_rows[1:]]
    return ["\n".join(lines[start:end]) for start, end in pairwise([0, *ends, len(lines)])]


def write_block(block: Block, is_whole: bool = True) -> str:
    """Writes one block, even of a kind that the options leave out. Unless it `is_whole`, another will continue it."""
    if block.markdown is not None:
        return block.markdown
    kind = block.kind
    if kind == "paragraph":
        return _prose(block, is_whole)
    if kind == "heading":
        return write_heading(block.text, block.runs, block.level)
    if kind == "code":
        return _code(block.text)
    if kind == "list_item":
        return _list_item(settled_markers([block])[0])
    if kind == "figure":
        return _figure(block, block.figure or Figure())
    if block.latex:
        return f"$${block.latex}$$"
    if block.table is not None:
        return _table(block.table)
    return _prose(block)


def _may_touch(before: str, after: str) -> bool:
    """Tells whether two pieces of inline Markdown mean the same with nothing between them."""
    return before[-1:] not in "*`~]!" and (after[:1] not in "*~" or after.lstrip("*")[:1].isalnum())


def _continued(blocks: Sequence[Block], continuing: list[int]) -> set[int]:
    """Returns the indexes of the blocks that a later one may go on with."""
    continued = set()
    for index in [index for index in continuing if not blocks[index].table]:
        while (index := index - 1) >= 0 and index not in continued:
            continued.add(index)
            if blocks[index].kind not in ASIDES and not blocks[index].hidden:
                break
    return continued


class _Writer:
    """Gathers groups of pieces. A group is one block of Markdown: a block of ours, and those that continue it.

    Each piece takes three places in its group: for a separator, the text, and the block's index.
    """

    def __init__(self, options: Options, budget: OutputBudget | None) -> None:
        self._spend = (budget or OutputBudget()).spend
        self._options = options
        self.groups: list[list[Any]] = []
        self._open: list[Any] | None = None  # the group that a continuation would join
        self._indents: list[str] = []  # inside each list item that is open
        self._markers: list[str] = []  # of the last item written at each depth, while its list may go on
        self._separator = BLOCK_SEPARATOR

    def _add_table(self, parts: Sequence[tuple[Block, int]]) -> None:
        """Adds the blocks of a table that runs over pages, each with its index."""
        texts = _table_in_parts([block for block, _ in parts])
        self._spend(sum(map(len, texts)))
        separators = [self._separator, *("\n" if text else "" for text in texts[1:])]
        self.groups.append(list(chain(*zip(separators, texts, (index for _, index in parts), strict=True))))
        self._separator, self._indents, self._markers = BLOCK_SEPARATOR, [], []

    def start_page(self, page_number: int) -> None:
        if marker := self._options.page_separators:
            self._separator, self._open, self._indents, self._markers = PAGE_SEPARATOR, None, [], []
            if isinstance(marker, str):
                line = marker.replace("{page}", str(page_number + 1))
                self._separator = f"{BLOCK_SEPARATOR}{line}{BLOCK_SEPARATOR}"

    @property
    def opening(self) -> str:
        """What stands before the first block: the marker of its page, if pages have one."""
        has_marker = self.groups and isinstance(self._options.page_separators, str)
        return self.groups[0][0].removeprefix(BLOCK_SEPARATOR) if has_marker else ""

    def add(self, blocks: list[Block], start: int, stop: int, continued: set[int], joined: _JoinedTables) -> None:
        """Adds `blocks[start:stop]`. A kernel writes each run of headings and paragraphs that stand by themselves."""
        options, index, unspent = self._options, start, 0
        while index < stop:
            block = blocks[index]
            kind = block.kind
            if unspent > SPENT_AT_ONCE:
                self._spend(unspent)
                unspent = 0
            if kind in ("paragraph", "heading"):
                groups, size = write_plain_blocks(
                    Run, safe_link, blocks, index, stop, continued, BLOCK_SEPARATOR, SPENT_AT_ONCE
                )
                if groups:
                    groups[0][0], self._separator = self._separator, BLOCK_SEPARATOR
                    self.groups += groups
                    index, unspent = index + len(groups), unspent + size
                    self._open = groups[-1] if blocks[index - 1].kind == "paragraph" else None
                    if self._markers:
                        self._indents, self._markers = [], []
                    continue
            if index in joined:
                if joined[index]:
                    self._add_table(joined[index])
            elif (kind not in FURNITURE or options.furniture) and (not block.hidden or options.hidden_text):
                unspent += self._add(block, index, index not in continued)
            index += 1
        self._spend(unspent)

    def _add(self, block: Block, index: int, is_whole: bool) -> int:
        """Adds any block, and returns the size of a group that it starts."""
        kind = block.kind
        if block.continuation and self._open and kind != "table":
            if kind != "code":
                self._continue(self._open, block, index)
                return 0
            if self._continue_listing(self._open, block, index):
                return 0
        separator = self._separator
        if kind == "list_item":
            text, separator = self._nest(block, is_whole)
        elif self._indents and block.level and kind != "heading":
            del self._indents[block.level :]
            text = _indented(write_block(block, is_whole), self._indents[-1])
            if text:
                del self._markers[len(self._indents) :]
        else:
            text = _prose(block) if kind == "figure" and not self._options.figures else write_block(block, is_whole)
            self._indents = []
            if text:
                self._markers = []
        if text:
            self.groups.append(group := [separator, text, index])
            self._separator = BLOCK_SEPARATOR
            if kind not in ASIDES and not block.hidden:
                self._open = group if kind in ("paragraph", "list_item", "code") else None
        return len(text)

    def _nest(self, block: Block, is_whole: bool) -> tuple[str, str]:
        """Returns a list item, and the separator before it."""
        indents, markers, marker, text = self._indents, self._markers, block.marker, block.text
        bullet, inner, number = _bullet(marker)
        depth = min(block.level - 1, len(indents)) if block.level > 1 else 0
        # Right under a line of text, only a list that starts with "1" or a bullet, and has text, is taken for one.
        is_safe = number is None or depth < len(indents) or marker in ("1.", "1)")
        separator = "\n" if indents and is_safe and text else self._separator
        indent = indents[depth - 1] if depth else ""
        if number is not None and depth < len(markers) and _breaks_count(markers[depth], marker, number):
            separator = f"{BLOCK_SEPARATOR}{indent}{_LIST_END}{BLOCK_SEPARATOR}"
        inner = indent + inner
        indents[depth:], markers[depth:] = (inner,), (marker,)
        return f"{indent}{bullet} {write_prose(text, block.runs, inner, is_whole)}".rstrip(), separator

    def _continue(self, group: list[Any], block: Block, index: int) -> None:
        text = _prose(block, is_whole=False)
        self._spend(len(text))
        if block.continuation == "hyphen":
            group[-2] = _LAST_HYPHEN.sub("", group[-2])
        joint = " " if block.continuation == "space" else "" if _may_touch(group[-2], text) else "<!---->"
        group += joint, text, index

    def _continue_listing(self, group: list[Any], block: Block, index: int) -> bool:
        """Moves the closing fence down, unless the new lines would need a longer one."""
        lines, _, closing = group[-2].rpartition("\n")
        if longest_backticks(block.text) >= closing.count("`"):
            return False
        self._spend(len(block.text))
        group[-2] = lines
        group += "\n", f"{_indented(block.text, closing.rstrip('`'))}\n{closing}", index
        return True


def _join(pieces: list[tuple[str, str]]) -> str:
    return "".join([part for piece in pieces for part in piece][1:]).lstrip(" ")


def _write(pages: Sequence[Sequence[Block]], options: Options, budget: OutputBudget | None) -> _Writer:
    writer = _Writer(options, budget)
    settled: list[Block] = []
    for blocks in pages:
        settled += blocks
    settled = settled_markers(settled)
    continuing = blocks_with(settled, CONTINUATION_FIELD)
    continued = _continued(settled, continuing) if continuing else set()
    if not options.page_separators:
        writer.add(settled, 0, len(settled), continued, _joined_tables(settled) if continuing else {})
        return writer
    first = 0
    for blocks in filter(None, pages):
        writer.start_page(blocks[0].page_number)
        writer.add(settled, first, first + len(blocks), continued, {})
        first += len(blocks)
    return writer


def _joined_tables(blocks: Sequence[Block]) -> _JoinedTables:
    """Returns the parts of each table that has several, under the index of the first. The others have an empty list."""
    joined: _JoinedTables = {}
    first = None
    for index in [index for index, block in enumerate(blocks) if block.table]:
        if first is None or not blocks[index].continuation:
            first = index
        else:
            joined.setdefault(first, [(blocks[first], first)]).append((blocks[index], index))
            joined[index] = []
    return joined


def _whole(writer: _Writer) -> str:
    parts: list[Any] = []
    for group in writer.groups:
        parts += group
    if not parts:
        return ""
    del parts[2::3]
    parts[0] = writer.opening
    parts.append("\n")
    return "".join(parts)


def markdown_of(pages: Sequence[Sequence[Block]], options: Options, budget: OutputBudget | None = None) -> str:
    """Writes the Markdown alone, without the ranges and pages of :func:`write_markdown`."""
    return _whole(_write(pages, options, budget))


def write_excerpt(blocks: Sequence[Block], options: Options) -> str:
    """Writes some blocks of a document whose markers were settled as a whole."""
    writer = _Writer(options, None)
    listed = list(blocks)
    writer.add(listed, 0, len(listed), _continued(listed, blocks_with(listed, CONTINUATION_FIELD)), {})
    return _whole(writer)


def write_markdown(pages: Sequence[Sequence[Block]], options: Options, budget: OutputBudget | None = None) -> Written:
    """Writes the Markdown, whole and by page. The ranges are for the blocks of all pages in one list."""
    writer = _write(pages, options, budget)
    page_of = [position for position, blocks in enumerate(pages) for _ in blocks]
    blocks = [block for page in pages for block in page]
    ranges = [(0, 0)] * len(page_of)
    by_page: list[list[tuple[int, str, str]]] = [[] for _ in pages]
    end = 0
    for group in writer.groups:
        for separator, text, index in zip(group[::3], group[1::3], group[2::3], strict=True):
            start = end + len(separator) if end else len(writer.opening)
            ranges[index] = start, end = start, start + len(text)
            if len(group) > 3 and blocks[index].kind == "code":  # a page by itself needs both fences
                separator, text = BLOCK_SEPARATOR, _code(blocks[index].text)
            elif len(group) > 3 and blocks[index].table:
                separator, text = BLOCK_SEPARATOR, write_block(blocks[index])
            by_page[page_of[index]].append((index, separator, text))
    for pieces in by_page:
        if any([blocks[index].table and blocks[index].continuation for index, _, _ in pieces]):
            pieces.sort()  # the table was written with its first part, and so before what stands above it here
    texts = [_join([piece[1:] for piece in pieces]) for pieces in by_page]
    return Written(_whole(writer), ranges, texts)
