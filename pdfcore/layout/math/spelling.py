"""What the search for formulas asks, by name: all that needs Unicode's data, or the commands of LaTeX.

The search remembers the answers for characters and words, so those are not asked for each symbol.
"""

from collections.abc import Sequence
from functools import lru_cache
from unicodedata import category, normalize

from pdfcore import tex
from pdfcore._patterns import LazyPattern
from pdfcore.layout.math.fonts import Face
from pdfcore.layout.math.signs import STACKS

# Names of glyphs that the engine's lists lack, each after its character. A size such as "big3" may follow a name.
_NAMES = """
    (parenleft )parenright [bracketleft ]bracketright {braceleft }braceright ⟨angbracketleft ⟩angbracketright ⌊floorleft
    ⌋floorright ⌈ceilingleft ⌉ceilingright √radical √radicallow /slash ˆhat ˜tilde |barex ∥bardblex ≠nequal ∉nelement
    ≅simequal ≢nequivalence ↦mapstochar ∅emptysetstress
"""
_GLYPH_NAMES = {word[1:]: word[0] for word in _NAMES.split()}
_GLYPH_NAME = LazyPattern(r"\ufffd(?:([A-Z])(bbb|cal|scr|frak)|(\w+?)(?:[Bb]igg?|wide[rst]*)?\d*)")
_FACES_IN_NAMES = {"bbb": Face.BLACKBOARD, "cal": Face.CALLIGRAPHIC, "scr": Face.CALLIGRAPHIC, "frak": Face.FRAKTUR}
_NUMBER = LazyPattern(r"\((?:[A-Z]{0,3}[.-]?\d{1,4}(?:[.\-–]\d{1,3})*\.?[a-z]?[′'∗*]*|[ivx]{1,5}|[∗*⋆†]{1,3})\)")

characters, text, fenced, root = tex.characters, tex.text, tex.fenced, tex.root


@lru_cache(4096)
def traits(character: str) -> int:
    """A bit for each class of the character, as `formula.h` numbers them."""
    is_styled, is_mark = tex.is_styled_letter(character), category(character[0]) == "Mn"
    classes = character.isalpha(), character.isdigit(), character.isalnum(), is_styled, is_mark
    return sum([is_in << bit for bit, is_in in enumerate(classes)])


def glyph_text(unknown: str) -> str:
    """The character of a glyph that its font does not explain, from U+FFFD and its name."""
    named = _GLYPH_NAME.fullmatch(unknown)
    return named[1] or _GLYPH_NAMES.get(named[3], "\ufffd") if named else "\ufffd"


def glyph_face(unknown: str) -> Face:
    """The face that the name of such a glyph tells, or `TEXT`."""
    named = _GLYPH_NAME.fullmatch(unknown)
    return _FACES_IN_NAMES.get(named[2], Face.TEXT) if named else Face.TEXT


@lru_cache(256)
def stacked(pieces: str) -> str:
    """The tall sign that is built from these pieces."""
    return next((sign for needed, sign in STACKS.items() if set(needed) <= set(pieces)), "|")


def negated(sign: str) -> str:
    return normalize("NFC", sign + tex.NEGATION)


def accented(letters: str, command: str) -> str:
    return normalize("NFC", letters.replace("ı", "i") + tex.COMBINING.get(command, ""))


def is_equation_number(label: str) -> bool:
    return _NUMBER.fullmatch(label) is not None


def _in_rows(cells: Sequence[str], columns: int) -> list[Sequence[str]]:
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]


def matrix(columns: int, opener: str, closer: str, *cells: str) -> str:
    """The LaTeX of several cells between brackets. Cases have no closer."""
    pair = (opener + closer).replace("∣", "|")
    if pair == "()" and columns == 1 and len(cells) == 2:
        return rf"\binom{{{cells[0]}}}{{{cells[1]}}}"
    if kind := "cases" if pair == "{" else tex.MATRICES.get(pair):
        return tex.environment(kind, _in_rows(cells, columns))
    return tex.fenced(opener, tex.environment("matrix", _in_rows(cells, columns)), closer)


def rows(columns: int, *cells: str) -> str:
    """The LaTeX of a display's rows, which are centred, or in two columns that meet where they are aligned."""
    return tex.environment("gathered" if columns == 1 else "aligned", _in_rows(cells, columns))
