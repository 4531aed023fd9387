"""As much of CSS as says whether an element is shown, and in which font.

A rule counts if its selector is a tag, a class or an id, or a tag with one of those. When in doubt, text is shown: any
other rule can only undo hiding, and is taken to match wherever a name in its last part does.
"""

import re
from collections.abc import Iterator, Mapping

from pdfcore._patterns import LazyPattern
from pdfcore.formats.symbols import symbol_font

HIDING = {"display": ("none",), "visibility": ("hidden", "collapse")}

_Weight = tuple[bool, int, int]  # whether it is important, its specificity, and its place in the sheets
_IN_DOUBT, _INLINE = 1000, 1001  # above the specificity of any simple selector
_NOISE = LazyPattern(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
_PIECE = LazyPattern(r"""((?:"[^"\n]*"|'[^'\n]*'|[^{}])*+)([{}]|\Z)""")
_DECLARATION = LazyPattern(r"(?:^|;)\s*+(display|visibility|font-family|font)\s*+:([^;]*)")
_FONT_SIZE = LazyPattern(r"(?<!\S)[\d.]\S*+\s++(?=[a-z])")  # which the family follows in the shorthand
_SIMPLE = LazyPattern(r"([a-z][\w-]*+)?([.#][\w-]++)?")
_NAME = LazyPattern(r"[.#][\w-]+|^[a-z][\w-]*")
_OTHER_MEDIA = LazyPattern(r"(?!.*\b(?:screen|all|not)\b).*\bprint\b|.*max-(?:device-)?width", re.S)  # paper, phones


def _declarations(text: str) -> Iterator[tuple[str, str, bool]]:
    """Yields the name and value of each property that matters, and whether it is important."""
    for name, setting in _DECLARATION.findall(text):
        setting, _, priority = setting.partition("!")
        if name.startswith("font"):
            family = setting.partition(",")[0].replace('"', " ").replace("'", " ")
            size_and_family = _FONT_SIZE.split(family) if name == "font" else [family]
            name, setting = "font-family", symbol_font(size_and_family[-1])
        yield name, setting.strip(), "important" in priority


class StyleSheets:
    """The rules of a page's style elements so far."""

    def __init__(self) -> None:
        self._rules: dict[str, dict[str, tuple[_Weight, str]]] = {}  # the winner, by selector and property
        self._count = 0

    def add(self, sheet: str, media: str) -> None:
        if _OTHER_MEDIA.match(media := media.lower()):
            return
        opened: list[tuple[str, bool]] = []  # what stands before each open brace, and whether its rules are skipped
        for text, brace in _PIECE.findall(_NOISE.sub(" ", sheet.lower())):
            if brace == "{":
                prelude = text.rpartition(";")[2].strip()
                is_for_others = prelude.startswith("@") and _OTHER_MEDIA.match(prelude) is not None
                opened.append((prelude, is_for_others or (bool(opened) and opened[-1][1])))
            elif opened:
                selectors, is_skipped = opened.pop()
                if not (is_skipped or selectors.startswith("@")):
                    self._add_rule(selectors, text, is_certain=not opened and "(" not in media)

    def _add_rule(self, selectors: str, body: str, is_certain: bool) -> None:
        self._count += 1
        settings = {(name, is_important): setting for name, setting, is_important in _declarations(body)}
        for selector in map(str.strip, selectors.split(",")) if settings else ():
            simple = _SIMPLE.fullmatch(selector) if is_certain else None
            if simple:
                keys, specificity = [selector], bool(simple[1]) + {".": 10, "#": 100, " ": 0}[(simple[2] or " ")[0]]
            else:
                names = _NAME.findall(re.split(r"[\s>+~]", selector)[-1])
                keys, specificity = [name for name in names if name[0] in ".#"] or names, _IN_DOUBT
            for (name, is_important), setting in settings.items():
                if simple or (setting not in HIDING[name] if name in HIDING else not setting):
                    entry = (is_important, specificity, self._count), setting
                    for key in keys:
                        rule = self._rules.setdefault(key, {})
                        rule[name] = max(rule.get(name, entry), entry)

    def properties(self, tag: str, attributes: Mapping[str, str | None]) -> dict[str, str]:
        """The element's own display, visibility and font-family. The last is empty unless it is a symbol font."""
        found: list[tuple[_Weight, str, str]] = []
        if self._rules:
            names = [f".{name}" for name in (attributes.get("class") or "").lower().split()]
            names.append(f"#{(attributes.get('id') or '').lower()}")
            for key in (tag, *names, *(tag + name for name in names)):
                found += ((weight, name, setting) for name, (weight, setting) in self._rules.get(key, {}).items())
        if style := attributes.get("style"):
            inline = enumerate(_declarations(_NOISE.sub(" ", style.lower())))
            found += (((important, _INLINE, place), name, setting) for place, (name, setting, important) in inline)
        return {name: setting for _, name, setting in sorted(found)}
