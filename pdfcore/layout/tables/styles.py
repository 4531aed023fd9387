"""Gives the cells of a table their styles and links."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from operator import and_, attrgetter, or_

from pdfcore._native._objects import PageData, cell_text_parts
from pdfcore.layout.lines import BOLD, CODE, CROSS_COLUMN_SHIFT, ITALIC, RUN_FLAGS
from pdfcore.layout.links import LinkMap, linked_runs
from pdfcore.layout.tables.upright_page import HAS_LEADER, MIXED, Phrase
from pdfcore.limits import Deadline
from pdfcore.records import Word
from pdfcore.runs import Run, merged, text_of
from pdfcore.table import Cell, Table, with_runs

PARAGRAPH_STEP = 1.9  # ems; a wider step between baselines starts a new paragraph in a cell
CELL_SPACING = CROSS_COLUMN_SHIFT, PARAGRAPH_STEP
MOSTLY_TYPED = 0.5  # share of a table's phrases above which a fixed pitch is its font, and marks no code

# The fields of a run after its text, for each set of flags.
_STYLES = [(*(bool(flags >> bit & 1) for bit in range(6)), None) for flags in range(RUN_FLAGS + 1)]
_STYLES_OF = attrgetter("styles")
_new = tuple.__new__  # four times as quick as calling a record's class


def _in_order(phrases: tuple[Phrase, ...]) -> Iterator[tuple[str, Phrase]]:
    """Yields a cell's phrases, each after what parts it from the last in the cell's text."""
    return zip(["", *cell_text_parts(phrases, CELL_SPACING)[1::2]], phrases, strict=True)


def add_styles(data: PageData, cells: list[Cell], phrases: Sequence[tuple[Phrase, ...]]) -> None:
    """Replaces each cell that has a style by one with runs. A font that the whole table is set in is no style."""
    styles = list(map(_STYLES_OF, chain.from_iterable(phrases)))
    kinds = set(styles)
    wanted = reduce(or_, kinds, 0) & RUN_FLAGS
    if not any(kind & MIXED for kind in kinds):
        wanted &= ~(reduce(and_, kinds, RUN_FLAGS) & (BOLD | ITALIC))
    if wanted & CODE and sum([1 for style in styles if style & CODE]) > MOSTLY_TYPED * len(styles):
        wanted &= ~CODE
    if not wanted:
        return
    for index in {index for index, own in enumerate(phrases) for phrase in own if phrase.styles & wanted}:
        if runs := _runs(data, cells[index].text, phrases[index], wanted):
            cells[index] = with_runs(cells[index], runs)


def _runs(data: PageData, text: str, phrases: tuple[Phrase, ...], wanted: int) -> tuple[Run, ...]:
    kinds = set(map(_STYLES_OF, phrases))
    flags = reduce(or_, kinds)
    if flags & CODE and not any(map(str.isalpha, text)):  # figures are often typed only to line up
        wanted &= ~CODE
    if not flags & MIXED and len(kinds) == 1:
        return (_new(Run, (text, *_STYLES[flags & wanted])),) if flags & wanted else ()
    runs: list[Run] = []
    for joint, phrase in _in_order(phrases):
        first, *rest = _phrase_runs(data, phrase, wanted)
        if runs and runs[-1][1:] == first[1:]:
            first = _new(Run, (runs.pop().text + joint + first.text, *first[1:]))
        elif joint:
            runs.append(Run(joint))
        runs += first, *rest
    return merged(runs)


def _phrase_runs(data: PageData, phrase: Phrase, wanted: int) -> list[Run]:
    if not phrase.styles & MIXED:
        return [_new(Run, (phrase.text, *_STYLES[phrase.styles & wanted]))]
    runs = data.phrase_runs(phrase.segment, phrase.first, phrase.end, wanted, Run)
    while phrase.styles & HAS_LEADER and (extra := len(text_of(runs)) - len(phrase.text)) > 0:
        last = runs.pop()
        runs += [last._replace(text=last.text[:-extra])] if extra < len(last.text) else []
    return runs if text_of(runs) == phrase.text else [Run(phrase.text)]  # some of its words went to another cell


def add_links(
    data: PageData,
    table: Table,
    phrases: Sequence[tuple[Phrase, ...]],
    links: LinkMap,
    deadline: Deadline,
) -> Table:
    """Returns the table with the addresses of the `links` on the words that they cover."""
    if not (table.bbox and links.may_touch(table.bbox)):
        return table
    cells = list(table.cells)
    for index, (cell, own) in enumerate(zip(cells, phrases, strict=True)):
        deadline.check()
        if own and cell.bbox and links.may_touch(cell.bbox):
            words = [word for _, p in _in_order(own) for word in data.words([p.segment], Word)[p.first : p.end]]
            if runs := linked_runs(cell.text, cell.runs, words, links):
                cells[index] = with_runs(cell, runs)
    return table._replace(cells=tuple(cells))
