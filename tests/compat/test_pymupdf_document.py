"""Opening, passwords, pages, the outline, links, annotations and fields, through the layer."""

import io
import subprocess

import pytest
from pdfs import Pdf, one_page, show, stream

import pdfcore
from pdfcore.compat import pymupdf
from pdfcore.compat.pymupdf import Point, Rect

DATA = one_page(show("Hello"))
TURNED = "/Rotate 90 /CropBox [10 20 600 780]"


def three_pages():
    pdf = Pdf()
    for number in range(3):
        pdf.page(show(f"Page {number}"))
    return pdf


def annotated(*items, entries="", catalog=""):
    """The first page has the annotations, from object 3 on. PAGE stands for the second."""
    pdf = Pdf()
    references = [pdf.add("") for _ in items]
    pdf.page(entries=f"/Annots [{' '.join(references)}] {entries}")
    second = pdf.page(entries=entries)
    for reference, item in zip(references, items, strict=True):
        pdf.put(reference, f"<< /Rect [72 690 100 710] {item.replace('PAGE', second)} >>")
    return pymupdf.open(stream=pdf.save(catalog=catalog.replace("PAGE", second)))[0]


def test_the_forms_of_open(tmp_path):
    path = tmp_path / "a.pdf"
    path.write_bytes(DATA)
    with path.open("rb") as file:
        documents = [pymupdf.open(path), pymupdf.Document(filename=str(path)), pymupdf.open(file)]
    assert {document.name for document in documents} == {str(path)}
    documents += [pymupdf.open("pdf", DATA), pymupdf.open(stream=bytearray(DATA), filetype="application/pdf")]
    documents += [pymupdf.open(stream=io.BytesIO(DATA), filetype="pdf")]
    assert [document.get_page_text(0) for document in documents] == ["Hello\n"] * 6


def test_what_cannot_be_opened(tmp_path):
    (tmp_path / "empty.pdf").touch()
    for arguments, error in [
        ({"filename": tmp_path / "none.pdf"}, pymupdf.FileNotFoundError),
        ({"filename": tmp_path / "empty.pdf"}, pymupdf.EmptyFileError),
        ({"filename": tmp_path}, pymupdf.FileDataError),
        ({"stream": b""}, pymupdf.EmptyFileError),
        ({"stream": b"no PDF"}, pymupdf.FileDataError),
        ({"stream": DATA, "filetype": "epub"}, pymupdf.UnsupportedError),
        ({}, pymupdf.ReadOnlyError),
    ]:
        with pytest.raises(RuntimeError) as caught:
            pymupdf.open(**arguments)
        assert caught.type is error


def test_a_closed_document_raises():
    with pymupdf.open(stream=DATA) as document:
        page = document[0]
    assert document.is_closed
    for call in page.get_text, document.load_page, document.get_toc:
        with pytest.raises(ValueError, match="closed"):
            call()


def test_limits_apply():
    with pytest.raises(pdfcore.LimitError):
        pymupdf.open(stream=DATA, limits=pdfcore.Limits(max_glyphs=2))[0].get_text()


@pytest.mark.needs("qpdf")
@pytest.mark.parametrize("password", ["user", "owner"])
def test_authenticate(tmp_path, password):
    (tmp_path / "in.pdf").write_bytes(DATA)
    command = ["qpdf", "--encrypt", "user", "owner", "256", "--print=none", "--", "in.pdf", "out.pdf"]
    subprocess.run(command, cwd=tmp_path, check=True)
    document = pymupdf.open(tmp_path / "out.pdf")
    assert (document.needs_pass, document.is_encrypted, document.metadata) == (True, True, None)
    assert document.authenticate("wrong") == 0
    with pytest.raises(ValueError, match="encrypted"):
        document[0]
    assert document.authenticate(password) == 2
    assert (document.needs_pass, document.is_encrypted) == (True, False)
    assert document.metadata["encryption"] == "Standard V5 R6 256-bit AES"
    assert document.permissions & (pymupdf.PDF_PERM_PRINT | pymupdf.PDF_PERM_COPY) == pymupdf.PDF_PERM_COPY
    assert document.authenticate("wrong") == 0
    assert document[0].get_text() == "Hello\n"


def test_pages_by_number():
    document = pymupdf.open(stream=three_pages().save(catalog="/PageLabels << /Nums [0 << /S /r >>] >>"))
    assert (len(document), document.page_count, document.needs_pass, document.authenticate("")) == (3, 3, False, 1)
    assert [page.get_label() for page in document] == ["i", "ii", "iii"]
    assert (document[-1].number, document.load_page(-4).number, document[1].xref) == (2, 2, 6)
    selections = document.pages(1), document.pages(2, 0), document.pages(0, 9, 2), reversed(document), document[:2]
    assert [[page.number for page in pages] for pages in selections] == [[1, 2], [2, 1], [0, 2], [2, 1, 0], [0, 1]]
    with pytest.raises(IndexError):
        document[3]
    with pytest.raises(ValueError, match="not in document"):
        document.load_page(3)


def test_metadata_is_as_written():
    pdf = three_pages()
    info = pdf.add("<< /Title <FEFF00E9> /CreationDate (D:20200101120000+01'00') >>")
    assert pymupdf.open(stream=pdf.save(trailer=f"/Info {info}")).metadata == {
        **dict.fromkeys(["author", "subject", "keywords", "creator", "producer", "modDate", "trapped"], ""),
        **{"format": "PDF 1.7", "title": "é", "creationDate": "D:20200101120000+01'00'", "encryption": None},
    }


def test_the_boxes_of_a_turned_and_cropped_page():
    page = annotated(entries=TURNED)
    assert (page.rotation, page.rect) == (90, Rect(0, 0, 760, 590))
    assert (page.mediabox, page.cropbox, page.trimbox) == ((0, 0, 612, 792), (10, 12, 600, 772), (10, 12, 600, 772))
    assert (page.rotation_matrix, page.derotation_matrix) == ((0, 1, -1, 0, 760, 0), (0, -1, 1, 0, 0, 760))
    assert Point(10, 780) * page.transformation_matrix == (0, 0)


def test_the_outline_counts_from_one():
    pdf = three_pages()
    child = pdf.add("<< /Title (Web) /F 2 /A << /S /URI /URI (https://example.org) >> >>")
    top = pdf.add(f"<< /Title (Top) /First {child} /Count -1 /Dest [{pdf.pages[1]} /XYZ 50 600 0] >>")
    document = pymupdf.open(stream=pdf.save(catalog=f"/Outlines {pdf.add(f'<< /First {top} >>')}"))
    assert document.get_toc() == [[1, "Top", 2], [2, "Web", -1]]
    assert [row[3] for row in document.get_toc(simple=False)] == [
        {"kind": pymupdf.LINK_GOTO, "xref": 10, "page": 1, "to": (50, 192), "zoom": 0, "collapse": True},
        {"kind": pymupdf.LINK_URI, "xref": 9, "uri": "https://example.org", "zoom": 0, "bold": True},
    ]


@pytest.mark.parametrize(
    "entries, box, point", [("", (72, 82, 100, 102), (50, 192)), (TURNED, (670, 62, 690, 90), (580, 40))]
)
def test_links_are_on_the_page_as_shown(entries, box, point):
    targets = [
        "/A << /S /JavaScript /JS (1) >>",
        "/A << /S /URI /URI (https://example.org) >>",
        "/Dest [PAGE /XYZ 50 600 0]",
        "/Dest /there",
        "/A << /S /GoToR /F (other.pdf) /D [2 /Fit] >>",
    ]
    catalog = "/Dests << /there [PAGE /XYZ 15 700 0] >>"
    page = annotated(*(f"/Subtype /Link {target}" for target in targets), entries=entries, catalog=catalog)
    common = {"from": box, "id": ""}
    assert page.get_links() == [
        {"kind": pymupdf.LINK_URI, "xref": 4, "uri": "https://example.org", **common},
        {"kind": pymupdf.LINK_GOTO, "xref": 5, "page": 1, "to": point, "zoom": 0, **common},
        {"kind": pymupdf.LINK_NAMED, "xref": 6, "page": 1, "to": (15, 700), "zoom": 0, "nameddest": "there", **common},
        {"kind": pymupdf.LINK_GOTOR, "xref": 7, "file": "other.pdf", "page": 2, "to": (0, 0), "zoom": 0, **common},
    ]


def test_annotations_are_on_the_page_before_its_rotation():
    highlight = "/Subtype /Highlight /QuadPoints [72 710 100 710 72 690 100 690] /C [1 1 0] /T (Me) /Contents (Hi)"
    page = annotated(highlight, "/Subtype /Popup", "/Subtype /Ink /InkList [[72 90 80 100]]", entries=TURNED)
    first, second = page.annots()
    assert (first.type, first.xref, first.rect) == ((pymupdf.PDF_ANNOT_HIGHLIGHT, "Highlight"), 3, (62, 70, 90, 90))
    assert (first.info["title"], first.info["content"], first.colors["stroke"]) == ("Me", "Hi", [1, 1, 0])
    assert (first.vertices, second.vertices) == ([(62, 70), (90, 70), (62, 90), (90, 90)], [[(62, 690), (70, 680)]])
    assert [annot.xref for annot in page.annots(types=[pymupdf.PDF_ANNOT_INK])] == [page.first_annot.next.xref] == [5]


def test_widgets():
    fields = [
        "/T (name) /Parent << /T (person) /FT /Tx /V (Ada) >>",
        "/T (ok) /FT /Btn /V /Yes /AP << /N << /Off null /Yes 1 >> >>",
        "/AS /Off /Parent << /T (pick) /FT /Btn /Ff 32768 /V /B >>",
        "/T (size) /FT /Ch /Ff 131072 /V (s) /Opt [(s) [(l) (Large)]]",
    ]
    widgets = list(annotated(*(f"/Subtype /Widget {field}" for field in fields)).widgets())
    assert [(widget.field_name, widget.field_type_string, widget.field_value) for widget in widgets] == [
        ("person.name", "Text", "Ada"),
        ("ok", "CheckBox", "Yes"),
        ("pick", "RadioButton", "Off"),
        ("size", "ComboBox", "s"),
    ]
    assert (widgets[0].field_type, widgets[0].rect) == (pymupdf.PDF_WIDGET_TYPE_TEXT, (72, 82, 100, 102))
    assert (widgets[1].on_state(), widgets[3].choice_values) == ("Yes", ["s", ("l", "Large")])


def test_embedded_files():
    pdf = three_pages()
    file = f"<< /F (a.xml) /EF << /F {pdf.add(stream('<a/>'))} >> >>"
    document = pymupdf.open(stream=pdf.save(catalog=f"/Names << /EmbeddedFiles << /Names [(a.xml) {file}] >> >>"))
    assert (document.embfile_names(), document.embfile_get("a.xml")) == (["a.xml"], b"<a/>")


def test_a_call_that_edits_says_so():
    page = annotated("/Subtype /Text", "/Subtype /Widget /FT /Tx")
    edits = page.parent.save, page.parent.insert_pdf, page.insert_text, page.add_highlight_annot, pymupdf.TextWriter
    for call in *edits, page.first_annot.set_info, page.first_widget.update:
        with pytest.raises(pymupdf.ReadOnlyError, match=r"\(\) writes or edits, and pdfcore only reads"):
            call("anything")
    with pytest.raises(pymupdf.ReadOnlyError):
        del page.parent[0]
    with pytest.raises(pymupdf.UnsupportedError, match=r"Page\.get_svg_image"):
        page.get_svg_image()
