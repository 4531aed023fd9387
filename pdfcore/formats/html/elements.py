"""Follows which elements of an HTML page are open, and so whether its text is shown and in which font."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from pdfcore.formats.html.css import HIDING, StyleSheets
from pdfcore.formats.symbols import symbol_font

# The sets are those of the HTML standard, 13.2.
_VOID = frozenset("area base basefont br col embed frame hr img input link meta param source track wbr".split())  # noqa: SIM905
_ENDS_PARAGRAPH = frozenset(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form "  # noqa: SIM905
    "h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre section summary table ul".split()
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ROW_GROUPS = ("table", "thead", "tbody", "tfoot")
# A part of a table ends all that is open inside the nearest of these.
_PARENTS: dict[str, tuple[str, ...]] = dict.fromkeys(("caption", "colgroup", *_ROW_GROUPS[1:]), ("table",))
_PARENTS |= {"tr": _ROW_GROUPS, "td": ("tr", *_ROW_GROUPS), "th": ("tr", *_ROW_GROUPS)}
# The elements that a start tag ends, and those that shield them from it.
_IMPLIED_ENDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "li": (("li",), ("ul", "ol", "menu")),
    **dict.fromkeys(("dd", "dt"), (("dd", "dt"), ("dl",))),
    **dict.fromkeys(_HEADINGS, (_HEADINGS, ())),
    **dict.fromkeys(("rp", "rt"), (("rp", "rt"), ())),
    "optgroup": (("optgroup", "option"), ()),
    **{tag: ((tag,), ()) for tag in ("a", "button", "option")},
}
# Pages hide these until a script has run, or never end them.
_WHOLE_PAGE = ("html", "head", "body")


class Look(NamedTuple):
    is_displayed: bool = True
    """If not, the element takes no room, and nothing inside it is shown."""
    is_visible: bool = True
    """If not, it keeps its place, as in a table, and an element inside it may be visible."""
    font: str = ""
    """Its symbol font, if it has one."""


class OpenElements:
    """The stack of open elements. Each step takes constant time on average, however deep the page is nested."""

    def __init__(self) -> None:
        self.sheets = StyleSheets()
        self._stack = [("", Look())]
        self._places: dict[str, list[int]] = defaultdict(list)  # in the stack, by tag

    def __len__(self) -> int:
        return len(self._stack)

    @property
    def look(self) -> Look:
        """That of the innermost element."""
        return self._stack[-1][1]

    def end_implied(self, tag: str) -> None:
        """Ends the elements whose end tag may be left out before this start tag."""
        if tag in _PARENTS:
            if parent := self._nearest(_PARENTS[tag]):
                self._end_from(parent + 1)
            else:
                self._end(("td", "th", "tr") if tag == "tr" else ("td", "th"))
        if tag in _IMPLIED_ENDS:
            self._end(*_IMPLIED_ENDS[tag])
        if tag in _ENDS_PARAGRAPH:
            self._end(("p",))

    def start(self, tag: str, attributes: Mapping[str, str | None]) -> Look:
        look = self.look
        if tag in _WHOLE_PAGE:
            return look
        own = self.sheets.properties(tag, attributes)
        if "hidden" in attributes and attributes["hidden"] != "until-found":
            own.setdefault("display", "none")
        if tag == "font" and (face := attributes.get("face")):
            own.setdefault("font-family", symbol_font(face.partition(",")[0]))
        if own:
            visibility = own.get("visibility", "inherit")
            look = Look(
                look.is_displayed and own.get("display") not in HIDING["display"],
                look.is_visible if visibility == "inherit" else visibility not in HIDING["visibility"],
                own.get("font-family", look.font),
            )
        if tag not in _VOID:
            self._places[tag].append(len(self._stack))
            self._stack.append((tag, look))
        return look

    def end(self, tag: str) -> Look:
        """Ends an element and all inside it, and returns its look."""
        return self._end(_HEADINGS if tag in _HEADINGS else (tag,))

    def _end(self, tags: tuple[str, ...], shields: tuple[str, ...] = ()) -> Look:
        place = self._nearest(tags)
        if not place or place < self._nearest(("table", *shields)):
            return self.look
        look = self._stack[place][1]
        self._end_from(place)
        return look

    def _nearest(self, tags: tuple[str, ...]) -> int:
        return max([places[-1] for tag in tags if (places := self._places.get(tag))], default=0)

    def _end_from(self, place: int) -> None:
        while len(self._stack) > place:
            self._places[self._stack.pop()[0]].pop()
