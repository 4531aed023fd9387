"""Builds a table's header from its lines.

It works from the foot upwards. Text above a heading is either more of that heading, or names a group of columns: those
of the rule under it, those between the rules beside it, or those that it is centred over.
"""

from bisect import bisect, bisect_left
from itertools import pairwise
from math import inf

from pdfcore.layout.tables.borders import Border
from pdfcore.layout.tables.cells import carries_on
from pdfcore.layout.tables.entries import ColumnText, Entry, PlacedLine, Row
from pdfcore.layout.tables.upright_page import Phrase, Rule

# In ems.
ALIGNED = 0.25  # between the edges or middles of two lines of one heading
OFF_CENTRE = 0.8  # that a heading may stand from the middle of its columns
WIDEST_STEP = 2.2  # between the lines of one heading

OFF_CENTRE_SHARE = 0.06  # of the columns' width, in addition; the middle of ragged columns is not exact
MOST_GROUPED_COLUMNS = 60  # the search for groups grows with their square


class _Heading:
    __slots__ = ("first", "height", "last", "left", "parent", "phrases", "right")

    def __init__(self, first: int, last: int, phrases: tuple[Phrase, ...], left: float, right: float) -> None:
        self.first, self.last = first, last
        self.phrases = phrases
        self.left, self.right = left, right
        self.height = 1  # the rows from its own to the foot of the header, by the headings under it
        self.parent: _Heading | None = None


def _off_centre(heading: _Heading, width: float) -> float:
    """Returns how far a heading may stand from the middle of columns that are so wide."""
    return OFF_CENTRE * heading.phrases[0].size + OFF_CENTRE_SHARE * width


class _Header:
    def __init__(self, columns: list[Border], texts: list[ColumnText], rules: list[Rule], end: float) -> None:
        self._columns, self._end = columns, end
        self._rules = rules
        self._has_verticals = any([border.ends for border in columns[1:-1]])
        self._extents = [(text.left, text.right) for text in texts]
        self._tops: list[_Heading | None] = [None] * len(texts)
        self.headings: list[_Heading] = []

    def add_line(self, line: PlacedLine, is_last: bool) -> None:
        """Adds the line above those that were added. The last line of the header holds no group by its place alone."""
        new = [_Heading(e.first, e.last, e.phrases, e.phrases[0].left, e.phrases[-1].right) for e in line.entries]
        settled = set()
        if self._has_verticals or (self._rules and not is_last):
            settled = {heading for index, heading in enumerate(new) if self._span_by_rules(new, index, is_last)}
        if not is_last and len(self._tops) <= MOST_GROUPED_COLUMNS and not self._span_repeats(new):
            self._span_centred(new, settled)
        for heading in new:
            self._add(heading)

    def _rule_under(self, heading: _Heading) -> Rule | None:
        """Returns the rule between the heading and what stands under it. One that only underlines it does not count."""
        if not self._rules:
            return None
        x, own = (heading.left + heading.right) / 2, heading.phrases[-1]
        lower = [top.phrases[0].middle for top in self._tops[heading.first : heading.last + 1] if top]
        first, end = bisect(self._rules, (own.middle,)), bisect(self._rules, (min(lower) if lower else self._end,))
        underline = heading.right - heading.left + own.size / 4
        for rule in self._rules[first:end]:
            if rule.start < x < rule.end and rule.end - rule.start > underline:
                return rule
        return None

    def _span_by_rules(self, line: list[_Heading], index: int, is_last: bool) -> bool:
        """Widens a heading as far as the rules beside it or under it show. Returns whether they show its columns."""
        heading = line[index]
        low = line[index - 1].last + 1 if index else 0
        high = line[index + 1].first - 1 if index + 1 < len(line) else len(self._tops) - 1
        span = self._between_verticals(heading, is_last) if self._has_verticals else None
        if span and low <= span[0] and span[1] <= high:
            heading.first, heading.last = span
            return True
        if is_last or not (rule := self._rule_under(heading)):
            return False
        under = [column for column in range(len(self._tops)) if rule.start < self._middle(column) < rule.end]
        if not under or under[0] < low or under[-1] > high or len(under) == len(self._tops):
            return False
        heading.first, heading.last = min(under[0], heading.first), max(under[-1], heading.last)
        return True

    def _between_verticals(self, heading: _Heading, is_last: bool) -> tuple[int, int] | None:
        """Returns the columns between the rules beside a heading, if they are one cell or it is centred there."""
        columns, y = self._columns, heading.phrases[0].middle
        first, last = heading.first, heading.last
        while first and not columns[first].is_drawn_at(y):
            first -= 1
        while last + 1 < len(self._tops) and not columns[last + 1].is_drawn_at(y):
            last += 1
        if first == 0 and last + 1 == len(self._tops) and heading.first == heading.last == 0:
            return None
        if first == last or all([column.ends for column in columns[first + 1 : last + 1]]):
            return first, last
        start, end = columns[first].position, columns[last + 1].position
        is_centred = abs(start + end - heading.left - heading.right) < 2 * _off_centre(heading, end - start)
        return (first, last) if is_centred and first and not is_last else None

    def _middle(self, column: int) -> float:
        left, right = self._extents[column]
        return (left + right) / 2 if left < right else sum(b.position for b in self._columns[column : column + 2]) / 2

    def _span_repeats(self, line: list[_Heading]) -> bool:
        """Widens each heading over one repeat of the names under it, where they repeat as in "N, %, N, %"."""
        groups = [heading for heading in line if heading.first]
        if len(groups) < 2 or 2 * len(groups) > len(self._tops):
            return False
        names = [top for top in dict.fromkeys(self._tops) if top and top.first]
        for period in range(2, len(names) // len(groups) + 1):
            for start in range(len(names) - period * len(groups) + 1):
                own = names[start : start + period * len(groups)]
                texts = [[phrase.text for phrase in name.phrases] for name in own]
                spans = list(zip(groups, own[::period], own[period - 1 :: period], strict=True))
                repeats = texts[:period] * len(groups) == texts and texts[0] != texts[1]
                if repeats and all(a.first <= group.first and group.last <= b.last for group, a, b in spans):
                    for group, first, last in spans:
                        group.first, group.last = first.first, last.last
                    return True
        return False

    def _goes_on(self, heading: _Heading) -> bool:
        """Tells whether the heading is set as an earlier line of the one under it would be."""
        top = self._tops[heading.first]
        if not top or top.last < heading.last or self._rule_under(heading):
            return False
        upper, lower = heading.phrases[-1], top.phrases[0]
        left, right = heading.left - top.left, heading.right - top.right
        is_aligned = min(abs(left), abs(right), abs(left + right) / 2) < ALIGNED * lower.size
        return is_aligned and lower.baseline - upper.baseline < WIDEST_STEP * lower.size

    def _centred_spans(self, heading: _Heading, low: int, high: int) -> list[tuple[int, int, float]]:
        """Returns the stretches of columns that the heading is centred over, each with a cost from 0 to 1."""
        tops, x = self._tops, heading.left + heading.right
        firsts = [c for c in range(low, heading.first + 1) if not c or not tops[c] or tops[c] is not tops[c - 1]]
        lasts = [c for c in range(heading.last, high + 1) if not tops[c] or tops[c + 1 : c + 2] != [tops[c]]]
        spans = []
        for first, last in [(first, last) for first in firsts for last in lasts if all(tops[first : last + 1])]:
            if tops[first] is tops[last]:
                continue
            left, right = self._extents[first][0], self._extents[last][1]
            start, end = self._columns[first].position, self._columns[last + 1].position
            if first and self._extents[first - 1][1] > -inf and first + 1 < len(tops):
                # A column of right-aligned numbers is about as wide as the next.
                start = max(self._extents[first - 1][1], 2 * self._extents[first][1] - self._extents[first + 1][1])
            error = min(abs(left + right - x), abs(start + right - x), abs(start + end - x)) / 2
            if (cost := error / _off_centre(heading, max(right - left, 0))) < 1 and left < right:
                spans.append((first, last, cost))
        return spans

    def _span_centred(self, line: list[_Heading], settled: set[_Heading]) -> None:
        """Widens the headings over the columns that they are centred on, so that they cover as many as they can."""
        if len(settled) == len(line):
            return
        going_on = {heading for heading in line if heading not in settled and self._goes_on(heading)}
        if 2 * len([heading for heading in line if heading.first]) >= len(self._tops) and len(going_on) == len(line):
            return
        best: dict[int, tuple[float, list[tuple[int, int]]]] = {-1: (0, [])}  # by the last column that is taken
        for index, heading in enumerate(line):
            options = [(heading.first, heading.last, 0.0)]
            if heading.first and heading not in settled and not self._is_wrapped(heading, going_on):
                high = line[index + 1].first - 1 if index + 1 < len(line) else len(self._tops) - 1
                options += self._centred_spans(heading, line[index - 1].last + 1 if index else 1, high)
            chosen: dict[int, tuple[float, list[tuple[int, int]]]] = {}
            for first, last, cost in options:
                for end, (value, spans) in best.items():
                    value += last - first + (last > first) - 1.5 * cost
                    if end < first and value > chosen.get(last, (-inf,))[0]:
                        chosen[last] = value, [*spans, (first, last)]
            best = chosen
        spans = max(best.values())[1]
        groups = [(first, last) for first, last in spans if first]
        # Where a heading also fits the one under it, it needs a like group beside it, or all columns in groups.
        is_partition = bool(groups) and all(first < last for first, last in groups) and groups[0][0] <= 2
        is_partition &= all(a[1] + 1 == b[0] for a, b in pairwise([*groups, (len(self._tops), 0)]))
        sure = [
            span for heading, span in zip(line, spans, strict=True) if heading not in going_on and span[0] < span[1]
        ]
        for heading, (first, last) in zip(line, spans, strict=True):
            has_twin = any(b - a == last - first and (b + 1 == first or last + 1 == a) for a, b in sure)
            if is_partition or has_twin or heading not in going_on:
                heading.first, heading.last = first, last

    def _is_wrapped(self, heading: _Heading, going_on: set[_Heading]) -> bool:
        top = self._tops[heading.first]
        return heading in going_on and top is not None and carries_on(heading.phrases[-1], top.phrases[0])

    def _add(self, heading: _Heading) -> None:
        """Makes the heading the first line of the one under it, or a heading over those under it."""
        under = list(filter(None, dict.fromkeys(self._tops[heading.first : heading.last + 1])))
        top = under[0] if len(under) == 1 else None
        is_within = top and top.first <= heading.first and heading.last <= top.last
        if top and (
            top.phrases[0].baseline <= heading.phrases[0].baseline or (is_within and not self._rule_under(heading))
        ):
            top.phrases, top.left, top.right = _in_order(heading, top), heading.left, heading.right
            return
        if under:
            heading.first, heading.last = min(heading.first, under[0].first), max(heading.last, under[-1].last)
            heading.height = 1 + max(top.height for top in under)
        else:
            for column in range(heading.first, heading.last + 1) if heading.first == heading.last else ():
                left, right = self._extents[column]
                self._extents[column] = min(left, heading.left), max(right, heading.right)
        for top in under:
            top.parent = heading
        self._tops[heading.first : heading.last + 1] = [heading] * (heading.last - heading.first + 1)
        self.headings.append(heading)

    def border_above(self, heading: _Heading) -> float:
        assert heading.parent
        upper, lower = heading.parent.phrases[-1].middle, heading.phrases[0].middle
        rules = self._rules[bisect_left(self._rules, (upper,)) : bisect(self._rules, (lower,))]
        return rules[0].position if rules else (upper + lower) / 2


def _in_order(upper: _Heading, lower: _Heading) -> tuple[Phrase, ...]:
    """Joins two headings. Where one of a line has gone into `lower` already, the next follows it."""
    level = [phrase for phrase in lower.phrases if phrase.baseline <= upper.phrases[0].baseline]
    return (*level, *upper.phrases, *lower.phrases[len(level) :])


def _covers_several(entry: Entry, above: PlacedLine) -> bool:
    return entry.last > entry.first and sum([entry.first <= other.first <= entry.last for other in above.entries]) > 1


def find_header(
    lines: list[PlacedLine], columns: list[Border], texts: list[ColumnText], rules: list[Rule], top: float, end: float
) -> tuple[list[Row], list[float]]:
    """Returns the rows of the header that stands from `top` to `end`, and the y of the border above each."""
    if len(lines) > 1 and any(_covers_several(entry, lines[-2]) for entry in lines[-1].entries):  # such as their units
        border = (lines[-2].middle + lines[-1].middle) / 2
        rows, ys = find_header(lines[:-1], columns, texts, rules, top, border)
        return [*rows, lines[-1].entries], [*ys, border]
    if len(lines) == 1 and not any(
        [border.ends and not border.is_drawn_at(lines[0].middle) for border in columns[1:-1]]
    ):
        return [lines[0].entries], [top]
    rules = sorted(rules)
    header = _Header(columns, texts, rules[bisect(rules, (top + 1, inf)) : bisect(rules, (end - 1,))], end)
    for line in reversed(lines):
        header.add_line(line, line is lines[-1])
    count = max(heading.height for heading in header.headings)
    entries: list[list[Entry]] = [[] for _ in range(count)]
    ys = [top, *[end] * (count - 1)]
    depths: dict[_Heading | None, int] = {None: -1}
    for heading in reversed(header.headings):
        depth = depths[heading] = depths[heading.parent] + 1
        entries[depth].append(
            Entry(heading.first, heading.last, heading.phrases, count - depth if heading.height == 1 else 1)
        )
        if depth:
            ys[depth] = max(min(ys[depth], header.border_above(heading)), ys[depth - 1])
    return [sorted(row, key=lambda entry: entry.first) for row in entries], sorted(ys)
