"""Runs the packages that `cross.build` made: for Windows under Wine, and for Linux on Arm under QEMU.

Each must write the same bytes for the given PDFs as the package of this machine does, and then pass its quick tests.
"""

import argparse
import filecmp
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cross.targets import FOLDER, LINUX_ARM, WINDOWS, Target

OUTPUTS = Path(__file__).with_name("outputs.py")
WINE = {
    "WINEDEBUG": "-all",
    # Microsoft's own C runtime, which conda-forge ships, in place of Wine's; and no debugger that waits after a crash.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d",
}
TIMEOUT = 30 * 60  # seconds for one emulated run: several times what the longest takes
# Under Wine 8, the standard library's ProcessPoolExecutor hangs when one of its processes dies.
WINE_TESTS = ["--ignore=tests/project", "-k", "not standard_pool", "--numprocesses=2", "--dist=loadfile"]
# QEMU cannot start one emulated program from another, which this test and many in other folders do.
QEMU_TESTS = ["tests/engine", "-k", "not test_metrics_say_what_was_left_out"]


class Emulator(NamedTuple):
    target: Target
    command: list[str]  # which the path of Python follows
    python: str  # in the conda environment
    wheel_platform: str  # uv's name
    tests: list[str]  # pytest's arguments

    def run_python(self, *arguments, **options):
        target = self.target
        python = [*self.command, target.prefix / self.python]
        variables = os.environ | WINE | {"LC_ALL": "C.UTF-8", "PYTHONDONTWRITEBYTECODE": ""}
        # Wine gives its programs no standard streams unless they are pipes or a terminal.
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        options |= streams | {"text": True, "errors": "replace", "timeout": TIMEOUT}
        try:
            return subprocess.run([*python, *arguments], env=variables, **options)
        except subprocess.TimeoutExpired as error:
            sys.exit(f"{(error.stdout or b'').decode(errors='replace')}\n{target.name}: {error}")


EMULATORS = {
    emulator.target.name: emulator
    for emulator in (
        Emulator(WINDOWS, ["wine"], "python.exe", "windows", WINE_TESTS),
        Emulator(
            LINUX_ARM,
            ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
            "bin/python",
            "aarch64-manylinux_2_28",
            QEMU_TESTS,
        ),
    )
}


def requirements_of_tests():
    """The group `test`, with pdfcore's extras spelled out, since pdfcore itself is not to be built."""
    settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
    waiting = [*settings["dependency-groups"]["test"], "pycparser"]  # conda puts cffi's where Windows does not look
    while waiting:
        requirement = waiting.pop()
        if not requirement.startswith("pdfcore["):
            yield requirement
            continue
        for extra in requirement.removeprefix("pdfcore[").removesuffix("]").split(","):
            waiting += settings["project"]["optional-dependencies"][extra]


def install(emulator):
    """Puts the package and the tests' libraries on the emulated Python's path."""
    target = emulator.target
    site = target.prefix / ("Lib" if target.is_windows else f"lib/python{target.python_version}") / "site-packages"
    (site / "pdfcore.pth").write_text(
        "".join(os.path.relpath(target.folder / name, site) + "\n" for name in ("lib", "site")), encoding="utf-8"
    )
    system = ["--python-platform", emulator.wheel_platform, "--python-version", target.python_version]
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--only-binary=:all:", *system]
    subprocess.run([*command, "--target", target.folder / "site", *requirements_of_tests()], check=True)


def write_outputs(run_python, folder, paths):
    shutil.rmtree(folder, ignore_errors=True)
    # Relative paths are spelled alike on every system, and some outputs name their source.
    done = run_python(*map(os.path.relpath, [OUTPUTS, folder, *paths]))
    if done.returncode:
        sys.exit(done.stdout)
    return {path.name for path in folder.iterdir()}


def run_natively(*arguments):
    return subprocess.run([sys.executable, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def has_same_outputs(emulator, paths, expected):
    folder = emulator.target.folder / "outputs"
    names = write_outputs(emulator.run_python, folder, paths) | {path.name for path in expected.iterdir()}
    same, different, missing = filecmp.cmpfiles(expected, folder, sorted(names), shallow=False)
    for name in different + missing:
        print(f"{folder / name} differs from {expected / name}")
    print(f"{emulator.target.name}: {len(same)} of {len(names)} outputs of {len(paths)} PDFs are the same", flush=True)
    return len(same) == len(names)


def passes_tests(emulator):
    """Runs a copy of the tests beside the built package, so that they cannot find the checkout's."""
    root = emulator.target.folder / "lib"
    for name in "tests", "examples", "docs", "csrc":
        shutil.rmtree(root / name, ignore_errors=True)
        shutil.copytree(name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy("pyproject.toml", root)
    done = emulator.run_python("-m", "pytest", "--quiet", "--tb=short", "-m", "not slow", *emulator.tests, cwd=root)
    print(done.stdout, flush=True)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdfs", nargs="+", metavar="PDF")
    parser.add_argument("--only", choices=EMULATORS)
    parser.add_argument("--no-tests", action="store_true", help="only compare the outputs")
    arguments = parser.parse_args()
    expected = FOLDER / "expected"
    write_outputs(run_natively, expected, arguments.pdfs)
    verdicts = []
    for emulator in [EMULATORS[arguments.only]] if arguments.only else EMULATORS.values():
        install(emulator)
        verdicts.append(has_same_outputs(emulator, arguments.pdfs, expected))
        verdicts.append(arguments.no_tests or passes_tests(emulator))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    # Not under build/: Wine's folder has a link to the root, and a search of the checkout would follow it for ever.
    with TemporaryDirectory(prefix="pdfcore-wine-", ignore_cleanup_errors=True) as folder:
        WINE["WINEPREFIX"] = folder
        sys.exit(main())
