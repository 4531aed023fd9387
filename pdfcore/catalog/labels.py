"""Page labels (ISO 32000-2, 12.4.2)."""

from bisect import bisect_right
from typing import NamedTuple

from pdfcore._native.handle import Handle
from pdfcore.catalog.graph import Graph

_ROMAN = {1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L",
          40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}  # fmt: skip
# Letters and roman numerals grow in step with the number, so greater ones are written in digits.
_GREATEST_SPELLED = 100_000


class LabelRange(NamedTuple):
    first_page: int
    prefix: str
    style: str | None
    first_number: int


def read_label_ranges(handle: Handle) -> list[LabelRange]:
    graph = Graph(handle, follow="Kids Nums")
    ranges = {}
    for page, value in graph.tree(graph.catalog().get("PageLabels"), "Nums"):
        if type(page) is int:
            rule = graph.dictionary(value)
            prefix, style = graph.text(rule.get("P")) or "", graph.name(rule.get("S"))
            ranges[page] = LabelRange(page, prefix, style, graph.integer(rule.get("St"), 1))
    return [ranges[page] for page in sorted(ranges)]


def page_label(ranges: list[LabelRange], page_number: int) -> str | None:
    after = bisect_right(ranges, page_number, key=lambda rule: rule.first_page)
    if not after:
        return None
    rule = ranges[after - 1]
    return rule.prefix + _numeral(rule.first_number + page_number - rule.first_page, rule.style)


def _numeral(number: int, style: str | None) -> str:
    if style is None:
        return ""
    if style not in ("R", "r", "A", "a") or not 0 < number <= _GREATEST_SPELLED:
        return str(number)
    capitals = _roman(number) if style in "Rr" else _letters(number)
    return capitals if style.isupper() else capitals.lower()


def _roman(number: int) -> str:
    numeral = ""
    for value, symbol in _ROMAN.items():
        count, number = divmod(number, value)
        numeral += symbol * count
    return numeral


def _letters(number: int) -> str:
    """Spells a number in letters: A to Z, then AA to ZZ, then AAA."""
    rounds, letter = divmod(number - 1, 26)
    return chr(ord("A") + letter) * (rounds + 1)
