"""Tells where CommonMark takes `*`, `**` and `~~` as they were meant, and puts HTML in the other places.

The rules are those for runs of delimiters in section 6.2 of the specification. Its versions differ on whether symbols
are punctuation, so a delimiter must work either way.
"""

from unicodedata import category

Span = tuple[int, int]
"""The places of an opening and a closing delimiter in a list of pieces."""

_TAGS = {"*": "i", "**": "b", "~~": "del"}
_LONGEST_RUN = 3  # the parser splits a longer run of asterisks in other ways than it was written


def _is_boundary(character: str) -> bool:
    """Whether it is surely white space or punctuation."""
    if character.isascii():
        return character in "\t\n\r" or (character.isprintable() and not character.isalnum())
    return category(character) == "Zs" or category(character)[0] == "P"


def _is_letter(character: str) -> bool:
    """Whether it is surely neither white space nor punctuation."""
    return character.isalnum() or category(character)[0] == "M"


def _run_at(pieces: list[str], place: int) -> tuple[str, int, str]:
    """Returns the character before the run that a delimiter is in, the run's length, and the character after it."""
    same = ("~~",) if pieces[place] == "~~" else ("*", "**")
    start, end = place, place + 1
    while pieces[start - 1] in same:
        start -= 1
    while pieces[end] in same:
        end += 1
    return pieces[start - 1][-1], len("".join(pieces[start:end])), pieces[end][0]


def _works(pieces: list[str], span: Span, outer: Span | None) -> bool:
    """Whether a pair of delimiters is parsed as one. `outer` is the pair of asterisks around it."""
    before, length, first = _run_at(pieces, span[0])
    last, _, after = _run_at(pieces, span[1])
    if length > _LONGEST_RUN or not (_is_letter(first) or _is_boundary(before)):
        return False
    if not (_is_letter(last) or _is_boundary(after)):
        return False
    if outer is None or before == " " or (_is_boundary(before) and _is_letter(first)) or outer[0] == span[0] - 1:
        return True
    # The opener could close too. The "rule of three" prevents that, unless the outer pair opened with three.
    return _run_at(pieces, outer[0])[1] < _LONGEST_RUN


def settle_delimiters(pieces: list[str], spans: list[Span]) -> None:
    """Replaces the delimiters that would not work with tags. No piece is empty, and the first and last are spaces."""
    unsettled = sorted(spans)
    while unsettled:
        working = []
        outer = None
        for span in unsettled:
            start, end = span
            is_emphasis = pieces[start] != "~~"
            if outer and outer[1] < start:
                outer = None
            if _works(pieces, span, outer if is_emphasis else None):
                working.append(span)
                outer = outer or (span if is_emphasis else None)
            else:
                tag = _TAGS[pieces[start]]
                pieces[start], pieces[end] = f"<{tag}>", f"</{tag}>"
        unsettled = working if len(working) < len(unsettled) else []  # a tag changes what its neighbours stand beside
