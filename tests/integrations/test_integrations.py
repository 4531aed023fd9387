import json
import subprocess
import sys

import pytest
from batches import book, fill, letter
from commands import ROOT, SAMPLE
from pdfs import Pdf, show

import pdfcore


@pytest.mark.needs("langchain_core")
def test_the_langchain_loader():
    from langchain_core.documents import Document

    from pdfcore.integrations.langchain import PdfcoreLoader

    result = pdfcore.convert(SAMPLE)
    pages = PdfcoreLoader(SAMPLE).load()
    assert all(type(page) is Document and page.metadata["source"] == str(SAMPLE) for page in pages)
    assert [(page.metadata["page"], page.page_content) for page in pages] == [page[:2] for page in result.pages]
    (whole,) = PdfcoreLoader(SAMPLE.read_bytes(), mode="single", page_separators=True).lazy_load()
    assert whole.page_content == pdfcore.to_markdown(SAMPLE, page_separators=True)
    chunks, expected = PdfcoreLoader(SAMPLE, mode="chunks", max_tokens=60).load(), pdfcore.chunk(SAMPLE, max_tokens=60)
    assert [chunk.page_content for chunk in chunks] == [chunk.text for chunk in expected]
    assert json.loads(chunks[0].metadata["boxes"]) == expected[0].to_dict()["boxes"]
    assert {type(value) for each in [*pages, whole, *chunks] for value in each.metadata.values()} == {str, int, bool}
    with pytest.raises(ValueError, match="mode"):
        PdfcoreLoader(SAMPLE, mode="paged")


@pytest.mark.needs("llama_index")
def test_the_llama_index_reader(tmp_path):
    import fsspec
    from llama_index.core import SimpleDirectoryReader

    from pdfcore.integrations.llama_index import PdfcoreReader

    fill(tmp_path, {"a.pdf": letter("alone"), "b.pdf": book(2)})
    pages = SimpleDirectoryReader(tmp_path, file_extractor={".pdf": PdfcoreReader()}, raise_on_error=True).load_data()
    assert [(page.metadata["file_name"], page.metadata["page"]) for page in pages] == [
        ("a.pdf", 0),
        ("b.pdf", 0),
        ("b.pdf", 1),
    ]
    assert pages[0].text == "alone"
    memory = fsspec.filesystem("memory")
    memory.pipe_file("/c.pdf", letter("afar"))
    (chunk,) = PdfcoreReader(mode="chunks").load_data("/c.pdf", fs=memory)
    assert chunk.text == "afar" and "bbox" in chunk.metadata["boxes"] and "bbox" not in chunk.get_content("embed")
    assert chunk.metadata["source"] == "/c.pdf"
    memory.pipe({"/far/a.pdf": letter("one"), "/far/deep/b.pdf": letter("two"), "/far/.c.pdf": letter("hidden")})
    for given, texts in [
        ("/far", ["one", "two"]),
        ("/far/*/*.pdf", ["two"]),
        (["/c.pdf", "/far/a.pdf"], ["afar", "one"]),
    ]:
        assert [page.text for page in PdfcoreReader().load_data(given, fs=memory)] == texts


@pytest.mark.needs("langchain_core")
def test_a_loader_takes_lists_folders_and_globs_and_gives_labels(tmp_path):
    from pdfcore.integrations.langchain import PdfcoreLoader

    def load(source, name="source", **options):
        return [each.metadata[name] for each in PdfcoreLoader(source, **options).load()]

    folder = tmp_path / "in [1]"
    fill(folder, {"b.pdf": letter("b"), "deep/a.pdf": letter("a"), ".hidden.pdf": letter("c"), "x.bin": b"\0\1\2"})
    first, second = str(folder / "b.pdf"), str(folder / "deep" / "a.pdf")
    with pytest.warns(pdfcore.LostContentWarning, match="x.bin"):
        assert load(folder) == [first, second]
    assert load(f"{tmp_path}/**/*.pdf") == [first, second]
    assert load([second, folder / "b.pdf"], pages=iter([0])) == [second, first]
    with pytest.raises(FileNotFoundError, match="pattern"):
        load(f"{tmp_path}/*.docx")
    pdf = Pdf()
    for text in "ab":
        pdf.page(show(text))
    labelled = pdf.save(catalog="/PageLabels << /Nums [0 << /S /r /St 4 >>] >>")
    assert load(labelled, "page_label") == ["iv", "v"]
    assert load(labelled, "page_label", mode="chunks", pages=[1]) == ["v"]
    assert load(book(2), "page_label") == ["1", "2"]


def test_a_missing_framework_names_its_extra():
    code = "import sys; sys.modules['langchain_core'] = None; import pdfcore.integrations.langchain"
    assert b"pdfcore[langchain]" in subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True).stderr


def test_the_thread_worker_example():
    printed = subprocess.check_output([sys.executable, "-m", "examples.thread_worker", SAMPLE, "gone.pdf"], cwd=ROOT)
    good, bad = map(json.loads, printed.splitlines())
    assert good["markdown"] == pdfcore.to_markdown(SAMPLE)
    assert bad["error"].startswith("FileNotFoundError")
