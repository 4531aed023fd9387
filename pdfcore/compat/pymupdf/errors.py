"""PyMuPDF's errors, and those for what this layer refuses."""

import builtins
from collections.abc import Callable
from typing import NoReturn, TypeVar

from pdfcore.errors import FormatError, PdfError

T = TypeVar("T", bound=type)


class FileDataError(FormatError, RuntimeError):
    """The input is no PDF, or is damaged beyond repair."""


class EmptyFileError(FileDataError):
    """The input has no bytes."""


class FileNotFoundError(builtins.FileNotFoundError, RuntimeError):
    """There is no such file."""


class UnsupportedError(PdfError, NotImplementedError):
    """PyMuPDF has this call or argument, and this layer does not."""


class ReadOnlyError(UnsupportedError):
    """The call would write or edit a PDF."""


def unsupported(what: str) -> UnsupportedError:
    return UnsupportedError(f"pdfcore's PyMuPDF layer does not support {what}")


def read_only(what: str) -> ReadOnlyError:
    return ReadOnlyError(f"{what} writes or edits, and pdfcore only reads")


def refusal(name: str, error: Callable[[str], UnsupportedError]) -> Callable[..., NoReturn]:
    """A function that takes any arguments, and raises."""

    def refuse(*arguments: object, **options: object) -> NoReturn:
        raise error(f"{name}()")

    return refuse


def refusing(edits: str = "", others: str = "") -> Callable[[T], T]:
    """Gives a class PyMuPDF's methods of these names, each of which says why it fails, as no AttributeError would."""

    def decorate(cls: T) -> T:
        for names, error in (edits, read_only), (others, unsupported):
            for name in names.split():
                setattr(cls, name, refusal(f"{cls.__name__}.{name}", error))
        return cls

    return decorate
