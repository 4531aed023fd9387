"""A quick test of whether some pages may have a phrase in pieces. Few do, and only those are searched for chains."""

from collections.abc import Sequence
from itertools import pairwise

from pdfcore.search.folding import Folded
from pdfcore.search.phrase import Phrase


def pages_with_pieces(phrase: Phrase, texts: Sequence[Folded]) -> int:
    """How many of the last texts may have pieces of the phrase that end in the very last: none, one or all."""
    missing = b""
    for word in phrase.rarest_words if len(phrase.words) > 1 else ():
        for text in texts:
            if text.has(word):
                break
        else:
            if missing or not any([text.loose_halves for text in texts]):
                return 0
            missing = word
    if _may_be_hyphenated([missing] if missing else phrase.words, texts):
        return len(texts)
    if missing or len(phrase.words) == 1:
        return 0
    pairs = list(pairwise(phrase.words))
    if len(pairs) > 1:  # two words at either end are cut, or else stand together somewhere but in a whole phrase
        keys = b"\n".join([text.key for text in texts])
        whole, lined = keys.count(phrase.key), _lined(texts)
        if not all(keys.count(b"".join(pair)) > whole or _is_cut(lined, *pair, True) for pair in (pairs[0], pairs[-1])):
            return 0
    earlier, last = _lined(texts[-2:-1]), _lined(texts[-1:])
    if any(before + b"\n\n" in earlier and b"\n\n" + after in last for before, after in pairs):
        return len(texts)
    return any(_is_cut(last, *pair, phrase.is_long) for pair in pairs)


def _lined(texts: Sequence[Folded]) -> bytes:
    return b"\n\n".join([b"", *[text.lined for text in texts], b""])


def _may_be_hyphenated(words: Sequence[bytes], texts: Sequence[Folded]) -> bool:
    """Whether a block or a cell ends in the first half of one of the words, and another starts with the second."""
    halves = [half for text in texts for half in text.loose_halves]
    rests = [rest for half in halves for word in words for rest in _after_each(half, word)]
    lined = _lined(texts) if rests else b""
    return any(b"\n" + rest in lined or b"\t" + rest in lined for rest in rests)


def _after_each(half: bytes, word: bytes) -> list[bytes]:
    return [word[cut:] for cut in range(1, len(word)) if word.endswith(half, 0, cut)] if half in word else []


def _is_cut(lined: bytes, before: bytes, after: bytes, at_any_line: bool) -> bool:
    """Whether one word ends a segment that the other does not follow, and that other starts one.

    Unless `at_any_line`, one of them must stand at the edge of a cell, or both at that of a block.
    """

    def ends(mark: bytes) -> bool:
        return before + mark in lined and lined.count(before + mark) > lined.count(before + mark + after)

    if b"\t" in lined:  # quick for one byte, and false on most pages
        if ends(b"\t") and (b"\n" + after in lined or b"\t" + after in lined):
            return True
        if b"\t" + after in lined and ends(b"\n"):
            return True
    if at_any_line:
        return b"\n" + after in lined and ends(b"\n")
    return before + b"\n\n" in lined and b"\n\n" + after in lined
