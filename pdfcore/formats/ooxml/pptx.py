"""PPTX to blocks (ECMA-376, part 1, 19). Each slide is a page: its title, its shapes from the top, then its notes."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pdfcore.blocks import Block, Run, marked_text
from pdfcore.formats.archive import Archive
from pdfcore.formats.content import FileContent, text_block
from pdfcore.formats.hidden import as_hidden
from pdfcore.formats.ooxml import drawing
from pdfcore.formats.ooxml.package import Part, open_package
from pdfcore.formats.xmltree import integer, is_on, value

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")
_SHAPES = ("sp", "grpSp", "pic", "graphicFrame", "cxnSp")
# Shapes whose tops are within a quarter of an inch, in EMU, stand side by side.
_SAME_ROW = 228_600


def read_pptx(archive: Archive) -> FileContent:
    main, metadata = open_package(archive)
    entries = next(main.stream(())).findall("sldIdLst/sldId")
    templates: dict[str, list[Element]] = {}
    blocks: list[Block] = []
    for number, entry in enumerate(entries):
        if part := main.follow(entry.get("r:id")):
            blocks += _Slide(part, number, _templates(part, templates)).blocks()
            archive.budget.check_records(len(blocks), "the presentation")
    return FileContent(blocks, len(entries), metadata, main.warnings)


def _templates(slide: Part, known: dict[str, list[Element]]) -> list[Element]:
    """The slide's layout and that layout's master."""
    key = "".join(slide.targets("slideLayout"))
    if key not in known:
        layouts = slide.related("slideLayout")
        known[key] = [tree for layout in layouts for tree in (layout.parse(), layout.parse_related("slideMaster"))]
    return known[key]


def _placeholder(shape: Element) -> tuple[str, str] | None:
    """Returns the type and index of a shape's placeholder, or ``None`` if it is none."""
    found = shape.find("*/nvPr/ph")
    return None if found is None else (found.get("type", "body").replace("obj", "body"), found.get("idx", "0"))


def _role(shape: Element) -> str | None:
    return found[0] if (found := _placeholder(shape)) else None


def _is_furniture(shape: Element) -> bool:
    """Whether a shape is a header, footer, date or slide number. LibreOffice writes the number as a plain shape."""
    is_number = shape.find("txBody/p/fld[@type='slidenum']") is not None and not shape.findtext("txBody/p/r/t")
    return is_number or _role(shape) in _FURNITURE


class _Slide:
    def __init__(self, part: Part, number: int, templates: list[Element]) -> None:
        self._part = part
        self._number = number
        self._templates = templates

    def blocks(self) -> list[Block]:
        slide = self._part.parse(self._number)
        blocks = [block for tree in slide.findall("cSld/spTree") for block in self._group(tree)]
        blocks += self._notes()
        return blocks if is_on(slide.get("show", "1")) else as_hidden(blocks)

    def _notes(self) -> Iterator[Block]:
        for part in self._part.related("notesSlide"):
            shapes = [shape for shape in part.parse(self._number).iter("sp") if not _is_furniture(shape)]
            notes = [block for shape in shapes for block in drawing.text_body(shape.find("txBody"), part, self._number)]
            if notes:
                yield Block("heading", "Notes", self._number, level=2)
                yield from notes
        for part in self._part.related("comments"):
            for comment in part.parse(self._number):
                texts = [element.text for element in comment.iter() if element.tag in ("text", "t") and element.text]
                yield Block("footnote", " ".join(["Comment:", *texts]), self._number)

    def _group(self, group: Element) -> Iterator[Block]:
        for shape in self._in_reading_order([shape for shape in group if shape.tag in _SHAPES]):
            yield from as_hidden(self._shape(shape)) if drawing.is_hidden(shape) else self._shape(shape)

    def _shape(self, shape: Element) -> Iterator[Block]:
        if shape.tag == "grpSp":
            yield from self._group(shape)
        elif shape.tag == "pic":
            yield drawing.figure(shape, self._part, self._number)
        elif shape.tag == "graphicFrame":
            for element in shape.findall("graphic/graphicData/*"):
                yield from drawing.graphic(element, self._part, self._number)
        else:
            yield from self._text(shape)

    def _text(self, shape: Element) -> list[Block]:
        role = _role(shape)
        styles = [style for model in self._inherited_placeholders(shape) for style in model.findall("txBody/lstStyle")]
        if role == "body":
            styles += [style for template in self._templates for style in template.findall("txStyles/bodyStyle")]
        blocks = list(drawing.text_body(shape.find("txBody"), self._part, self._number, styles))
        if role in _TITLES:
            title = " ".join(word for block in blocks for word in block.text.split())
            return text_block("heading", [Run(title)], self._number, 1)
        if _is_furniture(shape):
            return [Block("footer", marked_text(block), self._number) for block in blocks]
        return blocks

    def _inherited_placeholders(self, shape: Element) -> Iterator[Element]:
        """The placeholders that a shape inherits from: the layout's by its index, then the master's by its type."""
        own = _placeholder(shape)
        for template in self._templates if own else ():
            key = 1 if template.tag == "sldLayout" else 0
            for model in template.iter("sp"):
                if own and (other := _placeholder(model)) and other[key] == own[key]:
                    yield model
                    break

    def _in_reading_order(self, shapes: list[Element]) -> list[Element]:
        """Sorts shapes for reading: the title, then row by row from the left. The file has them from back to front."""
        corners = {shape: self._corner(shape) for shape in shapes}
        rows, top = {}, None
        for shape in sorted(shapes, key=lambda shape: corners[shape][1]):
            if top is None or corners[shape][1] - top > _SAME_ROW:
                top = corners[shape][1]
            rows[shape] = top
        return sorted(shapes, key=lambda shape: (_role(shape) not in _TITLES, rows[shape], corners[shape][0]))

    def _corner(self, shape: Element) -> tuple[int, int]:
        for source in (shape, *self._inherited_placeholders(shape)):
            for path in ("xfrm/off", "spPr/xfrm/off", "grpSpPr/xfrm/off"):
                if (x := value(source, path, "x")) is not None:
                    return integer(x), integer(value(source, path, "y"))
        return 0, 0
