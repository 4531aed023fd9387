"""HTML to blocks, for the bodies of mail and the pages in archives. Nothing that it links to is fetched.

The standard library's parser is fed in pieces, under the budget. A tree builder such as selectolax cannot be stopped,
and takes quadratic time on deep nesting.
"""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from pdfcore.blocks import Block, Kind, Run, table_block
from pdfcore.formats.budget import CHUNK_SIZE, Budget, reading
from pdfcore.formats.content import cell_of, text_block
from pdfcore.formats.numbering import BULLET
from pdfcore.formats.xmltree import integer
from pdfcore.table import Table

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCK_TAGS = re.compile(
    r"p|div|h[1-6r]|[uod]l|li|d[dt]|pre|blockquote|table|t[rdh]|caption|center|address|form|option"
    r"|section|article|aside|header|footer|nav|main|figure|figcaption|details|summary|body"
)
_HIDDEN_TAGS = ("script", "style", "title", "template", "xml")
_STYLE_OF = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "code": "code", "tt": "code"}
_STYLE_OF |= {"s": "strikeout", "del": "strikeout", "strike": "strikeout", "sup": "superscript", "sub": "subscript"}
_WIDEST_SPAN = 1000  # as in the HTML standard


@dataclass
class _OpenCell:
    rowspan: int
    colspan: int
    first_block: int


@dataclass
class _OpenTable:
    rows: list[list[_OpenCell]] = field(default_factory=list)
    holds_table: bool = False


def html_blocks(text: str, budget: Budget) -> list[Block]:
    reader = _Reader(budget)
    text = text.replace("<![", "<!")  # a comment to a browser; the parser raises on those that it does not know
    with reading("the HTML"):
        for start in range(0, len(text), CHUNK_SIZE):
            reader.feed(text[start : start + CHUNK_SIZE])
            budget.check_records(len(reader.blocks), "the HTML")
        reader.feed("<p>")  # ends the last block; close() takes quadratic time on tags that never end
        reader.handle_endtag("p")  # in case the text stops inside a tag or a comment
    return reader.blocks


class _Reader(HTMLParser):
    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._budget = budget
        self._runs: list[Run] = []
        self._styles: set[str | None] = set()
        self._link: str | None = None
        self._hidden_tag: str | None = None
        self._kind: Kind = "paragraph"
        self._level = 0
        self._marker = ""
        self._lists: list[int | None] = []  # the next number of each open list
        self._tables: list[_OpenTable] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if _BLOCK_TAGS.fullmatch(tag):
            self._end_block()
        self._styles.add(_STYLE_OF.get(tag))
        if tag in _HIDDEN_TAGS:
            self._hidden_tag = self._hidden_tag or tag
        elif tag == "br":
            self._runs.append(Run("\n"))
        elif tag == "a":
            self._link = attributes.get("href")
        elif tag in _HEADINGS or tag == "pre":
            self._kind, self._level = "code" if tag == "pre" else "heading", _HEADINGS.get(tag, 0)
        elif tag in ("ul", "ol"):
            self._lists.append(integer(attributes.get("start"), 1) if tag == "ol" else None)
        elif tag == "li":
            self._start_item()
        elif tag == "table":
            if self._tables:
                self._tables[-1].holds_table = True
            self._tables.append(_OpenTable())
        elif tag in ("tr", "td", "th") and self._tables:
            rows = self._tables[-1].rows
            if tag == "tr" or not rows:
                rows.append([])
            if tag != "tr":
                height, width = (
                    min(max(integer(attributes.get(key)), 1), _WIDEST_SPAN) for key in ("rowspan", "colspan")
                )
                rows[-1].append(_OpenCell(height, width, len(self.blocks)))

    def handle_endtag(self, tag: str) -> None:
        if _BLOCK_TAGS.fullmatch(tag):
            self._end_block()
        self._styles.discard(_STYLE_OF.get(tag))
        if tag == self._hidden_tag:
            self._hidden_tag = None
        elif tag == "a":
            self._link = None
        elif tag in _HEADINGS or tag in ("pre", "li"):
            self._kind, self._level, self._marker = "paragraph", 0, ""
        elif tag in ("ul", "ol") and self._lists:
            self._lists.pop()
        elif tag == "table" and self._tables:
            self._end_table(self._tables.pop())

    def handle_data(self, data: str) -> None:
        if self._hidden_tag:
            return
        if self._kind != "code":
            data = re.sub(r"\s+", " ", data)
            if not self._runs or self._runs[-1].text.endswith((" ", "\n")):
                data = data.lstrip()
        if data:
            self._runs.append(Run(data, *(name in self._styles for name in Run._fields[1:-1]), self._link))  # type: ignore[arg-type,call-arg]

    def _start_item(self) -> None:
        number = self._lists[-1] if self._lists else None
        self._kind, self._level, self._marker = "list_item", max(len(self._lists), 1), BULLET
        if number is not None:
            self._marker, self._lists[-1] = f"{number}.", number + 1

    def _end_block(self) -> None:
        found = text_block(self._kind, self._runs, 0, self._level, self._marker)
        self.blocks += found
        self._runs = []
        if found and self._kind == "list_item":
            self._kind, self._level, self._marker = "paragraph", 0, ""

    def _end_table(self, table: _OpenTable) -> None:
        """Turns the blocks of the cells into a table, unless it only lays out the page, as most in mail do."""
        rows = [row for row in table.rows if row]
        if table.holds_table or len(rows) < 2 or max(map(len, rows)) < 2:
            return
        starts = [cell.first_block for row in rows for cell in row]
        ends = iter([*starts[1:], len(self.blocks)])
        cells = []
        free_from: dict[int, int] = {}  # by column, the first row that no span covers
        for number, row in enumerate(rows):
            column = 0
            for cell in row:
                while free_from.get(column, 0) > number:
                    column += 1
                height = min(cell.rowspan, len(rows) - number)
                cells.append(cell_of(self.blocks[cell.first_block : next(ends)], number, column, height, cell.colspan))
                free_from |= dict.fromkeys(range(column, column + cell.colspan), number + height)
                column += cell.colspan
                self._budget.check_records(len(rows) * column, "a table")
        if any(cell.text for cell in cells):
            self.blocks[starts[0] :] = [table_block(Table.from_cells(cells))]
