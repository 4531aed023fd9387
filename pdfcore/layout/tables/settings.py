"""The settings with which a user steers the table finder."""

from collections.abc import Sequence
from math import isfinite
from typing import Literal, NamedTuple, get_args

Strategy = Literal["auto", "lines", "lines_strict", "text", "explicit"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


class TableSettings(NamedTuple):
    """Steers :meth:`Page.find_tables` and, as ``table_settings``, whole conversions. Lengths are in points."""

    vertical_strategy: Strategy = "auto"
    """What parts the columns. ``lines`` is rules and the borders of shaded areas, ``lines_strict`` is rules alone,
    ``text`` is the alignment of words, and ``explicit`` is your own lines alone. ``auto`` weighs all of them."""
    horizontal_strategy: Strategy = "auto"
    """What parts the rows, with the same choices."""
    explicit_vertical_lines: Sequence[float] = ()
    """The x of each border between columns, the outer two included, for the ``explicit`` strategy."""
    explicit_horizontal_lines: Sequence[float] = ()
    """The y of each border between rows, the outer two included, for the ``explicit`` strategy."""
    snap_tolerance: float = 3.0
    """Rules that lie this close are one rule, or meet."""
    edge_min_length: float = 3.0
    """A shorter rule does not count, once its pieces are joined."""
    min_words_vertical: int = 3
    """The fewest lines whose words must line up to make a table that has no rules."""
    min_words_horizontal: int = 1
    """The fewest words in a line that starts a row of its own where no rule does."""
    detect_segments: bool = True
    """Keeps words that stand close together in one cell. Without it, any gap that lines up may part columns."""
    adaptive_thresholds: bool = True
    """Takes the widths of gaps from the table's own spacing, and not from the size of its font alone."""

    @property
    def is_automatic(self) -> bool:
        """Whether both axes are left to ``auto``. Only then are tags read, and the bounds of a table corrected."""
        return self.vertical_strategy == self.horizontal_strategy == "auto"

    def validate(self) -> None:
        """Raises :class:`ValueError` for a setting that makes no sense."""
        for axis in ("vertical", "horizontal"):
            strategy, lines = getattr(self, f"{axis}_strategy"), getattr(self, f"explicit_{axis}_lines")
            if strategy not in STRATEGIES:
                raise ValueError(f"TableSettings.{axis}_strategy must be one of {STRATEGIES}, not {strategy!r}")
            if not all(map(_is_number, lines)):
                raise ValueError(f"TableSettings.explicit_{axis}_lines must be finite numbers, not {lines!r}")
            if strategy == "explicit" and len(set(lines)) < 2:
                raise ValueError(f'{axis}_strategy="explicit" needs two or more explicit_{axis}_lines')
            if strategy != "explicit" and len(lines):
                raise ValueError(f'explicit_{axis}_lines needs {axis}_strategy="explicit"')
        for name in ("snap_tolerance", "edge_min_length", "min_words_vertical", "min_words_horizontal"):
            value = getattr(self, name)
            if not (_is_number(value) and value >= 0):
                raise ValueError(f"TableSettings.{name} must be a number from 0 up, not {value!r}")


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and isfinite(value)


DEFAULT_SETTINGS = TableSettings()


def checked_settings(settings: TableSettings | None) -> TableSettings:
    """Validates the settings that a user gave. None stands for the default."""
    if settings is None:
        return DEFAULT_SETTINGS
    if not isinstance(settings, TableSettings):
        raise TypeError(f"settings must be a TableSettings, not {type(settings).__name__}: try TableSettings(**fields)")
    settings.validate()
    return settings
