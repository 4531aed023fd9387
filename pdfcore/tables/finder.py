"""Finds the tables of a page."""

from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.geometry import BBox
from pdfcore.limits import Deadline
from pdfcore.records import Word
from pdfcore.tables.checks import is_table
from pdfcore.tables.grid import Grid, lay_out
from pdfcore.tables.model import Cell, Table
from pdfcore.tables.regions import Region, aligned_runs, marked_regions, rules_in
from pdfcore.tables.settings import DEFAULT_SETTINGS, TableSettings
from pdfcore.tables.sheet import PREFIX, Phrase, RuleGroup, Sheet, into_lines

if TYPE_CHECKING:
    from pdfcore.document import Document

FEWEST_SEGMENTS = 2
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
        self._found: list[tuple[BBox, FoundTable]] = []

    def run(self) -> list[FoundTable]:
        sheet = self._sheet
        groups = sheet.rule_groups()
        if groups:
            self._try_marked(groups)
        if sheet.settings.vertical_strategy in ("auto", "text"):
            for run in aligned_runs(sheet, sheet.free(list(self._own))):
                x0, y0, x1, y1 = run.box
                box = BBox(x0, y0 - run.size / 4, x1, y1 + run.size / 4)
                self._try(Region(box, rules_in(box, groups)[0], [], False))
        return [table for _, table in sorted(self._found, key=lambda pair: (pair[0].y0, pair[0].x0))]

    def _try_marked(self, groups: list[RuleGroup]) -> None:
        for region in marked_regions(self._sheet, groups, True):
            self._try(region)

    def _try(self, region: Region) -> bool:
        sheet = self._sheet
        sheet.deadline.check()
        segments = sheet.within(region.box)
        if len(segments) < FEWEST_SEGMENTS or not sheet.taken.isdisjoint(segments):
            return False
        if 2 * sum(segment in self._own for segment in segments) < len(segments):
            return False
        grid = lay_out(sheet, region, sheet.phrases(segments))
        if not grid or not is_table(sheet, grid, region.is_marked):
            return False
        sheet.taken.update(segments)
        self._found.append((grid.box, _finish(sheet, grid, segments)))
        return True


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
