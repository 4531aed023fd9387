"""Tells a compound that was broken at its own hyphen from a word that was divided to fit its line.

The evidence is, in this order: how the document spells the word elsewhere, what its two parts are, and whether the
document divides words at all. Word processors and browsers divide none unless they are asked to.
"""

from itertools import islice

from pdfcore._cached import cached
from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Joint
from pdfcore.layout.blocks import word_parts
from pdfcore.layout.blocks.vocabulary import Vocabulary

SHORTEST_PART = 4  # letters; shorter words are also syllables, as in "for-mat"
LONGEST_WORD = 60  # characters that are looked at on each side of a hyphen
STEM_LETTERS = 4  # of the second part; if another word starts with the first part and these, it is a form of this one
MOST_BREAKS = 200  # that are weighed, to see whether the document divides words
DIVIDED_SHARE = 0.25  # of the breaks that can be told; a few closed compounds look divided in any document
# A typesetter that divides words does so once in so many lines, and can be caught at it once in so many breaks.
LINES_PER_DIVISION, BREAKS_PER_PROOF = 40, 5

_LAST_WORD = LazyPattern(r"[\w-]*")  # matched on the text reversed
_FIRST_WORD = LazyPattern(r"\w*")
_BREAK = LazyPattern(r"-\n(?=[^\W\d_A-Z])")


def _parts(line: str, following: str) -> tuple[str, str]:
    """Returns the words before and after the hyphen that ends `line`. The first may have hyphens of its own."""
    first = _LAST_WORD.match(line[-2:-LONGEST_WORD:-1].replace("‐", "-"))
    second = _FIRST_WORD.match(following, 0, LONGEST_WORD)
    return first[0][::-1] if first else "", second[0] if second else ""


class Hyphens:
    """Decides about the hyphens of one document. `sample` is some of its UTF-8, with newlines between lines."""

    def __init__(self, sample: bytes, vocabulary: Vocabulary) -> None:
        self._sample = sample
        self._vocabulary = vocabulary

    def _is_divided(self, first: str, second: str) -> bool | None:
        """Tells whether two parts in lower case are one word, or returns None if they do not show it."""
        vocabulary = self._vocabulary
        stem = first.rpartition("-")[2]
        if f"{first}-{second}" in vocabulary:
            return vocabulary.prefers(first + second, f"{first}-{second}")
        if stem + second in vocabulary or stem + second in word_parts.CLOSED_WORDS:
            return True
        if second in word_parts.SUFFIXES or second.startswith(word_parts.SUFFIX_STARTS) or stem in word_parts.PREFIXES:
            return True
        if (stem in word_parts.FIRST_PARTS and len(second) > 2) or (
            second in word_parts.SECOND_PARTS and len(stem) > 2
        ):
            return False
        return None

    @cached
    def _divides_words(self) -> bool:
        """Whether the document's producer divides words. With too little text to tell, it is taken to."""
        text = self._sample.decode().replace("‐", "-")
        places = [found.start() + 1 for found in islice(_BREAK.finditer(text), MOST_BREAKS)]
        weighed = divided = compounds = 0
        for left, at in zip(reversed(range(len(places))), places, strict=True):
            first, second = _parts(text[max(at - LONGEST_WORD, 0) : at], text[at + 1 : at + LONGEST_WORD])
            if first[-2:].isalpha() and len(first) > 1:
                verdict = self._is_divided(first.lower(), second.lower())
                weighed, divided, compounds = weighed + 1, divided + (verdict is True), compounds + (verdict is False)
                if divided and divided >= DIVIDED_SHARE * (divided + compounds + left):  # whatever the rest are
                    return True
        if divided or compounds:
            return divided >= DIVIDED_SHARE * (divided + compounds)
        return weighed < BREAKS_PER_PROOF and text.count("\n") < LINES_PER_DIVISION * max(weighed, 1)

    @cached
    def _has_own_sign(self) -> bool:
        """Whether words are divided with U+2010, as browsers do, while the author typed hyphen-minus signs."""
        if "‐".encode() not in self._sample:
            return False
        text = self._sample.decode()
        return 0 < text.count("‐\n") == text.count("‐") and text.count("-") > text.count("-\n")

    def joint(self, line: str, following: str) -> Joint:
        """Returns the joint after a line that ends in a hyphen: "hyphen" drops it, and "tight" keeps it."""
        if line[-1] == "\u00ad":
            return "hyphen"
        if line[-2:-1] in ("", " ") or line.endswith("----"):
            return "space"  # a dash, or a rule
        vocabulary = self._vocabulary
        first, second = _parts(line, following)
        if second in word_parts.CONJUNCTIONS and (first + second).lower() not in vocabulary:
            return "space"
        stem = first.rpartition("-")[2]
        if not (stem.isalpha() and second.isalpha()) or len(stem) < 2 or "://" in line.rpartition(" ")[2]:
            return "tight"
        if self._has_own_sign:
            return "tight" if line[-1] == "-" else "hyphen"
        is_cased_alike = stem.isupper() == second.isupper() and (second[0].islower() or second.isupper())
        first, stem, second = first.lower(), stem.lower(), second.lower()
        is_divided = self._is_divided(first, second)
        if not is_cased_alike:
            is_divided = is_divided and stem + second in vocabulary
        elif is_divided is None and self._divides_words:
            are_words = min(len(stem), len(second)) >= SHORTEST_PART and stem in vocabulary and second in vocabulary
            is_chain = following.startswith("-", len(second)) and stem in vocabulary
            is_divided = not (are_words or is_chain or (stem != first and (stem in vocabulary or second in vocabulary)))
        elif is_divided is None:
            is_divided = len(second) >= STEM_LETTERS and vocabulary.has_word_from(stem + second[:STEM_LETTERS])
        return "hyphen" if is_divided else "tight"
