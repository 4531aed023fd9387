"""Whole documents as a verdict on each page."""

from collections.abc import Iterable, Sequence

from pdfcore.export.routing import open_pages
from pdfcore.limits import Limits
from pdfcore.sources import Source
from pdfcore.triage.classification import Classification, summarize


def classify(
    source: Source,
    *,
    pages: Iterable[int] | None = None,
    clip: Sequence[float] | None = None,
    password: str | bytes | None = None,
    limits: Limits | None = None,
) -> Classification:
    """Looks at every page and says which need OCR, and why. With ``clip``, a box, only that region of each counts."""
    with open_pages(source, password, limits) as document:
        verdicts = [page.classify(clip=clip) for page in document.select(pages)]
        return summarize(verdicts, len(document), document.metadata["title"])
