"""The one place where a source becomes blocks."""

from collections.abc import Iterable

from pdfcore.limits import Limits
from pdfcore.pipeline.content import Content
from pdfcore.pipeline.open import open_pages, route
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.pdf import read_pages, warnings_of
from pdfcore.sources import Source


def read_source(
    source: Source,
    pages: Iterable[int] | None,
    password: str | bytes | None,
    limits: Limits | None,
    options: Options,
    *,
    in_full: bool,
) -> Content:
    """Unless `in_full`, only what the Markdown needs is read: no word boxes and no metadata."""
    source, is_other = route(source)
    if is_other:
        from pdfcore.pipeline.containers import gather

        return gather(source, pages, password, limits, options, in_full=in_full)
    with open_pages(source, password, limits) as document:
        contents = read_pages(document, pages, options, in_full=in_full)
        metadata = document.metadata if in_full else {"page_count": len(document)}
        return Content(contents, metadata, warnings_of(document, contents))
