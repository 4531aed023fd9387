"""Every kind of source goes through every entry point, and is opened once."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from batches import timeless
from commands import ROOT, SAMPLE
from commands import pdfcore as run
from containers import zipped
from files import pages_showing

import pdfcore
from pdfcore.batch import convert_folder, read_manifest

HTML = b"<html><body><h1>Offer</h1><p>Valid until <b>May</b>.</p><ul><li>one</li><li>two</li></ul></body></html>"
NOTES = b"First *note*\non two lines.\n\nSecond note.\n"
JOBS = [
    pdfcore.to_text,
    pdfcore.to_markdown,
    pdfcore.classify,
    pdfcore.extract,
    pdfcore.chunk,
    lambda source, **options: timeless(pdfcore.convert(source, **options)),
]


@pytest.mark.parametrize(
    ("name", "data", "markdown"),
    [
        ("offer.html", HTML, "# Offer\n\nValid until **May**.\n\n- one\n- two\n"),
        ("part.html", b"<div><h1>Offer</h1><p>Until <b>May</b></p></div>\n", "# Offer\n\nUntil **May**\n"),
        ("read.md", b"<p>Logo</p>\n\nUse List<T> here", "\\<p>Logo\\</p>\n\nUse List\\<T> here\n"),
        ("notes.txt", NOTES, "First \\*note\\*  \non two lines.\n\nSecond note.\n"),
    ],
)
def test_html_and_plain_text_read_as_they_do_inside_a_zip(name, data, markdown, tmp_path):
    (tmp_path / name).write_bytes(data)
    for source in (data, tmp_path / name, io.BytesIO(data)):
        assert pdfcore.to_markdown(source) == markdown
    inside = zipped({name: data})
    assert pdfcore.to_markdown(inside) == f"# {name}\n\n" + markdown.replace("# ", "## ")
    assert pdfcore.to_text(data) == pdfcore.to_text(inside) == pdfcore.extract(data).text
    assert [chunk.text for chunk in pdfcore.chunk(data)] == [markdown.strip()]
    assert run("export", tmp_path / name) == (0, markdown, "")
    assert run("text", "-", piped=data) == (0, pdfcore.to_text(data) + "\n", "")
    assert convert_folder([tmp_path / name], tmp_path / "out", workers=1).done == 1


@pytest.mark.parametrize(("data", "cause"), [(HTML, "It is HTML"), (b"403 Forbidden", "not a PDF")])
def test_an_error_page_that_is_named_pdf_is_no_document(data, cause, tmp_path):
    (tmp_path / "report.PDF").write_bytes(data)
    assert pdfcore.to_markdown(data, cache=tmp_path / "cache")
    with pytest.raises(pdfcore.FormatError, match=cause):
        pdfcore.to_markdown(tmp_path / "report.PDF", cache=tmp_path / "cache")
    convert_folder([tmp_path / "report.PDF"], tmp_path / "out", workers=1)
    assert cause in read_manifest(tmp_path / "out")[0].error
    with (tmp_path / "report.PDF").open("rb") as file, ThreadPoolExecutor(1) as executor:
        [outcome] = pdfcore.convert_many([file], executor=executor)
    assert cause in str(outcome.error)


@pytest.mark.parametrize("junk", [b"Warning: headers already sent\n" * 60, b"<html><body>" + b"<br>" * 400])
def test_a_pdf_behind_much_text_is_still_a_pdf(junk):
    data = junk + pages_showing("whole").save().replace(b"%\xe2\xe3\xcf\xd3", b"%1234")
    assert pdfcore.sniff(data) == "pdf"
    assert pdfcore.to_text(data) == pdfcore.to_text(zipped({"a": data})) == "whole"
    assert pdfcore.to_text(data[: data.index(b"xref")]) == "whole"


@pytest.mark.parametrize("job", JOBS)
def test_an_open_document_gives_what_its_file_does_and_stays_open(job):
    with pdfcore.open(SAMPLE) as doc:
        assert job(doc) == job(doc) == job(SAMPLE)
        assert doc[0].extract_text() == pdfcore.to_text(SAMPLE, pages=[0])
    with pytest.raises(pdfcore.ClosedError):
        job(doc)


@pytest.mark.only_on("posix")
def test_an_open_document_needs_no_file_name_and_shares_the_cache(tmp_path):
    (tmp_path / "gone.pdf").write_bytes(SAMPLE.read_bytes())
    stored = pdfcore.convert(SAMPLE, cache=tmp_path / "cache")
    with pdfcore.open(tmp_path / "gone.pdf") as doc, ThreadPoolExecutor(4) as threads:
        (tmp_path / "gone.pdf").unlink()
        assert pdfcore.convert(doc, cache=tmp_path / "cache") == stored  # its times too
        assert set(threads.map(pdfcore.to_markdown, [doc] * 8)) == {stored.markdown}
        assert [outcome.result.markdown for outcome in pdfcore.convert_many([doc], workers=1)] == [stored.markdown]


def test_an_open_document_lends_its_limits_unless_others_are_given():
    with pdfcore.open(pages_showing("many glyphs").save(), limits=pdfcore.Limits(max_glyphs=3)) as doc:
        with pytest.raises(pdfcore.LimitError):
            pdfcore.to_text(doc)
        assert pdfcore.to_text(doc, limits=pdfcore.Limits()) == "many glyphs"
        assert next(pdfcore.convert_many([doc], workers=1)).error.limit == "max_glyphs"


@pytest.mark.parametrize(
    "job",
    [
        "pdfcore.to_text(path)",
        "pdfcore.to_markdown(path)",
        "pdfcore.chunk(path, cache=path + '.cache')",
        "pdfcore.extract(path)",
        "main(['text', path, '-o', path + '.out'])",
        "main(['export', path, '--pages', '1-', '--cache', path + '.cache', '-o', path + '.out'])",
        "list(pdfcore.convert_many([path], executor=ThreadPoolExecutor(2), cache=path + '.cache'))",
    ],
)
def test_a_source_is_opened_once(job, tmp_path):
    (tmp_path / "a.pdf").write_bytes(SAMPLE.read_bytes())
    (tmp_path / "a.zip").write_bytes(zipped({"a.pdf": SAMPLE.read_bytes()}))
    code = f"""
import sys, pdfcore
from concurrent.futures import ThreadPoolExecutor
from pdfcore.cli import main
sys.addaudithook(lambda event, arguments: event == "open" and arguments[0] == path and print(path))
for path in sys.argv[1:]:
    {job}
"""
    paths = [(tmp_path / name).as_posix() for name in ("a.pdf", "a.zip")]
    assert subprocess.check_output([sys.executable, "-c", code, *paths], cwd=ROOT, text=True).splitlines() == paths
