"""Whole documents as plain text."""

from collections.abc import Iterable

from pdfcore.export.losses import tell_caller
from pdfcore.layout.params import LayoutParams, TableSettings
from pdfcore.limits import Limits
from pdfcore.pipeline.open import AnySource, Input
from pdfcore.pipeline.options import OnPageError, Options
from pdfcore.pipeline.reading import read_input
from pdfcore.pipeline.request import PageChoice, Request


def to_text(
    source: AnySource,
    *,
    pages: Iterable[int] | None = None,
    layout: bool = False,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    layout_params: LayoutParams | None = None,
    table_settings: TableSettings | None = None,
    on_page_error: OnPageError = "raise",
    threads: int = 1,
) -> str:
    """The text of a document, as :meth:`Page.extract_text` gives it, with a blank line between pages.

    Issues :class:`NeedsOcrWarning` if pages need OCR, and :class:`LostContentWarning` if other content is missing.
    The last four arguments are those of :class:`~pdfcore.export.Options`. Plain text has no tables, so
    ``table_settings`` is only checked.
    """
    options = Options(
        layout_params=layout_params, table_settings=table_settings, on_page_error=on_page_error, threads=threads
    )
    options.validate()
    with Input(source, password, limits) as opened:
        content = read_input(opened, text_request(options, pages, layout))
    tell_caller(content.warnings, opened.name)
    return content.text


def text_request(options: Options, pages: PageChoice, layout: bool) -> Request:
    """Asks for plain text. `layout` needs pages, so it has LibreOffice lay out Office files."""
    if layout:
        return Request("aligned_text", options._replace(paged=True), pages)
    return Request("text", options, pages)
