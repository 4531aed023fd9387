"""Finds a phrase that plain text interrupts, as a footer, a footnote or the lines of other cells do.

A chain is a list of segments whose keys spell the phrase. All chains are found by their text first. One counts if a
reader could go from each of its segments to the next.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import filterfalse, pairwise
from operator import itemgetter
from typing import NamedTuple

from pdfcore._cached import cached
from pdfcore._native._objects import PageData
from pdfcore._native.content import END_OF_BLOCK, Segment
from pdfcore.layout.lines import one_on_each_line
from pdfcore.layout.patterns import HYPHENS
from pdfcore.limits import Deadline
from pdfcore.search.folding import Folded
from pdfcore.search.phrase import Phrase

_WIDEST_LEADING = 1.7  # ems between the baselines of a wrapped cell
_SHORTEST_PROSE = 25  # characters of a line of running text; a page number, a label or a cell has fewer
_SAME_SIZE = 0.05  # share by which the font sizes of one paragraph may differ
_MOST_CANDIDATES = 200  # segments with a fitting start that are tried after one, which keeps a page of zeros linear


class Link(NamedTuple):
    """A segment of a chain."""

    page: int  # in the list of pages
    item: int


class PageSegments:
    """A page's segments that have a key, in reading order. `in_tables` gives its tables' items, cell by cell."""

    def __init__(
        self, data: PageData, flow: list[int], fold: Callable[[str], Folded], in_tables: Callable[[], list[list[int]]]
    ) -> None:
        self.all_items = [item for item in flow if item >= 0]
        folded = fold(data.text(one_on_each_line(self.all_items)))
        self.keys = dict(filter(itemgetter(1), zip(self.all_items, folded.lined.split(b"\n"), strict=False)))
        lines = zip(self.all_items, folded.text.split("\n"), strict=False)
        self.hyphenated = [item for item, line in lines if line[-1:] in HYPHENS and item in self.keys]
        self.following = dict(pairwise(self.keys))
        self._data, self._flow, self._in_tables = data, flow, in_tables

    @cached
    def places(self) -> dict[int, int]:
        return {item: place for place, item in enumerate(self.all_items)}

    @cached
    def segments(self) -> list[Segment]:
        return self._data.segments(Segment)

    @cached
    def by_first_byte(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for item, key in self.keys.items():
            found[key[0]].append(item)
        return found

    @cached
    def blocks(self) -> list[tuple[int, int]]:
        """The first and last item of each block."""
        blocks: list[list[int]] = [[]]
        for item in self._flow:
            if item == END_OF_BLOCK:
                blocks.append([])
            elif item in self.keys:
                blocks[-1].append(item)
        return [(block[0], block[-1]) for block in blocks if block]

    @cached
    def block_starts(self) -> dict[int, int]:
        """The number of the block that an item starts."""
        return {first: number for number, (first, _) in enumerate(self.blocks)}

    @cached
    def block_ends(self) -> dict[int, int]:
        return {last: number for number, (_, last) in enumerate(self.blocks)}

    @cached
    def drawn_next(self) -> dict[int, int]:
        return dict(pairwise(sorted(self.keys, key=lambda item: self.segments[item].drawn)))

    @cached
    def next_in_table(self) -> dict[int, int]:
        return dict(pair for items in self._in_tables() for pair in pairwise(filter(self.keys.__contains__, items)))

    def is_prose(self, item: int, size: float) -> bool:
        segment = self.segments[item]
        return len(segment.text) >= _SHORTEST_PROSE and abs(segment.font_size - size) <= _SAME_SIZE * size


_State = tuple[Link, int]  # a segment, and how much of the phrase's key is spelled at its end


class ChainFinder:
    """Finds the chains of one phrase that end on the last of some pages, which follow each other."""

    def __init__(self, phrase: Phrase, pages: Sequence[PageSegments], deadline: Deadline) -> None:
        self._phrase = phrase
        self._pages = pages
        self._deadline = deadline
        self._before: dict[_State, list[_State]] = {}  # empty for a state in which the phrase starts

    def chains(self) -> Iterator[list[Link]]:
        """Yields those that the reading order does not have, with the signs that stand between their segments."""
        key = self._phrase.key
        waiting = list(starts := dict.fromkeys(filterfalse(self._reads_on, self._starts())))
        self._before = {state: [] for state in waiting}
        for link, done in waiting:
            self._deadline.check()
            for state in self._next_states(link, done) if done < len(key) else ():
                if state not in self._before:
                    waiting.append(state)
                self._before.setdefault(state, []).append((link, done))
        for link, done in waiting:
            if done == len(key) and link.page == len(self._pages) - 1:
                chain = self._way_back((link, done), starts)
                if not all(self._follows(*pair) for pair in pairwise(chain)):
                    yield list(self._with_signs(chain))

    def _starts(self) -> Iterator[_State]:
        key, heads = self._phrase.key, self._phrase.heads
        for number, page in enumerate(self._pages):
            for item in [item for item, own in page.keys.items() if own.endswith(heads)]:
                yield from ((Link(number, item), len(head)) for head in heads if page.keys[item].endswith(head))
            for item in page.hyphenated:
                sizes = range(1, min(len(key), len(own := page.keys[item]) + 1))
                yield from ((Link(number, item), size) for size in sizes if own.endswith(key[:size]))

    def _reads_on(self, start: _State) -> bool:
        """Whether the reading order has the rest of the phrase, so that plain text has it too."""
        ((number, item), done), key = start, self._phrase.key
        page = self._pages[number]
        while done < len(key):
            item = page.following.get(item, -1)
            if item < 0 or not key.startswith(page.keys[item][: len(key) - done], done):
                return False
            done += len(page.keys[item])
        return True

    def _next_states(self, link: Link, done: int) -> Iterator[_State]:
        """Yields the segments that go on with the phrase, on the same page or the next."""
        rest = self._phrase.key[done:]
        for number, page in enumerate(self._pages[link.page : link.page + 2], link.page):
            items, keys = page.by_first_byte.get(rest[0], []), page.keys
            if len(items) > _MOST_CANDIDATES:
                near = (
                    bisect_left(items, page.places[link.item], key=page.places.__getitem__)
                    if number == link.page
                    else 0
                )
                items = items[max(near - _MOST_CANDIDATES // 2, 0) :][:_MOST_CANDIDATES]
            for item in [item for item in items if rest.startswith(keys[item][: len(rest)])]:
                if (number, item) != link:
                    yield Link(number, item), done + min(len(keys[item]), len(rest))

    def _way_back(self, end: _State, starts: Container[_State]) -> list[Link]:
        """A chain that a reader could follow to `end`, by a depth-first search backwards; empty if there is none."""
        after: dict[_State, _State | None] = {end: None}
        stack = [end]
        while stack:
            self._deadline.check()
            state: _State | None = stack.pop()
            if state in starts:
                chain = []
                while state:
                    chain.append(state[0])
                    state = after[state]
                return chain
            assert state
            ways = [way for way in self._before[state] if way not in after]
            ways = [way for way in ways if self._follows(way[0], state[0])] or [
                way for way in ways if self._leads_to(way[0], state[0])
            ]
            after.update(dict.fromkeys(ways, state))
            stack += ways
        return []

    def _follows(self, one: Link, other: Link) -> bool:
        return one.page == other.page and self._pages[one.page].following.get(one.item) == other.item

    def _leads_to(self, one: Link, other: Link) -> bool:
        """Whether a reader could go on from one to the other. A long phrase is no accident, so it may do more."""
        page, is_long = self._pages[one.page], self._phrase.is_long
        if one.page == other.page:
            if _is_wrapped(page.segments[one.item], page.segments[other.item]):
                return True
            if is_long and page.drawn_next.get(one.item) == other.item:
                return True
        if self._skips_asides(one, other):
            return True
        return is_long and one.page == other.page and page.next_in_table.get(one.item) == other.item

    def _skips_asides(self, one: Link, other: Link) -> bool:
        """Whether one ends a block and the other starts a later one, with no running text of their size between."""
        page, last = self._pages[one.page], self._pages[other.page]
        ended, started = page.block_ends.get(one.item), last.block_starts.get(other.item)
        if ended is None or started is None or (last is page and started <= ended):
            return False
        skipped = [(page, block) for block in page.blocks[ended + 1 : started if last is page else None]]
        skipped += [(last, block) for block in last.blocks[:started]] if last is not page else []
        size = page.segments[one.item].font_size
        moves_on = last is not page or page.segments[other.item].baseline < page.segments[one.item].baseline
        if not skipped or (moves_on and self._phrase.is_long):
            return True
        is_paragraph = self._phrase.is_long or (moves_on and page.is_prose(one.item, size))
        if not (is_paragraph and last.is_prose(other.item, size)):
            return False
        return not any(first != end and own.is_prose(first, size) for own, (first, end) in skipped)

    def _with_signs(self, chain: Sequence[Link]) -> Iterator[Link]:
        """Adds the segments without a key, such as bullets, that stand right before one of the chain's."""
        for link in chain:
            page = self._pages[link.page]
            first = place = page.places[link.item]
            while first and page.all_items[first - 1] not in page.keys:
                first -= 1
            yield from (Link(link.page, item) for item in page.all_items[first : place + 1])


def _is_wrapped(one: Segment, other: Segment) -> bool:
    """Whether the other is the next line of a cell. Two numbers are the cells of two rows."""
    is_below = 0 < other.baseline - one.baseline <= _WIDEST_LEADING * one.font_size
    are_numbers = not any(map(str.isalpha, one.text + other.text))
    return is_below and one.left < other.right and other.left < one.right and not are_numbers
