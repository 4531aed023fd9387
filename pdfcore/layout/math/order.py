"""Puts the symbols of formulas in the order in which they are read, where the producer drew them in another.

MathType and the old Equation Editor draw a formula font by font. Word draws the limits of a sum after what it sums.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import filterfalse, groupby
from math import inf
from operator import attrgetter

from pdfcore import tex
from pdfcore._native.content import Symbol
from pdfcore.layout.math.fonts import Face
from pdfcore.layout.math.nodes import SCRIPT_RATIO
from pdfcore.limits import Deadline

# In ems.
ASCENT, DESCENT = 0.7, 0.2  # a little less than letters have, so that two rows stay apart
BAR_REACH = 0.45  # a bar holds the rows above and below it together
WIDEST_HOLE = 12  # between two symbols of one font in a formula
TERM_REACH = 0.8  # of a numerator or a denominator from the baseline
LIMIT_REACH = 1.2  # from its operator

LONGEST_FORMULA = 400  # symbols
MOST_ROWS = 4  # of that length
MOST_BARS = 50  # in one formula, and as many large operators
_LEFT = attrgetter("left")


class Reordered:
    """Symbols in the order of reading, with their glyphs numbered anew in that order."""

    def __init__(self, drawn: Sequence[Symbol], ordered: Sequence[Symbol]) -> None:
        self._drawn_firsts = [symbol.first for symbol in drawn if symbol.end > symbol.first]
        self._ordered = ordered
        self.symbols = drawn
        if ordered is not drawn:
            self.symbols = []
            end = 0
            for symbol in ordered:
                self.symbols.append(symbol._replace(first=end, end=(end := end + symbol.end - symbol.first)))
        self._ends = [symbol.end for symbol in self.symbols]

    def drawn_ranges(self, first: int, end: int) -> list[tuple[int, int]]:
        """Returns the stretches of glyphs, as they were drawn, that these are."""
        if self._ordered is self.symbols:
            return [(first, end)]
        pieces = []
        for index in range(bisect_right(self._ends, first), bisect_right(self._ends, end - 1) + 1):
            symbol, shift = self._ordered[index], self._ordered[index].first - self.symbols[index].first
            pieces.append((max(symbol.first, first + shift), min(symbol.end, end + shift)))
        ranges: list[tuple[int, int]] = []
        for start, stop in sorted([(start, stop) for start, stop in pieces if start < stop]):
            if ranges and bisect_right(self._drawn_firsts, start - 1) == bisect_right(
                self._drawn_firsts, ranges[-1][1] - 1
            ):
                start = ranges.pop()[0]  # only spaces are between them
            ranges.append((start, stop))
        return ranges


def _extent(symbol: Symbol) -> tuple[float, float]:
    top, bottom = symbol.baseline - ASCENT * symbol.size, symbol.baseline + DESCENT * symbol.size
    return min(symbol.top, top), max(symbol.bottom, bottom)


def _is_limit(symbol: Symbol, sign: Symbol) -> bool:
    """Whether a symbol is small, and over, under or beside a large operator."""
    top, bottom = _extent(sign)
    reach = LIMIT_REACH * symbol.size
    is_near = (
        top - reach < symbol.baseline < bottom + 2 * reach and sign.left - 2 * reach < symbol.left < sign.right + reach
    )
    return is_near and symbol.size < SCRIPT_RATIO * sign.size


def _late_limits(symbols: Sequence[Symbol], index: int) -> tuple[int, int]:
    """Returns the stretch that comes back to the operator at `index`, after what that applies to."""
    sign = symbols[index]
    if any([_is_limit(one, sign) and one.right > sign.left for one in symbols[max(index - 1, 0) : index + 2]]):
        return 0, 0
    later = range(index + 2, min(index + LONGEST_FORMULA, len(symbols)))
    start = end = next((place for place in later if symbols[place].left < sign.right + DESCENT * sign.size), 0)
    while end and end < later.stop and symbols[end].size < SCRIPT_RATIO * sign.size:
        goes_on = end > start and 0 <= symbols[end].left - symbols[end - 1].left < sign.size
        if not (goes_on or _is_limit(symbols[end], sign)):
            break
        end += 1
    return start, end


def _with_limits_first(symbols: list[Symbol], faces: Sequence[Face]) -> None:
    """Moves the limits of Word's sums and integrals to right after their operators."""
    signs = [index for index, one in enumerate(symbols) if one.text in tex.LARGE_OPERATORS]
    for index in reversed(signs):
        start, end = _late_limits(symbols, index) if faces[symbols[index].font] == Face.UPRIGHT else (0, 0)
        if start < end:
            symbols[index + 1 : end] = symbols[start:end] + symbols[index + 1 : start]


def _tangles(symbols: Sequence[Symbol], faces: Sequence[Face]) -> list[tuple[int, int]]:
    """Returns the stretches in which a symbol font fills the holes that other symbols left on their baseline."""
    found: list[tuple[int, int]] = []
    rightmost: dict[float, tuple[int, Symbol]] = {}  # by baseline
    for index, symbol in enumerate(symbols):
        start, last = rightmost.get(symbol.baseline, (index, symbol))
        if symbol.left >= last.left or index - start > LONGEST_FORMULA:
            rightmost[symbol.baseline] = index, symbol
        elif symbol.right < last.left + DESCENT * last.size and Face.SYMBOL in (faces[symbol.font], faces[last.font]):
            _add_stretch(found, start, index + 1)
    stretches: list[tuple[int, int]] = []
    for start, end in found:
        if end - start <= LONGEST_FORMULA:
            _add_stretch(stretches, *_widened(symbols, start, end))
    return [(start, end) for start, end in stretches if end - start <= MOST_ROWS * LONGEST_FORMULA]


def _add_stretch(stretches: list[tuple[int, int]], start: int, end: int) -> None:
    while stretches and stretches[-1][1] >= start:
        first, last = stretches.pop()
        start, end = min(start, first), max(end, last)
    stretches.append((start, end))


def _widened(symbols: Sequence[Symbol], start: int, end: int) -> tuple[int, int]:
    """Adds to a stretch the symbols that were drawn next to it, and stand among its own."""
    members = symbols[start:end]
    size, baselines = max([one.size for one in members]), [one.baseline for one in members]
    top, bottom = min(baselines), max(baselines)
    left, right = min(map(_LEFT, members)) - WIDEST_HOLE * size, max(map(_LEFT, members)) + WIDEST_HOLE * size

    def is_among(symbol: Symbol) -> bool:
        reach = size * (LIMIT_REACH if symbol.size < SCRIPT_RATIO * size else TERM_REACH)
        return top - reach < symbol.baseline < bottom + reach and left < symbol.left < right

    while start > 0 and end - start < LONGEST_FORMULA and is_among(symbols[start - 1]):
        start -= 1
    while end < len(symbols) and end - start < LONGEST_FORMULA and is_among(symbols[end]):
        end += 1
    return start, end


def _bars_among(symbols: Sequence[Symbol], bars: Sequence[Symbol]) -> list[Symbol]:
    slack = DESCENT * max([one.size for one in symbols])
    left, right = min(map(_LEFT, symbols)) - slack, max([one.right for one in symbols]) + 2 * slack
    top, bottom = min([_extent(one)[0] for one in symbols]) - slack, max([one.baseline for one in symbols])
    return [bar for bar in bars if left < bar.left and bar.right < right and top < bar.top < bottom][:MOST_BARS]


def _rows(symbols: Sequence[Symbol], bars: Sequence[Symbol]) -> list[list[Symbol]]:
    """Cuts symbols into rows where white runs right through them."""
    size = max([symbol.size for symbol in symbols])
    extents = [(bar.top - BAR_REACH * size, bar.bottom + BAR_REACH * size, bar) for bar in bars]
    for symbol in symbols:
        (top, bottom), reach = _extent(symbol), DESCENT * size * (symbol.text in tex.LARGE_OPERATORS)
        extents.append((top - reach, bottom + reach, symbol))
    rows: list[list[Symbol]] = []
    reached = -inf
    for top, bottom, symbol in sorted(extents):
        if top > reached:
            rows.append([])
        rows[-1] += [symbol] if symbol.text else []
        reached = max(reached, bottom)
    return [row for row in rows if row]


def _parted(symbols: list[Symbol], test: Callable[[Symbol], bool]) -> tuple[list[Symbol], list[Symbol]]:
    return list(filter(test, symbols)), list(filterfalse(test, symbols))


def _take_terms(symbols: list[Symbol], bars: list[Symbol], bar: Symbol) -> list[Symbol]:
    """Takes what a bar spans out of both lists. Returns the symbols above it, and then those below."""

    def is_spanned(one: Symbol) -> bool:
        return bar.left < (one.left + one.right) / 2 < bar.right

    (terms, symbols[:]), (inner, bars[:]) = _parted(symbols, is_spanned), _parted(bars, is_spanned)
    upper, lower = _parted(terms, lambda one: one.baseline < bar.top)
    upper_bars, lower_bars = _parted(inner, lambda one: one.top < bar.top)
    return _by_place(upper, upper_bars) + _by_place(lower, lower_bars)


def _take_limits(symbols: list[Symbol], sign: Symbol) -> list[Symbol]:
    """Takes a large operator and what is over and under it out of the list, and returns them."""

    def belongs(one: Symbol) -> bool:
        is_beside = sign.top < one.baseline - one.size / 2 < sign.bottom or one.left > sign.right + sign.size / 2
        return one is sign or (_is_limit(one, sign) and not is_beside)

    taken, symbols[:] = _parted(symbols, belongs)
    return sorted(taken, key=lambda one: (one is not sign, one.baseline > sign.baseline, one.left))


def _by_place(symbols: list[Symbol], bars: list[Symbol]) -> list[Symbol]:
    """Orders one row from the left: a numerator before its denominator, and an exponent before an index."""
    rest, waiting = [*symbols], sorted(bars, key=lambda bar: bar.right - bar.left)
    groups: list[tuple[float, list[Symbol]]] = []
    while waiting and len(rest) > 1:
        bar = waiting.pop()
        groups.append((bar.left, _take_terms(rest, waiting, bar)))
    for sign in [one for one in rest if one.text in tex.LARGE_OPERATORS][:MOST_BARS]:
        groups.append((sign.left, _take_limits(rest, sign)))
    smallest = SCRIPT_RATIO * sorted([one.size for one in rest])[len(rest) * 9 // 10] if rest else 0
    groups = sorted([group for group in groups if group[1]] + [(one.left, [one]) for one in rest])
    ordered: list[Symbol] = []
    baseline = 0.0
    for is_script, alike in groupby(groups, lambda group: len(group[1]) == 1 and group[1][0].size < smallest):
        members = [one for _, group in alike for one in group]
        if is_script:
            ordered += [one for one in members if one.baseline <= baseline]
            ordered += [one for one in members if one.baseline > baseline]
        else:
            ordered += members
            baseline = members[-1].baseline
    return ordered


def in_reading_order(
    drawn: list[Symbol], bars: Sequence[Symbol], faces: Sequence[Face], deadline: Deadline
) -> Reordered:
    symbols = [*drawn]
    if Face.UPRIGHT in faces:
        _with_limits_first(symbols, faces)
    for start, end in _tangles(symbols, faces) if Face.SYMBOL in faces else ():
        deadline.check()
        own = _bars_among(symbols[start:end], bars)
        rows = _rows(symbols[start:end], own)
        symbols[start:end] = [one for row in rows for one in _by_place(row, _bars_among(row, own))]
    return Reordered(drawn, drawn if symbols == drawn else symbols)
