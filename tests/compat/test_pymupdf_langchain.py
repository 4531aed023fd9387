"""LangChain's own PyMuPDFLoader, with the layer in PyMuPDF's place."""

import io
import sys
from importlib import import_module

import pytest
from pdfs import Pdf, show, stream

from pdfcore.compat import pymupdf

pytestmark = pytest.mark.needs("langchain_community")


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pymupdf", pymupdf)
    monkeypatch.setattr(pymupdf, "table", pymupdf.table)  # importing pymupdf.table sets it again
    loaders = import_module("langchain_community.document_loaders")
    pdf = Pdf()
    image = pdf.add(stream(b"\1\2", "/Subtype /Image /Width 2 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray"))
    pdf.page(show("First page") + "9 0 0 9 72 72 cm /I Do", resources=f"/XObject << /I {image} >>")
    rules = "72 660 200 40 re 72 680 m 272 680 l 172 660 m 172 700 l S "
    pdf.page(rules + show("Name", 80, 685) + show("Count", 180, 685) + show("Pears", 80, 665) + show("3", 180, 665))
    path = tmp_path / "report.pdf"
    path.write_bytes(
        pdf.save(trailer="/Info " + pdf.add("<< /Title (Report) /CreationDate (D:20200102030405+01'00') >>"))
    )
    yield lambda **options: loaders.PyMuPDFLoader(path, **options).load()
    sys.modules.pop("pymupdf.table", None)


def test_it_loads_pages_with_their_metadata(load):
    first, second = load()
    assert (first.page_content, second.page_content) == ("First page", "Name\nCount\nPears\n3")
    expected = {"title": "Report", "creationdate": "2020-01-02T03:04:05+01:00", "page": 1, "total_pages": 2}
    assert {key: second.metadata[key] for key in expected} == expected


def test_it_extracts_tables(load):
    assert load(extract_tables="markdown")[1].page_content.endswith("|Name|Count|\n|---|---|\n|Pears|3|")


def test_it_hands_images_to_a_parser(load):
    import numpy
    from langchain_core.document_loaders import BaseBlobParser
    from langchain_core.documents import Document

    class Pixels(BaseBlobParser):
        def lazy_parse(self, blob):
            yield Document(str(numpy.load(io.BytesIO(blob.as_bytes())).tolist()))

    assert "[[[1], [2]]]" in load(extract_images=True, images_parser=Pixels())[0].page_content
