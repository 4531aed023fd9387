"""The borders between a table's rows and columns, whether drawn or not."""

from bisect import bisect
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from pdfcore.layout.tables.upright_page import Rule

_new = tuple.__new__  # four times as quick as calling a record's class


class Border(NamedTuple):
    """A line between two rows or two columns."""

    position: float
    ends: list[float]
    """The start and the end of each stretch of it that is drawn, in order."""

    @property
    def drawn_length(self) -> float:
        ends = self.ends
        return ends[1] - ends[0] if len(ends) == 2 else sum(ends[1::2]) - sum(ends[::2])

    def is_drawn_at(self, place: float) -> bool:
        return bisect(self.ends, place) % 2 == 1


def undrawn(position: float) -> Border:
    return _new(Border, (position, []))


def _merged(rules: list[Rule]) -> Border:
    ends: list[float] = []
    for start, end in sorted([rule[1:] for rule in rules]):
        if ends and start <= ends[-1]:
            ends[-1] = max(ends[-1], end)
        elif end > start:
            ends += start, end
    return _new(Border, ((rules[0][0] + rules[-1][0]) / 2, ends))


def ruled_borders(
    rules: Iterable[Rule], low: float, high: float, texts: list[float], snap: float, narrowest: float
) -> list[Border]:
    """Returns the borders that the rules make from `low` to `high`, both included.

    Rules merge into one border if they lie within `snap` of each other, or within `narrowest` with no text between
    them. `texts` are the positions of the text.
    """
    groups: list[list[Rule]] = []
    last = -inf
    for rule in sorted([_new(Rule, (low, 0, 0)), *[r for r in rules if low <= r[0] <= high], _new(Rule, (high, 0, 0))]):
        gap = rule[0] - last
        if gap > snap and (gap > narrowest or bisect(texts, last) < bisect(texts, rule[0])):
            groups.append([rule])
        else:
            groups[-1].append(rule)
        last = rule[0]
    inner = [_new(Border, (own[0][0], [*own[0][1:]])) if len(own) == 1 else _merged(own) for own in groups[1:-1]]
    return [Border(low, _merged(groups[0]).ends), *inner, Border(high, _merged(groups[-1]).ends if groups[1:] else [])]
