"""Each C folder and each part of the Python package depends only on those before it."""

import ast
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

ENGINE_FOLDERS = ["include", "base", "codec", "syntax", "document", "font", "color", "image", "content", "text", "api"]
# The module that makes Python objects sees the engine's results, and nothing of its inside.
OBJECT_FOLDERS = ["include", "base", "kernel", "python"]

# Parts of one layer may use each other. A module that is not listed goes with its package.
# `__init__` is what `import pdfcore` gives.
PYTHON_LAYERS = [
    {"_cached", "_version", "_lazy", "_moved", "atomic_write", "errors", "escaping", "geometry", "sources"},
    {"extras", "limits", "provenance", "records"},
    {"_native", "_pdfium"},
    {"json_values", "table"},
    {"catalog", "images", "render"},
    {"blocks", "reader"},
    {"layout"},
    {"ocr"},
    {"page", "document", "ocr.unread"},
    {"debug", "formats"},
    {"pipeline", "export"},
    {"batch", "integrations"},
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
        module = ".".join(path.relative_to(ROOT / "pdfcore").with_suffix("").parts)
        for name in imports(ast.parse(path.read_bytes())):
            yield module, name


def layer_of(name):
    """Of a dotted name inside the package."""
    assert name, "give each new part of the package its place in PYTHON_LAYERS"
    listed = [place for place, layer in enumerate(PYTHON_LAYERS) if name in layer]
    return listed[0] if listed else layer_of(name.rpartition(".")[0])


def test_python_parts_import_only_those_before_them():
    against_the_grain = []
    for module, name in package_imports():
        package, _, inside = name.partition(".")
        if package == "pdfcore":
            is_part = any((ROOT / "pdfcore" / f"{inside.partition('.')[0]}{end}").exists() for end in (".py", "/"))
            if layer_of(inside if inside and is_part else "__init__") > layer_of(module):
                against_the_grain.append(f"{module} imports {name}")
    assert against_the_grain == []


def test_only_the_binding_touches_ffi():
    users = {module for module, name in package_imports() if name.startswith(("cffi", "pdfcore._native._engine"))}
    assert {module.partition(".")[0] for module in users} == {"_native"}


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
