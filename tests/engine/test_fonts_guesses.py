"""Fonts that explain nothing are read by their numbering, but only when their widths bear it out."""

import pytest
from fonts import UNKNOWN, composite_font, page_showing, simple_font, text_of

# The widths of a face that is none of the standard 14.
WIDTHS = {"W": 1000, "a": 500, "b": 553, "c": 444, "d": 611, "e": 479, "f": 333, "i": 291, "l": 291, "m": 883}
WIDTHS |= {"n": 582, "o": 546, "r": 395, "s": 424, "t": 326, "w": 834}
ARIAL = {"A": 667, "E": 667, "O": 778, "a": 556, "c": 500, "e": 556, "i": 222, "m": 833, "o": 556, "t": 278}
FIRST_RUSSIAN_GLYPH = 570
LATIN_WIDTHS = (
    f"/FirstChar 0 /Widths [{' '.join(str(WIDTHS.get(chr(code), 250 * (code == 32))) for code in range(128))}]"
)


def nameless_font(glyphs, subtype="Type1"):
    """`glyphs` gives the name and the width at each code."""
    names = " ".join(f"{code} /{name}" for code, (name, _) in glyphs.items())
    widths = " ".join(str(glyphs.get(code, ("", 0))[1]) for code in range(256))
    entries = f"/Encoding << /Differences [{names}] >>"
    return simple_font(entries, subtype=subtype, widths=f"/FirstChar 0 /Widths [{widths}]")


def bitmap_font(widths):
    return nameless_font({code: (f"a{code}", width) for code, width in widths.items()}, "Type3")


@pytest.mark.parametrize(
    ("name_of", "text"),
    [
        (lambda letter, code: f"C{ord(letter)}", "Wisdom"),
        (lambda letter, code: f"G{ord(letter):02X}", "Wisdom"),
        (lambda letter, code: f"g{ord(letter) - 29}", "Wisdom"),
        (lambda letter, code: f"a{code}", UNKNOWN * 6),
    ],
    ids=["decimal", "hexadecimal", "glyph index", "order of use"],
)
def test_numbers_in_names(name_of, text):
    codes = {letter: code for code, letter in enumerate(WIDTHS, 97)}
    font = nameless_font({code: (name_of(letter, code), WIDTHS[letter]) for letter, code in codes.items()})
    page = page_showing(font, bytes(codes[letter] for letter in "Wisdom"))
    assert page.extract_text().strip() == text
    said = ("unmapped_glyphs", True) if UNKNOWN in text else ("font_guessed", False)
    assert [(warning.code, warning.lost) for warning in page.document.warnings] == [said]


@pytest.mark.parametrize(
    ("more", "codes", "text"),
    [
        ({}, b"Wisdom", "Wisdom"),
        ({12: 605, 123: 500}, b"\x0cne{", "fine–"),
        ({28: 605, 16: 500, 0xAA: 291}, b"\x10\x1cne\xaa", "“fineł"),
        ({28: 300}, b"\x1cne", UNKNOWN + "ne"),
    ],
    ids=["ASCII", "OT1", "Cork", "no ligature"],
)
def test_bitmap_fonts_from_tex(more, codes, text):
    assert text_of(bitmap_font({ord(letter): width for letter, width in WIDTHS.items()} | more), codes) == text


def test_a_typewriter_font_from_tex_is_known_by_the_gaps_in_its_codes():
    assert text_of(bitmap_font(dict.fromkeys(b"make", 525)), b"make") == "make"
    assert text_of(bitmap_font(dict.fromkeys(range(33, 120), 525)), b"make") == UNKNOWN * 4


def glyph_text(name, widths, glyphs):
    listed = " ".join(f"{glyph} [{width}]" for glyph, width in widths.items())
    return text_of(composite_font(name=name, descendant=f"/W [{listed}]"), "".join(f"{glyph:04x}" for glyph in glyphs))


def test_the_usual_order_of_truetype_glyphs():
    usual = {ord(letter) - 29: width for letter, width in WIDTHS.items()}
    assert glyph_text("Custom", usual, [ord(letter) - 29 for letter in "Wisdom"]) == "Wisdom"
    assert glyph_text("Custom", dict(enumerate(WIDTHS.values(), 68)), [68, 69]) == UNKNOWN * 2


def test_accents_and_russian_in_arial():
    widths = {ord(letter) - 29: width for letter, width in ARIAL.items()} | {112: 556, 207: 778, 208: 100}
    twins = zip("АЕОаеос", "AEOaeoc", strict=True)
    widths |= {FIRST_RUSSIAN_GLYPH + ord(russian) - ord("А"): ARIAL[latin] for russian, latin in twins}
    glyphs = [112, 207, 208, FIRST_RUSSIAN_GLYPH + ord("Ж") - ord("А")]
    assert glyph_text("ArialMT", widths, glyphs) == f"éÓ{UNKNOWN}Ж"
    assert glyph_text("Custom", widths, glyphs) == UNKNOWN * 4


def test_notdef_is_not_guessed_at():
    font = simple_font("/Encoding << /Differences [32 /.notdef 98 /.notdef] >>", "Helvetica", widths=LATIN_WIDTHS)
    assert text_of(font, b"a ab") == f"a a{UNKNOWN}"
