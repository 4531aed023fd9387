"""Scans through `convert`. Most use Tesseract, which is quickest on a small picture."""

import pickle
import subprocess
import sys

import pytest
from commands import ROOT, SAMPLE
from commands import pdfcore as run
from ocr_server import read_words, serving
from pdfs import Pdf, show, stream
from scans import (
    LINES,
    SIZE,
    TEXT_PAGE,
    WORDS,
    Answering,
    add_image,
    add_scan,
    assert_boxes_match,
    convert,
    draw,
    paragraph,
    picture_of,
    scan_of,
)

import pdfcore
from pdfcore.geometry import enclosing
from pdfcore.ocr import HttpEngine, OcrText, RapidOcrEngine, TesseractEngine

SCAN = scan_of()


class Broken:
    def recognize(self, image):
        raise RuntimeError("out of ink")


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
