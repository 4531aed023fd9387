"""Blocks as CommonMark, with GitHub's tables and strikeout."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pdfcore.blocks import ASIDES, DEEPEST_HEADING, FURNITURE, Block, Figure
from pdfcore.escaping import escape_html_block, escape_label, escape_line_start, escape_markdown
from pdfcore.export.list_markers import SIGNS, TASK_MARKS, settled_markers
from pdfcore.inline import longest_backticks, write_destination, write_runs, write_text
from pdfcore.limits import OutputBudget
from pdfcore.pipeline.options import Options
from pdfcore.table import Table, write_html
from pdfcore.table_parts import join_blocks

BLOCK_SEPARATOR = "\n\n"
PAGE_SEPARATOR = "\n\n---\n\n"
_LINE_BREAK = "  \n"
_LIST_END = "<!-- -->"  # Markdown numbers a list by counting from its first item, so another count needs another list
_NUMBER = re.compile(r"[0-9]{1,9}[.)]")
_CLOSING_HASHES = re.compile(r"(?<!\S)#+$")
_LINE_ENDS = re.compile(r"[\r\n]")
_LAST_HYPHEN = re.compile(r"[-‐\u00ad](?=(?:[*`~]|</\w+>)*$)")


class Written(NamedTuple):
    markdown: str
    ranges: list[tuple[int, int]]
    """Where each block stands in it; (0, 0) for one that is left out."""
    pages: list[str]


def _inline(block: Block, is_whole: bool = True) -> str:
    return (write_runs(block.runs, is_whole) if block.runs else write_text(block.text.strip(), is_whole)).strip()


def _prose(block: Block, indent: str = "", is_whole: bool = True) -> str:
    text = _inline(block, is_whole)
    if "\n" not in text and "\r" not in text:
        return escape_line_start(text)
    lines = filter(None, map(str.strip, _LINE_ENDS.split(text)))
    return (_LINE_BREAK + indent).join(map(escape_line_start, lines))


def _heading(block: Block) -> str:
    text = " ".join(_inline(block).split())
    if text.endswith("#"):
        text = _CLOSING_HASHES.sub(r"\\\g<0>", text)
    return f"{'#' * min(max(block.level, 1), DEEPEST_HEADING)} {text}" if text else ""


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


def _list_item(block: Block, indent: str, is_whole: bool = True) -> tuple[str, str]:
    """The item, and the indentation of what is nested in it. Markdown counts only in digits: (b) stays text."""
    marker = block.marker
    bullet = marker if _NUMBER.fullmatch(marker) else "-"
    inner = indent + " " * (len(bullet) + 1)
    if marker in SIGNS:
        bullet = f"- {TASK_MARKS.get(marker, marker)}"
    elif bullet != marker and any(map(str.isalnum, marker)) and marker != "o":
        bullet = f"- {escape_line_start(escape_markdown(marker))}"
    return f"{indent}{bullet} {_prose(block, inner, is_whole)}".rstrip(), inner


def _breaks_count(above: str, marker: str) -> bool:
    """Tells whether Markdown would take two numbered items for one list, and show the second with a wrong number."""
    is_one_list = marker[-1:] == above[-1:] and _NUMBER.fullmatch(marker) and _NUMBER.fullmatch(above)
    return bool(is_one_list) and int(marker[:-1]) != int(above[:-1]) + 1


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
        return _prose(block, "", is_whole)
    if kind == "heading":
        return _heading(block)
    if kind == "code":
        return _code(block.text)
    if kind == "list_item":
        return _list_item(settled_markers([block])[0], "")[0]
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


def _continued(blocks: Sequence[Block]) -> set[int]:
    """Returns the indexes of the blocks that a later one may go on with."""
    continued = set()
    for index in [index for index, block in enumerate(blocks) if block.continuation and not block.table]:
        while (index := index - 1) >= 0 and index not in continued:
            continued.add(index)
            if blocks[index].kind not in ASIDES and not blocks[index].hidden:
                break
    return continued


class _Writer:
    """Gathers groups of pieces. A group is one block of Markdown: a block of ours, and those that continue it."""

    def __init__(self, options: Options, budget: OutputBudget | None) -> None:
        self._spend = (budget or OutputBudget()).spend
        self._options = options
        self.groups: list[list[tuple[str, str, int]]] = []  # of separator, text and the block's index
        self._open: list[tuple[str, str, int]] | None = None  # the group that a continuation would join
        self._indents: list[str] = []  # inside each list item that is open
        self._markers: list[str] = []  # of the last item written at each depth, while its list may go on
        self._separator = BLOCK_SEPARATOR

    def add_table(self, parts: Sequence[tuple[Block, int]]) -> None:
        """Adds the blocks of a table that runs over pages, each with its index."""
        texts = _table_in_parts([block for block, _ in parts])
        self._spend(sum(map(len, texts)))
        separators = [self._separator, *("\n" if text else "" for text in texts[1:])]
        self.groups.append(list(zip(separators, texts, (index for _, index in parts), strict=True)))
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
        return self.groups[0][0][0].removeprefix(BLOCK_SEPARATOR) if has_marker else ""

    def add(self, block: Block, index: int, is_whole: bool) -> None:
        kind, options = block.kind, self._options
        if (kind in FURNITURE and not options.furniture) or (block.hidden and not options.hidden_text):
            return
        if block.continuation and self._open and kind != "table":
            if kind != "code":
                self._continue(self._open, block, index)
                return
            if self._continue_listing(self._open, block, index):
                return
        separator = self._separator
        if kind == "list_item":
            text, separator = self._nest(block, is_whole)
        elif self._indents and block.level and kind != "heading":
            del self._indents[block.level :]
            text = _indented(write_block(block, is_whole), self._indents[-1])
            if text:
                del self._markers[len(self._indents) :]
        else:
            text = _prose(block) if kind == "figure" and not options.figures else write_block(block, is_whole)
            self._indents = []
            if text:
                self._markers = []
        self._spend(len(text))
        if text:
            self.groups.append([(separator, text, index)])
            self._separator = BLOCK_SEPARATOR
            if kind not in ASIDES and not block.hidden:
                self._open = self.groups[-1] if kind in ("paragraph", "list_item", "code") else None

    def _nest(self, block: Block, is_whole: bool) -> tuple[str, str]:
        indents = self._indents
        depth = min(max(block.level - 1, 0), len(indents))
        # Right under a line of text, only a list that starts with "1" or a bullet, and has text, is taken for one.
        is_safe = depth < len(indents) or block.marker in ("1.", "1)") or not _NUMBER.fullmatch(block.marker)
        separator = "\n" if indents and is_safe and block.text else self._separator
        indent = indents[depth - 1] if depth else ""
        if depth < len(self._markers) and _breaks_count(self._markers[depth], block.marker):
            separator = f"{BLOCK_SEPARATOR}{indent}{_LIST_END}{BLOCK_SEPARATOR}"
        text, inner = _list_item(block, indent, is_whole)
        indents[depth:] = [inner]
        self._markers[depth:] = [block.marker]
        return text, separator

    def _continue(self, group: list[tuple[str, str, int]], block: Block, index: int) -> None:
        separator, before, before_index = group[-1]
        text = _prose(block, is_whole=False)
        self._spend(len(text))
        if block.continuation == "hyphen":
            before = _LAST_HYPHEN.sub("", before)
            group[-1] = separator, before, before_index
        joint = " " if block.continuation == "space" else "" if _may_touch(before, text) else "<!---->"
        group.append((joint, text, index))

    def _continue_listing(self, group: list[tuple[str, str, int]], block: Block, index: int) -> bool:
        """Moves the closing fence down, unless the new lines would need a longer one."""
        separator, before, before_index = group[-1]
        lines, _, closing = before.rpartition("\n")
        if longest_backticks(block.text) >= closing.count("`"):
            return False
        self._spend(len(block.text))
        group[-1] = separator, lines, before_index
        group.append(("\n", f"{_indented(block.text, closing.rstrip('`'))}\n{closing}", index))
        return True


def _join(pieces: list[tuple[str, str]]) -> str:
    return "".join([part for piece in pieces for part in piece][1:]).lstrip(" ")


def _write(pages: Sequence[Sequence[Block]], options: Options, budget: OutputBudget | None) -> _Writer:
    writer = _Writer(options, budget)
    settled = settled_markers([block for blocks in pages for block in blocks])
    joined = {} if options.page_separators else _joined_tables(settled)
    continued = _continued(settled)
    first = 0
    for blocks in filter(None, pages):
        writer.start_page(blocks[0].page_number)
        for index, block in enumerate(settled[first : first + len(blocks)], first):
            if index not in joined:
                writer.add(block, index, index not in continued)
            elif joined[index]:
                writer.add_table(joined[index])
        first += len(blocks)
    return writer


def _joined_tables(blocks: Sequence[Block]) -> dict[int, list[tuple[Block, int]]]:
    """Returns the parts of each table that has several, under the index of the first. The others have an empty list."""
    joined: dict[int, list[tuple[Block, int]]] = {}
    first = None
    for index in [index for index, block in enumerate(blocks) if block.table]:
        if first is None or not blocks[index].continuation:
            first = index
        else:
            joined.setdefault(first, [(blocks[first], first)]).append((blocks[index], index))
            joined[index] = []
    return joined


def _whole(writer: _Writer) -> str:
    parts = [part for group in writer.groups for piece in group for part in piece[:2]]
    return "".join([writer.opening, *parts[1:], "\n"]) if parts else ""


def markdown_of(pages: Sequence[Sequence[Block]], options: Options, budget: OutputBudget | None = None) -> str:
    """Writes the Markdown alone, without the ranges and pages of :func:`write_markdown`."""
    return _whole(_write(pages, options, budget))


def write_excerpt(blocks: Sequence[Block], options: Options) -> str:
    """Writes some blocks of a document whose markers were settled as a whole."""
    writer = _Writer(options, None)
    continued = _continued(blocks)
    for index, block in enumerate(blocks):
        writer.add(block, index, index not in continued)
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
        for separator, text, index in group:
            start = end + len(separator) if end else len(writer.opening)
            ranges[index] = start, end = start, start + len(text)
            if len(group) > 1 and blocks[index].kind == "code":  # a page by itself needs both fences
                separator, text = BLOCK_SEPARATOR, _code(blocks[index].text)
            elif len(group) > 1 and blocks[index].table:
                separator, text = BLOCK_SEPARATOR, write_block(blocks[index])
            by_page[page_of[index]].append((index, separator, text))
    for pieces in by_page:
        if any([blocks[index].table and blocks[index].continuation for index, _, _ in pieces]):
            pieces.sort()  # the table was written with its first part, and so before what stands above it here
    texts = [_join([piece[1:] for piece in pieces]) for pieces in by_page]
    return Written(_whole(writer), ranges, texts)
