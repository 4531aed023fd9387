"""Builds the two extension modules: the engine behind cffi, and the maker of Python objects."""

import os
import re
import runpy
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

BUILD = runpy.run_path("pdfcore/_native/build.py")
IS_ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")  # free-threaded CPython has no stable ABI
# On Windows the headers do not say which build they belong to.
ABI_MACRO = ("Py_LIMITED_API", BUILD["LIMITED_API"]) if IS_ABI3 else ("Py_GIL_DISABLED", "1")
# What builds of zlib for Windows call their library. The static ones come first, as they need no DLL beside the module.
WINDOWS_ZLIB_NAMES = ["zlibstatic", "zs", "zlib", "z"]


def extension(name: str) -> Extension:
    return Extension(
        f"pdfcore._native.{name}",
        sources=BUILD["SOURCES"][name],
        depends=sorted(path.as_posix() for path in Path("csrc").rglob("*.h")),
        include_dirs=BUILD["INCLUDE_FOLDERS"],
        define_macros=[("PY_SSIZE_T_CLEAN", None), ABI_MACRO],
        py_limited_api=IS_ABI3,
    )


def add_zlib(engine: Extension) -> None:
    """Links the system's zlib. Windows has none, so there it comes from ZLIB_ROOT or from a conda environment."""
    if sys.platform != "win32":
        engine.libraries = [*engine.libraries, "z"]
        return
    root = Path(os.environ.get("ZLIB_ROOT") or Path(sys.base_prefix, "Library"))
    names = [name for name in WINDOWS_ZLIB_NAMES if (root / "lib" / f"{name}.lib").exists()]
    if not names or not (root / "include" / "zlib.h").exists():
        raise SystemExit(f"pdfcore needs zlib, and {root} has none: set ZLIB_ROOT as docs/platforms.md describes")
    engine.include_dirs = [*engine.include_dirs, str(root / "include")]
    engine.extra_objects = [str(root / "lib" / f"{names[0]}.lib")]


class BuildWithBinding(build_ext):
    """Adds what depends on the compiler, and the engine's binding. A source distribution must list neither."""

    def get_ext_filename(self, fullname: str) -> str:
        """From Python 3.15 on, an abi3 module's name includes the platform, and earlier versions would not find it."""
        return re.sub(r"\.abi3-[^.]+\.so$", ".abi3.so", super().get_ext_filename(fullname))

    def build_extensions(self) -> None:
        compile_in_turn = self.compiler.compile

        def compile_at_once(sources: list[str], **options: Any) -> list[str]:
            first = compile_in_turn(sources[:1], **options)  # MSVC's driver sets itself up in its first call
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return first + list(pool.map(lambda source: compile_in_turn([source], **options)[0], sources[1:]))

        self.compiler.compile = compile_at_once  # setuptools' own --parallel gives each extension just one core
        super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        ext = copy(ext)
        flags = BUILD["MSVC_FLAGS" if self.compiler.compiler_type == "msvc" else "GNU_FLAGS"]
        ext.extra_compile_args = flags + os.environ.get("PDFCORE_CFLAGS", "").split()
        ext.libraries = [] if sys.platform == "win32" else ["m"]
        if ext.name.endswith("_engine"):
            binding = Path(self.build_temp, "binding.c")
            BUILD["write_binding"](binding)
            ext.sources = [*ext.sources, str(binding)]
            add_zlib(ext)
        super().build_extension(ext)


setup(
    ext_modules=[extension(name) for name in BUILD["SOURCES"]],
    cmdclass={"build_ext": BuildWithBinding},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if IS_ABI3 else {},
)
