"""Applies a DOCX's styles and numbering to its paragraphs and runs (ECMA-376, part 1, 17.7 and 17.9)."""

from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import DEEPEST_HEADING, Kind, Run
from pdfcore.formats.numbering import BULLET
from pdfcore.formats.ooxml.docx_numbering import LIST_LEVELS, Lists
from pdfcore.formats.symbols import as_shown, symbol_font
from pdfcore.formats.xmltree import integer, is_on, value

Properties = dict[str, str]
"""The value of each property by its tag. One without a value is switched on."""

_BODY_TEXT = 9  # the outline level of what is no heading
# Built-in styles keep their English names in the file, whatever the language of Word.
_HEADING_STYLE = LazyPattern(r"heading ([1-9])|title")
_LIST_STYLE = LazyPattern(r"list (?:bullet|number) ([2-5])")
_KIND_OF_STYLE: dict[str, Kind] = {
    "caption": "caption",
    "html preformatted": "code",
    "preformatted text": "code",
    "source code": "code",
    "code": "code",
}
_CODE_FONTS = frozenset({"Consolas", "Courier", "Courier New", "Liberation Mono", "Menlo", "Monaco"})
_TOGGLES = ("b", "i", "strike", "vanish")
_ASCII_OR_NOT = LazyPattern(r"[\0-\x7f]+|[^\0-\x7f]+")


class Role(NamedTuple):
    kind: Kind
    level: int = 0
    marker: str = ""


class RunFormat(NamedTuple):
    """How the text of a run is shown."""

    style: Run
    """An empty run with its styles."""
    is_hidden: bool
    fonts: tuple[str, str, str]
    """Its symbol fonts, if any: for ASCII, for other characters, and for private codes."""

    def shown(self, text: str) -> str:
        for_ascii, for_others, for_private = self.fonts
        if for_ascii == for_others:
            return as_shown(text, for_ascii, for_private)
        pieces = _ASCII_OR_NOT.findall(text)
        return "".join(as_shown(piece, for_ascii if piece.isascii() else for_others, for_private) for piece in pieces)


def _properties(children: Iterable[Element] | None) -> Properties:
    found: Properties = {}
    for child in () if children is None else children:
        if child.tag == "numPr":
            found |= _properties(child)
        elif child.tag == "rFonts":  # each font is inherited by itself, and one of the theme overrules a named one
            found |= child.attrib | {key.removesuffix("Theme"): "" for key in child.attrib if key.endswith("Theme")}
        else:
            found[child.tag] = child.get("val", "1")
    return found


class Styles:
    """Resolves the styles and list markers of a document. It counts list items, so paragraphs must come in order."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._default_styles = {
            style.get("type"): name for name, style in self._styles.items() if is_on(style.get("default"))
        }
        self._defaults = _properties(styles.find("docDefaults/rPrDefault/rPr"))
        self._resolved: dict[str | None, Properties] = {}
        self._lists = Lists(numbering, lambda style: self._style(style).get("numId"))

    def _style(self, identifier: str | None) -> Properties:
        """A style's properties over those of the styles that it is based on."""
        if identifier not in self._resolved:
            found: Properties = {}
            seen, current = set(), identifier
            while current in self._styles and current not in seen:
                seen.add(current)
                style = self._styles[current]
                own = _properties(style.find("pPr")) | _properties(style.find("rPr"))
                name = (value(style, "name") or "").lower()
                if heading := _HEADING_STYLE.fullmatch(name):
                    own["outlineLvl"] = str(int(heading[1] or 1) - 1)
                found = own | {"name": name} | found
                current = value(style, "basedOn")
            self._resolved[identifier] = found
        return self._resolved[identifier]

    def inherited(self, paragraph: Element | None, table_style: str | None) -> Properties:
        """What the runs of a paragraph with these properties get from the defaults and its styles."""
        identifier = value(paragraph, "pStyle")
        own = self._style(identifier if identifier in self._styles else self._default_styles.get("paragraph"))
        found = self._defaults | (own if table_style is None else self._toggled(self._style(table_style), own))
        # Bold and italics are part of being a heading, and no emphasis within it.
        if 0 <= integer(value(paragraph, "outlineLvl") or own.get("outlineLvl"), _BODY_TEXT) < _BODY_TEXT:
            found |= {"b": "0", "i": "0"}
        return found | {name: "1" for name in _TOGGLES if is_on(self._defaults.get(name))}

    def _toggled(self, outer: Properties, inner: Properties) -> Properties:
        """One style over one of another type. A toggle that is on in both is off (17.7.3)."""
        found = outer | inner
        for name in _TOGGLES:
            if name in inner and name in outer:
                is_either = is_on(outer[name]) != is_on(inner[name])
                found[name] = "1" if is_either or is_on(self._defaults.get(name)) else "0"
        return found

    def run(self, properties: Iterable[Element] | None, inherited: Properties, link: str | None) -> RunFormat:
        """The format of a run with these properties, in a paragraph that gives it `inherited`."""
        own = _properties(properties)
        character = self._style(own["rStyle"]) if "rStyle" in own else {}
        found = (self._toggled(inherited, character) if character else inherited) | own
        position = found.get("vertAlign")
        style = Run(
            "",
            bold=is_on(found.get("b")),
            italic=is_on(found.get("i")),
            code=own.get("ascii", character.get("ascii")) in _CODE_FONTS,  # a whole text in Courier is no code
            strikeout=is_on(found.get("strike")) or is_on(found.get("dstrike")),
            superscript=position == "superscript",
            subscript=position == "subscript",
            link=link,
        )
        for_ascii, for_others = symbol_font(found.get("ascii")), symbol_font(found.get("hAnsi"))
        for_private = for_others or for_ascii or symbol_font(found.get("eastAsia"))
        return RunFormat(style, is_on(found.get("vanish")), (for_ascii, for_others, for_private))

    def role(self, element: Element | None) -> Role:
        """Returns the kind, level and list marker of a paragraph with these properties."""
        own = _properties(element)
        found = self._style(own.get("pStyle")) | own
        name = found.get("name", "")
        identifier = found.get("numId", "")
        depth = integer(found.get("ilvl"), self._lists.depth_of_style(identifier, own.get("pStyle")))
        depth = min(max(depth, 0), LIST_LEVELS - 1)
        marker = self._lists.next_marker(identifier, depth)
        outline = integer(found.get("outlineLvl"), _BODY_TEXT)
        if 0 <= outline < _BODY_TEXT:
            return Role("heading", min(outline + 1, DEEPEST_HEADING), "" if marker == BULLET else marker)
        if marker:
            indented = _LIST_STYLE.fullmatch(name)  # each of these is the top level of a list of its own
            return Role("list_item", int(indented[1]) if indented and not depth else depth + 1, marker)
        return Role(_KIND_OF_STYLE.get(name, "paragraph"))
