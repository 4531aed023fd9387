"""What a page's text is taken for: paragraphs, lists, code, notes, figures and furniture, and their order."""

import pytest
from hard_inputs import scattered
from pdfs import Pdf, one_page, show
from scans import add_image
from scripts import drawn, unicode_page
from typeset import BODY, PARAGRAPH, body, document, grid, kinds, lines, parsed, styled

import pdfcore
from pdfcore._native.content import BLOCKS
from pdfcore.blocks import Block
from pdfcore.layout.blocks.assembly import group_page, make_blocks
from pdfcore.layout.blocks.page_layout import lay_out
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.stats import document_stats
from pdfcore.layout.blocks.tags import Tags
from pdfcore.limits import NO_DEADLINE, Deadline

LEFT = ["The harbour was rebuilt over three summers", "by the people of the town, who carried all of"]
LEFT += ["the stone down from the quarry on carts and", "laid it by hand at low water, whenever the"]
RIGHT = ["weather would allow them to work. Nobody", "was paid for it, and no list of their names has"]
RIGHT += ["come down to us from those three summers", "of labour."]


def with_picture(content, box="200 0 0 100 72 500"):
    pdf = Pdf()
    pdf.page(f"q {box} cm /Im Do Q\n{content}", resources=add_image(pdf, 2, 2, bytes(4)))
    return pdf.save()


def test_each_field_of_a_block_is_in_its_place():
    """Blocks are made from bare tuples for speed, and nothing else checks their length or order."""
    data = one_page(show("Title", y=740, size=20) + body(700) + styled("1. ", ("/Bold 10 Tf", "One"), " item", y=630))
    title, _, item = pdfcore.open(data)[0].blocks
    assert len(title) == len(item) == len(Block._fields)
    assert title == Block("heading", "Title", page_number=0, bbox=title.bbox, level=1)
    assert item == Block("list_item", "One item", bbox=item.bbox, level=1, runs=item.runs, marker="1.")
    assert [(run.text, run.bold) for run in item.runs] == [("One", True), (" item", False)]
    assert item.bbox.x0 == 72


def test_space_or_an_indent_parts_paragraphs():
    indented = show(BODY[0], 90, 652, 10) + lines(BODY[1:], y=640)
    assert kinds(one_page(body(700) + indented + body(580))) == [("paragraph", PARAGRAPH)] * 3


def test_the_lines_of_an_address_stay_lines():
    address = ["Harbour Office", "Quay Street 4", "Whitby"]
    assert kinds(one_page(body(700) + lines(address, y=630)))[1] == ("paragraph", "\n".join(address))


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("recon-", "struction", "reconstruction"),
        ("well-", "known", "well-known"),
        ("Anglo-", "Saxon", "Anglo-Saxon"),
        ("1914-", "1918", "1914-1918"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("sea-", "wall", "sea-wall"),  # as the page spells it elsewhere
        ("stone -", "granite", "stone - granite"),
        ("https://example.org/", "a/b.html", "https://example.org/a/b.html"),
    ],
)
def test_only_the_hyphen_of_a_divided_word_is_removed(end, start, joined):
    first, second = "The sea-wall of the harbour is what they all call the", "of the town and of the country around it."
    assert kinds(one_page(lines([f"{first} {end}", f"{start} {second}"]))) == [
        ("paragraph", f"{first} {joined} {second}")
    ]


def test_a_paragraph_goes_on_in_the_next_column_under_a_spanning_title():
    title = show("A title that reaches over both of the columns", 72, 740, 20)
    result = pdfcore.convert(one_page(lines(RIGHT, 320) + lines(LEFT) + title))
    assert result.markdown == f"# A title that reaches over both of the columns\n\n{' '.join(LEFT + RIGHT)}\n"
    assert [block.continuation for block in result.blocks] == [None, None, "space"]
    assert (result.pages_with_columns, result.pages_with_tables, result.is_complex_layout) == ([0], [], True)


def test_a_divided_word_is_joined_over_pages_and_their_furniture():
    data = document(
        lines([*LEFT[:3], "laid it by hand at low water, when the wea-"]) + show("1", 300, 40, 10),
        lines(["ther would allow them to work on it. Nobody", *RIGHT[1:]]) + show("2", 300, 40, 10),
    )
    result = pdfcore.convert(data)
    assert "when the weather would allow" in result.markdown
    assert result.text + "\n" == result.markdown
    assert pdfcore.open(data)[1].blocks[0].continuation == "hyphen"
    assert "wea-\n\n---\n\nther" in pdfcore.to_markdown(data, page_separators=True)


def test_a_sidebar_is_not_mixed_into_the_text():
    aside = ["Tides in summer", "High water at noon", "Low water at six"]
    assert [text.split() for _, text in kinds(one_page(body(700) + body(640) + lines(aside, 470, 690)))] == [
        PARAGRAPH.split(),
        PARAGRAPH.split(),
        " ".join(aside).split(),
    ]


def test_footnotes_follow_the_text_of_all_columns():
    left = lines(LEFT) + show("1 From the parish book.", 72, 645, 8)
    right = lines(RIGHT, 320) + show("2 So the vicar says.", 320, 645, 8)
    assert kinds(one_page(left + right))[1:] == [
        ("paragraph", " ".join(RIGHT)),
        ("footnote", "1 From the parish book."),
        ("footnote", "2 So the vicar says."),
    ]


def test_the_rest_of_a_footnote_from_the_page_before_does_not_cut_the_text():
    notes = lines(["and was sold with the library.", "7 From the parish book."], y=640, size=8)
    result = pdfcore.convert(one_page(lines(LEFT) + notes + lines(RIGHT, 320)))
    assert [block.kind for block in result.blocks] == ["paragraph", "paragraph", "footnote", "footnote"]
    assert result.markdown.startswith(" ".join(LEFT + RIGHT))


def test_right_to_left_columns_and_list_items():
    texts = [f"{name} שורה של טקסט רץ" for name in ("ימין", "שמאל")]
    content = "".join(drawn(texts[side][::-1], x, 700 - 14 * i) for side, x in ((1, 72), (0, 320)) for i in range(5))
    result = pdfcore.convert(unicode_page(content))
    assert result.markdown.split() == (f"{texts[0]} " * 5 + f"{texts[1]} " * 5).split()
    assert {block.alignment for block in result.blocks} <= {"right", "justify"}
    first, second = result.locate(0, len("ימין שורה"))
    assert (first.text, second.text) == ("ימין", "שורה")
    assert first.bbox.x0 > second.bbox.x1 > 320
    items = pdfcore.to_markdown(unicode_page(drawn("• אחת"[::-1], 400, 700) + drawn("• שתי"[::-1], 400, 686)))
    assert items == "- אחת\n- שתי\n"


@pytest.mark.parametrize("turn", ["0 1 -1 0 800 0", "-1 0 0 -1 612 792", "0 -1 1 0 -200 700"])
def test_a_turned_page_reads_as_an_upright_one(turn):
    content = show("Title", y=740, size=20) + body(700) + lines(["• one", "• two"], y=630)
    assert pdfcore.to_markdown(one_page(f"{turn} cm {content}")) == f"# Title\n\n{PARAGRAPH}\n\n- one\n- two\n"


def test_nested_lists():
    items = [("1. Stone", 72), ("• granite", 90), ("(a) grey", 108), ("• slate", 90), ("2. Timber", 72)]
    data = one_page(body(700) + "".join(show(text, x, 630 - 12 * i, 10) for i, (text, x) in enumerate(items)))
    result = pdfcore.convert(data)
    assert [(block.level, block.marker) for block in result.blocks[1:]] == [
        (1, "1."),
        (2, "•"),
        (3, "(a)"),
        (2, "•"),
        (1, "2."),
    ]
    assert result.markdown.endswith("\n\n1. Stone\n   - granite\n     - (a) grey\n   - slate\n2. Timber\n")


def placed(*texts, y=700):
    """Each line is its text and its x, and may name a font. An empty text leaves a line blank."""
    return "".join(show(text, x, y - 12 * index, 10, *font) for index, (text, x, *font) in enumerate(texts) if text)


def test_text_and_code_under_an_item_stay_in_it():
    texts = [("1. Stone", 72), ("", 0), ("It is carried down.", 86), ("", 0), ("load(cart)", 100, "Mono"), ("", 0)]
    data = one_page(placed(*texts, ("2. Timber", 72), ("", 0), ("An indented last word.", 90)) + body(560))
    result = pdfcore.convert(data)
    first, second = parsed(result.markdown).findall("ol/li")
    assert [(node.tag, node.text_content().strip()) for node in first] == [
        ("p", "Stone"),
        ("p", "It is carried down."),
        ("pre", "load(cart)"),
    ]
    assert second.text_content().strip() == "Timber"
    start = result.markdown.index("carried down")
    assert [word.text for word in result.locate(start, start + 7)] == ["carried"]


@pytest.mark.parametrize(
    ("items", "levels"),
    [
        ([("• Stone", 72), ("- granite", 79), ("• Timber", 72)], [1, 2, 1]),
        ([("7. Stone", 72), ("8. Iron", 90)], [1, 1]),
    ],
    ids=["another bullet needs little indent", "the next number is a sibling"],
)
def test_markers_settle_what_indents_leave_open(items, levels):
    assert [block.level for block in pdfcore.convert(one_page(body(760) + placed(*items))).blocks[1:]] == levels


@pytest.mark.parametrize("last", [[], [("• slate", 90)]], ids=["before the inner list", "inside it"])
def test_a_list_keeps_its_depth_over_a_page_break(last):
    first = body(700) + placed(("1. Stone", 72), *last, y=640)
    data = document(first, placed(("• granite", 90), ("2. Timber", 72), y=600))
    assert pdfcore.to_markdown(data).endswith("\n   - granite\n2. Timber\n")
    assert [block.level for block in pdfcore.open(data)[1].blocks] == [2, 1]


def test_the_entries_of_an_index_stay_apart():
    data = one_page(body(760) + placed(("anchors, 3, 17", 72), ("buoys, 4, 8,", 72), ("21, 30", 90), ("cables, 9", 72)))
    assert [text for _, text in kinds(data)[1:]] == ["anchors, 3, 17", "buoys, 4, 8, 21, 30", "cables, 9"]


def test_the_entries_of_a_table_of_contents_stay_apart():
    entries = [f"{name} {'. ' * 50}{page}" for name, page in [("docks", 3), ("docks", 5), ("docks", 8)]]
    assert kinds(one_page(lines(entries))) == [("paragraph", entry) for entry in entries]


def test_a_long_tagged_table_keeps_its_caption_and_its_whole_tree():
    pdf = Pdf()
    page = pdf.page(f"/Caption << /MCID 0 >> BDC {show('Ships by port', y=720, size=10)} EMC {body(600)}")
    table = f"<< /S /Table /Pg {page} /K [<< /S /Caption /K 0 >> {'<< /S /TR >> ' * 40}] >>"
    doc = pdfcore.open(pdf.save(catalog=f"/StructTreeRoot << /K {table} >>"))
    assert doc[0].blocks[0].kind == "caption"
    assert [node.role for node in doc.structure_tree] == ["Table", "Caption", *["TR"] * 40]


def test_short_centred_lines_stay_lines():
    data = one_page(body(760) + placed(("Ann Lee", 212), ("Harbour Office of Whitby", 175)))
    assert kinds(data)[1] == ("paragraph", "Ann Lee\nHarbour Office of Whitby")


def test_a_lead_in_of_small_capitals_belongs_to_its_paragraph():
    lead = "FOR MORE ON THE HARBOUR AND ON ITS WALL, WRITE TO THE CLERK:"
    data = one_page(styled(("/Bold 8 Tf", lead), " Ann", y=712) + lines(["Lee, at the office."]) + body(650))
    assert kinds(data)[0] == ("paragraph", f"{lead} Ann Lee, at the office.")


def test_small_print_with_no_mark_does_not_cut_a_sentence():
    notice = show("Copies may be made for use in schools.", 72, 640, 8)
    data = document(lines(BODY[:3]) + notice, lines(BODY[3:], y=690) + body(650))
    assert pdfcore.to_markdown(data).startswith(f"{PARAGRAPH}\n\nCopies may be made")


def test_a_stop_in_another_font_is_not_stressed():
    data = one_page(styled(("/Mono 10 Tf", "width"), ("/Bold 10 Tf", ":"), " how wide the wall is to be built."))
    assert pdfcore.to_markdown(data) == "`width`: how wide the wall is to be built.\n"


def test_a_number_that_a_sentence_wraps_to_starts_no_list():
    text = [BODY[0], "who carried the stone down from the quarry on carts from the year of", "12. Then they stopped."]
    assert kinds(one_page(lines(text))) == [("paragraph", " ".join(text))]


def test_code_keeps_its_indentation_and_blank_lines():
    listing = [("def area(r):", 72, 630), ("x = r * r", 96, 618), ("return x  # ```", 96, 594)]
    data = one_page(body(700) + "".join(show(text, x, y, 10, "Mono") for text, x, y in listing))
    assert pdfcore.to_markdown(data).endswith("\n\n````\ndef area(r):\n    x = r * r\n\n    return x  # ```\n````\n")


def test_a_typewritten_page_is_not_code():
    assert kinds(one_page(lines(BODY, font="Mono"))) == [("paragraph", PARAGRAPH)]


def test_alignment():
    wide = lines(["m" * 56] * 3 + ["m."], y=700)  # from 72 to 538.5
    content = wide + show("mmmm", 288.6, 620, 10) + show("mmmm", 505.2, 590, 10) + show("mmmm", 72, 560, 10)
    blocks = pdfcore.open(one_page(content))[0].blocks
    assert [block.alignment for block in blocks] == ["justify", "center", "right", "left"]


@pytest.mark.parametrize("label", ["Figure 1:", "Fig. 2.3", "Figure 8.7a–c"])
def test_a_figure_with_its_label_and_caption(label):
    caption = f"{label} The quay"
    data = with_picture(body(700) + show("north", 100, 550, 8) + show(caption, 72, 485, 9) + body(450))
    assert kinds(data)[1:3] == [("figure", "north"), ("caption", caption)]
    assert f"\n\n<!-- figure -->\n\nnorth\n\n{caption}\n\n" in pdfcore.to_markdown(data)
    assert pdfcore.to_markdown(data, figures=False) == f"{PARAGRAPH}\n\nnorth\n\n{caption}\n\n{PARAGRAPH}\n"


def test_a_paragraph_goes_on_below_a_figure_and_the_credit_of_its_caption():
    caption = show("Figure 1: The quay.", 72, 485, 8) + show("Drawn by the vicar", 100, 475.4, 8)
    markdown = pdfcore.to_markdown(with_picture(lines(LEFT, y=660) + caption + lines(RIGHT, y=450)))
    assert markdown.startswith(" ".join(LEFT + RIGHT) + "\n\n<!-- figure -->\n\nFigure 1")


def test_tables_and_their_switch():
    data = one_page(body(700) + grid([["Port", "Ships"], ["Hull", "12"], ["A|B", "7"]]) + body(500))
    table = "| Port | Ships |\n| --- | --- |\n| Hull | 12 |\n| A\\|B | 7 |"
    result = pdfcore.convert(data)
    assert (result.markdown, result.pages_with_tables) == (f"{PARAGRAPH}\n\n{table}\n\n{PARAGRAPH}\n", [0])
    plain = pdfcore.convert(data, tables=False)
    assert {block.kind for block in plain.blocks} == {"paragraph"}
    assert sorted(plain.text.split()) == sorted(result.text.split())


def test_a_table_with_a_span_is_html():
    data = one_page(grid([["Port", "Ships <b>", None], ["Hull", "12", "3"], ["Leith", "7", "4"]]))
    assert ' colspan="2">Ships &lt;b&gt;</t' in pdfcore.to_markdown(data)


def book(header, count=6, y=750):
    return document(*(show(header(n), 72, y, 9) + body(y - 50) + show(f"{n + 11}", 300, 40, 9) for n in range(count)))


@pytest.mark.parametrize("y", [770, 660])
def test_furniture_is_found_wherever_it_repeats(y):
    data = book(lambda n: ["A History of Whitby", "The Harbour"][n % 2], y=y)
    assert pdfcore.to_markdown(data) == "\n\n".join([PARAGRAPH] * 6) + "\n"
    assert kinds(data, pages=[3]) == [("header", "The Harbour"), ("paragraph", PARAGRAPH), ("footer", "14")]
    assert pdfcore.to_markdown(data, pages=[3], furniture=True) == f"The Harbour\n\n{PARAGRAPH}\n\n14\n"


def test_a_line_in_the_margin_that_does_not_repeat_is_text():
    names = ["Anchors", "Buoys", "Cables", "Docks", "Eels", "Ferries"]
    markdown = pdfcore.to_markdown(book(names.__getitem__, y=775))
    assert [name for name in names if name in markdown] == names


@pytest.mark.parametrize("title", ["Table {}. Ships by port", "The {} {} of the harbour"])
def test_a_title_whose_number_goes_up_with_the_page_is_text(title):
    titles = [
        title.format(n + 1, name) for n, name in enumerate(["piers", "docks", "lights", "slips", "bars", "quays"])
    ]
    markdown = pdfcore.to_markdown(book(titles.__getitem__))
    assert [title for title in titles if title in markdown] == titles


@pytest.mark.parametrize(
    ("marks", "full"),
    [((1, 3, 5), body(200) + lines(BODY[:3] * 3, y=163)), ((2, 4, 5), body(600))],
    ids=["other pages have text there", "the numbers fall out of step"],
)
def test_footnotes_that_look_alike_are_no_running_footer(marks, full):
    noted = [body(700 - 20 * mark) + show(f"{mark} Ibid., p. {7 * mark}.", 72, 70, 8) for mark in marks]
    result = pdfcore.convert(document(noted[0], full, noted[1], full, noted[2]))
    assert [block.kind for block in result.blocks if "Ibid" in block.text] == ["footnote"] * 3


def test_the_letterhead_of_a_single_page_is_text_but_its_number_is_not():
    page = show("Harbour Office", 72, 760, 9) + show("1042", 500, 760, 9) + body(700) + show("1", 300, 40, 9)
    assert pdfcore.to_markdown(one_page(page)) == f"Harbour Office 1042\n\n{PARAGRAPH}\n"
    assert pdfcore.to_markdown(document(page, page)) == f"{PARAGRAPH}\n\n{PARAGRAPH}\n"


def furniture(data):
    return [text for kind, text in kinds(data) if kind in ("header", "footer")]


@pytest.mark.parametrize("count", [2, 6, 30])
@pytest.mark.parametrize("y", [770, 720, 120, 40])
@pytest.mark.parametrize(
    "line",
    [
        lambda n: f"Invoice no. {4711 + 37 * n}",
        lambda n: f"Invoice no. {11 + n}",
        lambda n: f"Invoice no. {11 + (n + 1) // 2}",
        lambda n: f"Invoice {4711 + n}",
        lambda n: f"Account {881234 + 977 * (n // 2 if n > 1 else n)}",
        lambda n: f"Total due: {310 + 91 * n}.50 EUR",
        lambda n: f"Total due: {10 + 3 * n}.50 EUR",
        lambda n: f"{250 + 17 * n}",
    ],
)
def test_a_line_whose_numbers_do_not_count_pages_is_text(line, y, count):
    data = document(*(body(600) + show(line(n), 72, y, 10) for n in range(count)))
    assert furniture(data) == []


@pytest.mark.parametrize("count", [6, 30])
@pytest.mark.parametrize(
    "line",
    [
        lambda n: f"Page {n + 3} of 99",
        lambda n: f"Statement, page {[1, 2, 1, 1, 2, 3][n % 6]} of {[2, 2, 1, 3, 3, 3][n % 6]}",
        lambda n: f"WHITBY-{4711 + n:06}",
        lambda n: f"Harbour Review {n + 41}",
        lambda n: f"Chapter {n // 3 + 1}",
        lambda n: f"{n // 3 + 1}-{n % 3 + 1}",
        lambda n: f"{n + 4711}",
        lambda n: " ".join(f"{n + 8}"),
        lambda n: f"Job 2500 Frame {n + 1:05} Format {4725 if n == 1 else 4702}",
    ],
)
def test_a_line_whose_numbers_count_pages_or_chapters_is_furniture(line, count):
    data = document(*(body(600) + show(line(n), 72, 40, 9) for n in range(count)))
    assert furniture(data) == [line(n) for n in range(count)]


@pytest.mark.parametrize(("amount", "y"), [("1250", 120), ("1250", 50), ("25", 120), ("0", 50), ("12/2024", 50)])
def test_a_lone_number_that_fits_no_page_is_text(amount, y):
    page = body(600) + show("Amount paid", 72, y + 30, 10) + show(amount, 72, y, 10)
    assert furniture(one_page(page)) == furniture(document(body(600), page, body(600))) == []


@pytest.mark.parametrize("title", ["{number} The {name}", "Exercise {number}"])
def test_titles_that_keep_step_with_numbered_pages_are_text(title):
    names = ["piers", "docks", "lights", "slips", "bars", "quays"]
    data = book(lambda n: title.format(number=n + 1, name=names[n]))
    assert furniture(data) == [f"{n + 11}" for n in range(6)]


@pytest.mark.parametrize("count", [6, 30])
def test_a_title_in_the_place_of_an_unchanging_header_is_text(count):
    data = book(lambda n: "Notice to mariners" if n == 4 else "The Harbour", count)
    assert pdfcore.to_markdown(data).replace(PARAGRAPH, "").strip() == "Notice to mariners"


@pytest.mark.parametrize("matrix", ["0 1 -1 0 30 300", "0 -1 1 0 580 500"])
def test_a_turned_line_that_repeats_in_a_side_margin_is_furniture(matrix):
    def pages(texts):
        return document(*(body(600) + f"BT /F1 9 Tf {matrix} Tm ({text}) Tj ET" for text in texts))

    assert furniture(pages(["Harbour Review"] * 4)) == ["Harbour Review"] * 4
    assert furniture(pages(["Anchors", "Buoys", "Cables", "Docks"])) == []


def test_a_number_that_is_often_one_but_never_steps_is_no_page_number():
    assert furniture(document(*(show(f"Gamma {n}.0", 72, 750, 9) + body(700) for n in (1, 5, 1)))) == []


def test_a_large_heading_does_not_reach_over_the_gutter():
    left = [*LEFT, *LEFT]
    content = ""
    for index, text in enumerate(left):
        y = 700 - 12 * index - (30 if index > 3 else 0)
        content += show(text, 72, y, 10) + show(RIGHT[index % 3], 285, y, 10)
        if index == 3:  # it ends 14 points short of the next column
            content += show("General harbour notices", 78.9, y - 24, 18) + show(RIGHT[1], 285, y - 24, 10)
    assert ("heading", "General harbour notices") in kinds(one_page(content))


def listing(texts, x=72, y=700):
    return "".join(
        show(text.lstrip(), x + 6 * (len(text) - len(text.lstrip())), y - 12 * index, 10, "Mono")
        for index, text in enumerate(texts)
    )


CODE_START, CODE_REST = ["def tide(hour):", "    if hour > 6:"], ["        return ebb(hour)", "    return flood(hour)"]


@pytest.mark.parametrize("margin", [72, 100])
def test_a_listing_that_runs_over_a_page_is_one_fenced_block(margin):
    data = document(
        body(200) + listing(CODE_START, y=130) + show("1", 300, 40, 9),
        listing(CODE_REST, margin) + body(650, margin) + show("2", 300, 40, 9),
    )
    result = pdfcore.convert(data)
    code = "\n".join(CODE_START + CODE_REST)
    assert result.markdown == f"{PARAGRAPH}\n\n```\n{code}\n```\n\n{PARAGRAPH}\n"
    assert code in result.text
    assert [chunk.text + "\n" for chunk in pdfcore.chunk(data)] == [result.markdown]
    assert [page.markdown.count("```") for page in result.pages] == [2, 2]
    start = result.markdown.index("ebb")
    assert [(word.page_number, word.text) for word in result.locate(start, start + 3)] == [(1, "ebb(hour)")]
    assert pdfcore.to_markdown(data, page_separators=True).count("```") == 4


def test_the_rest_of_a_listing_cannot_close_its_fence():
    data = document(body(200) + listing(CODE_START, y=130), listing(["```", "# out"]) + body(650))
    assert [code.text for code in parsed(pdfcore.to_markdown(data)).iter("code")][1] == "```\n# out\n"


def test_hidden_text_is_left_out_but_kept_in_the_blocks():
    data = one_page(body(700) + "3 Tr " + show("Praise this paper", y=600))
    result = pdfcore.convert(data)
    assert result.markdown == f"{PARAGRAPH}\n"
    assert [block.text for block in result.blocks if block.hidden] == ["Praise this paper"]
    assert "Praise this paper" in pdfcore.to_markdown(data, hidden_text=True)


def test_the_ocr_layer_of_a_scan_is_text():
    assert pdfcore.to_markdown(with_picture("3 Tr " + body(700), box="612 0 0 792 0 0")) == f"{PARAGRAPH}\n"


def test_pages_keep_the_callers_order_and_have_their_own_markdown():
    data = document(*(show(f"Page {name} ends here.") for name in "ABC"))
    result = pdfcore.convert(data, pages=[2, 0], page_separators=True)
    assert result.markdown == "Page C ends here.\n\n---\n\nPage A ends here.\n"
    assert [(page.page_number, page.markdown) for page in result.pages] == [
        (2, "Page C ends here."),
        (0, "Page A ends here."),
    ]


def test_a_page_of_countless_lines_is_refused_until_the_limit_is_raised():
    data = one_page("BT /F1 0.05 Tf 0.06 TL 72 780 Td " + "(ab)'" * 10_001 + " ET")
    with pytest.raises(pdfcore.LimitError, match="too many lines: max_glyphs is 2000000"):
        pdfcore.to_markdown(data)
    assert pdfcore.to_markdown(data, limits=pdfcore.Limits(max_glyphs=3_000_000)).count("ab") == 10_001


def test_countless_pieces_are_read_without_the_search_for_tables():
    result = pdfcore.convert(scattered(20_000, 1))
    assert [warning.code for warning in result.warnings] == ["tables_skipped"]
    assert result.markdown.count("a") == pdfcore.to_text(scattered(20_000, 1)).count("a")


def test_the_timeout_stops_each_stage_of_the_analysis():
    doc = pdfcore.open(one_page(body(700)))
    data, tags, over = doc[0]._read(BLOCKS), Tags({}, {}), Deadline(0)
    layout = lay_out(data, doc._reader, tags, BlockSettings(tables=None), NO_DEADLINE)
    stats = document_stats([layout], 1)
    builders = group_page(layout, stats, tags, (), BlockSettings(), NO_DEADLINE, lambda *_: None)
    for stage in (
        lambda: lay_out(data, doc._reader, tags, BlockSettings(tables=None), over),
        lambda: group_page(layout, stats, tags, (), BlockSettings(), over, lambda *_: None),
        lambda: make_blocks(layout, builders, stats, True, over),
    ):
        with pytest.raises(pdfcore.LimitError, match="timeout"):
            stage()
