"""The one place where a page that is being converted becomes PageData, by itself or through OCR."""

from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.ocr.unread import unread_warning
from pdfcore.ocr.verdict import PageVerdict, judge
from pdfcore.page import Page
from pdfcore.pipeline.options import Options
from pdfcore.provenance import NATIVE, Provenance


class PageInput(NamedTuple):
    data: PageData
    verdict: PageVerdict
    provenance: Provenance = NATIVE


def read_page(page: Page, parts: int, options: Options) -> PageInput:
    """Called once for each page that was asked for, though not in their order."""
    data = page._read(parts)
    verdict = judge(data)
    if options.ocr == "off":
        if not verdict.needs_ocr:
            return PageInput(data, verdict)
        warning = unread_warning(page.page_number, verdict.reasons)
        return PageInput(data, verdict, Provenance(warnings=(warning,), fallback_recommended=True))
    whole = verdict.needs_ocr or options.ocr == "force"
    if not whole and not (options.ocr_figures and data.image_count):
        return PageInput(data, verdict)

    from pdfcore.ocr.choice import choose_engine
    from pdfcore.ocr.page import figure_regions, read_with_ocr

    figures = [] if whole else figure_regions(data)
    if not whole and not figures:
        return PageInput(data, verdict)
    engine = choose_engine(options.engine, options.ocr_language, options.model_directory, options.offline)
    data, provenance = read_with_ocr(page._reader, data, parts, 0.14, verdict.reasons, engine, options.ocr_dpi, figures)
    return PageInput(data, verdict, provenance)
