"""Walks a file and the files inside it, under one budget."""

import os
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from pdfcore.blocks import Block, plain_text
from pdfcore.errors import FormatError, LimitError, PdfError
from pdfcore.formats.budget import Budget, reading
from pdfcore.formats.content import FileContent, Member, without_formulas
from pdfcore.formats.detect import Format, sniff
from pdfcore.formats.figure_files import with_figure_files
from pdfcore.formats.office import OFFICE
from pdfcore.formats.reading import FileReader
from pdfcore.pipeline.content import Content, PageContent
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.pdf import read_pdf
from pdfcore.pipeline.request import Request


class File(NamedTuple):
    """A file that the walk came to."""

    name: str
    format: Format
    content: Content | None
    error: PdfError | None
    children: "list[File]"

    def flatten(self, path: str = "") -> "Iterator[tuple[str, File]]":
        """Yields this file and all inside it, each with the names that lead to it."""
        yield path, self
        for child in self.children:
            yield from child.flatten(f"{path} > {child.name}" if path else child.name or "(no name)")


def walk(opened: Input, request: Request, budget: Budget, *, with_shown: bool) -> File:
    """Reads every page of every file. A file that cannot be read has its error, and the walk goes on.

    `with_shown` also visits the files whose content the outer one shows already, such as a chart's workbook.
    """
    options = request.options
    reader = FileReader(budget, opened.password, options.paged, with_pictures=options.ocr != "off")
    if request.pages is not None and opened.format in OFFICE:
        # The pages that are asked for are the Office file's own, and a DOCX has none until it is laid out.
        reader = reader._replace(paged=reader.paged or opened.format is Format.DOCX, with_embedded=False)
    root = Member(os.path.basename(opened.name or ""), opened.read)
    return _Walk(opened, reader, request._replace(pages=None), with_shown).visit(root, 0)


class _Walk:
    def __init__(self, root: Input, reader: FileReader, request: Request, with_shown: bool) -> None:
        self._root = root
        self._reader = reader
        self._request = request
        self._with_shown = with_shown
        self._pdf_numbers = count(1)

    def visit(self, member: Member, depth: int) -> File:
        try:
            if depth:
                self._reader.budget.admit_file(depth)
            data = member.read()
            if not (data or depth):
                raise FormatError("the file is empty")
            kind = sniff(data) if depth else self._root.format
        except PdfError as error:
            return File(member.name, Format.UNKNOWN, None, error, [])

        own, content, failure = FileContent(), None, None
        try:
            own = self._reader.read(data, kind, member.charset, is_outermost=not depth)
            content = self._from_blocks(own) if own.pdf is None else self._from_pdf(own.pdf, kind)
        except PdfError as error:
            failure = error

        # An Office file whose own text cannot be read may still hold files that can.
        children = []
        try:
            with reading(f"the {kind.name} file"):
                for inner in self._reader.members(data, kind, own):
                    if self._with_shown or not inner.is_shown:
                        children.append(self.visit(inner, depth + 1))
                        if _ends_the_walk(children[-1].error):
                            break
        except PdfError as error:
            failure = failure or error
        return File(member.name, kind, content, failure, children)

    def _from_pdf(self, data: bytes, kind: Format) -> Content:
        """Reads a PDF, a picture, or the PDF that LibreOffice made of an Office file."""
        request, budget = self._request, self._reader.budget
        if (folder := request.options.image_folder) is not None:  # every PDF numbers its pictures from the start
            own_folder = os.path.join(folder, f"file{next(self._pdf_numbers)}")
            request = request._replace(options=request.options._replace(image_folder=own_folder))
        kind = kind if kind.is_image else Format.PDF
        with Input(data, self._reader.password, budget.limits, format=kind, deadline=budget.deadline) as opened:
            content = read_pdf(opened, request)
        # That warning says that a portfolio's files were not read, but the walk does read them.
        return content._replace(warnings=[warning for warning in content.warnings if warning.code != "portfolio"])

    def _from_blocks(self, own: FileContent) -> Content:
        options = self._request.options
        if self._request.is_plain_text:
            pages = [PageContent(number, (), plain_text(blocks)) for number, blocks in enumerate(own.pages())]
        else:
            own = with_figure_files(own, options.image_folder if options.figures else None)
            if not options.formulas:
                own = own._replace(blocks=list(map(without_formulas, own.blocks)))
            pages = [
                PageContent(number, blocks if options.tables else _without_tables(blocks))
                for number, blocks in enumerate(own.pages())
            ]
        return Content(pages, {**own.metadata, "page_count": own.page_count}, own.warnings)


def _without_tables(blocks: list[Block]) -> list[Block]:
    """Makes a paragraph of each row of a table."""
    plain: list[Block] = []
    for block in blocks:
        if block.table is None:
            plain.append(block)
        else:
            rows = filter(str.strip, block.text.split("\n"))
            plain += (block._replace(kind="paragraph", text=row, table=None) for row in rows)
    return plain


def _ends_the_walk(error: PdfError | None) -> bool:
    """Whether the walk stops here. One error then stands for all the files that are left, which may be millions."""
    return isinstance(error, LimitError) and error.limit in ("max_files", "timeout")
