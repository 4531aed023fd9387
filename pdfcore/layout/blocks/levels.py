"""Gives headings their levels, so that one style has one level all through a document."""

from collections.abc import Sequence
from itertools import chain, pairwise
from operator import attrgetter
from typing import NamedTuple

from pdfcore.blocks import DEEPEST_HEADING, LEVEL_FIELD, Block, with_field
from pdfcore.layout.blocks.counts import commonest, counted
from pdfcore.layout.patterns import CHAPTER_LABEL, DIVISION_LABEL, DIVISION_RANKS, HEADING_NUMBER, may_open_division

# In a longer document, a style that only one page uses, such as the title page's, pushes no other style down.
FEWEST_PAGES, RARE_PAGES = 4, 1
PARENT_SHARE = 0.1  # a style pushes another down only if it stands above this share of its headings

_STATED = attrgetter("level")


class Style(NamedTuple):
    """The appearance of a heading. A more prominent style compares as greater."""

    size: float
    stands_alone: bool  # it does not run into its paragraph
    ruled: bool = False
    bold: bool = False
    capitals: bool = False
    upright: bool = False
    rank: int = 0  # tells apart the series that look alike


class HeadingCue(NamedTuple):
    """The evidence for the level of one heading."""

    block: int  # its index on the page
    style: Style
    depth: int  # the depth of its number, or 0
    level: int  # the level that the outline or the tags state, or 0
    series: str  # see `numbering`


_Group = tuple[Style, int]  # a style, and a depth of numbering


def numbering(text: str) -> tuple[int, str]:
    """Returns the depth of a heading's number, and its series.

    The depth is 1 for "3 Method" or "Chapter 3", 2 for "3.1 Data", and 0 for none. The series is what the headings of
    one rank share: the word of a label, as in "TITLE II", or a stop for each level under the first.
    """
    if found := HEADING_NUMBER.match(text):
        first, rest = found.groups()
        if rest:
            return 1 + rest.count("."), "." * rest.count(".")
        return 0 if first and first.isalpha() else 1, ""
    if not may_open_division(text):
        return 0, ""
    label = DIVISION_LABEL.match(text)
    return 1 if CHAPTER_LABEL.match(text) else 0, label[1].lower() if label else ""


def _rank(name: str) -> int:
    return -len(name) if name[0] == "." else DIVISION_RANKS[name]


def _unified(cues: Sequence[Sequence[HeadingCue]]) -> Sequence[Sequence[HeadingCue]]:
    """Gives all headings of a series its commonest style, and makes that more prominent than those of lower series."""
    styles: dict[str, list[Style]] = {}
    for _, style, _, _, series in chain(*cues):
        if series:
            styles.setdefault(series, []).append(style)
    if not styles:
        return cues
    usual = {name: commonest(counted(alike)) for name, alike in styles.items()}
    ranked = sorted(filter(_rank, usual), key=_rank)
    for deeper, name in reversed(list(pairwise(name for name in ranked if _rank(name) < 0))):
        usual[deeper] = min(usual[deeper], usual[name]._replace(rank=usual[name].rank - 1))
    for name in ranked:
        if _rank(name) > 0 and (below := [usual[lower] for lower in ranked if _rank(lower) < _rank(name)]):
            usual[name] = max(usual[name], max(below)._replace(rank=max(below).rank + 1))
    return [
        [
            cue._replace(style=usual[cue.series]) if usual.get(cue.series, cue.style) != cue.style else cue
            for cue in page
        ]
        for page in cues
    ]


def _parents(cues: Sequence[Sequence[HeadingCue]], rare: set[Style]) -> dict[Style, dict[Style, int]]:
    """Counts, for each style, the more prominent styles that its headings stand directly under."""
    parents: dict[Style, dict[Style, int]] = {}
    path: list[Style] = []
    for _, style, _, _, _ in chain(*cues):
        if rare and style in rare:
            continue
        while path and path[-1] <= style:
            path.pop()
        if path:
            counts = parents.setdefault(style, {})
            counts[path[-1]] = counts.get(path[-1], 0) + 1
        path.append(style)
    return parents


def _rare_styles(cues: Sequence[Sequence[HeadingCue]]) -> set[Style]:
    if sum(map(bool, cues)) < FEWEST_PAGES:
        return set()
    pages = counted([style for page in cues for style in {cue.style for cue in page}])
    return {style for style, count in pages.items() if count <= RARE_PAGES}


def _deepest_parent(parents: dict[Style, int], levels: dict[Style, int]) -> int:
    """Returns the deepest level among the styles that are often a style's parent, or 0."""
    often, deepest = PARENT_SHARE * sum(parents.values()), 0
    for parent, count in parents.items():
        if count >= often and levels[parent] > deepest:
            deepest = levels[parent]
    return deepest


def rank_styles(cues: Sequence[Sequence[HeadingCue]]) -> dict[_Group, int]:
    """Returns the level for each style and depth of numbering, working down from the most prominent style.

    A level from the outline or the tags counts first, then the numbering, and last the order of the styles.
    """
    depths: dict[Style, dict[int, int]] = {}
    stated: dict[_Group, list[int]] = {}
    for page in cues:
        for _, style, depth, level, _ in page:
            counts = depths.setdefault(style, {})
            counts[depth] = counts.get(depth, 0) + 1
            if level:
                stated.setdefault((style, depth), []).append(level)
    rare = _rare_styles(cues) if len(cues) >= FEWEST_PAGES else set()
    parents = _parents(cues, rare) if len(depths) > 1 else {}
    usual: dict[Style, int] = {}  # the level of most of its headings
    levels: dict[_Group, int] = {}
    by_depth: dict[int, int] = {}
    reached = 0
    for style, counts in sorted(depths.items(), reverse=True):
        is_rare = style in rare
        if above := parents.get(style):
            reached = _deepest_parent(above, usual) or reached
        if len(counts) == 1 and 0 in counts and (style, 0) not in stated:  # as most styles are
            level = levels[style, 0] = reached + 1
            if not is_rare:
                reached = usual[style] = level
            continue
        numbered = sorted(filter(None, counts))
        for depth in numbered:
            if (style, depth) in stated:
                level = commonest(counted(stated[style, depth]))
            elif depth > 1 and (depth in by_depth or depth - 1 in by_depth):
                level = by_depth.get(depth) or by_depth[depth - 1] + 1
            else:
                level = reached + 1 + depth - numbered[0]
            levels[style, depth] = level
            if not is_rare and (depth > 1 or 2 * counts.get(0, 0) <= sum(counts.values())):
                by_depth.setdefault(depth, level)
        if (style, 0) in stated:
            levels[style, 0] = commonest(counted(stated[style, 0]))
        else:
            levels[style, 0] = levels[style, max(numbered, key=counts.__getitem__)] if numbered else reached + 1
        if not is_rare:
            reached = usual[style] = levels[style, commonest(counts)]
    return levels


def settle_levels(pages: Sequence[list[Block]], cues: Sequence[Sequence[HeadingCue]]) -> None:
    """Sets the level of each heading in `pages`, in place.

    `cues` holds the cues of those pages, followed by those of any other pages to compare them with.
    """
    if not any(cues):
        return
    levels = {}
    if not all(map(_STATED, chain.from_iterable(cues))):
        cues = _unified(cues)
        levels = rank_styles(cues)
    for blocks, page_cues in zip(pages, cues, strict=False):
        for index, style, depth, stated, _ in page_cues:
            level = stated or levels[style, depth]
            blocks[index] = with_field(
                blocks[index], LEVEL_FIELD, level if level < DEEPEST_HEADING else DEEPEST_HEADING
            )
