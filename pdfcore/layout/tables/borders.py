"""The borders between a table's rows and columns, whether drawn or not."""

from bisect import bisect
from collections.abc import Iterable
from math import inf

from pdfcore.layout.tables.upright_page import Rule


class Border:
    """A line between two rows or two columns, with the stretches of it that are drawn."""

    __slots__ = ("_ends", "position")

    def __init__(self, position: float, rules: Iterable[Rule] = ()) -> None:
        self.position = position
        self._ends: list[float] = []
        for start, end in sorted((rule.start, rule.end) for rule in rules):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            else:
                self._ends += start, end

    @property
    def is_ruled(self) -> bool:
        return bool(self._ends)

    @property
    def drawn_length(self) -> float:
        return sum(self._ends[1::2]) - sum(self._ends[::2])

    def stretch_at(self, place: float) -> tuple[float, float] | None:
        """Returns the start and end of the drawn stretch that covers `place`, or None."""
        index = bisect(self._ends, place)
        return (self._ends[index - 1], self._ends[index]) if index % 2 else None

    def is_drawn_at(self, place: float) -> bool:
        return bisect(self._ends, place) % 2 == 1


def ruled_borders(
    rules: Iterable[Rule], low: float, high: float, texts: list[float], snap: float, narrowest: float
) -> list[Border]:
    """Returns the borders that the rules make from `low` to `high`, both included.

    Rules merge into one border if they lie within `snap` of each other, or within `narrowest` with no text between
    them. `texts` are the sorted positions of the text.
    """
    groups: list[list[Rule]] = []
    last = -inf
    for rule in sorted([Rule(low, 0, 0), *(rule for rule in rules if low <= rule.position <= high), Rule(high, 0, 0)]):
        gap = rule.position - last
        if gap > snap and (gap > narrowest or bisect(texts, last) < bisect(texts, rule.position)):
            groups.append([])
        groups[-1].append(rule)
        last = rule.position
    borders = [
        Border((group[0].position + group[-1].position) / 2, [rule for rule in group if rule.end > rule.start])
        for group in groups
    ]
    if len(borders) == 1:
        borders.append(Border(high))
    borders[0].position, borders[-1].position = low, high
    return borders
