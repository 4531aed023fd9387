"""Tells a file's format from its bytes."""

import io
import re
from enum import StrEnum
from typing import BinaryIO

from pdfcore.errors import FormatError
from pdfcore.formats.budget import reading
from pdfcore.formats.decoding import UTF16_MARKS
from pdfcore.sources import Source, open_source


class Format(StrEnum):
    """A kind of file. Each is also a string, such as ``"docx"``. Templates and files with macros go by their base."""

    PDF = "pdf"
    DOCX = "docx"
    XLSX = "xlsx"
    XLSB = "xlsb"
    PPTX = "pptx"
    DOC = "doc"
    XLS = "xls"
    PPT = "ppt"
    ODT = "odt"
    ODS = "ods"
    ODP = "odp"
    ODG = "odg"
    FODT = "fodt"
    """Flat OpenDocument, which is one XML file; so are the next two."""
    FODS = "fods"
    FODP = "fodp"
    WORD_XML = "word_xml"
    """Word 2003 XML, which programs export under the name ``.doc``."""
    EXCEL_XML = "excel_xml"
    """XML Spreadsheet 2003, which programs export under the name ``.xls``."""
    RTF = "rtf"
    EML = "eml"
    MSG = "msg"
    ZIP = "zip"
    OLE = "ole"
    """Any other compound file, such as an embedded object or an encrypted Office file."""
    HTML = "html"
    TEXT = "text"
    PNG = "png"
    JPEG = "jpeg"
    TIFF = "tiff"
    BMP = "bmp"
    WEBP = "webp"
    GIF = "gif"
    UNKNOWN = "unknown"

    @property
    def is_image(self) -> bool:
        """Whether this is a picture, which has text only by OCR."""
        return self in (Format.PNG, Format.JPEG, Format.TIFF, Format.BMP, Format.WEBP, Format.GIF)


# Enough for the headers that servers put before a mail's own.
_HEAD_SIZE = 32 << 10
# PDF readers accept this much junk before the header.
_PDF_HEADER_WINDOW = 1024
_TAIL_SIZE = 128
_PDF_TRAILER = re.compile(rb"startxref\s+\d+\s+%%EOF\Z")

# Web servers put a byte order mark or a new line before some downloads.
_SIGNATURES = {
    Format.PDF: rb"%PDF-",
    Format.ZIP: rb"(\xef\xbb\xbf)?\s*PK(\x03\x04|\x05\x06|\x07\x08)",
    Format.OLE: rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    Format.RTF: rb"(\xef\xbb\xbf)?\s*\{\\rtf",
    Format.PNG: rb"\x89PNG\r\n\x1a\n",
    Format.JPEG: rb"\xff\xd8\xff",
    Format.TIFF: rb"II[*+]\0|MM\0[*+]",
    Format.BMP: rb"BM.{12}[\x0c\x10\x28\x34\x38\x40\x6c\x7c]\0\0\0",  # the sizes that its second header comes in
    Format.WEBP: rb"RIFF.{4}WEBP",
    Format.GIF: rb"GIF8[79]a",
}
_OPEN_DOCUMENT = re.compile(rb"application/vnd\.oasis\.opendocument\.(text|spreadsheet|presentation|graphics)")
_OPEN_DOCUMENT_KINDS = {
    b"text": Format.ODT,
    b"spreadsheet": Format.ODS,
    b"presentation": Format.ODP,
    b"graphics": Format.ODG,
}
_MAIN_PARTS = {
    Format.DOCX: r"word/document\d*\.xml",
    Format.XLSX: r"xl/workbook\d*\.xml",
    Format.XLSB: r"xl/workbook\.bin",
    Format.PPTX: r"ppt/presentation\d*\.xml",
}
_MAIN_STREAMS = {
    "worddocument": Format.DOC,
    "workbook": Format.XLS,
    "book": Format.XLS,
    "powerpoint document": Format.PPT,
    "__properties_version1.0": Format.MSG,
}
# The first element of an XML file. No Office program writes a document type before it.
_XML_ROOT = re.compile(rb"(?:\xef\xbb\xbf)?(?>\s*(?:<\?.*?\?>|<!--.*?-->))*\s*<(?:[\w.-]+:)?(\w+\s[^>]*)", re.S)
_XML_KINDS = {
    Format.EXCEL_XML: rb"Workbook\s.*urn:schemas-microsoft-com:office:spreadsheet",
    Format.WORD_XML: rb"wordDocument\s.*schemas\.microsoft\.com/office/word/2003/wordml",
    Format.FODT: rb"document\s.*application/vnd\.oasis\.opendocument\.text",
    Format.FODS: rb"document\s.*application/vnd\.oasis\.opendocument\.spreadsheet",
    Format.FODP: rb"document\s.*application/vnd\.oasis\.opendocument\.presentation",
    Format.UNKNOWN: rb"package\s.*schemas\.microsoft\.com/office/2006/xmlPackage",  # its markup is no text
}
# Before the headers may stand the line of a mailbox, or the length that starts Apple Mail's .emlx.
_MAIL_HEADER_BLOCK = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:From .*\n|\d+ *\n)?((?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+)")
_MAIL_HEADER = re.compile(
    rb"^(from|to|cc|subject|date|received|return-path|message-id|mime-version|content-type):", re.I | re.M
)
# Programs that export a report as ".xls" often write no more than a table.
_HTML_START = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*<(!doctype html|html|head|body|meta|style|table)[\s>]",
    re.I | re.S,
)
_HTML_FRAGMENT = re.compile(
    rb"(\xef\xbb\xbf)?\s*(?><!--.*?-->\s*)*<(div|span|p|h[1-6]|[uo]l|main|section|article|header|nav)[\s>]", re.I | re.S
)
_PDF_WITHOUT_HEADER = re.compile(rb"(?>\s*%[^\r\n]*)*+\s*\d+ \d+ obj\s*<<")  # the engine reads it all the same
_BINARY = re.compile(rb"[\0-\x08\x0e-\x19\x1c-\x1f]")


def sniff(source: Source) -> Format:
    """The format of a file, from its bytes and whatever its name says."""
    opened = open_source(source)
    with io.BytesIO(opened) if isinstance(opened, bytes) else io.BufferedReader(opened) as file:
        return sniff_file(file)


def sniff_file(file: BinaryIO) -> Format:
    """The format of an open file, which stands at its start."""
    head = file.read(_HEAD_SIZE)
    found = next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, head, re.DOTALL)), None)
    if found is Format.ZIP:
        return _kind_of_zip(file)
    if found is Format.OLE:
        return _kind_of_compound_file(file)
    found = found or _kind_without_signature(head)
    return _kind_by_both_ends(file, head, found) if found in (Format.TEXT, Format.HTML, Format.UNKNOWN) else found


def _kind_by_both_ends(file: BinaryIO, head: bytes, found: Format) -> Format:
    """Tells a PDF behind much junk, such as the warnings of the script that served it, and a fragment of HTML."""
    file.seek(max(file.seek(0, io.SEEK_END) - _TAIL_SIZE, 0))
    tail = file.read().rstrip()
    if _PDF_TRAILER.search(tail) or (b"%PDF-" in head and tail.endswith((b"%%EOF", b"endobj", b"endstream"))):
        return Format.PDF
    # Markdown may start with a tag too, but seldom ends with one.
    return Format.HTML if found is Format.TEXT and _HTML_FRAGMENT.match(head) and tail.endswith(b">") else found


def _kind_of_zip(file: BinaryIO) -> Format:
    import zipfile

    try:
        with reading("the ZIP container"), zipfile.ZipFile(file) as archive:
            names = [name.lower().replace("\\", "/") for name in archive.namelist()]
            if "[content_types].xml" in names:
                for kind, part in _MAIN_PARTS.items():
                    if any(re.fullmatch(part, name) for name in names):
                        return kind
            if archive.getinfo("mimetype").compress_type > zipfile.ZIP_DEFLATED:
                return Format.ZIP  # OpenDocument allows no such method, and zipfile would inflate it without a bound
            with archive.open("mimetype") as member:
                declared = _OPEN_DOCUMENT.match(member.read(100))
            return _OPEN_DOCUMENT_KINDS[declared[1]] if declared else Format.ZIP
    except FormatError:
        return Format.ZIP


def _kind_of_compound_file(file: BinaryIO) -> Format:
    from pdfcore.formats.ole.compound import open_compound

    try:
        root = open_compound(file)
    except FormatError:
        return Format.OLE
    return next((kind for stream, kind in _MAIN_STREAMS.items() if stream in root), Format.OLE)


def _kind_without_signature(head: bytes) -> Format:
    is_utf16 = head.startswith(UTF16_MARKS)
    if is_utf16:
        head = head.decode("utf-16", "ignore").encode()
    headers = _MAIL_HEADER_BLOCK.match(b"\n".join([*head.splitlines(), b""]))
    # One such line may start any note; two different ones make a mail. Outlook keeps a signed one with only its type.
    names = {name.lower() for name in _MAIL_HEADER.findall(headers[1] if headers else b"")}
    if len(names) > 1 or head.lower().startswith(b"content-type: multipart/"):
        return Format.EML
    if b"%PDF-" in head[:_PDF_HEADER_WINDOW] and re.search(rb"[\d\s]obj(?![a-z])", head):
        return Format.PDF
    if _PDF_WITHOUT_HEADER.match(head):
        return Format.PDF
    if _HTML_START.match(head):
        return Format.HTML
    if root := _XML_ROOT.match(head):
        return next((kind for kind, mark in _XML_KINDS.items() if re.match(mark, root[1], re.S)), Format.TEXT)
    if is_utf16 or (head and not _BINARY.search(head)):
        return Format.TEXT
    return Format.UNKNOWN
