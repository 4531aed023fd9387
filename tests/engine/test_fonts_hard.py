"""Fonts that are damaged, absurd or many."""

import random

import pytest
from fonts import (
    UNKNOWN,
    cff_program,
    cmap,
    composite_font,
    differences,
    document_showing,
    embedded,
    opentype_program,
    simple_font,
    to_unicode,
    truetype_program,
    type1_program,
)
from pdfs import Pdf, stream

import pdfcore

SMALL = pdfcore.Limits(timeout=10, max_memory=16 << 20)
NAMES = ["a", "f_t", "uni0416"]
PROGRAMS = {
    "Type 1": b"".join(type1_program("256 array dup 1 /a put dup 8#2 /f_t put readonly")),
    "CFF": cff_program(NAMES, dict(enumerate(NAMES, 1))),
    "TrueType": truetype_program(NAMES, [(1, 0, 6, {1: "a"}), (3, 1, 4, {97: "a"}), (3, 10, 12, {98: "f_t"})], True),
    "OpenType": opentype_program(NAMES, {97: "a"}),
}


def read(font, codes, pdf, limits=SMALL):
    return pdfcore.open(document_showing(font, codes, pdf), limits=limits)[0].extract_text().strip()


@pytest.mark.parametrize("kind", PROGRAMS)
def test_a_damaged_program_costs_only_the_codes_that_need_it(kind):
    chance = random.Random(1)
    for _ in range(150):
        program = bytearray(PROGRAMS[kind])
        for _ in range(chance.randint(1, 8)):
            program[chance.randrange(len(program))] = chance.choice([0, 1, 0x7F, 0xFF, chance.randrange(256)])
        pdf = Pdf()
        descriptor = embedded(pdf, "FontFile2", bytes(program[: chance.randint(0, 2 * len(program))]))
        text = read(simple_font(f"{descriptor} {differences('X', first=9)}"), b"\x09\1\2\3\x09", pdf)
        assert text.count("X") >= 2


def test_ranges_cost_nothing_for_their_length():
    pdf = Pdf()
    encoding = pdf.add(cmap("1 begincidrange " + "<0000> <FFFFFFFF> 0 " * 20_000 + "endcidrange"))
    mapped = to_unicode(pdf, "1 beginbfrange " + "<0000> <FFFFFFFF> <00660000> " * 20_000 + "endbfrange")
    font = composite_font(encoding, mapped, descendant=f"/W [{'0 4000000000 500 ' * 20_000}]")
    assert read(font, "0069 006C", pdf) == "fifl"


def test_ranges_in_falling_order():
    pdf = Pdf()
    body = " ".join(f"<{code:04x}> <{code:04x}>" for code in range(0xFFFF, 0, -1))
    assert read(composite_font(entries=to_unicode(pdf, f"1 beginbfchar {body} endbfchar")), "0041 4E00", pdf) == "A一"


def test_a_text_of_absurd_length_is_cut():
    pdf = Pdf()
    text = read(
        composite_font(entries=to_unicode(pdf, f"1 beginbfchar <0001> <{'0041' * 50_000}> endbfchar")), "0001", pdf
    )
    assert set(text) == {"A"}
    assert len(text) <= 256


@pytest.mark.parametrize(
    "font",
    [
        "<< /Subtype /Type0 /Encoding /Identity-H >>",
        "<< /Subtype /Type0 /Encoding 7 /DescendantFonts [3 0 R] /ToUnicode 3 0 R >>",
        composite_font(descendant="/W [1 [] -5 [1] 9 2 1 (x) [/y] 1] /DW (wide) /CIDToGIDMap 7 /FontDescriptor []"),
    ],
)
def test_hopeless_composite_fonts_say_that_text_is_unknown(font):
    assert read(font, "0001 0002", Pdf()) == UNKNOWN * 2


@pytest.mark.parametrize("direct", [False, True])
def test_fonts_do_not_pile_up(direct):
    pdf = Pdf()
    letters = [chr(0x4E00 + number) for number in range(600)]
    shown = "".join(f"{page:02x}01" for page in range(1, 20))
    for letter in letters:
        font = composite_font(entries=to_unicode(pdf, f"1 beginbfchar <0101> <{ord(letter):04x}> endbfchar"))
        pdf.page(f"BT /X 10 Tf 100 600 Td <{shown}> Tj ET", fonts={"X": font if direct else pdf.add(font)})
    document = pdfcore.open(pdf.save(), limits=SMALL)
    assert [page.extract_text()[0] for page in document.pages] == letters


def test_a_font_whose_loading_was_stopped_is_not_kept():
    pdf = Pdf()
    padding = " " * 600_000
    mapped = pdf.add(stream(f"{padding} 1 beginbfchar <61> <0058> endbfchar", compress=True))
    fonts = {"X": pdf.add(simple_font(f"/ToUnicode {mapped}"))}
    pdf.page(f"{padding[:300_000]} BT /X 10 Tf 100 600 Td (a) Tj ET", fonts=fonts)
    pdf.page("BT /X 10 Tf 100 600 Td (a) Tj ET", fonts=fonts)
    document = pdfcore.open(pdf.save(), limits=pdfcore.Limits(max_decoded_bytes=800_000))
    with pytest.raises(pdfcore.LimitError):
        document[0].extract_text()
    assert document[1].extract_text().strip() == "X"
