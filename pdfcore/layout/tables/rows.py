"""Groups the lines under a table's header into rows.

Rules across the table divide it into bands. Within a band, a trained model scores whether a line starts a row.
"""

from bisect import bisect

from pdfcore.layout.params import TableSettings
from pdfcore.layout.patterns import UNITS
from pdfcore.layout.tables.borders import Border
from pdfcore.layout.tables.entries import Placed, PlacedLine
from pdfcore.layout.tables.upright_page import NUMBER

STARTS_ROW, SURELY = 0.0, 3.5  # log-odds
WIDEST_LEADING = 1.65  # ems between the lines of one cell, where the table's own spacing is not measured
INTERLEAVED = 0.8  # ems; closer lines belong to cells that are centred in one row
LEVEL = 0.1  # ems between the baselines of cells that were set in one row
BLANK_LINE = 2.1  # ems between the baselines of lines that have an empty one between them
MOST_HEADER_REST = 2  # lines that the header takes, to reach the rule under it
MOST_WRAPPED_HEADER = 12  # and if none of them looks like the start of a row
FEWEST_RULED_ROWS = 3

_ROW_STARTS = STARTS_ROW, SURELY, WIDEST_LEADING, INTERLEAVED, LEVEL, BLANK_LINE, FEWEST_RULED_ROWS


def count_header_lines(placed: Placed, band_count: int) -> int:
    """Returns the lines of the header: those that the model saw, with the rest of its last row."""
    bands = placed.bands
    count = placed.header_lines or int(_starts_with_names(placed))
    if not 0 < count < len(bands):
        return 0
    band = bands[count - 1]
    if count > 1 and band != bands[count - 2]:
        above, last = placed.lines.take(count - 2, count)
        if len(last.entries) == 1 < len(above.entries) and not UNITS.search(last.entries[0].phrases[0].text):
            return count - 1  # the heading of the first section
    end = bisect(bands, band)
    if not count < end <= count + MOST_WRAPPED_HEADER or end == len(bands):
        return count
    *rest, under = placed.lines.take(count, end + 1)
    if all(line.score < STARTS_ROW for line in rest):
        return end
    if len(rest) > MOST_HEADER_REST:
        return count
    if 2 * max([len(line.entries) for line in placed.lines.take(0, count)]) <= len(rest[0].entries):
        return end  # the header names too few of the columns
    rows = [line for line in rest if line.entries[0].first == 0] if under.entries[0].first == 0 else rest
    has_numbers = any(entry.phrases[-1].kind == NUMBER for line in rows for entry in line.entries)
    return end if band_count - band > FEWEST_RULED_ROWS and not has_numbers else count


def _starts_with_names(placed: Placed) -> bool:
    """Tells whether the first line has several names, and stands out as a header that the model missed."""
    [line] = placed.lines.take(0, 1)
    if len(line.entries) < 2 or any([entry.phrases[0].kind == NUMBER for entry in line.entries]):
        return False
    return _is_only_bold_line(line, placed) or _names_numbers(line, placed)


def _is_only_bold_line(line: PlacedLine, placed: Placed) -> bool:
    """Tells whether the first line is bold, and nothing under it is."""
    if len(placed.bands) <= 2 or not all([entry.phrases[0].bold for entry in line.entries]):
        return False
    return placed.lines.take(1, 2)[0].score >= STARTS_ROW and not placed.lines.has_bold_from(1)


def _names_numbers(line: PlacedLine, placed: Placed) -> bool:
    """Tells whether the first line has no label, and words in columns that have numbers under the first rule."""
    index = bisect(placed.bands, line.band)
    if not line.entries[0].first or index > MOST_WRAPPED_HEADER or index == len(placed.bands):
        return False
    under = placed.lines.take(index, index + 1)[0].entries
    return {name.first for name in line.entries} <= {entry.first for entry in under if entry.phrases[0].kind == NUMBER}


def find_rows(
    placed: Placed, first: int, rules: list[Border], settings: TableSettings, keeps_blank_rows: bool
) -> list[float]:
    """Divides the lines from `first` on into rows, and returns the top of each.

    `rules` are the borders of the bands, with the table's edges. See csrc/kernel/table_row_starts.c for the signs that
    overrule a line's score.
    """
    is_by_text = settings.horizontal_strategy in ("auto", "text")
    keeps_lists = keeps_blank_rows and settings.is_automatic
    choices = settings.min_words_horizontal, is_by_text, settings.adaptive_thresholds, keeps_blank_rows, keeps_lists
    return placed.lines.find_rows(first, rules, _ROW_STARTS, choices)
