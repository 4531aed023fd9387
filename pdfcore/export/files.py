"""What `extract` and `convert` share when they walk files inside files."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from pdfcore.errors import LimitError, PdfWarning
from pdfcore.formats.budget import Budget
from pdfcore.formats.content import Member
from pdfcore.formats.walk import File
from pdfcore.limits import Limits
from pdfcore.sources import Source, read_whole, source_name

T = TypeVar("T")


def outermost(source: Source) -> Member:
    data = read_whole(source)
    return Member(os.path.basename(source_name(source) or ""), lambda: data)


@contextmanager
def time_left(budget: Budget) -> Iterator[Limits]:
    """The limits for a job on one PDF of the walk."""
    try:
        yield budget.limits._replace(timeout=budget.deadline.remaining())
    except LimitError as error:
        if error.limit == "timeout":
            raise budget.deadline.error() from None
        raise


def flatten(file: File[T], path: str = "") -> Iterator[tuple[str, File[T]]]:
    """Each file with the names that lead to it. The outermost has none."""
    yield path, file
    for child in file.children:
        yield from flatten(child, f"{path} > {child.name}" if path else child.name or "(no name)")


def losses(root: File[T], source: Source) -> list[PdfWarning]:
    """For a job that gives one result: a warning for each inner file that failed.

    Raises the error of the outermost file if that gave nothing, and a timeout wherever it struck.
    """
    found = []
    for path, file in flatten(root):
        if (error := file.error) is None:
            continue
        if (file is root and file.value is None) or (isinstance(error, LimitError) and error.limit == "timeout"):
            if name := source_name(source):
                error.args = (f"{name}: {error}",)
            raise error
        found += named(path, [PdfWarning("unread_file", str(error), lost=True)])
    return found


def in_walk(found: Iterable[PdfWarning]) -> list[PdfWarning]:
    """Those of a PDF's warnings that hold in a walk, which does read the files of a portfolio."""
    return [warning for warning in found if warning.code != "portfolio"]


def named(path: str, found: Iterable[PdfWarning]) -> list[PdfWarning]:
    return [warning._replace(message=f"{path}: {warning.message}") if path else warning for warning in found]


def shift(found: Iterable[PdfWarning], pages: int) -> list[PdfWarning]:
    """For a file whose pages follow those of others."""
    return [each if each.page_number is None else each._replace(page_number=each.page_number + pages) for each in found]


def select(items: Sequence[T], pages: Iterable[int] | None) -> list[T]:
    if pages is None:
        return list(items)
    numbers = list(pages)
    for number in numbers:
        if not -len(items) <= number < len(items):
            raise IndexError(f"there is no page with index {number}: the document has {len(items)}, counted from 0")
    return [items[number] for number in numbers]
