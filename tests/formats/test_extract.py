"""`sniff`, and `extract` on archives, mail and embedded files."""

import contextlib
import io
import itertools
import json
import pickle
import struct
import subprocess
import sys
import zipfile

import compressed_rtf
import docx
import olefile
import openpyxl
import pptx
import pytest
from commands import ROOT, SAMPLE
from commands import pdfcore as command
from containers import INVOICE, compound, mail, outlook_item, packaged, saved, unzipped, word_file, zipped
from pdfs import Pdf, show, stream
from PIL import Image

import pdfcore

INVOICE_TEXT = "Invoice 1042\n\nTotal due: 310 euros"
HEADERS = "From: Zoë <zoe@example.com>\nTo: books@example.com\nSubject: Für März"


def outline(root):
    return [(node.name, node.format, node.error_type) for node in root.walk()][1:]


def pdf_with(name, data):
    pdf = Pdf()
    pdf.page(show("Cover"))
    file = pdf.add(f"<< /Type /Filespec /F ({name}) /EF << /F {pdf.add(stream(data, compress=True))} >> >>")
    return pdf.save(catalog=f"/Names << /EmbeddedFiles << /Names [({name}) {file}] >> >>")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (INVOICE, "pdf"),
        (b"HTTP/1.1 200 OK\r\nDate: today\r\n\r\n" + INVOICE, "pdf"),
        (zipped({"a.pdf": INVOICE}, zipfile.ZIP_STORED), "zip"),
        (zipped({}), "zip"),
        (zipped({"a.docx": word_file()})[:200], "zip"),
        (word_file(), "docx"),
        (saved(openpyxl.Workbook()), "xlsx"),
        (saved(pptx.Presentation()), "pptx"),
        (mail("%PDF-1.7 starts every PDF").as_bytes(), "eml"),
        (b"\xef\xbb\xbf" + mail().as_bytes().replace(b"\n", b"\r\n"), "eml"),
        (b"Subject: a note\n\nto myself", "text"),
        (compound(outlook_item({})), "msg"),
        (compound({"Other": b"x"}), "ole"),
        (b"{\\rtf1 x}", "rtf"),
        (b"<!DOCTYPE html><p>x", "html"),
        (b"BMW sales rose in March", "text"),
        (b"\0\1\2", "unknown"),
        (b"", "unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_sniff_goes_by_the_bytes(data, expected, tmp_path):
    (tmp_path / "file.pdf").write_bytes(data)
    assert pdfcore.sniff(data) == pdfcore.sniff(io.BytesIO(data)) == pdfcore.sniff(tmp_path / "file.pdf") == expected


@pytest.mark.parametrize("kind", ["png", "jpeg", "tiff", "bmp", "webp", "gif"])
def test_sniff_knows_pictures(kind):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, kind)
    assert pdfcore.sniff(file) == kind
    assert pdfcore.sniff(file).is_image


def test_a_pdf_in_a_mail_in_a_zip_has_the_text_of_the_pdf_alone():
    data = zipped({"inbox/1.eml": mail(attachments={"report.bin": SAMPLE.read_bytes()}).as_bytes()})
    root = pdfcore.extract(data)
    assert outline(root) == [("inbox/1.eml", "eml", None), ("report.bin", "pdf", None)]
    assert root.children[0].children[0].text == pdfcore.to_text(SAMPLE)
    assert pdfcore.to_text(data) == root.all_text() == f"{HEADERS}\n\nSee attached.\n\n{pdfcore.to_text(SAMPLE)}"
    assert pickle.loads(pickle.dumps(root)) == root


def test_attachments_of_a_pdf():
    root = pdfcore.extract(pdf_with("more.zip", zipped({"letter.docx": word_file("Dear all")})))
    assert outline(root) == [("more.zip", "zip", None), ("letter.docx", "docx", None)]
    assert root.all_text() == "Cover\n\nDear all"


def test_an_attachment_of_a_pdf_is_held_to_the_budget():
    root = pdfcore.extract(pdf_with("big.txt", b"a" * 3_000_000), max_bytes=1_000_000)
    assert root.text == "Cover"
    assert "max_bytes is 1000000" in root.children[0].error


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_each_compression_method_is_read_and_bounded(method):
    root = pdfcore.extract(zipped({"big": bytes(300_000), "a.pdf": INVOICE}, method), max_bytes=100_000)
    assert outline(root) == [("big", "unknown", "LimitError"), ("a.pdf", "pdf", None)]
    assert root.all_text() == INVOICE_TEXT


def test_bad_members_fail_alone():
    data = zipped(
        {"a.txt": "first words", "b.pdf": b"%PDF-1.4 no more", "c.exe": b"MZ\0\0", "d": "", "e.txt": "last"}, 0
    )
    root = pdfcore.extract(data.replace(b"first", b"worst"))
    assert [node.error_type for node in root.walk()] == [None, "FormatError", "FormatError", "FormatError", None, None]
    assert root.all_text() == "last"
    with pytest.warns(pdfcore.LostContentWarning, match=r"b\.pdf"):
        assert pdfcore.to_text(data) == "first words\n\nlast"


@pytest.mark.needs("qpdf", "zip")
def test_encrypted_members(tmp_path):
    (tmp_path / "a.pdf").write_bytes(INVOICE)
    subprocess.run(["qpdf", "--encrypt", "key", "key", "256", "--", "a.pdf", "b.pdf"], cwd=tmp_path, check=True)
    subprocess.run(["zip", "-q", "-P", "key", "all.zip", "a.pdf"], cwd=tmp_path, check=True)
    subprocess.run(["zip", "-q", "all.zip", "b.pdf"], cwd=tmp_path, check=True)
    for password in (None, "wrong"):
        root = pdfcore.extract(tmp_path / "all.zip", password=password)
        assert [node.error_type for node in root.children] == ["PasswordError"] * 2
    assert [node.text for node in pdfcore.extract(tmp_path / "all.zip", password="key").children] == [INVOICE_TEXT] * 2
    with pytest.raises(pdfcore.PasswordError, match="encrypted"):
        pdfcore.to_text(compound({"EncryptionInfo": b"x", "EncryptedPackage": b"x"}))


@pytest.mark.parametrize("level", ["-0", "-9"])
@pytest.mark.needs("zip")
def test_a_wrong_password_that_passes_the_zips_own_check(tmp_path, level):
    (tmp_path / "a.txt").write_text("secret words " * 50)
    subprocess.run(["zip", "-q", level, "-P", "key", "all.zip", "a.txt"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        for number in itertools.count():
            with contextlib.suppress(RuntimeError), archive.open("a.txt", pwd=b"%d" % number):
                break
    assert pdfcore.extract(tmp_path / "all.zip", password=str(number)).children[0].error_type == "PasswordError"


def test_member_names_are_only_labels(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    names = ["../out.txt", (tmp_path / "absolute.txt").as_posix(), "two\nlines\x1b[2J"]
    data = zipped(dict.fromkeys(names, "words"))
    assert [node.name for node in pdfcore.extract(data).children] == names
    assert command("extract", "-", piped=data)[1].splitlines()[-1] == r"  two\nlines\x1b[2J (text, 5 characters)"
    assert list(tmp_path.rglob("*")) == [tmp_path / "here"]


def test_mail_prefers_its_plain_part_and_finds_files_beside_the_other():
    message = mail("Plain words")
    message.add_alternative("<p>Rich words</p>", subtype="html")
    message.get_payload()[1].add_related(INVOICE, "application", "pdf", filename="März.pdf")
    root = pdfcore.extract(message.as_bytes())
    assert root.text == f"{HEADERS}\n\nPlain words"
    assert outline(root) == [("März.pdf", "pdf", None)]


def test_mail_with_only_html():
    body = "<style>p {color: red}</style><p>Caf&eacute;\n open<br>daily<script>x()</script><ol start=3><li>a<li>b &c"
    assert pdfcore.to_text(mail(body, subtype="html").as_bytes()) == f"{HEADERS}\n\nCafé open\ndaily\n\n3. a\n\n4. b &c"


def test_forwarded_mail_and_mailboxes():
    outer = mail("Forwarded")
    outer.add_attachment(mail(attachments={"a.pdf": INVOICE}))
    assert outline(pdfcore.extract(outer.as_bytes())) == [("part1", "eml", None), ("a.pdf", "pdf", None)]
    mailbox = b"".join(b"From zoe Mon Mar  3 10:00:00 2025\n%s\n" % mail(text).as_bytes() for text in ("one", "two"))
    assert [node.text for node in pdfcore.extract(mailbox).children] == [f"{HEADERS}\n\none", f"{HEADERS}\n\ntwo"]


def test_mail_that_is_cut_short_says_so():
    root = pdfcore.extract(mail(attachments={"a.txt": b"words " * 99}).as_bytes()[:-200])
    assert [(warning.code, warning.lost) for warning in root.warnings] == [("mail_cut_short", True)]


def test_outlook_mail_with_a_file_and_a_mail_attached():
    inner = outlook_item({0x37: "Inner", 0x1013: b"<p>Gr\xfc\xdfe</p>", 0x3FDE: 1252}, 24)
    folders = {
        "__recip_version1.0_#00000000": outlook_item({0xC15: 2, 0x3001: "Books", 0x39FE: "books@example.com"}, 8),
        "__attach_version1.0_#00000000": outlook_item({0x3707: "a.pdf", 0x3701: INVOICE}, 8),
        "__attach_version1.0_#00000001": outlook_item({0x3001: "Old", 0x3701: inner}, 8),
    }
    rtf = compressed_rtf.compress(rb"{\rtf1\ansi Caf\'e9 at noon\par}")
    properties = {0x37: "Für März", 0xC1A: "Zoë", 0xC1F: "/O=EXCHANGE", 0x39: 116444736000000000, 0x1009: rtf}
    assert [node.text for node in pdfcore.extract(compound(outlook_item(properties, **folders))).walk()] == [
        "From: Zoë\nCc: Books <books@example.com>\nDate: Thu, 01 Jan 1970 00:00:00 +0000\nSubject: Für März"
        "\n\nCafé at noon",
        INVOICE_TEXT,
        "Subject: Inner\n\nGrüße",
    ]


def test_objects_embedded_in_an_office_file():
    objects = {
        "word/embeddings/oleObject10.bin": compound({"Package": word_file("Inner")}),
        "word/embeddings/oleObject2.bin": compound(packaged("bill.pdf", INVOICE)),
        "word/embeddings/oleObject1.bin": compound({"CONTENTS": INVOICE}),
        "word/embeddings/link.bin": compound({"\x01Ole": b"x", "\x03LinkInfo": b"x"}),
        "word/media/image1.emf": b"\x01\0\0\0" + INVOICE + bytes(9),
    }
    root = pdfcore.extract(zipped(unzipped(word_file("Outer")) | objects))
    assert [(node.name, node.text) for node in root.children] == [
        ("oleObject1.bin", INVOICE_TEXT),
        ("bill.pdf", INVOICE_TEXT),
        ("oleObject10.bin", "Inner"),
        ("image1.emf.pdf", INVOICE_TEXT),
    ]


@pytest.mark.parametrize("size", [0, 1, 4095, 4096, 70_000, 16_000_000])
def test_olefile_reads_the_compound_files_that_we_write(size):
    data = (bytes(range(251)) * (size // 251 + 1))[:size]
    written = compound({"a": b"x", "Folder": {f"s{n}": b"%d" % n for n in range(9)} | {"data": data}})
    file = olefile.OleFileIO(io.BytesIO(written), raise_defects=olefile.DEFECT_INCORRECT)
    assert (file.openstream("Folder/s7").read(), file.get_size("Folder/data")) == (b"7", size)
    assert not size or file.openstream("Folder/data").read() == data


@pytest.mark.parametrize("claimed", [11_000, 4_000_000_000])
def test_a_compound_file_that_claims_more_than_it_holds(claimed):
    data = compound(outlook_item({0x1000: "x" * 5000}))
    root = pdfcore.extract(data.replace(struct.pack("<Q", 10_000), struct.pack("<Q", claimed)))
    assert root.error_type == "FormatError"


@pytest.mark.parametrize("data", [b"", b"\0" * 99, INVOICE[:40]])
def test_what_is_no_other_format_gets_the_error_of_the_engine(data):
    with pytest.raises(pdfcore.FormatError) as by_engine:
        pdfcore.open(data)
    with pytest.raises(pdfcore.FormatError) as by_job:
        pdfcore.to_text(data)
    assert str(by_job.value) == str(by_engine.value)


def test_a_pdf_loads_none_of_this():
    code = (
        f"import pdfcore, sys; pdfcore.to_text({str(SAMPLE)!r}); pdfcore.convert({str(SAMPLE)!r}); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert [name for name in loaded if name.startswith(("pdfcore.formats", "olefile", "email"))] == []


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "olefile", None)
    root = pdfcore.extract(zipped({"a.msg": compound(outlook_item({})), "b.docx": word_file("Words")}))
    assert "pdfcore[office]" in root.children[0].error
    assert root.all_text() == "Words"


@pytest.mark.parametrize("form", ["tree", "json", "text"])
def test_the_command_says_what_is_missing_in_every_format(form):
    code, out, errors = command("extract", "-", "--format", form, piped=zipped({"bad": b"\0", "a.pdf": INVOICE}))
    assert (code, errors) == (3, "pdfcore: <stdin> > bad: missing: its format is not one that pdfcore reads\n")
    if form == "json":
        assert json.loads(out)["schema_version"] == 1
        assert [(node["format"], node["text"]) for node in json.loads(out)["children"]][1] == ("pdf", INVOICE_TEXT)
    else:
        assert out.endswith("\n  a.pdf (pdf, 34 characters)\n" if form == "tree" else f"{INVOICE_TEXT}\n")


def test_the_command_with_limits_and_with_unreadable_input():
    nested = zipped({"a.zip": zipped({"a.pdf": INVOICE})})
    assert command("extract", "-", piped=nested)[0] == 0
    assert command("extract", "-", "--max-depth", 1, piped=nested)[0] == 3
    assert command("extract", "-", piped=nested[:50])[0] == 1


def test_the_text_command_takes_other_formats():
    data = zipped({"a.docx": word_file("Words"), "b.pdf": INVOICE})
    assert command("text", "-", piped=data) == (0, f"Words\n\n{INVOICE_TEXT}\n", "")
    assert command("text", "-", "--pages", 2, piped=data) == (0, f"{INVOICE_TEXT}\n", "")


@pytest.fixture(scope="module")
def scans():
    """A picture of the invoice as a file, as the page of a PDF and in a DOCX, and a PDF that needs no OCR."""
    picture, png, pdf = pdfcore.open(INVOICE)[0].render(dpi=150), io.BytesIO(), io.BytesIO()
    picture.save(png, "png")
    picture.save(pdf, "pdf", resolution=150)
    document = docx.Document()
    document.add_picture(png)
    return zipped(
        {"a.png": png.getvalue(), "b.pdf": pdf.getvalue(), "c.docx": saved(document), "d": SAMPLE.read_bytes()}
    )


def test_without_ocr_scans_and_pictures_are_named(scans):
    found = [
        warning.message.split(":")[0] for warning in pdfcore.convert(scans).warnings if warning.code == "needs_ocr"
    ]
    assert "a.png" in found
    assert [[warning.code for warning in node.warnings] for node in pdfcore.extract(scans).children[:2]] == [
        ["needs_ocr"]
    ] * 2


@pytest.mark.needs("tesseract")
def test_ocr_reads_scans_and_pictures_wherever_they_are(scans):
    code, out, errors = command(
        "extract", "-", "--format", "text", "--ocr", "auto", "--engine", "tesseract", piped=scans
    )
    assert (code, errors) == (0, "")
    assert out == "\n\n".join([INVOICE_TEXT] * 3 + [pdfcore.to_text(SAMPLE)]) + "\n"
    assert pdfcore.to_markdown(scans, ocr="auto", engine="tesseract").count("Total due: 310 euros") == 3


def test_wrong_ocr_options_are_refused_before_the_walk():
    with pytest.raises(ValueError, match="ocr must be"):
        pdfcore.extract(INVOICE, ocr="yes")
    assert command("extract", "-", "--ocr-figures", piped=INVOICE)[0] == 2
