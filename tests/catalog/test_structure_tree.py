import pytest
from pdfs import Pdf, show, stream

import pdfcore


def tagged(pdf, kids, entries="", **options):
    return pdfcore.open(pdf.save(catalog=f"/StructTreeRoot << /K {kids} {entries} >>"), **options)


def test_elements_join_spans_in_logical_order():
    pdf = Pdf()
    first = pdf.page(f"/P << /MCID 0 >> BDC {show('Body', y=600)} EMC /H << /MCID 1 >> BDC {show('Heading')} EMC")
    second = pdf.page(f"/P << /MCID 0 >> BDC {show('goes on')} EMC")
    kids = f"[<< /S /Title1 /K 1 >> << /S /P /K [0 << /Type /MCR /Pg {second} /MCID 0 >> << /Obj {first} >>] >>]"
    doc = tagged(pdf, f"<< /S /Document /Pg {first} /K {kids} >>", "/RoleMap << /Title1 /Head /Head /H1 /H1 /P >>")
    text = {(page.page_number, span.mcid): span.text for page in doc.pages for span in page.spans}
    joined = [(element.role, text[element.page_number, element.mcid]) for element in doc.structure]
    assert joined == [("H1", "Heading"), ("P", "Body"), ("P", "goes on")]


def test_alt_reaches_the_content_inside_a_figure():
    pdf = Pdf()
    figure = f"<< /S /Figure /Alt (A chart) /Pg {pdf.page()} /K [3 << /S /Span /K 4 >>] >>"
    assert tagged(pdf, figure).structure == [(0, 3, "Figure", "A chart"), (0, 4, "Span", "A chart")]


def test_the_tree_of_a_table():
    pdf = Pdf()
    cells = "<< /S /TH /K 0 /A [<< /O /Table /ColSpan 2 >> 0] >> << /S /TD /C /tall /Lang (de) /K [1 2] >>"
    absurd = "<< /S /TD /A << /RowSpan 99999999999 /ColSpan -1 >> >>"
    table = f"<< /S /Table /Pg {pdf.page()} /K [<< /S /TR /K [{cells}] >> << /S /TR /K {absurd} >>] >>"
    nodes = tagged(pdf, table, "/ClassMap << /tall << /RowSpan 3 >> >>").structure_tree
    assert [(*node[:4], node.row_span, node.col_span) for node in nodes] == [
        ("Table", None, 0, (), 1, 1),
        ("TR", 0, 1, (), 1, 1),
        ("TH", 1, 2, ((0, 0),), 1, 2),
        ("TD", 1, 2, ((0, 1), (0, 2)), 3, 1),
        ("TR", 0, 1, (), 1, 1),
        ("TD", 4, 2, (), 16384, 1),
    ]
    assert nodes[3].language == "de"


def test_cycles_in_the_tree_and_in_the_role_map():
    pdf = Pdf()
    loop = pdf.add("")
    pdf.put(loop, f"<< /S /A /Pg {pdf.page()} /K [{loop} 5 {loop}] >>")
    assert tagged(pdf, loop, "/RoleMap << /A /B /B /A >>").structure == [(0, 5, "B", None)]


def test_a_deep_tree_whose_every_element_is_named_twice():
    pdf = Pdf()
    page, element = pdf.page(), "0"
    for _ in range(2000):
        element = pdf.add(f"<< /S /Div /Pg {page} /K [{element} {element}] >>")
    assert [node.depth for node in tagged(pdf, element).structure_tree] == list(range(2000))


def test_too_many_parts_are_refused():
    pdf = Pdf()
    doc = tagged(pdf, f"<< /S /P /Pg {pdf.page()} /K [{'0 ' * 5000}] >>", limits=pdfcore.Limits(max_objects=1000))
    with pytest.raises(pdfcore.LimitError, match="max_objects"):
        _ = doc.structure


def test_the_timeout_stops_a_walk():
    pdf = Pdf()
    attributes = pdf.add(f"[{'<< /O /Table >> ' * 20_000}]")
    cells = f"<< /S /TD /A {attributes} >> " * 20_000
    doc = tagged(pdf, f"<< /S /TR /Pg {pdf.page()} /K [{cells}] >>", limits=pdfcore.Limits(0.2, max_objects=1 << 30))
    with pytest.raises(pdfcore.LimitError, match="timeout"):
        _ = doc.structure


@pytest.mark.parametrize(
    ("mapping", "role"),
    [
        ("/section [/H1 STANDARD]", "H1"),
        ("/section /H2", "H2"),
        ("/section [/P OWN] /P [/H3 STANDARD]", "H3"),
        ("/section [/section OWN]", "section"),
    ],
    ids=["to a namespace", "to the default", "through a standard name", "cycle"],
)
def test_a_namespace_maps_its_own_roles(mapping, role):
    pdf = Pdf()
    page = pdf.page(f"/X << /MCID 0 >> BDC {show('Methods')} EMC")
    standard, own = pdf.add("<< /NS (http://iso.org/pdf2/ssn) >>"), pdf.add(None)
    mapping = mapping.replace("STANDARD", standard).replace("OWN", own)
    pdf.put(own, f"<< /NS (https://example.org/ns) /RoleMapNS << {mapping} >> >>")
    doc = tagged(pdf, f"<< /S /section /NS {own} /Pg {page} /K 0 >>")
    assert [element.role for element in doc.structure] == [role]


def test_a_form_numbers_its_content_apart_from_the_page():
    pdf = Pdf()
    body = f"/P << /MCID 0 >> BDC {show('Body', y=600)} EMC"
    form = pdf.add(stream(body, "/Subtype /Form /BBox [0 0 612 792] /StructParents 1"))
    page = pdf.page(f"/H1 << /MCID 0 >> BDC {show('Methods')} EMC /X Do", resources=f"/XObject << /X {form} >>")
    doc = tagged(pdf, f"[<< /S /H1 /Pg {page} /K 0 >> << /S /P /K << /Pg {page} /Stm {form} /MCID 0 >> >>]")
    roles = {element.mcid: element.role for element in doc.structure}
    assert [(roles[span.mcid], span.text) for span in doc[0].spans] == [("H1", "Methods"), ("P", "Body")]


def test_texts_of_every_kind():
    pdf = Pdf()
    texts = f"/Alt <FEFFD83DDE00> /ActualText {pdf.add(stream('from a stream'))} /Lang /de"
    [node] = tagged(pdf, f"<< /S /Caf#C3#A9 /Pg {pdf.page()} {texts} >>").structure_tree
    assert (node.role, node.alt, node.actual_text, node.language) == ("Café", "😀", "from a stream", "de")


def test_one_string_counts_for_each_element_that_has_it():
    pdf = Pdf()
    pdf.page()
    elements = f"<< /S /P /Alt {pdf.add('(' + 'a' * 10_000 + ')')} >> " * 200
    with pytest.raises(pdfcore.LimitError, match="max_decoded_bytes"):
        _ = tagged(pdf, f"[{elements}]", limits=pdfcore.Limits(max_decoded_bytes=1 << 20)).structure


def test_a_kid_that_is_missing_or_repeated_gives_a_warning():
    pdf = Pdf()
    kid = pdf.add(f"<< /S /P /Pg {pdf.page()} /K 0 >>")
    doc = tagged(pdf, f"[null {kid} (text) {kid}]")
    assert doc.structure == [(0, 0, "P", None)]
    assert [(warning.code, warning.lost) for warning in doc.warnings] == [
        ("bad_structure", True),
        ("repeated_object", False),
    ]


def test_the_objects_of_a_large_tree_need_not_fit_in_memory_together():
    pdf = Pdf()
    page = pdf.page()
    kids = " ".join(pdf.add(f"<< /S /P /Pg {page} /K {n} /Unused [{'0 ' * 200}] >>") for n in range(4000))
    doc = tagged(pdf, f"[{kids}]", limits=pdfcore.Limits(max_memory=8 << 20))
    assert [element.mcid for element in doc.structure] == list(range(4000))


def test_blocks_get_only_their_roles_and_the_ends_of_a_long_table():
    pdf = Pdf()
    rows = "<< /S /TR /K << /S /Note /K 1 >> >> " * 3
    kids = f"[<< /S /P /K 0 >> << /S /Table /K [<< /S /Caption /K << /S /Span /K 2 >> >> {rows}] >>]"
    doc = tagged(pdf, f"<< /S /Document /Pg {pdf.page()} /K {kids} >>")
    assert [node[:2] for node in doc._reader.structure_nodes(3)] == [("Caption", None), ("Span", 0), ("Note", None)]
    assert len(doc.structure_tree) == 11


@pytest.mark.parametrize(("role", "expected"), [("Table", [("Table", None), ("TR", 0)]), ("Sect", [])])
def test_the_walk_for_blocks_tells_whether_tables_need_another(role, expected):
    pdf = Pdf()
    kids = f"[<< /S /P /K 0 >> << /S /{role} /K << /S /TR /K 1 >> >>]"
    reader = tagged(pdf, f"<< /S /Document /Pg {pdf.page()} /K {kids} >>")._reader
    assert reader.may_have_table_tags()
    assert reader.structure_nodes(3) == []
    assert reader.may_have_table_tags() == bool(expected)
    assert [node[:2] for node in reader.table_nodes()] == expected
