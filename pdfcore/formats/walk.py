"""Walks a file and the files inside it under one budget."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from pdfcore.catalog.records import Attachment
from pdfcore.document import open_document
from pdfcore.errors import FormatError, LimitError, PdfError, PdfWarning
from pdfcore.formats.archive import Archive
from pdfcore.formats.budget import Budget, reading
from pdfcore.formats.content import FileContent, Member, paragraphs
from pdfcore.formats.decoding import decode
from pdfcore.formats.detect import Format, sniff
from pdfcore.formats.embedded import embedded_files
from pdfcore.formats.html import html_blocks
from pdfcore.formats.mail.mime import read_mail
from pdfcore.formats.mail.outlook import read_outlook
from pdfcore.formats.office import OFFICE, read_office, refuse_compound
from pdfcore.ocr.unread import CODE as NEEDS_OCR

T = TypeVar("T")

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


class File(NamedTuple, Generic[T]):
    """A file that the walk came to."""

    name: str
    format: Format
    value: T | None
    """What the walk's reader made of it."""
    error: PdfError | None
    children: "list[File[T]]"


class Walk(NamedTuple, Generic[T]):
    """How to walk. `read` takes each file's content; a picture comes in the place of a PDF."""

    read: Callable[[FileContent], T]
    budget: Budget
    password: str | bytes | None = None
    paged: bool = False
    """Whether Office files are laid out on pages by LibreOffice."""
    with_pictures: bool = False
    """Whether pictures are read, which takes OCR."""
    with_shown: bool = True
    """Whether to visit files whose content the outer one shows already."""
    with_embedded: bool = True
    """Whether to visit the files in Office files."""

    def by_page(self, kind: Format) -> "Walk[T]":
        """The walk for a caller who asks for some pages of a file. Of an Office file, those are its own."""
        if kind not in OFFICE:
            return self
        return self._replace(paged=self.paged or kind is Format.DOCX, with_embedded=False)

    def visit(self, member: Member, depth: int = 0) -> File[T]:
        kind, value, failure = Format.UNKNOWN, None, None
        try:
            if depth:
                self.budget.admit_file(depth)
            data = member.read()
            if not (data or depth):
                raise FormatError("the file is empty")
            kind = sniff(data)
        except PdfError as error:
            return File(member.name, kind, None, error, [])
        content = FileContent()
        try:
            content = self._open(data, kind, member, depth)
            value = self.read(content)
        except PdfError as error:
            failure = error

        # An Office file whose own text cannot be read may still hold files that can.
        children = []
        try:
            with reading(f"the {kind.name} file"):
                for inner in self._members(data, kind, content):
                    if self.with_shown or not inner.is_shown:
                        children.append(self.visit(inner, depth + 1))
                        if _ends_the_walk(children[-1].error):
                            break
        except PdfError as error:
            failure = failure or error
        return File(member.name, kind, value, failure, children)

    def _open(self, data: bytes, kind: Format, member: Member, depth: int) -> FileContent:
        if kind is Format.PDF or (kind.is_image and self.with_pictures):
            return FileContent(pdf=data)
        if kind in OFFICE:
            return read_office(data, kind, self.budget, self.paged)
        if kind is Format.ZIP:
            return FileContent(page_count=0, members=Archive(io.BytesIO(data), self.budget, self.password).members())
        if kind in (Format.EML, Format.MSG, Format.HTML, Format.TEXT):
            content = self._open_text(data, kind, member.charset)
            if any("\ufffd" in block.text for block in content.blocks):
                lost = PdfWarning("undecoded_text", _UNDECODED, lost=True)
                return content._replace(warnings=[*content.warnings, lost])
            return content
        if kind is Format.OLE:
            refuse_compound(data)
        if kind.is_image:
            # Inside another file it is most often a logo. Given by itself, it is all that was asked for.
            unread = PdfWarning(NEEDS_OCR, "it is a picture, so its text needs OCR", lost=not depth)
            return FileContent(page_count=0, warnings=[unread])
        if not data or data.startswith(_FINDER_FILES):
            return FileContent(page_count=0)
        if known := next((name for name, mark in _UNREAD.items() if re.match(mark, data)), None):
            raise FormatError(f"it is {known}, which pdfcore does not read")
        raise FormatError("its format is not one that pdfcore reads")

    def _open_text(self, data: bytes, kind: Format, charset: str | None) -> FileContent:
        if kind is Format.EML:
            return read_mail(data, self.budget)
        if kind is Format.MSG:
            return read_outlook(data, self.budget)
        if kind is Format.HTML:
            return FileContent(html_blocks(decode(data, charset), self.budget))
        self.budget.check_records(data.count(b"\n"), "the text")
        return FileContent(paragraphs(decode(data, charset)))

    def _members(self, data: bytes, kind: Format, content: FileContent) -> Iterator[Member]:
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


def _ends_the_walk(error: PdfError | None) -> bool:
    """One node stands for all the files that are left, of which there may be millions."""
    return isinstance(error, LimitError) and error.limit in ("max_files", "timeout")
