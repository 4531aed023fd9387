"""Designed pages: cards, sidebars, navigation bars, key figures, and headings in many looks."""

import pytest
from pdfs import one_page, show
from producers import chromium, each_of, pdflatex, typst, weasyprint
from typeset import PARAGRAPH, body, document, headings, lines, styled

import pdfcore

TEXT = f"<p>{PARAGRAPH} {PARAGRAPH}</p>"
PAGE = "<style>@page { size: A4; margin: 0 } body { margin: 0; padding: 100px 60px; font-size: 12px }</style>"


def at(place, html):
    return f"<div style='position: absolute; left: 60px; width: 670px; font-size: 9px; {place}'>{html}</div>"


def blocks(source):
    return [(block.kind, block.text) for block in pdfcore.convert(source).blocks if block.kind != "figure"]


@each_of(chromium, weasyprint)
def test_cards_are_read_one_by_one_as_headings_and_paragraphs(producer):
    cards = {
        "Safer moorings": "Every chain in the inner basin was lifted, measured and renewed before the winter storms.",
        "Cleaner water": "Two new pumps now take the waste of visiting boats straight to the treatment works.",
        "Fairer dues": "Owners of small boats pay a tenth less than they did, and may pay by the month.",
    }
    style = "display: inline-block; width: 170px; margin: 6px; padding: 14px; border-radius: 12px; background: #def"
    html = "".join(f"<div style='{style}'><h3>{title}</h3><p>{text}</p></div>" for title, text in cards.items())
    expected = [part for title, text in cards.items() for part in (("heading", title), ("paragraph", text))]
    assert blocks(producer(PAGE + TEXT + html + TEXT))[1:-1] == expected


@pytest.mark.needs("chromium")
def test_a_list_on_a_dark_panel_is_a_list():
    style = "width: 250px; padding: 10px; border-radius: 14px; background: navy; color: white"
    html = f"{PAGE}{TEXT}<ul style='{style}; padding-left: 30px'><li>Ladders<li>→ Trays<li>Gloves</ul>"
    assert pdfcore.to_markdown(chromium(html, tagged=False)).endswith("- Ladders\n- → Trays\n- Gloves\n")


@each_of(chromium, weasyprint)
def test_the_furniture_of_a_single_page_is_left_out(producer):
    tabs = ["Overview", "<b>Strategic report</b>", "Governance", "Financial statements", "Other information"]
    bar = at("top: 25px", "".join(f"<span style='margin-right: 30px'>{tab}</span>" for tab in tabs))
    foot = at("top: 1075px", "Whitby Harbour plc | Annual Report 2024 <span style='float: right'>37</span>")
    result = pdfcore.convert(producer(f"{PAGE}{bar}<h1>Our year</h1>{TEXT * 4}{foot}"))
    assert result.text.split() == ["Our", "year", *PARAGRAPH.split() * 8]
    assert {block.kind for block in result.left_out} == {"header", "footer"}


@pytest.mark.parametrize(
    ("line", "y", "is_kept"),
    [
        ("Journal of Harbour Studies 12 (2021) 101-118", 765, False),
        ("Copyright 2024 Whitby Harbour plc. All rights reserved.", 25, False),
        ("Invoice No. 20417", 765, True),
        ("Date: 14 March 2024", 765, True),
        ("Total due 1,480.00", 25, True),
        ("Total 145", 765, True),
        ("Whitby Harbour Ltd | Tel. 01947 602 354 | office@example.org", 25, True),
        ("IBAN GB33 BUKB 2020 1555 5555 55", 25, True),
        ("1. The figures for this year are not yet audited.", 25, True),
        ("Source: Harbour Office", 25, True),
    ],
)
def test_what_a_line_at_the_edge_says_decides(line, y, is_kept):
    page = "".join(body(top) for top in range(700, 100, -70)) + show(line, 72, y, 7)
    assert (line in pdfcore.convert(one_page(page)).text) == is_kept


def test_the_only_line_of_a_page_stays():
    assert pdfcore.to_markdown(one_page(show("Harbour Report 2024", 72, 765, 9))) == "Harbour Report 2024\n"


def test_text_that_starts_at_the_very_edge_stays():
    page = "".join(body(top, 6) for top in range(780, 30, -62))
    assert pdfcore.to_markdown(one_page(page)).count(PARAGRAPH) == 13


def test_a_bar_that_changes_by_chapter_goes_from_a_long_document_but_a_notice_on_one_page_stays():
    def page(chapter, notice=""):
        tabs = "".join(
            show(name, 72 + 110 * index, 772, 7) for index, name in enumerate(["Overview", "Review", "Notes"])
        )
        topics = "".join(show(f"{chapter} {name}", 72 + 90 * at, 760, 6) for at, name in enumerate(["aims", "risks"]))
        return tabs + topics + "".join(body(top) for top in range(700, 200, -70)) + show(notice, 72, 25, 7)

    text = pdfcore.convert(document(*map(page, ["Quay"] * 4 + ["Ferry"] * 3), page("Ferry", "Account Overdue"))).text
    assert text.replace(PARAGRAPH, "").split() == ["Account", "Overdue"]


@each_of(chromium, weasyprint)
def test_key_figures_and_pull_quotes_head_nothing(producer):
    figure = "<div style='display: inline-block; width: 200px'><b style='font-size: 34px'>{}</b><br>{}</div>"
    figures = figure.format("£4.2m", "Dues collected") + figure.format("1,250 boats", "Moored in the year")
    quote = "<p style='font-size: 22px; width: 420px'>“We have never had a busier summer than this one.”</p>"
    assert headings(producer(f"{PAGE}<h1>Our year</h1>{TEXT}{figures}{TEXT}{quote}{TEXT}")) == [(1, "Our year")]


@pytest.mark.needs("chromium")
@pytest.mark.parametrize(
    "style",
    [
        "color: #06a",
        "font-weight: bold; font-size: 10.5px",
        "text-transform: uppercase",
        "font-style: italic",
        "font-family: 'Liberation Serif'; font-size: 14px",
    ],
)
def test_headings_that_differ_from_the_text_in_one_respect(style):
    titles = ["Dredging the channel", "The north pier", "Plans for next year"]
    html = "".join(f'<p style="margin: 20px 0 -6px; {style}">{title}</p>{TEXT}' for title in titles)
    found = headings(chromium(PAGE + TEXT + html, tagged=False))
    assert [text.casefold() for _, text in found] == [title.casefold() for title in titles]


@pytest.mark.needs("pdflatex")
def test_a_run_in_heading_is_parted_from_its_paragraph():
    source = pdflatex(
        rf"\pagestyle{{empty}}\section*{{Works}}{PARAGRAPH}\paragraph{{1.2 Stone and mortar.}}{PARAGRAPH}"
    )
    result = pdfcore.convert(source)
    assert result.markdown == f"# Works\n\n{PARAGRAPH}\n\n## 1.2 Stone and mortar.\n\n{PARAGRAPH}\n"
    start = result.markdown.index("mortar")
    assert [word.text for word in result.locate(start, start + 12)] == ["mortar.", "The"]
    assert result.blocks[2].bbox.x1 < result.locate(start, start + 12)[1].bbox.x0


@pytest.mark.parametrize(
    "lead", ["Note:", "Stone and mortar.", "The wall must be looked at again before every single winter.", "Ann Lee"]
)
def test_other_bold_openings_stay_in_their_paragraph(lead):
    first = styled(("/Bold 10 Tf", lead), " The harbour was rebuilt")
    assert headings(one_page(first + lines(["over three summers by the people of the town."], y=688))) == []


def test_a_title_ranks_above_the_sections_of_the_title_before_it():
    titles = [("TITLE I", 10), ("Section 101. Dues", 13), ("Section 102. Moorings", 13), ("TITLE II", 10)]
    titles.append(("Section 201. Ferries", 13))
    page = "".join(
        show(text, 72, 720 - 100 * index, size, "Bold") + body(702 - 100 * index)
        for index, (text, size) in enumerate(titles)
    )
    assert [level for level, _ in headings(one_page(page))] == [1, 2, 2, 1, 2]


def test_a_deeper_number_ranks_lower_whatever_its_look():
    titles = [("3.2 Dues", 10), ("3.2.1 Small boats", 13), ("3.3 Moorings", 10)]
    page = "".join(
        show(text, 72, 720 - 100 * index, size, "Bold") + body(702 - 100 * index)
        for index, (text, size) in enumerate(titles)
    )
    assert [level for level, _ in headings(one_page(page))] == [1, 2, 1]


COLUMN = [
    "The wall was rebuilt over three",
    "summers by the people of the",
    "town, who carried the stone",
    "down by hand.",
]


def test_headings_that_are_drawn_in_a_row_go_with_their_columns():
    heads = show("The wall", 72, 720, 14, "Bold") + show("The quay", 320, 720, 14, "Bold")
    expected = [("heading", "The wall"), ("paragraph", " ".join(COLUMN)), ("heading", "The quay")]
    assert blocks(one_page(heads + lines(COLUMN, 72, 685) + lines(COLUMN, 320, 685)))[:3] == expected


@pytest.mark.needs("typst")
def test_a_heading_in_the_margin_is_parted_from_the_text_beside_it():
    rows = "".join(f"[*{title}*], [{PARAGRAPH}]," for title in ("What is covered by this policy", "How to claim"))
    source = typst(f"#grid(columns: (80pt, 300pt), gutter: 22pt, {rows})")
    assert pdfcore.convert(source, tables=False).text.split("\n\n") == [
        *("What is covered by this policy", PARAGRAPH, "How to claim", PARAGRAPH)
    ]


CUT = ["The harbour was rebuilt over three summers by the people of the town,"] * 2 + [
    "who carried the stone down from the quarry on carts of their own and"
]
REST = ["laid it by hand at low water, whenever the weather would allow them", "to work."]


def test_a_paragraph_is_joined_over_a_pull_quote():
    quote = lines(["Nobody had asked them to,", "and nobody paid them."], 120, 630, 18)
    markdown = pdfcore.to_markdown(one_page(lines(CUT) + quote + lines(REST, y=560)))
    assert markdown.startswith(" ".join(CUT + REST))
    assert "Nobody had asked them to" in markdown


def test_a_paragraph_is_joined_over_a_stamp_in_the_margin():
    stamp = "q 0 1 -1 0 30 300 cm " + show("Received by the clerk on 3 May", 0, 0, 14) + "Q "
    pages = [body(700) + lines(CUT, y=100) + stamp, lines(REST) + body(600), body(700), body(690)]
    markdown = pdfcore.to_markdown(document(*pages))
    assert " ".join(CUT + REST) in markdown
    assert "Received by the clerk on 3 May" in markdown


@pytest.mark.parametrize(
    ("markers", "font", "expected"),
    [("ff", "Bold", "- f "), ("»»", "F1", "- "), (["A.", "B."], "F1", "- A. "), (["J.", "R."], "F1", "J. ")],
)
def test_markers_that_need_company(markers, font, expected):
    items = [
        styled((f"/{font} 10 Tf", marker), f" Stone came from the {place} quarry.", y=620 - 18 * index)
        for index, (marker, place) in enumerate(zip(markers, ("north", "south"), strict=True))
    ]
    assert f"\n\n{expected}Stone came from the north" in pdfcore.to_markdown(one_page(body(700) + "".join(items)))
