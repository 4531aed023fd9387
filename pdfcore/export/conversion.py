"""Whole documents as Markdown."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate
from time import perf_counter
from typing import Unpack

from pdfcore.blocks import Block
from pdfcore.errors import PdfWarning
from pdfcore.export.losses import tell_caller
from pdfcore.export.markdown import markdown_of, write_markdown
from pdfcore.layout.blocks.continuation import link_pages
from pdfcore.layout.blocks.levels import settle_levels
from pdfcore.limits import Limits
from pdfcore.ocr.classification import Classification, summarize
from pdfcore.ocr.unread import excuse_plates
from pdfcore.ocr.verdict import PageVerdict
from pdfcore.pipeline.content import Content, PageContent
from pdfcore.pipeline.options import OptionArguments, Options, options_of
from pdfcore.pipeline.reading import read_source
from pdfcore.pipeline.result import PageResult, Placement, Result, Stats
from pdfcore.records import FontCoverage
from pdfcore.sources import Source


def to_markdown(
    source: Source,
    *,
    pages: Iterable[int] | None = None,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    cache: str | os.PathLike[str] | None = None,
    **options: Unpack[OptionArguments],
) -> str:
    """A document as Markdown. The options are the fields of :class:`~pdfcore.export.Options`.

    ``cache`` is a folder of results, which it shares with :func:`convert`.
    """
    chosen = options_of("to_markdown", options)
    chosen.validate()
    if cache is not None:
        result = convert(source, pages=pages, password=password, limits=limits, cache=cache, **options)
        tell_caller(result.warnings, source)
        return result.markdown
    content = read_source(source, pages, password, limits, chosen, in_full=False)
    tell_caller([*_ocr_warnings(content), *content.warnings], source)
    return markdown_of(_settled(content.pages), chosen)


def convert(
    source: Source,
    *,
    pages: Iterable[int] | None = None,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    cache: str | os.PathLike[str] | None = None,
    **options: Unpack[OptionArguments],
) -> Result:
    """The Markdown of :func:`to_markdown`, with the blocks and words behind it and what else was learnt.

    ``cache`` is a folder in which results are kept, and looked for first.
    """
    chosen = options_of("convert", options)
    chosen.validate()
    if cache is not None:
        from pdfcore.pipeline.cache.lookup import through_cache

        return through_cache(cache, partial(convert, **options), source, pages, password, limits, chosen)
    started = perf_counter()
    content = read_source(source, pages, password, limits, chosen, in_full=True)
    return build_result(content, chosen, perf_counter() - started)


def _settled(pages: Sequence[PageContent]) -> list[list[Block]]:
    """The blocks of each page, with what only the other pages can tell."""
    blocks = [list(page.blocks) for page in pages]
    settle_levels(blocks, [page.cues for page in pages])
    link_pages(blocks)
    return blocks


def _ocr_warnings(content: Content) -> list[PdfWarning]:
    found = [
        warning._replace(page_number=page.page_number) for page in content.pages for warning in page.provenance.warnings
    ]
    reasons = {page.page_number: page.verdict.reasons for page in content.pages if page.verdict}
    return excuse_plates(found, reasons, len(content.pages), content.metadata.get("page_count") or len(content.pages))


def _classification(content: Content) -> Classification:
    verdicts = [
        PageVerdict(page.page_number, *page.verdict[1:])
        if page.verdict
        else PageVerdict(page.page_number, False, (), 1.0)
        for page in content.pages
    ]
    return summarize(verdicts, content.metadata.get("page_count") or len(verdicts), content.metadata.get("title"))


def _total_gaps(pages: Sequence[PageContent]) -> list[FontCoverage]:
    totals: dict[str, FontCoverage] = {}
    for name, shown, recovered, unmapped in (font for page in pages for font in page.cmap_gaps):
        known = totals.get(name) or FontCoverage(name, 0, 0, 0)
        totals[name] = FontCoverage(name, known.shown + shown, known.recovered + recovered, known.unmapped + unmapped)
    return list(totals.values())


def build_result(content: Content, options: Options, read_seconds: float = 0.0) -> Result:
    """Writes what was read, which may be gathered from several readers of one document."""
    started = perf_counter()
    by_page = _settled(content.pages)
    written = write_markdown(by_page, options)
    blocks = [block for page in by_page for block in page]
    kinds = Counter(block.kind for block in blocks)
    firsts = accumulate(map(len, by_page), initial=0)
    word_count = sum(
        page.words.word_count if page.words else sum(len(block.text.split()) for block in page.blocks)
        for page in content.pages
    )
    counts = len(by_page), len(blocks), word_count, kinds["heading"], kinds["table"], kinds["figure"]
    return Result(
        markdown=written.markdown,
        blocks=blocks,
        placements=sorted(Placement(start, end, index) for index, (start, end) in enumerate(written.ranges) if end),
        pages=[
            PageResult(page.page_number, markdown, page.needs_ocr, page.provenance, first, page.words)
            for page, markdown, first in zip(content.pages, written.pages, firsts, strict=False)
        ],
        metadata=content.metadata,
        classification=_classification(content),
        pages_with_tables=[page.page_number for page in content.pages if any(block.table for block in page.blocks)],
        pages_with_columns=[page.page_number for page in content.pages if page.has_columns],
        cmap_gaps=_total_gaps(content.pages),
        warnings=[*_ocr_warnings(content), *content.warnings],
        stats=Stats(*counts, len(written.markdown), read_seconds, perf_counter() - started),
    )
