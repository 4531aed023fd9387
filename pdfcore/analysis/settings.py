from typing import NamedTuple


class Settings(NamedTuple):
    """The options that change which blocks are found."""

    heading_ratio: float = 1.15
    tables: bool = True
