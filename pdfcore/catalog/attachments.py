"""Embedded files (ISO 32000-2, 7.11.4 and 14.13): of the document or portfolio, and of its pages."""

from collections.abc import Iterator
from functools import partial

from pdfcore._native.graph import Stream, read_stream
from pdfcore._native.handle import Handle
from pdfcore._patterns import LazyPattern
from pdfcore.catalog.graph import FILE_NAME_KEYS, Graph
from pdfcore.catalog.records import Attachment, EmbeddedStream

# In a portfolio, a key of the name tree starts with the number of the file's folder.
_FOLDER_NUMBER = LazyPattern(r"^<\d+>")


def read_attachments(handle: Handle) -> list[Attachment]:
    graph = Graph(handle, follow="Annots Kids")
    found: dict[int, Attachment] = {}
    for value, key, note, page_number in _specifications(graph):
        graph.step()
        specification = graph.dictionary(value)
        versions = graph.dictionary(specification.get("EF"))
        streams = (graph.resolve(versions.get(key)) for key in FILE_NAME_KEYS)
        stream = next((stream for stream in streams if type(stream) is Stream), None)
        name = graph.file_name(value) or _FOLDER_NUMBER.sub("", key or "")
        if stream is None:
            # A specification without EF only points to a file outside the document.
            if "EF" in specification or graph.resolve(value) is None:
                graph.warn_lost("bad_attachment", f"the data of the attachment {name[:60]!r} is missing", page_number)
        elif stream.number not in found:
            size = graph.integer(graph.dictionary(stream.get("Params")).get("Size"), -1)
            found[stream.number] = Attachment(
                name=name,
                description=graph.text(specification.get("Desc")) or note,
                mime_type=graph.text(stream.get("Subtype")),
                size=size if size >= 0 else None,
                page_number=page_number,
                stream=EmbeddedStream(stream.number, partial(_read_data, handle, stream.number)),
            )
    return list(found.values())


def _specifications(graph: Graph) -> Iterator[tuple[object, str | None, str | None, int | None]]:
    """Each file specification, with its key in the name tree, its annotation's text and its page."""
    catalog = graph.catalog()
    for key, value in graph.tree(graph.dictionary(catalog.get("Names")).get("EmbeddedFiles"), "Names"):
        yield value, graph.text(key), None, None
    for value in graph.one_or_many(catalog.get("AF")):
        yield value, None, None, None
    for page_number in range(graph.handle.page_count):
        for value in graph.one_or_many(graph.page(page_number).get("AF")):
            yield value, None, None, page_number
        for subtype, annotation in graph.annotations(page_number):
            if subtype == "FileAttachment":
                yield annotation.get("FS"), None, graph.text(annotation.get("Contents")), page_number
            for value in graph.one_or_many(annotation.get("AF")):
                yield value, None, None, page_number


def _read_data(handle: Handle, number: int) -> bytes:
    return read_stream(handle, handle.deadline(), number)
