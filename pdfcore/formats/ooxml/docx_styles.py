"""Applies a DOCX's styles and numbering to its paragraphs and runs (ECMA-376, part 1, 17.7 and 17.9)."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pdfcore.blocks import DEEPEST_HEADING, Kind, Run
from pdfcore.formats.numbering import BULLET, spell
from pdfcore.formats.xmltree import integer, value

Properties = dict[str, str]
"""The value of each property by its tag. One without a value is switched on."""

_LIST_LEVELS = 9
_BODY_TEXT = 9  # the outline level of what is no heading
# Built-in styles keep their English names in the file, whatever the language of Word.
_HEADING_STYLE = re.compile(r"heading ([1-9])|title")
_LIST_STYLE = re.compile(r"list (?:bullet|number) ([2-5])")
_KIND_OF_STYLE: dict[str, Kind] = {
    "caption": "caption",
    "html preformatted": "code",
    "preformatted text": "code",
    "source code": "code",
    "code": "code",
}
_CODE_FONTS = frozenset({"Consolas", "Courier", "Courier New", "Liberation Mono", "Menlo", "Monaco"})
_OFF = frozenset({"0", "false", "off"})


class Role(NamedTuple):
    kind: Kind
    level: int = 0
    marker: str = ""


def _properties(element: Element | None) -> Properties:
    found: Properties = {}
    for child in () if element is None else element:
        if child.tag == "numPr":
            found |= _properties(child)
        else:
            found[child.tag] = child.get("ascii" if child.tag == "rFonts" else "val", "1")
    return found


class Styles:
    """Resolves the styles and list markers of a document. It counts list items, so paragraphs must come in order."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._resolved: dict[str | None, Properties] = {}
        self._definitions = {entry.get("abstractNumId"): entry for entry in numbering.findall("abstractNum")}
        self._lists = {entry.get("numId"): entry for entry in numbering.findall("num")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._started: set[tuple[str, int]] = set()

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

    def run(self, element: Element | None, link: str | None) -> Run | None:
        """An empty run in the style that these properties give, or ``None`` for hidden text."""
        own = _properties(element)
        found = self._style(own["rStyle"]) | own if "rStyle" in own else own
        on = {name for name, setting in found.items() if setting not in _OFF}
        if "vanish" in on:
            return None
        position = found.get("vertAlign")
        return Run(
            "",
            bold="b" in on,
            italic="i" in on,
            code=found.get("rFonts") in _CODE_FONTS,
            strikeout="strike" in on or "dstrike" in on,
            superscript=position == "superscript",
            subscript=position == "subscript",
            link=link,
        )

    def role(self, element: Element | None) -> Role:
        """Returns the kind, level and list marker of a paragraph with these properties."""
        own = _properties(element)
        found = self._style(own.get("pStyle")) | own
        name = found.get("name", "")
        depth = min(max(integer(found.get("ilvl")), 0), _LIST_LEVELS - 1)
        marker = self._next_marker(found.get("numId", ""), depth)
        outline = integer(found.get("outlineLvl"), _BODY_TEXT)
        if 0 <= outline < _BODY_TEXT:
            return Role("heading", min(outline + 1, DEEPEST_HEADING), "" if marker == BULLET else marker)
        if marker:
            indented = _LIST_STYLE.fullmatch(name)  # each of these is the top level of a list of its own
            return Role("list_item", int(indented[1]) if indented and not depth else depth + 1, marker)
        return Role(_KIND_OF_STYLE.get(name, "paragraph"))

    def _next_marker(self, identifier: str, depth: int) -> str:
        instance = self._lists.get(identifier)
        definition = self._definitions.get(value(instance, "abstractNumId"))
        if linked := value(definition, "numStyleLink"):
            definition = self._definitions.get(
                value(self._lists.get(self._style(linked).get("numId")), "abstractNumId")
            )
        if instance is None or definition is None:
            return ""
        levels = {integer(level.get("ilvl")): level for level in (*definition.iter("lvl"), *instance.iter("lvl"))}
        if value(levels.get(depth), "numFmt") == "bullet":
            return BULLET

        def first(at: int) -> int:
            override = value(instance, f"lvlOverride[@ilvl='{at}']/startOverride")
            return integer(override or value(levels.get(at), "start"))

        # Lists that share a definition count on from each other, unless one says where it starts.
        counts = self._counts.setdefault(definition, {})
        if (identifier, depth) not in self._started and value(instance, f"lvlOverride[@ilvl='{depth}']/startOverride"):
            counts.pop(depth, None)
        self._started.add((identifier, depth))
        counts[depth] = counts.get(depth, first(depth) - 1) + 1
        for deeper in range(depth + 1, _LIST_LEVELS):
            counts.pop(deeper, None)
        is_legal = depth in levels and levels[depth].find("isLgl") is not None

        def number(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            style = None if is_legal else value(levels.get(at), "numFmt")
            return spell(counts.setdefault(at, first(at)), style or "decimal")

        return re.sub(r"%([1-9])", number, value(levels.get(depth), "lvlText") or "").strip()
