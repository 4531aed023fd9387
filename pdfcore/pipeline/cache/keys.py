"""Digests of the things that decide a result."""

import hashlib
import json
import os
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any


def _describe(value: Any) -> Any:
    """Describes a value for the key: an object by its class, `name`, `model` and the arguments that it has kept.

    Other attributes are left out, as they hold what changes with use: a loaded model, a count of calls.
    """
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))  # their order differs between processes
    if isinstance(value, type | ModuleType):
        return repr(value)
    if isinstance(value, FunctionType | CodeType | MethodType | partial):
        return _describe_function(value)
    if not hasattr(value, "__dict__"):
        return repr(value)
    from inspect import getattr_static, signature

    kind = type(value)
    names = [prefix + name for name in ("name", "model", *signature(kind.__init__).parameters) for prefix in ("", "_")]
    kept = {name: getattr_static(value, name, None) for name in names}
    plain = {name: item for name, item in kept.items() if item is not None and not hasattr(type(item), "__get__")}
    return [kind.__module__, kind.__qualname__, plain]


def _describe_function(function: FunctionType | CodeType | MethodType | partial[Any]) -> list[Any]:
    """Describes a function by its code and bound values, since lambdas share a name and addresses are reused."""
    if isinstance(function, partial):
        return [function.func, function.args, function.keywords]
    if isinstance(function, MethodType):
        return [function.__func__, function.__self__]
    if isinstance(function, CodeType):
        return [function.co_qualname, function.co_code, function.co_consts, function.co_names]
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    return [function.__module__, function.__code__, function.__defaults__, function.__kwdefaults__, enclosed]


def digest(*settings: object) -> str:
    try:
        described = json.dumps(settings, default=_describe, skipkeys=True).encode()
    except (ValueError, RecursionError):  # it refers to itself, so it is taken to be like nothing else
        described = os.urandom(32)
    return hashlib.sha256(described).hexdigest()
