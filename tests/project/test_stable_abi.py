"""One wheel runs on every Python from 3.11 on, whichever built it. `make test-pythons` runs this across versions."""

import gc
import pickle
import re
import sys
import sysconfig
from pathlib import Path

import pytest
from commands import ROOT, SAMPLE
from pdfs import Pdf, one_page, show

import pdfcore
from pdfcore._native import _objects

HEADER = ROOT / "csrc" / "python" / "cpython.h"
REPEATS = 1000


def includes(path: Path) -> list[str]:
    return re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', path.read_text(encoding="utf-8"), re.MULTILINE)


def test_one_header_includes_python_h() -> None:
    assert [path for path in (ROOT / "csrc").rglob("*.[ch]") if "Python.h" in includes(path)] == [HEADER]


def test_that_header_comes_before_any_other() -> None:
    def starts_with_it(path: Path) -> bool:
        first = includes(path)[0]
        return path == HEADER or (first.startswith("python/") and starts_with_it(ROOT / "csrc" / first))

    assert [path.name for path in HEADER.parent.glob("*.[ch]") if not starts_with_it(path)] == []


if not sysconfig.get_config_var("Py_GIL_DISABLED"):

    def test_the_module_has_a_name_that_3_11_looks_for() -> None:
        assert Path(_objects.__file__).name in ("_objects.abi3.so", "_objects.pyd")

    def test_the_module_imports_no_function_that_refuses_sizes_on_3_11() -> None:
        names = rb"\0(_?Py(?:Arg_(?:Va)?Parse\w*|_(?:Va)?BuildValue|Object_Call(?:Function|Method))(?:_SizeT)?)(?=\0)"
        imported = set(re.findall(names, Path(_objects.__file__).read_bytes()))
        assert b"_PyArg_ParseTuple_SizeT" in imported
        assert {name for name in imported if not name.endswith(b"_SizeT")} == set()


def test_formats_with_sizes_work() -> None:
    array = pdfcore.open(SAMPLE)[0].char_array
    assert pickle.loads(pickle.dumps(array)) == array


@pytest.mark.parametrize("singleton", [None, True, False, NotImplemented])
def test_no_reference_to_a_singleton_is_lost(singleton: object) -> None:
    """Only on 3.11 are they mortal."""
    page = pdfcore.open(one_page(show("one")))[0]
    array = page.char_array
    gc.collect()
    before = sys.getrefcount(singleton)
    for _ in range(REPEATS):
        assert array != None and array == array  # noqa: E711
        assert page.document[0].chars
    assert sys.getrefcount(singleton) > before - REPEATS // 2


def test_every_record_hashes_as_a_tuple() -> None:
    """From 3.14 on, a tuple has a field for its hash, which the module sets up itself."""
    page = pdfcore.open(SAMPLE)[1]
    records = [page.words[0], page.words[0].bbox, page.chars[0], page.spans[0], page.text_lines[0]]
    for record in [*records, page.spans[0].font, page.tables[0].cells[0]]:
        assert hash(record) == hash(tuple(record))


def test_the_names_in_a_file_do_not_outlive_it() -> None:
    """Python 3.12 and the free-threaded builds never free an interned string."""

    def read_names(prefix: str) -> int:
        pdf = Pdf()
        pdf.page()
        info = pdf.add(f"<< /Title (Names) {' '.join(f'/{prefix}{number} 0' for number in range(5 * REPEATS))} >>")
        with pdfcore.open(pdf.save(trailer=f"/Info {info}")) as doc:
            assert doc.metadata["title"] == "Names"
        gc.collect()
        return sys.getallocatedblocks()

    before = read_names("First")
    assert read_names("Second") < before + REPEATS
