"""No file steers the terminal: not by its text, its name or its metadata."""

import io
import json
import re

import pytest
import xlsxwriter
from commands import pdfcore as run
from containers import INVOICE, compound, outlook_item, word_package, word_paragraph, zipped
from pdfs import Pdf, show

import pdfcore

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
STEERING = "a\x1b[2J\x07\x9d\x7fz"


def workbook():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet().write_row(0, 0, [STEERING, "b"])
    return file.getvalue()


FILES = {
    "text": STEERING.replace("\x07", "").encode(),
    "html": f"<html><p><a href='https://a.org/{STEERING}'>{STEERING}&#x9d;</a>".encode(),
    "mail": b"From: a@example.com\nSubject: =?utf-8?q?a=1B[2Jz?=\n\n" + STEERING.encode(),
    "outlook": compound(outlook_item({0x0037: STEERING, 0x1000: STEERING})),
    "word": word_package(word_paragraph("a&#x9d;[2J", '<w:r><w:sym w:char="001B"/></w:r>', "\x7fz")),
    "sheet": workbook(),
}


@pytest.mark.parametrize("kind", FILES)
def test_text_has_no_controls(kind):
    result = pdfcore.convert(FILES[kind])
    text = pdfcore.to_text(FILES[kind])
    assert "a[2Jz" in text
    assert not CONTROLS.search(f"{text} {result.markdown} {result.metadata['title']}")


def test_windows_signs_that_were_taken_for_controls():
    assert pdfcore.to_text("\x8010\x9620 \x9b2J".encode()) == "€10–20 ›2J"


def test_what_controls_part_stays_apart():
    data = b"From: a@example.com\nSubject: x\n\n12\x0134 a\x1fb\rc\x0cd\t\x1b[1;32me\x1b[0m\x1a"
    assert pdfcore.to_text(data).endswith("\n\n12 34 a b\nc\nd\te")


@pytest.mark.parametrize("command", ["text", "export", "export --format json", "extract", "extract --format json"])
def test_names_in_an_archive(command):
    data = zipped({f"{STEERING}\r.txt": "words", f"{STEERING}.exe": b"MZ\0\0", **FILES})
    code, out, errors = run(*command.split(), "-", piped=data)
    assert (code, "2J" in out, "2J" in errors) == (3, True, True)
    assert not CONTROLS.search(out + errors)


@pytest.mark.parametrize("command", ["info", "dump", "toc", "toc --format json", "export", "export --format chunks"])
def test_the_strings_of_a_pdf(command):
    text = f"<FEFF{STEERING.encode('utf-16-be').hex()}>"
    pdf = Pdf()
    link = f"<< /Subtype /Link /Rect [60 690 200 720] /A << /S /URI /URI (https://a.org/{STEERING[:6]}) >> >>"
    page = pdf.page(show("Words"), entries=f"/Annots [{link}]")
    item = pdf.add(f"<< /Title {text} /Dest [{page} /Fit] >>")
    data = pdf.save(catalog=f"/Outlines << /First {item} >>", trailer=f"/Info {pdf.add(f'<< /Title {text} >>')}")
    code, out, errors = run(*command.split(), "-", piped=data)
    assert (code, errors) == (0, "")
    assert out and not CONTROLS.search(out)
    if command == "info":
        assert json.loads(out)["title"] == pdfcore.open(data).metadata["title"]


@pytest.mark.only_on("posix")
def test_the_path_of_a_picture_is_harmless_and_true(tmp_path):
    (file := tmp_path / "a\x1b[2J.pdf").write_bytes(INVOICE)
    _, out, _ = run("render", file, "--dpi", "10", "-o", tmp_path)
    assert out == f"{tmp_path}/a_[2J-1.png\n"
    assert (tmp_path / "a_[2J-1.png").exists()
