"""What the loaders have in common."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pdfcore.errors import PdfWarning
from pdfcore.export.chunks import Chunker
from pdfcore.export.conversion import convert_input
from pdfcore.export.losses import tell_caller
from pdfcore.formats.detect import Format
from pdfcore.integrations.sources import Sources, find_sources
from pdfcore.json_values import to_json
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.options import options_of
from pdfcore.pipeline.request import reusable
from pdfcore.pipeline.result import Result

Mode = Literal["page", "single", "chunks"]


def check_mode(mode: Mode) -> Mode:
    if mode not in ("page", "single", "chunks"):
        raise ValueError(f'mode must be "page", "single" or "chunks", not {mode!r}')
    return mode


Piece = tuple[str, dict[str, Any]]


def pieces(sources: Sources, mode: Mode, arguments: Mapping[str, Any], fs: Any = None) -> Iterator[Piece]:
    """Yields Markdown and metadata. That has only strings, numbers and booleans, which every vector store takes."""
    rest: Any = dict(arguments)
    chunker = Chunker(**{name: rest.pop(name) for name in Chunker._fields if name in rest})
    pages, password, limits, cache = (rest.pop(name, None) for name in ("pages", "password", "limits", "cache"))
    options, pages = options_of("convert", rest), reusable(pages)
    for source, name, is_named in find_sources(sources, fs):
        with Input(source, password, limits, name=name) as opened:
            if not (is_named or opened.claims_to_be_pdf) and opened.format is Format.UNKNOWN:
                tell_caller([PdfWarning("unread_file", "its format is none that pdfcore reads", lost=True)], name)
                continue
            result = convert_input(opened, options, pages, cache)
            labels = {
                page.page_number: (opened.has_pages and opened.document()[page.page_number].label)
                or str(page.page_number + 1)
                for page in result.pages
            }
        tell_caller(result.warnings, opened.name)
        known = {"source": opened.name, "title": result.metadata.get("title"), "total_pages": len(result.pages)}
        shared = {name: value for name, value in known.items() if value is not None}
        for text, own in _pieces_of(result, mode, chunker, opened):
            yield text, {**shared, **own, **({"page_label": labels[own["page"]]} if "page" in own else {})}


def _pieces_of(result: Result, mode: Mode, chunker: Chunker, opened: Input) -> Iterator[Piece]:
    if mode == "single":
        yield result.markdown, {"needs_ocr": any(page.needs_ocr for page in result.pages)}
    elif mode == "page":
        for page in result.pages:
            yield page.markdown, {"page": page.page_number, "needs_ocr": page.needs_ocr}
    else:
        for chunk in chunker._split(result, None, opened.output_budget()):
            places = {"page": chunk.pages[0], "headings": " > ".join(chunk.headings), "boxes": to_json(chunk.boxes)}
            yield chunk.text, {**places, "start": chunk.start, "end": chunk.end}
