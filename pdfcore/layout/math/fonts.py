"""Tells the fonts of mathematics by their names, and the pages that use them for more than bullets."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore._patterns import LazyPattern


class Face(IntEnum):
    """What a font is for. All from `SYMBOL` on are for mathematics."""

    TEXT = 0
    SANS = 1
    CODE = 2
    SYMBOL = 3  # which word processors also use for a sign in prose
    UPRIGHT = 4  # its ASCII letters are upright; an OpenType font has its italics in Unicode's mathematical block
    ITALIC = 5
    CALLIGRAPHIC = 6  # TeX keeps its operators in the same font
    BLACKBOARD = 7
    FRAKTUR = 8
    EXTENSION = 9  # large operators and brackets


# Patterns for names in lower case. The first face that has a match is taken.
_NAMES = {
    Face.EXTENSION: r"^(cm|lm|eu|r?n?[tp]x|zeu|bl|mt2?)ex math.*extension ^kp--m-ex ^esint fourier-math-ex ^mnsymbole",
    Face.BLACKBOARD: r"^(msbm|bbm|bbold|dsrom|dsss|[tp]xb?syb|kp--m-syb) blackboard mathbb mathdesignsymbola",
    Face.FRAKTUR: r"^euf[mb] ^[tp]xb?mia math.*frak",
    Face.CALLIGRAPHIC: r"^(cm|r?n?[tp]x|mt2?)b?sy ^(eus|rsfs|kp--m-sy|msam|stmary|lasy) math.*(symbol|callig|script)",
    Face.ITALIC: r"^(cm|r?n?[tp]x|r?mt2?|rbl|new[pt]x|libertinemath)b?mi ^eur[mb] math.*(ital|letters) ^kp--m-.*ital",
    Face.UPRIGHT: r"math(?![a-z]) math(regular|book|bold|jax_main|design) ^(kp--m|r[tp]x(r|b|ss)$|katex_main)",
    Face.SYMBOL: r"^symbol(mt|ps)?(?![a-z]) ^(standardsym|opensymbol|mt-?extra|euclidsymbol)",
    Face.CODE: r"courier mono(?![a-z]{3}) monl consol menlo typewriter ^(cm|sf|ec|tx)i?tt",
    Face.SANS: r"^(cm|sf|ec)ss ^lmsans ^nimbussan ^sf-kp",
}
_PATTERNS = {face: LazyPattern(names.replace(" ", "|")) for face, names in _NAMES.items()}
# A name of any face but `CODE` has one of these starts, or says what it is. Most documents then compile one pattern.
_STARTS = (
    *("cm", "lm", "eu", "ec", "sf", "tx", "px", "nt", "np", "rt", "rp", "rn", "rb", "rm", "rs", "mt", "ms", "mn"),
    *("bb", "bl", "ds", "kp", "zeu", "esint", "stmary", "lasy", "newpx", "newtx", "katex", "symbol", "standardsym"),
    *("opensymbol", "nimbussan"),
)
# All but what prose takes from these fonts: bullets, footnote marks, braces, dashes and trademarks.
_NOT_IN_PROSE = LazyPattern(r"[^\s•·◦∙▪■□●○★⋆∗*†‡§¶©®™◯°′{}<>|\\_/.,\-–‐‑✓♦◊◆▶▷►➢\ue000-\uf8ff]")
_GREEK_OR_OPERATOR = LazyPattern(r"[=+<>Α-ω∀-⋿](?<![−∙∗])")  # without the three that serve as bullets
_BORROWS = LazyPattern(r"(?i)(nimbusrom|times|urwpalladio|palatino).*ital")
_OPERATOR, _WORD = LazyPattern(r"[=+]"), LazyPattern(r"[a-z]{4}")


@lru_cache(1024)
def face_of(name: str) -> Face:
    lower = name.lower().replace(" ", "")
    faces = _PATTERNS if lower.startswith(_STARTS) or "math" in lower or "blackboard" in lower else [Face.CODE]
    return next((face for face in faces if _PATTERNS[face].search(lower)), Face.TEXT)


class _Fonts(NamedTuple):
    """The faces of a page's fonts. The rest have a flag for each font, and are empty if none is set."""

    faces: tuple[Face, ...]
    of_mathematics: bytes
    of_symbols: bytes
    borrowed: bytes  # Computer Modern beside Times or Palatino, whose sets take "=" and "+" from it


def _flags(values: Iterable[object]) -> bytes:
    return bytes(map(bool, values)).rstrip(b"\0")


@lru_cache(256)
def _fonts(names: tuple[str, ...]) -> _Fonts:
    faces = tuple(map(face_of, names))
    borrowed = _flags([name.startswith("CMR") for name in names]) if any(map(_BORROWS.match, names)) else b""
    return _Fonts(
        faces, _flags([face > Face.SYMBOL for face in faces]), _flags([face == Face.SYMBOL for face in faces]), borrowed
    )


def math_faces(data: PageData) -> Sequence[Face]:
    """Returns the face of each of a page's fonts if it may have a formula, and else nothing.

    It is quick, as it is all that most pages pay. A page with words from OCR has none, as it cannot be read again.
    """
    faces, of_mathematics, of_symbols, borrowed = _fonts(data.fonts())
    if data.placed_words:
        return ()
    if borrowed and _OPERATOR.search(text := data.text_in_fonts(borrowed)) and not _WORD.search(text):
        return [Face.UPRIGHT if flag else face for face, flag in zip_longest(faces, borrowed)]
    has_sign = (of_mathematics and _NOT_IN_PROSE.search(data.text_in_fonts(of_mathematics))) or (
        of_symbols and _GREEK_OR_OPERATOR.search(data.text_in_fonts(of_symbols))
    )
    return faces if has_sign or data.has_math_letters() else ()
