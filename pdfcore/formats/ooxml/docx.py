"""DOCX to blocks (ECMA-376, part 1, 17)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block, Kind, Run, marked_text, table_block
from pdfcore.formats.archive import Archive
from pdfcore.formats.content import FileContent, cell_of, text_block, with_content_of
from pdfcore.formats.controls import without_controls
from pdfcore.formats.hidden import as_hidden
from pdfcore.formats.ooxml import drawing
from pdfcore.formats.ooxml.docx_numbering import NOTE_STYLES, NoteMarks
from pdfcore.formats.ooxml.docx_styles import Properties, Role, RunFormat, Styles
from pdfcore.formats.ooxml.equations import equation_runs
from pdfcore.formats.ooxml.package import Part, open_package
from pdfcore.formats.symbols import sign, symbol_font
from pdfcore.formats.xmltree import integer, is_on, is_set, stream, value
from pdfcore.table import Cell, Table

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, properties, and the reading aids above East Asian text.
_SKIPPED = frozenset({"del", "moveFrom", "pPr", "sdtPr", "sdtEndPr", "rt"})
_HYPERLINK_FIELD = LazyPattern(r'\s*HYPERLINK\s+"([^"]+)"')
_WIDEST_SPAN = 1000  # Word's own tables end at 63 columns
_HIDDEN_SHAPE = LazyPattern(r"visibility:\s*hidden")  # in the style of a VML shape

_Marks = dict[tuple[str, str | None], tuple[str, bool]]
"""The mark of each note that the text refers to, and whether it is hidden, by the note's kind and id."""


def read_docx(archive: Archive) -> FileContent:
    main, metadata = open_package(archive)
    styles = Styles(main.parse_related("styles"), main.parse_related("numbering"))
    data = main.read()
    has_notes = bool(main.targets("footnotes", "endnotes"))
    counter = NoteMarks(main.parse_related("settings") if has_notes else Element(""), _sections(data, main))
    marks: _Marks = {}

    def story_of(part: Part) -> _Story:
        return _Story(part, styles, counter, marks)

    body: list[Block] = []
    story = story_of(main)
    for element in stream(data, archive.budget, {"body"}):
        body += story.read([element])
        archive.budget.check_records(len(body), "the document")

    def furniture(kind: Kind) -> list[Block]:
        """Returns the headers or the footers, each text once, as every section repeats them."""
        blocks = (block for part in main.related(kind) for block in story_of(part).read(part.parse()))
        texts = dict.fromkeys((block.text, block.hidden) for block in blocks)
        return [Block(kind, text, hidden=is_hidden) for text, is_hidden in texts if text]

    notes = []
    for part in main.related("footnotes", "endnotes", "comments"):
        entries = {(entry.tag, entry.get("id")): entry for entry in part.parse()}
        reader = story_of(part)
        for key, (mark, is_hidden) in list(marks.items()):
            if key in entries:
                label = (
                    f"Comment by {entries[key].get('author') or 'an unknown author'}:" if key[0] == "comment" else mark
                )
                blocks = reader.read(entries[key])
                text = "\n".join(filter(None, (marked_text(block) for block in blocks if not block.hidden)))
                notes.append(Block("footnote", f"{label} {text}".strip(), hidden=is_hidden))
                notes += (block for block in blocks if block.hidden)
    return FileContent([*furniture("header"), *body, *notes, *furniture("footer")], 1, metadata, main.warnings)


def _sections(data: bytes, main: Part) -> Iterator[Element]:
    """Yields the properties of each section, if any says how its notes are numbered.

    They stand at the end of their section, so this takes a pass of its own.
    """
    if b"notePr" in data or "notePr".encode("utf-16-be")[1:] in data:
        for element in stream(data, main.budget, {"body"}):
            yield from [element] if element.tag == "sectPr" else element.iterfind(".//pPr/sectPr")


@dataclass
class _Paragraph:
    """What the runs of a paragraph inherit, and what they have given so far."""

    inherited: Properties
    runs: list[Run] = field(default_factory=list)
    hidden_runs: list[Run] = field(default_factory=list)
    floating: list[Block] = field(default_factory=list)
    """Text boxes and pictures, which follow the paragraph."""

    def add(self, runs: Iterable[Run], is_hidden: bool) -> None:
        (self.hidden_runs if is_hidden else self.runs).extend(runs)
        if self.hidden_runs and not is_hidden and not self.hidden_runs[-1].text.endswith(" "):
            self.hidden_runs.append(Run(" "))  # in the place of what is shown


class _Story:
    """Reads the text of one part: the body, a header, the footnotes."""

    def __init__(self, part: Part, styles: Styles, counter: NoteMarks, marks: _Marks) -> None:
        self._part = part
        self._styles = styles
        self._counter = counter
        self._marks = marks
        self._hidden: list[Block] = []  # kept apart, so that no cell takes them in
        self._table_style: str | None = None
        self._fields: list[str] = []  # the instructions of the fields that are open
        self._instructions = 0  # how many of them have not come to their result yet

    def read(self, elements: Iterable[Element]) -> list[Block]:
        """The blocks that the elements show, then those that they hide."""
        self._hidden = []
        return [*self._blocks(elements), *as_hidden(self._hidden)]

    def _blocks(self, elements: Iterable[Element]) -> Iterator[Block]:
        for element in elements:
            if element.tag == "p":
                yield from self._paragraph(element)
            elif element.tag == "tbl":
                yield from self._table(element)
            elif element.tag not in _SKIPPED:
                yield from self._blocks(element)

    def _paragraph(self, element: Element) -> list[Block]:
        properties = element.find("pPr")
        found = _Paragraph(self._styles.inherited(properties, self._table_style))
        self._add_runs(element, None, found)
        if properties is not None and properties.find("sectPr") is not None:
            self._counter.start_section()
        if not (found.runs or found.hidden_runs) and element.find("pPr/rPr/del") is not None:
            return found.floating
        role = self._styles.role(properties)
        self._instructions = 0  # a field that is never closed must not hide the rest
        shown = _paragraph_blocks(role, found.runs)
        if found.hidden_runs:
            self._hidden += _paragraph_blocks(Role("paragraph") if shown else role, found.hidden_runs)
        return shown + found.floating

    def _add_runs(self, parent: Element, link: str | None, paragraph: _Paragraph) -> None:
        for element in parent:
            if element.tag == "r":
                self._add_run(element, link, paragraph)
            elif element.tag in ("oMath", "oMathPara"):
                formats = (
                    self._styles.run(run.iterfind("rPr/*"), paragraph.inherited, None) for run in element.iter("r")
                )
                paragraph.add(equation_runs(element), all(found.is_hidden for found in formats))
            elif element.tag == "hyperlink":
                self._add_runs(element, self._part.link(element.get("r:id")), paragraph)
            elif element.tag not in _SKIPPED:
                self._add_runs(element, link, paragraph)

    def _add_run(self, run: Element, link: str | None, paragraph: _Paragraph) -> None:
        if self._fields and (address := _HYPERLINK_FIELD.match(self._fields[-1])):
            link = address[1]
        form = self._styles.run(run.find("rPr"), paragraph.inherited, link)
        for element in run:
            tag = element.tag
            if tag in ("fldChar", "instrText"):
                paragraph.add(self._field(element), form.is_hidden)
            elif self._instructions:
                continue
            elif tag in ("t", "sym") or tag in _CHARACTERS:
                paragraph.add([Run(_text(element, form), *form.style[1:])], form.is_hidden)
            elif tag in ("footnoteReference", "endnoteReference", "commentReference"):
                paragraph.add([Run(self._mark(element, form.is_hidden), superscript=True)], form.is_hidden)
            elif tag == "ruby":
                self._add_runs(element, link, paragraph)
            elif tag in ("drawing", "pict", "object"):
                blocks = list(self._drawing(element))
                (self._hidden if form.is_hidden else paragraph.floating).extend(blocks)

    def _field(self, element: Element) -> Iterator[Run]:
        """Follows a field from its instruction, which is not shown, to its result."""
        step = element.get("fldCharType")
        if step == "begin":
            self._fields.append("")
            self._instructions += 1
            if (box := element.find("ffData/checkBox")) is not None:
                yield Run("☒" if is_set(box, "default" if box.find("checked") is None else "checked") else "☐")
        elif self._fields and element.tag == "instrText":
            self._fields[-1] += element.text or ""
        elif self._fields:
            if not self._fields[-1].endswith("\0"):
                self._instructions = max(self._instructions - 1, 0)
            self._fields[-1] += "\0"  # marks the end of the instruction
            if step == "end":
                self._fields.pop()

    def _mark(self, reference: Element, is_hidden: bool) -> str:
        kind = reference.tag.removesuffix("Reference")
        is_counted = kind in NOTE_STYLES and not is_on(reference.get("customMarkFollows"))
        mark = self._counter.next_mark(kind) if is_counted else ""
        # A comment stands in the margin, whatever the style of its reference.
        return self._marks.setdefault((kind, reference.get("id")), (mark, is_hidden and kind != "comment"))[0]

    def _drawing(self, parent: Element) -> Iterator[Block]:
        if drawing.is_hidden(parent) or _HIDDEN_SHAPE.search(parent.get("style", "")):
            blocks = list(self._drawn(parent))
            self._hidden += blocks
        else:
            yield from self._drawn(parent)

    def _drawn(self, parent: Element) -> Iterator[Block]:
        for element in parent:
            if element.tag == "txbxContent":
                yield from self._blocks(element)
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
        outer_style, self._table_style = self._table_style, value(table, "tblPr/tblStyle")
        rows = [row for row in _children(table, "tr") if row.find("trPr/del") is None]
        for number, row in enumerate(rows):
            header_rows += header_rows == number and is_set(row, "trPr/tblHeader")
            column = min(max(integer(value(row, "trPr/gridBefore")), 0), _WIDEST_SPAN)
            for element in _children(row, "tc"):
                width = min(max(integer(value(element, "tcPr/gridSpan")), 1), _WIDEST_SPAN)
                cell = cell_of(self._blocks(element), number, column, 1, width)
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
        self._table_style = outer_style
        if header_rows == len(rows):  # the whole table was selected when its header was set to repeat
            header_rows = 1
        return [table_block(Table.from_cells(cells, header_rows))] if any(cell.text for cell in cells) else []


def _paragraph_blocks(role: Role, runs: list[Run]) -> list[Block]:
    kind, level, marker = role
    if kind == "code":
        text = "".join(run.text for run in runs).rstrip()
        return [Block("code", text)] if text else []
    if kind == "heading" and marker and runs:
        runs, marker = [Run(f"{marker} "), *runs], ""
    return text_block(kind, runs, 0, level, marker)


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


def _text(element: Element, form: RunFormat) -> str:
    """The characters that a child of a run shows."""
    if element.tag == "sym":
        return without_controls(sign(int(element.get("char", "20")[:4], 16), symbol_font(element.get("font"))))
    return _CHARACTERS.get(element.tag) or form.shown(element.text or "")
