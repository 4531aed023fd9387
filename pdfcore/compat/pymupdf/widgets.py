"""Form fields, one for each place on a page that shows one."""

from itertools import pairwise
from typing import Any

from pdfcore.catalog.graph import Dictionary, Graph
from pdfcore.compat.pymupdf import constants
from pdfcore.compat.pymupdf.errors import refusing
from pdfcore.compat.pymupdf.source import PageSource, annotations, inherited

# In the order of the PDF_WIDGET_TYPE_ numbers.
_TYPE_NAMES = "unknown", "Button", "CheckBox", "ComboBox", "ListBox", "RadioButton", "Signature", "Text"
_RADIO, _PUSH_BUTTON, _COMBO = 1 << 15, 1 << 16, 1 << 17  # a field's flags


@refusing(edits="update reset")
class Widget:
    """A form field, on the page before its rotation."""

    def __init__(self, parent: Any, source: PageSource, graph: Graph, xref: int, item: Dictionary) -> None:
        self.parent, self.xref = parent, xref
        self.next: Widget | None = None
        self.rect = source.place(graph, item)
        self.field_name = _full_name(graph, item)
        self.field_label = graph.text(inherited(graph, item, "TU"))
        self.field_flags = graph.integer(inherited(graph, item, "Ff"))
        self.field_type = _type(graph.name(inherited(graph, item, "FT")), self.field_flags)
        self.field_type_string = _TYPE_NAMES[self.field_type]
        value = inherited(graph, item, "V")
        self.field_value = _value(graph, value)
        if self.field_type == constants.PDF_WIDGET_TYPE_RADIOBUTTON:  # the value is the group's
            self.field_value = graph.name(item.get("AS")) or self.field_value
        self.is_signed = bool(value) if self.field_type == constants.PDF_WIDGET_TYPE_SIGNATURE else None
        self.choice_values = [_option(graph, each) for each in graph.array(inherited(graph, item, "Opt"))] or None
        self.text_maxlen = graph.integer(inherited(graph, item, "MaxLen"))
        looks, appearances = graph.dictionary(item.get("MK")), graph.dictionary(item.get("AP"))
        self.button_caption = graph.text(looks.get("CA"))
        self.fill_color = graph.numbers(looks.get("BG")) or None
        self.border_color = graph.numbers(looks.get("BC")) or None
        self._states = {name: _states(graph, appearances.get(key)) for name, key in (("normal", "N"), ("down", "D"))}

    def __repr__(self) -> str:
        return f"<Widget {self.field_name!r} on {self.parent!r}>"

    def button_states(self) -> dict[str, list[str] | None] | None:
        """The names of a check box's or radio button's states."""
        has_states = self.field_type in (constants.PDF_WIDGET_TYPE_CHECKBOX, constants.PDF_WIDGET_TYPE_RADIOBUTTON)
        return self._states if has_states else None

    def on_state(self) -> str | bool | None:
        """The value that a check box or radio button has when it is on; True if the file names none."""
        if not (states := self.button_states()):
            return None
        return next((name for names in states.values() for name in names or () if name != "Off"), True)


def list_widgets(parent: Any, source: PageSource) -> list[Widget]:
    graph = Graph(source.handle, follow="Annots")
    items = annotations(graph, source.number)
    widgets = [Widget(parent, source, graph, xref, item) for xref, subtype, item in items if subtype == "Widget"]
    for widget, following in pairwise(widgets):
        widget.next = following
    return widgets


def _full_name(graph: Graph, node: Dictionary) -> str:
    names = {}
    while node and id(node) not in names:
        graph.step()
        names[id(node)] = graph.text(node.get("T"))
        node = graph.dictionary(node.get("Parent"))
    return ".".join(filter(None, reversed(names.values())))


def _type(kind: str | None, flags: int) -> int:
    if kind == "Btn":
        name = "Button" if flags & _PUSH_BUTTON else "RadioButton" if flags & _RADIO else "CheckBox"
    elif kind == "Ch":
        name = "ComboBox" if flags & _COMBO else "ListBox"
    else:
        name = {"Tx": "Text", "Sig": "Signature"}.get(kind or "", "unknown")
    return _TYPE_NAMES.index(name)


def _value(graph: Graph, value: object) -> str | list[str]:
    if chosen := graph.array(value):
        return [graph.text(each) or "" for each in chosen]
    number = graph.number(value)
    return graph.text(value) or "" if number is None else str(number)


def _option(graph: Graph, option: object) -> str | tuple[str, ...]:
    """A choice's value, or its value and its label."""
    return tuple(graph.text(part) or "" for part in graph.array(option)) or graph.text(option) or ""


def _states(graph: Graph, value: object) -> list[str] | None:
    states = graph.resolve(value)
    return list(states) if type(states) is dict else None
