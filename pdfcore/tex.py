"""Characters as the LaTeX that KaTeX renders. A command comes only from these tables, and never from a document."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from unicodedata import category, name, normalize

from pdfcore._native._objects import latex_needs_space
from pdfcore._patterns import LazyPattern


def _commands(table: str) -> dict[str, str]:
    """Reads words such as "≤leq": a character, and then its command if it needs one."""
    return {word[0]: "\\" + word[1:] if word[1:] else word for word in table.split()}


GREEK = _commands("""
    αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa λlambda μmu µmu
    νnu ξxi οomicron πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ϝdigamma
    ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ϒUpsilon ΦPhi ΨPsi ΩOmega \u2126Omega
""")
LETTERS = GREEK | _commands("ℓell ℏhbar ħhbar ℜRe ℑIm ℘wp ℵaleph ℶbeth ℷgimel ℸdaleth ıimath ȷjmath ðeth ℧mho")
RELATIONS = _commands("""
    = < > ≤leq ≥geq ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≠neq ≈approx ≡equiv ∼sim ≃simeq ≅cong ≇ncong ∝propto ≪ll ≫gg ∈in
    ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊊subsetneq ⊋supsetneq ⊈nsubseteq ⊉nsupseteq ⊏sqsubset ⊐sqsupset
    ⊑sqsubseteq ⊒sqsupseteq ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ⊢vdash ⊣dashv ⊨models ⊩Vdash ⊬nvdash
    ⊭nvDash ⟂perp ∤nmid ∦nparallel ≍asymp ≐doteq ≜triangleq ≔coloneqq ≕eqqcolon ≲lesssim ≳gtrsim ≶lessgtr ≷gtrless
    ≮nless ≯ngtr ≰nleq ≱ngeq ≁nsim ≊approxeq ≂eqsim ⋈bowtie ⋔pitchfork ∴therefore ∵because ⌣smile ⌢frown
    ⊴trianglelefteq ⊵trianglerighteq ⊲vartriangleleft ⊳vartriangleright ⋘lll ⋙ggg ⋐Subset ⋑Supset ≑doteqdot
    ≒fallingdotseq ≗circeq
    →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ⟶longrightarrow ⟵longleftarrow
    ⟷longleftrightarrow ⟹Longrightarrow ⟸Longleftarrow ⟺Longleftrightarrow ⟼longmapsto ↪hookrightarrow ↩hookleftarrow
    ↑uparrow ↓downarrow ↕updownarrow ⇑Uparrow ⇓Downarrow ⇕Updownarrow ↗nearrow ↘searrow ↙swarrow ↖nwarrow
    ⇀rightharpoonup ⇁rightharpoondown ↼leftharpoonup ↽leftharpoondown ⇌rightleftharpoons ⇋leftrightharpoons
    ↠twoheadrightarrow ↞twoheadleftarrow ↣rightarrowtail ⇉rightrightarrows ⇇leftleftarrows ⇄rightleftarrows
    ⇆leftrightarrows ⇝rightsquigarrow ↛nrightarrow ↚nleftarrow ⇏nRightarrow ⇍nLeftarrow ⇎nLeftrightarrow
    ↾upharpoonright ⊸multimap
""") | {"∶": ":"}
OPERATORS = _commands("""
    + ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∗ast *ast ⋆star ∘circ ◦circ •bullet ∙bullet ∩cap ∪cup ⊓sqcap ⊔sqcup ⊎uplus ∧wedge
    ∨vee ∖setminus ⧵setminus ⊕oplus ⊖ominus ⊗otimes ⊘oslash ⊙odot ⋄diamond ≀wr ⋉ltimes ⋊rtimes ⊞boxplus ⊟boxminus
    ⊠boxtimes ⊡boxdot ◁triangleleft ▷triangleright ⋖lessdot ⋗gtrdot ⊻veebar ⊼barwedge ∔dotplus ⊛circledast ⨿amalg
""") | {"−": "-"}
INTEGRALS = _commands("∫int ∬iint ∭iiint ∮oint ∯oiint ∰oiiint")
LARGE_OPERATORS = INTEGRALS | _commands("""
    ∑sum ∏prod ∐coprod ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge ⨁bigoplus ⨂bigotimes ⨀bigodot ⨄biguplus ⨆bigsqcup
""")
OPENERS = _commands("( [ {{ ⟨langle \u2329langle \u3008langle ⌊lfloor ⌈lceil ⟦llbracket")
CLOSERS = _commands(") ] }} ⟩rangle \u232arangle \u3009rangle ⌋rfloor ⌉rceil ⟧rrbracket")
BARS = _commands("| ∥| ‖|") | {"∣": "|"}
DELIMITERS = OPENERS | CLOSERS | BARS
SIGNS = _commands("""
    ∞infty ∂partial ∇nabla ∀forall ∃exists ∄nexists ∅emptyset ¬neg ⊤top ⊥perp ∠angle ∡measuredangle △triangle
    ▽bigtriangledown □square ■blacksquare ◊lozenge ♭flat ♮natural ♯sharp ♣clubsuit ♠spadesuit ♡heartsuit ♢diamondsuit
    †dagger ‡ddagger ′prime √surd …ldots ⋯cdots ⋮vdots ⋱ddots ∁complement ⊺intercal ◯bigcirc ✓checkmark \\backslash
    ! / %% ## && $$ __
""") | {"″": r"\prime\prime", "‴": r"\prime\prime\prime", "°": r"{}^{\circ}", "∕": "/", "⁄": "/", "~": r"\sim"}
_FUNCTIONS = """
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min
    Pr sec sin sinh sup tan tanh
"""
FUNCTIONS = frozenset(_FUNCTIONS.split())
ACCENTS = {
    mark: "\\" + command
    for command, marks in {
        "hat": "^ˆ\u0302",
        "tilde": "~˜\u0303",
        "bar": "¯ˉ\u0304",
        "overline": "‾―\u0305",
        "dot": "˙\u0307",
        "ddot": "¨\u0308",
        "check": "ˇ\u030c",
        "breve": "˘\u0306",
        "acute": "´\u0301",
        "grave": "`\u0300",
        "mathring": "˚\u030a",
        "vec": "→\u20d7\u20d1",
        "overleftarrow": "←\u20d6",
        "overleftrightarrow": "↔\u20e1",
        "overbrace": "⏞︷",
        "underbrace": "⏟︸",
        "underline": "\u0332",
    }.items()
    for mark in marks
}
WIDE_ACCENTS = {r"\hat": r"\widehat", r"\tilde": r"\widetilde", r"\bar": r"\overline", r"\vec": r"\overrightarrow"}
COMBINING = {command: mark for mark, command in reversed(ACCENTS.items()) if category(mark) == "Mn"}
COMBINING |= {wide: COMBINING[narrow] for narrow, wide in WIDE_ACCENTS.items()}
MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "∥∥": "Vmatrix", "‖‖": "Vmatrix"}

_ALL = LETTERS | RELATIONS | OPERATORS | LARGE_OPERATORS | DELIMITERS | SIGNS
_PLAIN = frozenset(",.;:?@-'")
_ONLY_IN_MATHEMATICS = frozenset("·⟦⟧⦃⦄")
_LOOSE_MARKS = LazyPattern("[\u0300-\u036f]")
NEGATION = "\u0338"
_TEXT_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}"}
    # These would be markup to a Markdown parser that knows no formulas.
    | {"<": r"\textless{}", "]": "]{}", "`": "‘", "*": "*{}"}
)
# Words in the names of Unicode's mathematical letters. The first that matches is taken.
_ALPHABETS = (
    ("DOUBLE-STRUCK", r"\mathbb"),
    ("SCRIPT", r"\mathcal"),
    ("FRAKTUR", r"\mathfrak"),
    ("BLACK-LETTER", r"\mathfrak"),
    ("MONOSPACE", r"\mathtt"),
    ("SANS-SERIF", r"\mathsf"),
    ("BOLD ITALIC", r"\boldsymbol"),
    ("BOLD", r"\mathbf"),
)
_COMMAND = LazyPattern(r"(\\(?:[A-Za-z]+|.))( (?=\w)|)")
_AS_CHARACTERS = {_ALL[sign]: sign for sign in "αβγδεϵζηθϑικλμνξπρστυφϕχψωΓΔΘΛΞΠΣΦΨΩ≤≥≠≈∼∈→←↑↓±×⋅∗∞∂∇"}


def is_styled_letter(character: str) -> bool:
    """Whether it is one of Unicode's mathematical letters and digits, such as 𝑥 or ℝ."""
    return (
        "\U0001d400" <= character <= "\U0001d7ff" and character.isprintable()
    ) or character in "ℎℂℍℕℙℚℝℤℬℰℱℋℐℒℳℛℯℊℴℭℌℨⅅⅆⅇⅈⅉ"


def joined(parts: Iterable[str]) -> str:
    """Joins pieces of LaTeX, with a space where two would be read as one command, or as a tag or a link of Markdown."""
    pieces = [""]
    for part in filter(None, parts):
        if latex_needs_space(pieces[-1], part, part[0].isalnum()):
            pieces.append(" ")
        pieces.append(part)
    return "".join(pieces)


def grouped(latex: str) -> str:
    """An index or an exponent, in braces unless it is one letter or digit."""
    return latex if len(latex) == 1 and latex.isalnum() else f"{{{latex}}}"


def _is_sign(character: str) -> bool:
    """Whether KaTeX knows the character in mathematics alone."""
    is_symbol = not character.isascii() and category(character) in ("Sm", "So") and character != "\ufffd"
    return is_symbol or is_styled_letter(character) or character in _ONLY_IN_MATHEMATICS


@lru_cache(1024)
def text(words: str) -> str:
    """Writes words as text, and any signs among them as mathematics."""
    shown = "".join([letter if letter.isprintable() else " " if letter.isspace() else "\ufffd" for letter in words])
    placed = _LOOSE_MARKS.sub(
        "", normalize("NFC", shown.replace("‼", "!!"))
    )  # KaTeX fails on a mark that it cannot place
    return joined(
        [
            characters("".join(group)) if is_sign else rf"\text{{{''.join(group).translate(_TEXT_ESCAPES)}}}"
            for is_sign, group in groupby(placed, _is_sign)
        ]
    )


@lru_cache(4096)
def _character(character: str) -> tuple[str | None, str]:
    """Returns the alphabet that a character has of itself, if it has one, and its LaTeX."""
    if character in _ALL:
        return None, _ALL[character]
    if (character.isascii() and character.isalnum()) or character in _PLAIN:
        return None, character
    if is_styled_letter(character):
        title = name(character, "")
        alphabet = next((command for word, command in _ALPHABETS if word in title), "")
        variant = {"EPSILON": "ϵ", "THETA": "ϑ", "KAPPA": "ϰ", "PHI": "ϕ", "RHO": "ϱ", "PI": "ϖ"}
        letter = variant.get(title.split()[-2], "") if title.endswith("SYMBOL") else normalize("NFKC", character)
        if letter and letter != character:
            is_greek = alphabet == r"\mathbf" and not letter.isascii()
            return r"\boldsymbol" if is_greek else alphabet, _character(letter)[1]
    base, marks = (parts := normalize("NFD", character))[0], parts[1:]
    if marks == NEGATION and base in _ALL:
        return None, joined([r"\not", _ALL[base]])
    if marks in ACCENTS and base in _ALL.keys() | set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"):
        return None, f"{ACCENTS[marks]}{{{_character(base)[1]}}}"
    if character == NEGATION:
        return None, r"\not{}"
    if character.isspace() or category(character) == "Cf":
        return "", r"\;" if character.isspace() else ""
    return "", character if _is_sign(character) else text(character)


@lru_cache(4096)
def characters(letters: str, alphabet: str = "") -> str:
    """Writes characters for mathematics, in an alphabet such as ``\\mathbf`` unless they have one of their own."""
    pieces = []
    written = [(alphabet if own is None else own, latex) for own, latex in map(_character, letters)]
    for command, group in groupby(written, lambda pair: pair[0]):
        latex = joined([latex for _, latex in group])
        pieces.append(f"{command}{{{latex}}}" if command else latex)
    return joined(pieces)


def with_characters(latex: str) -> str:
    """Writes Greek letters and the commonest signs as themselves, which KaTeX reads too."""

    def shortened(found: re.Match[str]) -> str:
        sign = _AS_CHARACTERS.get(found[1])
        return sign + found[2] * (not sign.isalpha()) if sign else found[0]

    return _COMMAND.sub(shortened, latex)


def as_characters(latex: str) -> str:
    """The characters that a formula shows, in the order of its LaTeX. Commands that only arrange them are dropped."""
    signs = {command: sign for sign, command in reversed(_ALL.items())}

    def shown(found: re.Match[str]) -> str:
        command = found[0]
        return signs.get(command) or (command[1:] if command[1:] in FUNCTIONS else "")

    return re.sub(
        r"\\(?:begin|end)\{\w+\}|\\(?:[A-Za-z]+|.)|[{}^_& ]",
        lambda found: "" if len(found[0]) == 1 else shown(found),
        latex,
    )


def fenced(opening: str, inner: str, closing: str) -> str:
    """Puts LaTeX between delimiters that grow with it. Either may be empty."""
    if not all(sign in DELIMITERS for sign in filter(None, (opening, closing))):
        return joined([characters(opening), inner, characters(closing)])
    return joined([r"\left" + DELIMITERS.get(opening, "."), inner, r"\right" + DELIMITERS.get(closing, ".")])


def root(radicand: str, index: str) -> str:
    index = f"{{{index}}}" if "]" in index else index
    return rf"\sqrt[{index}]{{{radicand}}}" if index else rf"\sqrt{{{radicand}}}"


def trimmed(latex: str) -> str:
    """LaTeX without spaces at its ends, which would keep its dollar signs from being taken for a formula's."""
    return " ".join(latex.split())


def environment(kind: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [" & ".join(cells).strip() for cells in rows]
    body = r" \\ ".join(["{}" + line if line.startswith("[") else line for line in lines])  # or it would be a length
    return rf"\begin{{{kind}}} {body} \end{{{kind}}}"
