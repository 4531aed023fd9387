"""What form fields add to the text of a page."""

import pytest
from pdfs import HELVETICA, Pdf, show, stream
from producers import reportlab, soffice, weasyprint

import pdfcore

DINGBATS = "<< /Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats >>"
TICK = "BT /Z 9 Tf 2 2 Td (4) Tj ET"
LABEL = show("Water", 90)


def form(*widgets, content=LABEL, on=TICK, off="", entries="", page=""):
    """A page with these widgets, in which STATES stands for the appearances `on` and `off`."""
    pdf = Pdf()
    head = f"/Subtype /Form /Resources << /Font << /Z {DINGBATS} /F1 {HELVETICA} >> >>"
    states = f"/AP << /N << /Yes {pdf.add(stream(on, head))} /Off {pdf.add(stream(off, head))} >> >>"
    listed = " ".join(pdf.add(f"<< /Subtype /Widget {one.replace('STATES', states)} >>") for one in widgets)
    pdf.page(content, fonts={"Z": DINGBATS}, entries=f"/Annots [{listed}] {page}")
    return pdf.save(catalog=f"/AcroForm << /Fields [{listed}] {entries} >>")


def box(entries, x=72, y=698, width=12):
    return f"/FT /Btn /T (box{x}) /Rect [{x} {y} {x + width} {y + 12}] {entries}"


def text(source):
    with pdfcore.open(source) as document:
        return document[0].extract_text().strip()


TICKED, EMPTY = "STATES /AS /Yes /V /Yes", "STATES /AS /Off /V /Off"


@pytest.mark.parametrize(
    "on",
    [TICK, "", "2 6 m 5 2 l 10 10 l S", "BT /F1 9 Tf 2 2 Td (X) Tj ET", "BT /F1 6 Tf 1 2 Td ([x]) Tj ET", TICK * 3],
    ids=["dingbat", "nothing", "path", "letter", "brackets", "overstruck"],
)
def test_a_box_gives_one_mark_whatever_its_appearance_holds(on):
    assert text(form(box(TICKED), on=on)) == "☑ Water"
    assert text(form(box(EMPTY), off=on)) == "☐ Water"


@pytest.mark.parametrize(
    ("widget", "entries", "expected"),
    [
        ("/V /Yes", "", "☑ Water"),
        ("/V (Yes)", "", "☑ Water"),
        ("", "", "☐ Water"),
        ("STATES /V /Yes", "", "☑ Water"),
        ("STATES /AS /Yes", "", "☑ Water"),
        ("STATES /AS /Off /V /Yes", "", "☐ Water"),
        ("STATES /AS /Off /V /Yes", "/NeedAppearances true", "☑ Water"),
        (f"{TICKED} /F 2", "", "Water"),
        ("/Ff 65536", "", "Water"),
    ],
    ids=["value", "string", "bare", "no state", "no value", "state wins", "remade", "hidden", "push button"],
)
def test_the_state_is_the_one_a_viewer_shows(widget, entries, expected):
    assert text(form(box(widget), entries=entries)) == expected


def test_a_box_printed_under_the_widget_is_not_doubled():
    assert text(form(box(TICKED), content=show("o", 73, font="Z") + LABEL)) == "☑ Water"


def test_a_caption_in_the_appearance_is_kept():
    on = TICK + " BT /F1 10 Tf 16 2 Td (Water) Tj ET"
    assert text(form(box(TICKED, width=60), on=on, content="")) == "☑ Water"


@pytest.mark.parametrize("width", [45, 60, 200])
def test_a_widget_that_spans_its_label_does_not_cut_it(width):
    assert text(form(box(TICKED, width=width))) == "☑ Water"


@pytest.mark.parametrize(("x", "expected"), [(61, "☑ ☑ Water"), (125, "Water ☑ ☑")])
def test_each_of_two_close_boxes_is_read(x, expected):
    assert text(form(box(TICKED, x), box(TICKED, x + 13))) == expected


def test_a_box_between_a_number_and_a_label_joins_the_label():
    with pdfcore.open(form(box(TICKED, 86), content=show("3.", 68) + show("Married", 109))) as document:
        _, mark, label = document[0].words
    assert mark.text == "☑"
    assert label.bbox.x0 - mark.bbox.x1 < 4


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_box_turns_with_its_page(turn):
    assert text(form(box(TICKED), page=f"/Rotate {turn}")) == "☑ Water"


def test_a_clip_takes_the_boxes_inside_it():
    with pdfcore.open(form(box(TICKED), box(EMPTY, 300, 400))) as document:
        assert document[0].extract_text(clip=(0, 0, 612, 200)).strip() == "☑ Water"


@pytest.mark.needs("reportlab")
def test_reportlab_boxes_in_lines_and_cells():
    def draw(canvas):
        for row, style in enumerate(["check", "cross", "circle", "star"]):
            canvas.acroForm.checkbox(name=style, x=72, y=700 - 24 * row, size=16, buttonStyle=style, checked=row < 2)
            canvas.drawString(100, 704 - 24 * row, style)
        for x, answer in (72, "Yes"), (150, "No"):
            canvas.drawString(x, 550, answer)
            canvas.acroForm.radio(name="insured", value=answer, selected=answer == "No", x=x + 25, y=546, size=14)
        for row, cells in enumerate([("Item", "Yes", "No"), ("Heat", True, False), ("Light", False, True)]):
            for column, cell in enumerate(cells):
                x, y = 72 + 120 * column, 480 - 22 * row
                canvas.rect(x, y, 120, 22)
                if isinstance(cell, str):
                    canvas.drawString(x + 6, y + 7, cell)
                else:
                    canvas.acroForm.checkbox(name=f"{row}{column}", x=x + 6, y=y + 4, size=14, checked=cell)

    source = reportlab(draw)
    assert " ".join(text(source).split()).startswith("☑ check ☑ cross ☐ circle ☐ star Yes ☐ No ☑")
    assert "| Heat | ☑ | ☐ |\n| Light | ☐ | ☑ |" in pdfcore.to_markdown(source)


WEB_FORM = """<form><p>Services: <input type=checkbox name=a checked> Water <input type=checkbox name=b> Power</p>
<p>Insured? <input type=radio name=r value=y> Yes <input type=radio name=r value=n checked> No</p></form>"""


@pytest.mark.parametrize(
    "write",
    [
        pytest.param(soffice, marks=pytest.mark.needs("soffice")),
        pytest.param(lambda html: weasyprint(html, pdf_forms=True), marks=pytest.mark.needs("weasyprint")),
    ],
    ids=["soffice", "weasyprint"],
)
def test_a_web_form(write):
    assert " ".join(text(write(WEB_FORM)).split()) == "Services: ☑ Water ☐ Power Insured? ☐ Yes ☑ No"


FIELD = "/FT /Tx /T (a) /Rect [150 640 400 715]"


@pytest.mark.parametrize("end", [r"\r", r"\n", r"\r\n"])
def test_only_a_multiline_value_keeps_its_lines(end):
    assert text(form(f"{FIELD} /Ff 4096 /V (Ann Lee{end}12 Hill Road)", content="")) == "Ann Lee\n12 Hill Road"
    assert text(form(f"{FIELD} /V (Ann Lee{end}12 Hill Road)", content="")) == "Ann Lee 12 Hill Road"


def test_all_lines_fit_a_low_field():
    lines = [f"line {number}" for number in range(30)]
    with pdfcore.open(form(f"{FIELD} /Ff 4096 /V ({chr(10).join(lines)})", content="")) as document:
        assert document[0].extract_text(clip=(150, 77, 400, 152)).strip().splitlines() == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("in_stream", [False, True])
def test_the_text_and_form_fields_agree_on_a_value(encoding, in_stream):
    pdf, data = Pdf(), "Müller".encode(encoding)
    value = pdf.add(stream(data)) if in_stream else f"<{data.hex()}>"
    widget = pdf.add(f"<< /Subtype /Widget {FIELD} /V {value} >>")
    pdf.page(entries=f"/Annots [{widget}]")
    with pdfcore.open(pdf.save(catalog=f"/AcroForm << /Fields [{widget}] >>")) as document:
        assert document[0].extract_text().strip() == document.form_fields[0].value == "Müller"
