"""Lets a package load each of its public names on first use, which keeps imports quick."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any


def lazy_names(
    namespace: dict[str, Any], modules: Mapping[str, Sequence[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Returns `__getattr__` and `__dir__` for a package (PEP 562). `modules` lists the names that each module gives."""
    module_of = {name: module for module, names in modules.items() for name in names}
    package = namespace["__name__"]

    def find(name: str) -> object:
        if f"{package}.{name}" in modules:
            namespace[name] = import_module(f"{package}.{name}")
        elif name in module_of:
            namespace[name] = getattr(import_module(module_of[name]), name)
        else:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return namespace[name]

    return find, lambda: sorted({*namespace, *module_of})
