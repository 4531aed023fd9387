"""Makes headings, paragraphs, lists and tables of the tags and text of HTML."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block, Kind, Run, table_block
from pdfcore.formats.budget import Budget
from pdfcore.formats.content import cell_of, text_block
from pdfcore.formats.controls import without_controls
from pdfcore.formats.numbering import BULLET, spell
from pdfcore.formats.xmltree import integer
from pdfcore.table import Table

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCK_TAGS = LazyPattern(
    r"p|div|h[1-6r]|[uod]l|li|d[dt]|pre|blockquote|table|t[rdh]|caption|center|address|form|option"
    r"|section|article|aside|header|footer|nav|main|figure|figcaption|details|summary|body"
)
_NUMBER_STYLES = {"1": "decimal", "a": "lowerAlpha", "A": "upperAlpha", "i": "lowerRoman", "I": "upperRoman"}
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


@dataclass
class _NumberedList:
    number: int | None
    """Of the next item. A reversed list without a start counts down from its length, which is not known yet."""
    step: int
    style: str
    length: int = 0
    waiting: list[tuple[int, Block, int]] = field(default_factory=list)
    """The items that wait for the length: the index of the block, the block, and its place in the list."""


class BlockBuilder:
    def __init__(self, budget: Budget) -> None:
        self.blocks: list[Block] = []
        self._budget = budget
        self._runs: list[Run] = []
        self._styles: set[str | None] = set()
        self._link: str | None = None
        self._kind: Kind = "paragraph"
        self._level = 0
        self._marker = ""
        self._lists: list[_NumberedList | None] = []  # None for one with bullets
        self._tables: list[_OpenTable] = []

    def finish(self) -> list[Block]:
        self._end_block()
        while self._lists:
            self._end_list()
        return self.blocks

    def start(self, tag: str, attributes: Mapping[str, str | None]) -> None:
        if _BLOCK_TAGS.fullmatch(tag):
            self._end_block()
        self._styles.add(_STYLE_OF.get(tag))
        if tag == "br":
            self._runs.append(Run("\n"))
        elif tag == "a":
            self._link = without_controls(attributes.get("href") or "") or None
        elif tag in _HEADINGS or tag == "pre":
            self._kind, self._level = "code" if tag == "pre" else "heading", _HEADINGS.get(tag, 0)
        elif tag in ("ul", "ol"):
            self._lists.append(_numbered_list(attributes) if tag == "ol" else None)
        elif tag == "li":
            self._start_item(attributes)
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

    def end(self, tag: str) -> None:
        if _BLOCK_TAGS.fullmatch(tag):
            self._end_block()
        self._styles.discard(_STYLE_OF.get(tag))
        if tag == "a":
            self._link = None
        elif tag in _HEADINGS or tag in ("pre", "li"):
            self._kind, self._level, self._marker = "paragraph", 0, ""
        elif tag in ("ul", "ol") and self._lists:
            self._end_list()
        elif tag == "table" and self._tables:
            self._end_table(self._tables.pop())

    def add_text(self, data: str) -> None:
        if self._kind != "code":
            data = re.sub(r"\s+", " ", data)
            if not self._runs or self._runs[-1].text.endswith((" ", "\n")):
                data = data.lstrip()
        if data:
            self._runs.append(Run(data, *(name in self._styles for name in Run._fields[1:-1]), self._link))  # type: ignore[arg-type,call-arg]

    def _start_item(self, attributes: Mapping[str, str | None]) -> None:
        self._kind, self._level, self._marker = "list_item", max(len(self._lists), 1), BULLET
        if self._lists and (numbered := self._lists[-1]):
            numbered.length += 1
            number = _number(attributes.get("value"), numbered.number)
            if number is not None:
                style = _NUMBER_STYLES.get(attributes.get("type") or "", numbered.style)
                self._marker, numbered.number = f"{spell(number, style)}.", number + numbered.step

    def _end_list(self) -> None:
        if numbered := self._lists.pop():
            for index, block, place in numbered.waiting:
                if index < len(self.blocks) and self.blocks[index] is block:  # unless a table has taken it in
                    self.blocks[index] = block._replace(marker=f"{spell(numbered.length - place, numbered.style)}.")

    def _end_block(self) -> None:
        found = text_block(self._kind, self._runs, 0, self._level, self._marker)
        if found and self._kind == "list_item":
            if self._lists and (numbered := self._lists[-1]) and numbered.number is None:
                numbered.waiting.append((len(self.blocks), found[0], numbered.length - 1))
            self._kind, self._level, self._marker = "paragraph", 0, ""
        self.blocks += found
        self._runs = []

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


def _numbered_list(attributes: Mapping[str, str | None]) -> _NumberedList:
    is_reversed = "reversed" in attributes
    start = _number(attributes.get("start"), None if is_reversed else 1)
    return _NumberedList(start, -1 if is_reversed else 1, _NUMBER_STYLES.get(attributes.get("type") or "", "decimal"))


def _number(text: str | None, default: int | None) -> int | None:
    """The integer that an attribute starts with, as a browser reads it."""
    found = re.match(r"\s*([-+]?[0-9]{1,10})", text or "")
    return int(found[1]) if found else default
