"""Whole documents as a verdict on each page."""

from collections.abc import Iterable, Sequence

from pdfcore.limits import Limits
from pdfcore.ocr.classification import Classification, summarize
from pdfcore.pipeline.open import AnySource, Input
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.pages import PageLoop


def classify(
    source: AnySource,
    *,
    pages: Iterable[int] | None = None,
    clip: Sequence[float] | None = None,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    threads: int = 1,
) -> Classification:
    """Looks at every page and says which need OCR, and why. With ``clip``, a box, only that region of each counts.

    ``threads`` is as in :class:`~pdfcore.export.Options`, and is for whole pages.
    """
    options = Options(threads=threads)
    options.validate()
    with Input(source, password, limits) as opened:
        document = opened.document()
        loop = PageLoop(document, pages, options)
        if clip is None:
            found = loop.run(lambda page: page.verdict)
        else:
            found = loop.run_unloaded(lambda page: page.classify(clip=clip))
        return summarize([verdict for _, verdict in found if verdict], len(document), document.metadata["title"])
