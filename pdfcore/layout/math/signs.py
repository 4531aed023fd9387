"""The signs and words that the search for formulas knows. The kernels read these tables by name."""

from itertools import product
from string import ascii_lowercase

from pdfcore import runs, tex

# The kinds of signs. A sign that is in two of them has the later kind.
SIGNS = tex.SIGNS
LETTERS = tex.LETTERS
RELATIONS = tex.RELATIONS
OPERATORS = tex.OPERATORS
LARGE_OPERATORS = tex.LARGE_OPERATORS
OPENERS = tex.OPENERS
CLOSERS = tex.CLOSERS
BARS = tex.BARS
PUNCTUATION = ",.;:"

INTEGRALS = tex.INTEGRALS
ACCENTS, WIDE_ACCENTS, COMBINING = tex.ACCENTS, tex.WIDE_ACCENTS, tex.COMBINING
TEX_FUNCTIONS = tex.FUNCTIONS
FUNCTIONS = tex.FUNCTIONS | {"sen", "máx", "mín", "lím", "tg", "sgn", "lcm", "diag", "erf", "sech", "arcsec"}
NAMED_TOGETHER = ("lim sup", "lim inf", "arg max", "arg min")


def _by_parts(table: str) -> dict[str, str]:
    """Reads words such as "∼=≅": the parts of a sign, and then the sign."""
    return {word[:-1]: word[-1] for word in table.split()}


# Signs of several glyphs.
PIECES = "⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⎷⏐⌜⌠⎮⌡|∣∥‖"
STACKS = _by_parts("⎛( ⎝( ⎞) ⎠) ⎡⎣[ ⎤⎦] ⎡⌈ ⎣⌊ ⎤⌉ ⎦⌋ ⎧{ ⎨{ ⎫} ⎬} ⎷√ ⌠∫ ∥∥ ‖‖")  # the first whose pieces are all there
# Two glyphs that overlap, as TeX draws the signs that its fonts lack.
OVERLAYS = _by_parts("↦→↦ ↦−↦ −−− −→⟶ ←−⟵ ⟵−⟵ ←→⟷ =⇒⟹ ⇐=⟸ ⇐⇒⟺ ↪→↪ ←↩↩ |=⊨ ∼=≅ ▷◁⋈ .=≐ /∈∉ −⇀⇀ ↽−↽ ⇀↽⇌ ↽⇀⇌ ¯hℏ")
GROWING = (*tex.DELIMITERS, *tex.LARGE_OPERATORS, *PIECES, *"√/\\")
BRACES = "⏞⏟"
DOTS = ".·⋅"

# Adobe's Symbol and TeX's fonts have the pieces of brackets in the Private Use Area, and STIX its calligraphic letters.
PRIVATE = dict(zip(map(chr, range(0xF8EB, 0xF8FF)), "⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", strict=True))
PRIVATE |= {chr(0xE22D + index): letter for index, letter in enumerate("𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵")}

# What prose has.
LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")  # which the Times-like sets take from a font of mathematics
ONE_LETTER_WORDS = "aAI"
_SHORT_WORDS = "an as at be by do et al if in is it no of on or so to up we and for the let all has are was but not any"
SHORT_WORDS = (*ONE_LETTER_WORDS, *_SHORT_WORDS.split(), "its", "set", "per")
MICRO = "µμ𝜇"
UNITS = (*"msglLMAVWFHJT", "mol", "Hz", "Pa", "rad", "Sv")
ORDINALS = (*ascii_lowercase, *("".join(roman) for length in (2, 3, 4) for roman in product("ivx", repeat=length)))
ENDINGS = ("th", "st", "nd", "rd", "s")  # as in "nth"
NOTE_MARKS = "∗*⋆†‡§¶∘◦•,"  # of footnotes and degrees
BULLETS = "•◦"
ITEM_MARKS = BULLETS + "–"

# For LaTeX.
LABELLED_ARROWS = {"⟶": r"\xrightarrow", "⟵": r"\xleftarrow"}
RAISED = {"′": "'", "″": "''", "‴": "'''", "°": r"^{\circ}"}  # signs that stand on the baseline and look raised


def _small(scripts: str) -> dict[str, str]:
    small = dict(zip(runs.SCRIPT_SIGNS, scripts, strict=True))
    return small | {"−": small["-"]}


# For plain text.
SUPERSCRIPTS, SUBSCRIPTS = _small(runs.SUPERSCRIPTS), _small(runs.SUBSCRIPTS)
SCRIPTS = runs.SUPERSCRIPTS + runs.SUBSCRIPTS
RAISED_MARKS = "′″‴†‡∗*"  # which need no ^
