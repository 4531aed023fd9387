"""The formats that go through LibreOffice. It starts slowly, so each test shows several things."""

import io
import os
import struct
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import docx
import olefile
import openpyxl
import pptx
import pytest
from batches import wait_until
from commands import pdfcore as run
from commands import start
from containers import INVOICE, compound, packaged, saved, word_file, zipped

import pdfcore

LONG_CELL = "A remark far too long for its column, which printing would cut off"


def resaved(data, name, kind, folder):
    (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", kind, name], cwd=folder, check=True)
    return (folder / name).with_suffix("." + kind.partition(":")[0]).read_bytes()


def streams_of(data):
    file = olefile.OleFileIO(io.BytesIO(data))
    return {path[0]: file.openstream(path).read() for path in file.listdir() if len(path) == 1}


def open_document(kind, body, entries=None):
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    media_type = f"application/vnd.oasis.opendocument.{kind}"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "text", "table"))
    spaces += f' xmlns:draw="{urn}:drawing:1.0" xmlns:svg="{urn}:svg-compatible:1.0"'
    entries = {"/": media_type, "content.xml": "text/xml"} | (entries or {})
    listed = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{media}"/>'
        for path, media in entries.items()
    )
    return {
        "mimetype": media_type,
        "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{urn}:manifest:1.0">{listed}</manifest:manifest>',
        "content.xml": f'<office:document-content {spaces} xmlns:xlink="http://www.w3.org/1999/xlink">'
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>",
    }


@pytest.mark.needs("soffice")
def test_a_doc_with_a_workbook_in_it_beside_a_presentation(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([LONG_CELL, 0.25])
    book.active["B1"].number_format = "0%"
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[0])
    slide.shapes.title.text, slide.notes_slide.notes_text_frame.text = "Aims", "Smile"
    workbook = streams_of(resaved(saved(book), "b.xlsx", "xls", tmp_path))
    letter = streams_of(resaved(word_file("Dear Zoë"), "a.docx", "doc", tmp_path))
    files = [compound(letter | {"ObjectPool": {"_1": workbook}}), resaved(saved(deck), "c.pptx", "ppt", tmp_path)]
    with ThreadPoolExecutor() as pool:  # the calls overlap
        roots = list(pool.map(pdfcore.extract, files))
    assert [(node.format, node.text) for root in roots for node in root.walk()] == [
        ("doc", "Dear Zoë"),
        ("xls", f"Sheet\n\n{LONG_CELL}\t25%"),
        ("ppt", "Aims\n\nNotes\n\nSmile"),
    ]


@pytest.mark.needs("soffice")
def test_pages_and_word_boxes_of_a_docx():
    document = docx.Document()
    document.add_paragraph("First")
    document.add_page_break()
    document.add_paragraph("Second")
    result = pdfcore.convert(saved(document), paged=True)
    assert [(word.text, word.page_number, round(word.bbox.x0)) for word in result.words] == [
        ("First", 0, 90),
        ("Second", 1, 90),
    ]


@pytest.mark.needs("soffice")
def test_linked_content_is_not_fetched(tmp_path):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def parse_request(self):
            requests.append(self.raw_requestline)
            return False

    (tmp_path / "note.txt").write_text("private words")
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link = f'xlink:href="http://127.0.0.1:{server.server_port}/a.png"'
        picture = f'<draw:frame svg:width="3cm" svg:height="3cm"><draw:image {link}/></draw:frame>'
        source = f'<text:section-source xlink:href="{(tmp_path / "note.txt").as_uri()}" text:filter-name="Text"/>'
        text = f'<text:p>{picture}</text:p><text:section text:name="s">{source}<text:p>Saved</text:p></text:section>'
        row = "<table:table-row><table:table-cell><text:p>Cell</text:p></table:table-cell></table:table-row>"
        table = f'<table:table table:name="Inner"><table:shapes>{picture}</table:shapes>{row}</table:table>'
        inner = open_document("spreadsheet", table)
        entries = {"Object 1/": inner["mimetype"], "Object 1/content.xml": "text/xml"}
        outer = open_document("text", text, entries=entries) | {"Object 1/content.xml": inner["content.xml"]}
        root = pdfcore.extract(zipped(outer))
        server.shutdown()
    assert [(node.format, node.text) for node in root.walk()] == [("odt", "Saved"), ("ods", "Inner\n\nCell")]
    assert requests == []


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        with suppress(OSError):
            found += [link] if str(folder) in str(link.readlink()) else []
    return found


@pytest.mark.needs("soffice")
@pytest.mark.only_on("linux")
def test_the_timeout_ends_libreoffice_and_its_children(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(pdfcore.LimitError, match=r"timeout is 1\.5"):
        pdfcore.to_text(b"{\\rtf1 " + b"word\\page " * 200_000 + b"}", limits=pdfcore.Limits(1.5))
    patience = time.monotonic() + 3  # a killed process takes a moment to go
    while processes_in(tmp_path) and time.monotonic() < patience:
        time.sleep(0.05)
    assert processes_in(tmp_path) == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.only_on("linux")
def test_a_caller_that_is_killed_leaves_no_process_and_no_copy_of_the_document(tmp_path):
    program, scratch = tmp_path / "soffice", tmp_path / "scratch"
    program.write_text("#!/bin/sh\ntouch started\nsleep 100\n")
    program.chmod(0o755)
    scratch.mkdir()
    (tmp_path / "a.rtf").write_bytes(b"{\\rtf1 words}")
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TMPDIR": str(scratch)}
    with start("text", tmp_path / "a.rtf", env=environment) as caller:
        wait_until(lambda: list(scratch.glob("*/started")))
        assert processes_in(scratch)
        caller.kill()
    wait_until(lambda: not processes_in(scratch))
    assert list(scratch.iterdir()) == []


@pytest.mark.needs("soffice")
def test_rtf_after_a_byte_order_mark():
    assert pdfcore.to_text(b"\xef\xbb\xbf\r\n{\\rtf1\\ansi Caf\\'e9}") == "Café"


@pytest.mark.needs("soffice")
def test_a_damaged_workbook_is_not_taken_for_text():
    assert pdfcore.extract(compound({"Workbook": b"no records here" * 9})).error_type == "FormatError"


def test_without_libreoffice_the_packages_are_named_and_embedded_files_are_still_read(monkeypatch):
    monkeypatch.setenv("PATH", "")
    native = packaged("bill.pdf", INVOICE)["\x01Ole10Native"][4:]
    data = struct.pack("<3I8s3I", 0x501, 2, 8, b"Package", 0, 0, len(native)) + native
    rtf = b"{\\rtf1{\\object\\objemb{\\*\\objdata %s}}}" % data.hex("\n", 32).encode()
    with pytest.raises(pdfcore.MissingDependencyError, match="libreoffice-writer"):
        pdfcore.to_text(rtf)
    assert [(node.name, node.format) for node in pdfcore.extract(rtf).children] == [("bill.pdf", "pdf")]
    assert pdfcore.to_text(word_file("Words")) == "Words"


def test_what_is_over_the_budget_or_encrypted_never_reaches_libreoffice(monkeypatch):
    monkeypatch.setenv("PATH", "")
    parts = open_document("text", "")
    assert pdfcore.extract(zipped(parts | {"big": bytes(99_999)}), max_bytes=50_000).error_type == "LimitError"
    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    assert pdfcore.extract(zipped(parts | {"META-INF/manifest.xml": manifest})).error_type == "PasswordError"


@pytest.mark.needs("soffice")
def test_the_command_counts_the_pages_of_a_docx_as_they_are_laid_out():
    document = docx.Document()
    document.add_paragraph("First page")
    document.add_page_break()
    document.add_paragraph("Second page")
    assert run("export", "-", "--pages", "2-", piped=saved(document)) == (0, "Second page\n", "")


XML_SPREADSHEET = """<?xml version="1.0" encoding="{encoding}"?>
<?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<Worksheet ss:Name="März"><Table><Row>
<Cell><Data ss:Type="String">Sum €</Data></Cell><Cell><Data ss:Type="Number">3.5</Data></Cell>
</Row></Table></Worksheet></Workbook>"""


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
@pytest.mark.needs("soffice")
def test_an_xml_spreadsheet_and_one_that_is_cut_short(encoding):
    data = XML_SPREADSHEET.format(encoding=encoding).encode(encoding)
    assert pdfcore.extract(data)[1:5] == ("excel_xml", "März\n\nSum €\t3.5", (), None)
    with pytest.raises(pdfcore.FormatError, match="its XML cannot be read"):
        pdfcore.to_text(data[:-40])


@pytest.mark.parametrize(("target", "kind"), [("fodt", "fodt"), ("xml:MS Word 2003 XML", "word_xml")])
@pytest.mark.needs("soffice")
def test_a_text_document_in_one_xml_file(target, kind, tmp_path):
    data = resaved(word_file("Grüße"), "a.docx", target, tmp_path)
    assert pdfcore.extract(data)[1:5] == (kind, "Grüße", (), None)
