"""The job that compares the layer with PyMuPDF. Here the layer, on the same file or another, stands in for the peer."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from pdfs import one_page, show

from bench import compat
from pdfcore.compat import pymupdf as layer

SAMPLE = Path(__file__).resolve().parents[2] / "examples" / "sample.pdf"


@pytest.fixture(autouse=True)
def one_round(monkeypatch):
    monkeypatch.setattr(compat, "MOST_ROUNDS", 1)


def peer_that_sees(data):
    return SimpleNamespace(open=lambda path: layer.open(stream=data), TOOLS=layer.TOOLS)


@pytest.mark.parametrize("name", compat.CALLS)
def test_each_call_runs_and_agrees_with_itself(name):
    row = compat.compare(layer, SAMPLE, name)
    assert row.ours is not None
    assert set(row.agreement.values()) <= {1, None}


def test_a_moved_a_changed_and_a_reordered_word_lower_the_agreement(tmp_path):
    path = tmp_path / "a.pdf"
    path.write_bytes(one_page(show("one two three four")))

    def agreement(name, content):
        return compat.compare(peer_that_sees(one_page(content)), path, name).agreement

    assert agreement("words", show("one two three four", x=72.5)) == {"words, boxes": 1}
    assert agreement("words", show("one two three four", x=74)) == {"words, boxes": 0}
    assert agreement("text", show("one two three five"))["words"] == 0.75
    assert agreement("text", show("four three two one")) == {"words": 1, "word pairs": 0, "lines": 0}


def test_an_item_is_matched_once():
    assert compat.count_matches([("a", (0,))] * 3, [("a", (0,)), ("a", (5,))]) == 1


def test_a_failure_of_the_layer_scores_zero_and_one_of_the_peer_is_left_out(tmp_path):
    path = tmp_path / "broken.pdf"
    path.write_bytes(b"no PDF")
    assert compat.compare(peer_that_sees(one_page(show("a"))), path, "words") == compat.Row({"words, boxes": 0})
    assert compat.compare(layer, path, "words") is None


def test_the_report_leaves_out_files_without_items():
    rows = {"a": ({"links": 1}, 1, 4), "b": ({"links": 0.5}, 10, 160), "c": ({"links": None}, 1, 1000)}
    ((line, mean),) = compat.report("get_links", {name: compat.Row(*row) for name, row in rows.items()}, 0)
    assert (line.split(), mean) == (["get_links", "links", "2", "0.750", "8.0x", "14.9x", "4.0x"], 0.75)
