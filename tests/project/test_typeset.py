"""The generator of labelled documents."""

import json
import re
from collections import Counter

import pytest

import pdfcore
from bench.typeset.generate import generate
from bench.typeset.keys import KEY_RED, Keys
from bench.typeset.kinds import KINDS, compose
from bench.typeset.labels import Rejected, letters, read_labels
from bench.typeset.model import Canvas, Document, Label, Placed, Run, Style, Text
from bench.typeset.producers import PRODUCERS, typst

each_producer = pytest.mark.parametrize(
    "producer", [pytest.param(name, marks=pytest.mark.needs(name)) for name in PRODUCERS]
)


def holds(box, char):
    x0, y0, x1, y1 = char.bbox
    return box[1] - 0.1 <= x0 and box[2] - 0.1 <= y0 and x1 <= box[3] + 0.1 and y1 <= box[4] + 0.1


@each_producer
def test_the_boxes_hold_the_text_of_the_finished_file(producer, tmp_path):
    assert generate(tmp_path, range(3), 5, ["word", "invoice", "report"], producer)["written"] >= 2
    for path in tmp_path.glob("*.pdf"):
        blocks = json.loads(path.with_suffix(".json").read_bytes())
        assert not re.search(rb"/StructTreeRoot|/Outlines", path.read_bytes())
        with pdfcore.open(path) as document:
            pages = [[char for char in page.chars if char.text.strip()] for page in document.pages]
        boxes = [box for block in blocks for box in block["boxes"]]
        for number, chars in enumerate(pages):
            assert all(any(box[0] == number and holds(box, char) for box in boxes) for char in chars)
            assert all(round(char.color[0] * 255) != KEY_RED for char in chars)
        for block in blocks:
            shown = "".join(char.text for box in block["boxes"] for char in pages[box[0]] if holds(box, char))
            wanted, found = Counter(letters(block["text"])), Counter(letters(shown))
            assert wanted <= found if block["kind"] == "table" else wanted == found  # a table may repeat its header


@each_producer
def test_a_document_depends_on_its_seed_and_number_alone(producer, tmp_path):
    generate(tmp_path / "a", [0, 1], 3, ["letter"], producer)
    generate(tmp_path / "b", [1], 3, ["letter"], producer)
    (again,) = (tmp_path / "b").glob("*.json")
    assert again.read_bytes() == (tmp_path / "a" / again.name).read_bytes()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_a_body(kind):
    assert all(compose(str(seed), [kind])[2].body for seed in range(5))


@pytest.mark.needs("typst")
@pytest.mark.parametrize(("x", "fault"), [(12, "overlap"), (190, "overflow|text missing")])
def test_misplaced_text_is_rejected(x, fault):
    style = Style("DejaVu Sans", 10, "#000000")
    items = [
        Placed(at, 10, 100, Text(Label("paragraph", "body"), [Run(words)], style))
        for at, words in ((10, "Some"), (x, "WORDS"))
    ]
    keys = Keys()
    (pdf,) = typst([(Document(200, 200, [20] * 4, False, [Canvas(200, 200, items=items)]), keys)])
    with pytest.raises(Rejected, match=fault):
        read_labels(pdf, keys, 1)
