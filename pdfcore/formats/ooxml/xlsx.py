"""XLSX to blocks (ECMA-376, part 1, 18). Each sheet is a page: its name, its tables, its drawings and its comments."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block, Run
from pdfcore.errors import FormatError, PdfWarning
from pdfcore.formats.archive import Archive
from pdfcore.formats.content import FileContent, text_block
from pdfcore.formats.controls import without_controls
from pdfcore.formats.hidden import as_hidden
from pdfcore.formats.ooxml import drawing
from pdfcore.formats.ooxml.date_formats import EPOCH_1900, EPOCH_1904
from pdfcore.formats.ooxml.number_formats import BUILT_IN, format_number, format_text
from pdfcore.formats.ooxml.package import Part, open_package
from pdfcore.formats.ooxml.sheet_tables import Grid, Range, Styled, sheet_blocks
from pdfcore.formats.symbols import as_shown, symbol_font
from pdfcore.formats.xmltree import integer, is_on, is_set, stream, value
from pdfcore.runs import text_of

_REFERENCE = LazyPattern(r"\$?([A-Z]{1,3})\$?(\d{1,9})")
# Formatting a whole sheet makes a program list up to a million empty rows. Only the last of each run is parsed.
# The repeated groups are atomic, since Python 3.11.2 lets a possessive repeat keep a part of a round that failed.
_EMPTY_ROWS = re.compile(rb"(?>(<row\b[^<>/]*+(?:/>|>(?>\s*+<c\b[^<>/]*+/>)*+\s*+</row>)\s*+))++")
_ESCAPE = LazyPattern(r"_x((?![dD][89a-fA-F])[0-9a-fA-F]{4})_")
# In a header: a font, a size, a colour, or one letter that starts a section or stands for a style or a field.
_HEADER_CODE = LazyPattern(r'&(?:"[^"]*"|\d+|K[0-9A-Fa-f+-]{6}|(.))')


class _Font(NamedTuple):
    style: Run = Run("")
    """An empty run with its styles."""
    symbols: str = ""
    """Its name, if it is a symbol font."""


_PLAIN = _Font()
_Piece = tuple[str, _Font | None]  # a run of rich text: its text, and its font unless that is the cell's


def read_xlsx(archive: Archive) -> FileContent:
    main, metadata = open_package(archive)
    tree = next(main.stream(()))
    book = _Workbook(main, is_on(value(tree, "workbookPr", "date1904")))
    sheets = tree.findall("sheets/sheet")
    blocks: list[Block] = []
    for number, entry in enumerate(sheets):
        part = main.follow(entry.get("r:id"))
        if part and (found := book.sheet(part, number)):
            found.insert(0, Block("heading", entry.get("name", ""), number, level=1))
            blocks += found if entry.get("state", "visible") == "visible" else as_hidden(found)
    return FileContent(blocks, len(sheets), metadata, list(dict.fromkeys(main.warnings)))


class _Workbook:
    def __init__(self, main: Part, counts_from_1904: bool) -> None:
        self._epoch = EPOCH_1904 if counts_from_1904 else EPOCH_1900
        self._budget = main.budget
        self._cell_count = 0
        self._strings: list[str] = []
        self._rich_strings: dict[int, list[_Piece]] = {}  # those that have runs, by their index
        piece_count = 0
        for part in main.related("sharedStrings"):
            for item in part.stream({"sst"}):
                if item.find("r") is not None:
                    self._rich_strings[len(self._strings)] = pieces = _pieces(item)
                    piece_count += len(pieces)
                self._strings.append(_string(item))
                main.budget.check_records(len(self._strings) + piece_count, "the workbook")
        styles = main.parse_related("styles")
        own = {integer(code.get("numFmtId")): code.get("formatCode", "") for code in styles.findall("numFmts/numFmt")}
        codes = BUILT_IN | own
        self._codes = {
            str(index): codes.get(integer(style.get("numFmtId")), "General")
            for index, style in enumerate(styles.findall("cellXfs/xf"))
        }
        fonts = dict(enumerate(map(_font, styles.findall("fonts/font"))))
        self._fonts = {
            str(index): font
            for index, style in enumerate(styles.findall("cellXfs/xf"))
            if (font := fonts.get(integer(style.get("fontId")), _PLAIN)) != _PLAIN
        }

    def sheet(self, part: Part, number: int) -> list[Block]:
        grid: Grid = {}
        styled: Styled = {}
        rest = Element("")
        row = 0
        try:
            for element in stream(_EMPTY_ROWS.sub(rb"\1", part.read()), part.budget, {"sheetData"}):
                if element.tag != "row":
                    rest = element
                    continue
                row = integer(element.get("r"), row + 1)
                if len(element) and (cells := self._row(element, row, styled, part, number)):
                    grid.setdefault(row, {}).update(cells)
                    self._cell_count += len(cells)
                    part.budget.check_records(self._cell_count, "the workbook")
        except FormatError as error:
            part.warn_lost(error, number)
        merges = [found for merge in rest.iter("mergeCell") if (found := _range(merge.get("ref", "")))]
        _add_links(rest, part, grid, styled)
        return [
            *_furniture(rest, "Header", number),
            *sheet_blocks(grid, styled, merges, number, part.budget),
            *_drawings(part, number),
            *_comments(part, number),
            *_furniture(rest, "Footer", number),
        ]

    def _row(self, row: Element, row_number: int, styled: Styled, part: Part, number: int) -> dict[int, str]:
        """Returns the text of a row's cells by column, and adds their runs to `styled`."""
        cells, column = {}, 0
        for cell in row:
            place = _REFERENCE.match(cell.get("r", ""))
            column = _column(place[1]) if place else column + 1
            if text := self._text(cell).strip():
                if runs := self._runs(cell, text):
                    text = text_of(runs)
                    if any(any(run[1:]) for run in runs):
                        styled[row_number, column] = runs
                cells[column] = text
            elif cell.get("t") != "str" and not cell.findtext("v") and (formula := cell.findtext("f")):
                cells[column] = f"={formula}"
                message = "the file has no results for some formulas, so their cells give the formula"
                part.warnings.append(PdfWarning("formula_without_value", message, number))
        return cells

    def _runs(self, cell: Element, text: str) -> tuple[Run, ...]:
        """The cell's text as the fonts of its rich text show it, or else its own font; empty if it has neither."""
        kind, font = cell.get("t"), self._fonts.get(cell.get("s", "0"))
        pieces = None
        if kind == "inlineStr" and cell.find("is/r") is not None:
            pieces = [piece for item in cell.findall("is") for piece in _pieces(item)]
        elif kind == "s" and self._rich_strings:
            pieces = self._rich_strings.get(integer(cell.findtext("v"), -1))
        if pieces:
            self._cell_count += len(pieces)  # many cells may share one string
            self._budget.check_records(self._cell_count, "the workbook")
            runs = [_run(piece, own or font or _PLAIN) for piece, own in pieces]
            start = text.find(whole := "".join(piece for piece, _ in pieces).strip())  # a format may add text around it
            for block in text_block("paragraph", runs) if start >= 0 else ():
                around = Run(text[:start]), *(block.runs or [Run(block.text)]), Run(text[start + len(whole) :])
                return tuple(run for run in around if run.text)
        if font is None:
            return ()
        return (Run(text, *font.style[1:]) if kind in (None, "n", "d") else _run(text, font),)  # a number stays one

    def _text(self, cell: Element) -> str:
        kind, stored = cell.get("t", "n"), cell.findtext("v")
        code = self._codes.get(cell.get("s", "0"), "General")
        if kind == "inlineStr":
            return format_text("".join(map(_string, cell.findall("is"))), code)
        if not stored:
            return ""
        if kind == "s":
            if not 0 <= (index := integer(stored, -1)) < len(self._strings):
                raise FormatError(f"the text of cell {cell.get('r')} is missing")
            return format_text(self._strings[index], code)
        if kind == "b":
            return "TRUE" if is_on(stored) else "FALSE"
        if kind == "d":
            return self._iso_date(stored, code)
        return format_number(stored, code, self._epoch) if kind == "n" else _unescape(stored)

    def _iso_date(self, stored: str, code: str) -> str:
        """Formats a date or time that is stored as ISO 8601 text, as in Strict files."""
        try:
            moment = datetime.fromisoformat(f"{self._epoch.date()}T{stored}" if stored[2:3] == ":" else stored)
        except ValueError:
            return stored
        days = (moment.replace(tzinfo=None) - self._epoch) / timedelta(days=1)
        return stored if code == "General" else format_number(repr(days), code, self._epoch)


def _string(item: Element) -> str:
    """Returns the plain or rich text of a string item, without its phonetic reading."""
    texts = (child.text if child.tag == "t" else child.findtext("t") for child in item if child.tag in ("t", "r"))
    return _unescape("".join(filter(None, texts)))


def _font(font: Element) -> _Font:
    """Reads a font, or a run's properties, which are spelled alike."""
    bold, italic, strikeout = (is_set(font, tag) for tag in ("b", "i", "strike"))
    position = value(font, "vertAlign")
    style = Run("", bold, italic, False, strikeout, position == "superscript", position == "subscript")
    return _Font(style, symbol_font(value(font, "name") or value(font, "rFont")))


def _run(text: str, font: _Font) -> Run:
    return Run(as_shown(text, font.symbols), *font.style[1:])


def _pieces(item: Element) -> list[_Piece]:
    """The runs of a string item, without its phonetic reading."""
    return [
        (
            _unescape((child.text if child.tag == "t" else child.findtext("t")) or ""),
            next(map(_font, child.findall("rPr")), None),
        )
        for child in item
        if child.tag in ("t", "r")
    ]


def _add_links(sheet: Element, part: Part, grid: Grid, styled: Styled) -> None:
    """Puts the address of each hyperlink on the first cell of its range."""
    for link in sheet.iter("hyperlink"):
        if (address := part.link(link.get("r:id"))) and (place := _REFERENCE.match(link.get("ref", ""))):
            row, column = int(place[2]), _column(place[1])
            if text := grid.get(row, {}).get(column):
                runs = styled.get((row, column), [Run(text)])
                styled[row, column] = tuple(run._replace(link=address) for run in runs)


def _unescape(text: str) -> str:
    return without_controls(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)) if "_x" in text else text


def _column(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def _range(reference: str) -> Range | None:
    corners = _REFERENCE.findall(reference)
    if len(corners) != 2:
        return None
    (left, top), (right, bottom) = corners
    return Range(int(top), _column(left), int(bottom), _column(right))


def _furniture(sheet: Element, which: str, number: int) -> Iterator[Block]:
    def shown(code: re.Match[str]) -> str:
        return {"&": "&", "L": " ", "C": " ", "R": " "}.get(code[1], "")

    codes = (entry.text or "" for entry in sheet.findall("headerFooter/*") if entry.tag.endswith(which))
    # LibreOffice gives every sheet a page number, which means nothing without pages.
    texts = (_HEADER_CODE.sub(shown, code.replace("Page &P", "")).split() for code in dict.fromkeys(codes))
    return (Block("header" if which == "Header" else "footer", " ".join(words), number) for words in texts if words)


def _drawings(sheet: Part, number: int) -> Iterator[Block]:
    for part in sheet.related("drawing"):
        yield from _drawn(part.parse(number), part, number)


def _drawn(element: Element, part: Part, number: int) -> list[Block]:
    if element.tag == "txBody":
        return list(drawing.text_body(element, part, number))
    own = [drawing.figure(element, part, number)] if element.tag == "pic" else drawing.graphic(element, part, number)
    blocks = [*own, *(block for child in element for block in _drawn(child, part, number))]
    return as_hidden(blocks) if blocks and drawing.is_hidden(element) else blocks


def _comments(sheet: Part, number: int) -> Iterator[Block]:
    for part in sheet.related("comments"):
        for comment in part.parse(number).iter("comment"):
            text = " ".join("".join(map(_string, comment.findall("text"))).split())
            yield Block("footnote", f"Comment on {comment.get('ref')}: {text}", number)
