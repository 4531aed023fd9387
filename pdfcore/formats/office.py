"""Reads an Office file: with pdfcore's own reader, or after a conversion by LibreOffice."""

import codecs
import io
import re
import struct

from pdfcore.errors import FormatError, PasswordError
from pdfcore.formats import xmltree
from pdfcore.formats.archive import Archive
from pdfcore.formats.budget import Budget, reading
from pdfcore.formats.content import FileContent
from pdfcore.formats.decoding import UTF16_MARKS
from pdfcore.formats.detect import Format
from pdfcore.formats.ole.compound import open_compound
from pdfcore.formats.ooxml.docx import read_docx
from pdfcore.formats.ooxml.pptx import read_pptx
from pdfcore.formats.ooxml.xlsx import read_xlsx

NATIVE = {Format.DOCX: read_docx, Format.XLSX: read_xlsx, Format.PPTX: read_pptx}
OPEN_DOCUMENT = (Format.ODT, Format.ODS, Format.ODP, Format.ODG)
COMPOUND = (Format.DOC, Format.XLS, Format.PPT)
FLAT_XML = (Format.FODT, Format.FODS, Format.FODP, Format.WORD_XML, Format.EXCEL_XML)
OFFICE = (*NATIVE, *OPEN_DOCUMENT, *COMPOUND, *FLAT_XML, Format.XLSB, Format.RTF)
# These formats are converted to OOXML: PDF would cut off text that overflows a cell, and leave out a speaker's notes.
_LOSES_TEXT_IN_PRINT = {
    Format.XLS: Format.XLSX,
    Format.XLSB: Format.XLSX,
    Format.ODS: Format.XLSX,
    Format.FODS: Format.XLSX,
    Format.EXCEL_XML: Format.XLSX,
    Format.PPT: Format.PPTX,
    Format.FODP: Format.PPTX,
    Format.ODP: Format.PPTX,
}
_ENCRYPTED = "the Office file is encrypted, and pdfcore cannot decrypt it; save it without its password"


def read_office(data: bytes, kind: Format, budget: Budget, paged: bool) -> FileContent:
    if paged or kind not in NATIVE:
        target = Format.PDF if paged else _LOSES_TEXT_IN_PRINT.get(kind, Format.PDF)
        data, kind = _convert(data, kind, target, budget), target
    if kind is Format.PDF:
        return FileContent(pdf=data)
    with reading(f"the {kind.name} file"):
        archive = Archive(io.BytesIO(data), budget)
        return NATIVE[kind](archive)._replace(read_part=archive.read)


def _convert(data: bytes, kind: Format, target: Format, budget: Budget) -> bytes:
    from pdfcore.formats import libreoffice

    data = data.removeprefix(codecs.BOM_UTF8).lstrip()  # or else LibreOffice shows an RTF's markup as its text
    if kind in FLAT_XML:
        data = _checked_xml(data)
    elif kind not in (*COMPOUND, Format.RTF):
        _check_package(Archive(io.BytesIO(data), budget))
    try:
        return libreoffice.convert(data, kind, target, budget)
    except FormatError:
        # Checked only after a failure: a merely protected workbook is encrypted with a password that LibreOffice knows.
        if kind in COMPOUND and _is_encrypted(data, kind):
            raise PasswordError(_ENCRYPTED) from None
        raise


def _checked_xml(data: bytes) -> bytes:
    """Checks a flat XML file, and recodes UTF-16 as UTF-8.

    LibreOffice garbles an XML Spreadsheet in UTF-16, and makes an empty workbook of a damaged one.
    """
    if data.startswith(UTF16_MARKS):
        data = re.sub(r"\A<\?xml\s[^>]*>", "", data.decode("utf-16", "replace")).encode()
    xmltree.check(data)
    return data


def _check_package(archive: Archive) -> None:
    """Refuses a package that is encrypted or declares XML entities, and charges all its parts to the budget.

    LibreOffice knows nothing of the budget, so all that it might unpack is charged first.
    """
    manifest = "META-INF/manifest.xml"
    if manifest in archive and b"encryption-data" in archive.read(manifest):
        raise PasswordError(_ENCRYPTED)
    for member in archive.members():
        xmltree.refuse_entities(member.read())


def _is_encrypted(data: bytes, kind: Format) -> bool:
    root = open_compound(io.BytesIO(data))
    with reading(f"the {kind.name} file"):
        if kind is Format.DOC:  # [MS-DOC] 2.5.2, fEncrypted
            return bool(root.read("WordDocument")[11] & 1)
        if kind is Format.PPT:  # [MS-PPT] 2.3.2, headerToken
            return root.read("Current User")[12:16] == struct.pack("<I", 0xF3D1C4DF)
        book = root.read("Workbook") or root.read("Book")  # [MS-XLS] 2.4.117: FilePass follows BOF and WriteProtect
        after_start = book[4 + struct.unpack_from("<H", book, 2)[0] :][:6]
        return after_start.removeprefix(b"\x86\0\0\0").startswith(b"\x2f\0")


def refuse_compound(data: bytes) -> None:
    """Raises the error that says why a compound file of no known format cannot be read."""
    if "EncryptedPackage" in open_compound(io.BytesIO(data)):
        raise PasswordError(_ENCRYPTED)
    raise FormatError("it is a compound file of a program whose format pdfcore does not read")
