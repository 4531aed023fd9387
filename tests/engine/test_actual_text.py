"""ActualText over paths and pictures, and on the elements of the structure tree."""

import pytest
from pdfs import Pdf, one_page, show, stream
from producers import pdflatex
from scans import add_image, draw

import pdfcore


def replaced(text, content):
    return f"/Span << /ActualText ({text}) >> BDC {content} EMC "


def marked(mcid, content):
    return f"/Span << /MCID {mcid} >> BDC {content} EMC "


def tagged(content, entries, pieces=1, spare_objects=0):
    """One element with these entries holds the first `pieces` sequences."""
    pdf = Pdf()
    page, root = pdf.page(content, entries="/StructParents 0"), pdf.add(None)
    kids = " ".join(map(str, range(pieces)))
    element = pdf.add(f"<< /P {root} /Pg {page} /K [{kids}] {entries} >>")
    pdf.put(root, f"<< /K {element} /ParentTree << /Nums [0 [{' '.join([element] * pieces)}]] >> >>")
    for _ in range(spare_objects):
        pdf.add("0")
    return pdf.save(catalog=f"/MarkInfo << /Marked true >> /StructTreeRoot {root}")


def text(source):
    return pdfcore.to_text(source).strip()


def test_a_drawn_initial_joins_its_word():
    assert text(one_page(replaced("O", "72 700 11 11 re f") + show("nce upon a time", 84))) == "Once upon a time"


def test_a_drop_cap_joins_the_first_line():
    lines = show("nce upon a time", 104) + show("there was a king", 104, 686)
    assert text(one_page(replaced("O", "72 686 28 24 re f") + lines)) == "Once upon a time\nthere was a king"


def test_a_picture_in_a_sentence():
    pdf = Pdf()
    content = show("Made by", 72) + replaced("Acme", draw(122, 698, 30, 12)) + show("in Leeds", 157)
    pdf.page(content, resources=add_image(pdf, 30, 12))
    assert text(pdf.save()) == "Made by Acme in Leeds"


def test_a_sequence_that_draws_nothing():
    content = f"BT /F1 12 Tf 72 700 Td (caf) Tj {replaced('e', '')} ( noir) Tj ET"
    assert text(one_page(content)) == "cafe noir"


def test_only_the_outer_text_counts():
    assert text(one_page(replaced("outer", replaced("inner", "72 700 30 11 re f")))) == "outer"


@pytest.mark.parametrize("content", ["900 700 11 11 re f", show("x", 900)], ids=["path", "glyph"])
def test_content_outside_the_page_gives_nothing(content):
    assert text(one_page(show("Kept") + replaced("Lost", content))) == "Kept"


@pytest.mark.needs("pdflatex")
def test_a_logo_in_tex():
    logo = r"\pdfliteral page{/Span<</ActualText(Acme)>>BDC}\rule{20pt}{7pt}\pdfliteral page{EMC}"
    assert text(pdflatex(rf"\pagestyle{{empty}}The firm {logo} was founded.")) == "The firm Acme was founded."


@pytest.mark.parametrize("spare_objects", [0, 100])
def test_an_element_replaces_its_sequences_once(spare_objects):
    content = marked(0, show("xy")) + marked(1, show("z", 84))
    assert pdfcore.to_markdown(tagged(content, "/S /Span /ActualText (Acme)", 2, spare_objects)) == "Acme\n"


def test_plain_text_looks_up_a_span_without_glyphs():
    content = marked(0, "72 700 11 11 re f") + show("nce", 84)
    assert text(tagged(content, "/S /Span /ActualText (O)", spare_objects=100)) == "Once"


@pytest.mark.parametrize(
    ("drawn", "entries"),
    [
        ("Total 145", "/S /Span /ActualText (Total 120)"),
        ("Total due", "/S /Span /ActualText ( )"),
        ("Total due", "/S /Span /ActualText (Total)"),
        ("The committee met on a wet morning", "/S /P /ActualText (An older wording of this paragraph)"),
        ("Sales", "/S /Figure /Alt (A chart) /ActualText (A chart)"),
    ],
    ids=["other digits", "blank", "cut", "long", "description"],
)
def test_an_element_that_would_lose_legible_text_is_ignored(drawn, entries):
    assert pdfcore.to_markdown(tagged(marked(0, show(drawn)), entries)) == f"{drawn}\n"


def test_a_full_stop_that_the_font_maps_with_a_space_is_corrected():
    pdf = Pdf()
    mapping = pdf.add(stream("1 beginbfchar <2E> <0020002E> endbfchar"))
    font = f"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode {mapping} >>"
    pdf.page("BT /F1 12 Tf 72 700 Td (62) Tj /Span << /ActualText (.) >> BDC (.) Tj EMC (6) Tj ET", fonts={"F1": font})
    assert pdfcore.to_text(pdf.save()) == "62.6"
