"""What one job asks of a source: which pages, in what detail, and with which options."""

from collections.abc import Callable, Iterable, Sequence
from operator import index
from typing import Literal, NamedTuple, TypeAlias

from pdfcore.document import page_index
from pdfcore.pipeline.options import Options

Detail = Literal["text", "aligned_text", "blocks", "words"]
"""Plain text; text that stays where it stands; blocks; or blocks with the boxes of their words, and the metadata."""

PageChoice: TypeAlias = Iterable[int] | Callable[[int], Iterable[int]] | None
"""Indexes, a function that makes them from the number of pages, or None for all pages."""


class Request(NamedTuple):
    detail: Detail
    options: Options
    pages: PageChoice = None

    @property
    def is_plain_text(self) -> bool:
        return self.detail in ("text", "aligned_text")


def select_pages(choice: PageChoice, page_count: int) -> Sequence[int]:
    """The chosen indexes, in the caller's order. Negative ones count from the end."""
    if choice is None:
        return range(page_count)
    return [page_index(each, page_count) for each in (choice(page_count) if callable(choice) else choice)]


def reusable(choice: PageChoice) -> PageChoice:
    """The same choice in a form that can be gone over again, hashed and pickled."""
    return choice if choice is None or callable(choice) else list(map(index, choice))
