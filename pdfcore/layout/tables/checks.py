"""Overrules the model where a grid is something else: a chart, a frame, a list, a contents page, code or formulas."""

from itertools import chain, pairwise

from pdfcore._native._objects import entry_texts, filled_rows
from pdfcore._patterns import LazyPattern
from pdfcore.geometry import BBox
from pdfcore.layout.lines import CODE, page_extent
from pdfcore.layout.params import DEFAULT_SETTINGS
from pdfcore.layout.patterns import CONTENTS_HEADING, CONTENTS_PAGE_NUMBER, MARKER_CELL
from pdfcore.layout.tables.entries import Row
from pdfcore.layout.tables.grid import Grid
from pdfcore.layout.tables.regions import Region, is_named
from pdfcore.layout.tables.upright_page import (
    HAS_LEADER,
    LONG_CELL,
    NUMBER,
    WORDS,
    Phrase,
    UprightPage,
    phrases_by_line,
)

SURE = 3.0  # the mean log-odds of a table's lines, from which its looks are not questioned
LIKELY = 1.8  # and from which shades of several lengths are its stripes, and not the bars of a chart
MOSTLY = 0.7
FILLED_RULED, FILLED_UNRULED, FILLED_SURELY = 0.25, 0.5, 0.8  # shares of the cells that hold text
MOST_ARTWORK = 0.1  # share of a table's area that curves may cover: a few icons, or one slanted line in a corner
PROSE_WORDS = 5  # a line with this many words may be running text in a narrow column
FEWEST_BARS = 3
FEWEST_RULED_ENTRIES = 6  # for a table of contents in a ruled grid; fewer numbers may rise by chance
MOST_SIGNS = 0.2  # share of the cells that may be the tall signs of formulas
FIXED_PITCH, TYPEWRITTEN = 0.7, 0.9  # shares of the text in a font of fixed pitch: of a table, and of its page
MOST_CODE = 0.1  # share of the cells that may look like code, in a typewritten table
TALLEST_CELL = 0.6  # share of the page's height; in a grid of few cells, a taller one frames a column of the page
FEW_CELLS = 6
MOST_WORDS_IN_CELL = 120  # a tagged table with a longer cell only places text on the page
PAGE_END = 0.2  # share of the page's height at its top and foot, where a single row may be the piece of a table

SAMPLED_ROWS = 8  # that stand for a long table

_PLAIN_NUMBER = LazyPattern(r"-?\d{1,15}(\.\d+)?")
_EQUATION_NUMBER = LazyPattern(r"\([A-Z]?\.?\d{1,3}(\.\d{1,3})*[a-z]?\)")
_TALL_SIGNS = frozenset("()[]{}⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦∑∏∫\ufffd")  # signs of formulas, whose fonts often have no Unicode
_CODE = LazyPattern(r'[,;{}]$|<-|^#|^//|"|\w\(')


def is_table(page: UprightPage, region: Region, grid: Grid) -> bool:
    """Tells whether the grid that was laid over a region is a real table."""
    filled, rows, count, covered, styles = filled_rows(grid.rows)
    if len(filled) == 1 and grid.ruled_columns and _is_piece(page, grid, filled[0]):
        return True
    if not rows or len(filled) < 2:
        return False
    if region.needs_header and sum(entry.last - entry.first + 1 for entry in grid.rows[0]) < len(grid.xs) - 1:
        return False
    if (
        len(rows) <= FEW_CELLS
        and _is_prose(rows)
        and max(b - a for a, b in pairwise(grid.ys)) > TALLEST_CELL * page.height
    ):
        return False
    if not (region.is_lattice or _has_enough_rows(page, grid, rows)):
        return False
    if not (grid.ruled_columns and grid.has_ruled_rows) and _is_other_text(page, region, grid, rows, styles):
        return False
    if region.score >= SURE and len(rows) > 2:
        return True
    cell_count = (len(grid.xs) - 1) * len(grid.rows) - covered
    share = count / cell_count
    if grid.ruled_columns and _frames_page(page, grid, cell_count, count):
        return False
    if grid.is_boxed and share >= FILLED_SURELY and len(rows) > 2:
        return True
    if _is_axis(filled) or page.artwork_share(grid.box) > MOST_ARTWORK:
        return False
    if region.score < LIKELY and _has_bars(page, grid.box):
        return False
    if grid.ruled_columns:
        is_form = _is_form(grid, filled)
        return (share >= FILLED_RULED or (grid.is_boxed and is_form)) and (len(rows) > 1 or is_form)
    if region.is_lattice:
        return share >= FILLED_RULED
    are_values = all(phrase.kind == NUMBER for row in filled for entry in row for phrase in entry.phrases)
    return share >= (FILLED_SURELY if are_values else FILLED_UNRULED)  # scattered numbers are the values of a chart


def _is_piece(page: UprightPage, grid: Grid, row: Row) -> bool:
    """Tells whether the only row of a grid is a piece of a table, which the end of a page cut in mid-sentence."""
    top, bottom = page_extent(page.data, page.angle)
    if grid.box.height > TALLEST_CELL * (bottom - top):
        return False
    if grid.ys[0] < top + PAGE_END * (bottom - top):
        return any(entry.phrases[0].text[0].islower() and " " in entry.phrases[0].text for entry in row)
    ends = [entry.phrases[-1].text[-1] for entry in row if len(entry.phrases) > 1]
    return grid.ys[-1] > bottom - PAGE_END * (bottom - top) and len(row) > 1 and any(map(str.islower, ends))


def _has_enough_rows(page: UprightPage, grid: Grid, rows: list[Row]) -> bool:
    """Tells whether enough lines line up for a table without rules. By default one item under a bold header does."""
    fewest = page.settings.min_words_vertical
    if len(rows) >= fewest:
        return True
    is_headed = grid.header_rows and len(rows[0]) > 2 and (len(rows[0]) > 3 or rows[0][0].phrases[0].bold)
    return bool(is_headed) and len(rows) > 1 and fewest == DEFAULT_SETTINGS.min_words_vertical


def _is_other_text(page: UprightPage, region: Region, grid: Grid, rows: list[Row], styles: int) -> bool:
    """Tells whether the rows are a list, prose, a listing or formulas. A header or a caption speaks against that."""
    if page.settings.vertical_strategy == "text":
        return False
    sample = rows[:: 1 + len(rows) // SAMPLED_ROWS]
    texts = entry_texts(sample)
    if _is_list(texts):
        return not grid.header_rows or _is_list(texts[:1])
    if not (grid.has_ruled_rows and len(rows) > 2) and _is_prose(sample):
        is_announced = grid.header_rows and (region.horizontals or grid.rows[0][-1].phrases[0].bold)
        return not (is_announced or is_named(page, grid.box, grid.size))
    if not ((styles & CODE and _is_listing(page, sample, grid.header_rows > 0)) or _is_mathematics(texts)):
        return False
    return not (
        (grid.header_rows and region.is_lattice and region.score >= SURE) or is_named(page, grid.box, grid.size)
    )


def is_layout(grid: Grid) -> bool:
    """Tells whether a tagged table only places things on the page, or numbers a list or equations."""
    _, full_rows, *_ = filled_rows(grid.rows)
    rows = entry_texts(full_rows)
    longest = max(len(entry.phrases) for row in grid.rows for entry in row)
    return len(rows) < 2 or longest > MOST_WORDS_IN_CELL or _is_list(rows) or _is_mathematics(rows)


def _has_bars(page: UprightPage, box: BBox) -> bool:
    """Tells whether the box holds the bars of a chart.

    Bars are equally thick and start level, like shaded cells, but most of them differ in length.
    """
    sets = page.bar_sets(box)
    alike = max(sets, default=(0, 0))[0]
    return any([lengths >= max(FEWEST_BARS, bars / 2, alike / 4) for bars, lengths in sets])


def _frames_page(page: UprightPage, grid: Grid, cell_count: int, filled: int) -> bool:
    """Tells whether the grid is a frame around the page's columns, or around a technical drawing."""
    places = (len(grid.xs) - 1) * (len(grid.ys) - 1)
    if cell_count >= places or (cell_count > FEW_CELLS and filled > FILLED_RULED * places):
        return False
    spans = [(top, max([entry.rowspan for entry in row], default=1)) for top, row in enumerate(grid.rows)]
    tallest = max(grid.ys[top + rowspan] - grid.ys[top] for top, rowspan in spans)
    return tallest > TALLEST_CELL * page.height


def _is_prose(rows: list[Row]) -> bool:
    """Tells whether the rows are running text in columns, or terms with their explanations."""

    def is_long(side: int) -> bool:
        phrases = [row[side].phrases[0] for row in rows]
        return 2 * sum(
            [p.end - p.first >= PROSE_WORDS or p.right - p.left >= LONG_CELL * p.size for p in phrases]
        ) > len(rows)

    return is_long(-1) and (is_long(0) or max(map(len, rows)) == 2)


def _is_listing(page: UprightPage, rows: list[Row], has_header: bool) -> bool:
    """Tells whether text of a fixed pitch is code: it has code's signs, or is the only such text and has no header."""
    phrases = [entry.phrases[0] for row in rows for entry in row]
    if sum([1 for phrase in phrases if phrase.styles & CODE]) <= FIXED_PITCH * len(phrases):
        return False
    if sum(bool(_CODE.search(phrase.text)) for phrase in phrases) > MOST_CODE * len(phrases):
        return True
    if has_header and rows[0][-1].phrases[0].bold:
        return False
    segments = list(range(page.data.body_count))
    return sum(run.fixed_pitch for run in page.runs(segments)) < TYPEWRITTEN * len(segments)


def _is_form(grid: Grid, rows: list[Row]) -> bool:
    """Tells whether the grid is a blank form: its columns and rows have names, and the rest is empty."""
    named = sum(entry.last - entry.first + 1 for entry in grid.rows[0] if entry.phrases)
    return named >= (len(grid.xs) - 1) / 2 and len(rows) >= MOSTLY * len(grid.rows)


def _is_list(rows: list[list[str]]) -> bool:
    """Tells whether most rows are a list marker and its text."""
    return sum([1 for row in rows if len(row) == 2 and MARKER_CELL.fullmatch(row[0])]) >= MOSTLY * len(rows)


def is_contents(phrases: list[Phrase], is_ruled: bool = False) -> bool:
    """Tells whether the phrases are a table of contents or an index.

    Most lines must be titles with page numbers. Of three further signs they need two: leaders, rising numbers, and no
    header.
    """
    rows = phrases_by_line(phrases, 2)
    if not rows or not any(map(_is_entry, rows[len(rows) // 2 :][:3])):
        return False
    entries = [row for row in rows if _is_entry(row)]
    if len(entries) < max(FEWEST_RULED_ENTRIES if is_ruled else 2, MOSTLY * len(rows)):
        return False
    numbers = [int(last) for row in entries if (last := row[-1].text.lstrip(". ")).isdecimal()]
    rises = sum(before > after for before, after in pairwise(numbers)) <= len(numbers) / 10
    has_header = rows[0] is not entries[0] and not CONTENTS_HEADING.fullmatch(rows[0][-1].text)
    if 2 * sum(bool(row[-2].styles & HAS_LEADER) for row in entries) > len(entries):
        return rises or not has_header
    return rises and not has_header and bool(numbers)


def _is_entry(row: list[Phrase]) -> bool:
    """Tells whether the row is a title followed by a page number."""
    if not CONTENTS_PAGE_NUMBER.fullmatch(row[-1].text):
        return False
    titles = [phrase.kind == WORDS or bool(phrase.styles & HAS_LEADER) for phrase in row[:-1]]
    return any(titles) and all(title or p.kind != NUMBER for title, p in zip(titles[1:], row[1:], strict=False))


def _is_axis(rows: list[Row]) -> bool:
    """Tells whether the rows hold a chart's axis: numbers that fall in equal steps, with nothing beside them."""
    labels = [row[0].phrases[0].text.strip("%$").replace(",", "") for row in rows if len(row) == 1]
    values = [float(label) for label in labels if _PLAIN_NUMBER.fullmatch(label)]
    steps = {round(before - after, 6) for before, after in pairwise(values)}
    return len(values) > FEWEST_BARS and len(steps) == 1 and min(steps) > 0


def _is_mathematics(rows: list[list[str]]) -> bool:
    """Tells whether the rows are equations, which are numbered or aligned at their equals signs, or a matrix."""
    texts = list(chain.from_iterable(rows))
    if "=" not in "".join(texts) and _TALL_SIGNS.isdisjoint(texts):
        return False
    equations = [row for row in rows if "=" in "".join(row)]
    numbered = sum(bool(_EQUATION_NUMBER.fullmatch(row[-1])) for row in equations)
    aligned = sum(any(text[0] == "=" or text[-1] == "=" for text in row) for row in equations)
    signs = sum([len(_TALL_SIGNS.intersection(row)) for row in rows])
    return 3 * numbered >= len(rows) or 2 * aligned >= len(rows) or signs > MOST_SIGNS * len(texts)
