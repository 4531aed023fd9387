"""The parameters with which a user steers words, blocks and reading order."""

from typing import NamedTuple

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
