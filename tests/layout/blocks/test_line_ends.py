"""What happens at the end of a line: hyphens, Korean words, and lines that are complete by themselves."""

import pytest
from pdfs import one_page, show
from producers import chromium, each_of, pdflatex, reportlab, soffice, typst, weasyprint
from typeset import BODY, PARAGRAPH, body, lines

import pdfcore

COMPOUNDS = """
    large-scale time-consuming two-year well-known state-owned decision-making cost-effective long-term follow-up
    first-class so-called family-run sugar-free world-famous wind-blown hand-picked frost-hardy day-to-day
    mother-in-law snow-covered risk-averse open-ended north-facing
"""
FILLERS = [
    "the work was",
    "and it was thought",
    "which made it",
    "but nobody called it",
    "as",
    "although a few found it",
]
WITH_COMPOUNDS = (
    " ".join(f"{FILLERS[index % 6]} {word}" for index, word in enumerate(COMPOUNDS.split())).capitalize() + "."
)
WITH_LONG_WORDS = (
    "The administration recommended considerable improvements throughout the neighbouring agricultural communities, "
    "particularly concerning irrigation, transportation and refrigeration, because international competition "
    "threatened traditional livelihoods everywhere. Representatives nevertheless questioned whether independent "
    "producers could realistically understand complicated environmental regulations without professional assistance."
)
KOREAN = (
    "항구 위원회는 비가 내리는 아침에 모여 북쪽 부두의 상태를 살펴보았습니다. 위원들은 낡은 나무 바닥을 "
    "겨울이 오기 전에 교체해야 한다는 데에 의견을 모았으며, 공사에 필요한 비용은 마을의 기금에서 마련하기로"
    " 하였습니다. 어민들은 공사 기간에도 배를 댈 수 있도록 남쪽 부두를 개방해 달라고 요청하였습니다. "
    "위원회는 이 요청을 받아들였고, 다음 회의에서 구체적인 일정을 정하기로 했습니다. 또한 방문객을 위한 "
    "안내판과 가로등을 새로 설치하는 방안도 함께 논의되었습니다."
)
WIDTHS = range(150, 330, 30)  # points


def paragraphs(data):
    return pdfcore.to_markdown(data).strip().split("\n\n")


def in_widths(text, style="", language="en"):
    """HTML with the text on a page of its own for each width."""
    return "".join(
        f'<p lang="{language}" style="margin-right: {450 - width}pt; page-break-before: always; {style}">{text}</p>'
        for width in WIDTHS
    )


def broken(first, second, elsewhere=""):
    """Returns what becomes of a word that is broken between two lines."""
    content = lines([f"{BODY[0][:-9]} {first}", f"{second} {BODY[1]}", BODY[2], f"{elsewhere} to work."])
    return pdfcore.to_markdown(one_page(content)).removeprefix(BODY[0][:-9]).split(BODY[1])[0].strip()


@pytest.mark.parametrize(
    ("first", "second", "elsewhere", "joined"),
    [
        ("large-", "scale", "", "large-scale"),
        ("time-", "consuming", "", "time-consuming"),
        ("high-", "light", "", "highlight"),
        ("construc-", "tion", "", "construction"),
        ("sea-", "wall", "sea-wall", "sea-wall"),
        ("sea-", "wall", "seawall", "seawall"),
        ("sea-", "wall", "seawall, seawall and sea-wall", "seawall"),
        ("pre-", "and", "", "pre- and"),
        ("anti-", "Roman", "", "anti-Roman"),
    ],
)
def test_a_hyphen_stays_in_a_compound(first, second, elsewhere, joined):
    assert broken(first, second, elsewhere) == joined


@each_of(chromium, weasyprint, soffice)
def test_compounds_in_narrow_columns(producer):
    data = producer(in_widths(WITH_COMPOUNDS))
    assert "-\n" in pdfcore.to_text(data)
    assert paragraphs(data) == [WITH_COMPOUNDS] * len(WIDTHS)


@pytest.mark.needs("pdflatex")
def test_words_that_latex_divides():
    data = pdflatex(WITH_LONG_WORDS, r"\textwidth=130pt\pagestyle{empty}")
    assert pdfcore.to_text(data).count("-\n") > 3
    assert paragraphs(data) == [WITH_LONG_WORDS]


@pytest.mark.needs("typst")
def test_words_that_typst_divides_beside_compounds():
    text = f"{WITH_LONG_WORDS} {WITH_COMPOUNDS}"
    assert paragraphs(typst(f"#set page(width: 200pt, margin: 30pt)\n#set par(justify: true)\n{text}")) == [text]


def wrong_spaces(data):
    """Counts the places between two characters that have a space too many or too few."""

    def spaced(text):
        return {len("".join(text.split()[:index])) for index in range(len(text.split()))}

    text = pdfcore.to_markdown(data)
    assert "".join(text.split()) == "".join(KOREAN.split()) * len(WIDTHS)
    return len(spaced(text) ^ spaced(f"{KOREAN} " * len(WIDTHS)))


@each_of(chromium, weasyprint, soffice)
@pytest.mark.parametrize("style", ["", "word-break: keep-all", "text-align: justify"])
def test_korean_words_are_whole(producer, style):
    assert wrong_spaces(producer(in_widths(KOREAN, f"font-family: 'Noto Sans CJK KR'; {style}", "ko"))) == 0


CONTENTS = [("Foreword", "v"), ("Preface", "vii"), ("Thanks", "x"), ("Part one", ""), ("Planting", "1")]
RECEIPT = [("Milk", "1.89"), ("bananas", "0,99 € A"), ("Discount", "0.50-"), ("Card", "VISA"), ("Cashier", "Ann")]


def written_lines(data):
    return [line.strip() for line in pdfcore.to_markdown(data, tables=False).split("\n") if line]


@each_of(chromium, weasyprint)
@pytest.mark.parametrize("entries", [CONTENTS, RECEIPT], ids=["contents", "receipt"])
def test_entries_that_fill_their_lines_stay_apart(producer, entries):
    row = '<div style="display: flex; justify-content: space-between"><span>{}</span><span>{}</span></div>'
    data = producer(f"<p>{PARAGRAPH}</p>" + "".join(row.format(*entry) for entry in entries))
    assert written_lines(data) == [PARAGRAPH, *[" ".join(entry).strip() for entry in entries]]


@pytest.mark.needs("reportlab")
def test_a_receipt_without_a_column_of_prices():
    texts = ["Milk two litres 1.89", "bananas, loose 0.99", "six brown eggs 2.35", "=" * 15, "Sum to be paid 5.23"]

    def draw(canvas):
        for index, text in enumerate(texts):
            canvas.drawString(20, 700 - 14 * index, text)

    assert [line.lstrip("\\") for line in written_lines(reportlab(draw))] == texts


@pytest.mark.parametrize("end", ["x", "II", "4.50"])
def test_prose_goes_on_after_what_looks_like_a_page_or_a_price(end):
    first = f"{BODY[0][:-6]} {end}"
    label = show("Note", 20, 700, 10) if end.isalpha() else ""
    assert f"{first} {BODY[1]}" in pdfcore.to_markdown(one_page(label + lines([first, *BODY[1:]]) + body(600, 20)))
