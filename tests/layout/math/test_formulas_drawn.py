"""Formulas in orders and shapes that no typesetter at hand draws, and the limits of the search for them."""

import random
from collections import Counter
from unicodedata import normalize

import pytest
from formulas import formulas_of, katex_errors
from pdfs import one_page, show
from typeset import body, parsed

import pdfcore
from pdfcore import tex


def font(name, base="", widths=500):
    encoding = f"/Encoding << /Differences [{base}] >>" if base else ""
    return f"<< /Type /Font /Subtype /Type1 /BaseFont /{name} {encoding} /FirstChar 0 /Widths [{f'{widths} ' * 256}] >>"


SIGNS = "1 /summation /radical /minus /circumflex /alpha /arrowright /bracketlefttp /bracketleftbt /uni0338 /uni2032"
FONTS = {
    "MI": font("CMMI10", SIGNS),
    "EX": font("CMEX10", SIGNS),
    "Word": font("CambriaMath", SIGNS + " /u1D465 /u1D45B"),
    "Sym": "<< /Type /Font /Subtype /Type1 /BaseFont /Symbol >>",
    "TI": "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Italic >>",
}


def page(*pieces, rules=""):
    """A display under a paragraph. A piece is its text, x, rise, size and font."""
    drawn = "".join(show(text, 200 + x, 620 + rise, size, name) for text, x, rise, size, name in pieces)
    return one_page(body(700) + drawn + rules + body(580), fonts=FONTS)


def test_a_formula_that_is_drawn_font_by_font():
    small = [("2", 6, 5, 7, "F1"), ("i", 41, -3, 7, "TI")]
    letters = [("x", 0, 0, 12, "TI"), ("y", 35, 0, 12, "TI"), ("b", 60, 7, 12, "TI"), ("c", 60, -8, 12, "TI")]
    signs = [("a", 26, 0, 12, "Sym"), ("=", 15, 0, 12, "Sym"), ("+", 48, 0, 12, "Sym")]
    data = page(*small, *letters, *signs, rules="0.5 w 259 623 m 267 623 l S\n")
    assert formulas_of(data) == [r"$$x^2 = \alpha y_i + \frac{b}{c}"]


def test_limits_that_are_drawn_after_the_sum():
    pieces = [
        ("\x01", 0, 0, 12, "Word"),
        ("\x0b+1", 9, 0, 12, "Word"),
        ("\x0c", 1, 11, 8, "Word"),
        ("0", 1, -8, 8, "Word"),
    ]
    assert formulas_of(page(*pieces)) == [r"$$\sum_0^n x + 1"]


@pytest.mark.parametrize("roof", ["l 228 630 l S", "l S 221 630 m 228 630 l S"], ids=["one path", "a bar apart"])
def test_a_root_sign_that_is_drawn(roof):
    pieces = [("x=", 0, 0, 10, "MI"), ("2", 22, 0, 10, "F1"), ("y", 29, 0, 10, "MI")]
    assert formulas_of(page(*pieces, rules=f"0.5 w 214 623 m 217 618 l 221 630 {roof}\n")) == [r"$$x = \sqrt{2}y"]


def test_a_formula_with_a_drawn_sign_that_is_not_read_stays_its_characters():
    pieces = [("x=", 0, 0, 10, "MI"), ("y", 19, 0, 10, "MI")]
    assert formulas_of(page(*pieces)) != []
    assert formulas_of(page(*pieces, rules="0.5 w 212 620 m 215 626 l 218 620 l S\n")) == []


def test_a_letter_that_is_drawn_twice_is_bold():
    assert formulas_of(page(("x", 0, 0, 10, "MI"), ("x", 0.3, 0, 10, "MI"), ("=y", 8, 0, 10, "MI"))) == [
        r"$$\boldsymbol{x} = y"
    ]


def test_a_greek_letter_or_a_sign_in_prose_is_no_formula():
    line = show("The dose of", 72, 640, 10) + show("a", 130, 640, 10, "Sym") + show("rays is", 140, 640, 10)
    line += show("\xb3", 175, 640, 10, "Sym") + show("5 a day.", 184, 640, 10)
    assert formulas_of(one_page(body(700) + line, fonts=FONTS)) == []


@pytest.mark.parametrize("text", [r"\input{x}", "a$b$$c", "<script>x</script>", "[x](y)", "x`y`%z#_&^~"])
def test_text_in_a_font_of_mathematics_stays_text(text):
    markdown = pdfcore.to_markdown(page((text, 0, 0, 10, "MI")))
    tree = parsed(markdown)
    assert {node.tag for node in tree.iterdescendants()} <= {"p", "div", "span"}
    assert r"\input" not in markdown
    assert "<s" not in markdown


def test_a_page_with_too_many_glyphs_says_that_formulas_were_skipped():
    lines = "".join(show("x+y " * 100, 20, 780 - 2 * index, 2, "MI") for index in range(80))
    result = pdfcore.convert(one_page(lines, fonts=FONTS))
    assert "formulas_skipped" in [warning.code for warning in result.warnings]
    assert result.markdown.count("x+y") == 8000


def test_fractions_of_any_depth_keep_their_letters():
    pieces, rules = [], ""
    for depth in range(60):
        pieces.append(("x", 0, 4 - 7 * depth, 6, "MI"))
        rules += f"0.2 w {199.5 - depth / 2} {622 - 7 * depth} m {203.5 + depth / 2} {622 - 7 * depth} l S\n"
    data = one_page("".join(show(t, 200 + x, 620 + y, s, f) for t, x, y, s, f in pieces) + rules, fonts=FONTS)
    assert pdfcore.convert(data, furniture=True).text.count("x") == 60


def scattered(chance):
    """A page of signs, letters and bars in small steps of any direction, as a formula gone wrong."""
    content, x, y, drawn = "", 200.0, 600.0, []
    for _ in range(chance.randint(3, 60)):
        size = chance.choice([10, 10, 10, 7, 7, 5])
        text = chance.choice([*"abxy127+=()[]{}|,.:^_\\$<", *"\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a", "sin", "if"])
        x += chance.choice([5, 5, 5, 7, 3, 0, -3, -8, 15])
        y = chance.choice([y, y, 600, 600, y + 4, y - 2, y + 7, y - 7])
        if any(set(text) & set(other) and abs(x - left) < 16 for other, left in drawn):  # which may be taken for a copy
            continue
        drawn.append((text, x))
        content += show(text, x, y, size, chance.choice(["MI", "MI", "MI", "EX", "Word", "F1", "TI"]))
        if chance.random() < 0.15:
            content += f"0.4 w {x - chance.choice([0, 5])} {y - 2} m {x + chance.choice([5, 10])} {y - 2} l S\n"
    if chance.random() < 0.3:
        content += show("=", 203, y, 10, "Sym")
    return one_page(body(700) + content, fonts=FONTS)


def letters(result):
    text = normalize("NFKD", "".join(block.marker + block.text for block in result.blocks))
    return Counter(letter for letter in text if letter.isascii() and letter.isalnum())


def test_no_letter_is_lost_whatever_the_shape():
    chance = random.Random(18)
    with_formulas = 0
    for _ in range(300):
        data = scattered(chance)
        result = pdfcore.convert(data)
        with_formulas += "$" in result.markdown
        assert not letters(pdfcore.convert(data, formulas=False)) - letters(result), result.markdown
        assert not any("\U00010428" <= letter <= "\U0001044f" for letter in result.markdown)
    assert with_formulas > 200


@pytest.mark.needs("katex")
def test_katex_renders_whatever_is_written():
    chance = random.Random(19)
    found = [latex for _ in range(400) for latex in formulas_of(scattered(chance))]
    characters = [chr(code) for code in (*range(0x20, 0x500), *range(0x2000, 0x2B00), *range(0x1D400, 0x1D800))]
    found += [tex.characters(letter) for letter in characters] + [tex.text(letter) for letter in characters]
    assert katex_errors(found + [tex.with_characters(latex) for latex in found]) == []
