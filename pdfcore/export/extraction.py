"""The text of a file and of all the files inside it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pdfcore.blocks import Block, marked_text
from pdfcore.document import open_for_job
from pdfcore.errors import PdfWarning
from pdfcore.export import files
from pdfcore.export.text import PAGE_SEPARATOR
from pdfcore.formats.budget import MAX_BYTES, MAX_DEPTH, MAX_FILES, Budget
from pdfcore.formats.content import FileContent
from pdfcore.formats.detect import Format, sniff
from pdfcore.formats.walk import File, Walk
from pdfcore.limits import Limits
from pdfcore.ocr.unread import ScanWatch
from pdfcore.pipeline.open import open_pages
from pdfcore.pipeline.options import OcrMode, Options
from pdfcore.sources import Source

if TYPE_CHECKING:
    from pdfcore.ocr.engine import OcrEngine


class Node(NamedTuple):
    """One file of :func:`extract`."""

    name: str
    """As its container gives it, so never safe as a path. Empty for bytes that were passed in."""
    format: Format
    text: str
    """Its own, without that of its children."""
    children: tuple["Node", ...] = ()
    error: str | None = None
    """Why it could not be read, or not all of it."""
    error_type: str | None = None
    """The name of the exception, such as ``PasswordError`` or ``LimitError``."""
    warnings: tuple[PdfWarning, ...] = ()

    def __repr__(self) -> str:
        state = self.error_type or f"{len(self.text)} characters"
        return f"<Node {self.name!r}, {self.format}, {state}, {len(self.children)} children>"

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()

    def all_text(self) -> str:
        """The text of all nodes of :meth:`walk`, with a blank line between them."""
        return PAGE_SEPARATOR.join(node.text for node in self.walk() if node.text)


class Text(NamedTuple):
    pages: list[str]
    warnings: list[PdfWarning]

    def joined(self) -> str:
        return PAGE_SEPARATOR.join(filter(None, self.pages))


def extract(
    source: Source,
    *,
    max_depth: int = MAX_DEPTH,
    max_files: int = MAX_FILES,
    max_bytes: int = MAX_BYTES,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    ocr: OcrMode = "off",
    engine: "str | OcrEngine | None" = None,
    ocr_language: str | None = None,
    ocr_figures: bool = False,
    ocr_dpi: float | None = None,
    model_directory: str | os.PathLike[str] | None = None,
    offline: bool = False,
) -> Node:
    """Reads a file of any format, and the files inside it.

    The bounds and the timeout are for the whole walk. A file that cannot be read, the outermost too, has the
    :attr:`Node.error` and the walk goes on. ``password`` is tried on each encrypted PDF and ZIP member.
    ``ocr`` and the arguments after it are those of :func:`convert`.
    """
    options = Options(
        ocr=ocr,
        engine=engine,
        ocr_language=ocr_language,
        ocr_figures=ocr_figures,
        ocr_dpi=ocr_dpi,
        model_directory=model_directory,
        offline=offline,
    )
    options.validate()
    budget = Budget(limits, max_depth, max_files, max_bytes)
    read = partial(_read, budget=budget, password=password, layout=False)
    if ocr != "off":
        read = partial(_read_with_ocr, budget=budget, password=password, options=options)
    return _node(Walk(read, budget, password, with_pictures=ocr != "off").visit(files.outermost(source)))


def _node(file: File[Text]) -> Node:
    text, error = file.value or Text([], []), file.error
    node = Node(file.name, file.format, text.joined(), tuple(map(_node, file.children)), warnings=tuple(text.warnings))
    return node._replace(error=str(error), error_type=type(error).__name__) if error else node


def _text_of(blocks: Iterable[Block]) -> str:
    return PAGE_SEPARATOR.join(filter(None, map(marked_text, blocks)))


def _read(content: FileContent, budget: Budget, password: str | bytes | None, layout: bool) -> Text:
    if content.pdf is None:
        return Text(list(map(_text_of, content.pages())), list(content.warnings))
    with files.time_left(budget) as limits, open_for_job(content.pdf, password, limits) as document:
        scans = ScanWatch(document)
        texts = [page.extract_text(layout) for page in document]
        return Text(texts, files.in_walk([*scans.warnings(), *document.warnings]))


def _read_with_ocr(content: FileContent, budget: Budget, password: str | bytes | None, options: Options) -> Text:
    """A page that OCR leaves alone has the text that it has without OCR."""
    if content.pdf is None:
        return _read(content, budget, password, layout=False)
    from pdfcore.pipeline.pdf import read_pages, warnings_of

    with files.time_left(budget) as limits, open_pages(content.pdf, password, limits) as document:
        pages = read_pages(document, None, options, in_full=False)
        texts, found = [], []
        for page in pages:
            is_native = page.provenance.source == "native"
            texts.append(document[page.page_number].extract_text() if is_native else _text_of(page.blocks))
            found += [warning._replace(page_number=page.page_number) for warning in page.provenance.warnings]
        return Text(texts, files.in_walk([*found, *warnings_of(document, pages)]))


def read_text(source: Source, by_page: bool, layout: bool, password: str | bytes | None, limits: Limits | None) -> Text:
    """The pages of an Office file, a mail or a ZIP, then those of the files inside it."""
    budget = Budget(limits)
    read = partial(_read, budget=budget, password=password, layout=layout)
    walk = Walk(read, budget, password, paged=layout, with_shown=False)
    root = (walk.by_page(sniff(source)) if by_page else walk).visit(files.outermost(source))
    whole = Text([], files.losses(root, source))
    for path, file in files.flatten(root):
        if file.value:
            shifted = files.shift(file.value.warnings, len(whole.pages))
            whole.warnings.extend(files.named(path, shifted))
            whole.pages.extend(file.value.pages)
    return whole


def other_to_text(
    source: Source, pages: Iterable[int] | None, layout: bool, password: str | bytes | None, limits: Limits | None
) -> tuple[str, Sequence[PdfWarning]]:
    text = read_text(source, pages is not None, layout, password, limits)
    return text._replace(pages=files.select(text.pages, pages)).joined(), text.warnings
