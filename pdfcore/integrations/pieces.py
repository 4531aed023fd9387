"""What the loaders have in common."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pdfcore.export.chunks import Chunker
from pdfcore.export.conversion import convert
from pdfcore.export.losses import tell_caller
from pdfcore.json_values import to_json
from pdfcore.pipeline.open import AnySource, name_of

Mode = Literal["page", "single", "chunks"]


def check_mode(mode: Mode) -> Mode:
    if mode not in ("page", "single", "chunks"):
        raise ValueError(f'mode must be "page", "single" or "chunks", not {mode!r}')
    return mode


def pieces(source: AnySource, mode: Mode, options: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields Markdown and metadata. That has only strings, numbers and booleans, which every vector store takes."""
    chunker = Chunker(**{name: value for name, value in options.items() if name in Chunker._fields})
    result = convert(source, **{name: value for name, value in options.items() if name not in Chunker._fields})
    tell_caller(result.warnings, name_of(source))
    known = {"source": name_of(source), "title": result.metadata.get("title"), "total_pages": len(result.pages)}
    shared = {name: value for name, value in known.items() if value is not None}
    if mode == "single":
        yield result.markdown, {**shared, "needs_ocr": any(page.needs_ocr for page in result.pages)}
    elif mode == "page":
        for page in result.pages:
            yield page.markdown, {**shared, "page": page.page_number, "needs_ocr": page.needs_ocr}
    else:
        for chunk in chunker.split(result):
            places = {"page": chunk.pages[0], "headings": " > ".join(chunk.headings), "boxes": to_json(chunk.boxes)}
            yield chunk.text, {**shared, **places}
