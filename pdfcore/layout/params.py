"""What a user may change about the layout: words, blocks and reading order, and the search for tables."""

from collections.abc import Sequence
from math import isfinite
from typing import Literal, NamedTuple, get_args

HEADING_RATIO = 1.15  # a heading's size over the body's; the default of the option `heading_ratio`


class LayoutParams(NamedTuple):
    """Steers how glyphs become words, lines become blocks, and blocks are ordered."""

    word_margin: float = 0.14
    """The widest gap inside a word, in font sizes. Kerning stays under a tenth; a thin space is a sixth."""
    line_margin: float = 0.8
    """The widest gap inside a block, in line heights. A block also ends at a gap that is wider than the next one by
    a third of this."""
    boxes_flow: float = 0.5
    """From 0, which reads straight across the page, to 1, which reads down every column however slight."""

    def validate(self) -> None:
        """Raises :class:`ValueError` for a value out of range."""
        if not (self.word_margin >= 0 and self.line_margin >= 0 and 0 <= self.boxes_flow <= 1):
            raise ValueError(f"margins must be 0 or more, and boxes_flow from 0 to 1, in {self!r}")


DEFAULT_PARAMS = LayoutParams()


def checked_params(params: LayoutParams) -> LayoutParams:
    """Validates the parameters that a user gave."""
    if not isinstance(params, LayoutParams):
        raise TypeError(
            f"layout_params must be a LayoutParams, not {type(params).__name__}: try LayoutParams(**fields)"
        )
    params.validate()
    return params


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
