"""What the two extension modules are built from. setup.py and the cross build run it from the root of the tree."""

from pathlib import Path

from cffi import FFI

HEADER = Path("csrc/include/pdfcore.h")
INCLUDE_FOLDERS = ["csrc", "csrc/include"]
LIMITED_API = "0x030B0000"  # that of the oldest supported Python

GNU_FLAGS = [
    *("-std=gnu11", "-O2", "-Wall", "-Wextra", "-fvisibility=hidden", "-fno-math-errno"),
    "-ffp-contract=off",  # no fused multiply and add, so that all processors round alike
    "-Werror=implicit-function-declaration",  # a function that the oldest Python lacks fails the build, not the import
    "-fno-lto",  # some Pythons pass on -flto, whose larger frames make the deepest nesting overflow a 128 KB stack
]
MSVC_FLAGS = ["/std:c11", "/utf-8", "/fp:precise", "/we4013", "/D_CRT_SECURE_NO_WARNINGS"]  # to the same ends

_OBJECT_FOLDERS = {"kernel", "model", "python"}
_ALL_SOURCES = sorted(Path("csrc").rglob("*.c"))
SOURCES = {
    "_engine": [path.as_posix() for path in _ALL_SOURCES if path.parts[1] not in _OBJECT_FOLDERS],
    "_objects": [path.as_posix() for path in _ALL_SOURCES if path.parts[1] in _OBJECT_FOLDERS],
}


def write_binding(path: Path) -> None:
    """Has cffi write the C that joins the engine to Python, which is one more source of `_engine`."""
    ffi = FFI()
    ffi.cdef("\n".join(line for line in HEADER.read_text(encoding="utf-8").splitlines() if not line.startswith("#")))
    ffi.set_source("pdfcore._native._engine", '#include "pdfcore.h"')
    path.parent.mkdir(parents=True, exist_ok=True)
    ffi.emit_c_code(str(path))
