"""The words of a document, as evidence for how to join its lines."""

from bisect import bisect_left
from collections import Counter
from string import punctuation

from pdfcore._cached import cached

_SEPARATORS = punctuation.replace("-", "").encode()
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_WIDE_SEPARATORS = "“”‘’«»„–—"


class Vocabulary:
    """The set of words in a text. It is built at the first look-up, as many documents need none."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached
    def _in_order(self) -> list[bytes]:
        text = self._text.lower().replace("‐", "-")
        for separator in _WIDE_SEPARATORS:
            text = text.replace(separator, " ")
        # The halves of a hyphenated word must not count as words, so they are joined by a NUL.
        return text.encode(errors="replace").translate(_TO_SPACES).replace(b"-\n", b"\0").split()

    @cached
    def _words(self) -> frozenset[bytes]:
        return frozenset(self._in_order)

    @cached
    def _counts(self) -> Counter[bytes]:
        return Counter(self._in_order)

    @cached
    def _sorted(self) -> list[bytes]:
        return sorted(self._words)

    def __contains__(self, word: str) -> bool:
        return word.encode(errors="replace") in self._words

    def prefers(self, word: str, other: str) -> bool:
        """Tells whether `word` occurs more often than `other`."""
        if word not in self:
            return False
        return self._counts[word.encode(errors="replace")] > self._counts[other.encode(errors="replace")]

    def has_word_from(self, start: str) -> bool:
        """Tells whether any word starts in this way."""
        words, sought = self._sorted, start.encode(errors="replace")
        at = bisect_left(words, sought)
        return at < len(words) and words[at].startswith(sought)
