"""Finds the rows of a table and its header.

Horizontal rules divide the table into bands. Within a band, a line starts a new row unless it continues the cells above
it. A label is the text in the first column, and a record is a line with a label and a number.
"""

import re
from bisect import bisect
from collections import defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from pdfcore._cached import cached
from pdfcore.layout.params import TableSettings
from pdfcore.layout.patterns import HYPHENS
from pdfcore.layout.tables.borders import Border
from pdfcore.layout.tables.columns import OVERHANG
from pdfcore.layout.tables.upright_page import LONG_CELL, NUMBER, Phrase, phrases_by_line

# In ems, from one baseline to the next.
INTERLEAVED = 0.8  # closer lines belong to cells that are centred in one row
WIDEST_LEADING = 1.65  # the widest step between the lines of one cell
DOUBLE_SPACING = 2.4  # the widest leading that is accepted from the evidence of wrapped sentences
LOOSER = 0.2  # a step this much wider than the table's leading is a gap between rows

NARROWEST_WRAP = 5.0  # ems; words as short as "Yes" and "No" would have fitted on one line of any column
OFF_CENTRE = 2.0  # ems that a heading may stand from the middle of its columns
FULL_RULE = 0.9  # a rule across the table covers this share of its width
MOST_HEADER_LINES = 8
FEW_BANDS = 3  # with only a header, a body and a total, the rules do not separate the body's rows
COMPLETE_ROWS = 0.8  # share of the rows that need a label and a value, before text may overrule a grid

CURRENCIES = frozenset("$£¥€")
_YEAR = re.compile(r"(19|20)\d\d(?![-/.]\d\d[-/.]|[\d.,])")
_AMOUNT = re.compile(r"\d[.,]\d")
_OPEN_ENDS = (*HYPHENS, ",", "/", "&", "–", " and", " or", " of", " the", " for", " in", " to", " with")


class Entry:
    """The text of one cell, or of one line of it, with the columns from `first` to `last`."""

    __slots__ = ("first", "last", "phrases")

    def __init__(self, first: int, last: int, phrases: list[Phrase]) -> None:
        self.first = first
        self.last = last
        self.phrases = phrases


class PlacedLine(NamedTuple):
    """A line of a table, with its phrases assigned to columns."""

    baseline: float
    size: float
    entries: dict[int, Entry]
    """The entries, keyed by their first column."""
    numbers: set[int]
    """The columns, after the first entry, that hold a number."""


class Rows(NamedTuple):
    """The rows of a table: the borders between them, and the lines of each."""

    borders: list[Border]
    lines: list[list[PlacedLine]]
    header_count: int
    are_ruled: bool


def find_rows(phrases: list[Phrase], columns: list[Border], borders: list[Border], settings: TableSettings) -> Rows:
    """Divides a table's phrases into rows. `borders` are its horizontal rules, with its top and bottom."""
    ys, xs = ([border.position for border in some[1:-1]] for some in (borders, columns))
    banded: list[list[Phrase]] = [[] for _ in borders[1:]]
    for phrase in phrases:
        banded[bisect(ys, phrase.middle)].append(phrase)
    bands = [[_place(line, xs, columns) for line in phrases_by_line(band)] for band in banded]
    has_verticals = any(border.is_ruled for border in columns[1:-1])
    if not has_verticals:
        for upper, lower in pairwise(next(filter(None, bands))[:MOST_HEADER_LINES]):
            _span_groups(upper, lower)
            _span_centred(upper, lower)
    header_lines = _count_header_lines(bands, borders, columns[-1].position - columns[0].position)
    full_bands = sum(map(bool, bands))
    splitter = _Splitter(bands, columns, settings)

    found, rows = [borders[0]], list[list[PlacedLine]]()
    header_count = 0
    for band, border in zip(bands, borders[1:], strict=True):
        head, body = band[:header_lines], band[header_lines:]
        if settings.horizontal_strategy not in ("auto", "text") or len(band) < 2:
            parts, heading = [band], int(header_lines > 0)
        else:
            parts = _header_rows(head)
            heading = len(parts)
            split = splitter.split(body)
            is_free = not has_verticals and (full_bands <= FEW_BANDS or _are_plain_rows(split))
            parts += split if len(split) < 2 or is_free or _overrules_grid(split, full_bands) else [body]
        header_count += heading
        header_lines -= len(head)
        found += [Border(_between(upper[-1], lower[0])) for upper, lower in pairwise(parts)]
        found.append(border)
        rows += parts
    return Rows(found, rows, header_count, 2 * len(bands) > len(rows) + 1)


def _between(upper: PlacedLine, lower: PlacedLine) -> float:
    """Returns the y of the undrawn border between two lines."""
    return (upper.baseline + lower.baseline - 0.6 * lower.size) / 2


def _place(phrases: list[Phrase], xs: list[float], columns: list[Border]) -> PlacedLine:
    """Assigns the phrases of one line to columns. `xs` are the positions of the inner borders."""
    entries: dict[int, Entry] = {}
    numbers = set()
    entry, main = None, phrases[0]
    for phrase in phrases:
        slack = min(OVERHANG * phrase.size, (phrase.right - phrase.left) / 2)
        first, last = bisect(xs, phrase.left + slack), bisect(xs, phrase.right - slack)
        if last != first and (last < first or columns[first + 1].is_drawn_at(phrase.middle)):
            first = last = bisect(xs, (phrase.left + phrase.right) / 2)
        if entry and first <= entry.last < last and phrase.left - entry.phrases[-1].right > phrase.size:
            first = entry.last + 1  # it only reaches back into its neighbour's column
        if entry and first <= entry.last:
            if phrase.kind == NUMBER and entry.phrases[-1].text in CURRENCIES and len(entries) > 1:
                numbers.add(entry.first)
            entry.last = max(entry.last, last)
            entry.phrases.append(phrase)
            continue
        if entry and phrase.kind == NUMBER:
            numbers.add(first)
        entries[first] = entry = Entry(first, last, [phrase])
        if phrase.size > main.size:
            main = phrase
    return PlacedLine(main.baseline, main.size, entries, numbers)


def _span_groups(upper: PlacedLine, lower: PlacedLine) -> None:
    """Widens each heading in `upper` over one repeat of the names in `lower`, where they repeat as in "N, %, N, %"."""
    headings = [entry for entry in upper.entries.values() if entry.first]
    if not 1 < len(headings) <= len(lower.entries) / 2:
        return
    names = [entry for entry in lower.entries.values() if entry.first]
    period, rest = divmod(len(names), len(headings))
    texts = [entry.phrases[0].text for entry in names]
    if rest or period < 2 or texts[:period] * len(headings) != texts or len(set(texts)) < 2:
        return
    groups = list(zip(headings, names[::period], names[period - 1 :: period], strict=True))
    if all(first.first <= heading.first and heading.last <= last.last for heading, first, last in groups):
        for heading, first, last in groups:
            del upper.entries[heading.first]
            heading.first, heading.last = first.first, last.last
            upper.entries[heading.first] = heading
        upper.numbers.clear()


def _span_centred(upper: PlacedLine, lower: PlacedLine) -> None:
    """Widens a lone heading over all columns after the labels, if it is centred on them and fits no single one."""
    if len(upper.entries) > 1 or len(names := [entry for entry in lower.entries.values() if entry.first]) < 2:
        return
    [heading] = upper.entries.values()
    middle = (names[0].phrases[0].left + names[-1].phrases[-1].right) / 2
    is_centred = abs((heading.phrases[0].left + heading.phrases[-1].right) / 2 - middle) < OFF_CENTRE * upper.size
    if is_centred and names[0].first <= heading.first < heading.last <= names[-1].last:
        heading.first, heading.last = names[0].first, names[-1].last
        upper.entries.clear()
        upper.entries[heading.first] = heading


def _is_record(line: PlacedLine) -> bool:
    """Tells whether the line has a label, and a number after it."""
    return bool(line.numbers) and 0 in line.entries


def _is_label(line: PlacedLine) -> bool:
    return len(line.entries) == 1 and 0 in line.entries


def _count_header_lines(bands: list[list[PlacedLine]], borders: list[Border], width: float) -> int:
    """Returns how many lines the header has. It ends at the first full rule, or else before the first record."""
    lines = [line for band in bands for line in band]
    count = 0
    for band, border in zip(bands[:-1], borders[1:], strict=False):
        count += len(band)
        if border.drawn_length >= FULL_RULE * width and any(len(line.entries) > 1 for line in lines[:count]):
            spans_columns = any(entry.last > entry.first for entry in lines[count - 1].entries.values())
            if count < len(lines) and count <= MOST_HEADER_LINES and sum(map(_is_record, lines[:count])) < 3:
                if spans_columns and not lines[count].numbers and not _is_label(lines[count]):
                    continue
                if count > 1 and _is_first_row(lines[0], lines[1], lines[count]):
                    return 1
                return 0 if count == 1 and _are_alike(*lines[:2]) and len(bands) > FEW_BANDS else count
            break
    count = next((i for i, line in enumerate(lines[: MOST_HEADER_LINES + 1]) if _is_record(line)), 0)
    if count > 1 and _is_record_with_blanks(lines[0], lines[1], lines[count]):
        return 1
    while count and _is_label(lines[count - 1]):
        count -= 1
    if count == 0 and len(lines) > 1 and not _is_label(lines[0]):
        return int(_has_years(lines[0]) or _is_bold(lines[0]) > _is_bold(lines[1]))
    return count if 2 * count <= len(lines) else 0


def _is_record_with_blanks(names: PlacedLine, line: PlacedLine, record: PlacedLine) -> bool:
    """Tells whether `line` is a record that only lacks its numbers, under a name for every column."""
    if not names.entries.keys() >= record.entries.keys() or len(line.entries) < 2 or _is_bold(line) > _is_bold(record):
        return False
    has_words = line.entries.keys() == record.entries.keys() - record.numbers
    return has_words and not carries_on(names.entries[0].phrases[-1], line.entries[0].phrases[0])


def _are_alike(first: PlacedLine, second: PlacedLine) -> bool:
    """Tells whether both lines are records, as at the top of a table that continues from the page before."""
    return _is_record(first) and first.numbers <= second.numbers and not (_has_years(first) or _is_bold(first))


def _is_first_row(names: PlacedLine, line: PlacedLine, later: PlacedLine) -> bool:
    """Tells whether `line` is the first row of the body, although it shares a band with the header `names`."""
    is_named = not names.numbers and line.entries.keys() <= names.entries.keys()
    is_alike = _is_record(line) and not line.numbers.isdisjoint(later.numbers)
    return is_named and is_alike and not (_has_years(line) or _is_bold(line)) and _are_amounts(line)


def _are_amounts(line: PlacedLine) -> bool:
    return all(_AMOUNT.search(line.entries[column].phrases[-1].text) for column in line.numbers)


def _has_years(line: PlacedLine) -> bool:
    texts = [line.entries[column].phrases[0].text for column in line.numbers]
    return len(texts) > 1 and all(map(_YEAR.match, texts))


def _is_bold(line: PlacedLine) -> bool:
    return all(entry.phrases[0].bold for entry in line.entries.values())


def _header_rows(lines: list[PlacedLine]) -> list[list[PlacedLine]]:
    """Groups the header's lines into rows. A row ends at a wide gap, or under a heading that spans several others."""
    rows: list[list[PlacedLine]] = []
    spans: list[Entry] = []
    for line in lines:
        below = line.entries.values()
        is_apart = rows and line.baseline - rows[-1][-1].baseline > WIDEST_LEADING * line.size
        if (
            not rows
            or is_apart
            or any(
                span.first <= entry.first
                and entry.last <= span.last
                and entry.last - entry.first < span.last - span.first
                for span in spans
                for entry in below
                if sum(span.first <= other.first <= span.last for other in below) > 1
            )
        ):
            rows.append([])
            spans = []
        rows[-1].append(line)
        spans += [entry for entry in below if entry.last > entry.first]
    return rows


def _are_plain_rows(rows: list[list[PlacedLine]]) -> bool:
    """Tells whether each row is one line with a label, and at least two have equally many values."""
    filled = [len(row[0].entries) for row in rows if len(row[0].entries) > 1]
    return len(filled) > len(set(filled)) and all(len(row) == 1 and 0 in row[0].entries for row in rows)


def _overrules_grid(rows: list[list[PlacedLine]], band_count: int) -> bool:
    """Tells whether the lines between two rules are surely separate rows, although no rule separates them."""
    stub = min(entry.last for row in rows for line in row for entry in line.entries.values())
    labelled = [row for row in rows if any(min(line.entries) <= stub for line in row)]
    numeric = [column for row in labelled for column in set[int]().union(*(line.numbers for line in row))]
    if len(numeric) - len(set(numeric)) >= max(1, len(set(numeric)) / 2):
        return True
    complete = sum(len({column for line in row for column in line.entries}) > 1 for row in labelled)
    if len(rows) < 3 or complete < COMPLETE_ROWS * len(labelled):
        return False
    widths = [len(row[0].entries) for row in rows]
    if band_count <= FEW_BANDS:
        is_centred = complete == len(rows) and any(0 not in row[0].entries for row in rows)
        return is_centred or median(widths) > 2 or min(widths) == 2
    return min(widths) >= (2 if len(rows) > 3 else 3) and all(len(row) == 1 for row in rows)


class _Splitter:
    """Tells the lines that start a row from those that carry on its cells."""

    def __init__(self, bands: list[list[PlacedLine]], columns: list[Border], settings: TableSettings) -> None:
        self._bands = bands
        self._labels_end = columns[1].position
        self._settings = settings
        self._leading = WIDEST_LEADING
        self._rows_stand_apart = self._has_gaps = False

    def split(self, lines: list[PlacedLine]) -> list[list[PlacedLine]]:
        """Groups the lines of one band into rows."""
        if len(lines) < 2:
            return [lines] if lines else []
        if self._settings.adaptive_thresholds:
            self._measure(lines)
        rows = [[lines[0]]]
        cells = dict(lines[0].entries)  # the last line of each cell of the row so far
        for line in lines[1:]:
            if self._starts_row(line, rows[-1], cells):
                rows.append(_take_overhang(rows[-1], line))
                cells = {column: entry for early in rows[-1] for column, entry in early.entries.items()}
            rows[-1].append(line)
            cells.update(line.entries)
        return rows

    def _measure(self, lines: list[PlacedLine]) -> None:
        """Measures the leading inside cells, and whether rows stand further apart than that."""
        steps = [((line.baseline - above.baseline) / line.size, line) for above, line in pairwise(lines)]
        tightest = min((step for step, _ in steps if step > INTERLEAVED), default=WIDEST_LEADING)
        self._leading = min(tightest + LOOSER, WIDEST_LEADING)
        wraps = [step for (step, line), above in zip(steps, lines, strict=False) if _has_wrapped_prose(above, line)]
        if len(wraps) > 2:
            self._leading = max(self._leading, min(median(wraps) + LOOSER, DOUBLE_SPACING))
        starts = [step for step, line in steps if 0 in line.entries and len(line.entries) > 1]
        self._rows_stand_apart = bool(starts) and median(starts) > self._leading
        self._has_gaps = 4 * sum(step > self._leading for step, _ in steps) > len(starts)

    def _starts_row(self, line: PlacedLine, row: list[PlacedLine], cells: dict[int, Entry]) -> bool:
        """Tells whether `line` starts a new row after `row`. `cells` holds the last entry in each of its columns."""
        if self._settings.min_words_horizontal > 1:
            words = sum(phrase.end - phrase.first for entry in line.entries.values() for phrase in entry.phrases)
            if words < self._settings.min_words_horizontal:
                return False
        above = row[-1]
        if not line.numbers.isdisjoint(above.numbers):
            return True
        step = (line.baseline - above.baseline) / line.size
        pairs = [
            (cells[column].phrases[-1], entry.phrases[0]) for column, entry in line.entries.items() if column in cells
        ]
        if any(upper.kind == lower.kind == NUMBER and not _is_open(upper) for upper, lower in pairs):
            return True
        if 0 in line.entries and 0 in cells:
            label, next_label = cells[0].phrases[-1], line.entries[0].phrases[0]
            label_step = (line.baseline - label.baseline) / line.size
            if label_step < DOUBLE_SPACING and _is_open(label) and next_label.text[0].islower():
                return False
            if label_step > max(self._leading, WIDEST_LEADING):
                return True
        if step < INTERLEAVED:
            return False
        if step > self._leading:
            return 0 in line.entries or step > WIDEST_LEADING or not all(carries_on(*pair) for pair in pairs)
        if self._rows_stand_apart or (self._has_gaps and self._wraps(line, cells)):
            return False
        if any(upper.bold != lower.bold for upper, lower in pairs):
            return True
        if 0 not in line.entries:
            return bool(line.numbers and pairs) or (len(cells) == 1 and bool(pairs) and len(line.entries) > 1)
        if 0 not in cells:  # the label may stand at the middle or the foot of its row
            return not pairs or not self._wraps(line, cells)
        if len(pairs) > 1:
            if not (_are_sentences(pairs) or self._wraps(line, cells)):
                return True
            if len(line.entries) < len(cells) and not line.numbers:
                return False
            opening = row[0].entries.get(0, cells[0]).phrases[0]
            return opening.text[0].islower() or not all(carries_on(*pair) for pair in pairs)
        return not self._label_wraps(line, row, cells[0].phrases[-1])

    def _wraps(self, line: PlacedLine, cells: dict[int, Entry]) -> bool:
        """Tells whether, in each column, the text above `line` is left open or had no room for the next word."""
        for column, entry in line.entries.items():
            if column in cells and not _is_open(upper := cells[column].phrases[-1]):
                lower = entry.phrases[0]
                if entry.last != cells[column].last or (lower.kind == NUMBER and len(line.numbers) > 1):
                    return False
                width = upper.right - cells[column].phrases[0].left + _first_word_width(lower)
                room = max(self._widths[column], NARROWEST_WRAP * lower.size)
                is_terse = self._widths[column] < NARROWEST_WRAP * lower.size and " " not in upper.text
                if lower.text[0] != "(" and (is_terse or width + lower.size / 2 < room):
                    return False
        return True

    @cached
    def _widths(self) -> dict[int, float]:
        """The width of the widest line in each column."""
        widths: dict[int, float] = defaultdict(float)
        for band in self._bands:
            for line in band:
                for column, entry in line.entries.items():
                    if entry.last == column:
                        widths[column] = max(widths[column], entry.phrases[-1].right - entry.phrases[0].left)
        return widths

    def _label_wraps(self, line: PlacedLine, row: list[PlacedLine], upper: Phrase) -> bool:
        """Tells whether the label of `line` is the rest of the label `upper`."""
        lower = line.entries[0].phrases[0]
        if upper.text.endswith(":"):
            return False
        had_room = upper.right + _first_word_width(lower) + 2 * lower.size < self._labels_end
        if carries_on(upper, lower):
            return not (had_room and upper.text[0].islower() and len(row) == 1)
        return not had_room and _is_label(line) and lower.left > upper.left + OVERHANG * lower.size


def _take_overhang(row: list[PlacedLine], start: PlacedLine) -> list[PlacedLine]:
    """Removes and returns the last lines of `row` that belong to the row whose label is on `start`.

    Where cells are centred vertically, a tall cell begins above its label.
    """
    labels = [line.baseline for line in row if 0 in line.entries]
    if not labels or start.baseline - row[-1].baseline >= INTERLEAVED * start.size:
        return []
    end = labels[-1] + labels[0] - row[0].baseline + start.size / 4
    overhang = [line for line in row if line.baseline > end]
    del row[len(row) - len(overhang) :]
    return overhang


def _first_word_width(phrase: Phrase) -> float:
    return (phrase.right - phrase.left) * len(phrase.text.partition(" ")[0]) / len(phrase.text)


def _has_wrapped_prose(above: PlacedLine, line: PlacedLine) -> bool:
    """Tells whether a long line of text in `above` continues in lower case in `line`."""
    for column, entry in line.entries.items():
        if entry.phrases[0].text[0].islower() and column in above.entries:
            upper = above.entries[column].phrases[-1]
            if upper.right - upper.left > LONG_CELL * upper.size and not upper.text[0].islower():
                return True
    return False


def _are_sentences(pairs: list[tuple[Phrase, Phrase]]) -> bool:
    """Tells whether all upper phrases have several words and continue in lower case, and one of them is long."""
    is_long = any(upper.right - upper.left > 2 * NARROWEST_WRAP * upper.size for upper, _ in pairs)
    return is_long and all(" " in upper.text and lower.text[0].islower() for upper, lower in pairs)


def _is_open(phrase: Phrase) -> bool:
    """Tells whether the phrase ends in a word or a sign that needs more text after it."""
    return len(phrase.text) > 1 and phrase.text.endswith(_OPEN_ENDS) and phrase.text[-2] not in HYPHENS


def carries_on(upper: Phrase, lower: Phrase) -> bool:
    """Tells whether the wording shows that `upper` continues in `lower`."""
    return lower.text[0].islower() or lower.text[0] == "(" or _is_open(upper)
