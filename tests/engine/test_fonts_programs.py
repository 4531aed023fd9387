"""Text that only the embedded font program can explain."""

import pytest
from fonts import (
    NONSYMBOLIC,
    UNKNOWN,
    cff_builder,
    cff_program,
    composite_font,
    differences,
    embedded,
    finish,
    opentype_program,
    simple_font,
    text_of,
    to_unicode,
    truetype_program,
    type1_program,
)
from fontTools.cffLib import FDArrayIndex, FDSelect, FontDict
from pdfs import Pdf, stream

TEX_ENCODING = (
    "256 array 0 1 255 {1 index exch /.notdef put} for dup 11 /alpha put dup 12 /fi put dup 65 /B put readonly"
)
GLYPHS = ["one", "two", "three"]


def type1_font(pdf, encoding, entries="", comment="", length=None):
    clear, rest = type1_program(encoding, comment)
    lengths = f"/Length1 {len(clear) if length is None else length} /Length2 {len(rest)} /Length3 0"
    return simple_font(f"{embedded(pdf, 'FontFile', clear + rest, lengths)} {entries}")


@pytest.mark.parametrize(
    ("encoding", "codes", "text"),
    [
        (TEX_ENCODING, b"\x0b\x0cAz", "αfiB" + UNKNOWN),
        ("StandardEncoding", b"it's", "it’s"),
        ("256 array dup 8#101 /x put dup 16#4A/y put readonly", b"AJ", "xy"),
        ("[/.notdef /x /y]", b"\1\2", "xy"),
    ],
)
def test_type1_encodings(encoding, codes, text):
    pdf = Pdf()
    assert text_of(type1_font(pdf, encoding), codes, pdf) == text


@pytest.mark.parametrize("length", [0, 10, 10**12])
def test_type1_with_a_long_header_and_a_wrong_length(length):
    pdf = Pdf()
    assert text_of(type1_font(pdf, TEX_ENCODING, comment="licence " * 20_000, length=length), b"\x0b", pdf) == "α"


def test_each_code_takes_the_first_source_that_explains_it():
    pdf = Pdf()
    mapped = to_unicode(pdf, "1 beginbfchar <0B> <0031> endbfchar")
    font = type1_font(pdf, TEX_ENCODING, f"{mapped} {differences('x', 'y', first=11)}")
    assert text_of(font, b"\x0b\x0cAz", pdf) == "1yB" + UNKNOWN


@pytest.mark.parametrize(
    ("names", "encoding", "codes", "text"),
    [
        (["a", "fi"], "StandardEncoding", b"a\xae", "afi"),
        (["Asmall", "ff"], "ExpertEncoding", b"aV", "aff"),
        (["x", "uni0416", "T_h"], {9: "x", 3: "uni0416", 200: "T_h"}, b"\x09\x03\xc8\x04", "xЖTh" + UNKNOWN),
        (list("abcdefgh"), dict(enumerate("abcdefgh", 1)), b"\x08\x01", "ha"),
    ],
    ids=["standard", "expert", "lists", "ranges"],
)
def test_cff_encodings(names, encoding, codes, text):
    pdf = Pdf()
    font = simple_font(embedded(pdf, "FontFile3", cff_program(names, encoding), "/Subtype /Type1C"))
    assert text_of(font, codes, pdf) == text


def test_a_program_under_the_wrong_key():
    pdf = Pdf()
    font = simple_font(embedded(pdf, "FontFile", cff_program(["x"], {1: "x"}), "/Length1 4 /Length2 0"))
    assert text_of(font, b"\1", pdf) == "x"


@pytest.mark.parametrize(
    ("subtables", "keep_names", "text"),
    [
        ([(3, 0, 4, {0xF001: "two", 0xF002: "one"})], True, "21"),
        ([(1, 0, 0, {1: "two", 2: "one"}), (3, 1, 4, {0x416: "one", 0x42F: "two"})], False, "ЯЖ"),
        ([(1, 0, 6, {1: "two", 2: "one"})], True, "21"),
        ([(1, 0, 6, {1: "two", 2: "one"})], False, UNKNOWN * 2),
    ],
)
def test_symbolic_truetype(subtables, keep_names, text):
    pdf = Pdf()
    program = truetype_program(GLYPHS, subtables, keep_names)
    assert text_of(simple_font(embedded(pdf, "FontFile2", program), subtype="TrueType"), b"\1\2", pdf) == text


def test_nonsymbolic_truetype_without_an_encoding():
    pdf = Pdf()
    descriptor = embedded(pdf, "FontFile2", truetype_program(GLYPHS), flags=NONSYMBOLIC)
    assert text_of(simple_font(descriptor, subtype="TrueType"), b"a\xf1", pdf) == "aæ"


def test_names_that_are_glyph_indexes():
    pdf = Pdf()
    descriptor = embedded(pdf, "FontFile2", truetype_program(GLYPHS, keep_names=True))
    assert text_of(simple_font(f"{descriptor} {differences('g3', 'glyph1')}", subtype="TrueType"), b"\1\2", pdf) == "31"


@pytest.mark.parametrize(
    ("key", "program", "text"),
    [
        (
            "FontFile2",
            truetype_program(GLYPHS, [(3, 1, 4, {0xA0: "two", 32: "two", 97: "one", 0x416: "three"})]),
            "a Ж",
        ),
        ("FontFile2", truetype_program(GLYPHS, [(3, 10, 12, {0x1D400: "one", 0x1D401: "two"})]), "𝐀𝐁" + UNKNOWN),
        ("FontFile2", truetype_program(["a", "f_t", "uni0416"], keep_names=True), "aftЖ"),
        ("FontFile3", opentype_program(["first", "f_t", "z"], {97: "first"}), "aftz"),
        ("FontFile3", cff_program(["x", "y", "z"]), "xyz"),
    ],
    ids=["cmap 4", "cmap 12", "post", "OpenType", "CFF"],
)
def test_identity_fonts_without_to_unicode(key, program, text):
    pdf = Pdf()
    assert text_of(composite_font(descendant=embedded(pdf, key, program)), "0001 0002 0003", pdf) == text


def test_cid_keyed_opentype_goes_by_its_charset():
    builder = cff_builder(["cid00700", "cid00005"], {0x4E00: "cid00700", 0x4E8C: "cid00005"})
    top = builder.font["CFF "].cff.topDictIndex[0]
    top.ROS, top.FDArray, top.FDSelect = ("Adobe", "Identity", 0), FDArrayIndex(), FDSelect(format=3)
    top.FDArray.append(FontDict())
    top.FDArray[0].Private, top.FDSelect.gidArray = top.Private, [0, 0, 0]
    pdf = Pdf()
    font = composite_font(descendant=embedded(pdf, "FontFile3", finish(builder), "/Subtype /OpenType"))
    assert text_of(font, "02BC 0005 0001", pdf) == "一二" + UNKNOWN


def test_cid_to_gid_map():
    pdf = Pdf()
    descriptor = embedded(pdf, "FontFile2", truetype_program(GLYPHS, keep_names=True))
    glyph_map = pdf.add(stream(bytes([0, 0, 0, 3, 0, 1])))
    font = composite_font(descendant=f"{descriptor} /CIDToGIDMap {glyph_map}")
    assert text_of(font, "0001 0002 0003", pdf) == "31" + UNKNOWN
