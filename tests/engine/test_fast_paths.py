"""The engine has fast paths for the usual spellings. Any other spelling must give the same."""

import random

import pytest
from fonts import cmap, composite_font
from pdfs import Pdf, one_page

import pdfcore

WIDTH = 0.5  # ems, of every glyph


def printed_page(content):
    """A page in a font whose codes are Unicode, as a browser prints it."""
    pdf = Pdf()
    mapping = "1 begincodespacerange <0000> <FFFF> endcodespacerange 1 beginbfrange <0020> <00FF> <0020> endbfrange"
    font = composite_font(entries=f"/ToUnicode {pdf.add(cmap(mapping))}", descendant=f"/DW {1000 * WIDTH:.0f}")
    pdf.page(content, fonts={"G": pdf.add(font)})
    return pdfcore.open(pdf.save())[0]


def steps(text, distances, matrix="1 0 0 1 72 700", state=""):
    """Shows each glyph by itself."""
    moves = ["", *(f"{distance:.7f} 0 Td " for distance in distances)]
    shown = "".join(f"{move}<{ord(letter):04X}> Tj\n" for move, letter in zip(moves, text, strict=False))
    return f"BT\n/G 10 Tf\n{state}\n{matrix} Tm\n{shown}<0021> Tj\nET\n"


def test_glyphs_that_are_placed_one_by_one_make_words():
    text = "a banana and an anna " * 4 + "anna"
    page = printed_page(steps(text, [5] * len(text)))
    assert page.extract_text() == text + "!"
    assert [word.bbox.x0 for word in page.words[:4]] == [72, 82, 117, 137]
    assert [char.run_id for char in page.chars if char.text != " "] == [
        place for place, letter in enumerate(text + "!") if letter != " "
    ]


def test_a_gap_between_placed_glyphs_parts_words_and_a_wide_one_cells():
    page = printed_page(steps("aaaaaaaaa", [5, 5, 8, 5, 5, 60, 5, 5]))
    assert [(word.text, word.bbox.x0, word.bbox.x1) for word in page.words] == [
        ("aaa", 72, 87),
        ("aaa", 90, 105),
        ("aaa!", 160, 180),
    ]


@pytest.mark.parametrize("seed", range(30))
def test_placed_glyphs_read_alike_however_their_operators_are_spelled(seed):
    chance = random.Random(seed)
    content = chance.choice(["", "0.75 0 0 0.75 10 10 cm\n", "0 0 300 792 re W n\n", "1 0 0.2 1 0 0 cm\n"])
    for line in range(8):
        text = "".join(chance.choices("abc 12é\u0101", [9, 9, 9, 6, 2, 2, 1, 0.3], k=chance.choice([3, 40, 300])))
        distances = chance.choices(
            [5, 5.2, 4.8, 5.7, 7, 20, -4, 0, 1.5], [40, 5, 5, 1, 2, 1, 0.5, 0.5, 20], k=len(text)
        )
        matrix = chance.choice(["1 0 0 1", "1 0 0 1", "0.3 0 0 0.3", "1 0.1 0 1", "-1 0 0 1", "0 1 -1 0"])
        state = chance.choice(["0 Tc 0 Ts 0 Tr 100 Tz"] * 3 + ["1 Tc", "3 Ts", "3 Tr", "80 Tz"])
        content += steps(text, distances, f"{matrix} {chance.choice([72, 500])} {700 - 40 * line}", state)
    usual, spaced = printed_page(content), printed_page(content.replace("\n", "  "))
    assert usual.chars
    assert (usual.chars, usual.spans, usual.font_coverage) == (spaced.chars, spaced.spans, spaced.font_coverage)


@pytest.mark.parametrize("properties", ["<</MCID 17>>", "<< /MCID 17 >>", "<</MCID\n17>>", "<</MCID 17/Lang(en)>>"])
def test_a_marked_sequence_has_its_identifier_in_any_spelling(properties):
    page = pdfcore.open(one_page(f"/P{properties}BDC BT /F1 12 Tf 72 700 Td (a) Tj ET EMC"))[0]
    assert [char.mcid for char in page.chars] == [17]


def test_an_operator_takes_the_last_of_very_many_operands():
    for count in range(35, 85):
        page = pdfcore.open(one_page(f"BT /F1 12 Tf /Name {'1 ' * count} 72 700 Td (a) Tj ET"))[0]
        assert page.chars[0].bbox.x0 == 72


@pytest.mark.parametrize("reference", ["{} 0 R", "{}  0 R", "{}\r\n0\r\nR", "{} 00000 R", "{} 0R", "{} 0 %note\nR"])
def test_a_reference_is_told_from_two_numbers_in_any_spelling(reference):
    pdf = Pdf()
    width = reference.format(pdf.add("400").split()[0])
    pdf.page(entries=f"/Crop#42ox [0 0 {width} 300] /Padding (so that the end of the file is far away)")
    page = pdfcore.open(pdf.save())[0]
    assert (page.width, page.height) == (400, 300)


def test_repeated_words_keep_their_own_text():
    words = ["a", "a\u00e9", "ab", "abcdefg", "abcdefh", "abcdefgh", "abcdefgi", *map(str, range(600))] * 2
    lines = "".join(f"({' '.join(words[at : at + 20])}) '" for at in range(0, len(words), 20))
    page = pdfcore.open(one_page(f"BT /F1 5 Tf 8 TL 20 780 Td {lines} ET".encode("latin-1")))[0]
    assert [word.text for word in page.words] == words
    assert hash(page.words[0]) == hash(tuple(page.words[0]))


def chars_of(content):
    return pdfcore.open(one_page(f"BT /F1 10 Tf 72 700 Td {content} (!) Tj ET"))[0].chars


@pytest.mark.parametrize("seed", range(30))
def test_an_array_reads_alike_as_it_is_scanned_and_as_operands(seed):
    chance = random.Random(seed)
    strings = ["(a)", "(bc d)", "()", "<4142>", "<41 4>", r"(\(\101\\)", r"(\7\n)", "((e))", f"({'long ' * 9})"]
    numbers = ["", "-28", " 12.5 ", "-400", "900", "0", "3 4", "+5", "--2"]
    weights = [9, 9, 9, 3, 1, 1, 0.2, 0.2, 0.2]
    pairs = [chance.choices(numbers, weights)[0] + chance.choice(strings) for _ in range(chance.choice([1, 5, 40]))]
    array = f"[{''.join(pairs)}{chance.choice(numbers)}]"
    assert chars_of(f"{array}TJ") == chars_of(f"0 {array}TJ")  # only a first operand takes the fast path


def test_adjustments_move_the_glyphs_after_them():
    chars = chars_of("[100 (0) -50 (0) () 20]TJ/F1 10 Tf")
    assert [char.bbox.x0 for char in chars] == pytest.approx([71, 77.06, 82.42], abs=0.002)


def test_an_array_that_is_scanned_twice_is_decoded_whole():
    page = pdfcore.open(one_page("BT /F1 0.1 Tf 72 700 Td [(" + "ab" * 2000 + r"\101)] TJ ET"))[0]
    assert page.extract_text() == "ab" * 2000 + "A"


@pytest.mark.parametrize(
    ("written", "text"),
    [(r"a\(b\)\\", "a(b)\\"), (r"\101\1020", "AB0"), (r"\61x", "1x"), (r"\501", "A"), (r"\101(b)", "A(b)")],
)
def test_escapes_are_decoded_wherever_they_fall(written, text):
    for lead in range(20):
        assert "".join(char.text for char in chars_of(f"({'x' * lead}{written}) Tj")) == f"{'x' * lead}{text}!"


@pytest.mark.parametrize("lead", range(1, 9))
def test_spaces_and_gaps_part_words_wherever_they_fall(lead):
    array = f"[({'x' * lead} one  two) -300 (three) -90 (fold a) -250 (bird)] TJ"
    assert "".join(char.text for char in chars_of(array)) == f"{'x' * lead} one two threefold a bird!"


@pytest.mark.parametrize("width", ["612.5", "0612.50", "612.5000000000001", "+612.5", "{} 0 R", "{}  0 R", "{} 00 R"])
def test_an_array_has_its_numbers_in_any_spelling(width):
    pdf = Pdf()
    box = f"[-10 -0.25 {width.format(pdf.add('612.5').split()[0])} 792]"
    pdf.page("", entries=f"/MediaBox {box} /Padding ({' ' * 60})")
    assert tuple(pdfcore.open(pdf.save())[0].bbox) == (0, 0, 622.5, 792.25)
