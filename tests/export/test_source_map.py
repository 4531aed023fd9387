"""`Result.locate`, and that no word is lost or doubled on the way to the Markdown."""

import json
import pickle
import re
import unicodedata
from collections import Counter

import pytest
from fonts import composite_font
from pdfs import one_page, show
from typeset import body, document, grid, lines, parsed, styled

import pdfcore
from pdfcore.blocks import FURNITURE
from pdfcore.pipeline.result import goes_on
from pdfcore.pipeline.source_map import BlockWords
from pdfcore.runs import PLAIN_SCRIPTS

LOOKUPS_IN_EACH = 25


def located(result, text):
    start = result.markdown.index(text)
    return result.locate(start, start + len(text))


def test_a_slice_gives_the_words_that_it_touches_with_their_boxes():
    data = document(body(700), show("Title", y=740, size=20) + show("one two one three", y=700, size=10))
    result = pickle.loads(pickle.dumps(pdfcore.convert(data)))
    expected = pdfcore.open(data)[1].words[2:4]
    found = located(result, "wo on")
    assert [(word.text, word.page_number) for word in found] == [("two", 1), ("one", 1)]
    assert [word.bbox for word in found] == [pytest.approx(word.bbox, abs=0.001) for word in expected]
    assert [(word.text, word.page_number) for word in located(result, "work.\n\n# Ti")] == [("work.", 0), ("Title", 1)]
    assert result.locate(0, 10**9) == result.words
    assert result.locate(-6, -1) == result.words[-1:]
    assert located(result, "# ") == result.locate(5, 5) == result.locate(9, 2) == []


def test_markup_and_escapes_do_not_shift_the_words():
    line = styled("a*b ", ("/Bold 10 Tf", "sup"), " x", ("/F1 7 Tf 4 Ts", "2"), " <b> http://a.b/c sup end", y=630)
    result = pdfcore.convert(one_page(body(700) + line))
    written = result.markdown.splitlines()[-1]
    assert written == "a\\*b **sup** x<sup>2</sup> \\<b> <http://a.b/c> sup end"
    slices = [found.span() for found in re.finditer(r"\S+", result.markdown)]
    assert [result.locate(*where) for where in slices] == [[word] for word in result.words]


def test_a_divided_word_has_a_box_on_each_line():
    text = ["The harbour of the town is what they all call the recon-", "struction of the old one."]
    upper, lower = located(pdfcore.convert(one_page(lines(text))), "reconstruction")
    assert (upper.text, lower.text) == ("recon-", "struction")
    assert upper.bbox.y0 < lower.bbox.y0


def test_equal_words_in_a_table_are_told_apart():
    rows = [["Port", "Ships", "Boats"], ["Hull", "7", "7"], ["Leith", "7", "td"]]
    for header in (rows[0], ["Port", "Ships", None]):
        result = pdfcore.convert(one_page(grid([header, *rows[1:]])))
        sevens = [result.locate(*found.span()) for found in re.finditer("7", result.markdown)]
        assert [(round(word.bbox.x0), round(word.bbox.y0 / 20)) for (word,) in sevens] == [
            (176, 11),
            (276, 11),
            (176, 12),
        ]


def test_fonts_with_gaps_are_counted_over_pages():
    page = body(700) + "BT /Odd 10 Tf 72 600 Td <00010002> Tj ET"
    (gap,) = pdfcore.convert(one_page(page, fonts={"Odd": composite_font()})).cmap_gaps
    assert (gap.shown, gap.unmapped) == (2, 2)


def letters(texts):
    """Joining lines takes spaces and hyphens away, and a parser takes control characters. Markup raises digits."""
    return Counter(re.sub(r"[\s\x00-\x1f‐\xad−-]", "", "".join(texts).translate(PLAIN_SCRIPTS)))


def written_text(block):
    is_label = re.search(r"\w", block.marker) and not re.fullmatch(r"\d+[.)]|o", block.marker)
    return block.marker + block.text if is_label else block.text


def repeated_headers(result):
    """The cells that the Markdown has once for all the parts of a table. Each must be in the first part."""
    for number, placement in enumerate(result.placements):
        if (table := result.blocks[placement.block].table) and not goes_on(result, number):
            first = letters(cell.text for cell in table.cells)
        elif table:
            header = [cell.text for cell in table.cells if cell.row < table.header_rows]
            assert letters(header) <= first
            yield from header


def leader_dots(result):
    """The dots that tables may leave out: those in runs of four or more."""
    tables = [BlockWords(result.pages)(index) for index, block in enumerate(result.blocks) if block.table]
    text = "\n".join(" ".join(word.text for word in words) for words in tables)
    return letters(re.findall(r"(?:[.…] ?){4,}", text))


def faults_of(result, pages):
    def counted(words):
        return Counter((word.page_number, word.text) for word in words)

    if counted(result.words) != counted(word for page in pages for word in page.words):
        yield "the blocks have other words than the pages"
    in_blocks = letters(block.marker + block.text for block in result.blocks)
    if not in_blocks <= letters(word.text for word in result.words) <= in_blocks + leader_dots(result):
        yield "the text of the blocks is not that of their words"
    shown = [block for block in result.blocks if not block.hidden and block.kind not in FURNITURE]
    without_tasks = re.sub(r"(?m)^( *- )\[[x ]\] ", r"\1", result.markdown)
    if letters([parsed(without_tasks).text_content(), *repeated_headers(result)]) != letters(map(written_text, shown)):
        yield "a parser reads other text than the blocks have"
    without_comments = re.sub("<!--.*?-->", lambda found: " " * len(found[0]), result.markdown)
    plain_words = list(re.finditer(r"(?<= )[A-Za-z]{5,}(?= )", without_comments))
    for found in plain_words[:: len(plain_words) // LOOKUPS_IN_EACH + 1]:
        if letters(word.text for word in result.locate(*found.span())) != letters(found[0]):
            yield f"{found[0]} is not located"


def letters_and_digits(texts):
    """Accents, and the styles of mathematical letters and of indices, do not count."""
    plain = unicodedata.normalize("NFKD", "".join(texts))
    return Counter(letter for letter in plain if letter.isalnum() and unicodedata.category(letter) != "Lm")


def faults_with_formulas(result, pages):
    """A formula is one word and has signs of its own, so only letters and digits can be compared."""
    on_pages = letters_and_digits(word.text for page in pages for word in page.words)
    if lost := on_pages - letters_and_digits(block.marker + block.text for block in result.blocks):
        yield f"the blocks lack {dict(lost)}"
    if lost := on_pages - letters_and_digits(word.text for word in result.words):
        yield f"the words lack {dict(lost)}"
    for block in result.blocks:
        for run in [run for cell in block.table.cells for run in cell.runs] if block.table else block.runs:
            lost = letters_and_digits([run.text]) - letters_and_digits([run.latex]) if run.latex else ()
            if any(letter.isascii() for letter in lost):
                yield f"{run.latex} lacks some of {run.text}"


@pytest.mark.parametrize("folder", ["books", "variety", "encrypted", "structure", "tables", "scans", "formulas"])
def test_every_word_of_the_corpus_is_in_exactly_one_block(corpus, folder):
    passwords = json.loads((corpus / "encrypted" / "passwords.json").read_text())
    faults, words = [], 0
    for path in sorted((corpus / folder).glob("*.pdf")):
        password = passwords.get(path.name, [None])[0]
        try:
            doc = pdfcore.open(path, password=password)
            pages = [page for page in doc.pages if page.words is not None]
        except pdfcore.PdfError:
            continue
        with doc:
            result = pdfcore.convert(path, password=password, formulas=False)
            faults += [(path.name, fault) for fault in faults_of(result, pages)]
            with_formulas = pdfcore.convert(path, password=password)
            if with_formulas.markdown != result.markdown:
                faults += [(path.name, fault) for fault in faults_with_formulas(with_formulas, pages)]
        words += result.stats.words
    assert faults == []
    assert words
