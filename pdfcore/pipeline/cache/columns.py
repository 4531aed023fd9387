"""Records as JSON, a field at a time.

A column holds many values of one kind, so each step is one loop in C, and the names of fields are stored once.
Reading makes only plain values, and pdfcore's own records and enums; it runs none of a record's code.
"""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from enum import Enum
from importlib import import_module
from itertools import chain, islice, repeat
from numbers import Integral, Real
from operator import attrgetter
from typing import Any

from pdfcore._patterns import LazyPattern

Column = list[Any] | dict[str, Any]

_PLAIN = frozenset({str, int, float, bool, type(None)})
_OWN_CLASS = LazyPattern(r"(pdfcore(?:\.[a-z]\w*)+):([A-Z]\w*)")
_SEQUENCES = {"list": list, "tuple": tuple}
# What another library's numbers and strings, as an OCR engine may give them, are stored as.
_STAND_INS = ((Integral, int), (Real, float), (str, str))


def to_column(values: Sequence[Any]) -> Column:
    kinds = dict.fromkeys(map(type, values))
    if _PLAIN.issuperset(kinds):
        return list(values)
    if len(kinds) > 1:
        numbers = {kind: number for number, kind in enumerate(kinds)}
        columns = [to_column([value for value in values if type(value) is kind]) for kind in kinds]
        return {"mixed": list(map(numbers.__getitem__, map(type, values))), "columns": columns}
    (kind,) = kinds
    if kind in (list, tuple):
        return {kind.__name__: list(map(len, values)), "items": to_column(list(chain.from_iterable(values)))}
    if kind is bytes:
        return {"bytes": [b64encode(value).decode() for value in values]}
    if issubclass(kind, Mapping):
        return {"keys": to_column([*map(list, values)]), "values": to_column([[*value.values()] for value in values])}
    if _OWN_CLASS.fullmatch(name := f"{kind.__module__}:{kind.__name__}"):
        if issubclass(kind, Enum):
            return {"enum": name, "values": [value.value for value in values]}
        if issubclass(kind, tuple):
            return {"record": name, "fields": _record_columns(values)}
    for family, stand_in in _STAND_INS:
        if issubclass(kind, family):
            return list(map(stand_in, values))
    raise TypeError(f"a {name} cannot be stored")


def _record_columns(records: Sequence[Any]) -> dict[str, Column]:
    """A column for each field, and for each attribute outside the tuple that any of the records has set."""
    kind = type(records[0])
    fields = dict(zip(kind._fields, map(to_column, zip(*records, strict=True)), strict=True))
    for name in _attributes(kind):
        values = list(map(attrgetter(name), records))
        if values.count(getattr(kind, name)) < len(values):
            fields[name] = to_column(values)
    return fields


def _attributes(record: Any) -> Sequence[str]:
    """The fields that `keeping_length` keeps outside the tuple."""
    names: Sequence[str] = getattr(record, "_all_fields", ())
    return names[len(record._fields) :]


def from_column(column: Column) -> list[Any]:
    if isinstance(column, list):
        return column
    if "mixed" in column:
        sources = [iter(from_column(part)) for part in column["columns"]]
        return list(map(next, map(sources.__getitem__, column["mixed"])))
    if "record" in column:
        fields = {name: from_column(part) for name, part in column["fields"].items()}
        return make_records(_own_class(column["record"], tuple), fields)
    if "enum" in column:
        return list(map(_own_class(column["enum"], Enum), column["values"]))
    if "bytes" in column:
        return list(map(b64decode, column["bytes"]))
    if "keys" in column:
        return list(map(dict, map(zip, from_column(column["keys"]), from_column(column["values"]))))
    name = "list" if "list" in column else "tuple"
    return list(map(_SEQUENCES[name], map(islice, repeat(iter(from_column(column["items"]))), column[name])))


def make_records(record: Any, fields: Mapping[str, Sequence[Any]]) -> list[Any]:
    """Builds records from columns, by name. A new field takes its default, and a lost one is left out."""
    count = max(map(len, fields.values()))
    columns = [fields[name] if name in fields else [record._field_defaults[name]] * count for name in record._fields]
    records = list(map(tuple.__new__, repeat(record), zip(*columns, strict=True)))
    for name in filter(fields.__contains__, _attributes(record)):
        default = getattr(record, name)
        for made, value in zip(records, fields[name], strict=True):
            if value != default:
                vars(made)[name] = value
    return records


def _own_class(name: str, base: type) -> Any:
    parts = _OWN_CLASS.fullmatch(name)
    found = parts and getattr(import_module(parts[1]), parts[2])
    if not (isinstance(found, type) and issubclass(found, base)):
        raise ValueError(f"{name} is none of pdfcore's records")
    return found
