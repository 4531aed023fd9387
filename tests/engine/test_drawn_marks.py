"""Shapes that are part of the text: bullets, check boxes, strikeouts, underscores and the bars of fractions."""

import math

import pytest
from pdfs import show
from producers import chromium, each_of, pdflatex, reportlab, soffice, typst, weasyprint
from typeset import document

import pdfcore


def words(source):
    return " ".join(pdfcore.to_text(source).split())


def disc(x, y, radius, paint="f"):
    k = 0.5523 * radius
    left, right, low, high = x - radius, x + radius, y - radius, y + radius
    return (
        f"{right} {y} m {right} {y + k} {x + k} {high} {x} {high} c {x - k} {high} {left} {y + k} {left} {y} c "
        f"{left} {y - k} {x - k} {low} {x} {low} c {x + k} {low} {right} {y - k} {right} {y} c {paint} "
    )


def polygon(radius):
    """A disc of straight sides, as LibreOffice draws one."""
    turns = [step * math.tau / 150 for step in range(150)]
    points = [f"{105 + radius * math.cos(turn):.1f} {704 + radius * math.sin(turn):.1f}" for turn in turns]
    return f"{points[0]} m {' l '.join(points[1:])} l f "


FOUR_RULES = "100 699 m 110 699 l S 110 699 m 110 709 l S 110 709 m 100 709 l S 100 709 m 100 699 l S "


@pytest.mark.needs("chromium")
def test_lists_of_one_item_of_several_colours_and_with_a_wide_indent():
    html = (
        "<p>Link:<ul><li style='color: red'><span style='color: blue'>Only</span></ul>"
        "<p>States:<ul><li style='color: red'>Late<li style='color: green'>Paid<li style='color: blue'>Open</ul>"
        "<p>Wide:<ul><li style='padding-left: 40px'>Wash<li style='padding-left: 40px'>Dry</ul>"
    )
    assert words(chromium(html)) == "Link: • Only States: • Late • Paid • Open Wide: • Wash • Dry"


@pytest.mark.needs("chromium")
def test_boxes_alone_in_their_cells():
    on, off = "<td align=center><input type=checkbox checked>", "<td align=center><input type=checkbox>"
    rows = f"<tr><th>Task<th>Done<th>Paid<tr><td>Roof{on}{off}<tr><td>Wall{off}{on}"
    source = chromium(f"<table border=1 cellpadding=6 width=500 style='border-collapse: collapse'>{rows}</table>")
    assert "| Roof | ☑ | ☐ |\n| Wall | ☐ | ☑ |" in pdfcore.to_markdown(source)


def test_the_points_of_a_chart_are_no_radio_buttons():
    content = show("20", 72, 700) + show("10", 72, 670) + disc(200, 704, 4, "S") + disc(200, 674, 4, "S")
    assert words(document(content)) == "20 10"


@each_of(chromium, weasyprint)
def test_a_tick_made_of_two_borders(producer):
    box = "position: relative; display: inline-block; width: 12px; height: 12px; border: 1px solid"
    tick = "position: absolute; left: 4px; width: 3px; height: 8px; border: solid; border-width: 0 2px 2px 0"
    html = f"<p><span style='{box}'><span style='{tick}; transform: rotate(45deg)'></span></span> Water"
    assert words(producer(html)) == "☑ Water"


@each_of(chromium, weasyprint)
def test_dashed_and_heavy_strikeouts(producer):
    html = "<p>Was <s style='text-decoration-style: dashed'>120 euro</s> net<p style='font-size: 64px'><s>99</s> 75"
    with pdfcore.open(producer(html)) as doc:
        assert [span.text.strip() for span in doc[0].spans if span.strikeout] == ["120 euro", "99"]


@pytest.mark.needs("weasyprint")
def test_cells_without_padding_do_not_fuse():
    rows = "<tr><td>Item<td>No<td>Qt<tr><td>Pears<td>145<td>10<tr><td>Plums<td>277<td>31"
    assert words(weasyprint(f"<table style='border-collapse: collapse'>{rows}</table>")).endswith("10 Plums 277 31")


@pytest.mark.needs("weasyprint")
def test_a_drop_cap_over_its_first_line():
    style = "<style>p::first-letter { float: left; font-size: 3.4em; line-height: 0.9 }</style>"
    assert words(weasyprint(f"{style}<p>When {'the tide is out we walk ' * 12}")).startswith("When the tide")


def test_a_dropped_quotation_mark_starts_its_line():
    assert words(with_drop_cap("«Then we left")).startswith("«Then we left")


@pytest.mark.needs("chromium")
def test_the_lists_that_chromium_prints():
    html = (
        "<style>.red li::marker { color: red }</style><p>Take:<ul><li>Ladders<li>Trays<ul><li>Wooden<ul><li>Oak</ul>"
        "<li>Card</ul></ul><p>Then:<ul class=red style='font-size: 9px'><li>Wash<li>Dry</ul>"
        "<p style='border-left: 3px dotted; padding-left: 8px'>No list<br>at all"
        "<ul dir=rtl><li>שלום<li>עולם</ul>"
    )
    expected = "Take:\n\n- Ladders\n- Trays\n  - Wooden\n    - Oak\n  - Card\n\nThen:\n\n- Wash\n- Dry\n\nNo list"
    markdown = pdfcore.to_markdown(chromium(html, tagged=False), heading_ratio=0)
    assert markdown.startswith(expected)
    assert markdown.endswith("- שלום\n- עולם\n")


@pytest.mark.needs("typst")
@pytest.mark.parametrize(
    "marker",
    [
        "circle(radius: 2pt, fill: blue)",
        "square(size: 4pt, fill: black)",
        "rotate(45deg, square(size: 3pt, fill: red))",
    ],
)
def test_a_list_with_shapes_for_markers(marker):
    source = typst(f"#set list(marker: move(dy: 2pt, {marker}))\nTake:\n- Ladders\n- Trays")
    assert pdfcore.to_markdown(source) == "Take:\n\n- Ladders\n- Trays\n"


@pytest.mark.parametrize(
    "content",
    [
        "1 0 0 rg 90 701 6 6 re f 0 0 1 rg 90 681 6 6 re f",  # a legend
        "50 703.6 43 0.8 re f 92 701 m 97 704 l 92 707 l f",  # an arrow
        "".join(disc(92, y, 1.5) for y in range(674, 712, 6)),  # a dotted border
        disc(92, 714, 2),
    ],
)
def test_other_small_shapes_are_no_bullets(content):
    assert words(document(show("North", 100, 700) + show("South", 100, 680) + content)) == "North South"


BOX = "100 699 10 10 re S "
LABEL = show("Water", 115, 700)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (BOX, "☐ Water"),
        ("1 g 100 699 10 10 re B 0 g ", "☐ Water"),
        ("100 699 10 10 re 101 700 8 8 re f* ", "☐ Water"),
        (disc(105, 704, 5, "S"), "☐ Water"),
        (BOX + "102 704 m 104 701 l 109 708 l S ", "☑ Water"),
        (BOX + "102 704 m 104 701 l S 104 701 m 109 708 l S ", "☑ Water"),
        (BOX + "100 699 m 110 709 l 100 709 m 110 699 l S ", "☑ Water"),
        (BOX + "102 701 6 6 re f ", "☑ Water"),
        (BOX + show("X", 101.5, 700.5, 10), "☑ Water"),
        (disc(105, 704, 5, "S") + disc(105, 704, 2.5), "☑ Water"),
        (FOUR_RULES, "☐ Water"),
        (FOUR_RULES + "100 699 m 110 709 l 100 709 m 110 699 l S ", "☑ Water"),
        ("100 699 10 10 re f 1 g 100.6 699.6 8.8 8.8 re f 0 g ", "☐ Water"),
        (polygon(5) + "1 g " + polygon(4.3) + "0 g ", "☐ Water"),
        (polygon(5) + "1 g " + polygon(4.3) + "0 g " + polygon(3.6), "☑ Water"),
        ("0.6 g 100 699 10 10 re f 1 g 100 699 10 10 re f 0 g " + BOX, "☐ Water"),
        (BOX + "102 703.5 6 1 re f ", "Water"),
        (BOX + show("7", 102, 700.5, 10), "7 Water"),
        (BOX + "90 699 10 10 re S ", "Water"),
        ("1 0 0 rg 100 699 10 10 re B 0 g ", "Water"),
    ],
)
def test_a_drawn_box_gives_its_state_or_nothing(content, expected):
    assert words(document(content + LABEL)) == expected


@pytest.mark.needs("chromium")
def test_the_form_that_chromium_prints():
    html = (
        "<p><input type=checkbox checked> Water <input type=checkbox> Power <input type=checkbox checked disabled> Gas"
        "<p>Insured? <input type=radio name=a> Yes <input type=radio name=a checked> No<p>Agreed <input type=checkbox>"
    )
    assert words(chromium(html)) == "☑ Water ☐ Power ☑ Gas Insured? ☐ Yes ☑ No Agreed ☐"


@each_of(chromium, weasyprint)
def test_boxes_that_are_borders_of_elements(producer):
    box = "<span style='display: inline-block; width: 1em; height: 1em; line-height: 1; border: 1px solid'>{}</span>"
    assert words(producer(f"<p>{box.format('✓')} Water<p>{box.format('')} Power")) == "☑ Water ☐ Power"


@pytest.mark.needs("reportlab")
def test_a_box_under_a_form_field_is_given_once():
    def draw(canvas):
        for y, state in ((700, True), (680, False)):
            canvas.rect(100, y - 1, 10, 10)
            canvas.acroForm.checkbox(name=str(y), x=100, y=y - 1, size=10, checked=state)
            canvas.drawString(115, y, "Water")
        canvas.showPage()

    assert words(reportlab(draw)) == "☑ Water ☐ Water"


@each_of(chromium, weasyprint, soffice)
def test_struck_text_does_not_fuse_with_what_replaces_it(producer):
    source = producer("<p>Pay $<s>120</s>145 in <s>60 days</s>14 days, in any colo<s>u</s>r, or <s>never</s>.")
    assert words(source) == "Pay $120 145 in 60 days 14 days, in any colour, or never."
    with pdfcore.open(source) as doc:
        assert [span.text.strip() for span in doc[0].spans if span.strikeout] == ["120", "60 days", "u", "never"]


def test_a_line_through_a_whole_row_strikes_it_and_a_grid_line_does_not():
    row = show("Slipway", 100, 700) + show("40", 300, 700)
    for line, expected in (("100 704 m 314 704 l S", True), ("20 704 m 590 704 l S", False)):
        with pdfcore.open(document(row + line)) as doc:
            assert [span.strikeout for span in doc[0].spans] == [expected] * 2


@pytest.mark.needs("pdflatex")
def test_the_underscores_that_tex_draws():
    source = pdflatex(r"\pagestyle{empty}Set max\_line\_length in \_\_init\_\_ to $a\_b$, not \underline{a b} or x\_.")
    assert words(source) == "Set max_line_length in __init__ to a_b, not a b or x_."


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(
            lambda: pdflatex(r"\pagestyle{empty}Add $2\frac{1}{2}$ kg and $\frac{3}{16}$ of a bag."),
            marks=pytest.mark.needs("pdflatex"),
        ),
        pytest.param(lambda: typst("Add $2 1/2$ kg and $3/16$ of a bag."), marks=pytest.mark.needs("typst")),
        pytest.param(
            lambda: chromium(
                "Add 2<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> kg and "
                "<math><mfrac><mn>3</mn><mn>16</mn></mfrac></math> of a bag."
            ),
            marks=pytest.mark.needs("chromium"),
        ),
    ],
)
def test_a_stacked_fraction_reads_with_a_slash(make):
    assert pdfcore.to_markdown(make(), formulas=False) == "Add 2 1/2 kg and 3/16 of a bag.\n"


def test_a_rule_over_a_total_makes_no_fraction():
    column = show("120", 200, 700) + "200 697 20 0.5 re f " + show("145", 200, 686)
    assert words(document(show("Rent", 170, 700) + show("Total", 170, 686) + column)) == "Rent 120 Total 145"


def with_drop_cap(text):
    rest = show(text[1:].strip(), 130, 700) + show("and then the second line goes on", 130, 686)
    return document(show(text[0], 116 if text[0] == "I" else 100, 686, 36) + rest)


@pytest.mark.parametrize(
    "text",
    [
        *("A survey found", "A long time ago", "A London firm", "A strong wind", "A 20 foot wall", "A SURVEY FOUND"),
        *("After a while", "About ten", "Along the coast", "Among them", "As we saw", "Another day", "AMONG THEM"),
        *("I was born", "I never knew", "In those days", "It was late", "Italy was warm", "If it rains", "Members met"),
    ],
)
def test_a_drop_cap_is_a_word_or_starts_one(text):
    assert words(with_drop_cap(text)) == f"{text} and then the second line goes on"
