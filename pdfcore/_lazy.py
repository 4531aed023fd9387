"""Loads a module, or each public name of a package, on first use, which keeps imports quick."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any


def lazy_names(
    namespace: dict[str, Any], modules: Mapping[str, Sequence[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Returns `__getattr__` and `__dir__` for a package (PEP 562).

    `modules` lists the names that each module gives. The package's own modules load as its attributes too.
    """
    module_of = {name: module for module, names in modules.items() for name in names}
    package = namespace["__name__"]

    def find(name: str) -> object:
        if name in module_of:
            namespace[name] = getattr(import_module(module_of[name]), name)
        elif name.isidentifier() and name[0] != "_" and _exists(f"{package}.{name}"):
            namespace[name] = import_module(f"{package}.{name}")
        else:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return namespace[name]

    return find, lambda: sorted({*namespace, *module_of})


def _exists(module: str) -> bool:
    from importlib.util import find_spec

    return find_spec(module) is not None


class LazyModule:
    """Stands for a module, and imports it at its first use. An import statement would cost time at every use."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return vars(self).setdefault(name, getattr(import_module(self._name), name))
