"""A fast PDF reader for document pipelines."""

from typing import TYPE_CHECKING

from pdfcore._forks import install as _watch_forks
from pdfcore._lazy import lazy_names as _lazy_names
from pdfcore._moved import install as _keep_old_modules
from pdfcore._native._objects import CharArray as CharArray
from pdfcore._version import __version__ as __version__
from pdfcore.document import Document as Document
from pdfcore.document import open as open
from pdfcore.errors import ClosedError as ClosedError
from pdfcore.errors import FormatError as FormatError
from pdfcore.errors import LimitError as LimitError
from pdfcore.errors import LostContentWarning as LostContentWarning
from pdfcore.errors import MissingDependencyError as MissingDependencyError
from pdfcore.errors import NeedsOcrWarning as NeedsOcrWarning
from pdfcore.errors import OcrError as OcrError
from pdfcore.errors import PasswordError as PasswordError
from pdfcore.errors import PdfError as PdfError
from pdfcore.errors import PdfWarning as PdfWarning
from pdfcore.errors import WorkerError as WorkerError
from pdfcore.geometry import BBox as BBox
from pdfcore.geometry import GeomCurve as GeomCurve
from pdfcore.geometry import GeomLine as GeomLine
from pdfcore.geometry import GeomRect as GeomRect
from pdfcore.layout.params import LayoutParams as LayoutParams
from pdfcore.layout.params import TableSettings as TableSettings
from pdfcore.limits import Limits as Limits
from pdfcore.page import Page as Page
from pdfcore.records import Char as Char
from pdfcore.records import Font as Font
from pdfcore.records import FontCoverage as FontCoverage
from pdfcore.records import Span as Span
from pdfcore.records import TextLine as TextLine
from pdfcore.records import Word as Word

if TYPE_CHECKING:
    from pdfcore.batch import FileResult as FileResult
    from pdfcore.batch import convert_many as convert_many
    from pdfcore.blocks import Block as Block
    from pdfcore.blocks import Figure as Figure
    from pdfcore.blocks import Run as Run
    from pdfcore.catalog.records import Annotation as Annotation
    from pdfcore.catalog.records import Attachment as Attachment
    from pdfcore.catalog.records import Destination as Destination
    from pdfcore.catalog.records import FormField as FormField
    from pdfcore.catalog.records import Link as Link
    from pdfcore.catalog.records import StructureElement as StructureElement
    from pdfcore.catalog.records import StructureNode as StructureNode
    from pdfcore.catalog.records import TOCEntry as TOCEntry
    from pdfcore.export import Chunk as Chunk
    from pdfcore.export import PageResult as PageResult
    from pdfcore.export import Result as Result
    from pdfcore.export import chunk as chunk
    from pdfcore.export import classify as classify
    from pdfcore.export import convert as convert
    from pdfcore.export import to_markdown as to_markdown
    from pdfcore.export import to_text as to_text
    from pdfcore.export.extraction import Node as Node
    from pdfcore.export.extraction import extract as extract
    from pdfcore.formats.detect import Format as Format
    from pdfcore.formats.detect import sniff as sniff
    from pdfcore.images import Image as Image
    from pdfcore.ocr.classification import Classification as Classification
    from pdfcore.ocr.verdict import PageVerdict as PageVerdict
    from pdfcore.provenance import Provenance as Provenance
    from pdfcore.search.match import Match as Match
    from pdfcore.shapes import PathSegment as PathSegment
    from pdfcore.shapes import Shape as Shape
    from pdfcore.table import Cell as Cell
    from pdfcore.table import Table as Table

# These load on first use, which keeps `import pdfcore` quick. Type checkers find them above.
_LAZY_NAMES = {
    "pdfcore.batch": ["FileResult", "convert_many"],
    "pdfcore.blocks": ["Block", "Figure", "Run"],
    "pdfcore.catalog.records": [
        "Annotation",
        "Attachment",
        "Destination",
        "FormField",
        "Link",
        "StructureElement",
        "StructureNode",
        "TOCEntry",
    ],
    "pdfcore.export": ["Chunk", "PageResult", "Result", "chunk", "classify", "convert", "to_markdown", "to_text"],
    "pdfcore.export.extraction": ["Node", "extract"],
    "pdfcore.formats.detect": ["Format", "sniff"],
    "pdfcore.images": ["Image"],
    "pdfcore.ocr.classification": ["Classification"],
    "pdfcore.ocr.verdict": ["PageVerdict"],
    "pdfcore.provenance": ["Provenance"],
    "pdfcore.search.match": ["Match"],
    "pdfcore.shapes": ["PathSegment", "Shape"],
    "pdfcore.table": ["Cell", "Table"],
}

if not TYPE_CHECKING:
    __all__ = [
        *(name for name, value in globals().items() if callable(value) and not name.startswith("_")),
        *(name for names in _LAZY_NAMES.values() for name in names),
    ]
    __getattr__, __dir__ = _lazy_names(globals(), _LAZY_NAMES)

_keep_old_modules()
_watch_forks()
