"""The content interpreter: where glyphs land, and which of them the reader sees."""

import pytest
from pdfs import Pdf, one_page, show, stream

import pdfcore


def page_of(content, **options):
    return pdfcore.open(one_page(content, **options))[0]


def lefts(page):
    return [char.bbox.x0 for char in page.chars if char.text != " "]


def form(pdf, content, entries=""):
    return pdf.add(stream(content, f"/Subtype /Form /BBox [0 0 612 792] {entries}"))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("(ab) Tj", [100, 106]),
        ("1 Tc (ab) Tj", [100, 107]),
        ("2 Tw (a b) Tj", [100, 114]),
        ("50 Tz (ab) Tj", [100, 103]),
        ("[(a) -100 (b)] TJ", [100, 107]),
        ("(a) Tj (b) Tj", [100, 106]),
        ("2 0 0 2 200 300 Tm (ab) Tj", [200, 212]),
        ("<6162> Tj", [100, 106]),
        ("<61 62> Tj", [100, 106]),
        (r"(\141\142) Tj", [100, 106]),
        ("--5 0 Td (ab) Tj", [95, 101]),
        ("+5. 0 Td (ab) Tj", [105, 111]),
        ("1 2 3 4 5 0 Td (ab) Tj", [105, 111]),
        ("(a) Tj % a comment (x) Tj\n(b) Tj", [100, 106]),
        ("0 Tc5 0 Td(ab)Tj", [105, 111]),
    ],
)
def test_glyph_positions(content, expected):
    assert lefts(page_of(f"BT /Mono 10 Tf 100 700 Td {content} ET")) == pytest.approx(expected)


def test_operators_that_move_to_the_next_line():
    page = page_of("BT /Mono 10 Tf 100 700 Td (a) Tj 0 -12 TD (b) Tj T* (c) Tj 14 TL (d) ' 0 1 (ef) \" ET")
    assert page.extract_text().split() == ["a", "b", "c", "d", "ef"]
    tops = [line.bbox.y0 for line in page.text_lines]
    assert [top - tops[0] for top in tops] == pytest.approx([0, 12, 24, 38, 52], abs=0.01)
    assert lefts(page)[-1] == 107


def test_a_negative_size_under_a_flipped_matrix_reads_upright():
    page = page_of("-1 0 0 -1 612 792 cm BT /F1 -10 Tf 500 100 Td (upright text) Tj ET")
    assert page.extract_text() == "upright text"
    assert (page.chars[0].rotation, page.chars[0].font_size, page.chars[0].bbox.x0) == (0, 10, 112)


def test_restore_puts_the_state_back_and_a_spare_one_does_no_harm():
    assert lefts(page_of("Q Q q 1 0 0 1 50 0 cm " + show("a", 100) + "Q Q " + show("b", 100, 600))) == [150, 100]


def test_operands_may_lie_in_the_stream_before():
    pdf = Pdf()
    parts = " ".join(pdf.add(stream(part)) for part in ("BT /F1 12 Tf 72", "700 Td (split)", "Tj ET"))
    pdf.page(entries=f"/Contents [{parts}]")
    assert pdfcore.to_text(pdf.save()) == "split"


def test_a_font_set_by_graphics_parameters():
    pdf = Pdf()
    font = pdf.add("<< /Type /Font /Subtype /Type1 /BaseFont /Times-Bold >>")
    pdf.page("/G gs BT 72 700 Td (a) Tj ET", resources=f"/ExtGState << /G << /Font [{font} 20] >> >>")
    char = pdfcore.open(pdf.save())[0].chars[0]
    assert (char.font_name, char.font_size) == ("Times-Bold", 20)


def test_a_missing_font_is_reported_and_its_text_kept():
    page = page_of(show("still here", font="Gone"))
    assert page.extract_text() == "still here"
    assert [warning.code for warning in page.document.warnings] == ["font_missing"]


def test_a_form_has_its_own_matrix_and_resources_and_leaks_no_state():
    pdf = Pdf()
    own = "/Matrix [1 0 0 1 100 0] /Resources << /Font << /F1 << /Subtype /Type1 /BaseFont /Courier >> >> >>"
    inner = form(pdf, show("in", 10) + "2 0 0 2 0 0 cm q q", own)
    pdf.page("/X Do " + show("out", 10, 600), resources=f"/XObject << /X {inner} >>")
    words = pdfcore.open(pdf.save())[0].words
    assert [(word.text, word.font_name, word.bbox.x0) for word in words] == [
        ("in", "Courier", 110),
        ("out", "Helvetica", 10),
    ]


def test_a_missing_form_is_a_loss():
    page = page_of("/X Do " + show("rest"))
    assert page.extract_text() == "rest"
    assert [(warning.code, warning.lost) for warning in page.document.warnings] == [("missing_xobject", True)]


@pytest.mark.parametrize(
    "image",
    [
        "BI /W 8 /H 1 /BPC 8 /CS /G ID a EI (b( EI",
        "BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 00ff> EI",
        "BI /W 9 /H 9 /BPC 8 /CS /G /F /DCT ID \xff EI \xfe\x01(( EI",
        "BI /W 2 /H 1 /BPC 8 /CS /G ID ((EI",
    ],
)
def test_inline_image_data_is_not_read_as_content(image):
    assert page_of(show("before") + image + "\n" + show("after", y=600)).extract_text().split() == ["before", "after"]


def test_text_outside_the_visible_page_is_left_out():
    content = show("inside", 150, 400) + show("cropped", 10, 10) + show("beyond", 900, 400)
    assert page_of(content, entries="/CropBox [100 100 500 700]").extract_text() == "inside"


@pytest.mark.parametrize("hiding", ["3 Tr", "/Clear gs", "0 0 10 10 re W n"])
def test_invisible_text_stays_and_says_so(hiding):
    page = page_of(
        show("seen") + f"q {hiding} " + show("unseen", y=600) + "Q", resources="/ExtGState << /Clear << /ca 0 >> >>"
    )
    assert page.extract_text().split() == ["seen", "unseen"]
    assert [char.visible for char in page.chars] == [True] * 4 + [False] * 6


@pytest.mark.parametrize(
    ("membership", "shown"),
    [
        ("{off}", False),
        ("{on}", True),
        ("<< /Type /OCMD /OCGs [{on} {off}] >>", True),
        ("<< /Type /OCMD /OCGs [{on} {off}] /P /AllOn >>", False),
        ("<< /Type /OCMD /OCGs {off} /P /AllOff >>", True),
        ("<< /Type /OCMD /VE [/And {on} [/Not {off}]] >>", True),
        ("<< /Type /OCMD /VE [/Or {off} [/Not {on}]] >>", False),
    ],
)
def test_layers(membership, shown):
    pdf = Pdf()
    on, off = pdf.add("<< /Type /OCG >>"), pdf.add("<< /Type /OCG >>")
    layer = membership.format(on=on, off=off)
    drawing = form(pdf, show("form", y=600), f"/OC {layer}")
    pdf.page(
        f"/OC /L BDC /Span BMC {show('marked')} EMC EMC /X Do {show('always', y=500)}",
        resources=f"/Properties << /L {layer} >> /XObject << /X {drawing} >>",
    )
    data = pdf.save(catalog=f"/OCProperties << /OCGs [{on} {off}] /D << /OFF [{off}] >> >>")
    assert pdfcore.to_text(data).split() == ["marked", "form"] * shown + ["always"]


@pytest.mark.parametrize(
    ("actual", "glyphs", "expected"),
    [("(ck)", "k-", "Druckker"), ("<FEFF00E4>", "a", "Druäker"), ("()", "x", "Druker"), ("<FEFF00AD>", " ", "Druker")],
)
def test_actual_text_replaces_what_is_drawn(actual, glyphs, expected):
    marked = f"/Span << /ActualText {actual} >> BDC ({glyphs}) Tj EMC" + " [278] TJ" * (glyphs == " ")
    assert page_of(f"BT /F1 12 Tf 72 700 Td (Dru) Tj {marked} (ker) Tj ET").extract_text() == expected


def test_a_bullet_that_a_space_announces_appears_once():
    item = "/Span << /ActualText <FEFF2022> >> BDC ( ) Tj EMC -11 0 Td (\\225) Tj 16 0 Td ({}) Tj -5 -14 Td "
    page = page_of(f"BT /F1 12 Tf 83 700 Td {item.format('one')} {item.format('two')} ET")
    assert page.extract_text().split() == ["•", "one", "•", "two"]


def test_a_word_that_a_cell_clips_stays_whole():
    page = page_of("q 0 0 108 792 re W n " + show("to airport gate", 72, 700, 12) + " Q")
    assert [word.text for word in page.words] == ["to", "airport", "gate"]
    assert "".join(char.text for char in page.chars if not char.visible) == "gate"


def annotated(annotation, appearance=None, catalog=""):
    pdf = Pdf()
    if appearance:
        look = pdf.add(stream(show(appearance, 2, 5), "/Subtype /Form /BBox [0 0 200 20]"))
        annotation += f" /AP << /N {look} >>"
    pdf.page(show("Name:"), entries=f"/Annots [{pdf.add(f'<< /Rect [120 695 320 715] {annotation} >>')}]")
    return pdfcore.open(pdf.save(catalog=catalog))[0]


def test_an_appearance_is_read_where_it_is_shown():
    page = annotated("/Subtype /Widget /FT /Tx /V (Ada)", "Ada")
    assert page.extract_text() == "Name: Ada"
    assert page.words[1].bbox.x0 == 122


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ("/Subtype /Widget /FT /Tx /V (Ada King)", "Name: Ada King"),
        ("/Subtype /Widget /Parent << /FT /Tx /V <FEFF0416> >>", "Name: Ж"),
        ("/Subtype /Widget /FT /Ch /V (de) /Opt [[(de) (German)]]", "Name: German"),
        ("/Subtype /Widget /FT /Tx /Ff 8192 /V (secret)", "Name:"),
        ("/Subtype /Widget /FT /Tx /F 2 /V (hidden)", "Name:"),
        ("/Subtype /FreeText /Contents (see /Link)", "Name: see /Link"),
        ("/Subtype /Text /Contents (a closed note)", "Name:"),
    ],
)
def test_values_without_an_appearance(annotation, expected):
    assert annotated(annotation).extract_text().split() == expected.split()


def test_a_stale_appearance_gives_way_to_the_value():
    page = annotated("/Subtype /Widget /FT /Tx /V (new)", "old", "/AcroForm << /NeedAppearances true >>")
    assert page.extract_text() == "Name: new"
