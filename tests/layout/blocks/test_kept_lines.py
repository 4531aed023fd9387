"""Lines that stand where furniture does, and are text."""

import textwrap

import pytest
from pdfs import show
from producers import chromium, each_of, typst, weasyprint
from typeset import PARAGRAPH, body, document, headings, lines

import pdfcore


def name(index):
    return "".join("bcdfghjklm"[int(digit)] + "a" for digit in f"{index:03}").title()


@pytest.mark.parametrize("count", [6, 15, 100])
@pytest.mark.parametrize("y", [760, 50], ids=["header", "footer"])
@pytest.mark.parametrize(
    ("usual", "own"),
    [
        ("No payment is due", "Account of {name} is overdue: pay {amount}.00 EUR now"),
        ("No payment is due", "{name} has left the club"),
        ("Amount due: 0.00", "Amount due: {amount}.00"),
        ("No payment is due - page {page}", "{name} must pay at once - page {page}"),
    ],
)
def test_a_line_that_occurs_once_stays(count, y, usual, own):
    texts = [
        (own if index % 5 == 3 else usual).format(name=name(index), amount=100 + 37 * index, page=index + 1)
        for index in range(count)
    ]
    markdown = pdfcore.to_markdown(document(*[body(600) + show(text, 72, y, 10) for text in texts]))
    assert [text for text in texts[3::5] if text not in markdown] == []
    assert "No payment" not in markdown


def test_the_heads_of_chapters_outside_the_sample_are_furniture():
    def head(index):
        number = {4: "v ", 5: "vi ", 6: "vii ", 7: "viii "}.get(index, "")
        return show(f"{number}Life of {name(index // 4)}", 72, 760, 9)

    assert "Life of" not in pdfcore.to_markdown(document(*[head(index) + body(700) for index in range(80)]))


def test_the_first_line_of_a_double_spaced_page_is_text():
    texts = textwrap.wrap(f"{PARAGRAPH} " * 3, 70)
    page = "".join(show(text, 72, 740 - 24 * index, 10) for index, text in enumerate(texts))
    assert pdfcore.to_markdown(document(page, page, page)).split() == PARAGRAPH.split() * 9


def test_a_large_running_head_is_a_title_once():
    heads = ["Harbour Trust Annual Report", *["Annual Report"] * 6, "Annual report", "Annual report"]
    data = document(*[lines([head], y=750, size=16) + body(680) for head in heads])
    assert [text for _, text in headings(data)] == heads[:1]


DECKS = [["Findings"] * 4, ["Aims", *["Findings"] * 4, "Next steps"], ["Aims", *["Costs"] * 12, *["Risks"] * 12]]


def assert_titles_lead(data, titles):
    markdown = pdfcore.to_markdown(data)
    for title in set(titles):
        assert 0 <= markdown.find(f"# {title}") < markdown.index(name(titles.index(title)))


@each_of(chromium, weasyprint)
@pytest.mark.parametrize("titles", DECKS, ids=len)
def test_a_title_that_slides_share(producer, titles):
    style = "<style>@page { size: 720pt 405pt; margin: 20pt }"
    style += "h1 { break-before: page; font-size: 28pt; margin: 0 0 1em }</style>"
    slide = '<h1>{}</h1><p style="font-size: 24pt">The pier at {} is worn<br>It needs new planks</p>'
    assert_titles_lead(producer(style + "".join(slide.format(t, name(i)) for i, t in enumerate(titles))), titles)


@pytest.mark.needs("typst")
@pytest.mark.parametrize("titles", DECKS, ids=len)
def test_a_title_that_slides_of_typst_share(titles):
    slides = [
        f"= {title}\n#v(1em)\n- The pier at {name(index)} is worn\n- It needs new planks"
        for index, title in enumerate(titles)
    ]
    source = '#set page(paper: "presentation-16-9", margin: 30pt)\n#set text(20pt)\n' + "\n#pagebreak()\n".join(slides)
    assert_titles_lead(typst(source), titles)
