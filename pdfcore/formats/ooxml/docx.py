"""DOCX to blocks (ECMA-376, part 1, 17)."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from pdfcore.blocks import Block, Kind, Run, marked_text, table_block
from pdfcore.formats.archive import Archive
from pdfcore.formats.content import FileContent, cell_of, text_block, with_content_of
from pdfcore.formats.numbering import spell
from pdfcore.formats.ooxml import drawing
from pdfcore.formats.ooxml.docx_styles import Styles
from pdfcore.formats.ooxml.equations import equation_runs
from pdfcore.formats.ooxml.package import Part, open_package
from pdfcore.formats.xmltree import integer, is_on, value
from pdfcore.table import Cell, Table

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, properties, and the reading aids above East Asian text.
_SKIPPED = frozenset({"del", "moveFrom", "pPr", "sdtPr", "sdtEndPr", "rt"})
_NOTE_STYLES = {"footnote": "decimal", "endnote": "lowerRoman"}
_HYPERLINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')
_WIDEST_SPAN = 1000  # Word's own tables end at 63 columns
_SYMBOL_GREEK = dict(zip("abcdefghijklmnopqrstuvwxyz", "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True))
_SYMBOL_FONT = _SYMBOL_GREEK | {latin.upper(): greek.upper() for latin, greek in _SYMBOL_GREEK.items()}
_SYMBOL_FONT |= dict(zip("£³±´¸¹»¥®¬°·Öå", "≤≥±×÷≠≈∞→←°•√∑", strict=True))


def read_docx(archive: Archive) -> FileContent:
    main, metadata = open_package(archive)
    styles = Styles(main.parse_related("styles"), main.parse_related("numbering"))
    marks: dict[tuple[str, str | None], str] = {}
    body: list[Block] = []
    story = _Story(main, styles, marks)
    for element in main.stream({"body"}):
        body += story.blocks([element])
        archive.budget.check_records(len(body), "the document")

    def furniture(kind: Kind) -> list[Block]:
        """Returns the headers or the footers, each text once, as every section repeats them."""
        blocks = (block for part in main.related(kind) for block in _Story(part, styles, marks).blocks(part.parse()))
        return [Block(kind, text) for text in dict.fromkeys(block.text for block in blocks) if text]

    notes = []
    for part in main.related("footnotes", "endnotes", "comments"):
        entries = {(entry.tag, entry.get("id")): entry for entry in part.parse()}
        reader = _Story(part, styles, marks)
        for key, mark in list(marks.items()):
            if key in entries:
                label = (
                    f"Comment by {entries[key].get('author') or 'an unknown author'}:" if key[0] == "comment" else mark
                )
                text = "\n".join(filter(None, map(marked_text, reader.blocks(entries[key]))))
                notes.append(Block("footnote", f"{label} {text}".strip()))
    return FileContent([*furniture("header"), *body, *notes, *furniture("footer")], 1, metadata, main.warnings)


class _Story:
    """Reads the text of one part: the body, a header, the footnotes."""

    def __init__(self, part: Part, styles: Styles, marks: dict[tuple[str, str | None], str]) -> None:
        self._part = part
        self._styles = styles
        self._marks = marks  # of each note that the text refers to, by its kind and id
        self._note_counts = dict.fromkeys(_NOTE_STYLES, 0)
        self._fields: list[str] = []  # the instructions of the fields that are open
        self._instructions = 0  # how many of them have not come to their result yet

    def blocks(self, elements: Iterable[Element]) -> Iterator[Block]:
        for element in elements:
            if element.tag == "p":
                yield from self._paragraph(element)
            elif element.tag == "tbl":
                yield from self._table(element)
            elif element.tag not in _SKIPPED:
                yield from self.blocks(element)

    def _paragraph(self, element: Element) -> list[Block]:
        floating: list[Block] = []
        runs = list(self._runs(element, None, floating))
        if not runs and element.find("pPr/rPr/del") is not None:
            return floating
        kind, level, marker = self._styles.role(element.find("pPr"))
        self._instructions = 0  # a field that is never closed must not hide the rest
        if kind == "code":
            text = "".join(run.text for run in runs).rstrip()
            return [Block("code", text), *floating] if text else floating
        if kind == "heading" and marker and runs:
            runs, marker = [Run(f"{marker} "), *runs], ""
        return text_block(kind, runs, 0, level, marker) + floating

    def _runs(self, parent: Element, link: str | None, floating: list[Block]) -> Iterator[Run]:
        """The text in an element. Text boxes and pictures go to `floating`, to follow the paragraph."""
        for element in parent:
            if element.tag == "r":
                yield from self._run(element, link, floating)
            elif element.tag in ("oMath", "oMathPara"):
                yield from equation_runs(element)
            elif element.tag == "hyperlink":
                yield from self._runs(element, self._part.link(element.get("r:id")), floating)
            elif element.tag not in _SKIPPED:
                yield from self._runs(element, link, floating)

    def _run(self, run: Element, link: str | None, floating: list[Block]) -> Iterator[Run]:
        if self._fields and (field := _HYPERLINK_FIELD.match(self._fields[-1])):
            link = field[1]
        style = self._styles.run(run.find("rPr"), link)
        for element in run:
            tag = element.tag
            if tag in ("fldChar", "instrText"):
                yield from self._field(element)
            elif style is None or self._instructions:
                continue
            elif tag == "t" or tag in _CHARACTERS:
                yield Run(_CHARACTERS.get(tag, element.text or ""), *style[1:])
            elif tag == "sym":
                yield Run(_symbol(element), *style[1:])
            elif tag in ("footnoteReference", "endnoteReference", "commentReference"):
                yield Run(self._mark(element), superscript=True)
            elif tag == "ruby":
                yield from self._runs(element, link, floating)
            elif tag in ("drawing", "pict", "object"):
                floating += self._drawing(element)

    def _field(self, element: Element) -> Iterator[Run]:
        """Follows a field from its instruction, which is not shown, to its result."""
        step = element.get("fldCharType")
        if step == "begin":
            self._fields.append("")
            self._instructions += 1
            if (box := element.find("ffData/checkBox")) is not None:
                checked = box.find("checked")
                yield Run("☒" if is_on(value(box, "default") if checked is None else checked.get("val", "1")) else "☐")
        elif self._fields and element.tag == "instrText":
            self._fields[-1] += element.text or ""
        elif self._fields:
            if not self._fields[-1].endswith("\0"):
                self._instructions = max(self._instructions - 1, 0)
            self._fields[-1] += "\0"  # marks the end of the instruction
            if step == "end":
                self._fields.pop()

    def _mark(self, reference: Element) -> str:
        kind = reference.tag.removesuffix("Reference")
        mark = ""
        if kind in _NOTE_STYLES and not is_on(reference.get("customMarkFollows")):
            self._note_counts[kind] += 1
            mark = spell(self._note_counts[kind], _NOTE_STYLES[kind])
        return self._marks.setdefault((kind, reference.get("id")), mark)

    def _drawing(self, parent: Element) -> Iterator[Block]:
        for element in parent:
            if element.tag == "txbxContent":
                yield from self.blocks(element)
            elif element.tag == "textpath":  # WordArt
                yield from text_block("paragraph", [Run(element.get("string", ""))])
            elif element.tag == "pic":
                yield drawing.figure(element, self._part)
            elif element.tag in ("chart", "relIds"):
                yield from drawing.graphic(element, self._part, 0)
            else:
                if element.tag == "docPr" and (picture := parent.find(".//pic/nvPicPr/cNvPr")) is not None:
                    picture.attrib |= element.attrib  # Word keeps the description on the frame
                yield from self._drawing(element)

    def _table(self, table: Element) -> list[Block]:
        cells: list[Cell] = []
        above: dict[int, int] = {}  # by column, the index of the cell that a vertical merge would lengthen
        header_rows = 0
        rows = [row for row in _children(table, "tr") if row.find("trPr/del") is None]
        for number, row in enumerate(rows):
            header_rows += header_rows == number and row.find("trPr/tblHeader") is not None
            column = min(max(integer(value(row, "trPr/gridBefore")), 0), _WIDEST_SPAN)
            for element in _children(row, "tc"):
                width = min(max(integer(value(element, "tcPr/gridSpan")), 1), _WIDEST_SPAN)
                cell = cell_of(self.blocks(element), number, column, 1, width)
                if _continues(element, "vMerge") and column in above:
                    start = cells[above[column]]
                    cells[above[column]] = with_content_of(start, cell)._replace(rowspan=number - start.row + 1)
                elif _continues(element, "hMerge") and cells and cells[-1].row == number:
                    cells[-1] = with_content_of(cells[-1], cell)._replace(colspan=cells[-1].colspan + width)
                else:
                    above[column] = len(cells)
                    cells.append(cell)
                column += width
            self._part.budget.check_records(len(rows) * column, "a table")
        return [table_block(Table.from_cells(cells, header_rows))] if any(cell.text for cell in cells) else []


def _children(parent: Element, tag: str) -> Iterator[Element]:
    """Yields the children with this tag, including those inside a content control."""
    for element in parent:
        if element.tag == tag:
            yield element
        elif element.tag in ("sdt", "sdtContent", "customXml"):
            yield from _children(element, tag)


def _continues(cell: Element, merge: str) -> bool:
    found = cell.find(f"tcPr/{merge}")
    return found is not None and found.get("val") != "restart"


def _symbol(element: Element) -> str:
    """A character of a symbol font, which may be given at its place in the private area from F000."""
    code = int(element.get("char", "20")[:4], 16)
    return _SYMBOL_FONT.get(chr(code & 0xFF), chr(code)) if element.get("font") == "Symbol" else chr(code)
