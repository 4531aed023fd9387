"""The options that change which blocks are found."""

from typing import NamedTuple

from pdfcore.layout.params import DEFAULT_PARAMS, DEFAULT_SETTINGS, HEADING_RATIO, LayoutParams, TableSettings


class BlockSettings(NamedTuple):
    """The settings that the block finder works with."""

    heading_ratio: float = HEADING_RATIO
    tables: TableSettings | None = DEFAULT_SETTINGS  # None looks for no tables
    params: LayoutParams = DEFAULT_PARAMS
    formulas: bool = True
