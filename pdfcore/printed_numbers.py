"""Reads the numbers of a table as accounts print them. What could mean two things is not read."""

import re
from collections import defaultdict
from collections.abc import Iterable
from math import nan
from typing import NamedTuple

from pdfcore._patterns import LazyPattern
from pdfcore.cell import Cell

MOST_DIGITS = 15  # a float holds no more, and longer numbers name accounts

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺円]|EUR|USD|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|CNY|kr\.?|zł|Kč|Rs\.?)"
_NUMBER = LazyPattern(
    rf"(?P<before>(?:(?:{_CURRENCY}|[-−–+(]) ?){{0,3}})(?P<digits>[0-9][0-9.,'’ ]*(?<=[0-9])|\.[0-9]+)"
    rf"(?P<after>(?: ?(?:{_CURRENCY}|[-−%)])){{0,3}})"
)
_NIL = LazyPattern(rf"(?:{_CURRENCY} ?)?[-−–—]{{1,3}}(?: ?(?:%|{_CURRENCY}))?")
_CURRENCIES = LazyPattern(_CURRENCY)
# By decimal mark. Indian numbers have groups of two before the last three digits.
_FORMS = {
    ".": re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}([,'’ ])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.\d+)?"),
    ",": re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}([.'’ ])(?:\d{3}\1)*\d{3})(?:,\d+)?"),
}
_SIGNS = frozenset({"", "+", "-", "()", "%", "+%", "-%", "(%)", "()%"})  # the allowed ones, without the digits


class _Printed(NamedTuple):
    """A number, before its decimal mark is known."""

    digits: str
    signs: str
    currency: str
    marks: frozenset[str]
    """The decimal marks with which it is well formed."""

    def value(self, mark: str) -> float:
        whole, _, fraction = self.digits.partition(mark)
        whole = "".join(filter(str.isdigit, whole))
        size = float(f"{whole}.{fraction}e{-2 * ('%' in self.signs)}") if fraction or "%" in self.signs else int(whole)
        return -size if "-" in self.signs or "(" in self.signs else size


def _printed(cell: Cell) -> _Printed | None:
    if "\n" in cell.text or any(run.strikeout or run.superscript or run.subscript for run in cell.runs):
        return None
    if not (found := _NUMBER.fullmatch(" ".join(cell.text.split()))):
        return None
    around, digits = found["before"] + found["after"], found["digits"]
    signs = _CURRENCIES.sub("", around).translate({32: None, 0x2212: "-", 0x2013: "-"})
    marks = frozenset(mark for mark, form in _FORMS.items() if form.fullmatch(digits))
    if signs not in _SIGNS or not marks or sum(map(str.isdigit, digits)) > MOST_DIGITS:
        return None
    return _Printed(digits, signs, "".join(_CURRENCIES.findall(around)), marks)


def _shown_mark(numbers: list[_Printed]) -> str | None:
    """Returns the decimal mark that some numbers can only have, unless others can only have the other."""
    marks = {mark for number in numbers if len(number.marks) == 1 for mark in number.marks}
    return marks.pop() if len(marks) == 1 else None


def _likely_mark(numbers: list[_Printed]) -> str | None:
    """Returns the decimal mark of a column whose only marks stand before three digits, as in 1,234.

    They part thousands if other numbers of the column have no decimals, or if they are amounts of money.
    """
    used = {mark for number in numbers for mark in ".," if mark in number.digits}
    is_whole = any((n.digits.isdigit() and n.digits != "0") or n.currency or "(" in n.signs for n in numbers)
    return {",": ".", ".": ","}[used.pop()] if len(used) == 1 and is_whole else None


def read_numbers(
    table_cells: Iterable[Cell], header_rows: int, decimal: str | None = None
) -> dict[tuple[int, int], float]:
    """Returns the value of each number under the header, by row and column.

    Only columns that hold mostly numbers are read. There a dash is 0, and an empty cell is NaN.
    """
    if decimal not in (None, *_FORMS):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
    columns: dict[int, list[tuple[Cell, _Printed | None]]] = defaultdict(list)
    for cell in table_cells:
        if cell.row >= header_rows and cell.colspan == 1:
            columns[cell.column].append((cell, _printed(cell)))
    numbers = {column: [number for _, number in cells if number] for column, cells in columns.items()}
    for column, cells in list(columns.items()):
        others = [cell.text for cell, number in cells if cell.text and not number and not _NIL.fullmatch(cell.text)]
        are_codes = any(text.isdigit() for text in others)  # with zeros in front, or too long
        if are_codes or len(numbers[column]) <= len(others):
            del columns[column], numbers[column]
    shared = _shown_mark([number for own in numbers.values() for number in own])
    likely = {_likely_mark(own) for own in numbers.values()} - {None}
    values: dict[tuple[int, int], float] = {}
    for column, cells in columns.items():
        mark = decimal or _shown_mark(numbers[column]) or shared or (next(iter(likely)) if len(likely) == 1 else None)
        for cell, number in cells:
            if number and (mark in number.marks or not {".", ","} & set(number.digits)):
                values[cell.row, column] = number.value(mark or ".")
            elif not cell.text or _NIL.fullmatch(cell.text):
                values[cell.row, column] = 0 if cell.text else nan
    return values
