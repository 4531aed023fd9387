"""The same three jobs, asked of pdfcore and of its peers. Each library is imported on first use."""

import subprocess
from collections.abc import Callable
from itertools import islice

Grid = list[list[str | None]]


def _pdfcore_pages(path: str, limit: int | None = None) -> list[str]:
    import pdfcore

    with pdfcore.open(path) as doc:
        return [page.extract_text() for page in islice(doc.pages, limit)]


def _pymupdf_pages(path: str, limit: int | None = None) -> list[str]:
    import pymupdf

    pymupdf.TOOLS.mupdf_display_errors(False)
    with pymupdf.open(path) as doc:
        return [page.get_text() for page in islice(doc, limit)]


def _pdfium_pages(path: str, limit: int | None = None) -> list[str]:
    import pypdfium2

    return [page.get_textpage().get_text_range() for page in islice(pypdfium2.PdfDocument(path), limit)]


def _poppler_pages(path: str, limit: int | None = None) -> list[str]:
    last = ["-l", str(limit)] if limit else []
    done = subprocess.run(["pdftotext", *last, path, "-"], capture_output=True, check=True)
    return done.stdout.decode(errors="replace").split("\f")


def _oxide_pages(path: str, limit: int | None = None) -> list[str]:
    import pdf_oxide

    doc = pdf_oxide.PdfDocument(path)
    return [doc.extract_text(index) for index in islice(range(doc.page_count()), limit)]


def _pdfcore_markdown(path: str) -> str:
    import pdfcore

    return pdfcore.to_markdown(path)


def _inspector_markdown(path: str) -> str:
    import pdf_inspector

    return pdf_inspector.process_pdf(path).markdown or ""


def _liteparse_markdown(path: str) -> str:
    import liteparse

    return liteparse.LiteParse(ocr_enabled=False, output_format="markdown", quiet=True).parse(path).text


def _pymupdf4llm_markdown(path: str) -> str:
    import pymupdf4llm

    return pymupdf4llm.to_markdown(path, use_ocr=False, header=False, footer=False)


def _pdfcore_tables(path: str) -> list[Grid]:
    import pdfcore

    with pdfcore.open(path) as doc:
        return [table.rows for page in doc.pages for table in page.tables]


def _pymupdf_tables(path: str) -> list[Grid]:
    import pymupdf

    with pymupdf.open(path) as doc:
        return [table.extract() for page in doc for table in page.find_tables()]


def _pdfplumber_tables(path: str) -> list[Grid]:
    import pdfplumber

    with pdfplumber.open(path) as doc:
        return [rows for page in doc.pages for rows in page.extract_tables()]


PAGES: dict[str, Callable[..., list[str]]] = {
    "pdfcore": _pdfcore_pages,
    "pymupdf": _pymupdf_pages,
    "pdfium": _pdfium_pages,
    "poppler": _poppler_pages,
    "pdf_oxide": _oxide_pages,
}
MARKDOWN: dict[str, Callable[[str], str]] = {
    "pdfcore": _pdfcore_markdown,
    "pdf-inspector": _inspector_markdown,
    "liteparse": _liteparse_markdown,
    "pymupdf4llm": _pymupdf4llm_markdown,
}
TABLES: dict[str, Callable[[str], list[Grid]]] = {
    "pdfcore": _pdfcore_tables,
    "pymupdf": _pymupdf_tables,
    "pdfplumber": _pdfplumber_tables,
}
