"""Reads pages for their tables."""

from typing import TYPE_CHECKING

from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.limits import Deadline
from pdfcore.tables.finder import FoundTable, find_tables
from pdfcore.tables.joining import PageParts, page_parts
from pdfcore.tables.settings import DEFAULT_SETTINGS, TableSettings

if TYPE_CHECKING:
    from pdfcore.page import Page


def read_tables(page: "Page", settings: TableSettings | None, deadline: Deadline) -> tuple[PageData, list[FoundTable]]:
    if settings is None:
        settings = DEFAULT_SETTINGS
    elif isinstance(settings, TableSettings):
        settings.validate()
    else:
        raise TypeError(f"settings must be a TableSettings, not {type(settings).__name__}: try TableSettings(**fields)")
    parts = content.WORDS | content.SHAPES
    data = page.document._reader.read(page.page_number, parts, deadline, DEFAULT_PARAMS.word_margin)
    return data, find_tables(data, deadline, settings, page.document)


def read_parts(page: "Page", settings: TableSettings | None, deadline: Deadline) -> PageParts:
    return page_parts(*read_tables(page, settings, deadline))
