"""Finds the cells of a table's body that span columns or rows, where a rule is left out or a label is centred."""

from bisect import bisect_left
from itertools import pairwise

from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.patterns import HYPHENS
from pdfcore.layout.tables.borders import Border
from pdfcore.layout.tables.entries import ColumnText, Entry, Row
from pdfcore.layout.tables.rows import WIDEST_LEADING, Body
from pdfcore.layout.tables.upright_page import NUMBER, Phrase

MOSTLY_DRAWN = 0.5  # share of a border's length; where less is drawn, a gap in it does not mean a span
OFF_CENTRE = 0.45  # ems that the label of several rows may stand from their middle
SECTION_OFF_CENTRE = 1.5  # ems that the heading of a section may stand from the middle of its columns
LABEL_COLUMNS = 2

_OPEN_ENDS = (*HYPHENS, ",", "/", "&", "–", " and", " or", " of", " the", " for", " in", " to", " with")


def carries_on(upper: Phrase, lower: Phrase) -> bool:
    """Tells whether the wording shows that `upper` continues in `lower`."""
    is_open = len(upper.text) > 1 and upper.text.endswith(_OPEN_ENDS) and upper.text[-2] not in HYPHENS
    return is_open or lower.text[0].islower() or lower.text[0] == "("


def span_cells(body: Body, columns: list[Border], texts: list[ColumnText], bottom: float, are_ruled: bool) -> None:
    """Widens and lengthens the entries of the body, in place."""
    rows, tops = body
    top = tops[0].position
    broken = [
        number
        for number, border in enumerate(columns[1:-1], 1)
        if border.ends
        and not (len(border.ends) == 2 and border.ends[0] <= top + 1 and border.ends[1] >= bottom - 1)
        and border.drawn_length >= MOSTLY_DRAWN * (bottom - top)
    ]
    for number, (upper, lower) in enumerate(
        pairwise([*(border.position for border in tops), bottom]) if broken else ()
    ):
        if gaps := {column for column in broken if not columns[column].is_drawn_at((upper + lower) / 2)}:
            rows[number] = _span_gaps(list(rows[number]), gaps)
    for number, row in enumerate(rows) if len(texts) > 2 else ():
        if len(row) == 1 and row[0].first:
            rows[number] = (_span_section(row[0], columns, texts),)
    if are_ruled:
        _span_open_rules(body, [(left.position + right.position) / 2 for left, right in pairwise(columns)])
    starts = [number for number, border in enumerate(tops) if border.ends or not number]
    for first, end in pairwise([*starts, len(rows)]):
        if end - first > 1 and (len(starts) > 1 or end - first < len(columns)):
            _span_centred_labels(rows, first, end)


def _span_section(entry: Entry, columns: list[Border], texts: list[ColumnText]) -> Entry:
    """Widens the only text of a row over all columns, or all but the labels, if it is a heading centred on them."""
    text, em = texts[entry.first], entry.phrases[0].size
    is_among_numbers = entry.phrases[0].kind != NUMBER and 2 * text.numbers > text.entries
    if (entry.first == entry.last and not is_among_numbers) or any(
        c.is_drawn_at(entry.phrases[0].middle) for c in columns[1:-1]
    ):
        return entry
    middle, end = entry.left + entry.right, columns[-1].position
    for first, start in (0, columns[0].position), (1, columns[1].position), (1, texts[1].left):
        if abs(start + end - middle) < 2 * SECTION_OFF_CENTRE * em:
            return entry._replace(first=first, last=len(texts) - 1)
    return entry


def _span_gaps(entries: list[Entry], gaps: set[int]) -> Row:
    """Widens each entry over the undrawn borders beside it, unless that leads to another entry."""
    for index, entry in enumerate(entries):
        first, last = entry.first, entry.last
        while first in gaps:
            first -= 1
        while last + 1 in gaps:
            last += 1
        is_free = index == 0 or entries[index - 1].last < first
        if is_free and (index == len(entries) - 1 or entries[index + 1].first > last):
            entries[index] = entry._replace(first=first, last=last)
    return entries


def _with_blanks(row: Row, column_count: int) -> list[Entry]:
    """Adds an empty entry for each column that has none."""
    filled: list[Entry] = []
    column = 0
    for entry in row:
        filled += [Entry(blank, blank, ()) for blank in range(column, entry.first)]
        filled.append(entry)
        column = entry.last + 1
    return filled + [Entry(blank, blank, ()) for blank in range(column, column_count)]


def _span_open_rules(body: Body, centres: list[float]) -> None:
    """Joins the cells above and below each gap in a rule between rows. It works upwards, so that spans add up."""
    rows, tops = body
    for number in range(len(rows) - 1, 0, -1):
        ends = tops[number].ends
        if not ends or (len(ends) == 2 and ends[0] < centres[0] and ends[1] > centres[-1]):
            continue
        upper = {entry.first: entry for entry in _with_blanks(rows[number - 1], len(centres))}
        kept = []
        for entry in _with_blanks(rows[number], len(centres)):
            above = upper.get(entry.first)
            is_open = not tops[number].is_drawn_at((centres[entry.first] + centres[entry.last]) / 2)
            if is_open and above and above.last == entry.last and _belong_together(above, entry, rows[number]):
                upper[entry.first] = Entry(entry.first, entry.last, above.phrases + entry.phrases, entry.rowspan + 1)
            else:
                kept.append(entry)
        rows[number - 1], rows[number] = list(upper.values()), kept


def _belong_together(above: Entry, entry: Entry, row: Row) -> bool:
    """Tells whether `entry` continues the cell above it, given that no rule separates them."""
    if not above.phrases or not entry.phrases:
        return True
    upper, lower = above.phrases[-1], entry.phrases[0]
    if lower.baseline - upper.baseline > WIDEST_LEADING * lower.size or upper.kind == lower.kind == NUMBER:
        return False
    slack = CROSS_COLUMN_SHIFT * lower.size / 2
    others = (phrase for other in row if other is not entry for phrase in other.phrases)
    return carries_on(upper, lower) or not any(abs(phrase.baseline - lower.baseline) < slack for phrase in others)


def _span_centred_labels(rows: list[Row], first: int, end: int) -> None:
    """Lets the only label of the rows between two rules span them all, if it stands at their middle."""
    for column in range(LABEL_COLUMNS):
        labels = []
        for number in range(first, end):
            labels += [(number, entry) for entry in rows[number][:LABEL_COLUMNS] if entry.first <= column <= entry.last]
            if len(labels) > 1:
                return
        if (
            not labels
            or labels[0][1].first != labels[0][1].last
            or labels[0][1].rowspan > 1
            or not labels[0][1].phrases
        ):
            return
        [(number, label)] = labels
        baselines = [
            p.baseline for row in rows[first:end] for entry in row if entry.first > column for p in entry.phrases
        ]
        top, foot = label.phrases[0], label.phrases[-1]
        if (
            not baselines
            or abs(top.baseline + foot.baseline - min(baselines) - max(baselines)) > 2 * OFF_CENTRE * top.size
        ):
            return
        rows[number] = [entry for entry in rows[number] if entry is not label]
        row = list(rows[first])
        row.insert(bisect_left(row, column, key=lambda entry: entry.first), label._replace(rowspan=end - first))
        rows[first] = row
