"""Compiles and links both modules with zig, with warnings as errors. Each package goes to build/cross/NAME/lib."""

import argparse
import os
import runpy
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from cross.targets import FOLDER, MACOS, TARGETS

BUILD = runpy.run_path("pdfcore/_native/build.py")
BINDING = FOLDER / "binding.c"


def run_compiler(target, *arguments):
    zig = Path(find_spec("ziglang").origin).with_name("zig")
    subprocess.run([zig, "cc", "-target", target.triple, "-mcpu=baseline", *arguments], check=True)


def compile_sources(target, sources):
    prefix = target.prefix
    if target.is_windows:
        system = ["-DMS_WIN64", "-isystem", prefix / "include", "-isystem", prefix / "Library/include"]
    else:
        python = prefix / "include" / f"python{target.python_version}"
        system = ["-fPIC", "-isystem", python, "-idirafter", prefix / "include"]
    flags = [*BUILD["GNU_FLAGS"], "-g0", "-Werror", f"-DPy_LIMITED_API={BUILD['LIMITED_API']}", "-DPY_SSIZE_T_CLEAN"]
    flags += [*(f"-I{folder}" for folder in BUILD["INCLUDE_FOLDERS"]), *system]

    def compile_one(source):
        output = target.folder / "objects" / Path(os.path.relpath(source)).with_suffix(".o")
        output.parent.mkdir(parents=True, exist_ok=True)
        run_compiler(target, *flags, "-c", source, "-o", output)
        return output

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def link(target, objects, stem):
    prefix = target.prefix
    if target.is_windows:
        libraries = [prefix / "libs/python3.lib", prefix / "Library/lib/zlib.lib"]
        run_compiler(target, "-shared", *objects, *libraries, "-o", f"{stem}.pyd")
        return
    inputs = ["-shared", *objects, prefix / "lib/libz.a"]
    # A module leaves Python's symbols undefined, which would hide a function that the C library lacks. So it is first
    # linked with Python's library, and must then have them all.
    python = prefix / "lib" / f"libpython{target.python_version}.{'dylib' if target is MACOS else 'so'}"
    strict, lenient = (
        (["-Wl,-undefined,error"], ["-Wl,-undefined,dynamic_lookup"]) if target is MACOS else (["-Wl,-z,defs"], [])
    )
    run_compiler(target, *inputs, python, *strict, "-o", target.folder / "with-python.so")
    run_compiler(target, *inputs, *lenient, "-o", f"{stem}.abi3.so")


def build(target):
    package = target.folder / "lib" / "pdfcore"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree("pdfcore", package, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    for name, sources in BUILD["SOURCES"].items():
        objects = compile_sources(target, [*sources, BINDING] if name == "_engine" else sources)
        link(target, objects, package / "_native" / name)
    print(f"{target.name}: compiled and linked", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(TARGETS)}; by default all")
    BUILD["write_binding"](BINDING)
    for name in parser.parse_args().names or TARGETS:
        build(TARGETS[name])
