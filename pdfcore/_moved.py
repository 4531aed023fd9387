"""Keeps the modules of earlier releases importable after they have moved.

Programs import public classes from the modules that defined them, and pickles and cache entries store those names.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from pdfcore._lazy import lazy_names

MOVED = {
    "pdfcore.export.options": "pdfcore.pipeline.options",
    "pdfcore.export.result": "pdfcore.pipeline.result",
    "pdfcore.export.source_map": "pdfcore.pipeline.source_map",
    "pdfcore.tables": "pdfcore.layout.tables",
    "pdfcore.tables.model": "pdfcore.table",
    "pdfcore.tables.settings": "pdfcore.layout.params",
    "pdfcore.triage": "pdfcore.ocr.classification",
    "pdfcore.triage.classification": "pdfcore.ocr.classification",
    "pdfcore.triage.verdict": "pdfcore.ocr.verdict",
}


class MovedModules:
    """An import finder and loader that fills an old module with the names of its successor."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(import_module(MOVED[module.__name__]))
        vars(module).update({name: names[name] for name in names if name == "__all__" or not name.startswith("_")})
        vars(module)["__getattr__"], _ = lazy_names(vars(module), {})


def install() -> None:
    """Puts the finder first, or the `__pycache__` that an upgrade leaves behind would pass for an old package."""
    sys.meta_path.insert(0, MovedModules())
