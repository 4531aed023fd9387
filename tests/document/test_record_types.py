"""The classes of numerous records are made in C, and must behave as the named tuples that they were written as."""

import gc
import pickle
import sys
import weakref

import pytest
from pdfs import one_page, show

import pdfcore
from pdfcore import BBox, Word


class Held:
    box: object


def test_a_record_is_a_named_tuple():
    word = pdfcore.open(one_page(show("one")))[0].words[0]
    assert (type(word), type(word.bbox), Word.__bases__) == (Word, BBox, (tuple,))
    assert pickle.loads(pickle.dumps(word)) == word == Word(*word[:5]) == tuple(word)
    assert hash(word) == hash(tuple(word))
    assert repr(BBox(1, 2, 3, 4)._replace(y1=5)) == "BBox(x0=1, y0=2, x1=3, y1=5)"
    with pytest.raises(AttributeError, match="'Word' object has no attribute 'note'"):
        word.note = 1


def test_freed_records_let_go_of_their_class_and_fields():
    words = pdfcore.open(one_page(show("one two")))[0].words
    box = words[0].bbox
    gc.collect()
    before = sys.getrefcount(Word), sys.getrefcount(box)
    del words
    assert (sys.getrefcount(Word), sys.getrefcount(box)) == (before[0] - 2, before[1] - 1)


@pytest.mark.parametrize("kind", [BBox, type("Subclass", (BBox,), {})])
def test_a_cycle_through_a_record_is_collected(kind):
    held = Held()
    held.box = kind(held, 0, 0, 0)
    watcher = weakref.ref(held)
    del held
    gc.collect()
    assert watcher() is None


def test_a_deep_nest_of_records_is_freed():
    nest = Held()
    watcher = weakref.ref(nest)
    for _ in range(300_000):
        nest = BBox(nest, 0, 0, 0)
    del nest
    assert watcher() is None
