"""PyMuPDF's reading calls, in its shapes, coordinates and numbering: ``from pdfcore.compat import pymupdf``.

It was written from PyMuPDF's manual and from what its calls return. docs/migrating.md lists what differs.
"""

from pdfcore.compat.pymupdf import errors
from pdfcore.compat.pymupdf import table as table
from pdfcore.compat.pymupdf.annots import Annot as Annot
from pdfcore.compat.pymupdf.constants import *  # noqa: F403
from pdfcore.compat.pymupdf.document import Document as Document
from pdfcore.compat.pymupdf.errors import EmptyFileError as EmptyFileError
from pdfcore.compat.pymupdf.errors import FileDataError as FileDataError
from pdfcore.compat.pymupdf.errors import FileNotFoundError as FileNotFoundError
from pdfcore.compat.pymupdf.errors import ReadOnlyError as ReadOnlyError
from pdfcore.compat.pymupdf.errors import UnsupportedError as UnsupportedError
from pdfcore.compat.pymupdf.geometry import EMPTY_RECT as EMPTY_RECT
from pdfcore.compat.pymupdf.geometry import INFINITE_RECT as INFINITE_RECT
from pdfcore.compat.pymupdf.geometry import Identity as Identity
from pdfcore.compat.pymupdf.geometry import IRect as IRect
from pdfcore.compat.pymupdf.geometry import Matrix as Matrix
from pdfcore.compat.pymupdf.geometry import Point as Point
from pdfcore.compat.pymupdf.geometry import Quad as Quad
from pdfcore.compat.pymupdf.geometry import Rect as Rect
from pdfcore.compat.pymupdf.page import Page as Page
from pdfcore.compat.pymupdf.pixmap import Pixmap as Pixmap
from pdfcore.compat.pymupdf.pixmap import csCMYK as csCMYK
from pdfcore.compat.pymupdf.pixmap import csGRAY as csGRAY
from pdfcore.compat.pymupdf.pixmap import csRGB as csRGB
from pdfcore.compat.pymupdf.textpage import TextPage as TextPage
from pdfcore.compat.pymupdf.widgets import Widget as Widget

open = Document

DocumentWriter = errors.refusal("DocumentWriter", errors.read_only)
Shape = errors.refusal("Shape", errors.read_only)
Story = errors.refusal("Story", errors.read_only)
TextWriter = errors.refusal("TextWriter", errors.read_only)


@errors.refusing(others="mupdf_warnings set_aa_level set_small_glyph_heights set_subset_fontnames")
class TOOLS:
    """The switches that scripts set at their start. pdfcore prints nothing, and has no store to empty."""

    @staticmethod
    def mupdf_display_errors(on: bool | None = None) -> bool:
        return False

    mupdf_display_warnings = mupdf_display_errors

    @staticmethod
    def store_shrink(percent: int) -> int:
        return 0
