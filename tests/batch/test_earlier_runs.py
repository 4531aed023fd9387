"""A run loses nothing of an earlier one, and leaves nothing of it that is no longer true."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from batches import book, fill, letter
from commands import pdfcore as run

import pdfcore
from pdfcore.batch import Progress, convert_folder, read_manifest


def convert(inputs: Any, output: Path, **options: Any) -> list[str]:
    """The names of the inputs that this run converted."""
    ended: list[Progress] = []
    with ThreadPoolExecutor(1) as executor:
        convert_folder(inputs, output, executor=executor, on_progress=ended.append, **options)
    return sorted(progress.row.input for progress in ended)


def texts(out: Path) -> dict[str, str]:
    return {path.relative_to(out).as_posix(): path.read_text().strip() for path in out.rglob("*.md")}


def put(path: Path, data: bytes) -> Path:
    """Writes a file with a fixed time, as archives and reproducible builds do."""
    fill(path.parent, {"new": data})
    os.utime(path.parent / "new", (1e9, 1e9))
    return (path.parent / "new").replace(path)


def as_released(out: Path) -> bytes:
    """Takes out of the manifest what version 0.1 did not write."""
    rows = [{"schema_version": 1, **dict(zip(row._fields, row, strict=True))} for row in read_manifest(out)]
    data = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows).encode()
    (out / "manifest.jsonl").write_bytes(data)
    return data


@pytest.fixture
def out(tmp_path: Path) -> Path:
    return tmp_path / "out"


@pytest.fixture
def months(tmp_path: Path) -> list[Path]:
    return [put(tmp_path / month / "invoice.pdf", letter(month)) for month in ("jan", "feb")]


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize("kind", ["list", "file", "folder"])
def test_namesakes_of_two_runs_keep_their_own_outputs(
    months: list[Path], out: Path, kind: str, is_released: bool
) -> None:
    jan, feb = ({"list": [path], "file": path, "folder": path.parent}[kind] for path in months)
    assert convert(jan, out) == ["invoice.pdf"]
    if is_released:
        as_released(out)
    assert convert(feb, out) == ["feb/invoice.pdf"]
    assert convert(jan, out) == convert(feb, out) == convert(months, out) == []
    assert texts(out) == {"invoice.pdf.md": "jan", "feb/invoice.pdf.md": "feb"}
    assert [row.source for row in read_manifest(out)] == [path.as_posix() for path in reversed(months)]


def test_an_output_outlives_its_input(months: list[Path], out: Path) -> None:
    convert(months[:1], out)
    months[0].unlink()
    convert(months[1:], out)
    assert texts(out) == {"invoice.pdf.md": "jan", "feb/invoice.pdf.md": "feb"}


def test_a_second_choice_of_name_displaces_no_first(months: list[Path], tmp_path: Path, out: Path) -> None:
    convert(months[:1], out)
    put(tmp_path / "feb" / "feb" / "invoice.pdf", letter("inner"))
    convert(tmp_path / "feb", out)
    assert texts(out) == {
        "invoice.pdf.md": "jan",
        "feb/invoice.pdf.md": "inner",
        f"{tmp_path.name}/feb/invoice.pdf.md": "feb",
    }


def test_no_output_lands_in_what_a_run_removes(tmp_path: Path, out: Path) -> None:
    convert([put(tmp_path / "in" / name, letter("kept")) for name in ("a.pdf", ".pdfcore-batch/b.pdf")], out)
    assert texts(out) == {"a.pdf.md": "kept", "in/.pdfcore-batch/b.pdf.md": "kept"}


@pytest.mark.parametrize("is_released", [False, True])
def test_a_folder_that_has_moved_keeps_its_names(months: list[Path], out: Path, is_released: bool) -> None:
    convert(months[0].parent, out)
    if is_released:
        as_released(out)
    moved = months[0].parent.rename(out.with_name("archive"))
    convert(moved, out)
    assert texts(out) == {"invoice.pdf.md": "jan"}
    assert [row.source for row in read_manifest(out)] == [(moved / "invoice.pdf").as_posix()]


def test_an_input_that_is_replaced_with_the_same_size_and_time(months: list[Path], out: Path) -> None:
    convert(months[:1], out)
    put(months[0], letter("new"))
    assert convert(months[:1], out) == ["invoice.pdf"]
    assert texts(out) == {"invoice.pdf.md": "new"}


def test_an_input_that_is_restored_from_a_copy_is_passed_over(months: list[Path], out: Path) -> None:
    convert(months[:1], out)
    put(months[0], letter("jan"))
    assert convert(months[:1], out) == []
    assert str(months[0].stat().st_ino) == read_manifest(out)[0].inode.partition(":")[0]


def test_a_released_manifest_stays_byte_for_byte(months: list[Path], out: Path) -> None:
    convert(months, out)
    stored = as_released(out)
    assert convert(months, out) == []
    assert (out / "manifest.jsonl").read_bytes() == stored


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize("form", ["markdown", "text"])
def test_an_input_that_changes_and_fails_loses_its_output(
    months: list[Path], out: Path, form: str, is_released: bool
) -> None:
    convert(months, out)
    if is_released:
        as_released(out)
    put(months[0], b"%PDF-1.4")
    convert(months, out, format=form)
    assert texts(out) == {"feb/invoice.pdf.md": "feb"}
    assert [(row.status, row.kept_output) for row in read_manifest(out)] == [("done", None), ("failed", None)]


@pytest.mark.parametrize("cause", ["limit", "gone"])
def test_a_failure_that_is_no_change_keeps_the_output_until_there_is_one(
    months: list[Path], out: Path, cause: str
) -> None:
    convert(months[:1], out)
    if cause == "gone":
        shutil.rmtree(months[0].parent)
    for _ in range(2):
        convert(months[:1], out, tables=False, limits=pdfcore.Limits(max_glyphs=1), retry_failed=True)
        assert [(row.status, row.output, row.kept_output) for row in read_manifest(out)] == [
            ("failed", None, "invoice.pdf.md")
        ]
        assert texts(out) == {"invoice.pdf.md": "jan"}
    put(months[0], b"%PDF-1.4")
    convert(months[:1], out, tables=False)
    assert texts(out) == {}


def test_an_output_that_a_stopped_run_wrote_with_other_options_is_done_again(tmp_path: Path, out: Path) -> None:
    def stop(_: Progress) -> None:
        executor.shutdown()  # what is in flight writes its output, and gets no row
        raise KeyboardInterrupt

    inputs = fill(tmp_path / "in", {f"{number}.pdf": book(2) for number in range(3)})
    convert(inputs, out)
    clean = texts(out)
    with ThreadPoolExecutor(1) as executor, pytest.raises(KeyboardInterrupt):
        convert_folder(inputs, out, executor=executor, on_progress=stop, page_separators=True)
    assert texts(out) != clean
    convert(inputs, out)
    assert texts(out) == clean


def test_the_command_keeps_the_outputs_of_two_lists(months: list[Path], out: Path) -> None:
    assert [run("batch", "-", out, "-j", 1, piped=bytes(path))[0] for path in months] == [0, 0]
    assert sorted(texts(out).values()) == ["feb", "jan"]
