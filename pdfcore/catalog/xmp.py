"""The XMP properties that match the Info dictionary's (ISO 32000-2, 14.3.3)."""

from xml.parsers import expat

from pdfcore.catalog.graph import Graph

# The parser puts a space between a namespace and a name.
_FIELDS = {
    "http://purl.org/dc/elements/1.1/ title": "title",
    "http://purl.org/dc/elements/1.1/ creator": "author",
    "http://purl.org/dc/elements/1.1/ description": "subject",
    "http://ns.adobe.com/pdf/1.3/ Keywords": "keywords",
    "http://ns.adobe.com/pdf/1.3/ Producer": "producer",
    "http://ns.adobe.com/xap/1.0/ CreatorTool": "creator",
    "http://ns.adobe.com/xap/1.0/ CreateDate": "creation_date",
    "http://ns.adobe.com/xap/1.0/ ModifyDate": "mod_date",
}
_TAGS = "http://purl.org/dc/elements/1.1/ subject"
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns# "
_LANGUAGE = "http://www.w3.org/XML/1998/namespace lang"
_NO_TITLE = "Untitled"  # a placeholder that writers put in XMP when the document has no title
_CHUNK_SIZE = 1 << 16


class _Collector:
    """Gathers the values of the document's own properties, not those of the pictures that were placed in it."""

    def __init__(self) -> None:
        self.values: dict[str, list[str]] = {}
        self.is_complete = False
        self._path: list[str] = []  # from rdf:RDF down: a description, a property, a list, an item
        self._text: list[str] = []
        self._is_default = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if self._path or name == _RDF + "RDF":
            self._path.append(name)
        if len(self._path) == 2:
            for key, value in attributes.items():
                self.values.setdefault(key, []).append(value)
        self._text.clear()
        self._is_default = attributes.get(_LANGUAGE) == "x-default"

    def add_text(self, text: str) -> None:
        self._text.append(text)

    def end(self, name: str) -> None:
        text = "".join(self._text).strip()
        self._text.clear()
        if text and len(self._path) >= 3:
            values = self.values.setdefault(self._path[2], [])
            values.insert(0 if self._is_default else len(values), text)
        self.is_complete |= len(self._path) == 1
        del self._path[-1:]


def _refuse_doctype(*_: object) -> None:
    """Stops the parser at a document type. XMP has none, and without one there is no entity to expand."""
    raise ValueError("it declares a document type")


def read_xmp(graph: Graph, packet: bytes) -> dict[str, str]:
    collector = _Collector()
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler = collector.start
    parser.EndElementHandler = collector.end
    parser.CharacterDataHandler = collector.add_text
    try:
        for start in range(0, len(packet), _CHUNK_SIZE):
            graph.deadline.check()
            parser.Parse(packet[start : start + _CHUNK_SIZE], start + _CHUNK_SIZE >= len(packet))
    except (expat.ExpatError, ValueError, LookupError) as error:
        if not collector.is_complete:
            graph.handle.warn("bad_xmp", f"the XMP metadata cannot be read in full: {error}")

    found = {"keywords": ", ".join(collector.values.get(_TAGS, []))}
    for name, field in _FIELDS.items():
        if values := collector.values.get(name):
            found[field] = ", ".join(values) if field == "author" else values[0]
    if found.get("title") == _NO_TITLE:
        del found["title"]
    return found
