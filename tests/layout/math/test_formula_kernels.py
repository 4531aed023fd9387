"""The kernels of formulas, called as the layout calls them: the grammar, the search, and the stand-ins."""

import re
import struct
from pathlib import Path
from types import SimpleNamespace
from zlib import crc32

import pytest
from pdfs import HELVETICA, Pdf, one_page, show
from typeset import body

import pdfcore
from pdfcore import tex
from pdfcore._native._objects import make_folds, math_grammar, stand_in_names, unfold_runs, unfold_text
from pdfcore._native.content import SYMBOLS
from pdfcore.geometry import BBox
from pdfcore.layout.math import signs, spelling, thresholds
from pdfcore.layout.math.displays import Candidate, choose_displays
from pdfcore.layout.math.finder import Formula, FoundFormula
from pdfcore.layout.math.fonts import face_of
from pdfcore.limits import NO_DEADLINE
from pdfcore.runs import FormulaRun, Run

FONTS = {"MI": HELVETICA.replace("Helvetica", "CMMI10")}
X_SQUARED = show("x", 72, 640, 10, "MI") + show("2", 77, 644, 7)


def changed(module, **values):
    return SimpleNamespace(**vars(module) | values)


def search(content, modules=(thresholds, signs, spelling), choose=choose_displays, tables=tuple, faces=None):
    with pdfcore.open(one_page(content, fonts=FONTS)) as document:
        page = document._reader.read(0, SYMBOLS, NO_DEADLINE, 0.14)
    faces = bytes(map(face_of, page.fonts())) if faces is None else faces
    records = Candidate, Formula, FoundFormula
    return page.formulas(math_grammar(*modules), faces, bytes(len(faces)), NO_DEADLINE.check, tables, choose, records)


def test_a_formula_has_its_texts_glyphs_and_box():
    [found], tables = search(X_SQUARED)
    assert (found.formula, found.glyphs, found.bars, tables) == (Formula("x²", "x^2"), ((0, 2),), (), ())
    assert (*found.box, found.baseline, found.size) == pytest.approx((72, 142.75, 80.892, 154.5, 152, 10))


def test_a_page_without_symbols_has_no_formulas():
    assert search("") == ([], ())


@pytest.mark.parametrize("faces", [b"", b"\xff\xff"])
def test_a_font_without_a_known_face_is_text(faces):
    assert search(X_SQUARED, faces=faces) == ([], ())


def test_the_thresholds_and_the_spelling_are_those_given():
    [found], _ = search(X_SQUARED, (changed(thresholds, LEVEL=0.5), signs, spelling))
    assert found.formula.latex == "x2"
    [found], _ = search(X_SQUARED, (thresholds, signs, changed(spelling, characters=lambda text, _: "𝑥" + text)))
    assert found.formula.latex == "𝑥x^{𝑥2}"


def test_the_kernels_read_every_threshold():
    folder = Path(__file__).parents[3] / "csrc" / "kernel" / "formula"
    source = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.c"))
    assert set(re.findall(r"\bt(?:\.|->)([A-Z_]+)", source)) == set(filter(str.isupper, vars(thresholds)))


def test_a_grammar_that_is_incomplete_or_too_large_is_refused():
    with pytest.raises(AttributeError, match="AXIS"):
        math_grammar(object(), signs, spelling)
    with pytest.raises(TypeError):
        math_grammar(thresholds, changed(signs, UNITS=[1]), spelling)
    with pytest.raises(ValueError, match="too large"):
        math_grammar(thresholds, changed(signs, UNITS=map(str, range(2000))), spelling)


def test_an_error_of_a_function_that_is_asked_is_raised():
    with pytest.raises(ZeroDivisionError):
        search(X_SQUARED, (thresholds, signs, changed(spelling, characters=lambda *_: 1 / 0)))
    with pytest.raises(ZeroDivisionError):
        search(X_SQUARED, choose=lambda *_: 1 / 0)


@pytest.mark.parametrize(("lines", "is_display"), [((0, 1), True), ((0, 2), False), ((-1, 1), False), ((1, 0), False)])
def test_a_display_must_be_lines_of_the_page(lines, is_display):
    [found], _ = search(X_SQUARED, choose=lambda *_: [lines])
    assert found.formula.is_display == is_display


def test_only_tables_with_rules_are_returned():
    content = X_SQUARED + show("cell", 200, 640, 10) + "70 655 m 230 655 l 70 630 m 240 630 l S\n"
    ruled, wider = BBox(70, 137, 230, 162), BBox(70, 137, 400, 162)
    assert search(content, tables=lambda: [wider, ruled])[1] == (ruled,)


def test_a_formula_that_is_too_intricate_keeps_its_characters():
    content, y = "", 780.0
    for level in range(84):  # each letter is the limit over the next
        size = 0.05 * 1.09**level
        y -= size * 0.55
        content += f"BT /MI {size:.5f} Tf {300 - size / 4:.5f} {y:.5f} Td ({'xyz'[level % 3]}) Tj ET\n"
    result = pdfcore.convert(one_page(content, fonts=FONTS))
    assert [warning.code for warning in result.warnings if "intricate" in warning.message] == ["formulas_skipped"]
    assert "$" not in result.markdown


def test_each_page_is_folded_from_its_own_drawing():
    pdf = Pdf()
    for letter in "xy z":
        pdf.page(body(700) + (X_SQUARED.replace("(x)", f"({letter})") if letter != " " else ""), fonts=FONTS)
    blocks = pdfcore.convert(pdf.save(), furniture=True).blocks
    found = [(block.page_number, run.latex) for block in blocks for run in block.runs if run.latex]
    assert found == [(0, "x^2"), (1, "y^2"), (3, "z^2")]


@pytest.mark.parametrize(
    ("parts", "latex"),
    [
        ([r"\alpha", "", "x"], r"\alpha x"),
        ([r"\alpha", "é"], r"\alpha é"),
        ([r"\alpha", "+", "x"], r"\alpha+x"),
        (["alpha", "x"], "alphax"),
        (["<", "a"], "< a"),
        (["]", "("], "] ("),
        ([], ""),
    ],
)
def test_pieces_of_latex_are_kept_apart(parts, latex):
    assert tex.joined(parts) == latex


def name_of(number):
    return "".join(chr(0x10428 + number // 39**place % 39) for place in range(4))


FILLER = "\U0001044f"
A, B, C = name_of(1), name_of(2), name_of(39**4 - 1)
BY_NAME = {A: Formula("a +", "a +"), B: Formula("𝑏", "b", goes_on=True), C: Formula("c (1)", "c", "1")}


def placed(formula, *glyphs, width=30, bars=()):
    return FoundFormula(formula, glyphs, BBox(0, 0, width, 10), 8, 10, 0, bars)


def test_folds_are_sorted_and_named_by_their_latex():
    one, other = Formula("α", r"\alpha"), Formula("a", r"\alpha")
    found = [placed(one, (5, 6), (9, 12), bars=(BBox(1, 2, 3, 4),)), placed(other, (0, 5), width=1)]
    by_name, names, (folds, characters, rules) = make_folds([*found, placed(one, (6, 7), width=9000)], 0.5, 8)
    first, second = name_of(crc32(rb"\alpha")), name_of(crc32(rb"\alpha") + 1)
    assert (by_name, names) == ({first: one, second: other}, [first, second, first])
    assert characters.decode("utf-32") == first + FILLER * 2 + second + first + FILLER * 4
    rows = [(*fold[:2], *fold[-2:]) for fold in struct.iter_unpack("2I6f3I", folds)]
    assert rows == [(0, 5, 6, 4), (5, 6, 0, 6), (6, 7, 10, 8), (9, 12, 0, 0)]
    assert struct.unpack("4f", rules) == (1, 2, 3, 4)


def test_formulas_that_share_a_glyph_are_not_folded():
    assert make_folds([placed(BY_NAME[A], (0, 3)), placed(BY_NAME[B], (2, 4))], 0.5, 8) is None
    assert make_folds([], 0.5, 8) == ({}, [], (b"", b"", b""))


def test_stand_ins_and_stray_letters_are_listed():
    assert stand_in_names(f"é𝑥{A}{FILLER * 3}{C} \U00010450\U00010427") == [A, C]
    assert stand_in_names(f"{A[:2]} {FILLER}") == [*A[:2], FILLER]
    assert stand_in_names("") == []


def test_formulas_take_the_place_of_stand_ins_in_text():
    text = f"{A}{FILLER} é {B}{A[0]}"
    assert unfold_text(text, BY_NAME, True) == f"a + é 𝑏{A[0]}"
    assert unfold_text(text, BY_NAME, False) == f"a+ é 𝑏{A[0]}"
    assert unfold_text("", BY_NAME, True) == ""
    with pytest.raises(KeyError):
        unfold_text(name_of(3), BY_NAME, True)


def unfolded(*runs):
    found = unfold_runs("".join(run.text for run in runs), runs, BY_NAME, FormulaRun)
    return [(Run(*run), run.latex) for run in found]


def test_a_formula_has_the_style_of_its_first_letter_but_is_no_code():
    assert unfolded(Run("𝑥"), Run(""), Run("é "), Run(C[:1], bold=True, code=True), Run(f"{C[1:]}{FILLER}.")) == [
        (Run("𝑥é "), None),
        (Run("c (1)", bold=True), r"c \quad \text{(1)}"),
        (Run("."), None),
    ]
    assert unfolded(Run("é")) == []


def test_a_formula_goes_on_only_over_a_space():
    assert unfolded(Run(A, italic=True), Run(f" {B}")) == [(Run("a + 𝑏", italic=True), "a + b")]
    assert [latex for _, latex in unfolded(Run(f"{A} and {B}"))] == ["a +", None, "b"]


def test_runs_must_cover_their_text():
    with pytest.raises(IndexError):
        unfold_runs(f"ab{A}", (Run("a"),), BY_NAME, FormulaRun)
