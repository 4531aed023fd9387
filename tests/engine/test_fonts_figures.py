"""A font's own superior and inferior figures, which ToUnicode calls plain digits."""

import random

import pytest
from fonts import (
    composite_font,
    differences,
    document_showing,
    embedded,
    finish,
    simple_font,
    text_of,
    to_unicode,
    type1_program,
)
from fontTools.fontBuilder import FontBuilder
from fontTools.misc import eexec
from fontTools.misc.psCharStrings import T1CharString, T2CharString
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pdfs import Pdf, one_page, show, stream

import pdfcore

# Codes 1 and 2 are an ordinary 5 and a narrow 2.
DIGITS = "2 beginbfchar <0001> <0035> <0002> <0032> endbfchar"
BYTE_DIGITS = "2 beginbfchar <01> <35> <02> <32> endbfchar"
WIDTHS = "/FirstChar 1 /LastChar 2 /Widths [550 340]"
NAMES = [".notdef", "a", "b"]

# The bottom and top of the narrow glyph, in thousandths of an em.
each_height = pytest.mark.parametrize(
    ("bottom", "top", "text"),
    [(360, 700, "5²"), (-120, 250, "5₂"), (0, 700, "52"), (0, 450, "52"), (-200, 450, "52")],
    ids=["superior", "inferior", "condensed", "old-style", "hanging"],
)


def drawn(pen, bottom, top):
    middle = (bottom + top) // 2
    pen.moveTo((150, bottom))
    pen.lineTo((200, bottom))
    pen.lineTo((300, middle))
    if isinstance(pen, T2CharStringPen):
        pen.curveTo((300, top - 50), (250, top), (150, top))
        pen.curveTo((50, top), (0, top - 50), (0, middle))
    else:
        pen.lineTo((150, top))
    pen.closePath()
    return pen


def builder_of(em, is_truetype):
    builder = FontBuilder(em, isTTF=is_truetype)
    builder.setupGlyphOrder(NAMES)
    builder.setupCharacterMap({1: "a", 2: "b"})
    return builder


def truetype(bottom, top):
    builder = builder_of(2000, True)
    heights = [(0, 1400), (0, 1400), (2 * bottom, 2 * top)]
    builder.setupGlyf({name: drawn(TTGlyphPen(None), *own).glyph() for name, own in zip(NAMES, heights, strict=True)})
    return finish(builder)


def cff_builder(narrow, em=1000):
    builder = builder_of(em, False)
    ordinary = drawn(T2CharStringPen(550, None), 0, 700).getCharString()
    builder.setupCFF("Custom", {}, {".notdef": ordinary, "a": ordinary, "b": narrow}, {})
    return builder


def opentype(bottom, top):
    return finish(cff_builder(drawn(T2CharStringPen(680, None), 2 * bottom, 2 * top).getCharString(), 2000))


def cff(bottom, top):
    font = cff_builder(drawn(T2CharStringPen(340, None), bottom, top).getCharString()).font
    return font["CFF "].compile(font)


def composite(pdf, program):
    descendant = f"/W [1 [550 340]] {embedded(pdf, 'FontFile3', program)}"
    return composite_font(entries=to_unicode(pdf, DIGITS), descendant=descendant)


@each_height
@pytest.mark.parametrize("program", [truetype, opentype, cff])
def test_a_composite_fonts_outlines(program, bottom, top, text):
    pdf = Pdf()
    assert text_of(composite(pdf, program(bottom, top)), "00010002", pdf) == text


@each_height
def test_a_simple_truetype_fonts_outlines(bottom, top, text):
    pdf = Pdf()
    entries = f"{to_unicode(pdf, BYTE_DIGITS)} {embedded(pdf, 'FontFile2', truetype(bottom, top))}"
    assert text_of(simple_font(entries, subtype="TrueType", widths=WIDTHS), "0102", pdf) == text


@each_height
def test_a_type3_fonts_boxes(bottom, top, text):
    pdf = Pdf()
    five, two = (pdf.add(stream(f"{box} d1")) for box in ("550 0 0 0 500 700", f"340 0 0 {bottom} 300 {top}"))
    entries = f"{to_unicode(pdf, BYTE_DIGITS)} {differences('a', 'b')} /CharProcs << /a {five} /b {two} >>"
    assert text_of(simple_font(entries, subtype="Type3", widths=WIDTHS), "0102", pdf) == text


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        ([350, "vmoveto", 380, "vlineto", "endchar"], "5²"),
        ([0, 700, 2, "div", "rmoveto", 9, 100, 9, 100, 9, 180, "rrcurveto", "endchar"], "5²"),
        ([-150, "vmoveto", 380, "vlineto", "endchar"], "5₂"),
        ([700, "vlineto", "endchar"], "52"),
        ([350, "vmoveto", 380, "vlineto"], "52"),
        ([350, 0, "div", "vmoveto", 380, "vlineto", "endchar"], "52"),
        ([*[350] * 40, "vmoveto", 380, "vlineto", "endchar"], "52"),
    ],
)
def test_type1_outlines_under_made_up_names(moves, text):
    glyph = T1CharString(program=[0, 340, "hsbw", *moves])
    glyph.compile()
    code = eexec.encrypt(b"seed" + glyph.bytecode, 4330)[0]
    private = b"seed/CharStrings 2 dict dup begin /five 5 RD (((/( ND /bad7 %d RD %s ND end" % (len(code), code)
    clear, _ = type1_program("256 array dup 1 /five put dup 2 /bad7 put readonly")
    pdf = Pdf()
    program = embedded(pdf, "FontFile", clear + eexec.encrypt(private, 55665)[0])
    assert text_of(simple_font(f"{to_unicode(pdf, BYTE_DIGITS)} {program}", widths=WIDTHS), "0102", pdf) == text


@pytest.mark.parametrize(
    ("name", "text"), [("two.sups", "5²"), ("twosuperior", "5²"), ("two.inferior", "5₂"), ("two.oldstyle", "52")]
)
@pytest.mark.parametrize("is_built_in", [False, True])
def test_glyph_names(name, text, is_built_in):
    pdf = Pdf()
    program = b"".join(type1_program(f"256 array dup 1 /five put dup 2 /{name} put readonly"))
    encoding = embedded(pdf, "FontFile", program) if is_built_in else differences("five", name)
    assert text_of(simple_font(f"{to_unicode(pdf, BYTE_DIGITS)} {encoding}", widths=WIDTHS), "0102", pdf) == text


def test_a_superior_figure_is_a_superscript_wherever_it_stands():
    pdf = Pdf()
    data = document_showing(composite(pdf, cff(360, 700)), "0002", pdf)
    assert (pdfcore.to_text(data).strip(), pdfcore.to_markdown(data, furniture=True).strip()) == ("2", "<sup>2</sup>")


def test_actual_text_does_not_bring_a_superior_figure_down():
    content = f"{show('5')} /Span << /ActualText (2) >> BDC {show('²', x=78.67)} EMC"
    assert pdfcore.to_text(one_page(content)).strip() == "5²"


@pytest.mark.parametrize(
    "code",
    [b"\x20\x1d", b"\x8b" * 100, b"\x0a", b"\x8b\x8b\x0c\x0a", b"\xff\x01"],
    ids=["missing subroutine", "full stack", "empty stack", "arithmetic", "cut short"],
)
def test_a_broken_charstring_leaves_the_digit_plain(code):
    pdf = Pdf()
    font = cff_builder(T2CharString(program=["endchar"])).font
    font["CFF "].cff.topDictIndex[0].CharStrings["b"].setBytecode(code)
    font.recalcBBoxes = False
    assert text_of(composite(pdf, font["CFF "].compile(font)), "00010002", pdf) == "52"


@pytest.mark.parametrize("program", [truetype, cff])
def test_a_damaged_program_loses_no_digit(program):
    chance, sound = random.Random(1), program(360, 700)
    for _ in range(200):
        damaged = bytearray(sound)
        for _ in range(4):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        pdf = Pdf()
        assert text_of(composite(pdf, bytes(damaged)), "00010002", pdf) in ("52", "5²", "5₂")
