"""Assigns the words of segments that straddle a table's edge.

The search takes or leaves a whole segment by its middle, so such words would be lost or misplaced.
"""

from bisect import bisect
from itertools import chain

from pdfcore.layout.tables.entries import Entry
from pdfcore.layout.tables.grid import Find, Grid
from pdfcore.layout.tables.upright_page import Phrase, UprightPage, phrases_by_line


def assign_straddling_words(page: UprightPage, finds: list[Find], keeps_overhang: bool) -> None:
    """Puts each word that lies in a table into the cell at its place.

    With `keeps_overhang`, the words of the same segment that lie in no table join the nearest word that does.
    """
    crossing = {segment for find in finds for segment in page.crossing(find.grid.box)}
    if not crossing:
        return
    own = set(chain.from_iterable([find.segments for find in finds]))
    crossing -= page.taken - own  # those are in a table that runs another way
    homes: dict[int, set[tuple[int, int]]] = {segment: set() for segment in crossing}  # tables and rows
    for index, find in enumerate(finds):
        for number, row in enumerate(find.grid.rows):
            for segment in crossing.intersection([phrase.segment for entry in row for phrase in entry.phrases]):
                homes[segment].add((index, number))
    for segment in sorted(crossing):
        page.deadline.check()
        words = page.words([segment])
        owners = [next((find for find in finds if find.grid.box.contains(_centre(word))), None) for word in words]
        if not (inside := [(word, find) for word, find in zip(words, owners, strict=True) if find]):
            continue
        if segment not in own:
            inside[0][1].segments.append(segment)
            page.taken.add(segment)
        elif not homes[segment] or (keeps_overhang and all(segment in find.segments for _, find in inside)):
            continue  # a typed rule, or text that is whole in its table already
        for index, number in homes[segment]:
            rows = finds[index].grid.rows
            rows[number] = [
                e._replace(phrases=tuple(p for p in e.phrases if p.segment != segment)) for e in rows[number]
            ]
        for word, owner in zip(words, owners, strict=True):
            if owner or keeps_overhang:
                nearest, find = (word, owner) if owner else inside[0 if word.first < inside[0][0].first else -1]
                _add(find.grid, _centre(nearest), word)


def _centre(word: Phrase) -> tuple[float, float]:
    return (word.left + word.right) / 2, word.middle


def _add(grid: Grid, place: tuple[float, float], word: Phrase) -> None:
    """Adds a word to the cell at `place`. Words of one segment are merged into a phrase, which keeps their order."""
    number, column = bisect(grid.ys[1:-1], place[1]), bisect(grid.xs[1:-1], place[0])
    covering = (
        (top, entry)
        for top in range(number, -1, -1)
        for entry in grid.rows[top]
        if entry.first <= column <= entry.last and top + entry.rowspan > number
    )
    number, entry = next(covering, (number, Entry(column, column, ())))
    phrases = [phrase for phrase in entry.phrases if phrase.segment != word.segment]
    earlier = [phrase for phrase in entry.phrases if phrase.segment == word.segment]
    phrases.append(earlier[0].followed_by(word) if earlier else word)
    entry = entry._replace(phrases=tuple([phrase for line in phrases_by_line(phrases) for phrase in line]))
    others = [other for other in grid.rows[number] if other.first != entry.first]
    grid.rows[number] = sorted([*others, entry], key=lambda other: other.first)
