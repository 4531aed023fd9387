"""Installs the lowest declared version of every dependency in a new environment, and runs the tests that use each.

The engine must be built. Arguments go to pytest.
"""

import os
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]

# The tests for the package itself, and for each extra.
TESTS = {
    "": ["tests/document/test_document.py", "tests/document/test_page.py", "tests/document/test_workers.py"],
    "batch": ["tests/batch/test_urls.py", "tests/batch/test_hosts.py"],
    "dask": ["tests/batch/test_cluster.py"],
    "images": ["tests/images", "tests/ocr/test_picture_files.py"],
    "langchain": ["tests/integrations"],
    "llama-index": ["tests/integrations"],
    "ocr": ["tests/ocr/test_ocr_engines.py"],
    "ocr-http": ["tests/ocr/test_ocr_engines.py"],
    "office": ["tests/formats"],
    "pandas": ["tests/layout/tables/test_table_output.py"],
    "render": ["tests/document/test_pictures.py"],
    "s3": ["tests/batch/test_cluster.py"],
    "xlsx": ["tests/export/test_workbook.py"],
}
LEFT_OUT = ["tests/formats/test_libreoffice.py"]  # it tests a program, and takes long
TOOLS = ["flask", "flask-cors", "gevent", "moto[s3]"]  # what those tests need beside the group "test"


def lowest(requirement: str) -> str:
    """Turns ``name>=1.2,<2`` into ``name==1.2``."""
    parts = re.fullmatch(r"([\w.\[\],-]+)>=([\w.]+)(,[^;]*)?(;.*)?", requirement)
    if not parts:
        sys.exit(f'pyproject.toml: write "{requirement}" with a lower bound, as name>=version')
    return f"{parts[1]}=={parts[2]}{parts[4] or ''}"


def of_others(requirements: list[str]) -> list[str]:
    return [requirement for requirement in requirements if not requirement.startswith("pdfcore[")]


def main() -> int:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    declared = {"": settings["project"]["dependencies"], **settings["project"]["optional-dependencies"]}
    if unknown := declared.keys() - TESTS.keys():
        sys.exit(f"{__file__}: name the tests of {', '.join(sorted(unknown))} in TESTS")
    pins = sorted({lowest(requirement) for group in declared.values() for requirement in of_others(group)})
    tools = [*of_others(settings["dependency-groups"]["test"]), *TOOLS]
    tests = sorted({path for extra in declared for path in TESTS[extra]})
    print(*pins, flush=True)
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = [f"{folder}/bin/python", "-m"]
        # uv, because pip searches for minutes for versions of the rest that agree with old ones.
        subprocess.run([*python, "pip", "install", "--quiet", "--disable-pip-version-check", "uv"], check=True)
        subprocess.run([*python, "uv", "pip", "install", "--quiet", *pins, *tools], check=True)
        options = ["--quiet", "--no-skips", "--numprocesses=2", "--dist=loadfile", f"--corpus={folder}/none"]
        options += [f"--ignore={path}" for path in LEFT_OUT]
        environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": ""}
        return subprocess.run(
            [*python, "pytest", *options, *tests, *sys.argv[1:]], cwd=ROOT, env=environment
        ).returncode


if __name__ == "__main__":
    sys.exit(main())
