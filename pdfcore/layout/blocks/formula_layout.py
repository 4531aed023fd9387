"""Lays out a page that may have formulas, and keeps them from breaking up its tables."""

from collections.abc import Sequence

from pdfcore._native._objects import PageData
from pdfcore._native.content import SYMBOLS
from pdfcore.errors import LimitError, is_timeout
from pdfcore.geometry import BBox
from pdfcore.layout.blocks.page_layout import PageLayout, lay_out
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.line_numbers import NumberColumn
from pdfcore.layout.math.finder import find_formulas
from pdfcore.layout.math.folding import fold_formulas
from pdfcore.layout.math.fonts import Face
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.finder import find_tables
from pdfcore.limits import Deadline

MOST_GLYPHS = 30_000  # four times those of a dense page of a paper


def lay_out_with_formulas(
    data: PageData,
    faces: Sequence[Face],
    source: PageSource,
    tags: Tags,
    settings: BlockSettings,
    deadline: Deadline,
    known_numbers: Sequence[NumberColumn],
) -> PageLayout:
    """Returns the layout of the page with stand-ins for its formulas. A ruled table that they would cost has none."""
    if data.glyphs > MOST_GLYPHS:
        cause = f"the page has more than {MOST_GLYPHS} glyphs"
    else:
        try:
            if layout := _lay_out(data, faces, source, tags, settings, deadline, known_numbers):
                return layout
            cause = "one is too intricate"
        except LimitError as error:
            if is_timeout(error):
                raise
            cause = f"looking for them passes {error.limit}"
    layout = lay_out(data, source, tags, settings, deadline, known_numbers)
    source.warn("formulas_skipped", f"any formulas are written as their characters, as {cause}", data.page_number)
    return layout


def _lay_out(
    data: PageData,
    faces: Sequence[Face],
    source: PageSource,
    tags: Tags,
    settings: BlockSettings,
    deadline: Deadline,
    known_numbers: Sequence[NumberColumn],
) -> PageLayout | None:
    word_margin = settings.params.word_margin

    def table_boxes() -> list[BBox]:
        found = find_tables(data, deadline, settings.tables) if settings.tables else []
        return [box for one in found if (box := one.table.bbox)]

    symbols = source.read(data.page_number, SYMBOLS, deadline, word_margin)
    if (found := find_formulas(symbols, faces, deadline, table_boxes)) is None:
        return None
    formulas, tables = found
    folded, stand_ins = fold_formulas(data, formulas, source, word_margin, deadline)
    layout = lay_out(folded, source, tags, settings, deadline, known_numbers, stand_ins)
    kept = [box for floating in layout.floats.values() if floating.block.table and (box := floating.block.bbox)]
    lost = [table for table in tables if sum([table.overlap(box) for box in kept]) < table.width * table.height / 2]
    outside = [formula for formula in formulas if not any([table.overlap(formula.box) for table in lost])]
    if not stand_ins or len(outside) == len(formulas):
        return layout
    folded, stand_ins = fold_formulas(data, outside, source, word_margin, deadline)
    return lay_out(folded, source, tags, settings, deadline, known_numbers, stand_ins)
