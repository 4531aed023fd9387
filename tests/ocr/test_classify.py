import base64
import io
import json
import pickle
import random
import string
import warnings

import pytest
from commands import pdfcore as run
from pdfs import Pdf, one_page, show, stream
from scans import LINES, add_image, draw, paragraph

import pdfcore
from pdfcore.ocr.legibility import is_garbled, is_noise

BODY = paragraph(LINES * 3, x=72, top=700)
FULL_PAGE = draw(0, 0, 612, 792)
SCAN, SCREEN = (2550, 3300), (612, 792)
PROSE = " ".join(LINES)


def document(*contents, pixels=SCAN):
    pdf = Pdf()
    resources = add_image(pdf, *pixels)
    for content in contents:
        pdf.page(content, resources=resources)
    return pdf.save()


def reasons(source, **options):
    return pdfcore.classify(source, **options).ocr_reasons.get(0, [])


def hidden(lines):
    return f"q 3 Tr {paragraph(lines, 72, 700)} Q"


def outlined(content):
    """A line of text as the filled outlines of a real font, the one that Pillow carries."""
    from fontTools.pens.basePen import BasePen
    from fontTools.ttLib import TTFont
    from PIL import ImageFont

    font, operators = TTFont(io.BytesIO(ImageFont.load_default(10).font_bytes)), []

    class Pen(BasePen):
        def _moveTo(self, point):
            operators.append("{} {} m".format(*point))

        def _lineTo(self, point):
            operators.append("{} {} l".format(*point))

        def _curveToOne(self, *points):
            operators.append(" ".join(f"{x:.1f} {y:.1f}" for x, y in points) + " c")

    glyphs = font.getGlyphSet()
    for letter in content:
        glyph = glyphs[font.getBestCmap()[ord(letter)]]
        glyph.draw(Pen(glyphs))
        operators.append(f"f 1 0 0 1 {glyph.width} 0 cm")
    return f"q 0.011 0 0 0.011 40 400 cm {' '.join(operators)} Q\n"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (FULL_PAGE, "scanned"),
        (FULL_PAGE + show("17", 300, 30), "scanned"),
        (FULL_PAGE + show("ACME-0001234", 400, 90), "scanned"),
        (FULL_PAGE + show(LINES[0] * 2, 20, 770, 9) + show(LINES[1] * 2, 20, 20, 9), "scanned"),
        (FULL_PAGE + f"q .7 .7 -.7 .7 200 0 cm {paragraph(x=100, top=200)} Q", "scanned"),
        ("".join(draw(0, y, 612, 4) for y in range(0, 792, 4)), "scanned"),
        (draw(100, 300, 200, 400), "image_only"),
        (draw(100, 300, 243, 153), "image_only"),
        (FULL_PAGE + hidden(["~ |l ;: 1lI }{ rn1 ,. t#e ^^ wvv |_ xX ."] * 5), "poor_ocr_layer"),
        (FULL_PAGE + hidden(["a b"]), "poor_ocr_layer"),
    ],
    ids=["bare", "number", "bates", "notices", "watermark", "strips", "receipt", "card", "noisy layer", "thin layer"],
)
def test_pictures_of_text_need_ocr(content, expected):
    assert reasons(document(content)) == [expected]


@pytest.mark.parametrize(
    "content",
    [
        "",
        show("17", 300, 30),
        "72 72 400 600 re S",
        draw(40, 720, 80, 40),
        draw(40, 720, 80, 40) * 200,
        draw(700, 0, 612, 792),
        draw(40, 720, 80, 40) + BODY,
        draw(72, 200, 460, 450) + show("Figure 1: the harbour", 72, 180),
        FULL_PAGE + BODY,
        FULL_PAGE + hidden(LINES),
    ],
    ids=["blank", "number", "frame", "logo", "repeated", "off page", "letter", "photo", "background", "sound layer"],
)
def test_other_pages_do_not(content):
    found = pdfcore.classify(document(content))
    assert (found.pdf_type, found.pages_needing_ocr, found.ocr_reasons) == ("text_based", [], {})


def test_a_slide_over_a_coarse_background_is_text():
    assert reasons(document(FULL_PAGE + show("Results of the third quarter", 100, 400, 30), pixels=SCREEN)) == []


def test_text_drawn_as_curves():
    curves = outlined(PROSE[:100])
    assert reasons(document(curves)) == reasons(document(curves + show("17", 300, 30))) == ["vector_text"]
    assert reasons(document(f"0 1 -1 0 612 0 cm {curves}")) == ["vector_text"]
    assert reasons(document(outlined("Harbour Company") + show("Dear customer", 72, 600))) == []
    with pytest.warns(pdfcore.NeedsOcrWarning):
        assert pdfcore.to_text(document(curves)) == ""


def test_the_dots_of_a_chart_are_no_letters():
    dot = "0 0 m 2 0 4 2 4 4 c 2 4 0 2 0 0 c f 1 0 0 1 5 0 cm "
    assert reasons(document("1 0 0 1 50 400 cm " + dot * 100)) == []


def test_a_font_that_explains_nothing():
    font = (
        "<< /Type /Font /Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< /Subtype /CIDFontType2 "
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) >> >>] >>"
    )
    unknown = f"BT /X 9 Tf 72 300 Td <{'090109020903' * 5}> Tj ET"
    found = pdfcore.classify(one_page(unknown, fonts={"X": font}))
    assert (found.pdf_type, found.ocr_reasons) == ("image_based", {0: ["unreadable_font"]})
    assert found.has_encoding_issues
    assert reasons(one_page(BODY + unknown, fonts={"X": font})) == []


def test_one_garbled_font_among_sound_ones():
    pdf = Pdf()
    shifted = pdf.add(stream("1 beginbfrange <61> <7a> <0044> endbfrange"))
    font = f"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode {shifted} >>"
    pdf.page(BODY + paragraph(LINES * 2, 72, 300, font="X"), fonts={"X": font})
    found = pdfcore.classify(pdf.save())
    assert found.ocr_reasons == {0: ["garbled_text"]}
    assert found.has_encoding_issues


RUSSIAN = "Огни гавани погасли за маленькой лодкой, и старый моряк говорил о далёких островах до самого утра."
CHANCE = random.Random(1)


def drawn_from(first, last):
    return " ".join("".join(chr(CHANCE.randint(first, last)) for _ in range(6)) for _ in range(30))


GARBLED = {
    "shifted": "".join(chr(ord(c) - 29) if c.isalpha() else c for c in PROSE),
    "shifted up": "".join(chr(ord(c) + 3) for c in PROSE),
    "numbered": "".join(chr(33 + list(dict.fromkeys(PROSE)).index(c)) for c in PROSE),
    "private": "".join(chr(0xE000 + ord(c)) for c in PROSE),
    "extended": "".join(chr(0xA0 + ord(c)) if c.isalpha() else c for c in PROSE),
    "code page": RUSSIAN.encode("cp1251").decode("latin-1"),
    "code page title": "Глава 1. Введение".encode("cp1251").decode("latin-1"),
    "two-byte title": "港口 的 灯光".encode("gb2312").decode("latin-1"),
    "twice encoded": RUSSIAN.encode().decode("latin-1"),
    "ideographs": drawn_from(0x4E00, 0x9FFF),
    "scripts": drawn_from(0x370, 0x10FF),
}
LEGIBLE = {
    "Russian": RUSSIAN,
    "Polish": "W Szczebrzeszynie chrząszcz brzmi w trzcinie i Szczebrzeszyn z tego słynie. Wół go pyta: po co? " * 2,
    "Icelandic title": "Þú áðir í ám",
    "Finnish title": "Hääyöaie ääliö",
    "Czech title": "Příští září",
    "accents": "à â ä ç é è ê ë î ï ô ù",
    "fractions": "¼½¾ ±°² ¼½¾¹²³",
    "Welsh": "Mae hen wlad fy nhadau yn annwyl i mi, gwlad beirdd a chantorion, enwogion o fri; ei gwrol ryfelwyr " * 2,
    "Vietnamese": "Những ngọn đèn ở bến cảng mờ dần phía sau chiếc thuyền nhỏ, và người thủy thủ già kể về đảo xa.",
    "Chinese": "港口的灯光在小船后面渐渐消失，老水手谈起了远方的岛屿，寒冷的潮水托起了木制的船身。",
    "traditional": "港口的燈光在小船後面漸漸消失，老水手談起了遠方的島嶼，寒冷的潮水托起了木製的船身。",
    "Korean": "작은 배 뒤로 항구의 불빛이 희미해졌고 늙은 선원은 먼 섬들에 대해 밤새도록 이야기했다.",
    "code": 'for (i = 0; i < n; i++) { if (p[i] != q[i] && !(f & 1)) { x[j++] = *p; printf("%d\\n", k); } }' * 2,
    "figures": "$1,200 (3.5%) +4.1% $980 (12%) <0.01 [2, 3] 12/03/2020 10:45 #17 " * 4,
    "Base64": base64.b64encode(CHANCE.randbytes(500)).decode(),
    "hexadecimal": CHANCE.randbytes(300).hex(" ", 4),
    "redacted": "Policy XXXXXXXX held by XXXXXXX XXXXXXX of XXXXXXXX, signed with XXXXXX XXXXXXX in January " * 2,
    "alphabet": string.ascii_letters * 3,
}


@pytest.mark.parametrize("name", GARBLED)
def test_garbled_text(name):
    assert is_garbled(GARBLED[name].encode())


@pytest.mark.parametrize("name", LEGIBLE)
def test_legible_text(name):
    assert not is_garbled(LEGIBLE[name].encode())


@pytest.mark.parametrize("name", ["Russian", "Polish", "Vietnamese", "Korean", "figures"])
def test_a_sound_layer_in_any_language_is_no_noise(name):
    assert not is_noise(LEGIBLE[name].encode())


def test_the_document_as_a_whole():
    found = pdfcore.classify(document(BODY, FULL_PAGE, ""))
    assert (found.pdf_type, found.page_count, found.pages_needing_ocr) == ("mixed", 3, [1])
    assert [page.needs_ocr for page in found.pages] == [False, True, False]
    assert pickle.loads(pickle.dumps(found)) == found
    assert pdfcore.classify(document(FULL_PAGE, "", FULL_PAGE)).pdf_type == "scanned"
    assert pdfcore.classify(document(FULL_PAGE, BODY, FULL_PAGE), pages=[2, 0]).pages_needing_ocr == [2, 0]
    assert pdfcore.classify(document(FULL_PAGE + BODY)).confidence < pdfcore.classify(document(BODY)).confidence


def test_one_scan_deep_in_a_book_is_found():
    found = pdfcore.classify(document(*[BODY] * 77, FULL_PAGE, *[BODY] * 22))
    assert (found.pdf_type, found.pages_needing_ocr) == ("text_based", [77])


def test_a_region():
    source = document(BODY + draw(72, 92, 300, 100))
    with pdfcore.open(source) as opened:
        assert not opened[0].classify().needs_ocr
        assert opened[0].classify(clip=(72, 600, 372, 700)).reasons == ("scanned",)
        assert not opened[0].classify(clip=(72, 80, 372, 200)).needs_ocr
        assert opened[0].classify(clip=(900, 900, 950, 950)).is_blank
    assert reasons(source, clip=(72, 600, 372, 700)) == ["scanned"]


def test_the_command():
    code, out, errors = run("classify", "-", piped=document(BODY, FULL_PAGE))
    found = json.loads(out)
    assert (code, errors, found["pdf_type"], found["ocr_reasons"]) == (0, "", "mixed", {"1": ["scanned"]})
    assert run("classify", "-", "--clip", "5,5,1,1")[0] == 2


TEXT_COMMANDS = ["text", "dump", "export", "tables"]
TEXT_FUNCTIONS = ["to_text", "to_markdown", "chunk"]
BOOK = document(FULL_PAGE, *[BODY] * 30, FULL_PAGE, *[BODY] * 30)


@pytest.mark.parametrize("command", TEXT_COMMANDS)
def test_a_scan_is_done_in_part_and_a_book_with_plates_is_done(command):
    for source, options, expected in [(document(BODY, FULL_PAGE), [], 3), (BOOK, [], 0), (BOOK, ["--pages", "1"], 3)]:
        code, _, errors = run(command, "-", *options, piped=source)
        assert code == expected
        assert "needs OCR" in errors


@pytest.mark.parametrize("name", TEXT_FUNCTIONS)
def test_functions_without_a_place_for_warnings_issue_one(name):
    with pytest.warns(pdfcore.NeedsOcrWarning, match="index 1") as issued:
        getattr(pdfcore, name)(document(BODY, FULL_PAGE))
    assert [warning.filename for warning in issued] == [__file__]
    with warnings.catch_warnings(action="error"):
        getattr(pdfcore, name)(BOOK)
        getattr(pdfcore, name)(document(""))


SOUND_LAYERS = {("graph_ocred.pdf", 0), ("multipage.pdf", 3)}
NOT_SCANNED = {
    "truetype_font_nomapping.pdf": "unreadable_font",
    "type3_font_nomapping.pdf": "unreadable_font",
    "vector.pdf": "vector_text",
}


def test_every_scan_of_the_corpus_needs_ocr_unless_it_has_a_layer(corpus):
    paths = sorted((corpus / "scans").glob("*.pdf"))
    assert paths
    for path in paths:
        found = pdfcore.classify(path)
        unread = [number for number in range(found.page_count) if (path.name, number) not in SOUND_LAYERS]
        assert found.ocr_reasons == {number: [NOT_SCANNED.get(path.name, "scanned")] for number in unread}, path.name


REGISTER = "federal-register-2020-17221.pdf"


def test_of_the_books_only_covers_and_pictures_of_text_need_ocr(corpus):
    found = {path.name: pdfcore.classify(path) for path in (corpus / "books").glob("*.pdf")}
    assert [name for name, book in found.items() if book.pdf_type != "text_based"] == [REGISTER]
    assert all(len(book.pages) == book.page_count for book in found.values())
    needy = {name: book.pages_needing_ocr for name, book in found.items() if book.pages_needing_ocr}
    assert needy == {"debian-reference.ja.pdf": [0], "freeculture.pdf": [0, 254], REGISTER: [7, 8]}


def test_of_the_pages_with_figures_and_tables_only_a_poster_in_curves_needs_ocr(corpus):
    paths = [path for folder in ("structure", "tables") for path in (corpus / folder).glob("*.pdf")]
    needy = {path.name: found for path in paths if (found := pdfcore.classify(path).ocr_reasons)}
    assert needy == {"01030000000141.pdf": {0: ["vector_text"]}}
