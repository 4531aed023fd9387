"""Opening, indexing and closing."""

import io
import os
import subprocess
import sys

import psutil
import pytest
from pdfs import Pdf, show

import pdfcore


@pytest.fixture
def path(tmp_path):
    pdf = Pdf()
    for text in ("zero", "one", "two"):
        pdf.page(show(text))
    file = tmp_path / "three pages é.pdf"
    file.write_bytes(pdf.save())
    return file


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview, io.BytesIO])
def test_sources_in_memory(path, kind):
    assert pdfcore.to_text(kind(path.read_bytes())) == "zero\n\none\n\ntwo"


def test_paths_and_files(path):
    with path.open("rb") as file:
        file.read(9)
        assert pdfcore.to_text(file) == pdfcore.to_text(path) == pdfcore.to_text(str(path)) == "zero\n\none\n\ntwo"
        assert not file.closed


def test_a_mutable_buffer_may_change_after_open(path):
    buffer = bytearray(path.read_bytes())
    document = pdfcore.open(buffer)
    buffer.clear()
    assert document[1].extract_text() == "one"


def test_pages_index_slice_and_iterate(path):
    document = pdfcore.open(path)
    assert len(document) == document.num_pages == len(document.pages) == 3
    assert [page.page_number for page in document.pages] == [0, 1, 2]
    assert [page.page_number for page in document.pages[::-2]] == [2, 0]
    assert document[-1] == document.pages[2]
    for index in (3, -4):
        with pytest.raises(IndexError, match="has 3"):
            document[index]


def test_pages_keep_the_callers_order(path):
    assert pdfcore.to_text(path, pages=iter([2, 0])) == "two\n\nzero"


def test_results_outlive_close_and_calls_raise(path):
    with pdfcore.open(path) as document:
        page = document[0]
        words = page.words
    document.close()
    assert words[0].text == "zero"
    for call in (page.extract_text, lambda: page.chars, lambda: document[1]):
        with pytest.raises(pdfcore.ClosedError):
            call()


def test_close_and_failure_give_the_file_back(path):
    count_open = getattr(psutil.Process(), "num_handles" if os.name == "nt" else "num_fds")
    before = count_open()
    document = pdfcore.open(path)
    document.close()
    path.write_bytes(b"not a PDF")
    with pytest.raises(pdfcore.FormatError) as kept:
        pdfcore.open(path)
    assert count_open() == before
    assert path.name in str(kept.value)


def test_an_eager_open_shows_damage_at_once():
    pdf = Pdf()
    pdf.page("/Gone Do")
    assert pdfcore.open(pdf.save()).warnings == []
    assert [(w.code, w.page_number) for w in pdfcore.open(pdf.save(), lazy=False).warnings] == [("missing_xobject", 0)]


@pytest.mark.parametrize(
    ("source", "error", "cause"),
    [
        (b"", pdfcore.FormatError, "empty"),
        (b"<html></html>", pdfcore.FormatError, "not a PDF"),
        ("/no/such/file.pdf", FileNotFoundError, "file.pdf"),
        (".", IsADirectoryError, "directory"),
        (io.StringIO("text"), TypeError, "text mode"),
        (7, TypeError, "not int"),
    ],
)
def test_bad_sources_name_their_cause(source, error, cause):
    with pytest.raises(error, match=cause):
        pdfcore.open(source)


def test_a_star_import_gives_the_public_names_alone():
    names = {}
    exec("from pdfcore import *", names)
    assert {"Document", "LimitError", "to_text", "convert_many"} <= names.keys()
    assert not {"import_module", "TYPE_CHECKING", "errors"} & names.keys()


def test_reading_text_imports_no_extra(path):
    script = "import sys, pdfcore; pdfcore.open(sys.argv[1])[0].extract_text(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script, path], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "pdfcore.page" in loaded
    assert not {"cffi", "pycparser", "numpy", "PIL", "pypdfium2", "json", "xml", "pdfcore.layout.tables"} & set(loaded)
