"""Documents and pages as JSON. docs/json.md describes every field."""

import json
from typing import Any

from pdfcore.page import Page

SCHEMA_VERSION = 1
DETAILS = ("lines", "words", "chars")

_PLACES = 3  # a thousandth of a point, or of a colour's range, is past what anyone can see

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def plain(value: Any) -> Any:
    """Records become objects, boxes and colours become arrays, and numbers are rounded."""
    if isinstance(value, float):
        return round(value, _PLACES)
    if hasattr(value, "_fields") and type(value).__name__ != "BBox":
        return dict(zip(value._fields, map(plain, value), strict=True))
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return value


def page_form(page: Page, detail: str) -> dict[str, Any]:
    names = ["page_number", "label", "width", "height", "rotation", "text_lines"]
    names += {"lines": [], "words": ["words"], "chars": ["words", "spans", "chars"]}[detail]
    names += ["lines", "rects", "curves", "links"]
    return {"text": page.extract_text(), **{name: plain(getattr(page, name)) for name in names}}
