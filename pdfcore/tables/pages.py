"""Reads pages for their tables."""

from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.limits import Deadline
from pdfcore.tables.finder import FoundTable, find_tables
from pdfcore.tables.model import Table
from pdfcore.tables.settings import DEFAULT_SETTINGS, TableSettings

if TYPE_CHECKING:
    from pdfcore.page import Page


class PageTables(NamedTuple):
    data: PageData
    found: list[FoundTable]

    @property
    def tables(self) -> list[Table]:
        return [found.table for found in self.found]


def read_tables(page: "Page", settings: TableSettings | None, deadline: Deadline) -> PageTables:
    if settings is None:
        settings = DEFAULT_SETTINGS
    else:
        settings.validate()
    parts = content.WORDS | content.SHAPES
    data = page.document._reader.read(page.page_number, parts, deadline, DEFAULT_PARAMS.word_margin)
    return PageTables(data, find_tables(data, deadline, settings, page.document))
