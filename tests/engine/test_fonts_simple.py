"""Encodings, glyph names and widths of fonts with one-byte codes."""

import pytest
from fonts import (
    UNKNOWN,
    differences,
    embedded,
    page_showing,
    simple_font,
    text_of,
    to_unicode,
    truetype_program,
    widths_of,
)
from pdfs import Pdf, stream

import pdfcore


@pytest.mark.parametrize(
    ("encoding", "codes", "text"),
    [
        ("/Encoding /WinAnsiEncoding", b"\x93caf\xe9\x94\x80\xad\x81", "“café”€-•"),
        ("/Encoding /MacRomanEncoding", b"\xd2caf\x8e\xd3\xde\xdb", "“café”fi¤"),
        ("/Encoding /MacExpertEncoding", b"abc12V", "abc12ff"),
        ("", b"`it's\xae\xf5", "‘it’sfiı"),
        ("/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [97 /x /y 100 /z] >>", b"abcd\xe9", "xyczé"),
        ("/Encoding << /Differences [-1 /x /y 255 /z /overflow 300 /x] >>", b"\0\xffa", "yza"),
    ],
)
def test_encodings(encoding, codes, text):
    assert text_of(simple_font(encoding), codes) == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Aogonek", "Ą"),
        ("afii10017", "А"),
        ("uni20AC", "€"),
        ("uni00e9", "é"),
        ("uni00540068", "Th"),
        ("uniD835DC00", "𝐀"),
        ("u1F600", "😀"),
        ("f_f_i", "ffi"),
        ("ffl", "ffl"),
        ("T_h.liga", "Th"),
        ("one.oldstyle", "1"),
        ("Asmall", "a"),
        ("sevenoldstyle", "7"),
        ("summationdisplay", "∑"),
        ("parenleftBigg", "("),
        ("angbracketleft", "⟨"),
        ("bracketlefttp", "⎡"),
        ("uni2F08", "人"),
        ("uni2ED1", "長"),
        ("uniFEFB", "لا"),
        (".notdef", UNKNOWN),
        ("uniD800", UNKNOWN),
        ("u110000", UNKNOWN),
        ("LA020000", "A"),
        ("g17", UNKNOWN),
        ("a1", UNKNOWN),
        ("f_" * 100, UNKNOWN),
    ],
)
def test_glyph_names(name, text):
    assert text_of(simple_font(differences(name)), b"\1") == text


@pytest.mark.parametrize(
    ("name", "entries", "codes", "text"),
    [
        ("Symbol", "", b"ab\xb3", "αβ≥"),
        ("SymbolMT", "/Encoding /WinAnsiEncoding", b"a\xb7", "α•"),
        ("ZapfDingbats", "", b"4l", "✔●"),
        ("ZapfDingbats", differences("a20"), b"\1", "✔"),
        ("ABCDEF+Wingdings-Regular", "/Encoding /WinAnsiEncoding", b"\xa7\xfc", "▪✓"),
    ],
)
def test_symbol_fonts(name, entries, codes, text):
    assert text_of(simple_font(entries, name), codes) == text


def test_a_symbol_subset_that_really_has_a_text_encoding():
    pdf = Pdf()
    entries = f"/Encoding /MacRomanEncoding {embedded(pdf, 'FontFile2', truetype_program(['bullet']))}"
    font = simple_font(entries, "ABCDEF+SymbolMT", "TrueType", widths="/FirstChar 165 /Widths [460]")
    assert text_of(font, bytes([165]), pdf) == "•"


@pytest.mark.parametrize(("name", "text"), [("Symbol", "•"), ("Wingdings", "\uf0b7"), ("Icons", "\uf0b7")])
def test_private_characters_are_explained_only_by_a_known_font(name, text):
    pdf = Pdf()
    assert text_of(simple_font(to_unicode(pdf, "1 beginbfchar <01> <F0B7> endbfchar"), name), b"\1", pdf) == text


def test_widths_and_missing_width():
    font = simple_font("/FontDescriptor << /MissingWidth 300 >>", widths="/FirstChar 98 /Widths [400 612.0]")
    assert widths_of(font, b"abcd") == [300, 400, 612, 300]


@pytest.mark.parametrize(
    ("name", "widths"),
    [
        ("Helvetica", [944, 222, 556]),
        ("Arial,Bold", [944, 278, 556]),
        ("Times-Roman", [944, 278, 444]),
        ("TimesNewRomanPS-BoldItalicMT", [889, 278, 444]),
        ("Courier#20New", [600, 600, 600]),
    ],
)
def test_standard_fonts_and_their_aliases_need_no_widths(name, widths):
    font = simple_font("/Encoding /WinAnsiEncoding", name, widths="")
    assert widths_of(font, b"Wi\xe9") == widths
    assert page_showing(font, b"W").spans[0].advance_known


def test_guessed_widths_are_owned_up_to():
    (span,) = page_showing(simple_font(widths=""), b"word").spans
    assert (span.text, span.advance_known) == ("word", False)


def test_absurd_metrics_give_a_plausible_box():
    font = simple_font("/FontDescriptor << /Ascent 90000 /Descent 0 >>", widths="/FirstChar 97 /Widths [99999999999]")
    boxes = [char.bbox for char in page_showing(font, b"aa").chars]
    assert [(round(box.width), round(box.height)) for box in boxes] == [(5, 10)] * 2


def type3_font(pdf, matrix, width, box):
    glyph = pdf.add(stream(f"{width} 0 {box} d1"))
    return (
        f"<< /Type /Font /Subtype /Type3 /FontMatrix [{matrix}] /FontBBox [0 0 0 0] /FirstChar 1"
        f" /Widths [{width} {width}] {differences('o', 'k')} /CharProcs << /o {glyph} /k {glyph} >> >>"
    )


@pytest.mark.parametrize(
    ("matrix", "width", "box", "text_matrix"),
    [
        ("0.001 0 0 0.001 0 0", 550, "0 0 500 700", "10 0 0 10"),
        ("0.0005 0 0 -0.0005 0 0", 1100, "0 -1400 1000 0", "10 0 0 10"),
        ("1 0 0 1 0 0", 55, "0 0 50 70", "0.1 0 0 0.1"),
        ("1 0 0 -1 0 0", 55, "0 0 50 70", "0.1 0 0 -0.1"),
    ],
    ids=["usual", "glyphs drawn with y down", "in pixels", "in pixels and turned over twice"],
)
def test_type3_glyph_spaces(matrix, width, box, text_matrix):
    pdf = Pdf()
    font = pdf.add(type3_font(pdf, matrix, width, box))
    pdf.page(f"BT /X 1 Tf {text_matrix} 100 692 Tm <0102> Tj ET", fonts={"X": font})
    first, second = pdfcore.open(pdf.save())[0].chars
    assert (first.text + second.text, first.rotation) == ("ok", 0)
    assert first.font_size == pytest.approx(10, abs=0.01)
    assert tuple(first.bbox) == pytest.approx((100, 92, 105.5, 102), abs=0.01)


@pytest.mark.parametrize(
    ("name", "descriptor", "bold_source", "weight", "italic"),
    [
        ("ABCDEF+Garamond", "", None, 400, False),
        ("Garamond-BoldItalic", "", "name", 700, True),
        ("MinionPro-SemiboldIt", "", "name", 600, True),
        ("Bookman-Demi", "", "name", 600, False),
        ("Arial-Black", "", "name", 900, False),
        ("CMBX12", "", "name", 700, False),
        ("CMTI10", "", None, 400, True),
        ("NimbusRomNo9L-MediItal", "", "name", 700, True),
        ("Roboto-Medium", "", None, 500, False),
        ("Academica", "", None, 400, False),
        ("BlackadderITC", "", None, 400, False),
        ("Custom", "/Flags 262208", "flags", 700, True),
        ("Custom", "/FontWeight 800 /ItalicAngle -12", "weight", 800, True),
    ],
)
def test_style(name, descriptor, bold_source, weight, italic):
    font = page_showing(simple_font(f"/FontDescriptor << {descriptor} >>", name), b"a").spans[0].font
    assert font.name == name.removeprefix("ABCDEF+")
    assert (font.bold, font.bold_source, font.weight, font.italic) == (bool(bold_source), bold_source, weight, italic)


@pytest.mark.parametrize(
    ("font", "fixed"),
    [
        (simple_font(), True),
        (simple_font("/FontDescriptor << /Flags 1 >>", widths="/FirstChar 48 /Widths [600]"), True),
        (simple_font(name="Courier", widths=""), True),
        (simple_font(widths=f"/FirstChar 48 /Widths [{'500 ' * 10}]"), False),
        (simple_font(name="MonotypeCorsiva", widths=f"/FirstChar 48 /Widths [{'500 400 ' * 20}]"), False),
    ],
    ids=["widths", "flag", "name", "only digits", "proportional"],
)
def test_fixed_pitch(font, fixed):
    assert page_showing(font, b"0").spans[0].font.fixed_pitch is fixed


def test_a_missing_font_is_read_as_win_ansi_with_a_warning():
    pdf = Pdf()
    pdf.page(b"BT /X 10 Tf 100 600 Td (caf\xe9) Tj ET", fonts={"X": "99 0 R"})
    document = pdfcore.open(pdf.save())
    assert document[0].extract_text().strip() == "café"
    assert "font_missing" in [warning.code for warning in document.warnings]


def test_line_ends_and_padding_are_not_unknown_text():
    assert text_of(simple_font("/Encoding /WinAnsiEncoding", "Helvetica", widths=""), b"\0o\0k\r\n") == "ok"


def test_a_letter_of_a_word_equation_is_read_once():
    pdf = Pdf()
    texts = to_unicode(pdf, "3 beginbfchar <41> <D835DC65D835DC65> <42> <D835DC65D835DC66> <43> <00660066> endbfchar")
    assert text_of(simple_font(texts), b"AABC", pdf) == "𝑥𝑥𝑥𝑦ff"
