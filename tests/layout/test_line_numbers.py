"""Line numbers stay out of sentences, code and tables, and all other numbers stay where they are."""

import textwrap

import pytest
from pdfs import one_page, show
from producers import chromium, each_of, pdflatex, soffice, typst, weasyprint
from typeset import document, grid, kinds, lines

import pdfcore

PARAGRAPHS = [
    "The orchard was planted on the south slope in a dry spring, and for two summers the young trees had to be "
    "watered by hand from a tank that the horse drew up the lane each morning before the sun was high.",
    "When the first crop came there was nobody to buy it, so the family built a press in the old barn and sold the "
    "juice at the gate to anyone who would bring a bottle and wait while it was filled. Trade was slow at first.",
    "A late frost took all of the blossom in the ninth year, and after that they kept small fires ready between the "
    "rows through the whole of April, with a boy to sit up and watch the glass on every clear night.",
]
CODE = """\
def total(baskets):
    amount = 0
    for basket in baskets:
        if basket.is_full:
            amount += basket.weight

        else:
            skip(basket)
    log(amount)
    print("done")
    return amount"""
FENCED = f"```\n{CODE}\n```"


def wrapped(count, width=70):
    """Returns so many lines of prose."""
    return textwrap.wrap(" ".join(PARAGRAPHS * 9), width)[:count]


def numbered(texts, x=100, number_x=70, step=1, first=1, leading=24, y=720, font="F1"):
    content = ""
    for index, text in enumerate(texts):
        if (first + index) % step == 0:
            content += show(f"{first + index}", number_x, y - leading * index, 10, font)
        content += show(text, x, y - leading * index, 10, font) if text else ""
    return content


def assert_apart(data, text):
    """Every output has the whole text without its numbers, and the numbers are still in the blocks."""
    result = pdfcore.convert(data)
    assert result.markdown.split() == text.split()
    assert [word for chunk in pdfcore.chunk(data) for word in chunk.text.split()] == text.split()
    pages = pdfcore.open(data).pages
    assert not any(page.tables for page in pages)
    for page in pages:
        words = page.extract_text().split()
        assert words == [word.text for word in page.words]
        assert sorted(words) == sorted(word for block in page.blocks for word in block.text.split())
        is_number = [word.isdigit() for word in words]
        assert is_number == sorted(is_number)
        assert page.blocks[-1].kind == "header"


@pytest.mark.parametrize("number_x", [70, 480], ids=["left", "right"])
@pytest.mark.parametrize("step", [1, 2, 5, 10])
@pytest.mark.parametrize("restarts", [True, False])
@pytest.mark.parametrize("leading", [12, 24])
def test_the_numbers_of_a_manuscript(number_x, step, restarts, leading):
    texts = wrapped(50)
    style = {"number_x": number_x, "step": step, "leading": leading}
    data = document(numbered(texts[:25], **style), numbered(texts[25:], first=1 if restarts else 26, **style))
    assert_apart(data, " ".join(texts))


def test_a_page_that_is_too_short_for_a_second_number():
    assert_apart(one_page(numbered(wrapped(8), step=5, leading=12)), " ".join(wrapped(8)))


@pytest.mark.parametrize("number_x", [305, 560], ids=["in the gutter", "outside"])
def test_two_numbered_columns(number_x):
    texts = wrapped(40, 45)
    left = numbered(texts[:20], 72, 48, leading=12)
    assert_apart(one_page(left + numbered(texts[20:], 330, number_x, first=21, leading=12)), " ".join(texts))


@pytest.mark.parametrize("count", [3, 30, 50])
def test_pleading_paper_whose_numbers_ignore_the_text(count):
    paper = "92 0 m 92 792 l S 95 0 m 95 792 l S 580 0 m 580 792 l S 95 60 m 580 60 l S\n" + numbered([""] * 28)
    texts = wrapped(count)
    assert_apart(one_page(paper + numbered(texts, 105, step=99, leading=13, y=713)), " ".join(texts))


def test_a_table_on_pleading_paper_has_no_column_of_line_numbers():
    rows = [["Year", "Baskets"], ["1901", "12"], ["1902", "70"]]
    data = one_page(numbered(wrapped(12) + [""] * 16) + grid(rows, 100, 400, height=24))
    assert [table.rows for table in pdfcore.open(data)[0].tables] == [rows]


def test_a_page_of_short_lines_is_numbered_like_the_other_pages():
    names = ["Ann Lee", "Orchard House", "Whitby"]
    data = document(numbered(names), numbered(wrapped(12), first=4))
    assert pdfcore.to_markdown(data).split() == " ".join(names + wrapped(12)).split()


def test_verse_with_a_number_at_every_fifth_line():
    verses = [f"And {word} was all the song" for word in PARAGRAPHS[0].split()[:16]]
    assert_apart(one_page(numbered(verses, number_x=300, step=5, leading=12)), " ".join(verses))


@pytest.mark.parametrize("gap", [" ", "  ", "    "])
def test_a_listing_with_numbers_in_its_own_font(gap):
    listing = [f"{number:2}{gap}{line}" for number, line in enumerate(CODE.split("\n"), 1)]
    content = numbered(wrapped(9), 72, step=99, leading=12)
    content += "".join(show(line, 72, 580 - 12 * index, 10, "Mono") for index, line in enumerate(listing))
    result = pdfcore.convert(one_page(content))
    assert result.markdown.endswith(f"\n\n{FENCED}\n")
    start = result.markdown.index("def")
    assert [(word.text, word.bbox.x0) for word in result.locate(start, start + 3)] == [("def", 84 + 6 * len(gap))]
    page = pdfcore.open(one_page(content))[0]
    numbers = [f"{number}" for number in range(1, 12)]
    assert page.extract_text().split()[-13:] == ["return", "amount", *numbers]
    assert [span.text for span in page.spans][-12:] == ["return amount", *numbers]
    assert "".join(char.text for char in page.chars).endswith("return amount" + "".join(numbers))


@pytest.mark.parametrize(
    "code",
    [
        "SELECT name\nFROM baskets\nWHERE weight > 10\n  AND ripe",
        "cd orchard\nmake all\nls -l",
        "name: orchard\ntrees:\n  - pear\nsize: 4",
    ],
    ids=["SQL", "shell", "YAML"],
)
@pytest.mark.parametrize("number", ["{} ", "{:02}: "])
def test_a_short_listing(code, number):
    listing = [number.format(index) + line for index, line in enumerate(code.split("\n"), 1)]
    content = numbered(wrapped(9), 72, step=99, leading=12) + lines(listing, y=580, font="Mono")
    assert pdfcore.to_markdown(one_page(content)).endswith(f"\n\n```\n{code}\n```\n")


@pytest.mark.parametrize("gap", [" ", "   ", "       "])
def test_a_transcript_with_a_line_for_each_number(gap):
    speech = ["Q. Where were you on the fourth of", "May?", "A. At the pier.", "Q. Alone?", "MR. LEE: Objection."] * 5
    content = "".join(show(f"{n:2}{gap}{text}", 72, 740 - 26 * n, 12, "Mono") for n, text in enumerate(speech, 1))
    assert_apart(one_page(content), " ".join(speech))


def rows_of(*columns, font="F1", first=1, step=1, leading=12):
    """Sets an index, and then columns of text. A newline in a cell wraps it."""
    content, y = "", 700
    for index, row in enumerate(zip(*columns, strict=True)):
        content += show(f"{first + step * index}", 72, y, 10, font)
        for x, cell in zip((100, 420, 500), row, strict=False):
            content += "".join(show(text, x, y - 12 * n, 10, font) for n, text in enumerate(cell.split("\n")))
        y -= leading + 12 * row[0].count("\n")
    return content


CLAUSES = ["\n".join(textwrap.wrap(text, 50)) for text in PARAGRAPHS * 2]
DUTIES = [f"the weight of all the {name} that were picked in the year" for name in ("pears", "plums", "figs", "nuts")]
KEPT = {
    "clauses": rows_of(CLAUSES),
    "clauses in tens": rows_of(CLAUSES, first=10, step=10),
    "clauses in fives": rows_of(CLAUSES[:2], first=5, step=5),
    "a list in lower case": rows_of(DUTIES),
    "a list of sentences": rows_of([f"{duty.capitalize()}." for duty in DUTIES]),
    "a list that fills the page": rows_of(DUTIES * 7, leading=24),
    "an index column": rows_of(wrapped(8, 60), ["4.50"] * 8),
    "a typed table": rows_of(["f(x)"] * 5, ["3"] * 5, ["4"] * 5, font="Mono"),
    "a typed list": rows_of(["Pears", "Plums", "Figs"], font="Mono"),
    "a headed index": show("No.", 72, 712, 10) + rows_of(["f(x)", "g(x)", "h(x)"], font="Mono"),
    "notes that are addresses": rows_of([f"https://example.org/?page={n}" for n in range(4)], font="Mono"),
    "an axis": rows_of(["Pears"] * 6, first=5, step=5, leading=60),
    "contents": numbered([duty.capitalize() for duty in DUTIES], number_x=480, first=3, leading=12),
}


@pytest.mark.parametrize("name", KEPT)
def test_other_numbers_stay_with_their_text(name):
    data = one_page(KEPT[name])
    assert "header" not in dict(kinds(data))
    assert not any(line.isdigit() for line in pdfcore.open(data)[0].extract_text().split("\n"))


@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize(
    "setup",
    [
        r"\linenumbers",
        r"\linenumbers\modulolinenumbers[5]",
        r"\rightlinenumbers\linenumbers",
        r"\columnsep=3em\twocolumn\linenumbers",
    ],
)
def test_latex_with_lineno(setup):
    text = "\n\n".join(PARAGRAPHS * 10)
    assert_apart(pdflatex(f"{setup} {text}", r"\usepackage{lineno}\pagestyle{empty}\hyphenpenalty=10000\sloppy"), text)


@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize(
    "style", ["", r"numberstyle=\tiny", r"numberstyle=\tiny,numbersep=5pt", "frame=single", "stepnumber=5"]
)
def test_latex_with_listings(style):
    options = rf"numbers=left,basicstyle=\ttfamily,columns=fullflexible,keepspaces,showstringspaces=false,{style}"
    listing = f"\\begin{{lstlisting}}[{options}]\n{CODE.replace('_', '')}\n\\end{{lstlisting}}"
    body = f"{PARAGRAPHS[0]}\n{listing}\n{PARAGRAPHS[1]}"
    assert FENCED.replace("_", "") in pdfcore.to_markdown(pdflatex(body, r"\usepackage{listings}"))


@pytest.mark.needs("typst")
@pytest.mark.parametrize("columns", [1, 2])
def test_typst(columns):
    text = "\n\n".join(PARAGRAPHS * 12)
    assert_apart(typst(f'#set page(columns: {columns})\n#set par.line(numbering: "1")\n{text}'), text)


@pytest.mark.needs("soffice")
@pytest.mark.parametrize(("step", "side"), [(1, "left"), (5, "right")])
def test_libreoffice(step, side):
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text"))
    numbering = f'text:increment="{step}" text:number-position="{side}" text:offset="0.5cm"'
    source = (
        f'<?xml version="1.0"?><office:document {spaces} office:mimetype="application/vnd.oasis.opendocument.text">'
        f"<office:styles><text:linenumbering-configuration {numbering}/></office:styles><office:body><office:text>"
        + "".join(f"<text:p>{text}</text:p><text:p/>" for text in PARAGRAPHS * 8)
        + "</office:text></office:body></office:document>"
    )
    assert_apart(soffice(source, "fodt"), " ".join(PARAGRAPHS * 8))


@each_of(chromium, weasyprint)
def test_a_listing_in_a_table_of_html(producer):
    numbers = "\n".join(f"{number}" for number in range(1, 12))
    cells = f'<td style="text-align: right; padding-right: 1em"><pre>{numbers}</pre><td><pre>{CODE}</pre>'
    data = producer(f"<p>{PARAGRAPHS[0]}</p><table><tr>{cells}</table><p>{PARAGRAPHS[1]}</p>")
    assert pdfcore.to_markdown(data) == f"{PARAGRAPHS[0]}\n\n{FENCED}\n\n{PARAGRAPHS[1]}\n"
