"""Opens a source and tells its format. Every entry point does so here, once."""

import io
import os
from typing import TYPE_CHECKING, BinaryIO, Self, TypeAlias

from pdfcore._cached import cached
from pdfcore._native.handle import Handle
from pdfcore._platform import read_at
from pdfcore.document import Document
from pdfcore.errors import FormatError
from pdfcore.limits import Deadline, Limits, OutputBudget, checked_limits
from pdfcore.sources import PositionedFile, Source, file_stamp, open_source, source_name

if TYPE_CHECKING:
    from pdfcore.formats.detect import Format

AnySource: TypeAlias = Source | Document

_PDF_HEADER = b"%PDF-"


def name_of(source: AnySource) -> str | None:
    """The path behind a source, if it has one."""
    return source._handle.name if isinstance(source, Document) else source_name(source)


class Input:
    """An open source, with the password and limits to read it by. It loads no other format's code for a PDF.

    An open `Document` lends its bytes, its password and, unless others are given, its limits. It is left as it was,
    so the job has a timeout and warnings of its own, and gives the same result as for the file.

    `name` is for bytes that came from a named place. For a file inside another,
    `format` and `deadline` are those that the walk has already.
    """

    def __init__(
        self,
        source: AnySource,
        password: str | bytes | None = None,
        limits: Limits | None = None,
        *,
        name: str | None = None,
        format: "Format | None" = None,
        deadline: Deadline | None = None,
    ) -> None:
        self.name = name or name_of(source)
        self._document: Document | None = None
        if deadline:
            self.deadline = deadline
        self._is_pdf = self._engine_has_file = False
        if isinstance(source, Document):
            handle = source._handle
            self.password, self.limits = handle.password, checked_limits(limits or handle.limits)
            self._data, self._is_pdf = handle.share_source(handle.deadline()), True
        else:
            self.password, self.limits = password, checked_limits(limits)
            self._data = open_source(source)
        if format is not None:
            self.format = format
        self._is_pdf = self._is_pdf or self._head(len(_PDF_HEADER)) == _PDF_HEADER

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._document is not None:
            self._document.close()
        if not (self._engine_has_file or isinstance(self._data, bytes)):
            self._data.close()

    def _head(self, size: int) -> bytes:
        return self._data[:size] if isinstance(self._data, bytes) else read_at(self._data.fileno(), size, 0)

    def file(self) -> BinaryIO:
        """A view of the content from its start. Closing it leaves the input open."""
        if isinstance(self._data, bytes):
            return io.BytesIO(self._data)
        return io.BufferedReader(PositionedFile(self._data))

    def read(self) -> bytes:
        return self._data if isinstance(self._data, bytes) else PositionedFile(self._data).readall()

    def digest(self) -> str:
        import hashlib

        if isinstance(self._data, bytes):
            return hashlib.sha256(self._data).hexdigest()
        return hashlib.file_digest(PositionedFile(self._data), "sha256").hexdigest()

    def stamp(self) -> str | None:
        """A value that changes when the file does; None for bytes, which cannot."""
        return None if isinstance(self._data, bytes) else file_stamp(os.fstat(self._data.fileno()))

    @cached
    def deadline(self) -> Deadline:
        """The end of the whole job's time, which starts when the content is first read."""
        return Deadline(self.limits.timeout)

    def output_budget(self) -> OutputBudget:
        return OutputBudget(self.limits, self.deadline)

    @cached
    def format(self) -> "Format":
        from pdfcore.formats.detect import Format, sniff_file

        return Format.PDF if self._is_pdf else sniff_file(self.file())

    @property
    def claims_to_be_pdf(self) -> bool:
        return self._is_pdf or (self.name or "").lower().endswith(".pdf")

    @property
    def has_pages(self) -> bool:
        """Whether `document` reads it. All else is read by its format, with the files inside it.

        A file of unknown format goes to the engine, which repairs a PDF that has lost its header and explains what it
        cannot. So does text that is named .pdf: that is a damaged PDF or a server's error page, and no content.
        """
        if self._is_pdf:
            return True
        from pdfcore.formats.detect import Format

        if self.format in (Format.TEXT, Format.HTML):
            return self.claims_to_be_pdf
        return self.format.is_image or self.format in (Format.PDF, Format.UNKNOWN)

    def document(self, *, pictures: bool = True) -> Document:
        """The PDF, or a picture as one. The timeout starts with the first call, and covers all that is done with it."""
        if self._document is None:
            self._document = self._open_document(pictures, self.deadline)
        return self._document

    def _open_document(self, pictures: bool, deadline: Deadline) -> Document:
        if not self._is_pdf and self.format.is_image and pictures:  # sniffs now, as a failed engine closes the file
            from pdfcore.formats.pictures import open_picture

            with self.file() as file:
                return open_picture(file, self.name, self.limits, deadline)
        self._engine_has_file = True  # it closes the file once no call is using it
        try:
            return Document(Handle(self._data, self.name, self.password, self.limits, deadline))
        except FormatError as error:
            if other := self.other_format:
                advice = "extract reads" if self.has_pages else "convert and extract read"
                error.args = (f"{error}. It is {other.name}, which {advice}",)
            raise

    @property
    def other_format(self) -> "Format | None":
        """The format, if it is one that explains why the engine cannot open the file."""
        from pdfcore.formats.detect import Format

        return None if self.format in (Format.PDF, Format.TEXT, Format.UNKNOWN, Format.OLE) else self.format
