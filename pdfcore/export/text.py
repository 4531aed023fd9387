from collections.abc import Iterable

from pdfcore.export.losses import tell_caller
from pdfcore.limits import Limits
from pdfcore.ocr.unread import ScanWatch
from pdfcore.pipeline.open import open_pages, route
from pdfcore.sources import Source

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

    Issues :class:`NeedsOcrWarning` if pages are scans, and :class:`LostContentWarning` if other content is missing.
    """
    source, is_other = route(source)
    if is_other:
        from pdfcore.export.extraction import other_to_text

        text, found = other_to_text(source, pages, layout, password, limits)
    else:
        with open_pages(source, password, limits) as document:
            scans = ScanWatch(document)
            text = PAGE_SEPARATOR.join(filter(None, (page.extract_text(layout) for page in document.select(pages))))
            found = [*scans.warnings(), *document.warnings]
    tell_caller(found, source)
    return text
