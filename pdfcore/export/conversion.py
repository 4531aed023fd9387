"""Whole documents as Markdown."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from time import perf_counter
from typing import Unpack

from pdfcore._native._objects import blocks_with
from pdfcore.blocks import FIGURE_FIELD, FURNITURE, Block, marked_text
from pdfcore.errors import FormatError
from pdfcore.export.losses import tell_caller
from pdfcore.export.markdown import markdown_of, write_markdown
from pdfcore.layout.blocks.continuation import link_pages, link_tables
from pdfcore.layout.blocks.levels import settle_levels
from pdfcore.limits import Limits, OutputBudget
from pdfcore.ocr.classification import Classification, summarize
from pdfcore.ocr.verdict import PageVerdict
from pdfcore.pipeline.content import Content, PageContent
from pdfcore.pipeline.open import AnySource, Input
from pdfcore.pipeline.options import OptionArguments, Options, options_of
from pdfcore.pipeline.pages import PAGE_FAILED
from pdfcore.pipeline.reading import read_input
from pdfcore.pipeline.request import PageChoice, Request, reusable
from pdfcore.pipeline.result import PageResult, Placement, Result, Stats
from pdfcore.records import FontCoverage

LONGEST_REPEATED_DESCRIPTION = 500  # characters; one tag may describe thousands of pictures


def to_markdown(
    source: AnySource,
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
    with Input(source, password, limits) as opened:
        if cache is None:
            content = read_input(opened, Request("blocks", chosen, pages))
            markdown, warnings = write_content(content, chosen, opened.output_budget()), content.warnings
        else:
            result = convert_input(opened, chosen, pages, cache)
            markdown, warnings = result.markdown, result.warnings
    tell_caller(warnings, opened.name)
    return markdown


def convert(
    source: AnySource,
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
    with Input(source, password, limits) as opened:
        return convert_input(opened, chosen, pages, cache)


def convert_input(opened: Input, options: Options, pages: PageChoice, cache: str | os.PathLike[str] | None) -> Result:
    """Does the work of `convert` on a source that is open."""
    request, slot = Request("words", options, pages), None
    if cache is not None:
        from pdfcore.pipeline.cache.entries import unpack
        from pdfcore.pipeline.cache.lookup import look_up
        from pdfcore.pipeline.cache.store import Store

        store = Store(cache)
        store.prepare()
        request = request._replace(pages=reusable(pages))
        slot, entry = look_up(store, opened, request)
        if entry:
            return unpack(entry, Result)
    started = perf_counter()
    content = read_input(opened, request)
    result = build_result(content, options, perf_counter() - started, opened.output_budget())
    if slot:
        slot.put(result, opened.stamp())
    return result


def require_a_page(result: Result) -> None:
    """Raises if every page was skipped. For a command that is a failure, and no result in part."""
    if not result.stats.pages and (skipped := [each for each in result.warnings if each.code == PAGE_FAILED]):
        raise FormatError(f"no page could be read: {skipped[0].message}")


def write_content(content: Content, options: Options, budget: OutputBudget) -> str:
    """The Markdown alone, which is quicker than a whole result."""
    return markdown_of(_settled(content.pages), options, budget)


def _settled(pages: Sequence[PageContent]) -> list[list[Block]]:
    """The blocks of each page, with their heading levels settled and paragraphs and tables linked over pages."""
    blocks, cues, table_parts = [], [], []
    for page in pages:
        blocks.append([*page.blocks])
        cues.append(page.cues)
        table_parts.append(page.table_parts)
    settle_levels(blocks, cues)
    if len(pages) > 1:
        link_pages(blocks)
    link_tables(blocks, table_parts)
    _describe_once(blocks)
    return blocks


def _describe_once(pages: Sequence[list[Block]]) -> None:
    """Leaves a long description to the first of the figures that share it."""
    seen: set[str] = set()
    for blocks in pages:
        for index in blocks_with(blocks, FIGURE_FIELD):
            figure = blocks[index].figure
            if figure and figure.alt and len(figure.alt) > LONGEST_REPEATED_DESCRIPTION:
                if figure.alt in seen:
                    blocks[index] = blocks[index]._replace(figure=figure._replace(alt=None))
                seen.add(figure.alt)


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


def build_result(
    content: Content, options: Options, read_seconds: float = 0.0, budget: OutputBudget | None = None
) -> Result:
    """Writes the Markdown of what was read, and gathers the rest of the result."""
    started = perf_counter()
    by_page = _settled(content.pages)
    written = write_markdown(by_page, options, budget)
    blocks = [block for page in by_page for block in page]
    kinds = Counter(block.kind for block in blocks)
    firsts = accumulate(map(len, by_page), initial=0)
    word_count = sum(
        page.words.word_count if page.words else sum(len(block.text.split()) for block in page.blocks)
        for page in content.pages
    )
    counts = len(by_page), len(blocks), word_count, kinds["heading"], kinds["table"], kinds["figure"]
    left_out = [0, 0]  # words of furniture, and hidden ones
    for block, (_, end) in zip(blocks, written.ranges, strict=True):
        if not end and (block.hidden or block.kind in FURNITURE):
            left_out[block.hidden] += len(marked_text(block).split())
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
        warnings=list(content.warnings),
        stats=Stats(*counts, len(written.markdown), read_seconds, perf_counter() - started, *left_out),
    )
