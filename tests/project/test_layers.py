"""Each C folder and each part of the Python package depends only on those before it."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from pdfs import one_page
from typeset import body

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "pdfcore"

ENGINE_FOLDERS = "include base codec syntax document font color image content text ink api".split()  # noqa: SIM905
# The module that makes Python objects sees the engine's results, and nothing of its inside.
OBJECT_FOLDERS = ["include", "base", "kernel", "model", "python"]

# Parts of one layer may use each other, but not in a circle. A module that is not listed goes with its package.
# `__init__` is what `import pdfcore` gives.
PYTHON_LAYERS = [
    {"_native._objects"},
    {"_cached", "_lazy", "_moved", "_patterns", "_platform", "_tuples", "_version", "errors", "geometry"},
    {"_forks", "atomic_write", "extras", "limits", "provenance", "records", "sources"},
    {"_native", "_pdfium"},
    {"escaping", "tex"},
    {"blocks", "cell", "cell_markup", "inline", "json_values", "printed_numbers", "runs", "table", "table_parts"},
    {"catalog", "erasing", "images", "render", "shapes"},
    {"layout"},
    {"layout.math", "layout.tables"},
    {"layout.blocks"},
    {"reader"},
    {"filtering", "ocr", "search"},
    {"page"},
    {"document"},
    {"debug", "formats"},
    {"pipeline"},
    {"export"},
    {"batch", "compat", "integrations"},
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


def sources(folder=""):
    """Each module's name inside the package, with its syntax tree."""
    for path in sorted((PACKAGE / folder).rglob("*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        yield ".".join(parts).removesuffix(".__init__"), ast.parse(path.read_bytes())


def imports(tree):
    """The dotted names that a module imports anywhere: at its top, in functions, and for typing."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@cache
def import_graph():
    """For each module of the package, those that it imports."""
    trees = dict(sources()) | {"_native._objects": ast.parse("")}  # it is compiled, and imports nothing

    def module_of(name):
        return name if name in trees else module_of(name.rpartition(".")[0] or "__init__")

    return {
        module: {module_of(name.partition(".")[2]) for name in imports(tree) if name.partition(".")[0] == "pdfcore"}
        - {module}  # the compiled engine has no source, so it counts as its package
        for module, tree in trees.items()
    }


def layer_of(name):
    assert name, "give each new part of the package its place in PYTHON_LAYERS"
    listed = [place for place, layer in enumerate(PYTHON_LAYERS) if name in layer]
    return listed[0] if listed else layer_of(name.rpartition(".")[0])


def test_imports_for_typing_and_in_functions_are_seen():
    source = "if TYPE_CHECKING:\n    from a import b\ndef f():\n    import c"
    assert set(imports(ast.parse(source))) == {"a.b", "c"}


def test_python_parts_import_only_those_before_them():
    edges = [(module, other) for module, others in import_graph().items() for other in others]
    assert [(module, other) for module, other in edges if layer_of(other) > layer_of(module)] == []


def test_no_modules_import_each_other_in_a_circle():
    assert len(list(TopologicalSorter(import_graph()).static_order())) == len(import_graph())  # or CycleError


def test_the_layout_touches_no_private_member_of_anything_else():
    of_tuples = {"_asdict", "_fields", "_make", "_replace"}
    touched = [
        f"{module}: {ast.unparse(node)}"
        for module, tree in sources("layout")
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr) and node.attr not in of_tuples
        if ast.unparse(node.value) != "self"
    ]
    assert touched == []


def test_only_the_binding_touches_ffi():
    ffi = ("cffi", "pdfcore._native._engine")
    users = {module for module, tree in sources() for name in imports(tree) if name.startswith(ffi)}
    assert {module.partition(".")[0] for module in users} == {"_native"}


@pytest.mark.parametrize(
    "job",
    [
        "pdfcore.open(sample)[0].extract_text()",
        "pdfcore.to_text(sample)",
        "import pdfcore.cli; assert pdfcore.cli.main(['text', sample, '-o', '/dev/null']) == 0",
    ],
)
def test_plain_text_loads_no_code_for_tables_blocks_or_other_formats(job):
    code = f"import sys, pdfcore; sample = 'examples/sample.pdf'; {job}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "pdfcore.layout.columns" in loaded
    heavy = re.compile(r"pdfcore\..*(table|block|heading|markdown|formats|cache\b|ocr\.engine)")
    assert list(filter(heavy.match, loaded)) == []


def test_a_page_of_prose_loads_no_code_that_lays_tables_out():
    code = "import sys, pdfcore; pdfcore.to_markdown(sys.stdin.buffer.read()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, input=one_page(body(700))).split()
    assert b"pdfcore.layout.tables.strips" in loaded
    assert b"pdfcore.layout.tables.grid" not in loaded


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
