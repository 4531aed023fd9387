"""Fails each allocation of the engine in turn, under ASan; see c/failing_allocations.c."""

import subprocess
import zlib
from pathlib import Path

import pytest
from fonts import (
    cff_program,
    cmap,
    composite_font,
    embedded,
    simple_font,
    to_unicode,
    truetype_program,
    type1_program,
)
from pdfs import Pdf, show, stream

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.needs("asan", "qpdf")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("allocation") / "failing_allocations"
    engine = [source for source in (ROOT / "csrc").rglob("*.c") if source.parent.name != "python"]
    reading = ["tests/fuzz/reading.c", "tests/fuzz/layout.c", "tests/fuzz/tables.c"]
    sources = ["tests/engine/c/failing_allocations.c", *reading, *engine]
    # No other build on x86-64 or Arm runs the plain twins of the vector loops.
    options = ["-g1", "-fsanitize=address", "-DPC_NO_LANES", "-Icsrc", "-Icsrc/include", "-Itests/fuzz"]
    wrapped = "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free"
    subprocess.run(["cc", *options, *sources, wrapped, "-lz", "-lm", "-o", path], cwd=ROOT, check=True)
    return path


def fonts_of_every_kind(pdf):
    names = ["a", "f_t", "uni0416"]
    programs = {
        "Type1": b"".join(type1_program("256 array dup 1 /a put dup 2 /f_t put readonly")),
        "Cff": cff_program(names, dict(enumerate(names, 1))),
        "Sfnt": truetype_program(names, [(1, 0, 6, {1: "a"}), (3, 1, 4, {97: "a"})], True),
    }
    fonts = {name: pdf.add(simple_font(embedded(pdf, "FontFile2", data))) for name, data in programs.items()}
    mapped = to_unicode(pdf, "2 beginbfchar <0102> <05D005D1> <0304> <0301> endbfchar")
    encoding = pdf.add(cmap("/90ms-RKSJ-H usecmap 1 begincidrange <01> <04> 40 endcidrange"))
    return fonts | {
        "Mapped": composite_font(entries=mapped, descendant="/W [1 [500 600] 258 300 700]"),
        "Japanese": pdf.add(composite_font(encoding, ordering="Japan1")),
    }


def structure_tree(pdf, page):
    """With a mapped role, a table with a class, and texts in a string and in a stream."""
    description = pdf.add(stream("A picture", compress=True))
    rows = " ".join(f"<< /S /TR /K << /S /TD /C /Wide /K {mcid} >> >>" for mcid in range(3))
    table = pdf.add(f"<< /S /Table /Pg {page} /K [{rows}] >>")
    kids = f"<< /S /Top /Pg {page} /Lang (en) /K 3 >> << /S /Figure /Alt {description} >> {table}"
    return pdf.add(f"<< /RoleMap << /Top /Head /Head /H1 >> /ClassMap << /Wide << /ColSpan 2 >> >> /K [{kids}] >>")


def a_little_of_everything():
    pdf = Pdf()
    fonts = fonts_of_every_kind(pdf)
    layer = pdf.add("<< /Type /OCG >>")
    form = pdf.add(stream(show("In a form", y=300), "/Subtype /Form /BBox [0 0 612 792]", compress=True))
    tint = pdf.add(stream("{ 1 exch sub }", "/FunctionType 4 /Domain [0 1] /Range [0 1]"))
    gray = "/Subtype /Image /Width 2 /Height 1 /BitsPerComponent 8 /ColorSpace [/Indexed /DeviceGray 1 <00FF>]"
    filters = "/Filter [/ASCIIHexDecode /FlateDecode] /DecodeParms [null << /Predictor 12 /Columns 2 >>]"
    image = pdf.add(stream(zlib.compress(b"\0\0\1").hex(), f"{gray} {filters}"))
    content = "".join(f"BT /{name} 9 Tf 72 {500 + 20 * i} Td <01020304> Tj ET " for i, name in enumerate(fonts))
    content += f"""
        {show("Bold")} {show("Bold", x=72.2)} BT 72 680 Td [(Ker) 20 (ned)] TJ ET
        /Span << /ActualText (said) >> BDC {show("drawn", y=660)} EMC /OC /Layer BDC {show("off", y=640)} EMC
        q /Ink cs .5 sc 72 698 20 .5 re f 9 9 m 20 20 30 9 40 9 c S Q /Form Do /Image Do
        BI /W 8 /H 1 /IM true /F /CCF /DP << /K -1 /Columns 8 >> ID \x80 EI"""
    resources = f"""/XObject << /Form {form} /Image {image} >> /Properties << /Layer {layer} >>
        /ColorSpace << /Ink [/Separation /Ink /DeviceGray {tint}] >>"""
    annotations = """/Annots [<< /Subtype /Link /Rect [0 0 9 9] /Dest (top) >>
        << /Subtype /Widget /FT /Tx /V (value) /Rect [72 100 200 120] >>]"""
    page = pdf.page(content, fonts=fonts, resources=resources, entries=annotations)
    pdf.page(show("A second page"))
    outline = pdf.add(f"<< /First {pdf.add('<< /Title (Top) /Dest (top) >>')} >>")
    names = f"/Names << /Dests << /Names [(top) [{page} /Fit]] >> >>"
    tree = f"/StructTreeRoot {structure_tree(pdf, page)}"
    return pdf.save(catalog=f"/Outlines {outline} {names} {tree} /OCProperties << /D << /OFF [{layer}] >> >>")


def packed_and_encrypted(path):
    options = ["--object-streams=generate", "--allow-weak-crypto", "--encrypt", "", "owner", "128", "--use-aes=y", "--"]
    subprocess.run(["qpdf", "--warning-exit-0", *options, "--replace-input", path], check=True)


def without_its_table(path):
    path.write_bytes(path.read_bytes().replace(b"startxref", b"lost"))


@pytest.mark.parametrize("changes", [[], [packed_and_encrypted], [packed_and_encrypted, without_its_table]])
def test_each_allocation_may_fail(program, tmp_path, changes):
    path = tmp_path / "file.pdf"
    path.write_bytes(a_little_of_everything())
    for change in changes:
        change(path)
    # The program counts its own blocks, as LeakSanitizer does not run in every container.
    allocations = subprocess.check_output([program, path], env={"ASAN_OPTIONS": "detect_leaks=0"})
    assert int(allocations) > 100
