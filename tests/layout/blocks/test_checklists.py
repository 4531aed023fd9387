"""Boxes keep their state, and symbols that cannot be read are still bullets."""

import pytest
from pdfs import Pdf, show, stream
from producers import chromium, each_of, pdflatex, soffice, weasyprint
from typeset import PARAGRAPH, body, parsed

import pdfcore

TEXTS = ["Ladders inspected", "Trays washed", "Van booked"]


def page(*lines):
    """Sets lines of any characters between two paragraphs, by way of a font with a ToUnicode map."""
    codes = {sign: 128 + index for index, sign in enumerate(sorted({c for c in "".join(lines) if not c.isascii()}))}
    pairs = "".join(f"<{code:02x}> <{sign.encode('utf-16-be').hex()}> " for sign, code in codes.items())
    pdf = Pdf()
    cmap = pdf.add(
        stream(f"1 begincodespacerange <00> <ff> endcodespacerange {len(codes)} beginbfchar {pairs}endbfchar")
    )
    widths = f"/FirstChar 0 /LastChar 255 /Widths [{'500 ' * 32}280 {'500 ' * 223}]"
    names = f"/Encoding << /Differences [128 {'/sign ' * len(codes)}] >>"
    font = f"<< /Type /Font /Subtype /Type1 /BaseFont /Signs {widths} {names} /ToUnicode {cmap} >>"
    content = body(700) + body(500)
    for index, line in enumerate(lines):
        content += f"BT /S 10 Tf 72 {630 - 12 * index} Td <{bytes(codes.get(c, ord(c)) for c in line).hex()}> Tj ET\n"
    pdf.page(content, fonts={"S": font})
    return pdf.save()


def between(data):
    return pdfcore.to_markdown(data).replace(PARAGRAPH, "").strip()


def listed(*markers):
    return [f"{marker} {text}" for marker, text in zip(markers, TEXTS, strict=False)]


TASKS = "\n".join(listed("- [x]", "- [ ]"))
PAIRS = [
    *["☑☐", "☒☐", "☒□", "⌧◻", "✅⬜", "☑❑", "✓☐", "\uf0fe\uf0a8", "\uf052\uf0a3"],
    *[("[x]", "[ ]"), ("[X]", "[_]"), ("[ X ]", "[ ]"), ("☑\ufe0f", "☐"), ("• ☑", "• ☐"), ("- [x]", "- [ ]")],
]


@pytest.mark.parametrize("markers", PAIRS, ids=ascii)
def test_a_line_that_starts_with_a_box_is_a_task(markers):
    data = page(*listed(*markers))
    assert between(data) == TASKS
    assert TASKS in "\n".join(chunk.text for chunk in pdfcore.chunk(data))
    result = pdfcore.convert(data)
    for marker, mark, text in zip(markers, ("[x]", "[ ]"), TEXTS, strict=False):
        for part, words in ((mark, marker.split()), *((word, [word]) for word in text.split())):
            start = result.markdown.index(part)
            assert [word.text for word in result.locate(start, start + len(part))] == words


def test_a_box_that_touches_its_word():
    result = pdfcore.convert(page("☑xylophone tuned", "☐Trays washed"))
    start = result.markdown.index("- [x] xylophone tuned\n- [ ] Trays washed")
    found = [[word.text for word in result.locate(start + at, start + at + 1)] for at in (3, 14, 16)]
    assert found == [["☑xylophone"], ["☑xylophone"], ["tuned"]]


def test_a_chunk_keeps_the_state_that_only_the_whole_list_shows():
    data = page("☑ Ladders inspected", *["❑ Trays washed"] * 8)
    chunks = [chunk.text for chunk in pdfcore.chunk(data, max_tokens=14) if "Trays" in chunk.text]
    assert len(chunks) > 2
    assert all(text.count("- [ ] Trays") == text.count("Trays") for text in chunks)


@pytest.mark.parametrize(
    ("markers", "written"),
    [
        ("□□", ("- [ ]", "- [ ]")),
        ("☑☐☒", ("- [x]", "- [ ]", "- [x]")),
        ("☑☒", ("- [x]", "- ☒")),
        ("✓✗", ("- ✓", "- ✗")),
        ("■□", ("- ■", "- □")),
        ("\ufffd☐", ("- \ufffd", "- [ ]")),
        *[(sign * 2, "--") for sign in "✓❑■\ufffd\uf0a7\uf0a8\U000f0001"],
    ],
    ids=ascii,
)
def test_a_sign_is_written_if_it_says_something(markers, written):
    assert between(page(*listed(*markers))) == "\n".join(listed(*written))


@pytest.mark.parametrize(
    "line", ["☑ Yes ☐ No", "[x] Yes [ ] No", "\ufffd \ufffd\ufffd \ufffd\ufffd\ufffd ab"], ids=ascii
)
def test_a_row_of_choices_or_of_unreadable_signs_is_no_item(line):
    assert [element.text for element in parsed(between(page(line)))] == [line]


@pytest.mark.parametrize(("font", "codes"), [("Wingdings", "þ¨"), ("Wingdings2", "R£")])
def test_the_boxes_of_symbol_fonts(font, codes):
    content = body(700)
    for index, code in enumerate(codes):
        content += show(code, 72, 630 - 14 * index, 10, "S") + show(TEXTS[index], 90, 630 - 14 * index, 10)
    pdf = Pdf()
    pdf.page(content, fonts={"S": f"<< /Type /Font /Subtype /TrueType /BaseFont /{font} >>"})
    assert between(pdf.save()) == TASKS


@each_of(chromium, weasyprint, soffice)
def test_checklists_in_html(producer):
    ticked, empty = listed("☑", "☐")
    forms = [f"<p>{ticked}<br>{empty}</p>", f"<ul><li>{ticked}<li>{empty}</ul>", f"<p>{ticked}<p>{empty}</p>"]
    markdown = pdfcore.to_markdown(producer(f"<p>{PARAGRAPH}</p>".join(["", *forms, ""])))
    assert markdown.count(TASKS) == len(forms)


@pytest.mark.needs("pdflatex")
def test_a_checklist_in_latex():
    items = rf"\begin{{itemize}}\item[$\boxtimes$] {TEXTS[0]}\item[$\square$] {TEXTS[1]}\end{{itemize}}"
    assert TASKS in pdfcore.to_markdown(pdflatex(PARAGRAPH + items, r"\usepackage{amssymb}"))


@pytest.mark.parametrize("numbers", [[1, 2, 1, 2], [1, 2, 5, 6], [3, 3, 3]], ids=str)
def test_a_list_is_shown_with_the_numbers_that_it_has(numbers):
    lists = parsed(between(page(*[f"{number}. Trays washed" for number in numbers]))).findall("ol")
    assert [int(one.get("start", 1)) + index for one in lists for index in range(len(one))] == numbers
