"""Digests of the things that decide a result."""

import hashlib
import json
import os
from types import FunctionType, MethodType
from typing import Any


def _describe(value: Any) -> Any:
    """An object, such as an OCR engine, is its class, its `name` and `model`, and the arguments that it has kept.

    Other attributes are left out, as they hold what changes with use: a loaded model, a count of calls.
    """
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, FunctionType | MethodType) or not hasattr(value, "__dict__"):
        return repr(value)
    from inspect import getattr_static, signature

    kind = type(value)
    names = [prefix + name for name in ("name", "model", *signature(kind.__init__).parameters) for prefix in ("", "_")]
    kept = {name: getattr_static(value, name, None) for name in names}
    plain = {name: item for name, item in kept.items() if item is not None and not hasattr(type(item), "__get__")}
    return [kind.__module__, kind.__qualname__, plain]


def digest(*settings: object) -> str:
    return hashlib.sha256(json.dumps(settings, default=_describe, skipkeys=True).encode()).hexdigest()


def content_digest(source: str | bytes) -> str:
    """Of a file or of bytes."""
    if isinstance(source, bytes):
        return hashlib.sha256(source).hexdigest()
    with open(source, "rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_stamp(status: os.stat_result) -> str:
    """It changes when the file does."""
    return f"{status.st_size}:{status.st_mtime_ns}"
