"""Gives the cells of a table their styles and links."""

from functools import partial

from pdfcore._native._objects import PageData, count_styles, style_cells
from pdfcore.geometry import BBox
from pdfcore.layout.lines import BOLD, CODE, CROSS_COLUMN_SHIFT, ITALIC, RUN_FLAGS
from pdfcore.layout.links import LinkMap, linked_runs
from pdfcore.layout.tables.upright_page import HAS_LEADER, MIXED, Phrase
from pdfcore.limits import Deadline
from pdfcore.records import Word
from pdfcore.runs import Run, text_of
from pdfcore.table import Cell, with_runs

PARAGRAPH_STEP = 1.9  # ems; a wider step between baselines starts a new paragraph in a cell
CELL_SPACING = CROSS_COLUMN_SHIFT, PARAGRAPH_STEP
MOSTLY_TYPED = 0.5  # share of a table's phrases above which a fixed pitch is its font, and marks no code

_NOWHERE = BBox(0, 0, 0, 0)


def add_styles(data: PageData, cells: list[Cell], phrases: list[tuple[Phrase, ...]]) -> None:
    """Gives each new cell that has a style its runs. A font that the whole table is set in is no style.

    A cell without letters is no code, as figures are often typed only to line up.
    """
    of_any, of_all, typed, count = count_styles(phrases, CODE)
    wanted = of_any & RUN_FLAGS
    if not of_any & MIXED:
        wanted &= ~(of_all & (BOLD | ITALIC))
    if typed > MOSTLY_TYPED * count:
        wanted &= ~CODE
    if wanted:
        style_cells(cells, phrases, wanted, CODE, CELL_SPACING, Run, partial(_mixed_runs, data))


def _mixed_runs(data: PageData, phrase: Phrase, wanted: int) -> list[Run]:
    """Returns the runs of a phrase whose style changes."""
    runs = data.phrase_runs(phrase.segment, phrase.first, phrase.end, wanted, Run)
    while phrase.styles & HAS_LEADER and (extra := len(text_of(runs)) - len(phrase.text)) > 0:
        last = runs.pop()
        runs += [last._replace(text=last.text[:-extra])] if extra < len(last.text) else []
    return runs if text_of(runs) == phrase.text else [Run(phrase.text)]  # some of its words went to another cell


def add_links(
    data: PageData, cells: list[Cell], phrases: list[tuple[Phrase, ...]], links: LinkMap, deadline: Deadline
) -> None:
    """Puts the addresses of the `links` on the words of the cells that they cover."""
    for index in links.touched([cell.bbox or _NOWHERE for cell in cells]):
        deadline.check()
        cell = cells[index]
        words = [word for p in phrases[index] for word in data.words([p.segment], Word)[p.first : p.end]]
        if words and (runs := linked_runs(cell.text, cell.runs, words, links)):
            cells[index] = with_runs(cell, runs)
