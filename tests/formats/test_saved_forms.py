"""Mail, text and archives in the encodings and forms that programs save them in."""

import base64
import gzip
import sys

import compressed_rtf
import pytest
from containers import INVOICE, compound, mail, outlook_item, word_file, zipped

import pdfcore

GERMAN = "Grüße aus München, bitte überweisen Sie 310 € bis März."
RUSSIAN = "Счёт за март оплачен полностью, спасибо за вашу работу."


def raw_mail(body, headers):
    return b"MIME-Version: 1.0\r\nMessage-ID: <1@example.com>\r\n%s\r\n\r\n%s" % (headers, body)


def encoded_word(text, charset, encoding):
    return b"=?%s?B?%s?=" % (charset, base64.b64encode(text.encode(encoding)))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((RUSSIAN, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1251", "koi8-r")),
        (GERMAN, "cp1252"),
        ("name;city\nJosé;São Paulo\nZoë;Köln", "cp1252"),
        ("三月份的發票已經付清，謝謝。", "big5"),
        ("三月の請求書をお送りします。", "cp932"),
        pytest.param("plain words\n" * 30_000 + GERMAN, "utf-8", id="late"),
    ],
)
def test_text_files(text, encoding):
    assert pdfcore.extract(zipped({"a.txt": f"{text}\r\n".encode(encoding)})).all_text() == text


@pytest.mark.parametrize(
    ("charset", "encoding", "text"),
    [
        (b"iso-8859-1", "cp1252", "“5 €”"),
        (b"iso-8859-8-i", "iso8859-8", "שלום"),
        (b"windows-874", "cp874", "ใบแจ้งหนี้"),
        (b"GB2312", "gb18030", "朱镕基 €"),
        (b"ks_c_5601-1987", "cp949", "똠 계약서"),
        (b"iso-2022-jp", "iso2022_jp_ext", "ｶﾅ請求書"),
        (b"iso-2022-kr", "iso2022_kr", "계약서"),
        (b"utf-7", "utf-7", GERMAN),
        (b"big5", "cp950", "€中文信件"),
        (b"big5", "big5hkscs", "香港嘅"),
        (b"Shift_JIS", "cp932", "①㈱髙橋"),
        (b"cp850", "cp850", "März"),
        (b"punycode", "utf-8", GERMAN),
        (b"utf-8", "utf-8-sig", GERMAN),
        (b"us-ascii", "utf-8", GERMAN),
        (b"base64", "cp1252", GERMAN),
    ],
)
def test_charsets_in_body_subject_and_file_name(charset, encoding, text):
    word = encoded_word(text, charset, encoding)
    parts = b"--b\r\nContent-Type: text/plain; charset=%s\r\n\r\n%s\r\n" % (charset, text.encode(encoding))
    parts += b'--b\r\nContent-Type: text/plain; name="%s"\r\n\r\nwords\r\n--b--' % word
    root = pdfcore.extract(raw_mail(parts, b"Subject: Re: %s\r\nContent-Type: multipart/mixed; boundary=b" % word))
    assert (root.text, root.children[0].name, root.warnings) == (f"Subject: Re: {text}\n\n{text}", text, ())


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (GERMAN.encode("cp1252"), GERMAN),
        (GERMAN.encode(), GERMAN),
        (b"=?utf-8?Q?M=C3?=\r\n =?utf-8?Q?=A4rz?= und\r\n mehr", "März und mehr"),
        (b"\n ".join(encoded_word(part, b"iso-2022-jp", "iso2022_jp") for part in ("請求", "書")), "請求書"),
        ("請求書".encode("iso2022_jp"), "請求書"),
        (b"=?utf-8?B?abcde?=", "=?utf-8?B?abcde?="),
    ],
)
def test_subjects(written, shown):
    assert pdfcore.to_text(raw_mail(b"", b"Subject: " + written)) == f"Subject: {shown}"


@pytest.mark.parametrize(
    ("charset", "data", "text"),
    [
        (b"iso-2022-jp", b"\x1b$B-!-jF|K\\\x1b(B", "①㈱日本"),
        (b"iso-2022-jp", b"\x1b$BF|\x1b(B\x1b$BK\\\x1b(B", "日本"),
        (b"euc-jp", b"\xad\xa1\xc6\xfc\xfc\xe2", "①日髙"),
        (b"gb2312", b"\x805", "€5"),
        (b"utf-16", b"\xfe\xff\x65\xe5", "日"),
    ],
)
def test_characters_that_pythons_codecs_lack(charset, data, text):
    name = b"%s''%s" % (charset, b"".join(b"%%%02X" % byte for byte in data))
    parts = b"--b\r\nContent-Type: text/plain; charset=%s\r\n\r\n%s\r\n" % (charset, data)
    parts += b"--b\r\nContent-Disposition: attachment; filename*=%s\r\n\r\nwords\r\n--b--" % name
    subject = b"Subject: =?%s?B?%s?=" % (charset, base64.b64encode(data))
    root = pdfcore.extract(raw_mail(parts, subject + b"\r\nContent-Type: multipart/mixed; boundary=b"))
    assert (root.text, root.children[0].name, root.warnings) == (f"Subject: {text}\n\n{text}", text, ())


def test_utf8_that_is_cut_inside_a_character():
    root = pdfcore.extract(f"{GERMAN} €".encode()[:-1])
    assert (root.text, root.warnings[0].code) == (f"{GERMAN} \ufffd", "undecoded_text")


@pytest.mark.parametrize("joint", [b"", b"\r\n", b" \r\n\r\n"])
@pytest.mark.parametrize("size", [1, 2, 3, 50])
def test_base64_that_was_encoded_in_pieces(joint, size):
    def sent(data, kind):
        pieces = (base64.b64encode(data[start : start + size]) for start in range(0, len(data), size))
        return raw_mail(joint.join(pieces), b"Content-Transfer-Encoding: base64\r\nContent-Type: " + kind)

    assert pdfcore.to_text(sent(GERMAN.encode(), b"text/plain; charset=utf-8")) == GERMAN
    assert pdfcore.to_text(sent(INVOICE, b"application/pdf")) == pdfcore.to_text(INVOICE)
    assert pdfcore.to_text(sent(mail(GERMAN).as_bytes(), b"message/rfc822")).endswith(GERMAN)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (b"V29yZHM=\r\n-- \r\nTo leave, write to us", "Words\n--\nTo leave, write to us"),
        (b"V29yZHM", "Words"),
        (b"V29yZ", "Wor"),
        (b"V2 9y!ZHM=\r\n=\r\n", "Words"),
    ],
)
def test_base64_that_ends_oddly(body, text):
    assert pdfcore.to_text(raw_mail(body, b"Content-Transfer-Encoding: base64")) == text


def test_a_wrong_charset_is_named():
    data = raw_mail(GERMAN.encode("cp1252"), b"Content-Type: text/plain; charset=utf-8")
    with pytest.warns(pdfcore.LostContentWarning, match="not in the encoding that it declares"):
        assert pdfcore.to_text(data).startswith("Gr\ufffd\ufffde aus")


def test_flowed_lines_are_joined():
    body = b"one wo \r\nrd  \r\nmore\r\n From here\r\n> a  \r\n> b\r\n-- \r\nZoe"
    data = raw_mail(body, b"Content-Type: text/plain; format=flowed; delsp=yes")
    assert pdfcore.to_text(data) == "one word more\nFrom here\n> a b\n--\nZoe"


def test_loosely_written_headers():
    headers = b"Content-Transfer-Encoding: base64 \r\nContent-Disposition: attachment; filename=my file.txt"
    (file,) = pdfcore.extract(raw_mail(base64.b64encode(b"words"), headers)).children
    assert (file.name, file.text) == ("my file.txt", "words")


@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_line_endings_of_mail(ending):
    data = mail(GERMAN, {"a.pdf": INVOICE}).as_bytes()
    assert pdfcore.to_text(data.replace(b"\n", ending)) == pdfcore.to_text(data)


@pytest.mark.parametrize(
    ("encoding", "body"), [(b"8bit", GERMAN.encode()), (b"base64", base64.b64encode(GERMAN.encode("cp1252")))]
)
def test_mail_that_an_editor_saved_as_utf16(encoding, body):
    headers = "Subject: März\r\nContent-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: ".encode()
    assert pdfcore.to_text(raw_mail(body, headers + encoding).decode().encode("utf-16")) == f"Subject: März\n\n{GERMAN}"


def as_emlx(data):
    return b'%-10d\n%s<?xml version="1.0"?>\n<plist version="1.0"><dict/></plist>\n' % (len(data), data)


@pytest.mark.parametrize("files", [{}, {"a.pdf": INVOICE}])
def test_apple_mail(files):
    data = mail(GERMAN, files).as_bytes()
    assert pdfcore.to_text(as_emlx(data)) == pdfcore.to_text(data)


def test_apple_mail_whose_attachment_is_kept_elsewhere():
    parts = b"--b\n\nWords\n--b\nContent-Type: application/pdf; name=a.pdf\nX-Apple-Content-Length: 900\n\n\n--b--\n"
    root = pdfcore.extract(as_emlx(raw_mail(parts, b"Content-Type: multipart/mixed; boundary=b")))
    assert (root.text, root.children[0].error) == ("Words", "Apple Mail keeps this attachment outside the mail's file")


def test_a_web_page_saved_as_one_file():
    page = b"--b\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>M=C3=A4rz"
    data = b"MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n%s\n--b--" % page
    assert pdfcore.to_text(data) == "März"


def test_outlook_mail_whose_html_is_wrapped_in_rtf():
    rtf = rb"{\rtf1\ansi\fromhtml1 {\*\htmltag64 <li>}one{\*\htmltag72 </li>}{\*\htmltag64 <li>}two}"
    assert pdfcore.to_text(compound(outlook_item({0x1009: compressed_rtf.compress(rtf)}))) == "one\ntwo"


def test_outlook_mail_that_is_signed_or_links_to_a_file():
    signed = b"Content-Type: multipart/signed; boundary=b\r\n\r\n--b\r\n\r\nWords\r\n"
    signed += b"--b\r\nContent-Type: application/pkcs7-signature\r\n\r\nMIIB\r\n--b--"
    folders = {
        "__attach_version1.0_#00000000": outlook_item({0x3707: "smime.p7m", 0x3705: 1, 0x3701: signed}, 8),
        "__attach_version1.0_#00000001": outlook_item({0x3707: "plan.docx", 0x3705: 7}, 8),
    }
    root = pdfcore.extract(compound(outlook_item({}, **folders)))
    assert [(node.text, node.error) for node in root.children] == [
        ("Words", None),
        ("", "the mail has only a link to this file"),
    ]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("<html><p>März</p>".encode("utf-16"), "März"),
        ("<html><meta charset=koi8-r><p>Да".encode("koi8-r"), "Да"),
        (b"<table><tr><td>a<td>b<tr><td>1<td>2</table>", "a\tb\n1\t2"),
        (b"<!-- saved from <x> -->\n<html><p>AT&T", "AT&T"),
        (b"<html><![if !supportLists]>1. <![endif]>a<![other]>", "1. a"),
        (b"<html><p>cut off <a href='", "cut off"),
        (b"The header %PDF-1.7 comes before each object", "The header %PDF-1.7 comes before each object"),
        (b"To: all\nDate: Monday\nPlace: Hall\n\nWe meet.", "To: all\nDate: Monday\nPlace: Hall\n\nWe meet."),
        (b"\xef\xbb\xbf\r\n" + word_file("Words"), "Words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_start_or_end_oddly(data, text):
    assert pdfcore.extract(data).text == text


def test_a_pdf_that_has_lost_its_header():
    root = pdfcore.extract(INVOICE.partition(b"\n")[2])
    assert (root.format, root.text) == ("pdf", pdfcore.to_text(INVOICE))


def zip_with_name(name):
    """As Windows and macOS write it, without the flag for UTF-8."""
    return zipped({"N" * len(name): "words"}).replace(b"N" * len(name), name)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("März.txt", "utf-8"),
        ("Rechnung März.txt", "cp850"),
        ("Договор поставки.txt", "cp866"),
        ("見積書/表.txt", "cp932"),
        ("新建文本文档.txt", "gbk"),
        ("계약서.txt", "cp949"),
        ("Größe.txt", "cp437"),
        ("Relatório de ações.txt", "cp850"),
        ("テストデータ.txt", "cp932"),
    ],
)
def test_names_in_a_zip(name, encoding):
    assert pdfcore.extract(zip_with_name(name.encode(encoding))).children[0].name == name


def test_what_is_read_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "turbohtml", None)
    monkeypatch.setitem(sys.modules, "turbohtml.detect", None)
    assert pdfcore.to_text(GERMAN.encode()) == pdfcore.to_text(GERMAN.encode("utf-8-sig")) == GERMAN
    assert pdfcore.extract(zip_with_name("見積書".encode())).children[0].name == "見積書"
    assert pdfcore.extract(zip_with_name("見積書".encode("cp932"))).children[0].text == "words"
    assert "pdfcore[office]" in pdfcore.extract(raw_mail(b"\xa4", b"Content-Type: text/plain; charset=big5")).error
    assert pdfcore.to_text(mail(GERMAN).as_bytes()).endswith(f"Für März\n\n{GERMAN}")
    assert pdfcore.extract(zip_with_name("März".encode("cp437"))).children[0][:3] == ("März", "text", "words")
    assert "pdfcore[office]" in pdfcore.extract(GERMAN.encode("cp1252")).error


def test_what_is_not_read_is_named():
    assert pdfcore.extract(b"").error == "the file is empty"
    package = b'<?xml version="1.0"?><pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage"/>'
    assert "Flat OPC" in pdfcore.extract(package).error
    assert "gzip" in pdfcore.extract(gzip.compress(INVOICE)).error
    with pytest.raises(pdfcore.FormatError, match="It is HTML"):
        pdfcore.classify(b"<html>Not found</html>")
