"""Describes the engine to cffi. Run by setup.py, from the root of the source tree."""

from pathlib import Path

from cffi import FFI

HEADER = Path("csrc/include/pdfcore.h")

ffi = FFI()
ffi.cdef("\n".join(line for line in HEADER.read_text(encoding="utf-8").splitlines() if not line.startswith("#")))
ffi.set_source("pdfcore._native._engine", '#include "pdfcore.h"')
