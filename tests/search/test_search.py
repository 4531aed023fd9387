"""Phrases are found however they are typed or copied, and nowhere else."""

import io
import json
import pickle
import random
import unicodedata
import zipfile

import pytest
from commands import SAMPLE
from commands import pdfcore as run
from pdfs import HELVETICA, Pdf, one_page, show
from scans import TEXT_PAGE, convert, scan_of

import pdfcore
from pdfcore.debug import VisualDebugger

PROSE = "Long lines of running text fill this column from its one side to"


def lines(*texts, x=72, y=700, size=12):
    return "".join(show(text, x, y - size * 1.2 * row, size) for row, text in enumerate(texts))


def document(*pages):
    pdf = Pdf()
    for content in pages:
        pdf.page(content)
    return pdf.save()


@pytest.fixture(params=["document", "result"])
def search_in(request):
    """Searches pages by either road."""

    def searcher(*pages):
        return (pdfcore.open if request.param == "document" else pdfcore.convert)(document(*pages)).search

    return searcher


TEXT = lines(
    "The “well-known” café isn’t open — see pages 10–20 of the exam-",
    "ple for the self-",
    "Service desk. Call 555-1234 about 1 234 567 units, C# and a loss of -5.",
)


@pytest.mark.parametrize(
    "phrase",
    [
        'the "well-known" café isn\'t open - see',
        "THE  \u00a0“WELL KNOWN”\nCAFÉ",
        unicodedata.normalize("NFD", "café isn’t"),
        "wellknown",
        "open -- see pages 10-20",
        "of the example for",
        "of the exam- ple for",
        "of the exam\u00adple",
        "example",
        "self-service desk.",
        "call 5551234",
        "1234567 units",
        "C#",
        "loss of −5",
        "**“well-known”** *café*",
        "[pages 10–20](https://example.com/a) of `the`",
        "- Service desk\\. Call",
        "ｃａｆé",
        "about 1 234 567 units C# and a loss",
    ],
)
def test_a_phrase_is_found_as_people_type_and_copy_it(search_in, phrase):
    assert len(search_in(TEXT)(phrase)) == 1


@pytest.mark.parametrize(
    "phrase", ["cafe", "pages 1020", "loss of 5", "55.51234", "1,234", "eca", "F#", "desk!", "", " ", "units -", "23"]
)
def test_what_only_looks_alike_is_not_found(search_in, phrase):
    assert [match.text for match in search_in(TEXT)(phrase)] == (["23", "23"] if phrase == "23" else [])


def test_a_match_is_spelled_as_the_document_does(search_in):
    search = search_in(TEXT)
    assert [match.text for match in search("THE EXAMPLE FOR")] == ["the example for"]
    assert [match.text for match in search("self-service desk.")] == ["self-Service desk."]
    assert (len(search("The", case=True)), len(search("the", case=True)), len(search("the"))) == (1, 2, 3)


def test_the_text_as_typed_goes_before_its_reading_as_markdown(search_in):
    assert [match.text for match in search_in(lines("Rated 5* by 5 guests"))("5*")] == ["5*"]
    assert search_in(lines("There are 23 of them"))("2*3") == []


def test_boxes_are_tight_and_one_for_each_line():
    page = pdfcore.open(document(lines("alpha beta gamma", "delta epsilon")))[0]
    (match,) = page.search("mma del")
    chars = page.chars
    assert match.boxes == (chars[13].bbox.union(chars[15].bbox), chars[16].bbox.union(chars[18].bbox))
    assert (match.page_number, match.box_pages, match.text) == (0, (0, 0), "mma del")
    assert pickle.loads(pickle.dumps(match)) == match
    (estimated,) = pdfcore.convert(page.document).search("mma del")
    assert [*estimated.boxes[0], *estimated.boxes[1]] == pytest.approx([*match.boxes[0], *match.boxes[1]], abs=1)


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_boxes_on_a_turned_page(rotation):
    data = one_page(lines("some longer words here", "another line follows"), entries=f"/Rotate {rotation}")
    words = pdfcore.open(data)[0].words
    for source in pdfcore.open(data), pdfcore.convert(data):
        (match,) = source.search("longer words here another")
        assert match.boxes == (words[1].bbox.union(words[3].bbox), words[4].bbox)


def test_ligatures_on_either_side():
    font = HELVETICA.replace("/WinAnsiEncoding", "<< /Differences [1 /fi] >>")
    page = pdfcore.open(one_page("BT /L 12 Tf 72 700 Td (of\\001ce) Tj ET", fonts={"L": font}))[0]
    assert [len(page.search(phrase)) for phrase in ("office", "oﬃce", "ice")] == [1, 1, 1]


def chapter(number, body):
    return show("The Annual Report", 72, 760, 9) + body + show(f"Page {number}", 300, 40, 9)


@pytest.mark.parametrize(
    ("end", "start", "phrase"),
    [
        ("the other and the net", "income rose by a tenth in the year under review.", "net income"),
        ("the other and the net", "income rose by a tenth in the year under review.", "other and the net income rose"),
        ("the other and the reve-", "nue rose by a tenth in the year under review here.", "revenue"),
    ],
)
def test_a_phrase_runs_over_a_footnote_a_footer_and_a_header(search_in, end, start, phrase):
    note = lines(
        "1 A footnote in smaller type stands at the foot of the first page, and", "takes two lines.", y=90, size=8
    )
    first = chapter(1, lines(*[PROSE] * 39, f"And so it goes on all the way to {end}") + note)
    (match,) = search_in(first, chapter(2, lines(start, PROSE)), chapter(3, lines(PROSE, PROSE)))(phrase)
    assert (match.text, match.page_number, match.box_pages) == (phrase, 0, (0, 1))
    assert match.boxes_on(1)[0].x0 == 72


def test_a_word_that_is_hyphenated_over_pages_may_stand_whole_elsewhere(search_in):
    first = lines("The revenue is shown below.", *[PROSE] * 39, "And so it goes on all the way to the reve-")
    found = search_in(first, lines("nue rose by a tenth in the year under review here.", PROSE))(
        "to the revenue rose by"
    )
    assert [match.box_pages for match in found] == [(0, 1)]


def test_a_phrase_runs_from_column_to_column(search_in):
    text = "Running text fills a narrow column"
    (match,) = search_in(
        lines(*[text] * 20, "and ends it with the net") + lines("income of the year", *[text] * 20, x=320)
    )("the net income")
    assert [box.x0 > 300 for box in match.boxes] == [False, True]


def test_paragraphs_and_items_are_not_skipped(search_in):
    items = show("Apples", y=700) + show("Pears", y=660) + show("Plums", y=620)
    assert search_in(items)("apples plums") == []
    paragraphs = (
        lines(PROSE, "the end of the first") + lines(PROSE, PROSE, y=640) + lines("and the start " + PROSE, y=580)
    )
    assert search_in(paragraphs)("the end of the first and the start") == []


def wrapped_table():
    rules = "".join(f"70 {y} m 470 {y} l S " for y in (715, 680, 645, 610)) + "".join(
        f"{x} 610 m {x} 715 l S " for x in (70, 270, 470)
    )
    left = [("Kind of", "expense"), ("Research and", "development"), ("Sales and", "marketing")]
    right = [("Amount in", "thousands"), ("about 120", "this year"), ("about 340", "last year")]
    first_lines = "".join(
        show(a[0], 75, 700 - 35 * n) + show(b[0], 275, 700 - 35 * n)
        for n, (a, b) in enumerate(zip(left, right, strict=True))
    )
    return (
        rules
        + first_lines
        + "".join(
            show(a[1], 75, 686 - 35 * n) + show(b[1], 275, 686 - 35 * n)
            for n, (a, b) in enumerate(zip(left, right, strict=True))
        )
    )


def test_a_row_of_wrapped_cells_is_found_as_the_markdown_has_it(search_in):
    search = search_in(wrapped_table())
    row = "| Research and development | about 120 this year |"
    assert row in pdfcore.to_markdown(document(wrapped_table()))
    assert [len(match.boxes) for match in search(row)] == [4]
    assert [len(match.boxes) for match in search("research and development")] == [2]
    assert search("Research and development about 340 last year") == []


def test_regular_expressions(search_in):
    search = search_in(lines("Invoice INV-2041 replaces inv-17 in the total", "amount due."))
    assert [match.text for match in search(r"INV-\d+", regex=True)] == ["INV-2041", "inv-17"]
    assert [match.text for match in search(r"INV-\d+", regex=True, case=True)] == ["INV-2041"]
    assert [len(match.boxes) for match in search(r"total amount", regex=True)] == [2]
    assert search(r"x*", regex=True) == []
    with pytest.raises(ValueError, match="regular expression"):
        search("(", regex=True)


def test_signs_alone_are_found(search_in):
    assert [match.text for match in search_in(lines("one *** two # three"))("***")] == ["***"]


def test_a_cropped_or_filtered_page_is_searched_as_it_is():
    page = pdfcore.open(one_page(show("total", 72) + show("total", 300, font="Bold")))[0]
    both = page.search("total")
    assert page.crop((0, 0, 200, 200)).search("total") == both[:1]
    assert page.filter(lambda char: char.bold).search("total") == both[1:]


def test_chosen_pages_keep_their_order():
    opened = pdfcore.open(document(*[show("total")] * 3))
    assert [match.page_number for match in opened.search("total", pages=[2, 0])] == [2, 0]


def test_a_result_has_furniture_and_formats_without_geometry():
    result = pdfcore.convert(document(*(chapter(number, lines(PROSE, PROSE)) for number in range(1, 4))))
    assert "Annual" not in result.markdown
    assert [match.page_number for match in result.search("annual report")] == [0, 1, 2]
    (match,) = pdfcore.convert(b"<html><body><p>Net <b>income</b> rose.</p></body></html>").search("net **income**")
    assert (match.text, match.boxes) == ("Net income", ())


def test_every_stretch_of_the_samples_markdown_is_found_where_it_stands():
    result, opened, chance = pdfcore.convert(SAMPLE), pdfcore.open(SAMPLE), random.Random(1)
    for start, end, index in result.placements:
        if result.blocks[index].kind != "figure" and len(words := result.markdown[start:end].split(" ")) > 4:
            first = chance.randrange(len(words) - 4)
            quote, block = " ".join(words[first : first + 8]), result.blocks[index]
            for source in result, opened:
                boxes = [box for match in source.search(quote) for box in match.boxes_on(block.page_number)]
                assert any(box.overlap(block.bbox) for box in boxes), quote


def test_the_overlay_highlights_matches():
    page = pdfcore.open(one_page(show("plain", 72) + show("marked", 300)))[0]
    (match,) = page.search("marked")
    picture = VisualDebugger(page).draw_matches([match], 72)
    red, _, blue = picture.getpixel((int(match.boxes[0].x0) + 2, int(match.boxes[0].y1) - 1))
    assert red - blue > 50
    assert picture.getpixel((73, 93)) == page.render(72).getpixel((73, 93))
    assert VisualDebugger(page).draw_matches("MARKED", 72) == picture


def test_the_command(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(document(show("nothing"), lines("the net", "income")))
    (match,) = pdfcore.open(path).search("net income")
    found = json.loads(run("search", path, "NET income", "--format", "json")[1])
    assert (found["schema_version"], found["matches"]) == (1, [match.to_dict()])
    boxes = " ".join(",".join(f"{side:.1f}" for side in box) for box in match.boxes)
    assert run("search", path, "net income")[1] == f"2\t{boxes}\tnet income\n"
    for arguments in (["absent"], ["NET", "--case"], ["net", "--pages", "1"]):
        assert run("search", path, *arguments) == (0, "", "")
    assert run("search", path, "(", "--regex")[0] == 2
    assert run("debug", path, "--pages", "2", "--search", "net", "-o", tmp_path / "a.png")[0] == 0


def test_the_command_reads_other_formats_and_tells_of_scans(tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.pdf", document(show("net income")))
    (tmp_path / "a.zip").write_bytes(packed.getvalue())
    assert run("search", tmp_path / "a.zip", "net income")[1].endswith("\tnet income\n")
    scan = "q 612 0 0 792 0 0 cm BI /W 900 /H 1200 /BPC 1 /CS /G ID " + "x" * (113 * 1200) + " EI Q"
    (tmp_path / "scan.pdf").write_bytes(document(scan))
    code, _, errors = run("search", tmp_path / "scan.pdf", "net income")
    assert (code, "needs_ocr" in errors) == (3, True)


@pytest.mark.needs("tesseract")
def test_a_scan_is_searched_through_ocr(tmp_path):
    phrase = "little boat, and the old sailor"
    (true,), (match,) = pdfcore.open(TEXT_PAGE).search(phrase), convert(scan_of()).search(phrase)
    assert match.text == phrase
    assert [*match.boxes[0], *match.boxes[1]] == pytest.approx([*true.boxes[0], *true.boxes[1]], abs=2)
    (path := tmp_path / "scan.pdf").write_bytes(scan_of())
    assert run("search", path, phrase, "--ocr", "auto", "--engine", "tesseract")[1].endswith(f"\t{phrase}\n")
