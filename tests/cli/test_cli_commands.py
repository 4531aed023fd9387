"""What dump, text, info, toc, images, render and debug give."""

import json
import os
import subprocess

import pytest
from commands import ROOT, SAMPLE, pdfcore, start
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pdfs import Pdf, one_page, show, stream
from PIL import Image

import pdfcore as library
from pdfcore.json_values import to_json


def dump(*options, file=SAMPLE, **more):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    code, out, errors = pdfcore("dump", file, *options, **more)
    assert (code, errors) == (0, "")
    return json.loads(out, parse_constant=refuse)


def test_dump_holds_the_document():
    found = dump()
    assert (found["schema_version"], found["metadata"]["title"], found["warnings"]) == (1, "A Year on the Roof", [])
    assert [(entry["title"], entry["page_number"]) for entry in found["toc"][-2:]] == [
        ("Results by quarter", 1),
        ("Next steps", 1),
    ]
    first, second = found["pages"]
    assert first["text"].index("Method") < first["text"].index("Findings")
    assert ("heading", "Background") in [(block["kind"], block["text"]) for block in first["blocks"]]
    assert first["words"][0]["text"] == "Library" and first["words"][0]["bbox"][0] == 64
    assert first["lines"] == [{"x0": 64, "y0": 46, "x1": 548, "y1": 46, "line_width": 0.5, "color": [0.4, 0.4, 0.4]}]
    assert (first["images"][0]["width"], second["links"][0]["uri"]) == (365, "https://example.org/solar")


def test_detail_chooses_the_smallest_pieces():
    lines, words, chars = (dump("--detail", detail)["pages"][0].keys() for detail in ("lines", "words", "chars"))
    assert "text_lines" in lines and words - lines == {"words"} and chars - words == {"spans", "chars"}


def test_the_manual_names_every_member():
    def names(value):
        if isinstance(value, dict):
            yield from value
            value = list(value.values())
        if isinstance(value, list):
            for part in value:
                yield from names(part)

    manual = (ROOT / "docs" / "json.md").read_text(encoding="utf-8")
    assert {name for name in names(dump("--detail", "chars")) if f"`{name}`" not in manual} == set()


SCALARS = st.none() | st.booleans() | st.integers() | st.text() | st.integers(-(10**14), 10**14).map(lambda n: n / 1000)


@settings(derandomize=True, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck))
@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=10))
def test_json_is_read_back_by_the_standard_library(value):
    assert repr(json.loads(to_json(value))) == repr(value)


def test_json_of_records_and_numbers():
    word = library.Word("a", library.BBox(-0.0004, -0.25, 2 / 3, 1e300), 0, "F", float("nan"))
    expected = '"bbox":[0.0,-0.25,0.667,1e+300],"page_number":0,"font_name":"F","font_size":null,"confidence":null}]'
    assert to_json([word]) == '[{"text":"a",' + expected
    assert to_json({1: "\udcff"}) == '{"1":"\udcff"}'
    with pytest.raises(TypeError):
        to_json({"set": {1}})


def test_absurd_numbers_stay_json():
    huge = "1" + "0" * 30
    content = f"q {f'{huge} 0 0 {huge} 0 0 cm ' * 12} {huge} w 0 0 m 1 1 l S 0 0 1 1 re B {show('far', 0, 0)} Q "
    code, out, _ = pdfcore("dump", "-", "--detail=chars", piped=one_page(content + show("near")))
    assert code in (0, 3) and "near" in json.loads(out, parse_constant=pytest.fail)["pages"][0]["text"]


def test_jsonl_has_a_line_for_each_page():
    lines = pdfcore("dump", SAMPLE, "--format", "jsonl")[1].splitlines()
    assert list(map(json.loads, lines)) == [{"schema_version": 1, **page} for page in dump()["pages"]]


def test_markdown_is_that_of_the_library():
    assert pdfcore("dump", SAMPLE, "--format=markdown") == (0, library.to_markdown(SAMPLE), "")


def test_text_is_that_of_the_library():
    assert pdfcore("text", SAMPLE)[1] == pdfcore("dump", SAMPLE, "--format=text")[1] == library.to_text(SAMPLE) + "\n"
    assert pdfcore("text", SAMPLE, "--layout")[1] == library.to_text(SAMPLE, layout=True) + "\n"


@pytest.mark.needs("qpdf")
def test_password(tmp_path):
    locked = tmp_path / "locked.pdf"
    subprocess.run(["qpdf", "--encrypt", "pässwort", "owner", "256", "--", SAMPLE, locked], check=True)
    code, _, errors = pdfcore("info", locked)
    assert code == 1 and "password" in errors.replace(str(locked), "")
    assert errors.endswith("give it with --password\n")
    facts = json.loads(pdfcore("info", locked, "--password", "pässwort")[1])
    assert (facts["title"], facts["page_count"], facts["is_encrypted"]) == ("A Year on the Roof", 2, True)


def test_toc():
    assert pdfcore("toc", SAMPLE)[1].splitlines()[:2] == ["A Year on the Roof\t1", "  Background\t1"]
    assert json.loads(pdfcore("toc", SAMPLE, "--format=json")[1])["toc"] == dump()["toc"]
    assert pdfcore("toc", "-", piped=one_page("")) == (0, "", "pdfcore: <stdin>: the document has no outline\n")


def test_images_are_saved_once_under_names_of_our_own(tmp_path):
    pdf = Pdf()
    entries = "/Subtype /Image /Width 2 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8 /Name /..#2Fout"
    image = pdf.add(stream(b"\x00\xff", entries))
    for _ in range(2):
        pdf.page("99 0 0 99 0 0 cm /..#2Fout Do", resources=f"/XObject << /..#2Fout {image} >>")
    assert pdfcore("images", "-", "-o", "new/folder", piped=pdf.save(), cwd=tmp_path) == (
        0,
        "new/folder/page-1-1.png\n".replace("/", os.sep),
        "",
    )
    assert [path.name for path in tmp_path.rglob("*.*")] == ["page-1-1.png"]
    assert Image.open(tmp_path / "new/folder/page-1-1.png").tobytes() == b"\x00\xff"


def test_render_to_a_folder_a_file_and_a_pipe(tmp_path):
    assert pdfcore("render", SAMPLE, "--dpi=36", cwd=tmp_path)[:2] == (0, "sample-1.png\nsample-2.png\n")
    assert pdfcore("render", SAMPLE, "--dpi=36", "-o", "all.jpg", cwd=tmp_path)[1] == "all-1.jpg\nall-2.jpg\n"
    assert pdfcore("render", SAMPLE, "--dpi=36", "--pages=2", "-o", "one.png", cwd=tmp_path)[1] == "one.png\n"
    assert (Image.open(tmp_path / "one.png").size, Image.open(tmp_path / "all-1.jpg").format) == ((306, 396), "JPEG")
    with start("render", SAMPLE, "--dpi=36", "--pages=2", "-o", "-") as process:
        assert process.stdout.read() == (tmp_path / "sample-2.png").read_bytes()
    assert pdfcore("render", SAMPLE, "-o", "-")[0] == 2


def test_too_large_a_picture_is_refused(tmp_path):
    code, _, errors = pdfcore("render", SAMPLE, "--dpi=50000", "-o", tmp_path / "pages")
    assert code == 1 and "--max-pixels" in errors and os.listdir(tmp_path) == []


def test_debug_draws_on_the_page(tmp_path):
    assert pdfcore("debug", SAMPLE, "--pages=2", "--show=words", cwd=tmp_path) == (0, "sample-2-words.png\n", "")
    pdfcore("render", SAMPLE, "--pages=2", cwd=tmp_path)
    page, overlay = Image.open(tmp_path / "sample-2.png"), Image.open(tmp_path / "sample-2-words.png")
    assert page.size == overlay.size and page.tobytes() != overlay.tobytes()
