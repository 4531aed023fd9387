"""The pages of a PDF as blocks."""

from collections.abc import Iterable, Sequence

from pdfcore._native._objects import PageData
from pdfcore._native.content import BLOCKS as PARTS
from pdfcore.document import Document
from pdfcore.errors import PdfWarning
from pdfcore.export.joining import in_page_order
from pdfcore.layout.blocks.finder import BlockFinder
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.pipeline.content import PageContent
from pdfcore.pipeline.fallback import apply_fallback
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.pages import PageInput, read_page
from pdfcore.pipeline.source_map import pack_words
from pdfcore.records import FontCoverage


def read_pages(
    document: Document, pages: Iterable[int] | None, options: Options, *, in_full: bool
) -> list[PageContent]:
    numbers = [page.page_number for page in document.select(pages)]
    inputs: dict[int, PageInput] = {}

    def read(number: int) -> PageData:
        inputs[number] = read_page(document[number], PARTS, options)
        return inputs[number].data

    settings = BlockSettings(options.heading_ratio) if options.tables else BlockSettings(options.heading_ratio, None)
    finder = BlockFinder(document._reader, settings, set(numbers), read, document._handle.deadline())
    contents: dict[int, PageContent] = {}
    for number in dict.fromkeys(numbers):
        found = finder.find(number)
        data, verdict, provenance = inputs.pop(number)
        blocks = found.blocks
        if options.image_folder is not None and options.figures:
            from pdfcore.pipeline.figures import write_pictures

            blocks = write_pictures(document[number], blocks, options.image_folder)
        words = pack_words(data, found.flows) if in_full else None
        gaps = [font for font in data.coverage(FontCoverage) if font.unmapped] if data.unmapped_glyphs else []
        contents[number] = PageContent(number, blocks, words, found.cues, found.has_columns, gaps, verdict, provenance)
        if options.fallback and provenance.fallback_recommended:
            contents[number] = apply_fallback(options.fallback, document[number], contents[number])
    return [contents[number] for number in numbers]


def warnings_of(document: Document, pages: Sequence[PageContent]) -> list[PdfWarning]:
    """Leaves out those of pages that were only read for comparison, and those of glyphs that OCR has read."""
    numbers = {None, *(page.page_number for page in pages)}
    replaced = {page.page_number for page in pages if page.provenance.source == "ocr"}
    return in_page_order(
        warning
        for warning in document.warnings
        if warning.page_number in numbers
        and not (warning.page_number in replaced and warning.code == "unmapped_glyphs")
    )
