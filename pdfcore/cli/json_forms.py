"""pdfcore's records as JSON. docs/json.md describes every field."""

from collections.abc import Mapping

from pdfcore.json_values import to_json as to_json

SCHEMA_VERSION = 1


def members(values: Mapping[str, object]) -> str:
    """The inside of a JSON object, so that more can follow in it."""
    return to_json(dict(values))[1:-1]
