"""Finds the tables of a page. The code that lays them out loads only once a page has a candidate."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.layout.line_numbers import find_line_numbers, items_of
from pdfcore.layout.params import DEFAULT_SETTINGS, TableSettings
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.regions import grids_among
from pdfcore.layout.tables.strips import likely_strips
from pdfcore.layout.tables.upright_page import Phrase, UprightPage
from pdfcore.limits import Deadline

if TYPE_CHECKING:
    from pdfcore.layout.tables.search import Search
    from pdfcore.table import Table

FEWEST_SEGMENTS = 2
MOST_SEGMENTS = 15_000  # ten times those of a dense page of statistics; the search takes a second for so many


class FoundTable(NamedTuple):
    """A table, and the page's text that went into it."""

    table: "Table"
    segments: list[int]
    """The table's segments, including its typed rules, which are in no cell. No segment is in two tables."""
    angle: int
    font_size: float
    phrases: list[tuple[Phrase, ...]]
    """The phrases of each of the table's cells."""


def find_tables(
    data: PageData,
    deadline: Deadline,
    settings: TableSettings = DEFAULT_SETTINGS,
    source: PageSource | None = None,
    *,
    keeps_all_text: bool = False,
    apart: Iterable[int] | None = None,
) -> list[FoundTable]:
    """Returns the tables of a page that was read with its words and shapes, from the top.

    With `source`, its structure tree is consulted where the page leaves doubt. The user's own lines cut off the words
    of a segment that lie outside them; with `keeps_all_text` those words go to the nearest cell instead.
    The items `apart`, by default the page's line numbers, are in no table.
    """
    taken = items_of(find_line_numbers(data)) if apart is None else set(apart)
    if "explicit" in (settings.vertical_strategy, settings.horizontal_strategy):
        return _follow_user(UprightPage(data, 0, settings, deadline, set()), source, keeps_all_text)
    if data.segment_count > MOST_SEGMENTS:
        if source is not None:
            message = f"the text is in more than {MOST_SEGMENTS} pieces, so no tables were looked for"
            source.warn("tables_skipped", message, data.page_number)
        return []
    found: list[FoundTable] = []
    for _, angle, first, end in sorted(data.directions(), reverse=True):
        if angle % 90 == 0 and end - first >= FEWEST_SEGMENTS:
            found += _follow_page(UprightPage(data, angle, settings, deadline, taken), range(first, end), source)
    return found


@cache
def _search_class() -> "type[Search]":
    from pdfcore.layout.tables.search import Search

    return Search


def _follow_page(page: UprightPage, own: range, source: PageSource | None) -> list[FoundTable]:
    """Returns the tables among `own`, the segments that read upright on `page`."""
    groups = page.rule_groups()
    grids = grids_among(groups) if groups else []
    strips = likely_strips(page, own, groups)
    first = next(strips, None)
    settings = page.settings
    is_tagged = (
        source is not None and source.may_have_table_tags() and settings.is_automatic and page.data.has_marked_text()
    )
    if not (first or grids or is_tagged or settings.vertical_strategy == "text"):
        return []
    search = _search_class()(page, own, groups)
    search.follow_page(chain([first], strips) if first else (), grids)
    if source and is_tagged:
        search.follow_tags(source)
    return list(map(FoundTable._make, search.tables(source, keeps_overhang=True)))


def _follow_user(page: UprightPage, source: PageSource | None, keeps_overhang: bool) -> list[FoundTable]:
    """Returns the tables that the user's explicit lines make."""
    search = _search_class()(page, range(page.data.body_count), page.rule_groups())
    search.follow_user(
        [page.from_page(box) for one in find_tables(page.data, page.deadline) if (box := one.table.bbox)]
    )
    return list(map(FoundTable._make, search.tables(source, keeps_overhang)))
