"""Hands a file to the reader of its format."""

import io
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pdfcore.catalog.records import Attachment
from pdfcore.document import open_document
from pdfcore.errors import FormatError, LimitError, PdfWarning
from pdfcore.formats.archive import Archive
from pdfcore.formats.budget import Budget
from pdfcore.formats.content import FileContent, Member, paragraphs
from pdfcore.formats.decoding import decode
from pdfcore.formats.detect import Format
from pdfcore.formats.embedded import embedded_files
from pdfcore.formats.hidden import with_hidden_last
from pdfcore.formats.html.parser import html_blocks
from pdfcore.formats.mail.mime import read_mail
from pdfcore.formats.mail.outlook import read_outlook
from pdfcore.formats.office import OFFICE, read_office, refuse_compound
from pdfcore.ocr.unread import NEEDS_OCR

# macOS adds these to archives: AppleDouble files and the Finder's view settings. They hold no text.
_FINDER_FILES = (b"\0\x05\x16\x07", b"\0\0\0\x01Bud1")
# Formats that are not read, but are common enough for the error to name them.
_UNREAD = {
    "a 7z archive": rb"7z\xbc\xaf",
    "a RAR archive": rb"Rar!\x1a",
    "a tar archive": rb"(?s).{257}ustar",
    "compressed with gzip": rb"\x1f\x8b",
    "an Office file saved as one XML package (Flat OPC)": rb"(?s).{,999}/office/2006/xmlPackage",
    "Outlook's winmail.dat (TNEF)": rb"\x78\x9f\x3e\x22",
}
_UNDECODED = "some characters come as U+FFFD: the text is not in the encoding that it declares, or was damaged before"


class FileReader(NamedTuple):
    """Reads a file's own content, and lists the files inside it."""

    budget: Budget
    password: str | bytes | None = None
    paged: bool = False
    """Whether Office files are laid out on pages by LibreOffice."""
    with_pictures: bool = False
    """Whether pictures are read, which takes OCR. A picture then comes in the place of a PDF."""
    with_embedded: bool = True
    """Whether the files inside Office files are listed."""

    def read(self, data: bytes, kind: Format, charset: str | None, is_outermost: bool) -> FileContent:
        if kind is Format.PDF or (kind.is_image and self.with_pictures):
            return FileContent(pdf=data)
        if kind in OFFICE:
            return with_hidden_last(read_office(data, kind, self.budget, self.paged))
        if kind is Format.ZIP:
            return FileContent(page_count=0, members=Archive(io.BytesIO(data), self.budget, self.password).members())
        if kind in (Format.EML, Format.MSG, Format.HTML, Format.TEXT):
            content = with_hidden_last(self._read_text(data, kind, charset))
            if any("\ufffd" in block.text for block in content.blocks):
                lost = PdfWarning("undecoded_text", _UNDECODED, lost=True)
                return content._replace(warnings=[*content.warnings, lost])
            return content
        if kind is Format.OLE:
            refuse_compound(data)
        if kind.is_image:
            # Inside another file it is most often a logo. Given by itself, it is all that was asked for.
            unread = PdfWarning(NEEDS_OCR, "it is a picture, so its text needs OCR", lost=is_outermost)
            return FileContent(page_count=0, warnings=[unread])
        if not data or data.startswith(_FINDER_FILES):
            return FileContent(page_count=0)
        if known := next((name for name, mark in _UNREAD.items() if re.match(mark, data)), None):
            raise FormatError(f"it is {known}, which pdfcore does not read")
        raise FormatError("its format is not one that pdfcore reads")

    def _read_text(self, data: bytes, kind: Format, charset: str | None) -> FileContent:
        if kind is Format.EML:
            return read_mail(data, self.budget)
        if kind is Format.MSG:
            return read_outlook(data, self.budget)
        if kind is Format.HTML:
            return FileContent(html_blocks(decode(data, charset), self.budget))
        self.budget.check_records(data.count(b"\n"), "the text")
        return FileContent(paragraphs(decode(data, charset)))

    def members(self, data: bytes, kind: Format, content: FileContent) -> Iterator[Member]:
        if kind is Format.PDF:
            # One attachment cannot decode to more than is left; the engine stops it while it inflates.
            most = min(self.budget.bytes_left, self.budget.limits.max_decoded_bytes)
            limits = self.budget.limits._replace(max_decoded_bytes=most)
            with open_document(data, self.password, limits, self.budget.deadline) as document:
                yield from (Member(entry.name, partial(self._attached, entry)) for entry in document.attachments)
        elif kind in OFFICE and self.with_embedded:
            yield from embedded_files(data, kind, self.budget, self.with_pictures and not self.paged)
        else:
            yield from content.members

    def _attached(self, attachment: Attachment) -> bytes:
        try:
            return self.budget.take(attachment.data)
        except LimitError as error:
            raise self.budget.overflow() if error.limit == "max_decoded_bytes" else error from None
