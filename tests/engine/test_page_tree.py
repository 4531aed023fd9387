"""The list of pages, what they inherit, and their frames."""

import pytest
from files import PAGE_ATTRIBUTES, pages_showing, read
from pdfs import Pdf, one_page, show, stream

import pdfcore

ROOT = "2 0 R"


def leaf(pdf, text, parent=ROOT, entries="/Type /Page"):
    return f"<< {entries} /Parent {parent} /Contents {pdf.add(stream(show(text)))} >>"


def node(kids, count, entries="/Type /Pages"):
    return f"<< /Kids [{' '.join(kids)}] /Count {count} {entries} >>"


def save(pdf, kids, count):
    pdf.put(ROOT, node(kids, count, f"/Type /Pages {PAGE_ATTRIBUTES}"))
    return pdf.save()


def test_pages_follow_the_tree_and_inherit_from_the_nearest_node():
    pdf = Pdf()
    last, second, first = (pdf.add(leaf(pdf, text)) for text in ("Last", "Second", "First"))
    branch = pdf.add(node([first, second], 2, "/Type /Pages /MediaBox [0 0 500 750] /Rotate 90"))
    data = save(pdf, [branch, last], 3)
    assert read(data) == (["First", "Second", "Last"], {})
    with pdfcore.open(data) as doc:
        frames = [(page.width, page.height, page.rotation) for page in doc.pages]
    assert frames == [(750, 500, 90), (750, 500, 90), (612, 792, 0)]


@pytest.mark.parametrize("count", [0, 1, 3, 2_000_000_000])
def test_false_count(count):
    pdf = Pdf()
    data = save(pdf, [pdf.add(leaf(pdf, text)) for text in "AB"], count)
    assert read(data) == (["A", "B"], {"page_count_wrong": False})


def test_missing_types_and_direct_dictionaries():
    pdf = Pdf()
    branch = node([pdf.add(leaf(pdf, "A", entries="")), leaf(pdf, "B")], 2, entries="")
    assert read(save(pdf, [branch, pdf.add(node([], 0))], 2)) == (["A", "B"], {})


def test_a_page_listed_twice_is_shown_twice():
    pdf = Pdf()
    assert read(save(pdf, [pdf.add(leaf(pdf, "A"))] * 2, 2)) == (["A", "A"], {})


def test_cycles():
    pdf = Pdf()
    kids = pdf.add(None)
    pdf.put(kids, f"[{pdf.add(leaf(pdf, 'A'))} {ROOT} << /Kids {kids} >>]")
    assert read(save(pdf, [f"<< /Kids {kids} >>"], 1)) == (["A"], {"page_tree_cycle": False})


def test_shared_branches_do_not_fan_out():
    pdf = Pdf()
    branch = pdf.add(node([pdf.add(leaf(pdf, "A"))], 1))
    for _ in range(60):
        branch = pdf.add(node([branch, branch], 1))
    assert read(save(pdf, [branch], 1)) == (["A"], {"page_tree_cycle": False})


def test_a_deep_tree_needs_no_stack():
    pdf = Pdf()
    branch = pdf.add(leaf(pdf, "A"))
    for _ in range(3000):
        branch = pdf.add(node([branch], 1))
    assert read(save(pdf, [branch], 1)) == (["A"], {})


@pytest.mark.parametrize("source", ["(no page)", "null", "<< /Type /Font >>", "?"])
def test_an_unreadable_kid_costs_that_page_alone(source):
    pdf = pages_showing("A", "B", "C")
    pdf.put(pdf.pages[1], source)
    assert read(pdf.save()) == (["A", "", "C"], {"page_lost": True})


def test_a_page_nested_too_deeply_costs_that_page_alone():
    pdf = Pdf()
    pdf.page(show("A"), entries="/Deep " + "[" * 500 + "]" * 500)
    pdf.page(show("B"))
    with pdfcore.open(pdf.save()) as doc:
        with pytest.raises(pdfcore.LimitError, match="max_depth"):
            doc[0].extract_text()
        assert doc[1].extract_text().strip() == "B"


def test_pages_of_a_lost_branch_keep_their_place():
    pdf = Pdf()
    lost = pdf.add("?")
    for text in "BC":
        pdf.add(leaf(pdf, text, parent=lost))
    data = save(pdf, [pdf.add(leaf(pdf, "A")), lost, pdf.add(leaf(pdf, "D"))], 4)
    assert read(data) == (list("ABCD"), {"page_tree_rebuilt": False})


def test_a_branch_lost_with_its_pages_is_a_loss():
    pdf = Pdf()
    assert read(save(pdf, [pdf.add(leaf(pdf, "A")), "99 0 R"], 10))[1]["pages_lost"]


@pytest.mark.parametrize("lost", ["1 0 R", ROOT])
def test_a_lost_tree_is_rebuilt_from_the_pages(lost):
    pdf = pages_showing("A", "B", "C")
    pdf.put(lost, "?")
    assert read(pdf.save()) == (list("ABC"), {"xref_rebuilt": False, "page_tree_rebuilt": False})


def test_a_document_may_have_no_pages():
    assert read(Pdf().save()) == ([], {})


@pytest.mark.parametrize(
    ("entries", "frame", "warnings"),
    [
        ("/CropBox [100 50 400 450]", (300, 400, 0), []),
        ("/CropBox [400 450 100 50]", (300, 400, 0), []),
        ("/CropBox [-50 92 700 900]", (612, 700, 0), []),
        ("/Rotate -90", (792, 612, 270), []),
        ("/Rotate 540", (612, 792, 180), []),
        ("/UserUnit 2.5 /Rotate 90", (1980, 1530, 90), []),
        ("/UserUnit 0", (612, 792, 0), []),
        ("/Rotate 45", (612, 792, 0), ["page_rotation_wrong"]),
        ("/CropBox [700 800 900 900]", (612, 792, 0), ["page_box_wrong"]),
        ("/MediaBox [0 0 0 0]", (612, 792, 0), ["page_box_wrong"]),
        ("/MediaBox [0 0] /CropBox [0 0 200 100]", (200, 100, 0), ["page_box_wrong"]),
    ],
)
def test_frame(entries, frame, warnings):
    with pdfcore.open(one_page("", entries=entries)) as doc:
        assert (doc[0].width, doc[0].height, doc[0].rotation) == frame
        assert [warning.code for warning in doc.warnings] == warnings


@pytest.mark.parametrize(
    ("rotation", "box"),
    [(0, (20, 720, 80, 780)), (90, (20, 20, 80, 80)), (180, (520, 20, 580, 80)), (270, (720, 520, 780, 580))],
)
def test_the_lower_left_corner_turns_with_the_page(rotation, box):
    data = one_page("110 60 30 30 re f", entries=f"/CropBox [100 50 400 450] /UserUnit 2 /Rotate {rotation}")
    with pdfcore.open(data) as doc:
        assert tuple(doc[0].rects[0].bbox) == pytest.approx(box)
