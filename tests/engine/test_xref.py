"""Cross-reference tables and streams, as the standard has them and as writers bend them."""

import os

import pytest
from files import CONTENT, Revisions, objects_showing, pages_showing, read
from pdfs import show, stream

import pdfcore

CLEAN = (["Hello"], {})
SECTIONS = [Revisions.table, Revisions.xref_stream]


def packed(text="Hello", entries=""):
    objects = objects_showing(text)
    return Revisions({CONTENT: objects.pop(CONTENT)}).pack(5, objects, entries)


@pytest.mark.parametrize("line_end", ["\r\n", " \n", " \r", "\n", "  \r\n"])
def test_table_lines_of_any_length(line_end):
    assert read(Revisions(objects_showing("Hello")).table(line_end=line_end).data) == CLEAN


@pytest.mark.parametrize("widths", [(1, 4, 2), (1, 2, 0), (0, 3, 0), (8, 8, 8)])
def test_stream_fields_of_any_width(widths):
    assert read(Revisions(objects_showing("Hello")).xref_stream(widths=widths).data) == CLEAN


@pytest.mark.parametrize("entries", ["", "/Extends 5 0 R", "/N 4000000000"])
def test_object_stream(entries):
    assert read(packed(entries=entries).xref_stream().data) == CLEAN


def test_object_stream_whose_length_is_inside_it():
    objects = objects_showing("Hello")
    file = Revisions({CONTENT: objects.pop(CONTENT)}).pack(5, objects | {6: "10"}, "/Length 6 0 R")
    assert read(file.xref_stream().data) == (["Hello"], {"stream_length_wrong": False})


@pytest.mark.parametrize("first", SECTIONS)
@pytest.mark.parametrize("second", SECTIONS)
def test_the_newest_revision_wins(first, second):
    file = first(Revisions(objects_showing("Old")))
    assert read(second(file.write({CONTENT: stream(show("Hello"))})).data) == CLEAN


def test_the_table_wins_over_the_order_of_the_file():
    file = Revisions(objects_showing("Hello"))
    file.data += Revisions({CONTENT: stream(show("Abandoned"))}, header=b"").data
    assert read(file.table().data) == CLEAN


@pytest.mark.parametrize("section", SECTIONS)
def test_a_freed_object_stays_gone(section):
    file = Revisions(objects_showing("Deleted")).table()
    assert read(section(file.free(CONTENT)).data)[0] == [""]


def test_hybrid_file_hides_objects_from_old_readers():
    file = packed()
    rows = dict(file.rows)
    hidden = file.xref_stream().last_section
    file.rows, file.last_section = rows, None
    assert read(file.table(f"/XRefStm {hidden}").data) == CLEAN


def test_prev_cycle():
    file = Revisions(objects_showing("Hello"))
    assert read(file.table(f"/Prev {len(file.data)}").data) == (["Hello"], {"xref_cycle": False})


def test_subsection_that_counts_from_one():
    data = pages_showing("Hello").save().replace(b"xref\n0 ", b"xref\n1 ")
    assert read(data) == (["Hello"], {"xref_off_by_one": False})


@pytest.mark.parametrize("count", [b"1", b"4000000000", b"9" * 30])
def test_false_counts_cost_nothing(count):
    data = pages_showing("Hello").save().replace(b"xref\n0 5", b"xref\n0 " + count).replace(b"Size 5", b"Size " + count)
    assert read(data, limits=pdfcore.Limits(max_memory=4 << 20)) == CLEAN


@pytest.mark.parametrize("section", SECTIONS)
def test_huge_object_numbers_cost_nothing(section):
    objects = objects_showing("Hello")
    objects[4_000_000_000] = objects[CONTENT]
    objects[CONTENT] = "4000000000 0 R"
    assert read(section(Revisions(objects)).data, limits=pdfcore.Limits(max_memory=4 << 20)) == CLEAN


def test_too_many_objects():
    with pytest.raises(pdfcore.LimitError, match="max_objects"):
        pdfcore.open(pages_showing(*"abcdef").save(), limits=pdfcore.Limits(max_objects=10))


@pytest.mark.parametrize("size", [1, 100, 50_000])
def test_junk_around_the_file(size):
    data = pages_showing("Hello").save()
    assert read(b"x" * size + data) == (["Hello"], {"junk_before_header": False})
    assert read(data + b"x" * size) == (["Hello"], {"junk_after_end": False})
    assert read(data + b"\0" * size) == CLEAN


def test_offsets_that_count_the_junk():
    file = Revisions(objects_showing("Hello"), header=b"Content-Type: application/pdf\r\n\r\n%PDF-1.7\n")
    assert read(file.table().data) == (["Hello"], {"junk_before_header": False})


def test_a_file_on_disk_reads_like_bytes(tmp_path):
    """Large enough for objects and table lines to straddle the windows through which a file is read."""
    texts = [f"Page {number}" for number in range(600)]
    pdf = pages_showing(*texts)
    pdf.page(show("Long"), entries=f"/Padding [{'1 0 R (text) ' * 20_000}]")
    (path := tmp_path / "long.pdf").write_bytes(pdf.save())
    assert read(path) == ([*texts, "Long"], {})


def test_a_file_that_shrinks(tmp_path):
    (path := tmp_path / "long.pdf").write_bytes(pages_showing(*map(str, range(1000))).save())
    with pdfcore.open(path) as doc:
        os.truncate(path, 100)
        with pytest.raises(OSError, match="shorter"):
            doc[300].extract_text()
