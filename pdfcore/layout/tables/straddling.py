"""Assigns the words of segments that straddle a table's edge.

The search takes or leaves a whole segment by its middle, so such words would be lost or misplaced.
"""

from bisect import bisect
from collections import defaultdict

from pdfcore.layout.tables.cells import Area
from pdfcore.layout.tables.search import Find
from pdfcore.layout.tables.upright_page import Phrase, UprightPage


def assign_straddling_words(page: UprightPage, finds: list[Find], keeps_overhang: bool) -> None:
    """Puts each word that lies in a table into the cell at its place.

    With `keeps_overhang`, the words of the same segment that lie in no table join the nearest word that does.
    """
    crossing = {segment for find in finds for segment in page.crossing(find.grid.box)}
    if not crossing:
        return
    own = {segment for find in finds for segment in find.segments}
    crossing -= page.taken - own  # those are in a table that runs another way
    homes: dict[int, list[tuple[Area, Phrase]]] = defaultdict(list)
    for cell in [cell for find in finds for cell in find.grid.cells]:
        for phrase in cell.phrases:
            if phrase.segment in crossing:
                homes[phrase.segment].append((cell, phrase))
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
        for cell, phrase in homes[segment]:
            cell.phrases.remove(phrase)
        for word, owner in zip(words, owners, strict=True):
            if owner or keeps_overhang:
                nearest, find = (word, owner) if owner else inside[0 if word.first < inside[0][0].first else -1]
                _add(_cell_at(find, nearest), word)


def _centre(word: Phrase) -> tuple[float, float]:
    return (word.left + word.right) / 2, word.middle


def _cell_at(find: Find, word: Phrase) -> Area:
    x, y = _centre(word)
    row, column = bisect(find.grid.ys[1:-1], y), bisect(find.grid.xs[1:-1], x)
    return next(
        cell for cell in find.grid.cells if cell.top <= row <= cell.bottom and cell.first <= column <= cell.last
    )


def _add(cell: Area, word: Phrase) -> None:
    """Adds a word to a cell. Words of one segment are merged into one phrase, which keeps their logical order."""
    if cell.phrases and cell.phrases[-1].segment == word.segment:
        word = cell.phrases.pop().followed_by(word)
    cell.phrases.append(word)
