"""Finds the columns of a printed spreadsheet.

Words stand at the left of their cells and numbers at the right. A number is therefore far from its heading and almost
touches the next column, so gutters would give the wrong borders.
"""

from bisect import bisect
from collections import defaultdict
from math import inf

from pdfcore._native._objects import crossing_phrases, fit_to_headings, numbered_segments, word_gaps
from pdfcore.layout.tables.columns import ALIGNED, cut_at, spliced
from pdfcore.layout.tables.entries import OVERHANG
from pdfcore.layout.tables.upright_page import WORDS, Phrase, UprightPage

# In ems.
CELL_PADDING = 0.6  # the widest gap between a number and the text of the next cell
NARROWEST_SPACE = 0.21  # the narrowest space of common fonts

TIGHT = 0.85  # share of a space; a narrower gap is not a typed space
FEWEST_SEAM_LINES = 3
SEAM_LINES = 0.15  # share of the lines; fewer line up by chance
MOST_OVERFLOWS = 0.2  # share of the lines whose text may run on into an empty cell


def cut_at_seams(
    page: UprightPage, phrases: list[Phrase], lines: list[list[Phrase]]
) -> tuple[list[Phrase], list[float]]:
    """Returns the phrases, split at the seams, and the x of each seam.

    A seam is an x where numbers end and words start, line after line. The words have a heading over them, or less than
    a space before them.
    """
    if not (segments := numbered_segments(phrases)):
        return phrases, []
    words_after_numbers, spaces = word_gaps(page.words(list(dict.fromkeys(segments))))
    if not words_after_numbers:
        return phrases, []
    candidates: dict[int, list[tuple[Phrase, Phrase]]] = defaultdict(list)
    for pair in words_after_numbers:
        candidates[round(pair[1].left)].append(pair)
    fewest = max(FEWEST_SEAM_LINES, SEAM_LINES * len(lines))
    spaces = sorted(spaces) or [0]
    median = (spaces[len(spaces) // 2] + spaces[~(len(spaces) // 2)]) / 2  # `statistics` is slow to import
    tight = max(NARROWEST_SPACE, TIGHT * min(median, CELL_PADDING))
    seams = []
    for pairs in candidates.values():
        end, start, em = max(before.right for before, _ in pairs), pairs[0][1].left, pairs[0][1].size
        is_headed = any(abs(name.left - start) < ALIGNED * em / 2 for name in lines[0][1:])
        is_tight = start - end < tight * em
        if not (0 < start - end < CELL_PADDING * em and (is_headed or is_tight)):
            continue
        texts = [after.text for _, after in pairs]
        if is_tight:  # either column may be sparse
            texts += [phrase.text for phrase in phrases if abs(phrase.left - start) < ALIGNED * em / 2]
        if len(texts) >= fewest and len(set(texts)) > 1:  # the same word on every line is a unit, not a column
            seams.append((end + start) / 2)
    if not seams:
        return phrases, []
    seams.sort()
    parts = {}
    for index in crossing_phrases(phrases, seams, 1):
        phrase = phrases[index]
        crossed, words = seams[bisect(seams, phrase.left) : bisect(seams, phrase.right)], page.words([phrase.segment])
        parts[index] = cut_at(page, phrase, [x for x in crossed if not any(w.left < x < w.right for w in words)])
    return spliced(phrases, parts), seams


def heading_starts(lines: list[list[Phrase]]) -> list[float]:
    """Returns the left edges of the first line's headings as the borders between columns.

    The list is empty unless the text below fits those columns, and in one of them the numbers end just before the
    border.
    """
    names = lines[0]
    if len(names) < 2 or any(name.kind != WORDS for name in names):
        return []
    em = names[0].size
    xs = [name.left - ALIGNED * em for name in names[1:]]
    if not (fit := fit_to_headings(lines[1:], xs, names[0].left - OVERHANG * em)):
        return []
    overflows, ends = fit
    is_flush = any([x - CELL_PADDING * em < end < inf for x, end in zip(xs, ends, strict=True)])
    return xs if is_flush and overflows <= MOST_OVERFLOWS * len(lines) else []
