"""Raised and lowered digits, which must not fuse with the number beside them."""

import pytest
from pdfs import literal, one_page, show
from producers import chromium, each_of, pdflatex, reportlab, soffice, typst, weasyprint

import pdfcore

DIGIT = 0.556  # the advance of Helvetica's digits, in ems


def line(*pieces, size=12):
    """Content that draws each piece after the last. A piece is text, or text with its size and rise in ems."""
    parts = [(piece, 1, 0) if isinstance(piece, str) else piece for piece in pieces]
    shows = " ".join(f"/F1 {size * scale} Tf {size * rise} Ts {literal(text)} Tj" for text, scale, rise in parts)
    return f"BT 72 700 Td {shows} ET "


def up(text):
    return text, 0.6, 0.35


def down(text):
    return text, 0.6, -0.15


def text_of(content):
    return pdfcore.to_text(one_page(content)).strip()


@pytest.mark.parametrize(
    ("pieces", "text", "markdown"),
    [
        (["24.91", up("2")], "24.91²", "24.91<sup>2</sup>"),
        (["10", up("-12")], "10⁻¹²", "10<sup>-12</sup>"),
        (["in 1998.", up("14"), " So"], "in 1998.¹⁴ So", "in 1998.<sup>14</sup> So"),
        (["by (4.5%)", up("(1)")], "by (4.5%)⁽¹⁾", "by (4.5%)<sup>(1)</sup>"),
        (["by 4 %", up("3")], "by 4 %³", "by 4 %<sup>3</sup>"),
        (["was 412", up("1, 2,3")], "was 412¹, ²,³", "was 412<sup>1, 2,3</sup>"),
        (["was 412", up("1"), ",", up("2")], "was 412¹,²", "was 412<sup>1</sup>,<sup>2</sup>"),
        ([up("1"), "2019 is restated"], "¹2019 is restated", "<sup>1</sup>2019 is restated"),
        (["is 101", down("2")], "is 101₂", "is 101<sub>2</sub>"),
        (["ion SO", down("4"), up("2-")], "ion SO₄²⁻", "ion SO<sub>4</sub><sup>2-</sup>"),
        (["age 70", up("1"), "/", ("2", 0.6, 0)], "age 70¹/₂", "age 70<sup>1</sup>/<sub>2</sub>"),
        (["55", ("3", 1, 0.33)], "55³", "55<sup>3</sup>"),
        (["10", ("-12", 1, 0.33)], "10⁻¹²", "10<sup>-12</sup>"),
        (["log", ("2", 1, -0.25), "8 is 3"], "log₂8 is 3", "log<sub>2</sub>8 is 3"),
        (["66", ("4", 0.7, 0.65), ". And"], "66⁴. And", "66<sup>4</sup>. And"),
        (["costs $250", up("12")], "costs $250¹²", r"costs \$250<sup>12</sup>"),
        (["costs $2.50", up("99")], "costs $2.50⁹⁹", r"costs \$2.50<sup>99</sup>"),
        (["area in m", up("2")], "area in m2", "area in m<sup>2</sup>"),
        (["the 21", up("st")], "the 21st", "the 21<sup>st</sup>"),
    ],
)
def test_a_script_stays_apart_from_a_number(pieces, text, markdown):
    data = one_page(line(*pieces))
    page = pdfcore.open(data)[0]
    assert page.extract_text().strip() == text
    assert [word.text for word in page.words] == text.split()
    assert "".join(char.text for char in page.chars) == text
    assert pdfcore.to_markdown(data).strip() == markdown


def test_a_superscript_of_unicode_stays_as_it_is():
    assert pdfcore.to_markdown(one_page(show("12 m² and 5³"))).strip() == "12 m² and 5³"


@pytest.mark.parametrize(("rest", "text"), [("", "2491²"), ("   more", "2491² more")])
def test_a_mark_that_is_drawn_later_joins_its_number(rest, text):
    content = show(f"2491{rest}") + show("next", y=680) + show("2", 72 + 4 * 12 * DIGIT, 704.5, 7)
    assert text_of(content).splitlines()[0] == text


@pytest.mark.parametrize(
    ("pieces", "size", "text"),
    [
        (["only $19", up("99")], 12, "only $19.99"),
        (["only $19.", up("99")], 12, "only $19.99"),
        (["only ", up("$"), "4", up("27")], 12, "only $4.27"),
        (["$1,204", ("37", 0.5, 0.35)], 30, "$1,204.37"),
        (["1.299", up("00"), " €"], 12, "1.299,00 €"),
        (["249", ("95", 0.5, 0.35)], 30, "249.95"),
    ],
)
def test_cents_that_are_set_high_are_decimals(pieces, size, text):
    assert text_of(line(*pieces, size=size)) == text
    assert f"<sup>{text[-2:]}" not in pdfcore.to_markdown(one_page(line(*pieces, size=size)))


def test_a_baseline_that_jitters_makes_no_script():
    assert text_of(line(*((digit, 1, (-0.06, 0.07)[int(digit) % 2]) for digit in "1234567"))) == "1234567"


@pytest.mark.parametrize("label", [("15.2", 1, 0.3), ("150", 1, 0.3), ("15%", 1, 0.3)])
def test_labels_that_touch_are_parted(label):
    assert text_of(line("12.5", label)) == f"12.5 {label[0]}"


def test_numbers_that_were_drawn_apart_and_touch_are_parted():
    content = show("12") + show("next", y=600) + show("15", 72 + 2 * 12 * DIGIT, 704.5)
    assert text_of(content).split() == ["12", "15", "next"]


def test_a_text_layer_has_no_scripts():
    assert text_of("3 Tr " + line("24.9", up("1"))) == "24.91"


def test_a_slice_of_markdown_finds_words_with_scripts():
    result = pdfcore.convert(one_page(line("Rate 24.91", up("2"), " and 10", up("-3"), " then 23 more")))
    for piece, words in (("<sup>2", ["24.91²"]), ("-3", ["10⁻³"]), ("23", ["23"])):
        start = result.markdown.index(piece)
        assert [word.text for word in result.locate(start, start + len(piece))] == words


@each_of(chromium, soffice, weasyprint)
def test_marks_in_printed_html(producer):
    data = producer("<p>Rate 24.91<sup>2</sup>, 10<sup>−3</sup> in 1998.<sup>1,2</sup> Or 101<sub>2</sub>.</p>")
    assert pdfcore.to_text(data).strip() == "Rate 24.91², 10⁻³ in 1998.¹,² Or 101₂."


@pytest.mark.needs("pdflatex")
def test_exponents_and_marks_of_tex():
    markdown = pdfcore.to_markdown(pdflatex(r"A rate of $10^{-3}$ gave 24.91\footnote{A note.} in all."))
    assert "A rate of 10<sup>-3</sup> gave 24.91<sup>1</sup> in all." in markdown


@pytest.mark.needs("typst")
def test_typsts_superior_figures():
    data = typst("It was 240#super[2], 10#super[-4] l, 5#super[(1)], H#sub[2]O and 101#sub[2] in 1998.#footnote[So.]")
    assert pdfcore.to_text(data).splitlines()[0] == "It was 240², 10⁻⁴ l, 5⁽¹⁾, H2O and 101₂ in 1998.¹"
    assert "240<sup>2</sup>, 10<sup>-4</sup> l, 5<sup>(1)</sup>, H<sub>2</sub>O" in pdfcore.to_markdown(data)


@pytest.mark.needs("typst")
def test_narrow_old_style_figures_are_no_scripts():
    data = typst('#text(number-type: "old-style", number-width: "proportional")[1234567890 and 311]')
    assert pdfcore.to_markdown(data).strip() == "1234567890 and 311"


@pytest.mark.needs("reportlab")
def test_a_mark_raised_by_reportlab():
    def draw(canvas):
        text = canvas.beginText(72, 700)
        text.textOut("Rate 24.91")
        text.setRise(4)
        text.textOut("2")
        canvas.drawText(text)

    assert pdfcore.to_text(reportlab(draw)).strip() == "Rate 24.91²"
