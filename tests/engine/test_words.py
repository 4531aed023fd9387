"""From glyphs to words and lines."""

import math

import pytest
from pdfs import one_page, show
from scripts import codes, drawn, unicode_page

import pdfcore


def text_of(content):
    return pdfcore.to_text(one_page(content))


def line(operators, font="F1"):
    return text_of(f"BT /{font} 10 Tf 72 700 Td {operators} ET")


def spaced(text, tracking, word_gap):
    return "[" + f" -{word_gap} ".join(f" -{tracking} ".join(f"({c})" for c in word) for word in text.split()) + "] TJ"


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(two) -250 (words)] TJ", "two words"),
        ("[(k) 80 (er) -90 (ned)] TJ", "kerned"),
        ("(one   space) Tj", "one space"),
        ("(  trimmed  ) Tj", "trimmed"),
        ("[(drawn ) 278 (over)] TJ", "drawnover"),
        ("(no\xa0break) Tj", "no break"),
        ("3 Tc (LETTER SPACED Title) Tj", "LETTER SPACED Title"),
        (spaced("SPACED BY KERNING", 250, 700), "SPACED BY KERNING"),
        (spaced("ABSTRACT", 300, 0), "ABSTRACT"),
        (spaced("a b c d e", 0, 330), "a b c d e"),
        (spaced("1 2 3 4 5 6", 0, 400), "1 2 3 4 5 6"),
        ("(A B C D E F) Tj", "A B C D E F"),
        ("[(let) -330 (a) -330 (b) -330 (be) -600 (so)] TJ", "let a b be so"),
        ("(x) Tj /F1 7 Tf 4 Ts (2) Tj /F1 10 Tf 0 Ts ( + y) Tj", "x2 + y"),
        ("(big ) Tj /F1 20 Tf (BIGGER) Tj /F1 10 Tf ( again) Tj", "big BIGGER again"),
    ],
)
def test_spaces(operators, expected):
    assert line(operators) == expected


def test_word_margin_decides_what_is_a_space():
    page = pdfcore.open(one_page("BT /F1 10 Tf 72 700 Td [(ab) -100 (cd) -300 (ef)] TJ ET"))[0]
    texts = [page.extract_text(layout_params=pdfcore.LayoutParams(word_margin=margin)) for margin in (0.05, 0.2, 0.5)]
    assert texts == ["ab cd ef", "abcd ef", "abcdef"]


@pytest.mark.parametrize("offsets", [[(0.3, 0)], [(1, -1)], [(0, 0)], [(0.3, 0), (0, 0.3), (0.3, 0.3)]])
def test_copies_appear_once_and_double_letters_survive(offsets):
    content = "".join(show("Official bill 1100", 72 + x, 700 + y) for x, y in [(0, 0), *offsets])
    assert text_of(content) == "Official bill 1100"


def test_copies_drawn_glyph_by_glyph_or_word_by_word():
    assert line("[" + "".join(f"({c}) 580 ({c}) 20" for c in "offer") + "] TJ", "Mono") == "offer"
    words = "".join(
        show(word, x + shift, font="Mono") for word, x in (("all", 72), ("off", 100.8)) for shift in (0, 0.3)
    )
    assert text_of(words) == "all off"


def test_a_shadow_takes_the_colour_on_top():
    page = pdfcore.open(one_page("0.5 g " + show("Title", 73, 699) + "1 0 0 rg " + show("Title")))[0]
    assert [(span.text, span.color, span.font.bold) for span in page.spans] == [("Title", (1, 0, 0), False)]


def test_overlapping_runs_are_not_shuffled():
    assert text_of(show("Hello there") + show("World again", 75)) == "Hello there World again"
    assert line("6 Tc (Hello) Tj 6 0 Td (World) Tj", "Mono") == "Hello World"


def test_a_line_drawn_out_of_order():
    pieces = [("ld", 126), ("hel", 72), ("wor", 108), ("lo", 90)]
    assert text_of("".join(show(text, x, size=10, font="Mono") for text, x in pieces)) == "hello world"


def test_a_letter_drawn_later_fills_its_hole():
    assert line("[(caf) -600 (s open)] TJ 18 0 Td (\xe9) Tj", "Mono") == "cafés open"


@pytest.mark.parametrize("operators", ["[(caf\xb4) 600 (es)] TJ", "[(cafe) 600 (\xb4s)] TJ"])
def test_loose_accents_join_their_letters(operators):
    assert line(operators, "Mono") == "cafés"


def test_an_accent_beside_a_letter_stays_apart():
    assert line("(`a` ^b ~c) Tj", "Mono") == "`a` ^b ~c"


def test_a_combining_accent_is_composed():
    assert pdfcore.to_text(unicode_page(drawn("cafe\u0301 q\u0301"), zero_width="\u0301")) == "café q\u0301"


@pytest.mark.parametrize(("pair", "sign"), [("c◯", "©"), ("◯R", "®"), ("x◯", "x◯")])
def test_a_letter_in_a_circle_is_its_sign(pair, sign):
    first, second = pair
    content = drawn(f"Acme {first}") + drawn(f"{second} 2009", x=72 + 5 * 6 + 1)
    assert pdfcore.to_text(unicode_page(content)) == f"Acme {sign} 2009"


def test_a_drop_cap_starts_its_paragraph():
    lines = ["nce upon a time there", "was a large letter that", "stood beside three lines"]
    content = show("O", 72, 672, 48) + "".join(show(text, 112, 700 - 14 * i) for i, text in enumerate(lines))
    assert text_of(content) == "O" + "\n".join(lines)


@pytest.mark.parametrize("degrees", [1.5, 30, 90, 135, 180, 270])
def test_text_at_any_angle_reads_upright(degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    content = (
        f"{cos:f} {sin:f} {-sin:f} {cos:f} 300 400 cm " + show("first line here", 0, 0) + show("second line", 0, -14)
    )
    page = pdfcore.open(one_page(content))[0]
    assert page.extract_text() == "first line here\nsecond line"
    assert page.chars[0].rotation == pytest.approx(360 - degrees, abs=0.01)
    assert page.text_rotation == int(degrees) * (degrees > 4)


def test_text_on_a_curve_stays_one_word():
    turn = f"{math.cos(0.15):f} {math.sin(0.15):f} {-math.sin(0.15):f} {math.cos(0.15):f} 6 0 cm "
    assert text_of("1 0 0 1 300 400 cm " + turn.join(show(c, 0, 0, 10, "Mono") for c in "Roundabout")) == "Roundabout"


@pytest.mark.parametrize(
    ("visual", "logical"),
    [
        ("םלוע םולש", "שלום עולם"),
        ("םילקש 1,250.50 ריחמה", "המחיר 1,250.50 שקלים"),
        ("םויה Windows 10 תא ןקתה", "התקן את Windows 10 היום"),
        ("ףוס (םיירגוס) םע", "עם (סוגריים) סוף"),
        ("ףוס )םיירגוס( םע", "עם (סוגריים) סוף"),
        (".٢٠٢٤ ماع يف", "في عام ٢٠٢٤."),
        ("he said םלוע םולש and went away", "he said שלום עולם and went away"),
        ("م\ufefcس", "سلام"),
    ],
)
def test_right_to_left_text_is_in_logical_order(visual, logical):
    page = pdfcore.open(unicode_page(drawn(visual)))[0]
    assert page.extract_text() == logical
    assert [word.text for word in page.words] == logical.split()


def test_right_to_left_text_drawn_in_logical_order():
    content = "".join(drawn(letter, 300 - 6 * i) for i, letter in enumerate("שלום עולם"))
    assert pdfcore.to_text(unicode_page(content)) == "שלום עולם"


def test_no_spaces_are_invented_between_ideographs():
    content = f"BT /U 12 Tf 72 700 Td [{codes('日本')} -400 {codes('語')} -400 {codes('abc')}] TJ ET"
    assert pdfcore.to_text(unicode_page(content)) == "日本語 abc"


def test_vertical_text_reads_down_and_from_the_right():
    page = pdfcore.open(unicode_page(drawn("二行目", 284) + drawn("縦書き", 300), vertical=True))[0]
    assert page.extract_text() == "縦書き\n二行目"
    assert page.chars[1].bbox == pytest.approx((294, 104, 306, 116))
