"""Annotations, form fields and attachments."""

import io
import pickle
import zipfile

import pytest
from pdfs import Pdf, one_page, show, stream

import pdfcore

WIDGET = "/Subtype /Widget /Rect [10 20 110 40]"


def with_annotations(pdf, annotations, catalog="", **options):
    pdf.page()
    pdf.page(entries=f"/Annots [{' '.join(annotations)}]")
    return pdfcore.open(pdf.save(catalog=catalog), **options)


def form(pdf, fields, widgets):
    return with_annotations(pdf, widgets, f"/AcroForm << /Fields [{' '.join(fields)}] >>")


def test_a_highlight_with_its_comment():
    highlight = """<< /Subtype /Highlight /Rect [10 700 90 730] /Contents <FEFF00E9> /T (Editor) /Subj (Typo)
        /M (D:20200102) /C [0 0 1 0] /F 2 /QuadPoints [10 730 90 730 10 720 90 720 10 710 50 710 10 700 50 700] >>"""
    others = ["<< /Subtype /Popup /Rect [0 0 1 1] >>", f"<< {WIDGET} >>", "<< /Subtype /Link /Rect [0 0 1 1] >>"]
    (found,) = with_annotations(Pdf(), [highlight, *others])[1].annotations
    assert found[:8] == ("Highlight", (10, 62, 90, 92), 1, "é", "Editor", "Typo", "2020-01-02T00:00:00", (1, 1, 0))
    assert (found.boxes, found.hidden) == (((10, 62, 90, 72), (10, 82, 50, 92)), True)


def test_an_annotation_without_a_place_is_a_loss():
    doc = with_annotations(Pdf(), ["<< /Subtype /Text /Rect [1 /a] >>"])
    assert doc[1].annotations == []
    assert [(warning.page_number, warning.lost) for warning in doc.warnings] == [(1, True)]


def test_names_and_entries_are_inherited():
    pdf = Pdf()
    street = pdf.add(f"<< /T (street) /V <FEFF00DF> /TU (Your street) {WIDGET} >>")
    town = pdf.add(f"<< /T (town) /Ff 1 /V {pdf.add(stream('Long text'))} >>")
    address = pdf.add(f"<< /T (address) /FT /Tx /Ff 2 /Kids [{street} {town}] >>")
    assert form(pdf, [address], [street]).form_fields == [
        ("address.street", "text", "ß", 1, (10, 752, 110, 772), "Your street", (), False, True),
        ("address.town", "text", "Long text", None, None, None, (), True, False),
    ]


@pytest.mark.parametrize(
    ("entries", "kind", "value", "options"),
    [
        ("/FT /Tx", "text", None, ()),
        ("/FT /Btn /V /Yes /AP << /N << /Yes 0 /Off 0 >> >>", "checkbox", "Yes", ("Yes",)),
        ("/FT /Btn /AS /On /AP << /N << /On 0 >> >>", "checkbox", "On", ("On",)),
        ("/FT /Btn", "checkbox", "Off", ()),
        ("/FT /Btn /Ff 65536", "button", None, ()),
        ("/FT /Ch /V [(a) (c)] /Opt [(a) [(b) (Bee)] (c)]", "choice", ("a", "c"), ("a", "b", "c")),
        ("/FT /Sig /V << /Name (Signer) >>", "signature", "Signer", ()),
    ],
)
def test_kinds_of_field(entries, kind, value, options):
    pdf = Pdf()
    field = pdf.add(f"<< /T (f) {entries} {WIDGET} >>")
    assert [(f.kind, f.value, f.options) for f in form(pdf, [field], [field]).form_fields] == [(kind, value, options)]


def test_a_radio_group_is_one_field():
    pdf = Pdf()
    buttons = [pdf.add(f"<< {WIDGET} /AP << /N << /{state} 0 /Off 0 >> >> >>") for state in "01"]
    group = pdf.add(f"<< /T (size) /FT /Btn /Ff 32768 /V /1 /Opt [(small) (large)] /Kids [{' '.join(buttons)}] >>")
    (field,) = form(pdf, [group], buttons).form_fields
    assert (field.kind, field.value, field.options, field.page_number) == ("radio", "large", ("small", "large"), 1)


def test_widgets_that_the_form_does_not_list():
    pdf = Pdf()
    parent = pdf.add("")
    kids = [pdf.add(f"<< /T ({name}) /V (1) /Parent {parent} {WIDGET} >>") for name in ("listed", "lost")]
    pdf.put(parent, f"<< /T (top) /FT /Tx /Kids [{kids[0]}] >>")
    fields = with_annotations(pdf, kids).form_fields
    assert [(field.name, field.kind) for field in fields] == [("top.listed", "text"), ("top.lost", "text")]


def test_cycles_among_fields():
    pdf = Pdf()
    loop, leaf, own_parent = pdf.add(""), pdf.add("<< /T (leaf) /V (1) >>"), pdf.add("")
    pdf.put(loop, f"<< /T (loop) /FT /Tx /Kids [{loop} {leaf} {leaf}] >>")
    pdf.put(own_parent, f"<< /T (self) /FT /Tx /Parent {own_parent} {WIDGET} >>")
    assert [field.name for field in form(pdf, [loop, loop], [own_parent]).form_fields] == ["loop.leaf", "self"]


def embedded(pdf, name, data, entries=""):
    content = pdf.add(stream(data, f"/Subtype /text#2Fcsv /Params << /Size {len(data)} >>", compress=True))
    return pdf.add(f"<< {name} /EF << /F {content} >> {entries} >>")


def test_attachments_of_the_document_and_of_a_page():
    pdf = Pdf()
    report = embedded(pdf, "/F (r.csv) /UF <FEFF00E9002E006300730076>", b"a,b", "/Desc (Figures)")
    unnamed, pinned = embedded(pdf, "", b"folder"), embedded(pdf, "/F (../note)", b"pinned")
    annotations = [f"<< /Subtype /FileAttachment /FS {file} /Contents (See) >>" for file in (pinned, report)]
    tree = f"<< /Kids [<< /Names [(r) {report} (<3>inner.txt) {unnamed}] >>] >>"
    doc = with_annotations(pdf, annotations, f"/Names << /EmbeddedFiles {tree} >> /AF [{report}]")
    assert [(*file[:5], file.data) for file in doc.attachments] == [
        ("é.csv", "Figures", "text/csv", 3, None, b"a,b"),
        ("inner.txt", None, "text/csv", 6, None, b"folder"),
        ("../note", "See", "text/csv", 6, 1, b"pinned"),
    ]


def attached(data, **options):
    pdf = Pdf()
    return with_annotations(pdf, [], f"/AF {embedded(pdf, '/F (a)', data)}", **options)


def test_a_pickled_attachment_outlives_its_document():
    with attached(b"kept") as doc:
        (original,) = doc.attachments
        copy = pickle.loads(pickle.dumps(original))
    assert (copy, copy.data) == (original, b"kept")
    with pytest.raises(pdfcore.PdfError, match="closed"):
        _ = original.data


def test_a_bomb_is_listed_but_not_read():
    (bomb,) = attached(bytes(5 << 20), limits=pdfcore.Limits(max_decoded_bytes=1 << 20)).attachments
    with pytest.raises(pdfcore.LimitError, match="max_decoded_bytes"):
        _ = bomb.data


def test_an_attachment_without_its_data_is_a_loss():
    doc = with_annotations(Pdf(), [], "/AF [<< /F (gone) /EF << /F 7 >> >>]")
    assert doc.attachments == []
    assert [(warning.code, warning.lost) for warning in doc.warnings] == [("bad_attachment", True)]


def test_the_placeholder_of_an_xfa_form_is_no_whole_result():
    pdf = Pdf()
    pdf.page(show("Please wait..."))
    form = f"/AcroForm << /Fields [] /XFA {pdf.add(stream('<xdp:xdp>Total 310</xdp:xdp>'))} >>"
    assert pdfcore.convert(pdf.save(catalog=f"{form} /NeedsRendering false")).warnings == []
    with pytest.warns(pdfcore.LostContentWarning, match="XFA"):
        assert pdfcore.to_text(pdf.save(catalog=f"{form} /NeedsRendering true")) == "Please wait..."


def test_the_cover_of_a_portfolio_is_no_whole_result():
    pdf = Pdf()
    pdf.page(show("Cover"))
    inner = f"<< /F (a.pdf) /EF << /F {pdf.add(stream(one_page(show('Inside'))))} >> >>"
    portfolio = pdf.save(catalog=f"/Collection << >> /Names << /EmbeddedFiles << /Names [(a) {inner}] >> >>")
    assert [(warning.code, warning.lost) for warning in pdfcore.convert(portfolio).warnings] == [("portfolio", True)]
    tree = pdfcore.extract(portfolio)
    assert (tree.all_text(), tree.warnings) == ("Cover\n\nInside", ())
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("all.pdf", portfolio)
    with pytest.raises(pdfcore.FormatError, match="It is ZIP"):
        pdfcore.classify(zipped.getvalue())
    result = pdfcore.convert(zipped.getvalue())
    assert "Inside" in result.markdown and result.warnings == []


def test_files_associated_with_a_page_or_an_annotation():
    pdf = Pdf()
    first, second = (f"<< /UF ({name}) /EF << /F {pdf.add(stream(name))} >> >>" for name in ("a.txt", "b.txt"))
    pdf.page()
    pdf.page(entries=f"/AF [{first}] /Annots [<< /Subtype /Text /Rect [0 0 9 9] /AF [{second}] >>]")
    found = [(file.name, file.page_number, file.data) for file in pdfcore.open(pdf.save()).attachments]
    assert found == [("a.txt", 1, b"a.txt"), ("b.txt", 1, b"b.txt")]
