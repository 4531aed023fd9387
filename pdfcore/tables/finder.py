"""Finds the tables of a page."""

from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.geometry import BBox
from pdfcore.limits import Deadline
from pdfcore.records import Word
from pdfcore.tables.bounds import corrected_box
from pdfcore.tables.checks import is_contents, is_table
from pdfcore.tables.grid import Grid, lay_out
from pdfcore.tables.model import Cell, Table
from pdfcore.tables.regions import Region, aligned_regions, marked_regions, rules_in
from pdfcore.tables.settings import DEFAULT_SETTINGS, TableSettings
from pdfcore.tables.sheet import PREFIX, Phrase, Sheet, into_lines

if TYPE_CHECKING:
    from pdfcore.document import Document

FEWEST_SEGMENTS = 2
MOST_CORRECTIONS = 2  # of a table's bounds: sideways, and then up and down
PARAGRAPH_STEP = 1.9  # ems between baselines, that part the paragraphs of a cell


class FoundTable(NamedTuple):
    """A table, and the page's text that went into it."""

    table: Table
    segments: list[int]
    """Each is wholly in this table, and in no other."""
    angle: int
    font_size: float
    phrases: list[list[Phrase]]
    """For each of the table's cells."""

    def cell_words(self, data: PageData, index: int) -> list[Word]:
        """The words of ``table.cells[index]``, in the order of its text."""
        return [
            word
            for phrase in self.phrases[index]
            for word in data.words([phrase.segment], Word)[phrase.first : phrase.end]
        ]


def find_tables(
    data: PageData,
    deadline: Deadline,
    settings: TableSettings = DEFAULT_SETTINGS,
    document: "Document | None" = None,
) -> list[FoundTable]:
    """The tables of a page that was read with its words and shapes, from the top.

    With `document`, its structure tree is consulted where the page leaves doubt."""
    found: list[FoundTable] = []
    taken: set[int] = set()
    for _, angle, first, end in sorted(data.directions(), reverse=True):
        if angle % 90 == 0 and end - first >= FEWEST_SEGMENTS:
            found += _Search(Sheet(data, angle, settings, deadline, taken), range(first, end)).run()
    return found


class _Search:
    def __init__(self, sheet: Sheet, own: range) -> None:
        self._sheet = sheet
        self._own = own
        self._groups = sheet.rule_groups()
        self._found: list[tuple[BBox, FoundTable]] = []

    def run(self) -> list[FoundTable]:
        sheet, settings = self._sheet, self._sheet.settings
        if self._groups:
            regions = marked_regions(sheet, self._groups)
            for index, region in enumerate(regions):
                self._try(region, regions[index + 1 :])
        if not settings.horizontal_strategy.startswith("lines"):
            for region in aligned_regions(sheet, sheet.free(list(self._own)), self._groups):
                self._try(region, [])
        return [table for _, table in sorted(self._found, key=lambda pair: (pair[0].y0, pair[0].x0))]

    def _try(self, region: Region, later: list[Region]) -> bool:
        sheet = self._sheet
        grid, segments = self._lay_out(region)
        if not grid or not is_table(sheet, region, grid):
            return False
        if sheet.settings.horizontal_strategy == "auto":
            others = [other.box for other in later if not other.box.overlap(region.box)]
            for _ in range(MOST_CORRECTIONS):
                if (box := corrected_box(sheet, region, grid, others)) == grid.box:
                    break
                horizontals, verticals = rules_in(box, self._groups)
                region = region._replace(
                    box=box, horizontals=horizontals, verticals=verticals if region.is_marked else []
                )
                better, its_segments = self._lay_out(region)
                if not better:
                    break
                grid, segments = better, its_segments
        sheet.taken.update(segments)
        self._found.append((grid.box, _finish(sheet, grid, segments)))
        return True

    def _lay_out(self, region: Region) -> tuple[Grid | None, list[int]]:
        sheet = self._sheet
        sheet.deadline.check()
        segments = sheet.within(region.box)
        is_own = 2 * sum([segment in self._own for segment in segments]) >= len(segments)
        if len(segments) < FEWEST_SEGMENTS or not is_own or not sheet.taken.isdisjoint(segments):
            return None, segments
        phrases = sheet.phrases(segments)
        return None if is_contents(into_lines(phrases)) else lay_out(sheet, region, phrases), segments


def _finish(sheet: Sheet, grid: Grid, segments: list[int]) -> FoundTable:
    xs, ys = ([round(place, 3) for place in places] for places in (grid.xs, grid.ys))
    page_number = sheet.data.page_number
    cells = []
    size = 0.0
    for area in grid.cells:
        text = ""
        if area.phrases:
            size = area.phrases[0].size
            text = area.phrases[0].text if len(area.phrases) == 1 else _join(area.phrases)
        box = sheet.to_page(xs[area.first], ys[area.top], xs[area.last + 1], ys[area.bottom + 1])
        rowspan, colspan = area.bottom - area.top + 1, area.last - area.first + 1
        cells.append(Cell(text, area.top, area.first, rowspan, colspan, box, page_number))
    box = sheet.to_page(xs[0], ys[0], xs[-1], ys[-1])
    table = Table(tuple(cells), len(ys) - 1, len(xs) - 1, grid.header_rows, box, page_number)
    return FoundTable(table, segments, sheet.angle, size, [area.phrases for area in grid.cells])


def _join(phrases: list[Phrase]) -> str:
    """Also puts the phrases in the order of the text."""
    lines = into_lines(phrases)
    phrases[:] = [phrase for line in lines for phrase in line]
    text = ""
    above = None
    for line in lines:
        if above:
            is_apart = line[0].baseline - above.baseline > PARAGRAPH_STEP * above.size or line[0].kind == PREFIX
            text += "\n\n" if is_apart else "\n"
        text += " ".join([phrase.text for phrase in line])
        above = line[0]
    return text
