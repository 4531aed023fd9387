"""Tables that run over pages, in Markdown and chunks."""

import pickle
import re

import pytest
from grids import FRUIT, XS, cells, grid, prose, ruled, text
from pdfs import Pdf

import pdfcore

HEADER = "| Fruit | Crates | Price |\n| --- | --- | --- |"
CAPTION = "Table 4. Sales by the crate"


def document(*pages):
    pdf = Pdf()
    for content in pages:
        pdf.page(content)
    return pdf.save()


def lots(first, count):
    return [[f"Lot {number}", str(number * 7), f"{number}.50"] for number in range(first, first + count)]


LONG = document(
    text(CAPTION, 72, 92) + ruled([FRUIT[0], *lots(1, 30)]),
    ruled([FRUIT[0], *lots(31, 30)]),
    ruled([FRUIT[0], *lots(61, 4)]) + prose(72, 260, 3, 80),
)
NOTES = [["Item", "Finding", "Owner"], ["A1", "All is well.", "Clerk"], ["A2", "The bench that looks", "Mayor"]]
REST = [NOTES[0], ["", "over the bay is new.", ""], ["A3", "Nothing more.", "Clerk"]]
WIDE = (72, 140, 300, 380)
CUT = document(prose(72, 80, 40, 80) + ruled(NOTES, WIDE, 660), ruled(REST, WIDE))


def test_markdown_has_one_table_with_one_header():
    markdown = pdfcore.to_markdown(LONG)
    assert "\n".join([HEADER, *(f"| {' | '.join(row)} |" for row in lots(1, 64))]) in markdown
    assert markdown.count("Crates") == 1


def test_each_page_keeps_its_own_block_and_markdown():
    result = pdfcore.convert(LONG)
    parts = [block for block in result.blocks if block.table]
    assert [(block.continuation, block.table.row_count) for block in parts] == [(None, 31), ("line", 31), ("line", 5)]
    assert all(HEADER in page.markdown for page in result.pages)
    assert result.text.count("Crates") == 1
    assert pdfcore.to_markdown(LONG, page_separators=True).count(HEADER) == 3


def test_a_slice_of_a_later_part_finds_its_words():
    result = pdfcore.convert(LONG)
    start = result.markdown.index("| Lot 31 |")
    words = result.locate(start, result.markdown.index("\n", start))
    assert [(word.text, word.page_number) for word in words] == [("Lot", 1), ("31", 1), ("217", 1), ("31.50", 1)]


def test_a_cut_row_is_made_whole():
    whole = "The bench that looks over the bay is new."
    result = pdfcore.convert(CUT)
    assert f"| A2 | {whole} | Mayor |\n| A3 | Nothing more. | Clerk |" in result.markdown
    assert whole in result.text
    start = result.markdown.index("looks over")
    assert [(word.text, word.page_number) for word in result.locate(start, start + 10)] == [("looks", 0), ("over", 1)]
    with pdfcore.open(CUT) as doc:
        assert [row[0] for row in doc.tables[0].rows] == ["Item", "A1", "A2", "A3"]
    [chunk] = [chunk for chunk in pdfcore.chunk(CUT, max_tokens=42) if whole in chunk.text]
    assert chunk.pages == (0, 1)


def test_the_last_lines_of_a_row_may_be_all_that_the_next_page_has():
    rest = grid(WIDE, [60, 80]) + cells(REST[1:2], WIDE, 60) + prose(72, 120, 5, 80)
    assert "that looks over the bay is new. |" in pdfcore.to_markdown(
        document(prose(72, 80, 40, 80) + ruled(NOTES, WIDE, 660), rest)
    )


def test_a_row_of_its_own_is_not_taken_for_the_rest_of_one():
    total = [FRUIT[0], ["", "3255", "465.00"], *lots(31, 2)]
    with pdfcore.open(document(ruled([FRUIT[0], *lots(1, 30)]), ruled(total))) as doc:
        assert doc.tables[0].rows[30:32] == [lots(30, 1)[0], total[1]]


@pytest.mark.parametrize("above", ["Account 20418", "The harvest continued late into the year, as it had before."])
def test_the_same_form_for_another_account_is_another_table(above):
    body = cells([FRUIT[0], *lots(1, 28)], XS, 130)
    source = document(text("Account 20417", 72, 100) + body, text(above, 72, 100) + body)
    with pdfcore.open(source) as doc:
        assert len(doc.tables) == 2


def test_every_chunk_has_the_caption_and_the_header_once():
    chunks = [chunk for chunk in pdfcore.chunk(LONG, max_tokens=120) if "Lot" in chunk.text]
    assert len(chunks) > 5
    assert all(chunk.text.startswith(f"{CAPTION}\n\n{HEADER}") and chunk.tokens <= 120 for chunk in chunks)
    assert re.findall(r"Lot (\d+)", "".join(chunk.text for chunk in chunks)) == [str(n) for n in range(1, 65)]
    assert 2 in chunks[-1].pages


def test_a_chunk_names_each_column_by_the_headings_over_it():
    html = "<table><tr><th rowspan=2>Town<th colspan=2>Boats<tr><th>2023<th>2024<tr><td rowspan=2>Whitby<td>1<td>2"
    [chunk] = pdfcore.chunk(f"<!doctype html>{html}<tr><td>3<td>4</table>".encode())
    assert (
        chunk.text
        == "| Town | Boats / 2023 | Boats / 2024 |\n| --- | --- | --- |\n| Whitby | 1 | 2 |\n| Whitby | 3 | 4 |"
    )


def test_the_caption_is_stored_and_is_no_part_of_the_tuple(tmp_path):
    pdfcore.convert(LONG, cache=tmp_path)
    table = next(block.table for block in pdfcore.convert(LONG, cache=tmp_path).blocks if block.table)
    assert (table.caption, len(table)) == (CAPTION, 6)
    assert pickle.loads(pickle.dumps(table)).caption == CAPTION
