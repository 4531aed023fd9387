"""Whole documents as a verdict on each page."""

from collections.abc import Iterable, Sequence

from pdfcore.limits import Limits
from pdfcore.ocr.classification import Classification, summarize
from pdfcore.pipeline.open import open_pages
from pdfcore.sources import Source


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
