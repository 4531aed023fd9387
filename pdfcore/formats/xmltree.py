"""XML under the budget, with no entities.

Tags and attributes go by their local names, so that Strict and Transitional OOXML, which differ in their namespaces,
read alike. Only attributes that name a relationship keep a prefix, ``r:``, as ``id`` often stands beside ``r:id``.
"""

from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cache
from xml.etree.ElementTree import Element
from xml.parsers import expat

from pdfcore.errors import FormatError, LimitError
from pdfcore.formats.budget import Budget
from pdfcore.formats.controls import without_controls

_FEED_SIZE = 256 << 10
# The readers recurse, with up to three frames an element. Word itself stops at tables nested some 20 deep.
_DEEPEST = 200


def parse(data: bytes, budget: Budget) -> Element:
    """The whole tree."""
    return next(stream(data, budget, ()))


def stream(data: bytes, budget: Budget, parents: Container[str]) -> Iterator[Element]:
    """Yields each child of the elements named in `parents` once it is whole, then the root without those children."""
    builder = _Builder(parents)
    parser = _new_parser()
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.text.append
    for start in range(0, len(data) + 1, _FEED_SIZE):
        try:
            parser.Parse(data[start : start + _FEED_SIZE], start + _FEED_SIZE > len(data))
        except expat.ExpatError as error:
            raise FormatError(f"its XML is damaged ({error})") from error
        budget.check_records(builder.held, "the XML")
        yield from builder.finished
        builder.finished.clear()
    yield builder.open[0][0]


def check(data: bytes) -> None:
    """Raises if the XML is damaged, declares entities, or is in an encoding that expat lacks."""
    try:
        _new_parser().Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise FormatError(f"its XML cannot be read ({error})") from error


def refuse_entities(data: bytes) -> None:
    """Raises if the data is XML that declares entities. It reads no further than the first element."""

    def stop(*element: object) -> None:
        raise StopIteration

    parser = _new_parser()
    parser.StartElementHandler = stop
    with suppress(StopIteration, expat.ExpatError, ValueError, LookupError):
        parser.Parse(data, True)


def _new_parser() -> expat.XMLParserType:
    def refuse(*declaration: object) -> None:
        raise FormatError("its XML declares entities, which are never expanded")

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.EntityDeclHandler = refuse
    return parser


def _local_name(name: str) -> str:
    return name.rpartition(" ")[2]


def _attribute_name(name: str) -> str:
    namespace, _, local = name.rpartition(" ")
    return f"r:{local}" if namespace.endswith("/relationships") else local


class _Builder:
    """Builds elements from expat's events. It keeps the text of leaves only, as OOXML has no mixed content."""

    def __init__(self, parents: Container[str]) -> None:
        self._parents = parents
        self._tag = cache(_local_name)
        self._attribute = cache(_attribute_name)
        self._held_outside = 0
        self.open = [Element("")]
        self.text: list[str] = []
        self.finished: list[Element] = []
        self.held = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self.open) > _DEEPEST:
            raise LimitError(f"its XML is nested more than {_DEEPEST} deep, past the limit", "max_depth")
        if self.open[-1].tag in self._parents:
            self._held_outside = self.held
        if attributes:
            attributes = {self._attribute(key): value for key, value in attributes.items()}
            if not "".join(attributes.values()).isprintable():
                attributes = {key: without_controls(value) for key, value in attributes.items()}
        self.open.append(Element(self._tag(name), attributes))
        self.text.clear()
        self.held += 1

    def end(self, name: str) -> None:
        element = self.open.pop()
        if self.text:
            element.text = None if len(element) else without_controls("".join(self.text))
            self.text.clear()
        parent = self.open[-1]
        kept = _alternative(element) if element.tag == "AlternateContent" else [element]
        if parent.tag in self._parents:
            self.finished += kept
            self.held = self._held_outside
        else:
            parent.extend(kept)


def _alternative(element: Element) -> list[Element]:
    """Returns the children of one branch of an AlternateContent: the first with text, or else the last.

    Its branches hold the same content, for new programs and for old ones.
    """
    with_text = (branch for branch in element if branch.find(".//t") is not None)
    return list(next(with_text, element[-1] if len(element) else element))


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    """An attribute of the first element at `path`."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get(attribute)


def integer(text: str | None, default: int = 0) -> int:
    try:
        return default if text is None else int(text)
    except ValueError:
        return default


def is_on(text: str | None) -> bool:
    return text is not None and text.strip().lower() in ("1", "true", "on")


def is_set(element: Element | None, path: str) -> bool:
    """Whether an on/off property is on: it is there, and its value, if it has one, is not off."""
    found = None if element is None else element.find(path)
    return found is not None and is_on(found.get("val", "1"))
