"""The words of a document, as evidence for how to join its lines."""

from pdfcore._cached import cached
from pdfcore._native._objects import count_word, has_word_from, index_words


class Vocabulary:
    """The words of some UTF-8, in lower case. They are counted at the first look-up, as many documents need none."""

    def __init__(self, sample: bytes) -> None:
        self._sample = sample

    @cached
    def _index(self) -> object:
        return index_words(self._sample)

    def __contains__(self, word: str) -> bool:
        return count_word(self._index, word) > 0

    def prefers(self, word: str, other: str) -> bool:
        """Tells whether `word` occurs more often than `other`."""
        return count_word(self._index, word) > count_word(self._index, other)

    def has_word_from(self, start: str) -> bool:
        """Tells whether any word starts with these letters, of which there are at least six."""
        return has_word_from(self._index, start)
