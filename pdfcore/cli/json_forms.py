"""pdfcore's records as JSON. docs/json.md describes every field."""

import json
from collections.abc import Callable, Iterable, Mapping
from json.encoder import encode_basestring as _string
from typing import Any

from pdfcore.geometry import BBox
from pdfcore.records import Char, TextLine, Word

SCHEMA_VERSION = 1

_PLACES = 3  # a thousandth of a point, or of a colour's range, is past what anyone can see
_NOT_DATA = {"source", "stream"}  # these fields of Image and Attachment are handles on the document

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def plain(value: Any) -> Any:
    """Records become objects, boxes and colours become arrays, and numbers are rounded."""
    if isinstance(value, float):
        return round(value, _PLACES)
    if not isinstance(value, tuple | list):
        return value
    names = getattr(value, "_fields", None)
    if names is None or isinstance(value, BBox):
        return list(map(plain, value))
    return {name: plain(field) for name, field in zip(names, value, strict=True) if name not in _NOT_DATA}


def to_json(value: Any) -> str:
    if isinstance(value, list) and value and (template := _TEMPLATES.get(type(value[0]))):
        return f"[{','.join(template(value))}]"
    return _encode(plain(value))


def members(values: Mapping[str, Any]) -> str:
    """The inside of a JSON object, so that more can follow in it."""
    return ",".join(f'"{name}":{to_json(value)}' for name, value in values.items())


# A book has millions of these three records, and a template writes one in a fifth of the time that `plain` takes.


def _text_lines(lines: list[TextLine]) -> Iterable[str]:
    return (
        f'{{"text":{_string(text)},"bbox":[{x0:.3f},{y0:.3f},{x1:.3f},{y1:.3f}],"font_name":{_string(font)},'
        f'"font_size":{size:.3f},"rotation":{rotation:g}}}'
        for text, (x0, y0, x1, y1), font, size, rotation in lines
    )


def _words(words: list[Word]) -> Iterable[str]:
    return (
        f'{{"text":{_string(text)},"bbox":[{x0:.3f},{y0:.3f},{x1:.3f},{y1:.3f}],"page_number":{page_number},'
        f'"font_name":{_string(font)},"font_size":{size:.3f},'
        f'"confidence":{"null" if confidence is None else plain(confidence)}}}'
        for text, (x0, y0, x1, y1), page_number, font, size, confidence in words
    )


def _chars(chars: list[Char]) -> Iterable[str]:
    styles: dict[tuple[Any, ...], str] = {}  # all but the text and the box, which a run's characters share
    for char in chars:
        text, (x0, y0, x1, y1), style = char[0], char[1], char[2:]
        if style not in styles:
            styles[style] = members(dict(zip(Char._fields[2:], style, strict=True)))
        yield f'{{"text":{_string(text)},"bbox":[{x0:.3f},{y0:.3f},{x1:.3f},{y1:.3f}],{styles[style]}}}'


_TEMPLATES: dict[type, Callable[[Any], Iterable[str]]] = {TextLine: _text_lines, Word: _words, Char: _chars}
