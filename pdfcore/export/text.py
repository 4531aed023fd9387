from collections.abc import Iterable

from pdfcore.export.routing import open_pages, route
from pdfcore.limits import Limits
from pdfcore.sources import Source
from pdfcore.triage.unread import ScanWatch, tell_caller

PAGE_SEPARATOR = "\n\n"


def to_text(
    source: Source,
    *,
    pages: Iterable[int] | None = None,
    layout: bool = False,
    password: str | bytes | None = None,
    limits: Limits | None = None,
) -> str:
    """The text of a document, as :meth:`Page.extract_text` gives it, with a blank line between pages.

    Issues :class:`NeedsOcrWarning` if pages are scans.
    """
    source, is_other = route(source)
    if is_other:
        from pdfcore.export.extraction import other_to_text

        return other_to_text(source, pages, layout, password, limits)
    with open_pages(source, password, limits) as document:
        scans = ScanWatch(document)
        text = PAGE_SEPARATOR.join(filter(None, (page.extract_text(layout) for page in document.select(pages))))
        tell_caller(scans.warnings(), document._handle.name)
        return text
