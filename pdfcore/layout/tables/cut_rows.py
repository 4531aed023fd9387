"""Tells whether the end of a page cut a row of a table in two."""

from pdfcore.table import Table

USUALLY = 0.8  # share of the rows that must have a first cell, for a row without one to be the rest of another

_STOPS = (".", "!", "?", "。", ".)", ".”", '."')


def is_numeric(text: str | None) -> bool:
    """Tells whether a cell has more digits than letters."""
    return text is not None and sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))


def is_cut_row(upper: Table, lower: Table) -> bool:
    """Tells whether the first row under the header of `lower` is the rest of the last row of `upper`."""
    last = [cell for cell in upper.cells if cell.row + cell.rowspan == upper.row_count]
    first = [cell for cell in lower.cells if cell.row == lower.header_rows]
    last.sort(key=lambda cell: cell.column)
    if [(cell.column, cell.colspan) for cell in last] != [(cell.column, cell.colspan) for cell in first]:
        return False
    if min(cell.row for cell in last) < upper.header_rows or not any(cell.text for cell in first):
        return False
    pairs = [(above, below) for above, below in zip(last, first, strict=True) if above.text and below.text]
    if any(is_numeric(above.text) and is_numeric(below.text) for above, below in pairs):
        return False
    body = [cell for table in (upper, lower) for cell in table.cells if cell.row >= table.header_rows]
    others = [cell for cell in body if cell not in first and cell not in last]
    for above, below in pairs:  # lower case goes on with a sentence, in a column whose cells start otherwise
        if below.text[0].islower() and not above.text.endswith(_STOPS) and " " in above.text:
            starts = [cell.text[0] for cell in [*others, above] if cell.column == below.column and cell.text]
            if not any(map(str.islower, starts)):
                return not first[0].text or below.column == 0
    keys = [cell for cell in [*others, last[0]] if cell.column == 0]
    is_keyed = sum(bool(cell.text) and cell.rowspan == 1 for cell in keys) >= USUALLY * len(keys)
    is_bold = all(cell.runs and cell.runs[0].bold for cell in first if cell.text)  # a total, or the label of a section
    return is_keyed and bool(last[0].text) and not first[0].text and not is_bold
