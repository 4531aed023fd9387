"""Lines that stand one under another. Together they tell their size and their order better than each does alone."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from pdfcore.ocr.lines import Line

# In ems.
LEAST_STEP, WIDEST_STEP = 0.5, 3  # from one baseline to the next in a column, over the gap between paragraphs
WIDEST_LEADING = 2.2  # within a paragraph
STEP_TOLERANCE = 0.12  # between the steps of one paragraph
CLOSE_STEP = 1.7  # to a line of the same paragraph, in usual setting
WIDEST_STRETCH = 3  # of a space in justified text
SAME_LEVEL = 0.15
PROSE_WIDTH = 10

FEWEST_LINES = 3  # of a paragraph or a column
SIZE_NOISE = 1.2  # lines of one size are measured within this ratio of their median
FULL_LINE = 0.85  # of the widest line; running text mostly reaches it
RUNNING_SHARE = 0.35  # of the lines of running text begin with a small letter, at the least
LEVEL_SHARE = 0.6  # of the lines beside a column, for them to be cells of its rows; chance makes a quarter level


def settled(lines: Sequence[Line]) -> list[Line]:
    """The lines of a paragraph get one size, and those of a column follow each other.

    The layout takes the order as a sign of columns or of rows, but many engines list any page from top to bottom.
    """
    lines = _mended(lines)
    evened, places = list(lines), list(range(len(lines)))
    for stack in _stacks(lines):
        for paragraph in _paragraphs(lines, stack):
            size = median(lines[at].size for at in paragraph)
            pitch = median(_pitch(lines[at]) for at in paragraph)
            for at in paragraph:
                if _is_like(lines[at].size, size) or _is_like(_pitch(lines[at]), pitch):
                    evened[at] = lines[at]._replace(size=size)
        if _is_column(lines, stack):
            column = _whole_column(lines, stack)
            first = min(places[at] for at in column)
            for at in column:
                places[at] = first
    return [evened[at] for at in sorted(range(len(lines)), key=places.__getitem__)]


def _mended(lines: Sequence[Line]) -> list[Line]:
    """Joins the pieces of a justified line: unlike a gutter, its wide space has text just over or under it."""
    levels = sorted((line.baseline, at) for at, line in enumerate(lines))

    def around(line: Line, ems: float) -> list[int]:
        first, end = (bisect_left(levels, (line.baseline + step * line.size,)) for step in (-ems, ems))
        return [at for _, at in levels[first:end]]

    mended = dict(enumerate(lines))
    for at in sorted(mended, key=lambda at: -lines[at].left):
        line = lines[at]
        after = (other for other in around(line, SAME_LEVEL) if other in mended and lines[other].left > line.right)
        following = min(after, key=lambda other: lines[other].left, default=None)
        if following is None or (rest := mended[following]).left - line.right > WIDEST_STRETCH * line.size:
            continue
        if any(lines[other].left < line.right and rest.left < lines[other].right for other in around(line, CLOSE_STEP)):
            longer = max(line, rest, key=lambda part: part.right - part.left)
            mended[at] = longer._replace(words=line.words + mended.pop(following).words)
    return list(mended.values())


def _pitch(line: Line) -> float:
    """The width of a character, which tells the size of a line that an initial or a formula makes look taller."""
    return (line.right - line.left) / len(" ".join(word.text for word in line.words))


def _is_like(measured: float, usual: float) -> bool:
    return usual / SIZE_NOISE <= measured <= usual * SIZE_NOISE


def _stacks(lines: Sequence[Line]) -> Iterator[list[int]]:
    """A stack ends where it would fork or join another."""
    below, above = _neighbours(lines, 1), _neighbours(lines, -1)
    joins, forks = Counter(below.values()), Counter(above.values())
    links = {upper: at for upper, at in below.items() if above.get(at) == upper and joins[at] == forks[upper] == 1}
    for start in sorted(links.keys() - links.values()):
        stack = [start]
        while stack[-1] in links:
            stack.append(links[stack[-1]])
        yield stack


def _neighbours(lines: Sequence[Line], direction: int) -> dict[int, int]:
    """For each line, the nearest one under it (1) or over it (-1)."""
    levels = sorted((direction * line.baseline, at) for at, line in enumerate(lines) if line.size)
    nearest = {}
    for level, at in levels:
        first, end = (bisect_left(levels, (level + step * lines[at].size,)) for step in (LEAST_STEP, WIDEST_STEP))
        for _, other in levels[first:end]:
            if lines[other].left < lines[at].right and lines[at].left < lines[other].right:
                nearest[at] = other
                break
    return nearest


def _paragraphs(lines: Sequence[Line], stack: list[int]) -> Iterator[list[int]]:
    """The runs of evenly spaced lines."""
    steps = [lines[lower].baseline - lines[upper].baseline for upper, lower in pairwise(stack)]
    start = 0
    while start < len(steps):
        end, size = start + 1, lines[stack[start + 1]].size
        while end < len(steps) and abs(steps[end] - steps[start]) <= STEP_TOLERANCE * size:
            end += 1
        if end - start + 1 >= FEWEST_LINES and steps[start] <= WIDEST_LEADING * size:
            yield stack[start : end + 1]
        start = end


def _is_column(lines: Sequence[Line], stack: list[int]) -> bool:
    """Whether it is running text, and what stands beside it keeps to other baselines."""
    own = [lines[at] for at in stack]
    size = median(line.size for line in own)
    widths = [line.right - line.left for line in own]
    if len(own) < FEWEST_LINES or median(widths) < PROSE_WIDTH * size:
        return False
    others = (lines[at] for at in set(range(len(lines))).difference(stack))
    beside = [line for line in others if own[0].baseline - size < line.baseline < own[-1].baseline + size]
    if _is_running(own) and median(widths) >= FULL_LINE * max(widths) and _is_running(beside):
        # Two texts may share their baselines. They are cells only if they also begin together.
        own, beside = _openers(own, size), _openers(beside, size)
    level = sum(any(abs(line.baseline - mine.baseline) <= SAME_LEVEL * size for mine in own) for line in beside)
    return level < LEVEL_SHARE * len(beside)


def _whole_column(lines: Sequence[Line], stack: list[int]) -> list[int]:
    """With what goes on over and under it in the same width, past an icon or an initial that ended the stack."""
    size = median(lines[at].size for at in stack)
    column = list(stack)
    for direction in (1, -1):
        end = [lines[at] for at in stack[::direction][-FEWEST_LINES:]]
        left, right = min(line.left for line in end), max(line.right for line in end)
        in_line = [at for at, line in enumerate(lines) if line.left < right and left < line.right]
        reach = direction * end[-1].baseline
        for level, at in sorted((direction * lines[at].baseline, at) for at in in_line):
            if level > reach - SAME_LEVEL * size:
                if level - reach > WIDEST_STEP * size or lines[at].left < left - size or lines[at].right > right + size:
                    break
                column.append(at)
                reach = level
    return column


def _is_running(lines: Sequence[Line]) -> bool:
    return sum(line.words[0].text[0].islower() for line in lines) > RUNNING_SHARE * len(lines)


def _openers(lines: Sequence[Line], size: float) -> list[Line]:
    """Those with white above them."""
    ordered = sorted(lines, key=lambda line: line.baseline)
    return ordered[:1] + [
        line for above, line in pairwise(ordered) if line.baseline - above.baseline > CLOSE_STEP * size
    ]
