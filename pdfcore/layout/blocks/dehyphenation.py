"""Decides how each line of a paragraph joins the next, and whether a hyphen at its end is dropped.

The document's own words tell a compound from a word that was hyphenated to fit.
"""

import re
from string import punctuation

from pdfcore._cached import cached
from pdfcore.blocks import Joint
from pdfcore.layout.patterns import HYPHENS, LazyPattern

SHORTEST_PART = 4  # letters; shorter words are also syllables, as in "for-mat"
_SEPARATORS = punctuation.replace("-", "").encode()
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_LAST_WORD = re.compile(r"[\w-]*")  # matched on the text reversed
_FIRST_WORD = re.compile(r"\w*")
_OPEN_URL = LazyPattern(r"(?:https?:|www\.)\S*[-/_=?&#%~:.]$")
_URL_REST = LazyPattern(r"[a-z0-9/]\S*[/.=_-]\w|//|[a-z0-9]+/")
# Before these words a hyphen is a suspended one, as in "pre- and post-war".
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "sowie", "och", "og"})
# English joins these to other words with a hyphen.
_FIRST_PARTS = frozenset({"self", "well", "cross", "half", "quasi", "non", "high", "low", "long", "short", "third"})
_SECOND_PARTS = frozenset({"based", "specific", "related", "dependent", "oriented", "driven", "defined", "level"})


class Vocabulary:
    """The set of words in a text. It is built at the first look-up, as many documents need none."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached
    def _words(self) -> frozenset[bytes]:
        # The halves of a hyphenated word must not count as words, so they are joined by a NUL.
        text = self._text.lower().encode(errors="replace").translate(_TO_SPACES)
        return frozenset(text.replace(b"-\n", b"\0").split())

    def __contains__(self, word: str) -> bool:
        return word.encode(errors="replace") in self._words


def is_unspaced(character: str) -> bool:
    """Tells whether the character is Chinese, Japanese or Thai. These scripts put no spaces between words."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uff9f" or "\u0e00" <= character <= "\u0e7f"


def _hyphen_joint(line: str, following: str, vocabulary: Vocabulary) -> Joint:
    """Returns the joint after a line that ends in a hyphen: "hyphen" drops it, and "tight" keeps it."""
    if line[-1] == "\u00ad":
        return "hyphen"
    if line[-2:-1] in ("", " "):
        return "space"  # a dash
    first = _LAST_WORD.match(line[-2::-1])[0][::-1]  # type: ignore[index]  # these match the empty string too
    second = _FIRST_WORD.match(following)[0]  # type: ignore[index]
    if second in _CONJUNCTIONS and (first + second).lower() not in vocabulary:
        return "space"
    stem = first.rpartition("-")[2]
    if not (stem.isalpha() and second.isalpha()) or len(stem) < 2 or "://" in line.rpartition(" ")[2]:
        return "tight"
    is_cased_alike = stem.isupper() == second.isupper() and (second[0].islower() or second.isupper())
    first, stem, second = first.lower(), stem.lower(), second.lower()
    if f"{first}-{second}" in vocabulary:
        return "tight"
    if stem + second in vocabulary:
        return "hyphen"
    are_words = min(len(stem), len(second)) >= SHORTEST_PART and stem in vocabulary and second in vocabulary
    is_chain = following.startswith("-", len(second)) and stem in vocabulary
    is_chain = is_chain or (stem != first and (stem in vocabulary or second in vocabulary))
    is_compound = are_words or is_chain or stem in _FIRST_PARTS or second in _SECOND_PARTS
    return "hyphen" if is_cased_alike and not is_compound else "tight"


def find_joint(line: str, following: str, vocabulary: Vocabulary) -> Joint:
    """Returns how `line` joins `following`. No space is put inside a URL, or in a script that has none."""
    last = line[-1]
    if last in HYPHENS:
        return _hyphen_joint(line, following, vocabulary)
    if last > "\u0dff":
        is_closed_dash = last in "–—" and line[-2:-1] != " "
        return "tight" if is_closed_dash or (is_unspaced(last) and is_unspaced(following[0])) else "space"
    if last in "/_=?&#%~:." and _OPEN_URL.search(line.rpartition(" ")[2][:500]):
        return "tight" if last not in "/.:?" or _URL_REST.match(following) else "space"
    return "space"
