"""The page loop: pages that fail, pages that need OCR, and how often a page is read."""

import gc
import json
import warnings
from collections import Counter

import pytest
from batches import book
from commands import SAMPLE
from commands import pdfcore as run
from containers import zipped
from files import endless_page, pages_showing
from pdfs import Pdf, one_page, show
from scans import add_image, draw

import pdfcore
from pdfcore import Limits
from pdfcore._native._engine import lib
from pdfcore._native.handle import Call, Handle
from pdfcore.batch import read_manifest
from pdfcore.cli import main
from pdfcore.json_values import to_json
from pdfcore.pipeline.loaded_page import LoadedPage

TWO_BAD_PAGES = pages_showing("far too many glyphs", "fine", "too many again", "good").save()
SKIPPING = {"limits": Limits(max_glyphs=6), "on_page_error": "skip"}
SENTENCE = "The quick brown fox jumps over the lazy dog while seven members of the board watch it from their window"


def lost_pages(found):
    return [(warning.code, warning.page_number) for warning in found if warning.lost]


@pytest.mark.parametrize("job", [pdfcore.to_text, pdfcore.to_markdown, pdfcore.convert, pdfcore.chunk])
def test_a_bad_page_fails_the_document_by_default(job):
    with pytest.raises(pdfcore.LimitError):
        job(TWO_BAD_PAGES, limits=SKIPPING["limits"])


@pytest.mark.parametrize(
    "job", [pdfcore.to_text, pdfcore.to_markdown, lambda *source, **options: pdfcore.chunk(*source, **options)[0].text]
)
def test_a_skipped_page_is_told(job):
    with pytest.warns(pdfcore.LostContentWarning, match="page index 0: .*max_glyphs"):
        assert job(TWO_BAD_PAGES, **SKIPPING).split() == ["fine", "good"]


def test_the_other_pages_keep_their_numbers():
    result = pdfcore.convert(TWO_BAD_PAGES, pages=[3, 2, 1, 3], **SKIPPING)
    assert [page.page_number for page in result.pages] == [3, 1, 3]
    assert lost_pages(result.warnings) == [("page_failed", 2)]
    assert result.metadata["page_count"] == 4
    assert [(word.text, word.page_number) for word in result.locate(6, 10)] == [("fine", 1)]
    assert pdfcore.convert(TWO_BAD_PAGES, pages=[0], **SKIPPING).markdown == ""


def test_pages_are_skipped_inside_an_archive():
    archive = zipped({"a.pdf": TWO_BAD_PAGES, "b.pdf": pages_showing("last").save()})
    result = pdfcore.convert(archive, **SKIPPING)
    assert [(page.page_number, page.markdown) for page in result.pages] == [
        (1, "# a.pdf\n\nfine"),
        (3, "good"),
        (4, "# b.pdf\n\nlast"),
    ]
    assert lost_pages(result.warnings) == [("page_failed", 0), ("page_failed", 2)]
    assert result.warnings[0].message.startswith("a.pdf: ")
    assert lost_pages(pdfcore.convert(archive, pages=[1, 2], **SKIPPING).warnings) == [("page_failed", 2)]
    assert run("text", "-", "--max-glyphs=6", piped=archive)[:2] == (3, "fine\n\ngood\n\nlast\n")


def test_workers_that_share_a_document_skip_the_same_pages():
    [outcome] = pdfcore.convert_many([TWO_BAD_PAGES], workers=2, split_pages=1, **SKIPPING)
    assert outcome.result[:-1] == pdfcore.convert(TWO_BAD_PAGES, **SKIPPING)[:-1]


def test_a_result_with_skipped_pages_is_not_served_to_a_caller_who_wants_the_error(tmp_path):
    assert pdfcore.convert(TWO_BAD_PAGES, cache=tmp_path, **SKIPPING).stats.pages == 2
    with pytest.raises(pdfcore.LimitError):
        pdfcore.convert(TWO_BAD_PAGES, cache=tmp_path, limits=SKIPPING["limits"])


def test_a_timeout_is_no_fault_of_one_page():
    pdf = pages_showing("first")
    endless_page(pdf)
    with pytest.raises(pdfcore.LimitError, match="timeout"):
        pdfcore.to_text(pdf.save(), on_page_error="skip", limits=Limits(timeout=0.2, max_decoded_bytes=1 << 60))


def test_a_job_that_fails_leaves_no_page_to_the_garbage_collector():
    gc.collect()
    gc.disable()
    try:
        with pytest.raises(pdfcore.LimitError):
            pdfcore.convert(pages_showing("fine", "far too many glyphs", "good").save(), limits=SKIPPING["limits"])
        assert [each for each in gc.get_objects() if type(each) is LoadedPage] == []
    finally:
        gc.enable()


def test_export_and_batch_skip_on_request(tmp_path):
    (tmp_path / "in").mkdir()
    some, none = tmp_path / "in" / "some.pdf", tmp_path / "in" / "none.pdf"
    some.write_bytes(TWO_BAD_PAGES)
    none.write_bytes(pages_showing("far too many glyphs").save())
    flags = "--max-glyphs=6", "--on-page-error=skip"
    assert run("export", some, flags[0])[:2] == (1, "")
    code, out, errors = run("export", some, *flags)
    assert (code, out) == (3, "fine\n\ngood\n") and "missing: pages 1, 3: " in errors and "--max-glyphs" in errors
    code, out, errors = run("export", none, *flags)
    assert (code, out) == (1, "") and "no page could be read" in errors
    assert run("batch", tmp_path / "in", tmp_path / "out", *flags)[0] == 3
    rows = [(row.status, row.pages, list(row.missing)) for row in read_manifest(tmp_path / "out")]
    assert rows == [("failed", None, []), ("partial", 2, ["page_failed"])]


def scan(over=""):
    pdf = Pdf()
    pdf.page(draw(0, 0, 612, 792) + over, resources=add_image(pdf, 1700, 2200))
    return pdf.save()


def outlined(sides):
    """A line of letters that are drawn as polygons, and a stamp in the margin."""
    letters = []
    for place in range(60):
        corners = [(72 + 8 * place + 6 * (n % 2), 700 + 9 * n / (sides + place % 3)) for n in range(sides + place % 3)]
        letters.append(" ".join(f"{x} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(corners)) + " f\n")
    return one_page("".join(letters) + show("Page 1", y=20))


def shifted(text):
    return "".join(chr(ord(letter) - 29) if letter.isalpha() and letter.islower() else letter for letter in text)


NEEDING_OCR = {
    "scan": scan(),
    "poor layer": scan("3 Tr " + show("x#q ]]z f1j; |k~ ,v/ tttr q^^ zz_k wq1x !!f", y=400)),
    "wrong characters": one_page(show(shifted(SENTENCE), size=8) + show(shifted(SENTENCE), y=690, size=8)),
    "polygons": outlined(10),
}


@pytest.mark.parametrize("name", NEEDING_OCR)
def test_every_entry_point_agrees_on_which_pages_need_ocr(name):
    data = NEEDING_OCR[name]
    assert pdfcore.classify(data).pages_needing_ocr == [0]
    [expected] = [warning for warning in pdfcore.convert(data).warnings if warning.code == "needs_ocr"]
    for job in (pdfcore.to_text, pdfcore.to_markdown):
        with pytest.warns(pdfcore.NeedsOcrWarning, match=expected.message):
            job(data)
    assert expected in pdfcore.extract(data).warnings
    for command in ("text", "dump"):
        code, _, errors = run(command, "-", piped=data)
        assert code == 3 and expected.message in errors


def test_a_scan_beside_a_long_book_in_an_archive_is_a_loss():
    archive = zipped({"book.pdf": book(60), "scan.pdf": scan(), "letter.pdf": pages_showing("Dear all").save()})
    for job in (pdfcore.to_text, pdfcore.to_markdown):
        with pytest.warns(pdfcore.NeedsOcrWarning, match="page index 60: scan.pdf: "):
            job(archive)


def test_text_and_markdown_agree_on_the_corpus(corpus):
    def unread(job, path):
        with warnings.catch_warnings(record=True) as issued:
            warnings.simplefilter("always")
            job(path, on_page_error="skip")
        return [str(each.message) for each in issued if each.category is pdfcore.NeedsOcrWarning]

    for path in [*(corpus / "scans").glob("*.pdf"), *(corpus / "everyday").glob("*.pdf")]:
        assert unread(pdfcore.to_text, path) == unread(pdfcore.to_markdown, path), path.name
    assert unread(pdfcore.to_text, corpus / "variety" / "pdfjs-scan-bad.pdf")


@pytest.fixture
def reads(monkeypatch):
    """Counts how often the engine reads each page."""
    counts, run, read_page = Counter(), Call.run, Handle.read_page

    def counted(call, function, *arguments):
        if function is lib.pc_pages_read:  # one page at a time, so that it is known which were read
            counts[arguments[0]] += 1
            arguments = arguments[0], 1, arguments[2]
        return run(call, function, *arguments)

    def counted_alone(handle, index, *arguments):
        counts[index] += 1
        return read_page(handle, index, *arguments)

    monkeypatch.setattr(Call, "run", counted)
    monkeypatch.setattr(Handle, "read_page", counted_alone)
    return counts


@pytest.mark.parametrize(
    "command",
    ["dump", "dump --detail=chars", "dump --format=jsonl", "dump --format=markdown", "text", "tables", "export"],
)
def test_a_command_reads_each_page_once(command, reads, tmp_path):
    (tmp_path / "book.pdf").write_bytes(book(40))
    assert main([*command.split(), str(tmp_path / "book.pdf"), "-o", str(tmp_path / "out")]) == 0
    assert reads == dict.fromkeys(range(40), 1)


@pytest.mark.parametrize(("data", "pages"), [(SAMPLE.read_bytes(), "1-"), (book(40), "1-"), (book(40), "30,5,4,5,31")])
def test_dump_gives_what_the_pages_do(data, pages):
    dumped = json.loads(run("dump", "-", "--detail=chars", "--pages", pages, piped=data)[1])["pages"]
    with pdfcore.open(data) as doc:
        for members in dumped:
            page = doc[members["page_number"]]
            assert members.pop("text") == page.extract_text()
            assert members == json.loads(to_json({name: getattr(page, name) for name in members}))


def test_dump_keeps_the_text_of_a_page_whose_drawing_passes_a_limit():
    data = one_page(show("kept") + "0 0 m " + "9 9 l 0 9 l " * 100_000 + "S")
    code, out, _ = run("dump", "-", "--max-memory=8M", piped=data)
    [page] = json.loads(out)["pages"]
    assert (code, page["text"], page["words"][0]["text"], page["lines"]) == (3, "kept", "kept", None)
