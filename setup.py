"""Builds the two extension modules: the engine behind cffi, and the maker of Python objects."""

import os
import runpy
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

OLDEST_PYTHON = "0x030B0000"
OBJECT_FOLDERS = {"kernel", "model", "python"}
FLAGS = ["-std=gnu11", "-O2", "-fvisibility=hidden", "-fno-math-errno", "-ffp-contract=off", "-Wall", "-Wextra"]


def extension(name: str, sources: list[Path], libraries: list[str]) -> Extension:
    return Extension(
        f"pdfcore._native.{name}",
        sources=sorted(map(str, sources)),
        depends=sorted(map(str, Path("csrc").rglob("*.h"))),
        include_dirs=["csrc", "csrc/include"],
        define_macros=[
            ("Py_LIMITED_API", OLDEST_PYTHON),
            ("PY_SSIZE_T_CLEAN", None),
            ("_GNU_SOURCE", None),
            ("_FILE_OFFSET_BITS", "64"),
        ],
        extra_compile_args=FLAGS + os.environ.get("PDFCORE_CFLAGS", "").split(),
        libraries=libraries,
        py_limited_api=True,
    )


class BuildWithBinding(build_ext):
    """Has cffi write the engine's binding, and compiles it with the engine."""

    def build_extensions(self) -> None:
        compile_in_turn = self.compiler.compile

        def compile_at_once(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(lambda source: compile_in_turn([source], **options)[0], sources))

        self.compiler.compile = compile_at_once  # setuptools' own --parallel gives each extension just one core
        super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        if ext.name.endswith("_engine"):
            binding = Path(self.build_temp, "binding.c")
            binding.parent.mkdir(parents=True, exist_ok=True)
            runpy.run_path("pdfcore/_native/build.py")["ffi"].emit_c_code(str(binding))
            ext = copy(ext)  # the source distribution must not list the binding
            ext.sources = [*ext.sources, str(binding)]
        super().build_extension(ext)


SOURCES = list(Path("csrc").rglob("*.c"))
setup(
    ext_modules=[
        extension("_engine", [path for path in SOURCES if path.parts[1] not in OBJECT_FOLDERS], ["z", "m"]),
        extension("_objects", [path for path in SOURCES if path.parts[1] in OBJECT_FOLDERS], ["m"]),
    ],
    cmdclass={"build_ext": BuildWithBinding},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
