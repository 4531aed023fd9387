"""Form fields and their values (ISO 32000-2, 12.7)."""

from collections.abc import Iterator

from pdfcore._native.handle import Handle
from pdfcore.catalog.graph import Array, Dictionary, Graph, box_on_page
from pdfcore.catalog.records import FormField

_INHERITED = ("FT", "Ff", "V", "Opt")
_KINDS = {"Tx": "text", "Ch": "choice", "Sig": "signature"}
_READ_ONLY, _REQUIRED, _RADIO, _PUSH_BUTTON = 1, 2, 1 << 15, 1 << 16


def read_fields(handle: Handle) -> list[FormField]:
    graph = Graph(handle, follow="Annots Fields Kids")
    widgets = [
        (annotation, page_number)
        for page_number in range(graph.handle.page_count)
        for subtype, annotation in graph.annotations(page_number)
        if subtype == "Widget"
    ]
    reader = _FieldReader(graph, {id(widget): page_number for widget, page_number in widgets})
    form = graph.dictionary(graph.catalog().get("AcroForm"))
    fields = list(reader.walk(graph.array(form.get("Fields")), "", {}))
    # Tools that merge or split files keep a page's widgets and lose the form's list of them.
    for widget, _ in widgets:
        if id(widget) not in reader.seen:
            fields += reader.recover(widget)
    return fields


class _FieldReader:
    def __init__(self, graph: Graph, widget_pages: dict[int, int]) -> None:
        self._graph = graph
        self._widget_pages = widget_pages
        self.seen: set[int] = set()

    def recover(self, widget: Dictionary) -> Iterator[FormField]:
        """Yields the field of a widget that the form's list of fields does not lead to."""
        graph = self._graph
        field = widget if _is_field(widget) else graph.dictionary(widget.get("Parent")) or widget
        if id(field) in self.seen:
            return
        ancestors, node = {id(field): field}, field
        while (node := graph.dictionary(node.get("Parent"))) and id(node) not in ancestors:
            graph.step()
            ancestors[id(node)] = node
        from_the_top = list(ancestors.values())[:0:-1]
        name = ".".join(filter(None, (graph.text(node.get("T")) for node in from_the_top)))
        yield from self.walk([field], name, {key: n[key] for n in from_the_top for key in _INHERITED if key in n})

    def walk(self, roots: Array, name: str, inherited: Dictionary) -> Iterator[FormField]:
        graph = self._graph
        pending = [(graph.dictionary(root), name, inherited) for root in reversed(roots)]
        while pending:
            node, name, inherited = pending.pop()
            if not graph.enter(node):
                continue
            self.seen.add(id(node))
            name = graph.counted(".".join(filter(None, (name, graph.text(node.get("T"))))))
            entries = inherited | {key: node[key] for key in _INHERITED if key in node}
            values = graph.array(node.get("Kids"))
            kids = [graph.dictionary(value) for value in values] if graph.enter(values) else []
            if not all(kids):
                graph.warn_lost("bad_field", f"a part of the form field {name[:60]!r} is missing")
            pending += [(kid, name, entries) for kid in reversed(kids) if _is_field(kid)]
            widgets = [kid for kid in kids if kid and not _is_field(kid)] if values else [node]
            self.seen.update(map(id, widgets))
            if widgets and (name or "FT" in entries):
                graph.step(len(widgets[0]))
                # Some writers put the field's own entries on its widget.
                yield self._field(name, widgets[0] | node | entries, widgets)

    def _field(self, name: str, entries: Dictionary, widgets: list[Dictionary]) -> FormField:
        graph = self._graph
        flags = graph.integer(entries.get("Ff"))
        kind = _kind(graph.name(entries.get("FT")), flags)
        value, options = self._value(entries.get("V")), self._options(entries)
        if kind == "signature":
            signature = graph.dictionary(entries.get("V"))
            value = (graph.text(signature.get("Name")) or "") if signature else None
        elif kind in ("checkbox", "radio"):
            value, options = self._button_state(value, options, widgets)
        shown = next((widget for widget in widgets if id(widget) in self._widget_pages), None)
        page_number = bbox = None
        if shown is not None:
            page_number = self._widget_pages[id(shown)]
            bbox = box_on_page(graph.page_matrix(page_number), graph.numbers(shown.get("Rect"))[:4])
        label = graph.text(entries.get("TU"))
        return FormField(
            name, kind, value, page_number, bbox, label, options, bool(flags & _READ_ONLY), bool(flags & _REQUIRED)
        )

    def _value(self, value: object) -> str | tuple[str, ...] | None:
        graph = self._graph
        if (number := graph.number(value)) is not None:
            return str(number)
        if items := graph.array(value):
            graph.step(len(items))
            return tuple(text for text in map(graph.text, items) if text is not None)
        return graph.text(value)

    def _options(self, entries: Dictionary) -> tuple[str, ...]:
        """Returns a field's export values. Each option is a value, or a pair of a value and its label."""
        graph = self._graph
        options = graph.array(entries.get("Opt"))
        graph.step(len(options))
        return tuple(graph.text((graph.array(option) or [option])[0]) or "" for option in options)

    def _button_state(
        self, value: str | tuple[str, ...] | None, options: tuple[str, ...], widgets: list[Dictionary]
    ) -> tuple[str, tuple[str, ...]]:
        """Returns the state that is on, or Off, and all the on states. Opt, if present, names each widget's state."""
        graph = self._graph
        names: dict[str, str] = {}
        for index, widget in enumerate(widgets):
            appearances = graph.dictionary(graph.dictionary(widget.get("AP")).get("N"))
            graph.step(len(appearances))
            for state in appearances if type(appearances) is dict else ():
                if state != "Off":
                    names[state] = options[index] if index < len(options) else state
        if not isinstance(value, str) or not value:
            shown = (graph.name(widget.get("AS")) for widget in widgets)
            value = next((state for state in shown if state and state != "Off"), "Off")
        return names.get(value, value), tuple(dict.fromkeys(names.values()))


def _is_field(kid: Dictionary) -> bool:
    """Whether a kid is a field of its own, and not just a widget of its parent."""
    return "T" in kid or "Kids" in kid


def _kind(field_type: str | None, flags: int) -> str:
    if field_type == "Btn":
        return "button" if flags & _PUSH_BUTTON else "radio" if flags & _RADIO else "checkbox"
    return _KINDS.get(field_type or "", "unknown")
