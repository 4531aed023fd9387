"""Finds a phrase in a text, whatever the spacing, hyphenation and form of either."""

import re
from itertools import pairwise
from math import inf
from unicodedata import combining, normalize

from pdfcore._cached import cached
from pdfcore._patterns import LazyPattern
from pdfcore.limits import Deadline
from pdfcore.search.folding import SIGNS, Folded

Range = tuple[int, int]

# A difference between two gaps is allowed in a phrase of so many bytes of key, if it is found as whole words.
_SAME = 0
_OTHER_SPACING = 1  # "data base" for "database"
_NO_CHANCE = 16  # bytes of key from which a phrase need not be whole words, since it is not found by chance

# The fewest digits of a number whose groups may be written in another way.
_SPACED_NUMBER = 4  # "1 234" for "1234", but not "1 2" for "12"
_DASHED_NUMBER = 7  # "555-1234" for "5551234", but not "10-20" for "1020"

_FEWEST_WORDS_OF_A_QUOTE = 4
_SHORTEST_LEADER = 3  # dots
_LONGEST_LINE = 1000  # bytes of key
_LOOSE_ACCENT = LazyPattern(r"([¨¸˘˙˚˝˜])([^\W\d_])")
_SPACES = LazyPattern(r"\s+")
_LEADER = LazyPattern(r"(?:\.\s*){4,}")
_FIRST_UNSPACED, _UNSPACED = "\u0e00", re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff]")
_HYPHENATION = LazyPattern(r"(\w*[^\W\d_])[-‐\u00ad][\n\t]+(?=(\w+))")


def _is_spaced(character: str) -> bool:
    """Whether it is a letter or digit of a script in which spaces and line ends part words."""
    return character.isalnum() and (character < _FIRST_UNSPACED or not _UNSPACED.match(character))


def _is_minus(gap: str, before: str, after: str) -> bool:
    return gap.endswith("-") and (after.isdigit() or after in "$€£¥") and (len(gap) > 1 or not before.isalnum())


def _difference(wanted: str, found: str, before: str, after: str, digits: int) -> float:
    """Rates a gap of the text against the phrase's. It is between two characters, maybe in a row of so many digits."""
    ours, theirs = "".join(wanted.split()), "".join(found.split())
    if theirs == "-" and found[1:2] in ("\n", "\t") and before.isalpha() and (ours == "-" or not wanted):
        return _SAME
    in_number = before.isdecimal() and after.isdecimal()
    if ours == theirs:
        if ours or bool(wanted) == bool(found) or not (_is_spaced(before) and _is_spaced(after)):
            return _SAME
        return (
            inf if in_number and digits < (_SPACED_NUMBER if found in ("", " ") else _DASHED_NUMBER) else _OTHER_SPACING
        )
    if ours.count(".") != theirs.count(".") < _SHORTEST_LEADER or set(ours) - {*"-.,", *theirs}:
        return inf
    if _is_minus(wanted, before, after) != _is_minus(found, before, after):
        return inf
    if ours.count(",") != theirs.count(","):
        return inf if in_number and "," in (wanted, found) else _NO_CHANCE
    return inf if in_number and not (wanted and found) and digits < _DASHED_NUMBER else _OTHER_SPACING


def _reach(text: str, index: int, step: int, signs: str) -> int | None:
    """Follows `signs` through the text from `index`, forwards or backwards. Returns the index after the last.

    A leader may be shorter in the text, or missing.
    """
    reached, is_leader = index, signs.count(".") >= _SHORTEST_LEADER
    while signs:
        own = SIGNS[ord(text[index])] if 0 <= index < len(text) else ""
        if not own or not (own.isspace() or signs.startswith(own) or own.startswith(signs)):
            return reached if is_leader else None
        signs, index = signs[len(own.strip()) :], index + step
        reached = reached if own.isspace() else index
    return reached


class Phrase:
    """A phrase with at least one character that is in its key."""

    def __init__(self, folded: Folded) -> None:
        self.key = key = folded.key
        self._spelled = folded.text.strip().lower()
        self._gaps = [""] * (len(key) + 1)
        for index, (before, after) in enumerate(pairwise([-1, *folded.offsets])):
            if after - before > 1:
                self._gaps[index] = gap if (gap := folded.gap_before(index)) == " " else _SPACES.sub(" ", gap)
        self._opening, self._closing = self._gaps[0].replace(" ", "")[::-1], self._gaps[-1].replace(" ", "")
        self._core = folded.text[folded.offsets[0] : folded.offsets[len(key) - 1] + 1].lower()
        cuts = [index for index in range(1, len(key)) if self._gaps[index]]
        self.words = [key[start:end] for start, end in zip([0, *cuts], [*cuts, len(key)], strict=True)]
        self.rarest_words = sorted(self.words, key=len, reverse=True)
        self.is_long = len(key) >= _NO_CHANCE and len(self.words) >= _FEWEST_WORDS_OF_A_QUOTE
        self.heads = tuple(key[:cut] for cut in cuts if cut <= _LONGEST_LINE)
        """The starts of the key with which a line may end."""

    @cached
    def _digits(self) -> dict[int, int]:
        """For each digit of the key, how many stand in a row with it."""
        return {index: len(row[0]) for row in re.finditer(rb"\d+", self.key) for index in range(*row.span())}

    def find(self, folded: Folded, deadline: Deadline) -> list[Range]:
        """The ranges of the text that have the phrase. They do not overlap."""
        ranges = []
        start = folded.key.find(self.key)
        while start >= 0:
            deadline.check()
            if found := self._range_at(folded, start):
                ranges.append(found)
            start = folded.key.find(self.key, start + (len(self.key) if found else 1))
        return ranges

    def _range_at(self, folded: Folded, start: int) -> Range | None:
        text, offsets, end = folded.text, folded.offsets, start + len(self.key)
        first, last = offsets[start], offsets[end - 1] + 1
        if end < len(folded.key) and folded.key[end] > 0x7F and (offsets[end] < last or combining(text[offsets[end]])):
            return None  # "cafe" is no match in "café"
        if text[first:last].lower().replace("\n", " ") != self._core and not self._fits(folded, start, first, last):
            return None
        if not (self._opening or self._closing):
            return first, last
        before, after = _reach(text, first - 1, -1, self._opening), _reach(text, last, 1, self._closing)
        if after is None and self._closing == "-" and len(self.key) >= _NO_CHANCE:  # it ends in a hyphenated word
            after = last
        return None if before is None or after is None else (before + 1, after)

    def _fits(self, folded: Folded, start: int, first: int, last: int) -> bool:
        """Whether the gaps of the text agree with the phrase's, where its key starts at `start`."""
        text, offsets, size = folded.text, folded.offsets, len(self.key)
        worst: float = _SAME
        for index in range(1, size):
            before, after = offsets[start + index - 1], offsets[start + index]
            if after - before > 1 or self._gaps[index]:
                found = folded.gap_before(start + index)
                if found != self._gaps[index]:
                    digits = self._digits.get(index, 0)
                    worst = max(worst, _difference(self._gaps[index], found, text[before], text[after], digits))
        edges = text[max(first - 1, 0) : first + 1], text[last - 1 : last + 1]
        is_whole = not any(len(edge) == 2 and all(map(_is_spaced, edge)) for edge in edges[not first :])
        return worst == _SAME or (worst <= size and (is_whole or size >= _NO_CHANCE))

    def quote(self, found: str) -> str:
        """What was found, on one line. A hyphen at the end of a line stays only if the phrase has it."""
        if "\n" not in found and "\t" not in found:
            return found

        def joined(word: re.Match[str]) -> str:
            return f"{word[1]}-" if f"{word[1]}-{word[2]}".lower() in self._spelled else word[1]

        return " ".join(_HYPHENATION.sub(joined, found).split())


class Expression:
    """A regular expression. A space in it stands for any white space, so that it also fits the end of a line."""

    _SPACE = re.compile(r"(\\.|\[\^?\]?(?:\\.|[^\]\\])*\])| ")

    def __init__(self, pattern: str, case: bool) -> None:
        flags = re.MULTILINE if case else re.MULTILINE | re.IGNORECASE
        try:
            self._pattern = re.compile(pattern, flags)
        except re.error as error:
            raise ValueError(f"{pattern!r} is no regular expression: {error}") from None
        if not self._pattern.flags & re.VERBOSE:
            self._pattern = re.compile(self._SPACE.sub(lambda found: found[1] or r"\s", pattern), flags)

    def find(self, folded: Folded, deadline: Deadline) -> list[Range]:
        deadline.check()
        return [found.span() for found in self._pattern.finditer(self.quote(folded.text)) if found[0].strip()]

    def quote(self, found: str) -> str:
        return found.replace("\t", " ")


def read_phrase(text: str, case: bool) -> Phrase | Expression:
    """A phrase that is only signs, such as "•" or "***", is looked for as it is."""
    # Some readers give the accents of TeX's documents before their letters, and quotes are copied from them.
    text = _LOOSE_ACCENT.sub(lambda found: found[2] + normalize("NFKD", found[1])[1:], text)
    if (folded := Folded(normalize("NFC", text), case)).key:
        return Phrase(folded)
    if _LEADER.fullmatch(text.strip()):  # nobody counts its dots
        return Expression(r"\.(?:\s*\.){3,}", case)
    return Expression(r"\s+".join(map(re.escape, text.split())), case)
