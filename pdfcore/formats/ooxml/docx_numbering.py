"""Counts a DOCX's list items and notes (ECMA-376, part 1, 17.9 and 17.11). They must come in the document's order."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pdfcore.formats.numbering import BULLET, spell
from pdfcore.formats.xmltree import integer, is_set, value

LIST_LEVELS = 9
NOTE_STYLES = {"footnote": "decimal", "endnote": "lowerRoman"}


class _Level(NamedTuple):
    start: int = 0
    is_overridden: bool = False
    """The list starts anew at this level, and does not count on from others of its definition."""
    restarts_after: int = LIST_LEVELS
    """An item of one of this many top levels restarts it."""
    style: str = "decimal"
    text: str = ""
    is_legal: bool = False
    paragraph_style: str | None = None


class _List(NamedTuple):
    levels: list[_Level]
    counts: dict[int, int]
    """By level. Lists that share a definition share these."""


def _level(level: Element | None, override: Element | None) -> _Level:
    if override is not None:
        level = next(override.iter("lvl"), level)
    start = value(override, "startOverride")
    return _Level(
        integer(start or value(level, "start")),
        start is not None,
        integer(value(level, "lvlRestart"), LIST_LEVELS),
        value(level, "numFmt") or "decimal",
        "" if is_set(level, "rPr/vanish") else value(level, "lvlText") or "",
        is_set(level, "isLgl"),
        value(level, "pStyle"),
    )


class Lists:
    """Gives the markers of list items. `list_of_style` names the list that a numbering style stands for."""

    def __init__(self, numbering: Element, list_of_style: Callable[[str], str | None]) -> None:
        self._list_of_style = list_of_style
        self._definitions = {entry.get("abstractNumId"): _parts(entry) for entry in numbering.findall("abstractNum")}
        self._instances = {entry.get("numId"): entry for entry in numbering.findall("num")}
        self._lists: dict[str, _List | None] = {}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._started: set[tuple[str, int]] = set()

    def _list(self, identifier: str) -> _List | None:
        if identifier not in self._lists:
            instance = self._instances.get(identifier)
            key = value(instance, "abstractNumId")
            if (link := self._definitions.get(key, {}).get("numStyleLink")) is not None:
                key = value(self._instances.get(self._list_of_style(link.get("val", ""))), "abstractNumId")
            self._lists[identifier] = None
            if instance is not None and key in self._definitions:
                own, shared = _parts(instance), self._definitions[key]
                levels = [_level(shared.get(f"lvl{at}"), own.get(f"lvlOverride{at}")) for at in range(LIST_LEVELS)]
                self._lists[identifier] = _List(levels, self._counts.setdefault(key, {}))
        return self._lists[identifier]

    def depth_of_style(self, identifier: str, style: str | None) -> int:
        """The level of a list that names this paragraph style, or else the top one."""
        found = self._list(identifier) if style else None
        return next((at for at, level in enumerate(found.levels if found else ()) if level.paragraph_style == style), 0)

    def next_marker(self, identifier: str, depth: int) -> str:
        if (found := self._list(identifier)) is None:
            return ""
        levels, counts = found
        level = levels[depth]
        if level.is_overridden and (identifier, depth) not in self._started:
            self._started.add((identifier, depth))
            counts.pop(depth, None)
        for deeper in range(depth + 1, LIST_LEVELS):
            if depth < levels[deeper].restarts_after:
                counts.pop(deeper, None)
        if level.style == "bullet":
            return BULLET
        counts[depth] = counts.get(depth, level.start - 1) + 1

        def number(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            return spell(counts.setdefault(at, levels[at].start), "decimal" if level.is_legal else levels[at].style)

        return re.sub(r"%([1-9])", number, level.text).strip()


def _parts(element: Element) -> dict[str, Element]:
    """The children of a list or its definition, by their tag and level."""
    return {child.tag + child.get("ilvl", ""): child for child in element}


class NoteMarks:
    """Gives the marks of footnotes and endnotes, by the properties of each section or else by the settings."""

    def __init__(self, settings: Element, sections: Iterable[Element]) -> None:
        self._defaults = _note_properties(settings)
        self._sections = iter([_note_properties(section) for section in sections])
        self._counts: dict[str, int] = {}
        self.start_section()

    def start_section(self) -> None:
        self._properties = self._defaults | next(self._sections, {})
        for kind in NOTE_STYLES:
            if self._properties.get((kind, "numRestart")) == "eachSect":
                self._counts.pop(kind, None)

    def next_mark(self, kind: str) -> str:
        start = integer(self._properties.get((kind, "numStart")), 1)
        self._counts[kind] = self._counts.get(kind, start - 1) + 1
        return spell(self._counts[kind], self._properties.get((kind, "numFmt")) or NOTE_STYLES[kind])


def _note_properties(parent: Element) -> dict[tuple[str, str], str | None]:
    return {(kind, child.tag): child.get("val") for kind in NOTE_STYLES for child in parent.findall(f"{kind}Pr/*")}
