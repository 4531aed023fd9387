"""pdfcore's tables in the shapes of ``pymupdf.table``. Their boxes are on the page as it is shown."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from pdfcore.compat.pymupdf.errors import unsupported
from pdfcore.compat.pymupdf.geometry import Like, Rect
from pdfcore.extras import require
from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.params import TableSettings

if TYPE_CHECKING:
    import pdfcore.table

DEFAULT_SNAP_TOLERANCE = 3
DEFAULT_JOIN_TOLERANCE = 3
DEFAULT_MIN_WORDS_VERTICAL = 3
DEFAULT_MIN_WORDS_HORIZONTAL = 1

Box = tuple[float, ...]

# The options that pdfcore's finder has no counterpart to, each with the values that ask for nothing.
_FIXED_OPTIONS: dict[str, tuple[object, ...]] = {
    **{
        f"{name}{axis}_tolerance": (None, DEFAULT_JOIN_TOLERANCE)
        for name in ("snap", "join", "intersection", "text")
        for axis in ("", "_x", "_y")
    },
    **dict.fromkeys(("add_lines", "add_boxes", "paths"), (None, [], ())),
    **dict.fromkeys(("union", "refine"), (False,)),
    "use_layout": (True, False),  # PyMuPDF's model is an optional package
}


class TableRow(NamedTuple):
    bbox: Box
    cells: list[Box | None]


class TableHeader(NamedTuple):
    bbox: Rect
    cells: list[Box | None]
    names: list[str | None]
    external: bool


class Table:
    """A table. A place that a span covers is ``None``, and the header is the first row."""

    def __init__(self, page: Any, found: "pdfcore.table.Table") -> None:
        self.page, self._found = page, found
        self.bbox = tuple(found.bbox or ())
        self.row_count, self.col_count = found.row_count, found.column_count
        grid: list[list[Box | None]] = [[None] * self.col_count for _ in range(self.row_count)]
        for cell in found.cells:
            grid[cell.row][cell.column] = cell.bbox and tuple(cell.bbox)
        self.cells = sorted(box for row in grid for box in row if box)
        self.rows = [TableRow(_around(row), row) for row in grid]
        self.header = TableHeader(Rect(self.rows[0].bbox), grid[0], self.extract()[0], False)

    def extract(self) -> list[list[str | None]]:
        return [[text and text.replace("\n\n", "\n") for text in row] for row in self._found.rows]

    def to_markdown(self, clean: bool = False, fill_empty: bool = True) -> str:
        """A pipe table. `clean` escapes HTML and hyphens; `fill_empty` repeats a span's text in all its places."""
        from html import escape

        rows = self.extract()
        for cell in self._found.cells if fill_empty else ():
            for row in rows[cell.row : cell.row + cell.rowspan]:
                row[cell.column : cell.column + cell.colspan] = [rows[cell.row][cell.column]] * cell.colspan
        rows[0] = [name or f"Col{number}" for number, name in enumerate(self.header.names, 1)]

        def written(text: str | None) -> str:
            text = escape(text or "").replace("-", "&#45;") if clean else text or ""
            return text.replace("|", "\\|").replace("\n", "<br>")

        lines = [f"|{'|'.join(map(written, row))}|" for row in rows]
        return "\n".join([lines[0], "|" + "---|" * self.col_count, *lines[1:]]) + "\n\n"

    def to_pandas(self) -> Any:
        """A data frame whose columns the header names. If two names are the same, all get their index before them."""
        names = [name or f"Col{index}" for index, name in enumerate(self.header.names)]
        if len(set(names)) < len(names):
            names = [name if name == f"Col{index}" else f"{index}-{name}" for index, name in enumerate(names)]
        return require("pandas", "pandas", "to_pandas()").DataFrame(self.extract()[1:], columns=names)


class TableFinder:
    """The tables of a page, as a sequence."""

    def __init__(self, page: Any, tables: list[Table]) -> None:
        self.page, self.tables = page, tables
        self.cells = [box for table in tables for box in table.cells]

    def __getitem__(self, index: int) -> Table:
        return self.tables[index]

    def __iter__(self) -> Iterator[Table]:
        return iter(self.tables)


def _around(cells: list[Box | None]) -> Box:
    return tuple(enclosing([BBox(*box) for box in cells if box] or [BBox(0, 0, 0, 0)]))


def find_tables(
    page: Any,
    clip: Like = None,
    vertical_strategy: Any = "lines",
    horizontal_strategy: Any = "lines",
    vertical_lines: Like = None,
    horizontal_lines: Like = None,
    snap_tolerance: float = DEFAULT_SNAP_TOLERANCE,
    *,
    edge_min_length: float = 3,
    min_words_vertical: int = DEFAULT_MIN_WORDS_VERTICAL,
    min_words_horizontal: int = DEFAULT_MIN_WORDS_HORIZONTAL,
    strategy: str | None = None,
    **others: object,
) -> TableFinder:
    """Finds tables with pdfcore's finder. The default strategy is pdfcore's ``auto``."""
    for name, value in others.items():
        if name not in _FIXED_OPTIONS:
            raise TypeError(f"find_tables() got an unexpected keyword argument {name!r}")
        if value not in _FIXED_OPTIONS[name]:
            raise unsupported(f"find_tables({name}={value!r:.40})")
    across: Any = "explicit" if vertical_lines else strategy or vertical_strategy
    down: Any = "explicit" if horizontal_lines else strategy or horizontal_strategy
    if across == down == "lines":  # pdfcore's strategy of this name would lose tables that only have shaded cells
        across = down = "auto"
    settings = TableSettings(
        across,
        down,
        tuple(vertical_lines or ()),
        tuple(horizontal_lines or ()),
        snap_tolerance,
        edge_min_length,
        min_words_vertical,
        min_words_horizontal,
    )
    part = page._source.page
    if clip is not None:
        if (region := page.rect & clip).is_empty:
            return TableFinder(page, [])
        part = part.crop(tuple(region))
    return TableFinder(page, [Table(page, found) for found in part.find_tables(settings)])
