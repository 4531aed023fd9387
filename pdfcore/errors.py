"""What can go wrong, and what is said when a document is read in spite of damage."""

from typing import NamedTuple


class PdfError(Exception):
    """The base of pdfcore's own errors. A file that cannot be opened or read raises :class:`OSError`."""


class FormatError(PdfError):
    """The input is empty, of another kind, or damaged beyond repair."""


class PasswordError(PdfError):
    """The document needs a password, or the one given is wrong."""


class LimitError(PdfError):
    """The work passed one of the :class:`Limits`; ``limit`` is that field's name."""

    def __init__(self, message: str, limit: str = "") -> None:
        super().__init__(message)
        self.limit = limit


def is_timeout(error: BaseException) -> bool:
    return isinstance(error, LimitError) and error.limit == "timeout"


class MissingDependencyError(PdfError):
    """An optional feature needs an extra or a program, which the message names."""


class OcrError(PdfError):
    """An OCR engine failed on a picture. A conversion reports it on the page, and goes on."""


class WorkerError(PdfError):
    """The process that was converting the document died."""


class ClosedError(PdfError, ValueError):
    """The document was closed. Like any use of a closed file, this is also a :class:`ValueError`."""


class NeedsOcrWarning(UserWarning):
    """Issued through :mod:`warnings` when a function that returns bare text has met pages that only OCR can read."""


class LostContentWarning(UserWarning):
    """Issued through :mod:`warnings` when a function that returns bare text had to leave content out."""


class PdfWarning(NamedTuple):
    """A repair or a loss."""

    code: str
    """A stable identifier, such as ``unmapped_glyphs``."""
    message: str
    page_number: int | None = None
    """``None`` for the document as a whole."""
    lost: bool = False
    """Whether content is missing from the result."""
