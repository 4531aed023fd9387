"""`--layout-params` and `--table-settings`: the fields of those records, as a JSON object."""

import argparse
from collections.abc import Callable
from typing import Any, TypeVar

from pdfcore.layout.params import LayoutParams, TableSettings, checked_params, checked_settings

Record = TypeVar("Record", bound=tuple[Any, ...])


def add_layout_params(parser: argparse._ActionsContainer) -> None:
    about = """word_margin, line_margin and boxes_flow, as in '{"boxes_flow": 0}' to read straight across"""
    parser.add_argument("--layout-params", type=_layout_params, metavar="JSON", help=about)


def add_table_settings(parser: argparse._ActionsContainer) -> None:
    about = """the fields of TableSettings, as in '{"vertical_strategy": "lines", "snap_tolerance": 5}'"""
    parser.add_argument("--table-settings", type=_table_settings, metavar="JSON", help=about)


def _layout_params(text: str) -> LayoutParams:
    return _parse(text, LayoutParams, checked_params)


def _table_settings(text: str) -> TableSettings:
    return _parse(text, TableSettings, checked_settings)


def _parse(text: str, record: Any, check: Callable[[Any], Record]) -> Record:
    import json

    try:
        fields = json.loads(text)
    except ValueError:
        fields = None
    if not (isinstance(fields, dict) and fields.keys() <= set(record._fields)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a JSON object with some of {', '.join(record._fields)}")
    try:
        return check(record(**fields))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    except TypeError:
        raise argparse.ArgumentTypeError(f"{text!r} has a value of the wrong type") from None
