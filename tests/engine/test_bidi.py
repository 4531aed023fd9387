"""From the order on the page back to the order that was typed (UAX #9)."""

import html
import random
from collections.abc import Callable

import producers
import pytest
from bidi import get_display
from scripts import drawn, unicode_page

import pdfcore

Producer = Callable[[str], bytes]

ARABIC = ["تاريخ", "العقد", "في", "المدينة", "بزيادة", "عام"]
HEBREW = ["שנת", "הלימודים", "החלה", "היום", "סעיף", "חוק"]
NUMBERS = [
    *("2024-03-05", "2023-2024", "555-123-4567", "+972-3-1234567", "2024/03/05", "10:30", "10–20", "1, 2, 3"),
    *("1,250.50", "25%", "12.5%", "10%-20%", "(15%)", "$100", "-5", "[12]", "(03) 555-1234"),
    *("١٠-٢٥", "٢٥٪", "١٢٬٣٤٥٫٦٧", "۱۴۰۳/۰۱/۱۵"),
]
LATIN = [
    *("Windows 10", "50 kg", "25°C", "COVID-19", "5G", "C++", "ISO 9001:2015", "a@b.com", "A, B, C", '"Fair Use"'),
    *("(Annual Report)", "2020 (Annual Report)", "Smith (2020)"),
]
RIGHT_TO_LEFT_LINES = [
    "Python היא שפה של Google",
    "2024-03-05 هو تاريخ العقد",
    "15% من السكان هنا",
    "השנה ב-2020 ו-Python (גרסה 3) טובה.",
    "الاسم: John Smith",
    "1) סעיף ראשון",
    "قال (نعم) ثم [لا] وذهب",
    "Microsoft Office Word 2019 חדש.",
]
LEFT_TO_RIGHT_LINES = [
    "The word שלום means peace.",
    "Name: محمد عبد الله",
    "He said שלום עולם (hello world) and left",
    "In 1992 חוק יסוד was passed",
    "The word (שלום) means peace",
    "He wrote שלום (עולם) today",
    "Pages ١٠-٢٥ are missing",
    "1. שלום עולם",
]
SHAPES = str.maketrans("()[]", ")(][")


def read_back(typed: str, direction: str) -> str:
    """Draws the line with one operator, so that nothing but its characters tells their order."""
    page = pdfcore.open(unicode_page(drawn(get_display(typed, base_dir=direction), 10, size=8)))[0]
    text = page.extract_text()
    assert [word.text for word in page.words] == text.split()
    return text


@pytest.mark.parametrize("words", [ARABIC, HEBREW], ids=["arabic", "hebrew"])
@pytest.mark.parametrize("seed", range(4))
def test_sentences_with_numbers_and_latin_come_back_as_typed(words: list[str], seed: int) -> None:
    chance = random.Random(seed)
    for _ in range(50):
        parts = [f"{' '.join(chance.sample(words, 3))} {item}" for item in chance.sample(NUMBERS + LATIN, 3)]
        typed = " ".join(parts) + chance.choice([".", f" {words[0]}."])
        assert read_back(typed, "R") == typed


@pytest.mark.parametrize("words", [ARABIC, HEBREW], ids=["arabic", "hebrew"])
@pytest.mark.parametrize("number", NUMBERS)
def test_a_quotation_with_a_number_inside_english(words: list[str], number: str) -> None:
    typed = f"The text {words[0]} {number} {words[1]} is quoted."
    assert read_back(typed, "L") == typed


@pytest.mark.parametrize("seed", range(4))
def test_any_mixture_keeps_its_characters(seed: int) -> None:
    chance = random.Random(seed)
    for _ in range(100):
        visual = "".join(chance.choices("אבمنab12١٢   ()[]-+.,%$", k=chance.randint(1, 60)))
        text = pdfcore.to_text(unicode_page(drawn(visual, 10, size=8)))
        assert sorted((text + text.translate(SHAPES)).replace(" ", "")) == sorted(
            (visual + visual.translate(SHAPES)).replace(" ", "")
        )


@pytest.mark.parametrize("typed", LEFT_TO_RIGHT_LINES[:1] + LEFT_TO_RIGHT_LINES[2:])
def test_a_left_to_right_line_with_other_words_in_it(typed: str) -> None:
    assert read_back(typed, "L") == typed


@pytest.mark.parametrize(
    ("visual", "typed"),
    [
        ("ףוס (ןכ) 5 > 3 םא", "אם 3 < 5 (כן) סוף"),
        ("ףוס )ןכ( 5 < 3 םא", "אם 3 < 5 (כן) סוף"),
        ("ףוס ( ןכ ) םא", "אם ( כן ) סוף"),
        ("ףוס «ןכ» םא", "אם «כן» סוף"),
    ],
)
def test_mirrored_signs_may_be_mapped_to_their_shape_or_to_what_was_typed(visual: str, typed: str) -> None:
    assert pdfcore.to_text(unicode_page(drawn(visual))) == typed


def test_a_right_to_left_page_leaves_plain_latin_and_numbers_alone() -> None:
    lines = [".NET Core", "+972 3 123 4567", "-300", "2024-03-05"]
    content = "".join(drawn(line, 72, 600 - 14 * i) for i, line in enumerate(lines))
    text = pdfcore.to_text(unicode_page(drawn(" ".join(HEBREW)[::-1]) + content))
    assert text.splitlines()[-4:] == lines


def test_a_space_that_ends_one_line_parts_no_word_of_the_next() -> None:
    content = drawn("םולש ", 72, 700) + drawn("- םולש", 102, 680) + drawn("5", 96, 680)
    assert pdfcore.to_text(unicode_page(content)).split()[-1] == "-5"


def paragraphs(lines: list[str], direction: str) -> str:
    return "".join(f"<p dir={direction}>{html.escape(line)}</p>" for line in lines)


def lines_of(data: bytes) -> list[str]:
    return [line for line in pdfcore.to_text(data).splitlines() if line.strip(". ")]


def sentences(items: list[str]) -> list[str]:
    return [f"{words[0]} {words[1]} {item} {words[2]} {words[3]}" for item in items for words in (ARABIC, HEBREW)]


@producers.each_of(producers.chromium, producers.soffice, producers.weasyprint)
def test_lines_of_real_writers(producer: Producer) -> None:
    leftward = sentences(NUMBERS + LATIN) + RIGHT_TO_LEFT_LINES
    data = producer("<p>.</p>" + paragraphs(leftward, "rtl") + paragraphs(LEFT_TO_RIGHT_LINES, "ltr"))
    assert lines_of(data) == leftward + LEFT_TO_RIGHT_LINES


@producers.each_of(producers.chromium, producers.soffice)
def test_the_drawing_parts_texts_that_look_alike(producer: Producer) -> None:
    leftward = sentences(["3 Python", "Python 3", "100 USD", "USD 100", "(2020) Smith"])
    rightward = ["The law חוק יסוד 1992 was passed", "The law 1992 חוק יסוד was passed"]
    data = producer("<p>.</p>" + paragraphs(leftward, "rtl") + paragraphs(rightward, "ltr"))
    assert lines_of(data) == leftward + rightward


@pytest.mark.needs("chromium")
def test_a_number_that_its_author_isolated_stays_as_shown() -> None:
    data = producers.chromium("<p dir=rtl>تاريخ العقد <span dir=ltr>2024-03-05</span> في المدينة")
    assert lines_of(data) == ["تاريخ العقد 2024-03-05 في المدينة"]


@pytest.mark.needs("typst")
def test_lines_of_typst() -> None:
    lines = sentences([*NUMBERS, "3 Python", "Python 3", "2020 (Annual Report)"])
    source = '#set text(font: "DejaVu Sans", dir: rtl)\n' + "\n\n".join(f'#"{line}"' for line in lines)
    assert lines_of(producers.typst(source)) == lines


@producers.each_of(producers.chromium, producers.soffice, producers.weasyprint)
def test_numbers_at_the_start_of_a_wrapped_line(producer: Producer) -> None:
    text = "تاريخ العقد 2024-03-05 في المدينة بزيادة 15% عن عام 2023-2024 حسب التقرير الصادر عن الوزارة."
    margins = range(300, 500, 20)
    data = producer("<p>.</p>" + "".join(f"<p dir=rtl style='margin-left: {at}px'>{text}</p>" for at in margins))
    assert "".join("".join(lines_of(data)).split()) == "".join(text.split()) * len(margins)


@producers.each_of(producers.chromium, producers.soffice)
@pytest.mark.parametrize("direction", ["rtl", "ltr"])
def test_cells_markdown_and_chunks(producer: Producer, direction: str) -> None:
    rows = [
        ["البند", "التاريخ", "النسبة", "المبلغ"],
        ["إيجار المكتب (شهري)", "2024-03-05", "15%", "1,250.50"],
        ["رخصة Windows 10 جديدة", "في 2023-11-20", "٢٥٪", "-300"],
        ["صيانة 3 أجهزة", "١٠-٢٥", "7.5%", "(42.00)"],
    ]
    prose = {"rtl": "تاريخ العقد 2024-03-05 بزيادة 15% عن العام.", "ltr": "An English page has this table. " * 9}
    body = "".join("<tr>" + "".join(f"<td dir=rtl>{cell}</td>" for cell in row) for row in rows)
    table = f"<table dir={direction} border=1 cellpadding=6 style='border-collapse: collapse'>{body}</table>"
    data = producer(paragraphs([prose[direction]], direction) + table)
    assert [list(row) for row in pdfcore.open(data)[0].find_tables()[0].rows] == rows
    for text in pdfcore.to_markdown(data), "".join(chunk.text for chunk in pdfcore.chunk(data)):
        assert prose[direction].strip() in text
        assert f"| {' | '.join(rows[2])} |" in text
