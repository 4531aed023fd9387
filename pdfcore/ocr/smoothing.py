"""Corrects the measurements of recognized lines by those of the lines above and below them.

It joins the pieces of justified lines and evens out font sizes. The order of the lines is left to the layout.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from pdfcore.ocr.lines import InkLine

# In ems.
LEAST_STEP, WIDEST_STEP = 0.5, 3  # from a baseline to the next one under it, even across a paragraph break
WIDEST_LEADING = 2.2  # within a paragraph
STEP_TOLERANCE = 0.12  # between the steps of one paragraph
CLOSE_STEP = 1.7  # to a line of the same paragraph, in usual setting
WIDEST_STRETCH = 3  # of a space in justified text
SAME_LEVEL = 0.15  # between the baselines of the pieces of one line

FEWEST_LINES = 3  # of a paragraph, for a median to mean something
SIZE_NOISE = 1.2  # lines of one size are measured within this ratio of their median


def even_sizes(lines: Sequence[InkLine]) -> list[InkLine]:
    """Gives the lines of each paragraph their median size, except those that are clearly of another size."""
    evened = list(lines)
    for stack in _stacks(lines):
        for paragraph in _paragraphs(lines, stack):
            size = median(lines[at].size for at in paragraph)
            pitch = median(_pitch(lines[at]) for at in paragraph)
            for at in paragraph:
                if _is_like(lines[at].size, size) or _is_like(_pitch(lines[at]), pitch):
                    evened[at] = lines[at]._replace(size=size)
    return evened


def join_stretched(lines: Sequence[InkLine]) -> list[InkLine]:
    """Joins the pieces of a justified line. Unlike a gutter, a stretched space has text just above or below it."""
    levels = sorted((line.baseline, at) for at, line in enumerate(lines))

    def around(line: InkLine, ems: float) -> list[int]:
        first, end = (bisect_left(levels, (line.baseline + step * line.size,)) for step in (-ems, ems))
        return [at for _, at in levels[first:end]]

    joined = dict(enumerate(lines))
    for at in sorted(joined, key=lambda at: -lines[at].left):
        line = lines[at]
        after = (other for other in around(line, SAME_LEVEL) if other in joined and lines[other].left > line.right)
        following = min(after, key=lambda other: lines[other].left, default=None)
        if following is None or (rest := joined[following]).left - line.right > WIDEST_STRETCH * line.size:
            continue
        if any(lines[other].left < line.right and rest.left < lines[other].right for other in around(line, CLOSE_STEP)):
            longer = max(line, rest, key=lambda part: part.right - part.left)
            joined[at] = longer._replace(words=line.words + joined.pop(following).words)
    return list(joined.values())


def _pitch(line: InkLine) -> float:
    """Returns the mean width of a character. It shows the size even where an initial or a formula adds height."""
    return (line.right - line.left) / len(" ".join(word.text for word in line.words))


def _is_like(measured: float, usual: float) -> bool:
    return usual / SIZE_NOISE <= measured <= usual * SIZE_NOISE


def _stacks(lines: Sequence[InkLine]) -> Iterator[list[int]]:
    """Yields the chains of lines that stand one under another. A chain ends where it would fork or join another."""
    below, above = _neighbours(lines, 1), _neighbours(lines, -1)
    joins, forks = Counter(below.values()), Counter(above.values())
    links = {upper: at for upper, at in below.items() if above.get(at) == upper and joins[at] == forks[upper] == 1}
    for start in sorted(links.keys() - links.values()):
        stack = [start]
        while stack[-1] in links:
            stack.append(links[stack[-1]])
        yield stack


def _neighbours(lines: Sequence[InkLine], direction: int) -> dict[int, int]:
    """Maps each line to the nearest one below it (`direction` 1) or above it (-1)."""
    levels = sorted((direction * line.baseline, at) for at, line in enumerate(lines) if line.size)
    nearest = {}
    for level, at in levels:
        first, end = (bisect_left(levels, (level + step * lines[at].size,)) for step in (LEAST_STEP, WIDEST_STEP))
        for _, other in levels[first:end]:
            if lines[other].left < lines[at].right and lines[at].left < lines[other].right:
                nearest[at] = other
                break
    return nearest


def _paragraphs(lines: Sequence[InkLine], stack: list[int]) -> Iterator[list[int]]:
    """Yields the runs of evenly spaced lines in a stack."""
    steps = [lines[lower].baseline - lines[upper].baseline for upper, lower in pairwise(stack)]
    start = 0
    while start < len(steps):
        end, size = start + 1, lines[stack[start + 1]].size
        while end < len(steps) and abs(steps[end] - steps[start]) <= STEP_TOLERANCE * size:
            end += 1
        if end - start + 1 >= FEWEST_LINES and steps[start] <= WIDEST_LEADING * size:
            yield stack[start : end + 1]
        start = end
