"""Groups the lines under a table's header into rows.

Rules across the table divide it into bands. Within a band, a trained model scores whether a line starts a row.
"""

from collections import Counter
from typing import NamedTuple

from pdfcore.layout.params import TableSettings
from pdfcore.layout.patterns import UNITS
from pdfcore.layout.tables.borders import Border, undrawn
from pdfcore.layout.tables.entries import Entry, PlacedLine, Row
from pdfcore.layout.tables.upright_page import NUMBER

STARTS_ROW, SURELY = 0.0, 3.5  # log-odds
WIDEST_LEADING = 1.65  # ems between the lines of one cell, where the table's own spacing is not measured
INTERLEAVED = 0.8  # ems; closer lines belong to cells that are centred in one row
LEVEL = 0.1  # ems between the baselines of cells that were set in one row
BLANK_LINE = 2.1  # ems between the baselines of lines that have an empty one between them
MOST_HEADER_REST = 2  # lines that the header takes, to reach the rule under it
MOST_WRAPPED_HEADER = 12  # and if none of them looks like the start of a row
FEWEST_RULED_ROWS = 3

_new = tuple.__new__  # four times as quick as calling a record's class


class Body(NamedTuple):
    """The rows under the header."""

    rows: list[Row]
    tops: list[Border]
    """The border above each."""


def count_header_lines(lines: list[PlacedLine], count: int, band_count: int) -> int:
    """Returns the lines of the header: the `count` that the model saw, with the rest of its last row."""
    count = count or int(_is_only_bold_line(lines) or _names_numbers(lines))
    if not 0 < count < len(lines):
        return 0
    last = lines[count - 1]
    is_lone = count > 1 and len(last.entries) == 1 < len(lines[count - 2].entries)
    if is_lone and last.band != lines[count - 2].band and not UNITS.search(last.entries[0].phrases[0].text):
        return count - 1  # the heading of the first section
    band = last.band
    rest = [line for line in lines[count : count + MOST_WRAPPED_HEADER + 1] if line.band == band]
    end = count + len(rest)
    if not rest or len(rest) > MOST_WRAPPED_HEADER or end == len(lines):
        return count
    if all(line.score < STARTS_ROW for line in rest):
        return end
    has_labels = lines[end].entries[0].first == 0
    rows = [line for line in rest if line.entries[0].first == 0] if has_labels else rest
    has_numbers = any(entry.phrases[-1].kind == NUMBER for line in rows for entry in line.entries)
    names_columns = 2 * max([len(line.entries) for line in lines[:count]]) > len(lines[count].entries)
    if len(rest) > MOST_HEADER_REST or (has_numbers and names_columns):
        return count
    return end if band_count - band > FEWEST_RULED_ROWS or not names_columns else count


def _is_only_bold_line(lines: list[PlacedLine]) -> bool:
    """Tells whether the first line has several names in bold, and nothing under it is bold."""
    names = [entry.phrases[0] for entry in lines[0].entries] if len(lines) > 2 else []
    if len(names) < 2 or not all(name.bold and name.kind != NUMBER for name in names) or lines[1].score < STARTS_ROW:
        return False
    return not any(entry.phrases[0].bold for line in lines[1:] for entry in line.entries)


def _names_numbers(lines: list[PlacedLine]) -> bool:
    """Tells whether the first line has no label, and words in columns that have numbers under the first rule."""
    names = lines[0].entries
    if len(names) < 2 or not names[0].first or any(name.phrases[0].kind == NUMBER for name in names):
        return False
    under = next((line.entries for line in lines[: MOST_WRAPPED_HEADER + 1] if line.band > lines[0].band), ())
    return {name.first for name in names} <= {entry.first for entry in under if entry.phrases[0].kind == NUMBER}


def between(upper: PlacedLine, lower: PlacedLine) -> float:
    """Returns the y of the undrawn border between two lines."""
    return (upper.baseline + lower.baseline - 0.6 * lower.size) / 2


def find_rows(
    lines: list[PlacedLine], first: int, rules: list[Border], settings: TableSettings, keeps_blank_rows: bool
) -> Body:
    """Divides the lines from `first` on into rows. `rules` are the borders of the bands, with the table's edges."""
    rows: list[Row] = []
    tops: list[Border] = []
    is_by_text = settings.horizontal_strategy in ("auto", "text")
    is_grid = keeps_blank_rows and len(rules) > FEWEST_RULED_ROWS + 2
    band = lines[first - 1].band if first else -1
    whole_bands = _bands_of_lists(lines[first:]) if keeps_blank_rows and settings.is_automatic else ()
    own: list[PlacedLine] = []
    for index in range(first, len(lines)):
        line = lines[index]
        if line.band != band:
            top = rules[line.band if keeps_blank_rows or band < 0 else band + 1]
        elif not own or (is_by_text and band not in whole_bands and _starts_row(own, line, settings, is_grid)):
            top = undrawn(between(lines[index - 1], line))
        else:
            own.append(line)
            continue
        if own:
            rows.append(own[0].entries if len(own) == 1 else merge_lines(own))
        if keeps_blank_rows and line.band > band + 1:
            tops += rules[band + 1 : line.band]
            rows += [() for _ in range(band + 1, line.band)]
        tops.append(top if rows or first else rules[0])
        band, own = line.band, [line]
    if own:
        rows.append(merge_lines(own))
    if keeps_blank_rows:
        tops += rules[band + 1 : -1]
        rows += [() for _ in rules[band + 1 : -1]]
    return Body(rows, tops)


def _bands_of_lists(lines: list[PlacedLine]) -> set[int]:
    """Returns the bands whose cells each have their own line spacing, so that lines side by side are not rows."""
    if len(lines) <= lines[-1].band - lines[0].band + FEWEST_RULED_ROWS:
        return set()
    unlevel: Counter[int] = Counter()
    for line in lines:
        if len(line.entries) > 1 and line.score >= STARTS_ROW:
            left, right = line.entries[0].phrases[0], line.entries[-1].phrases[0]
            is_level = abs(left.baseline - right.baseline) < LEVEL * line.size or NUMBER in (left.kind, right.kind)
            unlevel[line.band] += -1 if is_level else 1
    return {band for band, excess in unlevel.items() if excess > 1}


def _starts_row(row: list[PlacedLine], line: PlacedLine, settings: TableSettings, is_grid: bool) -> bool:
    """Tells whether the line starts a row after `row`, from which no rule parts it."""
    if settings.min_words_horizontal > 1:
        words = sum(phrase.end - phrase.first for entry in line.entries for phrase in entry.phrases)
        if words < settings.min_words_horizontal:
            return False
    if settings.adaptive_thresholds:
        if line.score < STARTS_ROW:
            return not is_grid and _is_set_off(row, line)
        if len(line.entries) == 1 < len(row) and line.baseline - row[-1].baseline < INTERLEAVED * line.size:
            return line.entries[0].first != row[-2].entries[0].first or len(row[-2].entries) > 1
        if not is_grid:
            return line.score >= SURELY or not _completes(row, line)
        is_unlabelled = line.entries[0].first > 0 == row[0].entries[0].first
        if is_unlabelled and line.score < SURELY and all(entry.phrases[-1].kind != NUMBER for entry in line.entries):
            return False  # further paragraphs of its cells
        shared = {entry.first for own in row for entry in own.entries} & {entry.first for entry in line.entries}
        return len(shared) > 1 or (len(row[0].entries) == 1 and line.score >= SURELY and 0 in shared)
    first = line.entries[0]
    is_label = first.first == 0 and not first.phrases[0].text[0].islower()
    has_numbers = any(entry.phrases[-1].kind == NUMBER for entry in line.entries)
    return is_label or has_numbers or line.baseline - row[-1].baseline > WIDEST_LEADING * line.size


def _is_set_off(row: list[PlacedLine], line: PlacedLine) -> bool:
    """Tells whether white runs across the table above the line, and it has a label and more."""
    is_apart = line.baseline - row[-1].baseline > BLANK_LINE * line.size
    return (
        is_apart
        and len(line.entries) > 1
        and line.entries[0].first == 0 == row[0].entries[0].first
        and len(row) > 1
        and row[1].baseline - row[0].baseline < WIDEST_LEADING * line.size
    )


def _completes(row: list[PlacedLine], line: PlacedLine) -> bool:
    """Tells whether the line has no label, and brings the amounts that a row with a label and a description lacks."""
    if line.entries[0].first == 0 or row[0].entries[0].first or len(row[0].entries) < 2:
        return False
    reach = max([own.entries[-1].last for own in row])
    is_close = line.baseline - row[-1].baseline <= WIDEST_LEADING * line.size
    return is_close and line.entries[-1].first > reach and line.entries[-1].phrases[-1].kind == NUMBER


def merge_lines(lines: list[PlacedLine]) -> Row:
    """Merges the lines of a row into one entry for each cell."""
    if len(lines) == 1:
        return lines[0].entries
    pieces = sorted([(entry[0], number, entry) for number, line in enumerate(lines) for entry in line.entries])
    merged: list[Entry] = []
    first, last, own = -1, -1, list[tuple[int, int, Entry]]()
    for column, number, entry in [*pieces, (1 << 30, 0, pieces[0][2])]:
        if column > last:
            if len(own) == 1:
                merged.append(own[0][2])
            elif own:
                phrases = tuple([phrase for _, _, piece in sorted(own) for phrase in piece.phrases])
                merged.append(_new(Entry, (first, last, phrases, 1)))
            first, own = column, []
        last = max(last, entry[1])
        own.append((number, column, entry))
    return merged
