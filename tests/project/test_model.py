"""The generated tables of the layout's model, and the code that writes them."""

import re
from pathlib import Path

import pytest
from grids import FRUIT, XS, cells
from pdfs import one_page, show
from typeset import body

import pdfcore
from bench.split import family, split
from pdfcore._native.content import BLOCKS
from pdfcore.layout.blocks.builders import Column
from pdfcore.layout.blocks.stats import model_body
from pdfcore.layout.lines import Line
from pdfcore.layout.params import DEFAULT_SETTINGS
from pdfcore.layout.tables.borders import undrawn
from pdfcore.layout.tables.entries import place
from pdfcore.layout.tables.upright_page import LINE_SETTINGS, UprightPage
from pdfcore.limits import Deadline

GENERATED = Path(__file__).parents[2] / "csrc" / "model" / "generated"
LARGEST_TABLES = 500_000  # bytes


@pytest.mark.parametrize(("decision", "argument"), [("furniture", 0), ("join", None), ("heading", [0, 2])])
def test_the_tables_were_fitted_to_the_features_that_the_kernels_compute(decision, argument):
    with pdfcore.open(one_page(show("7", 300, 30) + body(700))) as doc:
        data = doc[0]._read(BLOCKS)
    flow = [0, -1, 1, -1, 2, -1]
    column = Column(flow, data.block_lines(flow, Line), 0, False)
    data.measure_lines([(column, column.lines)], 0, "Helvetica", model_body((10, "Helvetica", None, 0), 1.2, 0))
    names, _, rows = data.features(decision, argument)
    fitted = re.search(r"Features: (.*?) \*/", (GENERATED / f"{decision}.c").read_text())[1].split()
    assert names == fitted, "run `make model`"
    assert {len(row) for row in rows} == {4 * len(names)}


def test_the_tables_for_tables_were_fitted_to_the_features_that_the_kernels_compute():
    with pdfcore.open(one_page(cells(FRUIT))) as doc:
        page = UprightPage(doc[0]._read(BLOCKS), 0, DEFAULT_SETTINGS, Deadline(None), set())
    segments = list(range(page.data.body_count))
    names, _ = page.data.table_features(segments, 0, LINE_SETTINGS)
    placed = place(page.phrases(segments), list(map(undrawn, XS)), [undrawn(0), undrawn(300)], 0)
    row_names, _ = page.data.row_features(placed.lines)
    for decision in ("inside", "joined", "header", "row"):
        fitted = re.search(r"Features: (.*?) \*/", (GENERATED / f"table_{decision}.c").read_text())[1].split()
        assert fitted == (row_names if decision == "row" else names), "run `make model`"


def test_the_tables_are_small():
    assert sum(path.stat().st_size for path in GENERATED.iterdir()) < LARGEST_TABLES


def test_a_third_is_set_aside_and_no_family_is_divided(tmp_path):
    for report in "abcdefghijklmnopqrstuvwx":
        for page in (3, 14):
            (tmp_path / f"report-{report}-p{page}.pdf").touch()
    tuning, aside = split(tmp_path)
    assert (len(tuning), len(aside)) == (32, 16)
    assert {family(path.stem) for path in tuning}.isdisjoint(family(path.stem) for path in aside)
