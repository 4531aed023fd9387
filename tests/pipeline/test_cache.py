import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from batches import book, letter, timeless
from commands import SAMPLE
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import one_page

import pdfcore
from pdfcore.blocks import Run
from pdfcore.pipeline.cache.columns import from_column, to_column
from pdfcore.pipeline.cache.entries import is_intact, pack, unpack


def entries(cache):
    return [path for path in cache.rglob("*") if path.is_file()]


def test_a_hit_is_the_stored_result_whatever_the_file_is_called(tmp_path):
    first = pdfcore.convert(SAMPLE, cache=tmp_path)
    second = pdfcore.convert(SAMPLE.read_bytes(), cache=tmp_path)
    assert second == first  # with its times, which a second conversion would not repeat
    assert repr(list(second)) == repr(list(first))
    assert second.locate(0, 200) == first.locate(0, 200) != []
    assert timeless(first) == timeless(pdfcore.convert(SAMPLE))
    assert [each.result for each in pdfcore.convert_many([SAMPLE], cache=tmp_path)] == [first]


def test_content_options_limits_and_version_each_make_a_key(tmp_path, monkeypatch):
    path, cache = tmp_path / "a.pdf", tmp_path / "cache"
    for text in "old", "new":
        path.write_bytes(letter(text))
        os.utime(path, (0, 0))
        assert pdfcore.convert(path, cache=cache).text == text
    pdfcore.convert(path, cache=cache, limits=pdfcore.Limits(timeout=60))
    assert len(entries(cache)) == 2
    for other in {"pages": iter([0, 0])}, {"tables": False}, {"limits": pdfcore.Limits(max_glyphs=99)}:
        assert pdfcore.convert(path, cache=cache, **other).text.startswith("new")
    monkeypatch.setattr("pdfcore.pipeline.cache.lookup.__version__", "99")
    pdfcore.convert(path, cache=cache)
    assert len(entries(cache)) == 6


def answer(page, text):
    return text


def answering(text):
    return lambda page: text


@pytest.mark.parametrize(
    "make", [answering, lambda text: partial(answer, text=text), lambda text: eval(f"lambda _: {text!r}")]
)
def test_each_fallback_has_its_own_entry(tmp_path, make):
    scan = one_page("q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q")
    texts = ["one", "two", "one", "three"]
    assert [pdfcore.convert(scan, cache=tmp_path, fallback=make(text)).text for text in texts] == texts
    assert len(entries(tmp_path)) == 3


def test_a_fallback_that_refers_to_itself_is_never_a_hit(tmp_path):
    def fallback(page):
        return fallback.__name__

    for _ in range(2):
        assert pdfcore.convert(letter("kept"), cache=tmp_path, fallback=fallback).text == "kept"
    assert len(entries(tmp_path)) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda entry: b"",
        lambda entry: entry[: len(entry) // 2],
        lambda entry: entry.replace(b"right", b"wrong"),
        lambda entry: entry.replace(b"pdfcore-cache 1", b"pdfcore-cache 2"),
    ],
)
def test_a_damaged_entry_is_a_miss_and_is_mended(tmp_path, damage):
    pdfcore.convert(letter("right"), cache=tmp_path)
    (entry,) = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    assert not is_intact(entry.read_bytes())
    assert pdfcore.convert(letter("right"), cache=tmp_path).text == "right"
    assert is_intact(entry.read_bytes())


@pytest.mark.needs("qpdf")
def test_only_the_password_finds_a_protected_text(tmp_path):
    plain, locked, cache = tmp_path / "plain.pdf", tmp_path / "locked.pdf", tmp_path / "cache"
    plain.write_bytes(letter("secret"))
    subprocess.run(["qpdf", "--encrypt", "sesame", "owner", "256", "--", plain, locked], check=True)
    first = pdfcore.convert(locked, password="sesame", cache=cache)
    assert pdfcore.convert(locked, password="sesame", cache=cache) == first
    for password in None, "", "guess":
        with pytest.raises(pdfcore.PasswordError):
            pdfcore.convert(locked, password=password, cache=cache)
    assert isinstance(next(pdfcore.convert_many([locked], cache=cache)).error, pdfcore.PasswordError)
    assert cache.stat().st_mode & 0o077 == 0


def test_processes_share_a_cache(tmp_path):
    sources = [book(3, f"Book {number // 4}") for number in range(16)]
    results = [each.result.markdown for each in pdfcore.convert_many(sources, workers=4, cache=tmp_path)]
    assert results == list(map(pdfcore.to_markdown, sources))
    assert [is_intact(entry.read_bytes()) for entry in entries(tmp_path)] == [True] * 4


def test_a_document_that_was_split_is_stored_whole(tmp_path):
    (each,) = pdfcore.convert_many([book(6)], executor=ThreadPoolExecutor(2), split_pages=2, cache=tmp_path)
    assert pdfcore.convert(book(6), cache=tmp_path) == each.result


def test_a_cache_that_cannot_be_written_costs_no_result(tmp_path):
    (tmp_path / "v1").touch()
    with pytest.warns(RuntimeWarning, match="cannot be written"):
        assert pdfcore.convert(letter("kept"), cache=tmp_path).text == "kept"


leaves = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.binary() | st.text()
values = st.recursive(
    leaves | st.sampled_from([*pdfcore.Format, "\udc80"]),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.builds(Run, inner) | st.dictionaries(leaves, inner),
    max_leaves=12,
)


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(values)
def test_values_come_back_with_their_types(value):
    assert repr(unpack(pack(Run(value)), Run)) == repr(Run(value))


@pytest.mark.parametrize("name", ["os:system", "pdfcore.__main__:Main", "pdfcore.document:Document"])
def test_an_entry_can_name_only_our_records(name):
    with pytest.raises(ValueError, match="none of pdfcore's records"):
        from_column({"record": name, "fields": {"handle": ["x"]}})


def test_fields_go_by_name():
    column = to_column([Run("a", bold=True)])
    column["fields"]["dropped_since"] = column["fields"].pop("italic")
    assert from_column(column) == [Run("a", bold=True)]


def test_markdown_shares_the_entries_of_convert(tmp_path):
    assert pdfcore.to_markdown(SAMPLE, cache=tmp_path) == pdfcore.to_markdown(SAMPLE)
    (entry,) = entries(tmp_path)
    assert pdfcore.convert(SAMPLE, cache=tmp_path).markdown == pdfcore.to_markdown(SAMPLE, cache=tmp_path)
    assert entries(tmp_path) == [entry]
