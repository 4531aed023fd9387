"""Decorators for the classes of records: to gain fields and keep their length, and to be freed quickly."""

from collections import namedtuple
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from pdfcore._native._objects import new_record_type

Record = TypeVar("Record", bound=type)


def numerous(named: Record) -> Record:
    """Decorates a `NamedTuple` of which a page has thousands. Its members move to a class that is freed quickly."""
    made: Any = new_record_type(f"{named.__module__}.{named.__name__}")
    if made is None:
        return named
    made.__name__ = named.__name__  # as errors name it
    for name, value in vars(named).items():
        setattr(made, name, value)
    return cast(Record, made)


def keeping_length(length: int, *, has_repr: bool = False, is_detail: bool = False) -> Callable[[Record], Record]:
    """Decorates a `NamedTuple`: its fields after the first `length` become attributes outside the tuple.

    `os.stat_result` grew in the same way. The added fields need defaults. They take part in equality, `_replace` and
    pickling, and show in `_asdict` and `repr` when they differ from their defaults. `_all_fields` names every field.
    With `has_repr`, the class keeps its own `__repr__`. With `is_detail`, the added fields are in every record, and so
    stay out of equality, `_asdict` and `repr`, which programs have relied on.
    """

    def decorate(whole: Any) -> Any:
        fields, added = whole._fields[:length], whole._fields[length:]
        defaults = [whole._field_defaults[name] for name in fields if name in whole._field_defaults]
        added_defaults = tuple(whole._field_defaults[name] for name in added)
        base: Any = namedtuple(whole.__name__, fields, defaults=defaults)  # type: ignore[misc]
        methods = {name: value for name, value in vars(whole).items() if name[0] != "_" and name not in whole._fields}
        if has_repr:
            methods["__repr__"] = whole.__repr__

        @wraps(whole.__new__)
        def new(cls: type, *values: Any, **named: Any) -> Any:
            complete = whole(*values, **named)
            record: Any = tuple.__new__(cls, complete[:length])
            if complete[length:] != added_defaults:
                changes = zip(added, complete[length:], added_defaults, strict=True)
                vars(record).update((name, value) for name, value, default in changes if value != default)
            return record

        namespace = {
            **methods,
            **{name: whole._field_defaults[name] for name in added},
            **{name: getattr(whole, name) for name in ("__module__", "__doc__", "__annotations__")},
            **{name: vars(base)[name] for name in fields},
            "__new__": new,
            "_all_fields": whole._fields,
        }
        return type(whole.__name__, (WithDetails if is_detail else WithAttributes, base), namespace)

    return decorate


class WithAttributes(tuple[Any, ...]):
    """The methods of a named tuple, extended to the attributes in the instance's dictionary."""

    def _asdict(self: Any) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True), **vars(self))

    def _replace(self: Any, **changes: Any) -> Any:
        if unknown := [name for name in changes if name not in self._all_fields]:
            raise ValueError(f"Got unexpected field names: {unknown!r}")
        return type(self)(**WithAttributes._asdict(self) | changes)

    __replace__ = _replace

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __eq__(self, other: object) -> bool:
        is_equal = super().__eq__(other)
        return vars(self) == getattr(other, "__dict__", {}) if is_equal is True else is_equal

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


class WithDetails(WithAttributes):
    """The same, where the attributes show only to those who ask for them."""

    def _asdict(self: Any) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    __eq__ = tuple.__eq__
    __ne__ = tuple.__ne__
    __hash__ = tuple.__hash__
