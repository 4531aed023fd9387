"""The switches that `to_markdown`, `convert` and their kin share."""

import math
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict

from pdfcore._tuples import keeping_length
from pdfcore.layout.params import HEADING_RATIO, LayoutParams, TableSettings, checked_params, checked_settings
from pdfcore.page import Page

if TYPE_CHECKING:
    from pdfcore.ocr.engine import OcrEngine

OcrMode = Literal["off", "auto", "force"]
OnPageError = Literal["raise", "skip"]
Fallback = Callable[[Page], str | None]


@keeping_length(16)
class Options(NamedTuple):
    """Pass these by name to :func:`convert` and :func:`to_markdown`."""

    heading_ratio: float = HEADING_RATIO
    """How much larger than the body a line must be to be a heading by its size alone; 0 finds no headings."""
    tables: bool | TableSettings = True
    """Whether tables are looked for; without it their text is read as paragraphs. Settings here are taken as
    ``table_settings``."""
    furniture: bool = False
    """Whether running headers, footers and page numbers are written."""
    hidden_text: bool = False
    """Whether text that the page does not show is written. The OCR layer of a scan always is."""
    page_separators: bool | str = False
    """Whether ``---`` stands between pages. A string is written before each page instead, with the page's number from 1
    for ``{page}``, as in ``<!-- page {page} -->``."""
    paged: bool = False
    """Whether LibreOffice lays out Office files, which gives them pages and word boxes."""
    figures: bool = True
    """Whether figures are marked."""
    image_folder: str | os.PathLike[str] | None = None
    """Where the pictures of figures are written. Without it a figure is a comment."""
    ocr: OcrMode = "off"
    """``auto`` reads the pages that need OCR, and ``force`` all of them."""
    engine: "str | OcrEngine | None" = None
    """``rapidocr``, which is the default; ``tesseract``; the address of an OCR server; or an engine object."""
    ocr_language: str | None = None
    """For an engine given by name: an ISO 639-1 code. Tesseract also takes its own names, such as ``deu+eng``."""
    ocr_figures: bool = False
    """Whether ``auto`` also reads the pictures on pages of text."""
    ocr_dpi: float | None = None
    """By default that of the scan if it is from 200 to 300, and otherwise 300; less for a very large page."""
    model_directory: str | os.PathLike[str] | None = None
    """Other models for an engine given by name."""
    offline: bool = False
    """Forbids RapidOCR to download the model of a language."""
    fallback: Fallback | None = None
    """Gets each page for which a heavier tool is recommended, and returns its Markdown, or ``None`` to leave it."""
    table_settings: TableSettings | None = None
    """Steers the search for tables on every page, as in :meth:`Page.find_tables`, unless ``tables`` is off."""
    layout_params: LayoutParams | None = None
    """Steers words, paragraphs and the reading order, as in :meth:`Page.extract_text`."""
    on_page_error: OnPageError = "raise"
    """With ``skip``, a page that is damaged or passes a limit is left out, with a warning. A timeout still raises."""
    formulas: bool = True
    """Whether formulas are written as LaTeX, and not as their characters."""
    threads: int = 1
    """How many threads read the pages of a PDF. The result is the same for any number."""

    def validate(self) -> None:
        """Raises :class:`ValueError` for a value out of range."""
        if not (self.heading_ratio == 0 or self.heading_ratio >= 1):
            raise ValueError(f"heading_ratio must be 0, or 1 or more, not {self.heading_ratio!r}")
        if self.ocr not in ("off", "auto", "force"):
            raise ValueError(f'ocr must be "off", "auto" or "force", not {self.ocr!r}')
        if self.ocr_figures and self.ocr == "off":
            raise ValueError("figures are read by OCR only if ocr is auto")
        if self.ocr_dpi is not None and not 0 < self.ocr_dpi < math.inf:
            raise ValueError(f"ocr_dpi must be a number above 0, not {self.ocr_dpi!r}")
        if self.fallback is not None and not callable(self.fallback):
            raise TypeError(f"fallback must be a function, not {self.fallback!r}")
        if self.on_page_error not in ("raise", "skip"):
            raise ValueError(f'on_page_error must be "raise" or "skip", not {self.on_page_error!r}')
        if not isinstance(self.threads, int) or self.threads < 1:
            raise ValueError(f"threads must be a whole number from 1 up, not {self.threads!r}")
        if self.layout_params is not None:
            checked_params(self.layout_params)
        if self.table_settings is not None:
            checked_settings(self.table_settings)
        if self.engine is not None:
            ocr_engine(self)


def ocr_engine(options: Options) -> "OcrEngine":
    from pdfcore.ocr.choice import choose_engine

    return choose_engine(options.engine, options.ocr_language, options.model_directory, options.offline)


_DEFAULTS = Options()
OPTION_NAMES: tuple[str, ...] = Options._all_fields  # type: ignore[attr-defined]  # see `keeping_length`


class OptionArguments(TypedDict, total=False):
    """The fields of :class:`Options` as keyword arguments. Type checkers cannot derive it, so a test compares them."""

    heading_ratio: float
    tables: bool | TableSettings
    furniture: bool
    hidden_text: bool
    page_separators: bool | str
    paged: bool
    figures: bool
    image_folder: str | os.PathLike[str] | None
    ocr: OcrMode
    engine: "str | OcrEngine | None"
    ocr_language: str | None
    ocr_figures: bool
    ocr_dpi: float | None
    model_directory: str | os.PathLike[str] | None
    offline: bool
    fallback: Fallback | None
    table_settings: TableSettings | None
    layout_params: LayoutParams | None
    on_page_error: OnPageError
    formulas: bool
    threads: int


def options_of(function: str, arguments: OptionArguments) -> Options:
    """Makes the options from the keyword arguments of the public `function`, and validates them."""
    if not arguments:
        return _DEFAULTS
    for name in arguments:
        if name not in OPTION_NAMES:
            from difflib import get_close_matches

            hint = "".join(f"; did you mean {near!r}?" for near in get_close_matches(name, OPTION_NAMES, 1))
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}{hint}")
    options = Options(**arguments)
    if isinstance(options.tables, tuple | Mapping):
        if options.table_settings is not None:
            raise TypeError(f"{function}() got settings both as tables and as table_settings")
        options = options._replace(tables=True, table_settings=options.tables)
    options.validate()
    return options
