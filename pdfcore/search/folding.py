"""Reduces text to the key that a search compares.

The key is in Unicode's compatibility decomposition (NFKD). It lacks white space, and the signs that layout, Markdown or
whoever quotes may add or drop, such as hyphens, bullets and commas. Those are compared only where the key fits.
"""

from bisect import bisect_left
from functools import cache
from unicodedata import category, normalize

from pdfcore._cached import cached
from pdfcore._native._objects import fold_text
from pdfcore._patterns import LazyPattern

_QUOTES = "\"'‘’‚‛“”„‟«»‹›′″´ʼ＂＇「」『』"
_ALIKE_SIGNS = (
    "-‐‑‒–—―−﹘﹣－\u00ad",
    "•◦▪▫■◼●○‣⁃∙·⋅►▸▶➢➤❖◆◇♦⦁\uf0b7\uf0a7\uf0d8\uf076",  # the last four are Symbol's and Wingdings' bullets
    "☐□❑❏❒◻",
    "☑☒✓✔✅\uf0fc\uf0fe",
    "*∗＊",
    "|∣｜",
    "~∼～",
    ",，",
    *".`\\#[]",
)
_SIGNS = {sign: alike[0] for alike in _ALIKE_SIGNS for sign in alike}
# The vowel points of Hebrew and Arabic, and the stroke that stretches an Arabic word. People search without them.
_UNWRITTEN = LazyPattern("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f]")
_LOOSE_HYPHEN = LazyPattern(r"-(?<=[^\W\d_]-)(?:\t|\n\n|\Z)")
_DASHES = LazyPattern("--+")


class _Signs(dict[int, str]):
    """For `str.translate`: what each character that the key lacks stands for, which may be nothing."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isspace():
            return character if character in "\t\n" else " "
        return _SIGNS.get(character) or "".join([_SIGNS.get(part, "") for part in normalize("NFKD", character)])


SIGNS = _Signs()


def signs_of(gap: str) -> str:
    """The signs and white space between two characters of a key. Dashes in a row are one."""
    return gap if gap == " " else _DASHES.sub("-", gap.translate(SIGNS))


class _Spellings(dict[int, bytes]):
    """The bytes of the key for each character."""

    def __init__(self, case: bool) -> None:
        self._case = case

    def __missing__(self, code: int) -> bytes:
        character = chr(code)
        letters = character if character in _QUOTES or character in _SIGNS else normalize("NFKD", character)
        if not self._case:  # Turkish pairs its dotted and dotless i in another way, so all are one
            letters = "i" if character in "İı" else normalize("NFKD", letters.casefold())
        kept = ("'" if each in _QUOTES else each for each in letters if _is_in_key(each))
        spelled = self[code] = "".join(kept).encode(errors="surrogatepass")
        return spelled


def _is_in_key(character: str) -> bool:
    is_blank = character.isspace() or category(character) in ("Cc", "Cf") or character == "\ufffd"
    return not (is_blank or character in _SIGNS or _UNWRITTEN.match(character))


@cache
def _tables(case: bool) -> tuple[bytes, _Spellings]:
    others = _Spellings(case)
    return bytes(code if code in b"\t\n" else (others[code] or b"\0")[0] for code in range(128)), others


class Folded:
    """A text with its key. `offsets` has the index in the text of each byte of the key, and then the text's length."""

    def __init__(self, text: str, case: bool) -> None:
        self.text = text
        self.lined, offsets = fold_text(text, *_tables(case))
        """The key with the text's tabs and newlines."""
        self.key = self.lined.translate(None, b"\t\n")
        self.offsets = memoryview(offsets).cast("I")
        self._words: dict[bytes, bool] = {}

    def has(self, word: bytes) -> bool:
        if (found := self._words.get(word)) is None:
            found = self._words[word] = word in self.key
        return found

    @cached
    def loose_halves(self) -> set[bytes]:
        """The key of the last two letters of each word that is hyphenated at the end of a block or a cell."""
        ends = [found.start() for found in _LOOSE_HYPHEN.finditer(self.text)]
        return {self.key[bisect_left(self.offsets, end - 2) : bisect_left(self.offsets, end)] for end in ends}

    def gap_before(self, index: int) -> str:
        """The signs that stand before a byte of the key, or after its last."""
        return signs_of(self.text[self.offsets[index - 1] + 1 if index else 0 : self.offsets[index]])
