"""Colour spaces and functions, seen through the fill of a rectangle."""

import pytest
from pdfs import Pdf, stream

import pdfcore

TO_RED = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [1 1 1] /C1 [1 0 0] >>"
RGB_RANGE = "/Range [0 1 0 1 0 1]"


def fill(space, components, pdf=None):
    pdf = pdf or Pdf()
    color = f"{components} scn" if components else ""
    pdf.page(f"/Space cs {color} 10 10 50 50 re f", resources=f"/ColorSpace << /Space {space} >>")
    return pdfcore.open(pdf.save())[0].rects[0].fill_color


def near(*rgb):
    return pytest.approx(rgb, abs=0.01)


@pytest.mark.parametrize(
    ("space", "components", "rgb"),
    [
        ("/DeviceCMYK", "0 0 0 0", (1, 1, 1)),
        ("/DeviceCMYK", "0 1 1 0.5", (0.5, 0, 0)),
        ("/DeviceCMYK", "", (0, 0, 0)),
        ("[/CalGray << /WhitePoint [1 1 1] >>]", "0.5", (0.5, 0.5, 0.5)),
        ("[/CalRGB << /WhitePoint [1 1 1] >>]", "2 -1 0.5", (1, 0, 0.5)),
        ("[/Lab << /WhitePoint [0.96 1 0.82] >>]", "100 0 0", (1, 1, 1)),
        ("[/Lab << /WhitePoint [0.96 1 0.82] >>]", "54.29 80.8 69.89", (1, 0, 0)),
        ("[/Indexed /DeviceRGB 1 <FF000000FF00>]", "1", (0, 1, 0)),
        ("[/Indexed /DeviceRGB 1 <FF000000FF00>]", "300", (0, 1, 0)),
        ("[/Indexed /DeviceRGB 99999999 <FF>]", "200", (0, 0, 0)),
        (f"[/Separation /Red /DeviceRGB {TO_RED}]", "0.5", (1, 0.5, 0.5)),
        (f"[/Separation /Red /DeviceRGB {TO_RED}]", "", (1, 0, 0)),
        (f"[/Indexed [/Separation /Red /DeviceRGB {TO_RED}] 0 <FF>]", "0", (1, 0, 0)),
        ("[/Separation /Broken /DeviceRGB null]", "0.25", (0.75, 0.75, 0.75)),
    ],
)
def test_spaces(space, components, rgb):
    assert fill(space, components) == near(*rgb)


@pytest.mark.parametrize(("entries", "components"), [("/N 4", "1 0 1 0"), ("/N 3 /Alternate /DeviceGray", "0 1 0")])
def test_icc_goes_by_its_components(entries, components):
    pdf = Pdf()
    assert fill(f"[/ICCBased {pdf.add(stream('', entries))}]", components, pdf) == near(0, 1, 0)


def test_a_sampled_function_blends_two_inks():
    pdf = Pdf()
    entries = f"/FunctionType 0 /Domain [0 1 0 1] {RGB_RANGE} /Size [2 2] /BitsPerSample 4"
    function = pdf.add(stream(bytes.fromhex("FFFF000F0000"), entries))
    assert fill(f"[/DeviceN [/A /B] /DeviceRGB {function}]", "0.5 0.25", pdf) == near(0.75, 0.5, 0.375)


def test_a_stitching_function_picks_its_part():
    function = f"<< /FunctionType 3 /Domain [0 1] /Bounds [0.5] /Encode [0 1 1 0] /Functions [{TO_RED} {TO_RED}] >>"
    assert fill(f"[/Separation /A /DeviceRGB {function}]", "0.6") == near(1, 0.2, 0.2)


def calculated(program):
    pdf = Pdf()
    function = pdf.add(stream(program, f"/FunctionType 4 /Domain [0 1] {RGB_RANGE}"))
    return fill(f"[/Separation /A /DeviceRGB {function}]", "0.25", pdf)


@pytest.mark.parametrize(
    ("program", "rgb"),
    [
        ("{dup 2 mul 1 index 3 mul}", (0.25, 0.5, 0.75)),
        ("{0.5 1 3 1 roll}", (1, 0.25, 0.5)),
        ("{0.5 1 3 -1 roll exch}", (0.5, 0.25, 1)),
        ("{dup 0.5 gt {0 0} {1 true not {pop 0} if 0.5} ifelse}", (0.25, 1, 0.5)),
        ("{sqrt 30 sin 1 1 atan 90 div}", (0.5, 0.5, 0.5)),
        ("{pop 7 2 idiv 10 div 7 4 mod 10 div 1 3 bitshift 12 and 10 div}", (0.3, 0.3, 0.8)),
        ("{pop pop 1 0 div 99999999 copy -5 index 1 99 99 roll}", (0, 0, 1)),
    ],
)
def test_the_calculator(program, rgb):
    assert calculated(program) == near(*rgb)


@pytest.mark.parametrize("program", ["{" * 100_000, "{" + "1 " * 100_000 + "}", "{loop}", ""], ids=range(4))
def test_a_hostile_program_gives_grey(program):
    assert calculated(program) == near(0.75, 0.75, 0.75)


def test_functions_and_spaces_that_name_themselves():
    pdf = Pdf()
    function = pdf.add("")
    parts = f"/Functions [{f'{function} ' * 30}] /Bounds [{'0 ' * 29}] /Encode [{'0 1 ' * 30}]"
    pdf.put(function, f"<< /FunctionType 3 /Domain [0 1] {parts} >>")
    assert fill(f"[/Separation /A /DeviceRGB {function}]", "1", pdf) == near(0, 0, 0)
    assert fill("[/Indexed /Space 1 <0000>]", "1") is None


def test_an_absurd_grid_gives_grey():
    pdf = Pdf()
    function = pdf.add(stream("x", f"/FunctionType 0 /Domain [0 1] {RGB_RANGE} /Size [4000000000] /BitsPerSample 32"))
    assert fill(f"[/Separation /A /DeviceRGB {function}]", "0.5", pdf) == near(0.5, 0.5, 0.5)
