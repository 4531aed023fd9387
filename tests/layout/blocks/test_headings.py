"""Headings and their levels, from size, weight, numbering, the outline and tags."""

from array import array

import pytest
from pdfs import Pdf, literal, one_page, show
from scripts import drawn, unicode_page
from typeset import BODY, body, document, headings, kinds, lines

import pdfcore
from pdfcore._native.content import BLOCKS
from pdfcore.layout.blocks.builders import Column
from pdfcore.layout.blocks.stats import model_body
from pdfcore.layout.lines import Line


def sections(*titles, top=720):
    """Each title is its text, size and font, and has a paragraph under it."""
    return "".join(
        show(text, 72, top - 100 * index, size, font) + body(top - 20 - 100 * index)
        for index, (text, size, font) in enumerate(titles)
    )


def test_six_levels_by_size_and_no_more():
    names = ["One", "Two", "Three", "Four", "Five", "Six", "Seven"]
    data = one_page(sections(*((name, 24 - 2 * index, "F1") for index, name in enumerate(names))))
    assert headings(data) == list(zip([1, 2, 3, 4, 5, 6, 6], names, strict=True))
    assert "\n\n###### Seven\n\n" in pdfcore.to_markdown(data)


def test_weight_makes_a_heading_but_not_of_a_stressed_sentence():
    sentence = "Never go out on the wall when the tide is coming in."
    data = one_page(sections(("Harbour", 16, "F1"), ("Stone", 10, "Bold"), (sentence, 10, "Bold")))
    assert headings(data) == [(1, "Harbour"), (2, "Stone")]
    assert "\n## Stone\n" in pdfcore.to_markdown(data)


@pytest.mark.parametrize(
    ("text", "size", "kind"),
    [
        ("*Twice as much at spring tides", 10, "paragraph"),
        ("as they say.", 14, "paragraph"),
        ("Table: Ships", 10, "caption"),
    ],
)
def test_notes_captions_and_ends_of_sentences_are_no_headings(text, size, kind):
    assert kinds(one_page(sections((text, size, "Bold"))))[0] == (kind, text)


def test_numbers_give_levels_to_one_style():
    titles = ["1 Harbour", "1.1 Stone", "1.1.1 Granite", "2 Town"]
    data = one_page(sections(*((title, 12, "Bold") for title in titles)))
    assert headings(data) == list(zip([1, 2, 3, 1], titles, strict=True))


def test_a_style_keeps_its_level_through_the_document():
    data = document(sections(("Harbour", 18, "F1"), ("Stone", 14, "F1")), sections(("Timber", 14, "F1"), top=600))
    assert headings(data) == [(1, "Harbour"), (2, "Stone"), (2, "Timber")]
    assert pdfcore.open(data)[1].blocks[0].level == 2


@pytest.mark.parametrize(("ratio", "found"), [(1.15, ["Large", "Middling"]), (1.5, ["Large"]), (0, [])])
def test_the_ratio(ratio, found):
    data = one_page(sections(("Large", 18, "F1")) + show("Middling", y=620, size=13) + body(570))
    assert [text for _, text in headings(data, heading_ratio=ratio)] == found


@pytest.mark.parametrize("ratio", [-1, 0.5, float("nan")])
def test_a_ratio_that_means_nothing_is_refused(ratio):
    with pytest.raises(ValueError, match="heading_ratio must be 0, or 1 or more"):
        pdfcore.to_markdown(one_page(""), heading_ratio=ratio)


def test_a_title_page_that_is_mostly_title():
    title = ["Restrictions on the Landing", "of Herring by Foreigners", "in Selected Harbours"]
    data = one_page(lines(title, y=600, size=26) + show("June 1923", y=400, size=12) + show("File 22", y=200))
    assert headings(data) == [(1, " ".join(title))]


def test_the_outline_names_headings_that_look_like_text():
    pdf = Pdf()
    page = pdf.page(sections(("Harbour", 10, "F1"), ("Stone", 10, "F1"), ("Timber", 10, "F1")))
    inner = pdf.add(f"<< /Title {literal('Stone')} /Dest [{page} /XYZ 0 632 0] >>")
    outer = pdf.add(f"<< /Title {literal('1 Harbour')} /Dest [{page} /Fit] /First {inner} >>")
    data = pdf.save(catalog=f"/Outlines << /First {outer} >>")
    assert headings(data) == [(1, "Harbour"), (2, "Stone")]
    assert headings(data, heading_ratio=0) == []


def test_tags_name_headings_and_their_levels():
    pdf = Pdf()
    page = pdf.page(f"/H3 << /MCID 0 >> BDC {show('Stone', y=720, size=10)} EMC {body(700)}")
    data = pdf.save(catalog=f"/StructTreeRoot << /K << /S /H3 /Pg {page} /K 0 >> >>")
    assert headings(data) == [(3, "Stone")]
    assert headings(data, heading_ratio=0) == []


def test_a_label_and_the_title_under_it_are_one_heading():
    opening = show("Chapter 3", y=740, size=16) + show("The Harbour", y=690, size=22) + body(650)
    data = one_page(opening + sections(("3.1 Stone", 14, "F1"), top=560))
    assert headings(data) == [(1, "Chapter 3 The Harbour"), (2, "3.1 Stone")]


@pytest.mark.parametrize(
    ("rules", "found"), [("72 618 m 400 618 l 72 588 m 400 588 l S", ["harbour wall"]), ("72 588 328 30 re S", [])]
)
def test_a_line_between_two_rules_is_a_title_but_one_in_a_box_is_not(rules, found):
    data = one_page(body(700) + show("harbour wall", 76, 600, 10) + body(550) + rules)
    assert [text for _, text in headings(data)] == found


def test_a_large_title_in_a_fixed_pitch_is_not_code():
    data = one_page(sections(("The Harbour", 16, "Mono"), ("Load carts", 10, "Mono")))
    assert [kind for kind, _ in kinds(data)] == ["heading", "paragraph", "code", "paragraph"]


def test_a_style_that_stands_above_few_headings_does_not_push_them_down():
    chapter = sections(("Harbour", 20, "F1"), *[(name, 12, "F1") for name in ("Stone", "Timber", "Iron", "Rope")])
    notes = sections(("Appendix", 20, "F1"), ("Notes", 16, "F1"))
    assert {level for level, text in headings(document(chapter, notes)) if text in ("Stone", "Notes")} == {2}


def test_a_heading_that_often_starts_a_page_is_no_running_header():
    opening = sections(("Examples", 11, "Bold"))
    others = [
        lines([f"{word} was it that the harbour came to be built again, for", *BODY], y=720) for word in ("So", "Thus")
    ]
    assert [text for _, text in headings(document(opening, *others, opening, opening))] == ["Examples"] * 3


@pytest.mark.parametrize(("text", "is_mark"), [("Κανόνες του λιμανιού", False), ("Rules of the harbour", True)])
def test_another_font_marks_a_heading_only_in_the_same_script(text, is_mark):
    with pdfcore.open(unicode_page(body(700) + drawn(text, y=630, size=10) + body(612))) as doc:
        data = doc[0]._read(BLOCKS)
    flow = [entry for item in range(data.segment_count) for entry in (item, -1)]
    column = Column(flow, data.block_lines(flow, Line), 0, False)
    data.measure_lines([(column, column.lines)], 0, "Helvetica", model_body((10, "Helvetica", None, 0), 1.2, 0))
    names, _, rows = data.features("heading", [0, 4, 5])
    assert dict(zip(names, array("f", rows[1]), strict=True))["other_font"] == is_mark
