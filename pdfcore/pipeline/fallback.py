"""Hands a page that OCR could not settle to the user's function."""

import re
from collections.abc import Iterator
from time import perf_counter

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block
from pdfcore.errors import PdfWarning
from pdfcore.limits import Deadline
from pdfcore.page import Page
from pdfcore.pipeline.content import PageContent
from pdfcore.pipeline.options import Fallback
from pdfcore.provenance import Provenance

# A heading, a fenced block with its blank lines, or lines up to a blank one that no indented line follows.
_PIECE = LazyPattern(
    r"^(?P<hashes>\#{1,6})[ ]+(?P<title>\S.*)"
    r"|^(?P<fence>`{3,}|~{3,})(?s:.*?)(?:\n(?P=fence)|\Z)"
    r"|^[ \t]*\S.*(?:\n+[ \t]+\S.*|\n(?!\#{1,6}[ ]|```|~~~)\S.*)*",
    re.MULTILINE,
)


def apply_fallback(fallback: Fallback, page: Page, content: PageContent, deadline: Deadline) -> PageContent:
    """Replaces the page's blocks with the function's Markdown. They stay if it returns None, or raises."""
    before = content.provenance
    started = perf_counter()
    try:
        markdown = fallback(page)
    except Exception as error:
        deadline.check()
        message = f"the fallback failed: {type(error).__name__}: {error}"
        warnings = *before.warnings, PdfWarning("fallback_failed", message, page.page_number)
        return content._replace(provenance=before._replace(warnings=warnings))
    deadline.check()
    if markdown is not None and not isinstance(markdown, str):
        raise TypeError(f"a fallback returns Markdown or None, not {type(markdown).__name__}")
    if not markdown or markdown.isspace():
        return content
    provenance = Provenance(
        "ocr",
        "fallback",
        getattr(fallback, "__name__", type(fallback).__name__),
        timings=before.timings._replace(ocr=before.timings.ocr + perf_counter() - started),
        warnings=tuple(warning._replace(lost=False) for warning in before.warnings if warning.code == "ocr_failed"),
    )
    blocks = list(_blocks(markdown.replace("\r\n", "\n"), page.page_number))
    return PageContent(page.page_number, blocks, verdict=content.verdict, provenance=provenance)


def _blocks(markdown: str, page_number: int) -> Iterator[Block]:
    """Cuts Markdown into headings and other blocks, which is as far as chunks need it."""
    for piece in _PIECE.finditer(markdown):
        if piece["hashes"]:
            yield Block("heading", piece["title"], page_number, level=len(piece["hashes"]), markdown=piece[0])
        else:
            yield Block("paragraph", piece[0], page_number, markdown=piece[0])
