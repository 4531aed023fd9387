"""Text that the page does not show, the text layers of scans, and watermarks."""

import json

import pytest
from commands import pdfcore as run
from pdfs import Pdf, show, stream
from producers import chromium, each_of, reportlab, typst, weasyprint
from typeset import document

import pdfcore

SENTENCE = "The harbour committee met on a wet morning to review the north pier."
PICTURE = "BI /W 400 /H 400 /BPC 1 /CS /G /F /AHx ID " + "00" * 20000 + "> EI"


def seen(content):
    """The visible and the hidden words of a page."""
    with pdfcore.open(document(content)) as doc:
        chars = doc[0].spans
    return tuple(" ".join(" ".join(c.text for c in chars if c.visible is state).split()) for state in (True, False))


def picture(x, y, width, height):
    return f"q {width} 0 0 {height} {x} {y} cm {PICTURE} Q "


WORD = show("secret", 100, 500)
BOX = "90 490 100 30 re f "


@pytest.mark.parametrize(
    "content",
    [
        "1 g " + WORD,
        "0 0 0 0 k " + WORD,
        "0.99 g " + WORD,
        BOX + WORD,
        "0 0 1 rg " + BOX + WORD,
        BOX + "1 g " + BOX + WORD,
        "90 503 100 0.5 re f 1 g " + WORD,
        "1 g 50 450 200 100 re S " + WORD,
        WORD + "1 g " + BOX,
        WORD + "1 0 0 rg " + BOX,
        WORD + "1 g 90 490 m 190 490 l 190 520 l 90 520 l f",
        WORD + "1 g " + BOX + picture(90, 490, 100, 30),
        "0 0 10 10 re W n " + WORD,
        "100 503 0 0 re W n " + WORD,
        "3 Tr " + WORD,
    ],
)
def test_text_that_leaves_no_mark_is_hidden(content):
    assert seen(show("shown") + content) == ("shown", "secret")


@pytest.mark.parametrize(
    "content",
    [
        BOX + "1 g " + WORD,
        "0.9 g " + WORD,
        picture(90, 490, 100, 30) + "1 g " + WORD,
        "/Pattern cs /P scn " + BOX + "1 g " + WORD,
        "q 90 490 100 30 re W n /S sh Q 1 g " + WORD,
        "".join(f"{x} 490 1 30 re f " for x in range(90, 190)) + "1 g " + WORD,
        "30 w 90 505 m 190 505 l S 1 g " + WORD,
        "1 g 2 Tr " + WORD,
        show("secret", 100.5, 499.5) + "1 g " + WORD,
        WORD + "90 490 100 30 re S",
        WORD + "1 g 90 480 100 21 re f",
        WORD + "1 g 50 450 200 100 re 90 490 100 30 re f*",
        WORD + "1 g 90 490 m 190 490 l 190 520 l f",
        WORD + "0 0 m 600 0 l 600 700 l W n 1 g " + BOX,
        WORD + "1 g " + BOX + "0 g " + WORD,
        WORD + "1 g 118 490 100 30 re f",
        WORD + "1 g 0 0 612 600 re f " + picture(0, 0, 612, 600),
    ],
)
def test_text_that_may_leave_a_mark_is_visible(content):
    assert seen(show("shown") + content) == ("shown secret", "")


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 612 0 cm ", "-1 0 0 -1 612 792 cm "])
def test_a_covered_amount_is_out_of_its_sentence_and_is_reported(turn):
    old = show("Pay 1,480.00 by June", 100, 500)
    source = document(turn + old + "1 g 122 496 50 16 re f 0 g " + show("2,915.50", 124, 500))
    result = pdfcore.convert(source)
    assert result.markdown == "Pay 2,915.50 by June\n"
    assert pdfcore.to_text(source) == "Pay 2,915.50 by June\n\n1,480.00"
    assert [(block.text, block.hidden) for block in result.left_out] == [("1,480.00", True)]
    assert [(w.code, w.lost, w.message[:9]) for w in result.warnings] == [("hidden_text", False, "1 word is")]
    assert (result.stats.hidden_words, result.stats.furniture_words) == (1, 0)
    assert "1,480.00" not in " ".join(chunk.text for chunk in pdfcore.chunk(source))
    assert "1,480.00" in pdfcore.to_markdown(source, hidden_text=True)


def test_metrics_say_what_was_left_out():
    pages = [show("Annual report", y=770, size=8) + show(f"{SENTENCE} {name}", y=600) for name in ("One", "Two", "Six")]
    _, _, errors = run("export", "-", "--metrics", piped=document(pages[0] + "1 g " + WORD, *pages[1:]))
    metrics = json.loads(errors.splitlines()[0])
    assert (metrics["furniture_words"], metrics["hidden_words"]) == (6, 1)
    assert metrics["left_out"] == [
        {"reason": "furniture", "text": "Annual report", "pages": [0, 1, 2]},
        {"reason": "hidden", "text": "secret", "pages": [0]},
    ]


@each_of(chromium, weasyprint)
def test_the_ways_of_hiding_text_in_a_web_page(producer):
    hidden = [
        "color: white",
        "opacity: 0",
        "opacity: 0.01",
        "color: transparent",
        "color: navy; background: navy",
        "height: 0; overflow: hidden",
    ]
    shown = [
        "color: white; background: navy",
        "color: white; background: linear-gradient(red, blue)",
        "color: white; background: teal; border-radius: 20px; padding: 9px",
        "opacity: 0.4",
    ]
    html = "".join(f"<p style='{style}'>secret words</p>" for style in hidden)
    html += "".join(f"<p style='{style}'>shown {index}</p>" for index, style in enumerate(shown))
    html += "<table><tr><td>Rent<td>120 <span style='color: white'>secret</span><tr><td>Heat<td>30</table>"
    html += "<p style='position: relative'>secret<span style='position: absolute; top: 0; left: 0; width: 90px; "
    html += "background: white'>new</span></p>"
    text = pdfcore.convert(producer(html)).text
    assert " ".join(text.split()) == "shown 0 shown 1 shown 2 shown 3 Rent 120 Heat 30 new"


@pytest.mark.needs("typst")
def test_what_typst_covers_and_clips():
    source = typst(
        "Shown #text(white)[secret] words\n\n"
        "#box[secret #place(top + left, dy: -2pt, rect(fill: white, width: 40pt, height: 14pt))]\n\n"
        "#box(height: 9pt, clip: true)[First \\ \\ secret]\n\n#highlight[Marked]"
    )
    assert pdfcore.convert(source).text.split() == ["Shown", "words", "First", "Marked"]


@pytest.mark.needs("reportlab")
def test_translucent_and_blended_boxes_cover_nothing():
    def draw(canvas):
        canvas.drawString(100, 700, "tinted")
        canvas.drawString(100, 600, "marked")
        canvas.setFillColorRGB(1, 1, 0, alpha=0.4)
        canvas.rect(90, 690, 100, 30, stroke=0, fill=1)
        canvas.setFillAlpha(1)
        canvas.setBlendMode("Multiply")
        canvas.rect(90, 590, 100, 30, stroke=0, fill=1)

    assert pdfcore.convert(reportlab(draw)).text.split() == ["tinted", "marked"]


@pytest.mark.parametrize(("subtype", "expected"), [("Square", ""), ("Highlight", "secret"), ("Widget", "secret")])
def test_only_some_annotations_cover_text(subtype, expected):
    pdf = Pdf()
    form = pdf.add(stream("1 g 0 0 100 30 re f", "/Subtype /Form /BBox [0 0 100 30]"))
    pdf.page(WORD, entries=f"/Annots [<< /Subtype /{subtype} /Rect [90 490 190 520] /AP << /N {form} >> >>]")
    source = pdf.save()
    assert pdfcore.convert(source).text == expected


@pytest.mark.parametrize("order", [1, -1])
def test_the_text_layer_of_a_small_scan_is_content(order):
    layer = "3 Tr " + show("Total paid 580.00", 110, 500) + show("secret", 400, 100)
    result = pdfcore.convert(document("".join([picture(100, 400, 200, 200), layer][::order])))
    assert (result.text, [block.text for block in result.left_out]) == ("Total paid 580.00", ["secret"])


def test_the_text_layer_of_letters_drawn_as_curves_is_content():
    letters = "".join(f"{x} 500 m {x} 509 {x + 5} 509 {x + 5} 500 c {x + 2} 505 l f " for x in range(100, 130, 6))
    assert pdfcore.convert(document(letters + "3 Tr " + show("Total", 100, 500))).text == "Total"


def table_and_prose(canvas):
    canvas.setFont("Helvetica", 11)
    for line in range(8):
        canvas.drawString(120, 520 - 14 * line, SENTENCE)
    canvas.grid([120, 240, 360, 480], [400 - 20 * row for row in range(7)])
    for row in range(6):
        for column in range(3):
            canvas.drawString(125 + 120 * column, 386 - 20 * row, f"{row}{column}.50")


def overlaid(places, angle, size, gray, alpha=1, mode=0):
    def draw(canvas):
        table_and_prose(canvas)
        canvas.setFillGray(gray, alpha=alpha)
        for place in places:
            canvas.saveState()
            canvas.translate(*place)
            canvas.rotate(angle)
            canvas.setFont("Helvetica-Bold", size)
            canvas.drawCentredString(0, 0, "DRAFT", mode=mode)
            canvas.restoreState()

    return reportlab(draw)


@pytest.mark.needs("reportlab")
@pytest.mark.parametrize(
    "look",
    [
        ([(300, 340)], 45, 90, 0.8),
        ([(300, 330)], 0, 70, 0.85),
        ([(300, 450)], 0, 70, 0, 0.2),
        ([(300, 330)], 90, 70, 0.8),
        ([(300, 330)], 0, 70, 0, 1, 1),
        ([(300, 120)], 30, 60, 0.7),
        ([(x, y) for x in (100, 300, 500) for y in range(50, 750, 70)], 30, 14, 0.8),
    ],
)
def test_a_watermark_is_furniture(look):
    clean, marked = reportlab(table_and_prose), overlaid(*look)
    result = pdfcore.convert(marked)
    assert result.markdown == pdfcore.to_markdown(clean)
    assert [(block.kind, set(block.text.split())) for block in result.left_out] == [("footer", {"DRAFT"})]
    assert pdfcore.to_text(marked).startswith(pdfcore.to_text(clean) + "\n\nDRAFT")


@pytest.mark.needs("reportlab")
def test_a_dark_stamp_stays_but_enters_no_cell():
    markdown = pdfcore.to_markdown(overlaid([(300, 330)], 20, 30, 0))
    assert markdown.startswith(pdfcore.to_markdown(reportlab(table_and_prose)))
    assert markdown.count("DRAFT") == 1


@pytest.mark.parametrize(
    "content",
    [
        "0.7 g " + show("Annual Report", 72, 720, 50),
        "0 300 612 200 re f 1 g " + show("Annual Report", 150, 380, 50),
        picture(0, 300, 612, 200) + "0.9 g " + show("Annual Report", 150, 380, 50),
        "0.8 g " + show("Annual Report", 151, 379, 50) + "0 g " + show("Annual Report", 150, 380, 50),
    ],
)
def test_a_pale_title_is_no_watermark(content):
    assert "Annual Report" in pdfcore.to_markdown(document(show(SENTENCE, y=100) + content))


@pytest.mark.needs("chromium")
def test_a_heading_filled_with_a_gradient_is_seen():
    style = "background: linear-gradient(90deg, red, blue); background-clip: text; color: transparent"
    assert pdfcore.to_markdown(chromium(f"<h1 style='{style}'>Harbour</h1><p>{SENTENCE}")).startswith("# Harbour\n")


@each_of(chromium, weasyprint)
def test_text_in_the_colour_of_its_own_background_is_hidden(producer):
    html = (
        "<style>* { print-color-adjust: exact } td { padding: 9px }</style>"
        "<p>Ask <span style='background: black'>secret</span> first"
        "<table><tr style='background: #def'><td>Pier<td>20 <span style='color: #def'>secret</span></table>"
    )
    assert pdfcore.to_markdown(producer(html)).split() == ["Ask", "first", "Pier", "20"]


SLANT = "0.8 0.6 -0.6 0.8 150 450 cm "


@pytest.mark.parametrize(
    "mark",
    [
        "0.5 g " + SLANT + show("DRAFT", 0, 0, 80),
        "0.5 g " + show("DRAFT", 100, 480, 80),
        "0.8 g " + SLANT + show("2024-0117", 0, 0, 60),
        "0.8 g " + SLANT + show("DRAFT", 0, 0, 80) + show("not for release", 0, -200, 12),
        "0.85 g " + SLANT + show("DRAFT", 0, -200, 18),
        "0.85 g " + show("SAMPLE", 100, 498, 18) + show("SAMPLE", 100, 298, 18),
    ],
    ids=["gray", "upright gray", "number", "two lines", "small", "upright tiles"],
)
def test_more_watermarks_are_furniture(mark):
    assert pdfcore.to_markdown(document(show(SENTENCE, 72, 500) + mark)) == SENTENCE + "\n"


def test_a_page_with_too_much_paint_to_check_keeps_its_text_and_says_so():
    words = "".join(show("word", 100 + index % 7, 500) for index in range(5000))
    result = pdfcore.convert(document("0 0 1 1 re f " * 30_000 + "1 g " + words))
    assert "word" in result.markdown
    assert "paint_unchecked" in [warning.code for warning in result.warnings]
