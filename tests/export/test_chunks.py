import json
import pickle
import re
import subprocess
import sys
import zlib
from collections import Counter

import pytest
from commands import SAMPLE
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pdfs import Pdf, one_page, show

import pdfcore
from pdfcore.blocks import Block, Figure, Run, styled_block, table_block
from pdfcore.export import Chunker, Options, estimate_tokens
from pdfcore.export.conversion import build_result
from pdfcore.geometry import BBox
from pdfcore.pipeline.content import Content, PageContent
from pdfcore.runs import FormulaRun
from pdfcore.table import Cell, Table

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def words(text):
    return len(text.split())


def result_of(*pages):
    pages = [[block._replace(page_number=number) for block in page] for number, page in enumerate(pages)]
    return build_result(Content([PageContent(number, page) for number, page in enumerate(pages)], {}), Options())


def split(blocks, max_tokens, count=words, **more):
    return Chunker(max_tokens, count_tokens=count, **more).split(result_of(blocks))


def texts(blocks, max_tokens, **more):
    return [chunk.text for chunk in split(blocks, max_tokens, **more)]


def heading(text, level=1):
    return Block("heading", text, level=level)


def paragraph(text, **more):
    return Block("paragraph", text, **more)


# Generated documents. Their text is in CJK characters, each used once, so that it can be told from markup and traced.

OWN = re.compile("[\u4e00-\u9fff]")
templates = st.lists(
    st.sampled_from(["x", "xxx", "x" * 40, "xx.", "x*", "#", "1.", "<b>x", "`x", "x\n", "x|", "-"]),
    min_size=1,
    max_size=9,
).map(lambda parts: "x" + " ".join(parts).strip())
COUNTERS = [
    estimate_tokens,
    words,
    len,
    lambda text: len(text.encode()) // 3,
    lambda text: len(text) ** 2 // 20,  # a whole is more than its parts
    lambda text: len(text) // 4 + zlib.crc32(text.encode()) % 7 * (len(text) > 1),  # a longer text may count less
]


@st.composite
def documents(draw):
    fresh = map(chr, range(0x4E00, 0xA000))

    def text():
        return re.sub("x", lambda _: next(fresh), draw(templates))

    def block(kind):
        if kind == "table":
            rows = [[text() for _ in range(2)] for _ in range(draw(st.integers(1, 4)))]
            cells = [Cell(value, r, c) for r, row in enumerate(rows) for c, value in enumerate(row)]
            if len(rows) > 2 and draw(st.booleans()):
                cells[2:5] = [cells[2]._replace(rowspan=2), cells[3]]
            return table_block(Table.from_cells(cells, draw(st.integers(0, 2))))
        if kind == "styled":
            link = "https://example.org/a/long/address"
            return styled_block(
                "paragraph", [Run(text() + " ", bold=True), Run(text(), link=link), Run(text(), code=True)]
            )
        if kind == "figure":
            return Block("figure", "", figure=Figure(text()))
        return Block(kind, text(), level=draw(st.integers(1, 3)), marker="•" * (kind == "list_item"))

    kinds = st.sampled_from(["heading", "paragraph", "list_item", "code", "table", "styled", "figure"])
    return [block(kind) for kind in draw(st.lists(kinds, max_size=7))]


@quick
@given(documents(), st.sampled_from(COUNTERS), st.integers(1, 90), st.floats(0, 0.99), st.booleans())
def test_no_chunk_passes_the_limit_and_nothing_is_lost(blocks, count, max_tokens, share, repeat):
    result = result_of(blocks)
    chunks = Chunker(max_tokens, int(share * max_tokens), repeat, count).split(result)
    assert all(chunk.text.strip() and chunk.tokens == count(chunk.text) <= max_tokens for chunk in chunks)
    assert set(OWN.findall("".join(chunk.text for chunk in chunks))) == set(OWN.findall(result.markdown))


@quick
@given(documents(), st.sampled_from(COUNTERS), st.integers(1, 90))
def test_without_overlap_prose_comes_once_and_in_order(blocks, count, max_tokens):
    blocks = [block for block in blocks if block.kind != "table"]
    assert OWN.findall("".join(texts(blocks, max_tokens, count=count))) == OWN.findall(result_of(blocks).markdown)


@quick
@given(
    st.lists(st.sampled_from(["#", "1.", "-", ">", "<script>", "**a", "`", "w", "===", "[a](b)"]), min_size=1),
    st.integers(1, 5),
)
def test_a_cut_turns_no_text_into_markup(parts, max_tokens):
    text = " ".join(parts)
    for block in paragraph(text), styled_block("paragraph", [Run(text, code=True)]):
        shown = []
        for piece in texts([block], max_tokens):
            opening, inline, _ = PARSER.parse(piece)
            assert opening.type == "paragraph_open"
            assert {child.type for child in inline.children} <= {"text", "code_inline"}
            shown += "".join(child.content for child in inline.children).split()
        assert shown == parts


def test_a_chunk_starts_at_each_heading_and_knows_its_path():
    blocks = [paragraph("Preface."), heading("A"), heading("B", 2), paragraph("One."), heading("C", 2)]
    blocks += [paragraph("Two."), heading("D"), heading("E"), paragraph("Three.")]
    assert [(chunk.text, chunk.headings) for chunk in split(blocks, 100)] == [
        ("Preface.", ()),
        ("# A\n\n## B\n\nOne.", ("A", "B")),
        ("## C\n\nTwo.", ("A", "C")),
        ("# D", ("D",)),
        ("# E\n\nThree.", ("E",)),
    ]


def test_paragraphs_stay_whole_and_a_long_one_is_cut_after_a_sentence():
    blocks = [paragraph("a b c"), paragraph("d e. f g"), paragraph("One two three. Four five six. Seven.")]
    assert texts(blocks, 5) == ["a b c", "d e. f g", "One two three.", "Four five six. Seven."]


def test_a_heading_is_not_parted_from_its_text():
    assert texts([heading("Title"), paragraph("a b c d e")], 5) == ["# Title\n\na b c", "d e"]


def test_overlap_repeats_the_last_words_within_a_section():
    blocks = [paragraph("a b c d e f g h"), heading("Next"), paragraph("i")]
    assert texts(blocks, 5, overlap=2) == ["a b c d e", "d e f g h", "# Next\n\ni"]


def test_headings_are_repeated_and_the_outermost_gives_way():
    blocks = [heading("A"), paragraph("a"), heading("B", 2), paragraph("b c d e"), paragraph("f g h i")]
    assert texts(blocks, 8, repeat_headings=True)[1:] == ["# A\n\n## B\n\nb c d e", "# A\n\n## B\n\nf g h i"]
    assert texts(blocks, 6, repeat_headings=True)[-1] == "## B\n\nf g h i"


def test_a_split_table_repeats_its_header_and_has_the_boxes_of_its_rows():
    rows = [["Name", "Age"], ["Ann", "1"], ["Bob", "2"], ["Cy", "3"]]
    cells = [
        Cell(text, r, c, bbox=BBox(50 * c, 10 * r, 50 * c + 50, 10 * r + 10))
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    ]
    first, second = split([table_block(Table.from_cells(cells, 1), bbox=BBox(0, 0, 100, 40))], 20)
    assert first.text == "| Name | Age |\n| --- | --- |\n| Ann | 1 |\n| Bob | 2 |"
    assert second.text == "| Name | Age |\n| --- | --- |\n| Cy | 3 |"
    assert (first.boxes, second.boxes) == (((0, (0, 0, 100, 30)),), ((0, (0, 30, 100, 40)),))


def test_a_cell_that_spans_the_cut_is_in_both_parts():
    cells = [Cell("K", 0, 0), Cell("V", 0, 1), Cell("both", 1, 0, rowspan=2), Cell("p q", 1, 1), Cell("r s", 2, 1)]
    parts = texts([table_block(Table.from_cells(cells, 1))], 45, count=len)
    assert parts == [f"| K | V |\n| --- | --- |\n| both | {value} |" for value in ("p q", "r s")]


def test_a_row_too_long_for_a_chunk_becomes_named_lines():
    table = Table.from_rows([["Id", "Note"], ["1", "short"], ["2", "w " * 15 + "end"], ["3", "brief"]], 1)
    first, *middle, last = texts([table_block(table)], 15)
    assert first.endswith("| 1 | short |")
    assert " ".join(middle).split() == ["Id:", "2", "Note:", *["w"] * 15, "end"]
    assert last == "| Id | Note |\n| --- | --- |\n| 3 | brief |"


def test_code_is_cut_between_lines_and_keeps_its_fences_and_indentation():
    code = Block("code", "if a:\n    b = 1\n    c = 2")
    assert texts([code], 7) == ["```\nif a:\n    b = 1\n```", "```\n    c = 2\n```"]


def test_a_chunk_that_starts_inside_a_list_keeps_siblings_level():
    items = [Block("list_item", text, level=level, marker="•") for text, level in [("a b c d", 1), ("e", 2), ("f", 2)]]
    assert texts(items, 5) == ["- a b c d", "- e\n- f"]


def test_a_paragraph_is_joined_across_pages_before_it_is_cut():
    result = result_of([paragraph("one two exam-")], [paragraph("ple four five", continuation="hyphen")])
    chunks = Chunker(3, count_tokens=words).split(result)
    assert [(chunk.text, chunk.pages) for chunk in chunks] == [("one two example", (0, 1)), ("four five", (1,))]


def test_furniture_hidden_text_and_bare_figures_make_no_chunk():
    assert texts([Block("header", "Annual report"), paragraph("unseen", hidden=True), Block("figure", "")], 9) == []


@pytest.mark.parametrize("wrong", [{"max_tokens": 0}, {"overlap": -1}, {"max_tokens": 8, "overlap": 8}])
def test_settings_are_checked_before_the_file_is_read(wrong):
    with pytest.raises(ValueError, match=list(wrong)[-1]):
        pdfcore.chunk("no such file.pdf", **wrong)


def test_a_limit_that_no_character_fits_is_refused():
    with pytest.raises(ValueError, match="alone counts as 3"):
        split([paragraph("word")], 2, count=lambda text: len(text) + 2)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    pdf = Pdf()
    for number in range(2):
        lines = [" ".join(f"{'pq'[number]}{line}w{word}" for word in range(6)) for line in range(12)]
        body = "".join(show(text + "." * (i % 3 == 2), y=660 - 14 * i) for i, text in enumerate(lines))
        pdf.page(show(["Summary", "Details"][number], size=20, font="Bold") + body)
    path = tmp_path_factory.mktemp("chunks") / "report.pdf"
    path.write_bytes(pdf.save())
    return path


@pytest.mark.parametrize(("max_tokens", "overlap"), [(4, 0), (20, 0), (20, 7), (500, 0)])
def test_boxes_are_those_of_the_chunks_own_words(report, max_tokens, overlap):
    with pdfcore.open(report) as document:
        placed = {word.text: word for page in document for word in page.words}
    for chunk in pdfcore.chunk(report, max_tokens=max_tokens, overlap=overlap, count_tokens=words):
        own = [placed[text] for text in chunk.text.split() if text.strip("#")]
        assert chunk.pages == tuple({word.page_number for word in own})
        for page, box in chunk.boxes:
            inside = [word.bbox for word in own if word.page_number == page and box.contains(word.bbox.center())]
            x0, y0, x1, y1 = zip(*inside, strict=True)
            assert box == pytest.approx((min(x0), min(y0), max(x1), max(y1)), abs=0.01)
        assert all(any(box.contains(word.bbox.center()) for _, box in chunk.boxes) for word in own)


def test_chunks_name_their_source_and_pickle(report):
    chunks = pdfcore.chunk(report, pages=[1])
    assert [(chunk.source, chunk.pages, chunk.headings) for chunk in chunks] == [(str(report), (1,), ("Details",))]
    assert pickle.loads(pickle.dumps(chunks)) == chunks
    assert pdfcore.chunk(report.read_bytes())[0].source is None
    assert pdfcore.chunk(one_page("")) == []


def test_the_command_writes_json_lines(report):
    command = [sys.executable, "-m", "pdfcore", "export", report, "--format", "chunks", "--max-tokens", "60"]
    lines = subprocess.check_output([*command, "--overlap", "9", "--repeat-headings"]).splitlines()
    expected = pdfcore.chunk(report, max_tokens=60, overlap=9, repeat_headings=True)
    assert list(map(json.loads, lines)) == [chunk.to_dict() for chunk in expected]
    assert list(json.loads(lines[0])) == [
        "schema_version",
        "text",
        "source",
        "pages",
        "headings",
        "boxes",
        "tokens",
        "start",
        "end",
    ]
    assert subprocess.run([*command, "--overlap", "60"], capture_output=True).returncode == 2


def test_real_files_lose_no_letter(corpus):
    for path in sorted((corpus / "tables").glob("*.pdf"))[::6] + sorted((corpus / "structure").glob("*.pdf"))[::12]:
        result = pdfcore.convert(path, formulas=False)
        chunks = Chunker(100).split(result)
        assert max((chunk.tokens for chunk in chunks), default=0) <= 100
        assert not Counter(filter(str.isalpha, result.text)) - Counter("".join(chunk.text for chunk in chunks)), path


@pytest.mark.parametrize("max_tokens", [3, 12, 80, 512])
def test_the_offsets_of_chunks_cover_the_markdown_and_lead_to_their_words(max_tokens):
    result, chunks = pdfcore.convert(SAMPLE), pdfcore.chunk(SAMPLE, max_tokens=max_tokens)
    located = [result.locate(chunk.start, chunk.end) for chunk in chunks]
    assert {word for words in located for word in words} == set(result.locate(0, len(result.markdown)))
    assert [chunk.start for chunk in chunks] == sorted(chunk.start for chunk in chunks)
    for chunk, words in zip(chunks, located, strict=True):
        assert {word.page_number for word in words} <= set(chunk.pages)
        if max_tokens >= 80:  # no word and no row is cut
            own = Counter(filter(str.isalpha, chunk.text))
            assert Counter(filter(str.isalpha, "".join(word.text for word in words))) <= own
            assert chunk.text.endswith(result.markdown[chunk.end - 10 : chunk.end])
    assert (len(chunks[0]), chunks[0].to_dict()["end"]) == (6, chunks[0].end)


def test_the_offsets_of_a_cut_paragraph_take_its_marks_along():
    page = b"<html><body><p>One two three. <b>Four five</b> six. <a href='https://example.com/a'>Seven</a>.</p></body></html>"
    markdown = pdfcore.to_markdown(page)
    chunks = pdfcore.chunk(page, max_tokens=4, count_tokens=lambda text: len(text.split()) + text.count("http") * 3)
    assert [markdown[chunk.start : chunk.end] for chunk in chunks] == [chunk.text for chunk in chunks]
    assert len(chunks) == 3


def test_each_part_of_a_cut_formula_has_the_range_of_all_of_it():
    formula = FormulaRun("a + b + c + d + e + f", latex="a + b + c + d + e + f")
    result = build_result(Content([PageContent(0, [styled_block("paragraph", [Run("So "), formula])])], {}), Options())
    ranges = [result.markdown[chunk.start : chunk.end] for chunk in Chunker(4).split(result)]
    assert len(ranges) > 3
    assert all(f"${formula.latex}$" in each for each in ranges[1:])


def test_the_range_of_a_cut_task_starts_after_its_box():
    task = Block("list_item", "one two three four", level=1, marker="☑")
    result = build_result(Content([PageContent(0, [task])], {}), Options())
    chunks = Chunker(4, count_tokens=lambda text: len(text.split())).split(result)
    assert [result.markdown[chunk.start : chunk.end] for chunk in chunks] == ["- [x] one two", "three four"]
