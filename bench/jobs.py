"""What is measured: each job, as each reader does it. A call opens the file afresh and reads every page."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

Call = Callable[[str], Iterable[Any]]
"""Takes a path. It yields its results piece by piece, so that none has to stay in memory."""

OURS = "pdfcore"
MODULES = {
    OURS: "pdfcore",
    "pymupdf": "pymupdf",
    "pdfium": "pypdfium2",
    "pdf_oxide": "pdf_oxide",
    "pdf-inspector": "pdf_inspector",
    "pymupdf4llm": "pymupdf4llm",
}


class Job(NamedTuple):
    about: str
    calls: dict[str, Call]
    """By reader: pdfcore, then the peer that the ratio is taken against, then any others."""
    as_text: Callable[[Any], str] | None = None
    """Gives the text in one piece of a result, for the word agreement with the first peer."""
    reads_files: bool = True


def pdfcore_pages(read: Callable[[Any], Any]) -> Call:
    def call(path: str) -> Iterator[Any]:
        import pdfcore

        with pdfcore.open(path) as document:
            yield from map(read, document)

    return call


def pymupdf_pages(read: Callable[[Any], Any]) -> Call:
    def call(path: str) -> Iterator[Any]:
        import pymupdf

        pymupdf.TOOLS.mupdf_display_errors(False)
        with pymupdf.open(path) as document:
            yield from map(read, document)

    return call


def _pymupdf_rows(page: Any) -> list[Any]:
    return [table.extract() for table in page.find_tables(use_layout=False).tables]


def _pdfium_text(path: str) -> Iterator[str]:
    import pypdfium2

    with pypdfium2.PdfDocument(path) as document:
        for page in document:
            yield page.get_textpage().get_text_range()
            page.close()


def _oxide_text(path: str) -> Iterator[str]:
    import pdf_oxide

    document = pdf_oxide.PdfDocument(path)
    yield from map(document.extract_text, range(document.page_count()))


def whole_file(reader: str, function: str) -> Call:
    """Calls a function at the top of the reader's package with the path."""
    return lambda path: [getattr(import_module(MODULES[reader]), function)(path)]


def _pymupdf4llm_markdown(path: str) -> list[str]:
    import pymupdf4llm

    return [pymupdf4llm.to_markdown(path, use_ocr=False)]


def _importing(reader: str) -> Call:
    """Yields the seconds that the statement takes in a new interpreter."""
    code = f"from time import process_time as now; start = now(); import {MODULES[reader]}; print(now() - start)"
    # -E: an installed package has its bytecode, whatever PYTHONDONTWRITEBYTECODE says here.
    return lambda _: [float(subprocess.check_output([sys.executable, "-E", "-c", code]))]


def _text_of_words(words: list[Any]) -> str:
    return " ".join(word.text if hasattr(word, "text") else word[4] for word in words)


JOBS = {
    "text": Job(
        "extract_text() against get_text()",
        {
            OURS: pdfcore_pages(lambda page: page.extract_text()),
            "pymupdf": pymupdf_pages(lambda page: page.get_text()),
            "pdfium": _pdfium_text,
            "pdf_oxide": _oxide_text,
            "pdf-inspector": whole_file("pdf-inspector", "extract_text"),
        },
        as_text=str,
    ),
    "words": Job(
        'words against get_text("words")',
        {OURS: pdfcore_pages(lambda page: page.words), "pymupdf": pymupdf_pages(lambda page: page.get_text("words"))},
        as_text=_text_of_words,
    ),
    "chars": Job(
        'chars against get_text("rawdict")',
        {OURS: pdfcore_pages(lambda page: page.chars), "pymupdf": pymupdf_pages(lambda page: page.get_text("rawdict"))},
    ),
    "char_array": Job(
        'char_array against get_text("rawdict"), and against our own plain text',
        {
            OURS: pdfcore_pages(lambda page: page.char_array),
            "pymupdf": pymupdf_pages(lambda page: page.get_text("rawdict")),
            "pdfcore text": pdfcore_pages(lambda page: page.extract_text()),
        },
    ),
    "tables": Job(
        "the rows of tables against those of find_tables(), without its layout model",
        {
            OURS: pdfcore_pages(lambda page: [table.rows for table in page.tables]),
            "pymupdf": pymupdf_pages(_pymupdf_rows),
        },
    ),
    "markdown": Job(
        "to_markdown() against process_pdf()",
        {
            OURS: whole_file(OURS, "to_markdown"),
            "pdf-inspector": whole_file("pdf-inspector", "process_pdf"),
            "pymupdf4llm": _pymupdf4llm_markdown,
        },
    ),
    "classify": Job(
        "classify(), which looks at every page, against detect_pdf()",
        {OURS: whole_file(OURS, "classify"), "pdf-inspector": whole_file("pdf-inspector", "detect_pdf")},
    ),
    "import": Job(
        "the import statement in a new interpreter",
        {reader: _importing(reader) for reader in (OURS, "pymupdf", "pdfium")},
        reads_files=False,
    ),
}


def module_of(reader: str) -> str:
    """A reader's name may go on after a space, to tell two of its calls apart."""
    return MODULES[reader.split()[0]]


def is_installed(reader: str) -> bool:
    return find_spec(module_of(reader)) is not None
