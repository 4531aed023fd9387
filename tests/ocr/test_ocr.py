"""Scans through `convert`. Most use Tesseract, which is quickest on a small picture."""

import json
import pickle
import subprocess
import sys

import pytest
from commands import ROOT, SAMPLE
from commands import pdfcore as run
from ocr_server import read_words, serving
from pdfs import Pdf, one_page, show, stream
from PIL import Image
from scans import LINES, SIZE, WORDS, add_image, add_scan, draw, paragraph, picture_of, saved, scan_of

import pdfcore
from pdfcore.geometry import enclosing
from pdfcore.ocr import HttpEngine, OcrText, RapidOcrEngine, TesseractEngine

SCAN = scan_of()
TEXT_PAGE = one_page(paragraph(), size=SIZE)


def convert(source, **options):
    return pdfcore.convert(source, **{"ocr": "auto", "engine": "tesseract", "furniture": True, **options})


class Broken:
    def recognize(self, image):
        raise RuntimeError("out of ink")


def assert_boxes_match(words, source, tolerance=2):
    with pdfcore.open(source) as document:
        for word, true in zip(words, document[0].words, strict=True):
            assert word.text == true.text
            assert word.bbox == pytest.approx(true.bbox, abs=tolerance)


@pytest.mark.parametrize("engine", [RapidOcrEngine(threads=1), TesseractEngine()], ids=lambda engine: engine.name)
@pytest.mark.needs("tesseract", "rapidocr")
def test_words_come_back_where_they_stood(engine):
    result = convert(SCAN, engine=engine)
    assert result.markdown == " ".join(LINES) + "\n"
    assert_boxes_match(result.words, TEXT_PAGE)
    assert all(0.5 < word.confidence <= 1 and word.font_size == pytest.approx(11, rel=0.1) for word in result.words)
    provenance = result.pages[0].provenance
    assert (provenance.source, provenance.engine, provenance.model) == ("ocr", engine.name, engine.model)
    assert (provenance.dpi, provenance.warnings, provenance.fallback_recommended) == (200, (), False)
    assert provenance.confidence > 0.9
    assert min(provenance.timings) > 0
    assert result.warnings == []
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.needs("tesseract")
def test_auto_reads_only_the_pages_that_need_it():
    pdf = Pdf()
    pdf.page(paragraph(), size=SIZE)
    add_scan(pdf, picture_of())
    pdf.page("")
    with serving() as server:
        result = convert(pdf.save(), engine=server.url)
    assert len(server.requests) == 1
    assert [(page.needs_ocr, page.provenance.source) for page in result.pages] == [
        (False, "native"),
        (True, "ocr"),
        (False, "native"),
    ]
    assert result.text.split() == WORDS * 2
    assert result.classification == pdfcore.classify(pdf.save())


def test_auto_loads_no_library_for_a_clean_document():
    code = f"import sys, pdfcore; pdfcore.convert({str(SAMPLE)!r}, ocr='auto'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"PIL", "pypdfium2", "rapidocr", "onnxruntime", "numpy", "pdfcore.ocr.engine"}.intersection(loaded)


@pytest.mark.needs("tesseract")
def test_force_replaces_the_text_of_a_page():
    result = convert(TEXT_PAGE, ocr="force")
    assert result.text.split() == WORDS
    assert (result.pages[0].needs_ocr, result.pages[0].provenance.source) == (False, "ocr")


@pytest.mark.needs("tesseract")
def test_a_garbled_font_and_a_poor_layer_are_replaced():
    pdf = Pdf()
    shifted = pdf.add(stream("1 beginbfrange <61> <7a> <0044> endbfrange"))
    font = f"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode {shifted} >>"
    pdf.page(paragraph(font="X"), fonts={"X": font}, size=SIZE)
    add_scan(pdf, picture_of(), "3 Tr " + paragraph(["~ |l ;: 1lI }{ rn1 t#e ^^ |_"] * 4))
    assert [warning.lost for warning in convert(pdf.save(), ocr="off").warnings] == [True, True]
    result = convert(pdf.save())
    assert (result.text.split(), result.warnings) == (WORDS * 2, [])


@pytest.mark.needs("tesseract")
def test_a_stamp_is_kept_and_not_doubled():
    result = convert(scan_of(over=show("ACME-0017", 200, 8, 9)))
    assert [word.text for word in result.words] == [*WORDS, "ACME-0017"]
    assert (result.pages[0].provenance.source, result.words[-1].confidence) == ("fused", None)


@pytest.mark.needs("tesseract")
def test_figures_are_read_on_request():
    figure = picture_of(show("Northern route", 10, 40, 14), size=(200, 60))
    pdf = Pdf()
    resources = add_image(pdf, *figure.size, figure.tobytes())
    pdf.page(paragraph(top=220) + draw(20, 60, 200, 60) + show("Legend", 30, 70), resources=resources, size=(300, 250))
    assert "Northern" not in convert(pdf.save()).text
    result = convert(pdf.save(), ocr_figures=True)
    assert sorted(result.text.split()) == sorted([*WORDS, "Northern", "route", "Legend"])
    assert [word.text for word in result.words if word.confidence] == ["Northern", "route"]
    assert next(word for word in result.words if word.confidence).bbox[:2] == pytest.approx((30, 139), abs=2)
    assert result.pages[0].provenance.source == "fused"


@pytest.mark.parametrize("turn", [90, 180, 270, 3, -8, 92, 177])
@pytest.mark.needs("tesseract")
def test_turned_and_skewed_scans_read_right(turn):
    picture = picture_of(turn=turn)
    result = convert(scan_of(picture))
    assert result.markdown == " ".join(LINES) + "\n"
    ink = [edge * 72 / 200 for edge in picture.point(lambda level: level < 128).getbbox()]
    assert enclosing(word.bbox for word in result.words) == pytest.approx(ink, abs=3)


@pytest.mark.needs("rapidocr")
def test_the_default_engine_reads_a_scan_that_is_upside_down():
    result = pdfcore.convert(scan_of(picture_of(turn=180)), ocr="auto")
    assert (result.text.split(), result.pages[0].provenance.engine) == (WORDS, "rapidocr")


@pytest.mark.needs("tesseract")
def test_a_page_that_the_file_turns():
    assert convert(scan_of(picture_of(turn=270), entries="/Rotate 90")).text.split() == WORDS


def as_lines(words):
    lines = {}
    for word in words:
        lines.setdefault(round((word["bbox"][3] - 115) / 38.2), []).append(word)
    return [
        {"text": " ".join(word["text"] for word in line), "bbox": enclosing(word["bbox"] for word in line)}
        for line in lines.values()
    ]


@pytest.mark.needs("tesseract")
def test_lines_from_a_server_are_cut_into_words_at_their_gaps():
    with serving(read=lambda image: as_lines(read_words(image))) as server:
        assert_boxes_match(convert(SCAN, engine=server.url).words, TEXT_PAGE)


@pytest.mark.needs("tesseract")
def test_an_engine_that_turns_each_line_over_without_saying_so():
    def read(image):
        turned = read_words(image.rotate(180))
        for word in turned:
            left, top, right, bottom = word["bbox"]
            word["bbox"] = image.width - right, image.height - bottom, image.width - left, image.height - top
        return max(read_words(image), turned, key=lambda words: sum(word["confidence"] > 0.9 for word in words))

    with serving(read=read) as server:
        assert convert(scan_of(picture_of(turn=180)), engine=server.url).text.split() == WORDS


@pytest.mark.parametrize("turn", [0, 2])
@pytest.mark.needs("tesseract")
def test_a_scan_gets_headings_and_columns(turn):
    columns = paragraph(LINES * 2, 20, 150, 10) + paragraph(LINES[::-1] * 2, 260, 150, 10)
    page = show("A Night at Sea", 20, 185, 20, "Bold") + columns
    result = convert(scan_of(picture_of(page, (500, 230), turn=turn)))
    assert result.markdown.startswith("# A Night at Sea\n\n")
    assert result.text.split()[4:] == " ".join(LINES * 2 + LINES[::-1] * 2).split()


class RowByRow:
    """Answers as line finders do: from the top of the page down, in boxes that are looser than the ink."""

    def __init__(self, content, size):
        with pdfcore.open(one_page(content, size=size)) as document:
            self.words = sorted(document[0].words, key=lambda word: (round(word.bbox.y1), word.bbox.x0))
        self.scan = scan_of(picture_of(content, size))

    def recognize(self, image):
        for text, (x0, y0, x1, y1) in ((word.text, word.bbox) for word in self.words):
            yield OcrText(text, [edge * 200 / 72 for edge in (x0 - 1.5, y0, x1 + 1.5, y1)], 1.0)


def paragraphs_of(content, size=(500, 230)):
    engine = RowByRow(content, size)
    return convert(engine.scan, engine=engine).markdown.strip().split("\n\n")


def test_two_columns_listed_from_top_to_bottom_read_one_after_the_other():
    page = paragraph(LINES * 2, 20, 180, 10) + paragraph(LINES[::-1] * 2, 260, 180, 10)
    assert " ".join(paragraphs_of(page)) == " ".join(LINES * 2 + LINES[::-1] * 2)


def test_an_unruled_table_listed_from_top_to_bottom_reads_by_rows():
    rows = [[line, str(7 * number), str(120 + number)] for number, line in enumerate(LINES * 2)]
    page = "".join(
        paragraph(cells, x, 180, 10) for cells, x in zip(zip(*rows, strict=True), (20, 300, 380), strict=True)
    )
    engine = RowByRow(page, (500, 230))
    assert [block.table.rows for block in convert(engine.scan, engine=engine).blocks] == [rows]


def test_a_footer_that_the_engine_lists_with_the_first_column_follows_both():
    page = paragraph(LINES * 2, 20, 200, 10) + paragraph(LINES[::-1] * 2, 260, 200, 10) + show("The end", 20, 70, 10)
    engine = RowByRow(page, (500, 230))
    engine.words.sort(key=lambda word: word.bbox.x0 > 250)
    assert convert(engine.scan, engine=engine).text.split() == [
        *WORDS * 2,
        *" ".join(LINES[::-1] * 2).split(),
        "The",
        "end",
    ]


def test_a_narrow_gutter_parts_columns_whose_baselines_differ():
    left, right = [LINES[0]] * 6, [LINES[1]] * 6
    with pdfcore.open(one_page(show(LINES[0], 20, 100, 10), size=SIZE)) as document:
        edge = document[0].words[-1].bbox.x1
    found = paragraphs_of(paragraph(left, 20, 180, 10) + paragraph(right, edge + 10, 177, 10))
    assert " ".join(found) == " ".join(left + right)
    assert len(found) <= 2


def test_a_narrow_gutter_parts_justified_columns():
    with pdfcore.open(one_page("3.5 Tw " + show(LINES[0], 20, 100, 10), size=SIZE)) as document:
        edge = document[0].words[-1].bbox.x1
    left, right = [LINES[0]] * 6, [LINES[1]] * 6
    page = "3.5 Tw " + paragraph(left, 20, 180, 10) + paragraph(right, edge + 9, 180, 10)
    assert " ".join(paragraphs_of(page, (540, 230))) == " ".join(left + right)


def test_a_sidebar_is_not_read_into_the_text():
    facts = ["Built in Dover", "Twelve hands", "Two tall masts", "Bound for Calais", "Sold at Ostend", "Lost at sea"]
    sidebar = "".join(show(fact, 280, 174 - 15.5 * row, 10) for row, fact in enumerate(facts))
    assert (
        " ".join(paragraphs_of(paragraph(LINES * 2, 20, 180, 10) + sidebar)).split()
        == " ".join(LINES * 2 + facts).split()
    )


def test_text_that_widens_under_a_sidebar_does_not_take_it_in():
    facts = ["Built in Dover", "Twelve hands", "Two tall masts", "Lost at sea"]
    sidebar = "".join(show(fact, 280, 194 - 15.5 * row, 10) for row, fact in enumerate(facts))
    text = paragraph(LINES * 2 + [" ".join(LINES[:2])] * 3, 20, 200, 10)
    assert " ".join(facts) in " ".join(" ".join(paragraphs_of(text + sidebar)).split())


def test_stretched_spaces_do_not_break_up_a_column():
    column = [LINES[0], "and the", LINES[2]] * 3
    ends = "".join(show("old sailor talked of the distant isles", 74, 167.5 - 37.5 * row, 10) for row in range(3))
    note = ["A note that", "runs on in a", "narrow box at", "the side of", "the page and", "ends there."]
    aside = "".join(show(line, 280, 174 - 15.5 * row, 10) for row, line in enumerate(note))
    text = " ".join(paragraphs_of(paragraph(column, 20, 180, 10) + ends + aside))
    assert text.endswith(" ".join(note))


def test_columns_on_the_same_baselines_are_told_by_their_paragraphs():
    items = ["Ropes and sails", "for the boat", "Bread and water", "for the crew", "Charts and lamps", "for the night"]
    beside = "".join(paragraph(items[2 * row : 2 * row + 2], 280, 180 - 37.5 * row, 10) for row in range(3))
    text = " ".join(paragraphs_of(paragraph(LINES * 2, 20, 180, 10) + beside))
    assert text.split() == " ".join(LINES * 2 + items).split()


def test_labels_stay_beside_their_explanations():
    labels = ["Evening", "Story", "Water", "Night"]
    page = paragraph(labels, 20, 180, 10) + paragraph(LINES, 100, 180, 10)
    words = " ".join(paragraphs_of(page)).replace("|", " ").replace("---", " ").split()
    assert words == " ".join(f"{label} {line}" for label, line in zip(labels, LINES, strict=True)).split()


@pytest.mark.parametrize("title", ["4.3 Results", "6 Accuracy", "3Com", "12Volt"])
def test_a_space_that_the_engine_drops_after_a_number_is_seen_in_the_ink(title):
    engine = Answering([OcrText(title.replace(" ", ""), (50, 80, 260, 122), 1.0)])
    assert convert(scan_of(picture_of(show(title, 20, 110, 11))), engine=engine).text.strip() == title


@pytest.mark.parametrize("item", ["6 Accuracy of the compass", "A harbour full of boats", "If the tide should turn"])
def test_a_short_first_word_is_not_taken_for_the_bullet_that_the_engine_left_out(item):
    page = "q 1 J 4 w 24 113 m 24 113 l S Q " + show(item, 33, 110, 11)
    engine = Answering([OcrText(item, (55, 80, 480, 122), 1.0)])
    assert convert(scan_of(picture_of(page)), engine=engine).markdown == f"- {item}\n"


def test_bold_alone_makes_a_heading_but_no_emphasis():
    page = "".join(
        show(title, 20, top, 11, "Bold") + paragraph(top=top - 14) for title, top in (("Departure", 200), ("Home", 110))
    )
    assert paragraphs_of(page) == ["# Departure", " ".join(LINES), "# Home", " ".join(LINES)]
    stressed = paragraph(LINES[:1], top=200, font="Bold") + paragraph(LINES[1:], top=186.25)
    assert paragraphs_of(stressed) == [" ".join(LINES)]


def test_a_short_last_line_keeps_the_size_of_its_paragraph():
    lead = [*LINES[:2], "by day."]
    page = paragraph(lead, top=205, size=12.5) + paragraph(LINES * 2, top=140, size=10)
    assert paragraphs_of(page)[0].lstrip("# ") == " ".join(lead)


@pytest.mark.parametrize("engine", ["tesseract", "rapidocr"])
@pytest.mark.needs("tesseract", "rapidocr")
def test_a_scan_gets_lists(engine):
    disc = "q 1 J 4 w 24 {0} m 24 {0} l S Q "
    items = "".join(disc.format(113 - 15 * row) + show(line, 33, 110 - 15 * row, 11) for row, line in enumerate(LINES))
    assert convert(scan_of(picture_of(items)), engine=engine).markdown.split("\n")[:4] == [
        f"- {line}" for line in LINES
    ]


@pytest.mark.parametrize("font", ["F1", "Bold"])
@pytest.mark.needs("tesseract")
def test_a_short_word_is_no_bullet(font):
    lines = [f"{word} {LINES[0]}" for word in ("a", "8", "on", "a")]
    assert "•" not in convert(scan_of(picture_of(paragraph(lines, size=8, font=font)))).text


@pytest.mark.needs("tesseract")
def test_tesseract_makes_no_letters_of_the_edges_of_words(corpus):
    result = convert(corpus / "scans" / "multipage.pdf", pages=[4])
    assert {word.text for word in result.words if len(word.text) == 1} == {"a"}


@pytest.mark.needs("tesseract", "rapidocr")
def test_a_scan_gets_tables():
    rows = [["Port", "Boats", "Crew"], ["Dover", "7", "48"], ["Calais", "12", "105"], ["Ostend", "3", "26"]]
    cells = (
        f"{20 + 80 * x} {105 - 20 * y} 80 20 re S " + show(text, 26 + 80 * x, 111 - 20 * y, 11)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    )
    scan = scan_of(picture_of("".join(cells)))
    for engine in ("tesseract", "rapidocr"):
        assert [block.table.rows for block in convert(scan, engine=engine).blocks] == [rows]


class Answering:
    def __init__(self, answer):
        self.answer = answer

    def recognize(self, image):
        return self.answer


@pytest.mark.parametrize("engine", [Broken(), Answering(None), Answering([("word", (0, 0, float("nan"), 9))])])
def test_a_failure_is_reported_on_its_page_and_keeps_the_text(engine):
    result = convert(scan_of(over=show("17", 150, 8)), engine=engine)
    [warning] = result.warnings
    assert (warning.code, warning.page_number, warning.lost, result.text) == ("ocr_failed", 0, True, "17")
    provenance = result.pages[0].provenance
    assert (provenance.source, provenance.warnings, provenance.fallback_recommended) == ("native", (warning,), True)
    assert convert(TEXT_PAGE, engine=engine, ocr="force").text.split() == WORDS


@pytest.mark.parametrize("box", [(0, 0, 0, 0), (-50, -50, 1e9, 1e9), (90, 90, 10, 10), (5000, 5000, 6000, 5010)])
def test_any_box_will_do_and_ocr_text_stays_text(box):
    result = convert(SCAN, engine=Answering([OcrText("<b> *not*", box, 0.9)]))
    assert result.text.split() == ["<b>", "*not*"]
    assert "<b>" not in result.markdown.replace("\\<", "")


def test_the_timeout_of_the_job_stops_an_engine():
    with serving(lambda handler: handler.server.ended.wait()) as server, pytest.raises(pdfcore.LimitError):
        convert(SCAN, engine=HttpEngine(server.url, timeout=600), limits=pdfcore.Limits(timeout=0.5))


def test_the_picture_of_a_page_keeps_within_the_limit():
    result = convert(SCAN, engine=Answering([]), limits=pdfcore.Limits(max_pixels=100_000))
    assert result.pages[0].provenance.dpi == 106
    assert [warning.code for warning in result.warnings] == ["ocr_found_nothing"]


@pytest.mark.parametrize(
    ("module", "engine", "extra"), [("rapidocr", None, "ocr"), ("pypdfium2", "tesseract", "render")]
)
@pytest.mark.needs("tesseract")
def test_a_missing_engine_names_its_extra(monkeypatch, module, engine, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(pdfcore.MissingDependencyError, match=rf'pip install "pdfcore\[{extra}\]"'):
        convert(SCAN, engine=engine)
    assert convert(TEXT_PAGE, engine=engine).text.split() == WORDS


@pytest.mark.parametrize(
    "options",
    [
        {"ocr": True},
        {"engine": "tessaract"},
        {"engine": TesseractEngine},
        {"engine": TesseractEngine(), "ocr_language": "de"},
        {"ocr": "off", "ocr_figures": True},
        {"ocr_dpi": 0},
        {"fallback": "docling"},
    ],
)
def test_wrong_options_show_at_once(options):
    with pytest.raises((ValueError, TypeError)):
        convert(TEXT_PAGE, **options)


HEAVY = "## From afar\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\nx\n\n# y\n```\n\n- one\n\n  more\n"


@pytest.mark.parametrize(
    "options", [{"ocr": "off"}, {"engine": Broken()}, {"engine": Answering([("eh", (9, 9, 40, 30), 0.4)])}]
)
def test_the_fallback_gets_the_pages_that_ocr_did_not_settle(options):
    pdf, asked = Pdf(), []
    pdf.page(show("Plain text."))
    add_scan(pdf, picture_of())

    def heavy(page):
        asked.append(page.page_number)
        return HEAVY

    result = convert(pdf.save(), fallback=heavy, **options)
    assert (asked, result.markdown) == ([1], f"Plain text.\n\n{HEAVY}")
    assert [block.kind for block in result.blocks[1:]] == ["heading", "paragraph", "paragraph", "paragraph"]
    assert result.pages[1].provenance[1:3] == ("fallback", "heavy")
    assert not any(warning.lost for warning in result.warnings)


def test_a_fallback_may_decline_or_fail():
    assert [warning.code for warning in convert(SCAN, ocr="off", fallback=lambda _: None).warnings] == ["needs_ocr"]
    codes = [warning.code for warning in convert(SCAN, ocr="off", fallback=lambda _: 1 / 0).warnings]
    assert codes == ["needs_ocr", "fallback_failed"]


@pytest.mark.needs("tesseract")
def test_the_export_command():
    text = " ".join(LINES) + "\n"
    assert run("export", "-", "--ocr", "auto", "--engine", "tesseract", piped=SCAN) == (0, text, "")
    with serving(400) as server:
        code, _, errors = run("export", "-", "--ocr", "auto", "--engine", server.url, piped=SCAN)
    assert code == 3
    assert "out of order" in errors
    assert run("export", "-", "--engine", "guess", piped=SCAN)[0] == 2


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF"])
@pytest.mark.needs("tesseract")
def test_pictures_are_read(kind):
    assert convert(saved(picture_of(), kind)).text.split() == WORDS


@pytest.mark.parametrize("command", ["text", "export", "extract"])
def test_a_command_is_not_done_with_a_picture_that_it_did_not_read(command):
    code, _, errors = run(command, "-", piped=saved(picture_of(), "PNG"))
    assert code == 3
    assert "needs OCR" in errors


def test_a_picture_without_ocr_is_no_empty_success():
    picture = saved(picture_of(), "PNG")
    assert [(warning.code, warning.lost) for warning in pdfcore.convert(picture).warnings] == [("needs_ocr", True)]
    assert (
        pdfcore.classify(picture).pdf_type
        == json.loads(run("classify", "-", piped=picture)[1])["pdf_type"]
        == "scanned"
    )
    assert run("export", "-", piped=picture)[0] == run("text", "-", piped=picture)[0] == 3
    with pytest.warns(pdfcore.NeedsOcrWarning):
        pdfcore.to_text(picture)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.needs("tesseract")
def test_boxes_are_in_the_frame_that_exif_and_the_resolution_give(kind):
    exif = Image.Exif()
    exif[0x112] = 6
    picture = saved(picture_of(turn=270), kind, exif=exif, dpi=(200, 200))
    assert_boxes_match(convert(picture).words, TEXT_PAGE)


def fax_of(*texts):
    """A fax has half as many rows as columns to the inch."""
    pages = [picture_of(show(text, 20, 20, 16), (200, 50)).resize((556, 70)).convert("1", dither=0) for text in texts]
    return saved(pages[0], "TIFF", save_all=True, append_images=pages[1:], compression="group4", dpi=(200, 100))


@pytest.mark.needs("tesseract")
def test_a_tiff_has_pages():
    result = convert(fax_of("First sheet", "Second sheet", "Third sheet"), pages=[2, 0])
    assert [(page.page_number, page.markdown.strip("# *")) for page in result.pages] == [
        (2, "Third sheet"),
        (0, "First sheet"),
    ]


@pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's own, of the same damage
@pytest.mark.needs("tesseract")
def test_a_tiff_that_is_cut_short_gives_its_first_pages():
    result = convert(fax_of("First sheet", "Second sheet")[:-150])
    assert result.text == "First sheet"
    assert [(warning.code, warning.lost) for warning in result.warnings] == [("picture_damaged", True)]


@pytest.mark.parametrize("trait", ["transparent", "white on nothing", "16 bits", "CMYK"])
@pytest.mark.needs("tesseract")
def test_pictures_in_other_modes(trait):
    gray = picture_of()
    if trait == "16 bits":
        picture = gray.convert("I").point(lambda level: 5000 + level * 200).convert("I;16")
    elif trait == "CMYK":
        picture = gray.convert("CMYK")
    else:
        picture = Image.new("RGBA", gray.size, "black" if trait == "transparent" else "white")
        picture.putalpha(gray.point(lambda level: 255 - level))
    assert convert(saved(picture, "JPEG" if trait == "CMYK" else "PNG")).text.split() == WORDS


def test_bad_pictures_are_refused():
    picture = saved(picture_of(), "PNG")
    for cut in (12, 300):
        with pytest.raises(pdfcore.FormatError, match="picture cannot be read"):
            convert(picture[:cut])
    with pytest.raises(pdfcore.LimitError, match="max_pixels"):
        convert(picture, limits=pdfcore.Limits(max_pixels=1000))
