"""What differs between systems and compilers is in one place in each language."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLATFORM = ROOT / "pdfcore" / "_platform"

ISO_HEADERS = "assert limits math setjmp stdarg stdbool stddef stdint stdio stdlib string".split()  # noqa: SIM905
OTHER_C = re.compile(
    rf"#include <(?!(?:{'|'.join(ISO_HEADERS)}|Python|structmember|zlib)\.h)"
    r"|\b(?:__builtin\w+|__attribute__|__GNUC__|__APPLE__|_WIN32|_MSC_VER|M_PI\w*|memmem|mempcpy|strnlen)\b"
)
OTHER_PYTHON = re.compile(
    r"\b(?:sys\.platform|os\.name|import (?:fcntl|msvcrt|resource)|shutil\.which|signal\.SIG\w+|pass_fds"
    r"|start_new_session|os\.(?:fchmod|fork|killpg|pread\w*|register_at_fork|replace|sched_\w+))\b"
)


def files_with(pattern, paths):
    return {path.relative_to(ROOT).as_posix() for path in paths if pattern.search(path.read_text(encoding="utf-8"))}


def public_names(path):
    nodes = ast.parse(path.read_bytes()).body
    names = [node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    names += [node.target.id for node in nodes if isinstance(node, ast.AnnAssign)]
    names += [node.targets[0].id for node in nodes if isinstance(node, ast.Assign)]
    return {name for name in names if not name.startswith("_")}


def test_in_the_c():
    assert files_with(OTHER_C, (ROOT / "csrc").rglob("*.[ch]")) == {"csrc/base/platform.c", "csrc/base/platform.h"}


def test_in_the_python():
    found = files_with(OTHER_PYTHON, (ROOT / "pdfcore").rglob("*.py"))
    assert found == {path.relative_to(ROOT).as_posix() for path in PLATFORM.glob("*.py")}


def test_both_systems_define_the_same_names():
    assert public_names(PLATFORM / "posix.py") == public_names(PLATFORM / "windows.py") >= {"read_at"}
