"""Reads an open source of any format."""

from pdfcore.pipeline.content import Content
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.pdf import read_pdf
from pdfcore.pipeline.request import Request


def read_input(opened: Input, request: Request) -> Content:
    if opened.has_pages:
        return read_pdf(opened, request)
    from pdfcore.pipeline.flattening import read_as_one_document

    return read_as_one_document(opened, request)
