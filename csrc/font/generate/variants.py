"""Characters that are only a shape of other characters, and would hide those from a search."""

import re
from pathlib import Path

from .c_source import c_file, constant, numbers, spellings
from .glyph_names import adobe_list, pairs

UNICODE = Path("/usr/share/unicode")
# Ligatures and presentation forms; the punctuation of vertical text; more Arabic presentation forms.
FORMS = [*range(0xFB00, 0xFE00), *range(0xFE10, 0xFE1A), *range(0xFE30, 0xFE45), 0xFE47, 0xFE48, *range(0xFE70, 0xFEFD)]
RADICALS = range(0x2E80, 0x2FE0)
ADOBE_PRIVATE = range(0xF6BE, 0xF8FF)
STYLED_NAME = re.compile(r"(.+?)(small|oldstyle|superior|inferior|serif|sans)")
# Adobe put these in the private area before Unicode had them.
PIECES = """
    parenlefttp ⎛ parenleftex ⎜ parenleftbt ⎝ parenrighttp ⎞ parenrightex ⎟ parenrightbt ⎠ bracketlefttp ⎡
    bracketleftex ⎢ bracketleftbt ⎣ bracketrighttp ⎤ bracketrightex ⎥ bracketrightbt ⎦ bracelefttp ⎧ braceleftmid ⎨
    braceleftbt ⎩ braceex ⎪ bracerighttp ⎫ bracerightmid ⎬ bracerightbt ⎭ integralex ⎮ arrowvertex ⏐ arrowhorizex ⎯
    radicalex ‾ dotlessj ȷ commaaccent \u0326 threequartersemdash — onefitted 1 rupiah Rp registerserif ®
    registersans ® Acute ´ Caron ˇ Dieresis ¨ Grave ` Hungarumlaut ˝ Macron ¯
"""


def presentation_forms() -> dict[int, str]:
    rows = [line.split(";") for line in (UNICODE / "UnicodeData.txt").read_text().splitlines()]
    parts = {int(row[0], 16): [int(code, 16) for code in row[5].split() if code[0] != "<"] for row in rows}
    forms = {code for code in FORMS if parts.get(code)}

    def plain(code: int) -> str:
        return "".join(map(plain, parts[code])) if code in forms else chr(code)

    # The isolated form of a vowel mark decomposes to a space and the mark; the page shows no space.
    return {code: plain(code).lstrip(" ") for code in forms} | {0xFB05: "st"}


def radicals() -> dict[int, str]:
    text, found = (UNICODE / "EquivalentUnifiedIdeograph.txt").read_text(), {}
    for first, last, ideograph in re.findall(r"^(\w+)(?:\.\.(\w+))? *; (\w+)", text, re.MULTILINE):
        for code in range(int(first, 16), int(last or first, 16) + 1):
            if code in RADICALS:
                found[code] = chr(int(ideograph, 16))
    return found


def adobe_private() -> dict[int, str]:
    names = adobe_list()
    found = {ord(names[name]): text for name, text in pairs(PIECES).items()}
    for name, text in names.items():
        styled = STYLED_NAME.fullmatch(name)
        if styled and ord(text[0]) in ADOBE_PRIVATE and styled[1].lower() in names:
            found[ord(text)] = names[styled[1].lower()]
    return found


def source() -> str:
    variants = dict(sorted((presentation_forms() | radicals() | adobe_private()).items()))
    return c_file(
        "the Unicode Character Database and the Adobe Glyph List",
        constant("pc_variant_count", len(variants)),
        numbers(16, "pc_variants", variants),
        spellings("pc_variant", variants.values()),
    )
