"""Reads the pages of a PDF, as plain text or as blocks."""

from functools import partial

from pdfcore._native import content
from pdfcore.pipeline.content import Content, PageContent
from pdfcore.pipeline.loaded_page import LoadedPage
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.pages import PageLoop
from pdfcore.pipeline.request import Request
from pdfcore.records import FontCoverage


def read_pdf(opened: Input, request: Request) -> Content:
    document, options = opened.document(), request.options
    parts = content.TEXT if request.is_plain_text and options.ocr == "off" else content.BLOCKS
    loop = PageLoop(document, request.pages, options, parts, in_order=request.detail == "text")
    if request.is_plain_text:
        pages = loop.collect(partial(_read_text, loop, request.detail == "aligned_text"))
    else:
        pages = loop.collect(partial(read_blocks, loop, request.detail == "words"))
    metadata = document.metadata if request.detail == "words" else {"page_count": len(document)}
    return Content(pages, metadata, loop.warnings)


def _read_text(loop: PageLoop, aligned: bool, page: LoadedPage) -> PageContent:
    """Returns the page's plain text. For a page from OCR that is the text of its blocks."""
    if page.provenance.source == "native":
        return PageContent(page.page_number, (), page.plain_text(aligned))
    from pdfcore.blocks import plain_text

    return PageContent(page.page_number, (), plain_text(loop.block_finder.find(page.page_number).blocks))


def read_blocks(loop: PageLoop, with_words: bool, page: LoadedPage) -> PageContent:
    """The blocks of the loop's current page, or those of the fallback if it takes the page."""
    options, data, number = loop.options, page.data, page.page_number
    found = loop.block_finder.find(number)
    blocks, words = found.blocks, None
    if options.image_folder is not None and options.figures:
        from pdfcore.pipeline.figures import write_pictures

        blocks = write_pictures(loop.document[number], blocks, options.image_folder)
    if with_words:
        from pdfcore.pipeline.source_map import pack_words

        words = pack_words(found.data, found.flows, found.run_ins)
        if found.formulas:
            words = words._replace(text=found.formulas.in_words(words.text))
    gaps = [font for font in data.coverage(FontCoverage) if font.unmapped] if data.unmapped_glyphs else []
    facts = found.cues, found.has_columns, gaps, page.verdict, page.provenance, found.table_parts
    read = tuple.__new__(PageContent, (number, blocks, "", words, *facts))
    if options.fallback and page.provenance.fallback_recommended:
        from pdfcore.pipeline.fallback import apply_fallback

        read = apply_fallback(options.fallback, loop.document[number], read, loop.deadline)
        page.provenance = read.provenance
    return read
