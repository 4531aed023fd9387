"""Records as JSON text."""

import sys

from pdfcore._native._objects import write_json
from pdfcore.geometry import BBox
from pdfcore.limits import DEFAULT_LIMITS, Limits, limit_error

SCHEMA_VERSION = 1
"""Of the JSON that commands write; docs/json.md says when it goes up."""

_HANDLES = {"source", "stream"}  # the last fields of Image and Attachment, which lead back into the document
_ATTRIBUTES = (
    "caption",
    "latex",
    "origin",
)  # of those that records have outside their tuples, the ones that are written


class _FieldNames(dict[type, tuple[str, ...] | None]):
    """The members of each kind of record, and None for tuples that are arrays."""

    def __missing__(self, kind: type) -> tuple[str, ...] | None:
        fields = getattr(kind, "_fields", None)
        names = fields and (fields[:-1] if fields[-1] in _HANDLES else fields)
        self[kind] = names = names and (*names, *(name for name in _ATTRIBUTES if hasattr(kind, name)))
        return names


_FIELD_NAMES = _FieldNames({BBox: None})


def to_json(value: object, limits: Limits = DEFAULT_LIMITS) -> str:
    """Records become objects, boxes and colours become arrays, and numbers are rounded to a thousandth."""
    most = int(min(limits.max_memory, sys.maxsize) // 2)  # it is held as bytes and as a string
    try:
        return write_json(value, _FIELD_NAMES, most)
    except OverflowError:
        raise limit_error("max_memory", limits.max_memory, f"the JSON would have more than {most} bytes") from None
