"""The signs that Symbol and Wingdings show for the codes of letters: an "m" in Symbol is a μ.

They are those of the engine's encodings for a PDF, except that Δ, Ω and μ are the Greek letters.
"""

from functools import cache

_PRIVATE = 0xF000  # Windows also has each sign of such a font at this plus its code
# The first code of a stretch, and the signs from there on. A space stands for one that is not known.
_SIGNS = {
    "symbol": {
        0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?",
        0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
        0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
        0xE0: "◊\u2329®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ \u232a∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    },
    "wingdings": {
        0x21: "✏✂✁    ☎✆✉✉          ⌛⌨      ✇✍",
        0x41: "✌   ☜☞☝☟ ☺ ☹ ☠⚐ ✈☼ ❄ ✞ ✠✡☪☯ ☸♈♉",
        0x60: "♊♋♌♍♎♏♐♑♒♓  ●❍■□□❑❒⬧⧫◆❖⬥⌧ ⌘❀✿❝❞",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿        ·•",
        0xA0: "▪○○○◉◎❍▪◻ ✦★✶✴✹✵ ⌖⟡⌑ ✪✰",
        0xD5: "⌫⌦⮘➢⮙⮛ ➲  ←",
        0xE0: "→↑↓↖↗↙↘⬅➔⬆⬇    ⇦⇨⇧⇩⬄⇳      ✗✓☒☑",
    },
    "wingdings 2": {0x4F: "✗✓☒☑☒☒", 0x97: "•●", 0xA3: "☐"},
}


def symbol_font(name: str | None) -> str:
    """The name by which this module knows a font, or "" for a font of ordinary characters."""
    key = (name or "").strip().lower()
    return key if key in _SIGNS else ""


def as_shown(text: str, font: str, private_font: str = "") -> str:
    """The signs that a text shows in a font that :func:`symbol_font` named.

    `private_font` is the font for the private codes alone, if that is another.
    """
    return text.translate(_table(font, private_font or font)) if font or private_font else text


def sign(code: int, font: str) -> str:
    """The sign at a code of a font. One that is not known stays as it is."""
    return _signs(font).get(code - _PRIVATE if code >= _PRIVATE else code, chr(code))


@cache
def _signs(font: str) -> dict[int, str]:
    stretches = _SIGNS.get(font, {}).items()
    known = {code: shown for first, signs in stretches for code, shown in enumerate(signs, first) if shown != " "}
    return known | {ord(" "): " "} if known else known


@cache
def _table(font: str, private_font: str) -> dict[int, str]:
    typed = {bytes([code]).decode("cp1252", "ignore"): shown for code, shown in _signs(font).items()}
    table = {ord(character): shown for character, shown in typed.items() if character.strip()}  # spaces stay spaces
    return table | {_PRIVATE + code: shown for code, shown in _signs(private_font).items()}
