"""Tells whether a line of Korean ends inside a word.

Korean has spaces, but its lines may be broken after any syllable, with no hyphen. Some producers draw the space that
a line ends at. With the others, the syllables on both sides are compared with the rest of the document.
"""

from collections import Counter
from collections.abc import Sequence
from math import log

from pdfcore._cached import cached
from pdfcore._patterns import LazyPattern

MOST_TEXT = 50_000  # characters that are counted; more changes little
DRAWN_SHARE = 0.1  # of the lines; a producer that draws the last space ends a third of them or more with one
WRAPPED_SHARE = 0.7  # if more have one, lines break only at spaces, and the rest had no room for theirs
BROKEN_SHARE = 0.04  # of the line ends; where lines break anywhere, a fifth plainly stand inside a word
SURE = 2.5  # the log of the odds from which a break is plainly inside a word
PAIR_WEIGHT = 3.0  # how much more the very same two syllables say than each alone
LIST_WEIGHT = 3  # the lists below count as so many sightings
SPACE_SHARE = 0.3  # of the places between two syllables, in ordinary prose

# Particles and endings, which are never words by themselves.
_BOUND = LazyPattern(
    "(?:[을를은는의에와과로며고다도서게지면요할된될인적들]|에서|에게|에는|에도|으로|로서|로써|부터|까지|처럼|보다|이다|이며|이고|이라|니다"
    "|[습합입됩]니다|[하되였었았했겠][다고며여어는게기지면던]|[한된][다]|들[이은을의과에]|적[인으]로?)(?![가-힣])"
)
# Particles and endings that close a word, at the end of a line.
_CLOSED = LazyPattern(
    "(?:도록|적인|에서|에게|으로|부터|까지|처럼|보다|[하되있없][는고며여어면]|[위대관통][한해]|[가-힣][을를는])$"
)
_SHORT_WORDS = "이그저수것등및더안못한두세네첫각전후중때곳데줄뿐잘또좀왜큰새몇내제"
_SHORT_WORDS += "본할될된볼갈올알쓸온간준약총즉꼭곧늘맨뒤앞위시년월일명개번바채듯"
_WORD_ENDS = "을를은는의에와과로며고다도서게면한할된될던른및등"  # syllables that seldom stand inside a word
_NEVER_FIRST = "을를는니습며었았였됩졌렸게께록럼터째써려러므히들른"  # and those that seldom start one
_PAIRS = LazyPattern("(?=([가-힣] ?[가-힣]))")
_BREAKS = LazyPattern("([가-힣])\n(?=([가-힣]{1,4}))")


def has_hangul(utf8: bytes) -> bool:
    return b"\xec" in utf8  # the first byte of a third of the syllables, and of nothing else


def is_hangul(character: str) -> bool:
    return "가" <= character <= "힣"


def _has_fragment(line: str, following: str) -> bool:
    """Tells whether a space between the lines would leave one syllable alone that is no word."""
    if line[-2:-1] == " " and line[-1] not in _SHORT_WORDS:
        return True
    return not is_hangul(following[1:2]) and following[0] not in _SHORT_WORDS


class KoreanBreaks:
    """Decides about the line ends of one document. `text` is a sample of it, with a newline after each line.

    `last_spaces` tells for each Korean line of the sample whether a space was drawn after it.
    """

    def __init__(self, text: str, last_spaces: Sequence[bool]) -> None:
        self._text = text[:MOST_TEXT]
        self._draws_last_spaces = DRAWN_SHARE * len(last_spaces) < sum(last_spaces) < WRAPPED_SHARE * len(last_spaces)

    @cached
    def _counts(self) -> Counter[str]:
        """How often "ab" and "a b" occur, and each with "." for either syllable."""
        counts = Counter(_PAIRS.findall(self._text))
        for pair, count in list(counts.items()):
            counts[pair[:-1] + "."] += count
            counts["." + pair[1:]] += count
        counts.update({f"{syllable} .": LIST_WEIGHT for syllable in _WORD_ENDS})
        counts.update({f".{syllable}": LIST_WEIGHT for syllable in _NEVER_FIRST})
        return counts

    def _odds(self, line: str, following: str) -> float:
        """Returns the log of the odds that no space belongs between the two, by naive Bayes."""
        counts, last, first = self._counts, line[-1], following[0]

        def evidence(before: str, after: str) -> float:
            joined, spaced = counts[before + after] + 1 - SPACE_SHARE, counts[f"{before} {after}"] + SPACE_SHARE
            return log(joined / spaced * SPACE_SHARE / (1 - SPACE_SHARE))

        odds = (
            log(1 / SPACE_SHARE - 1) + evidence(last, ".") + evidence(".", first) + PAIR_WEIGHT * evidence(last, first)
        )
        if _BOUND.match(following):
            return odds + 2 * SURE
        return odds - SURE * bool(_CLOSED.search(line[-2:])) + SURE * _has_fragment(line, following)

    @cached
    def _breaks_words(self) -> bool:
        """Whether lines are broken inside words, and not only at spaces."""
        breaks = _BREAKS.findall(self._text)
        inside = sum(bool(_BOUND.match(rest)) or rest[0] in _NEVER_FIRST for _, rest in breaks)
        return inside > BROKEN_SHARE * len(breaks)

    def is_inside_word(self, line: str, following: str, has_space: bool | None) -> bool:
        """Tells whether two lines share a word. `has_space` is None if it is not known."""
        if has_space:
            return False
        if has_space is not None and self._draws_last_spaces:
            return True
        return self._odds(line, following) > (0 if self._breaks_words else 2 * SURE)
