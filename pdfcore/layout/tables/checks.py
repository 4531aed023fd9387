"""Tells tables from the other things that make a grid: charts, frames, lists, contents pages, code and formulas."""

from bisect import bisect
from collections import defaultdict
from itertools import pairwise

from pdfcore.geometry import BBox
from pdfcore.layout.patterns import CONTENTS_HEADING, CONTENTS_PAGE_NUMBER, LEADER_DOTS, MARKER_CELL, LazyPattern
from pdfcore.layout.tables.cells import Area
from pdfcore.layout.tables.grid import Grid
from pdfcore.layout.tables.regions import MOST_WORDS_IN_PAIRS, Region, is_named
from pdfcore.layout.tables.upright_page import LONG_CELL, NUMBER, WORDS, Phrase, UprightPage, phrases_by_line

MOSTLY = 0.7
FILLED_RULED, FILLED_UNRULED, FILLED_SURELY = 0.25, 0.5, 0.8  # shares of the cells that hold text
MOST_ARTWORK = 0.1  # share of a table's area that curves may cover: a few icons, or one slanted line in a corner
PROSE_WORDS = 4  # a line with this many words may be running text in a narrow column
SAME_GAP, WIDEST_SPACE = 0.1, 4.0  # ems, between the words of a justified line
FEWEST_BARS = 3
SPACED = 1.5  # ems between baselines; more than the leading of running text
FEWEST_RULED_ENTRIES = 6  # for a table of contents in a ruled grid; fewer numbers may rise by chance
MOST_SPANS = 0.2  # share of the cells that may span columns, in a table without rules
MOST_CODE = 0.1  # share of the cells that may look like code, in a typewritten table without rules
FEWEST_PAIRS = 5  # rows that a table of two columns needs if it has neither rules nor a header
ALIGNED = 0.3  # ems between edges that line up
TALLEST_CELL = 0.6  # share of the page's height; in a grid of few cells, a taller one frames a column of the page
FEW_CELLS = 6
MOST_WORDS_IN_CELL = 120  # a tagged table with a longer cell only places text on the page

_PLAIN_NUMBER = LazyPattern(r"-?\d{1,15}(\.\d+)?")
_EQUATION_NUMBER = LazyPattern(r"\([A-Z]?\.?\d{1,3}(\.\d{1,3})*[a-z]?\)")
_TALL_SIGNS = frozenset("()[]{}⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦∑∏∫\ufffd")  # signs of formulas, whose fonts often have no Unicode
_CODE = LazyPattern(r'[,;{}]$|<-|^#|^//|"|\w\(')

Row = list[Area]


def is_table(page: UprightPage, region: Region, grid: Grid) -> bool:
    """Tells whether the grid that was laid over a region is a real table."""
    by_row = _filled_rows(grid)
    filled = sum(map(len, by_row.values()))
    rows = [row for row in by_row.values() if len(row) > 1]
    if not rows or (len(by_row) < 2 and filled < 3):
        return False
    share = filled / len(grid.cells)
    is_boxed = grid.is_boxed
    if grid.ruled_columns and _frames_page(page, grid, filled):
        return False
    if is_boxed and share >= FILLED_SURELY and len(rows) > 2:
        return True
    if len(by_row) < 2 or _is_axis(by_row) or is_drawing(page, grid.box):
        return False
    if share < (FILLED_RULED if region.is_lattice else FILLED_UNRULED) and not (is_boxed and _is_form(grid, by_row)):
        return False
    if not (is_boxed or (grid.has_ruled_rows and len(rows) > 2)) and _is_prose(rows):
        return region.is_lattice and grid.header_rows > 0 and (_are_spaced(rows) or _is_named(page, grid, rows))
    if not is_boxed and _holds_paragraphs(grid):
        return False
    if grid.ruled_columns:
        return len(rows) > 1 or _is_form(grid, by_row)
    is_headed = (region.is_lattice or region.is_announced) and grid.header_rows > 0 and not _is_list(rows[:1])
    if (_is_list(rows) and not is_headed) or _is_mathematics(rows) or _is_justified(rows):
        return False
    if share < FILLED_SURELY and not region.is_lattice and all(p.kind == NUMBER for c in grid.cells for p in c.phrases):
        return False  # scattered numbers are the values of a chart
    return region.is_lattice or _stands_without_rules(page, region, rows)


def is_layout(grid: Grid) -> bool:
    """Tells whether a tagged table only places things on the page, or numbers a list or equations."""
    rows = [row for row in _filled_rows(grid).values() if len(row) > 1]
    longest = max(len(cell.phrases) for cell in grid.cells)
    return len(rows) < 2 or longest > MOST_WORDS_IN_CELL or _is_list(rows) or _is_mathematics(rows)


def _filled_rows(grid: Grid) -> dict[int, Row]:
    rows: dict[int, Row] = defaultdict(list)
    for cell in grid.cells:
        if cell.phrases:
            rows[cell.top].append(cell)
    return rows


def is_drawing(page: UprightPage, box: BBox) -> bool:
    """Tells whether the box holds a chart or other artwork."""
    return page.artwork_share(box) > MOST_ARTWORK or _has_bars(page, box)


def _has_bars(page: UprightPage, box: BBox) -> bool:
    """Tells whether the box holds the bars of a chart.

    Bars are equally thick and start level, like shaded cells, but most of them differ in length.
    """
    bars: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for rectangle in page.rectangles:
        if rectangle.overlap(box):
            x0, y0, x1, y1 = rectangle
            width, height = round(x1 - x0), round(y1 - y0)
            for side, (base, thickness, length) in enumerate(
                ((x0, height, width), (y1, width, height), (y0, width, height))
            ):
                bars[side, round(base), thickness].append(length)
    alike = max((len(lengths) for lengths in bars.values()), default=0)
    return any(len(set(lengths)) >= max(FEWEST_BARS, len(lengths) / 2, alike / 4) for lengths in bars.values())


def _frames_page(page: UprightPage, grid: Grid, filled: int) -> bool:
    """Tells whether the grid is a frame around the page's columns, or around a technical drawing."""
    places = (len(grid.xs) - 1) * (len(grid.ys) - 1)
    if len(grid.cells) > FEW_CELLS and filled > FILLED_RULED * places:
        return False
    tallest = max(grid.ys[cell.bottom + 1] - grid.ys[cell.top] for cell in grid.cells)
    return len(grid.cells) < places and tallest > TALLEST_CELL * page.height


def _is_form(grid: Grid, rows: dict[int, Row]) -> bool:
    """Tells whether the grid is a blank form: its columns and rows have names, and the rest is empty."""
    named = sum(cell.last - cell.first + 1 for cell in rows.get(0, ()))
    return named >= (len(grid.xs) - 1) / 2 and len(rows) >= MOSTLY * (len(grid.ys) - 1)


def _text(cell: Area) -> str:
    return " ".join([phrase.text for phrase in cell.phrases])


def _is_list(rows: list[Row]) -> bool:
    """Tells whether most rows are a list marker and its text."""
    return sum(len(row) == 2 and bool(MARKER_CELL.fullmatch(_text(row[0]))) for row in rows) >= MOSTLY * len(rows)


def is_contents(lines: list[list[Phrase]], is_ruled: bool = False) -> bool:
    """Tells whether the lines are a table of contents or an index.

    Most must be titles with page numbers. Of three further signs they need two: leaders, rising numbers, and no header.
    """
    rows = [line for line in lines if len(line) > 1]
    entries = [row for row in rows if _is_entry(row)]
    if len(entries) < max(FEWEST_RULED_ENTRIES if is_ruled else 2, MOSTLY * len(rows)):
        return False
    numbers = [int(last) for row in entries if (last := row[-1].text.lstrip(". ")).isdecimal()]
    rises = sum(before > after for before, after in pairwise(numbers)) <= len(numbers) / 10
    has_header = rows[0] is not entries[0] and not CONTENTS_HEADING.fullmatch(rows[0][-1].text)
    if 2 * sum(bool(LEADER_DOTS.search(row[-2].text)) for row in entries) > len(entries):
        return rises or not has_header
    return rises and not has_header and bool(numbers)


def _is_entry(row: list[Phrase]) -> bool:
    """Tells whether the row is a title followed by a page number."""
    if not CONTENTS_PAGE_NUMBER.fullmatch(row[-1].text):
        return False
    titles = [phrase.kind == WORDS or bool(LEADER_DOTS.search(phrase.text)) for phrase in row[:-1]]
    return any(titles) and all(title or p.kind != NUMBER for title, p in zip(titles[1:], row[1:], strict=False))


def _is_axis(rows: dict[int, Row]) -> bool:
    """Tells whether the rows hold a chart's axis: numbers that fall in equal steps, with nothing beside them."""
    labels = [row[0].phrases[0].text.strip("%$").replace(",", "") for row in rows.values() if len(row) == 1]
    values = [float(label) for label in labels if _PLAIN_NUMBER.fullmatch(label)]
    steps = {round(before - after, 6) for before, after in pairwise(values)}
    return len(values) > FEWEST_BARS and len(steps) == 1 and min(steps) > 0


def _is_prose(rows: list[Row]) -> bool:
    """Tells whether the rows are running text in columns: the first and last columns are mostly long lines."""
    for side in (0, -1):
        phrases = [phrase for row in rows for phrase in row[side].phrases]
        lines = sum(p.end - p.first >= PROSE_WORDS or p.right - p.left >= LONG_CELL * p.size for p in phrases)
        if 2 * lines <= len(phrases):
            return False
    return True


def _holds_paragraphs(grid: Grid) -> bool:
    """Tells whether most of the grid's text is long lines that run across its columns."""
    lengths = [0.0, 0.0]
    for cell in grid.cells:
        for phrase in cell.phrases:
            width = phrase.right - phrase.left
            lengths[cell.last > cell.first and len(cell.phrases) > 2 and width > LONG_CELL * phrase.size] += width
    return lengths[True] > lengths[False]


def _is_named(page: UprightPage, grid: Grid, rows: list[Row]) -> bool:
    return is_named(page, grid.box, rows[0][0].phrases[0].size)


def _are_spaced(rows: list[Row]) -> bool:
    """Tells whether white space runs across all columns between most rows.

    Columns of running text lack this, as their paragraphs do not end at the same height.
    """
    baselines = [[phrase.baseline for cell in row for phrase in cell.phrases] for row in rows]
    steps = [min(lower) - max(upper) for upper, lower in pairwise(baselines)]
    return len(steps) > 1 and sum(step > SPACED * rows[0][0].phrases[0].size for step in steps) >= MOSTLY * len(steps)


def _is_justified(rows: list[Row]) -> bool:
    """Tells whether the gaps are only the stretched spaces of justified text.

    Those of one line are all equally wide, and can line up with those of the next by chance.
    """
    lines = phrases_by_line(phrase for row in rows for cell in row for phrase in cell.phrases)
    stretched = 0
    for line in lines:
        gaps = [(after.left - before.right) / after.size for before, after in pairwise(line)]
        is_even = bool(gaps) and max(gaps) < min(min(gaps) + SAME_GAP, WIDEST_SPACE)
        stretched += (
            is_even and line[-1].kind == WORDS and sum(phrase.end - phrase.first for phrase in line) == len(line)
        )
    return 2 * stretched >= len(lines)


def _is_mathematics(rows: list[Row]) -> bool:
    """Tells whether the rows are equations, which are numbered or aligned at their equals signs."""
    equations = [row for row in rows if any("=" in phrase.text for cell in row for phrase in cell.phrases)]
    numbered = sum(bool(_EQUATION_NUMBER.fullmatch(_text(row[-1]))) for row in equations)
    aligned = sum(any(_text(cell)[0] == "=" or _text(cell)[-1] == "=" for cell in row) for row in equations)
    return 3 * numbered >= len(rows) or 2 * aligned >= len(rows)


def _stands_without_rules(page: UprightPage, region: Region, rows: list[Row]) -> bool:
    """Tells whether a stream region is regular enough for a table: few spans, no code, and aligned cells."""
    if len(rows) < min(page.settings.min_words_vertical, 3):
        return False
    if page.settings.vertical_strategy != "auto":
        return True
    cells = [cell for row in (rows[1:] if len(rows) > 2 else rows) for cell in row]  # a header may be set otherwise
    if sum(cell.last > cell.first for cell in cells) > MOST_SPANS * len(cells):
        return False
    if region.is_typewritten and sum(bool(_CODE.search(_text(cell))) for cell in cells) > MOST_CODE * len(cells):
        return False
    if sum(any(p.text in _TALL_SIGNS for p in cell.phrases) for cell in cells) > MOST_SPANS * len(cells):
        return False
    if sum(len(row) == 2 for row in rows) >= MOSTLY * len(rows) and not (
        region.is_announced or _are_pairs_of_table(region, rows)
    ):
        return False
    columns: dict[int, Row] = defaultdict(list)
    for cell in [cell for row in rows for cell in row] if region.horizontals else cells:
        columns[cell.first].append(cell)
    later = [column for first, column in columns.items() if first]
    return sum(map(_count_aligned, later)) >= MOSTLY * sum(map(len, later))


def _are_pairs_of_table(region: Region, rows: list[Row]) -> bool:
    """Tells whether rows of two cells are a table.

    Terms with their explanations are not, nor are a few labelled values such as those at the head of a letter.
    """
    values = [row[-1].phrases for row in rows]
    if 2 * sum(phrases[0].kind == NUMBER for phrases in values) >= len(rows):
        return True
    words = sum(phrase.end - phrase.first for phrases in values for phrase in phrases)
    has_header = bool(region.horizontals) or (values[0][0].bold and not values[1][0].bold)
    gap = min(row[-1].phrases[0].left for row in rows) - max(row[0].phrases[0].right for row in rows)
    is_compact = len(rows) >= FEWEST_PAIRS and gap < LONG_CELL * values[0][0].size
    return words <= MOST_WORDS_IN_PAIRS * len(rows) and (has_header or is_compact)


def _count_aligned(column: Row) -> int:
    """Counts the cells of a column that line up: by an edge, by their middles or, for numbers, by their points."""
    phrases = [cell.phrases[0] for cell in column]
    if len(phrases) < 2:
        return 0
    reach = ALIGNED * phrases[0].size
    counts = []
    for weight in (0, 0.5, 1):
        edges = sorted(phrase.left + weight * (phrase.right - phrase.left) for phrase in phrases)
        counts.append(max(bisect(edges, edge + reach) - index for index, edge in enumerate(edges)))
    numbers = [phrase for phrase in phrases if phrase.kind == NUMBER]
    if numbers and max(phrase.left for phrase in numbers) < min(phrase.right for phrase in numbers):
        counts.append(len(numbers))
    return max(counts) if max(counts) > 1 else 0
