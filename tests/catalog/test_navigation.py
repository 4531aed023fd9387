"""The outline, links and page labels."""

import pickle

import pytest
from pdfs import Pdf

import pdfcore
from pdfcore import Destination


def book(count=3, **options):
    pdf = Pdf()
    return pdf, [pdf.page(**options) for _ in range(count)]


def chain(pdf, items):
    """Siblings in an outline; returns the first."""
    first = "null"
    for entries in reversed(items):
        first = pdf.add(f"<< {entries} /Next {first} >>")
    return first


def outlined(pdf, first, catalog="", **options):
    return pdfcore.open(pdf.save(catalog=f"/Outlines << /First {first} >> {catalog}"), **options)


def test_levels_and_order():
    pdf, pages = book()
    section = chain(pdf, [f"/Title {pdf.add('(1.1)')} /Dest [{pages[1]} /XYZ 72 700 0]"])
    first = chain(pdf, [f"/Title (1) /Dest [{pages[0]} /Fit] /First {section}", "/Title <FEFF00E9> /Dest [2 /FitH 92]"])
    toc = outlined(pdf, first).toc
    assert toc == [
        ("1", 0, 0, Destination()),
        ("1.1", 1, 1, Destination(x=72, y=92)),
        ("é", 0, 2, Destination(y=700)),
    ]
    assert pickle.loads(pickle.dumps(toc)) == toc


def test_named_destinations_in_a_dictionary_and_in_a_tree_out_of_order():
    pdf, pages = book()
    leaf = pdf.add(f"<< /Limits [(a) (b)] /Names [(z) << /D [{pages[2]} /Fit] >> <FEFF0061> [{pages[0]} /Fit]] >>")
    items = ["/Dest /old", "/A << /S /GoTo /D (z) >>", "/Dest (a)", "/Dest (absent)"]
    names = f"/Dests << /old [{pages[1]} /Fit] >> /Names << /Dests << /Kids [{leaf}] >> >>"
    toc = outlined(pdf, chain(pdf, items), names).toc
    assert [(entry.page_number, entry.dest.name) for entry in toc] == [(1, "old"), (2, "z"), (0, "a"), (None, "absent")]


@pytest.mark.parametrize(
    ("action", "page_number", "dest"),
    [
        ("/S /URI /URI (mailto:a@example.org)", None, Destination(uri="mailto:a@example.org")),
        ("/S /URI /URI (b.html)", None, Destination(uri="https://example.org/a/b.html")),
        ("/S /GoToR /F << /F (other.pdf) >> /D [1 /Fit]", None, Destination(file="other.pdf")),
        ("/S /Launch /F (notes.txt)", None, Destination(file="notes.txt")),
        ("/S /Named /N /LastPage", 2, Destination("LastPage")),
        ("/S /JavaScript /JS (1)", None, None),
        ("/S /GoTo /D [1 0 R /Fit]", None, None),
        ("/S /GoTo /D [99 /Fit]", None, None),
        ("/S /GoTo /D []", None, None),
    ],
)
def test_actions(action, page_number, dest):
    pdf, _ = book()
    doc = outlined(pdf, chain(pdf, [f"/A << {action} >>"]), "/URI << /Base (https://example.org/a/) >>")
    assert doc.toc == [("", 0, page_number, dest)]


def test_a_place_on_a_turned_page():
    pdf, pages = book(entries="/Rotate 90")
    toc = outlined(pdf, chain(pdf, [f"/Dest [{pages[0]} /XYZ 10 20 0]", f"/Dest [{pages[0]} /XYZ null 20]"])).toc
    assert [entry.dest for entry in toc] == [Destination(x=20, y=10), Destination(x=20)]


def test_cycles_in_the_outline_and_the_name_tree():
    pdf, pages = book()
    item, node = pdf.add(""), pdf.add("")
    pdf.put(item, f"<< /Title (Loop) /First {item} /Next {item} /Dest (a) >>")
    pdf.put(node, f"<< /Kids [{node} {node}] /Names [(a) [{pages[1]} /Fit]] >>")
    doc = outlined(pdf, item, f"/Names << /Dests {node} >>")
    assert [entry[:3] for entry in doc.toc] == [("Loop", 0, 1)]
    assert [warning.code for warning in doc.warnings] == ["repeated_object"]


def test_a_missing_entry_is_a_loss():
    pdf, _ = book()
    doc = outlined(pdf, pdf.add("<< /Title (Only) /Next 999 0 R >>"))
    assert [entry.title for entry in doc.toc] == ["Only"]
    assert ("bad_outline", True) in [(warning.code, warning.lost) for warning in doc.warnings]


def test_an_outline_deeper_than_pythons_stack():
    pdf, _ = book()
    first = "null"
    for _ in range(2000):
        first = pdf.add(f"<< /Title (x) /First {first} >>")
    assert outlined(pdf, first).toc[-1].level == 1999


def test_one_long_title_named_by_every_entry_is_refused():
    pdf, _ = book()
    first = chain(pdf, [f"/Title {pdf.add('(' + 'x' * 100_000 + ')')}"] * 200)
    doc = outlined(pdf, first, limits=pdfcore.Limits(max_decoded_bytes=1 << 20))
    with pytest.raises(pdfcore.LimitError, match="max_decoded_bytes"):
        _ = doc.toc


@pytest.mark.parametrize("junk", ["7", "(text)", "[1 2]", "true", "999 0 R", "<< /First 3 /Kids 4 /Nums [5] /K (a) >>"])
def test_a_catalog_full_of_wrong_types(junk):
    pdf, _ = book(entries=f"/Annots {junk}")
    keys = ["Outlines", "Names", "Dests", "PageLabels", "AcroForm", "StructTreeRoot"]
    doc = pdfcore.open(pdf.save(catalog=" ".join(f"/{key} {junk}" for key in keys)))
    assert doc.toc == doc.attachments == doc.form_fields == doc.structure == doc[0].links == doc[0].annotations == []
    assert doc[0].label is None


def test_links():
    pdf, pages = book(2)
    annotations = [
        "/Subtype /Link /Rect [200 720 100 700] /A << /S /URI /URI (https://example.org/) >>",
        f"/Subtype /Link /Rect [0 0 10 10] /Dest [{pages[0]} /Fit]",
        "/Subtype /Link /Rect [0 0 10 10] /A << /S /Named /N /PrevPage >>",
        "/Subtype /Link /Rect [0 0 10 10] /A << /S /Named /N /NextPage >>",
        "/Subtype /Text /Rect [0 0 10 10]",
    ]
    pdf.page(entries=f"/Annots [{' '.join(pdf.add(f'<< {entries} >>') for entries in annotations)} null]")
    links = pdfcore.open(pdf.save())[2].links
    assert links[0].bbox == (100, 72, 200, 92)
    targets = [(link.uri, link.target_page) for link in links]
    assert targets == [("https://example.org/", None), (None, 0), (None, 1), (None, None)]


def test_a_link_is_in_the_frame_of_a_cropped_and_turned_page():
    pdf, _ = book(entries="/CropBox [50 60 500 700] /Rotate 90 /Annots [<< /Subtype /Link /Rect [60 80 90 120] >>]")
    assert pdfcore.open(pdf.save())[0].links[0].bbox == (20, 10, 60, 40)


def labels(ranges, count):
    pdf, _ = book(count)
    return [page.label for page in pdfcore.open(pdf.save(catalog=f"/PageLabels << {ranges} >>")).pages]


def test_label_styles():
    nums = (
        "0 << /P (Cover) >> 1 << /S /r /St 3 >> 3 << /S /D /P (A-) /St 9 >> 5 << /S /A /St 26 >> 8 << /S /R /St 1994 >>"
    )
    assert labels(f"/Nums [{nums}]", 9) == ["Cover", "iii", "iv", "A-9", "A-10", "Z", "AA", "BB", "MCMXCIV"]


def test_labels_in_kids_out_of_order_that_start_late():
    assert labels("/Kids [<< /Nums [2 << /S /a >>] >> << /Nums [1 << /S /D >>] >>]", 3) == [None, "1", "a"]


def test_an_absurd_start_is_written_in_digits():
    assert labels("/Nums [0 << /S /R /St 2000000000 >> 1 << /S /a /St -4 >>]", 2) == ["2000000000", "-4"]
