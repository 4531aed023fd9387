"""Damaged files give what can be read, and say what was repaired or lost."""

import random
from contextlib import suppress

import pytest
from files import CONTENT, Revisions, objects_showing, pages_showing, read
from pdfs import show, stream

import pdfcore

REBUILT = {"xref_rebuilt": False}
TEXTS = ["One", "Two", "Three"]
WHOLE = pages_showing(*TEXTS).save()


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"startxref", b""), (b"startxref\n", b"startxref\n9"), (b"\nxref\n", b"\n"), (b"00000 n", b"?")],
)
def test_broken_table(old, new):
    assert read(WHOLE.replace(old, new)) == (TEXTS, REBUILT)


def test_every_offset_is_wrong():
    assert read(WHOLE.replace(b"\n", b"\r\n"))[0] == TEXTS


@pytest.mark.parametrize("row", [(1, 20, 0), (1, 99999, 0), (1, 0, 0), (2, 3, 0)])
def test_one_wrong_entry_is_repaired_when_it_is_needed(row):
    file = Revisions(objects_showing("Hello"))
    file.rows[CONTENT] = row
    with pdfcore.open(file.xref_stream().data) as doc:
        assert not doc.warnings
        assert doc[0].extract_text().strip() == "Hello"
        assert [(warning.code, warning.lost) for warning in doc.warnings] == [("xref_entry_wrong", False)]


def test_update_that_lost_its_table():
    file = Revisions(objects_showing("Old")).table().write({CONTENT: stream(show("New"))})
    assert read(file.data) == (["New"], REBUILT)


def test_half_an_update_leaves_the_older_object():
    file = Revisions(objects_showing("Old")).table().write({CONTENT: stream(show("New"))})
    assert read(file.data[:-30]) == (["Old"], REBUILT | {"file_cut_off": True})


@pytest.mark.parametrize("packed_last", [False, True])
def test_last_definition_wins_across_object_streams(packed_last):
    objects = objects_showing("Old") | {7: stream(show("New"))}
    old = {3: objects.pop(3)}
    new = {3: old[3].replace(f"{CONTENT} 0 R", "7 0 R")}
    file = Revisions(objects)
    file = file.write(old).pack(5, new) if packed_last else file.pack(5, old).write(new)
    assert read(file.data + b"trailer << /Root 1 0 R >>") == (["New"], REBUILT)


@pytest.mark.parametrize("length", ["", "/Length 99 0 R"])
def test_objects_of_an_attached_pdf_are_not_taken(length):
    attached = stream(pages_showing("Attached").save(), length)
    file = Revisions(objects_showing("Outer") | {20: attached})
    assert read(file.data + b"trailer << /Root 1 0 R >>") == (["Outer"], REBUILT)


@pytest.mark.parametrize("data", [WHOLE[: WHOLE.index(b"xref")], WHOLE.replace(b"/Root 1", b"/Root 3")])
def test_lost_catalog_is_found(data):
    assert read(data) == (TEXTS, REBUILT | {"catalog_recovered": False})


def test_a_string_that_speaks_of_an_object_is_none():
    file = Revisions(objects_showing("Hello") | {5: f"<< /Title (About {CONTENT} 0 obj and others) >>"})
    assert read(file.data + b"trailer << /Root 1 0 R >>") == (["Hello"], REBUILT)


@pytest.mark.parametrize("job", [pdfcore.to_text, pdfcore.to_markdown, pdfcore.chunk])
def test_a_bare_result_comes_with_a_warning_of_its_losses(job):
    with pytest.warns(pdfcore.LostContentWarning, match="more") as issued:
        assert "Two" in str(job(WHOLE[: WHOLE.index(b"(Three")]))
    assert [warning.filename for warning in issued] == [__file__]


@pytest.mark.filterwarnings("error")
def test_a_repair_without_loss_issues_no_warning():
    assert pdfcore.to_text(WHOLE.replace(b"startxref", b"")).split() == TEXTS


def test_cut_off_file_keeps_its_first_pages():
    texts, warnings = read(WHOLE[: WHOLE.index(b"(Three")])
    assert texts == ["One", "Two", ""]
    assert warnings["file_cut_off"] and warnings["page_lost"]


def test_overwritten_object_is_a_loss_on_its_page():
    with pdfcore.open(WHOLE.replace(b"5 0 obj", b"\0" * 7)) as doc:
        assert [page.extract_text().strip() for page in doc.pages] == ["One", "", "Three"]
        assert {(warning.page_number, warning.lost) for warning in doc.warnings} == {(1, True)}


@pytest.mark.parametrize("length", ["3", "9999", "-1", "/None", "99 0 R", f"{CONTENT} 0 R"])
def test_wrong_length(length):
    objects = objects_showing("") | {CONTENT: stream(show("Hello"), f"/Length {length}", compress=True)}
    assert read(Revisions(objects).table().data) == (["Hello"], {"stream_length_wrong": False})


def test_indirect_length_reaches_past_the_word_endstream():
    content = show("endstream")
    objects = objects_showing("") | {CONTENT: stream(content, "/Length 5 0 R"), 5: str(len(content))}
    assert read(Revisions(objects).table().data) == (["endstream"], {})


def test_references_in_a_circle():
    objects = objects_showing("") | {CONTENT: "5 0 R", 5: f"{CONTENT} 0 R"}
    assert read(Revisions(objects).table().data)[1]["object_lost"]


def test_missing_endobj():
    assert read(WHOLE.replace(b"endobj", b""))[0] == TEXTS


def test_missing_header():
    assert read(WHOLE.replace(b"%PDF", b"%???")) == (TEXTS, {"header_missing": False})


@pytest.mark.parametrize("filler", [b"9 0 obj << /A (", b"9 0 obj <<>> stream\n", b"trailer << /A (", b"obj "])
def test_scan_of_things_left_open(filler):
    """Following each of these to the end of the file would pass the limit many times over."""
    limits = pdfcore.Limits(max_decoded_bytes=4 << 20)
    assert read(WHOLE.replace(b"startxref", b"") + filler * 50_000, limits=limits)[0] == TEXTS


def test_scan_passes_an_object_that_is_nested_too_deeply():
    assert read(WHOLE + b"99 0 obj << /A " + b"[" * 5000 + b"\nendobj") == (TEXTS, REBUILT)


def test_repair_does_not_read_a_large_file_whole(tmp_path):
    size = 1 << 30
    with (path := tmp_path / "scan.pdf").open("wb") as out:
        out.write(Revisions(objects_showing("Hello")).data + b"5 0 obj << /Length %d >> stream\n" % size)
        out.seek(size, 1)
        out.write(b"\nendstream endobj trailer << /Root 1 0 R >>")
    assert read(path, limits=pdfcore.Limits(max_memory=4 << 20)) == (["Hello"], REBUILT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"<html></html>", "not a PDF"), (b"%PDF-1.7\n", "no pages"), (WHOLE[:60], "cut off")],
)
def test_hopeless_files_name_the_cause(data, cause):
    with pytest.raises(pdfcore.FormatError, match=cause):
        pdfcore.open(data)


def test_no_cut_loses_text_in_silence():
    for size in range(0, len(WHOLE), 3):
        with suppress(pdfcore.FormatError):
            texts, warnings = read(WHOLE[:size])
            assert texts == TEXTS or any(warnings.values()), size


def test_a_hole_in_the_table_never_costs_text():
    rng = random.Random(1)
    for _ in range(200):
        start, size = rng.randrange(WHOLE.index(b"xref"), len(WHOLE)), rng.randrange(1, 30)
        assert read(WHOLE[:start] + rng.choice([b"\0", b"7", b"?", b""]) * size + WHOLE[start + size :])[0] == TEXTS
