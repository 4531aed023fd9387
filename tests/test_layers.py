"""Each C folder and each part of the Python package depends only on those before it."""

import ast
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

ENGINE_FOLDERS = ["include", "base", "codec", "syntax", "document", "font", "color", "image", "content", "text", "api"]
# The module that makes Python objects sees the engine's results, and nothing of its inside.
OBJECT_FOLDERS = ["include", "base", "kernel", "python"]

# Parts of one layer may use each other. `__init__` is what `import pdfcore` gives.
PYTHON_LAYERS = [
    {"_cached", "errors", "escaping", "geometry", "sources"},
    {"extras", "limits", "records"},
    {"_native", "_pdfium"},
    {"catalog", "images", "render"},
    {"layout"},
    {"tables"},
    {"blocks"},
    {"analysis"},
    {"page", "document"},
    {"debug", "ocr", "triage"},
    {"export"},
    {"formats"},
    {"batch"},
    {"__init__"},
    {"cli"},
    {"__main__"},
]


def test_c_folders_include_only_those_before_them():
    against_the_grain = []
    for path in (ROOT / "csrc").rglob("*.[ch]"):
        folder = path.relative_to(ROOT / "csrc").parts[0]
        order = ENGINE_FOLDERS if folder in ENGINE_FOLDERS else OBJECT_FOLDERS
        allowed = order[: order.index(folder) + 1]
        for header in re.findall(r'#\s*include "(.*)"', path.read_text(encoding="utf-8")):
            found = next(place / header for place in search_path(path) if (place / header).exists())
            if found.resolve().relative_to(ROOT / "csrc").parts[0] not in allowed:
                against_the_grain.append(f"{path.relative_to(ROOT)} includes {header}")
    assert against_the_grain == []


def search_path(path):
    return path.parent, ROOT / "csrc", ROOT / "csrc" / "include"


def imports(node):
    """The dotted names that run-time code imports, in functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def package_imports():
    for path in sorted((ROOT / "pdfcore").rglob("*.py")):
        part = path.relative_to(ROOT / "pdfcore").parts[0].removesuffix(".py")
        for name in imports(ast.parse(path.read_bytes())):
            yield path.relative_to(ROOT), part, name


def test_python_parts_import_only_those_before_them():
    rank = {part: place for place, layer in enumerate(PYTHON_LAYERS) for part in layer}
    parts = {path.stem for path in (ROOT / "pdfcore").glob("*.py")}
    parts |= {path.parent.name for path in (ROOT / "pdfcore").glob("*/__init__.py")}
    assert parts - rank.keys() == set(), "give each new part its place in PYTHON_LAYERS"
    against_the_grain = []
    for path, part, name in package_imports():
        package, used, *_ = [*name.split("."), "__init__"]
        if package == "pdfcore" and used != "__version__" and rank.get(used, rank["__init__"]) > rank[part]:
            against_the_grain.append(f"{path} imports {name}")
    assert against_the_grain == []


def test_only_the_binding_touches_ffi():
    users = {part for _, part, name in package_imports() if name.startswith(("cffi", "pdfcore._native._engine"))}
    assert users == {"_native"}


def test_reading_text_loads_no_other_package():
    code = """
import sys
before = set(sys.modules)
import pdfcore
pdfcore.open("examples/sample.pdf")[0].extract_text()
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert set(loaded.split()) == {"pdfcore", "_cffi_backend"}
